// The part of a merge that concerns brush entities and worldspawn. Their poses are relative to their brushes
// in the map's text, so each is rebased on the pose at which the new map has those brushes.
#pragma once

#include "server/merge/brush_match.h"
#include "server/merge/key_merge.h"
#include "server/merge/timeline.h"

/// Returns the number that an entity of the old map has as a carried entity of the new level.
typedef uint32_t ng_entity_carrier(void *context, uint32_t old_entity);

typedef struct ng_brush_merge {
    const ng_merge_maps *maps;
    ng_brush_matcher matcher;
    ng_table tracked_props; // by old id
    ng_entity_carrier *carry_entity;
    void *context;
    size_t kept, in_map, dropped; // as ng_merge_counts has them
} ng_brush_merge;

/// Whether the change is of a brush entity. For a prop, pass it as both.
bool ng_is_brush_change(const ng_prop *before, const ng_prop *after);

/// `live` and `log` may have other props too.
ng_brush_merge ng_brush_merge_make(const ng_merge_maps *maps, ng_props live, ng_edit_log log,
                                   ng_entity_carrier *carry_entity, void *context);
void ng_brush_merge_free(ng_brush_merge *merge);

/// Whether the state is of a brush entity. One of NG_NO_KIND is, if another state of its prop has been.
bool ng_brush_merge_has(const ng_brush_merge *merge, const ng_prop *state);

/// As ng_merge_translate().
bool ng_brush_merge_translate(ng_brush_merge *merge, ng_prop *state);

/// As ng_merge_list_conflicts().
void ng_brush_merge_list_conflicts(const ng_brush_merge *merge, ng_conflicts *conflicts);

/// Appends the rows that give the new level the brush entities of a world with these rows.
void ng_brush_merge_apply(ng_brush_merge *merge, ng_props props, ng_prop_list *merged);
