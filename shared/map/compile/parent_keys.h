// The keys by which an export says what is attached to what. A map editor's copy has the same label as its
// original, so a child also says how far off its parent is.
#pragma once

#include "shared/map/parse/mapfile.h"
#include "shared/sim/world/level.h"

#define NG_LABEL_KEY "_netgizmo_label"
#define NG_PARENT_KEY "_netgizmo_parent"

typedef struct ng_parent_key {
    uint32_t label; // 0 for none
    uint32_t hull;
    ng_dvec offset; // from the parent to the child
} ng_parent_key;

/// These two give 0 for a label that is missing or damaged.
uint32_t ng_label_key_read(const ng_map *map, const ng_map_entity *entity);
ng_parent_key ng_parent_key_read(const ng_map *map, const ng_map_entity *entity);

void ng_parent_key_write(ng_buffer *value, ng_parent_key key);

/// Attaches the level's initial props as the keys say, once it has all its props and originals.
void ng_level_attach_initial_props(ng_level *level, const ng_map *map);
