// A point entity's pose, from its keys and back into them.
#pragma once

#include "shared/map/mapfile.h"
#include "shared/sim/level.h"

#define NG_MOST_KEY_EDITS 12

/// New values for an entity's keys. All zero is none.
typedef struct ng_key_edits {
    size_t count;
    const char *names[NG_MOST_KEY_EDITS];
    ng_buffer values[NG_MOST_KEY_EDITS];
} ng_key_edits;

/// Returns the value, for the caller to write.
ng_buffer *ng_key_edits_add(ng_key_edits *edits, const char *name);
void ng_key_edits_free(ng_key_edits *edits);

ng_freedom ng_dialect_freedom(ng_dialect dialect);

/// Doom 3's "rotation", whose rows may be scaled; or else the turn that its other keys give.
ng_basis ng_entity_axes(const ng_map *map, const ng_map_entity *entity);
ng_rotation ng_entity_rotation(const ng_map *map, const ng_map_entity *entity);

/// What takes an entity from `before` to `after`. A number that stays keeps its spelling. For a new
/// entity, pass one with no keys.
void ng_entity_edit_pose(const ng_map *map, const ng_map_entity *entity, ng_pose before, ng_pose after,
                         ng_key_edits *edits);
