// Finds a brush entity of the old map, or a copy of one, among those of the new map.
#pragma once

#include "server/merge/entries.h"

typedef struct ng_brush_match {
    uint32_t entity; // of the new map; 0 if it has none such
    bool has_base;   // the new entity's brushes are the old one's...
    ng_pose base;    // ...at this pose
} ng_brush_match;

typedef struct ng_brush_matcher {
    const ng_merge_maps *maps;
    NG_ARRAY(struct ng_brush_candidate) candidates; // the new map's brush entities
} ng_brush_matcher;

ng_brush_matcher ng_brush_matcher_make(const ng_merge_maps *maps);
void ng_brush_matcher_free(ng_brush_matcher *matcher);

/// An entity that is just as the old map had it is taken for no other. This lifts that for one that has been
/// moved or deleted here, since an export may have a like one in its place.
void ng_brush_matcher_release(ng_brush_matcher *matcher, uint32_t old_entity);

/// Takes the best free entity that has the brushes of one of `states`, which are of one prop, newest first.
ng_brush_match ng_brush_match_by_shape(ng_brush_matcher *matcher, ng_props states);

/// For one that a map editor may have moved or reshaped: by its id, name, keys or place.
ng_brush_match ng_brush_match_by_traits(ng_brush_matcher *matcher, ng_props states);
