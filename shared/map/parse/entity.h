// A point entity's pose, as its keys give it.
#pragma once

#include "shared/map/parse/mapfile.h"
#include "shared/sim/world/level.h"

/// New values for an entity's keys. All zero is none.
typedef struct ng_key_edits {
    size_t count, capacity;
    const char **names;
    ng_buffer *values;
} ng_key_edits;

/// Returns the value, for the caller to write before adding another. `name` is borrowed.
ng_buffer *ng_key_edits_add(ng_key_edits *edits, const char *name);
void ng_key_edits_free(ng_key_edits *edits);

ng_freedom ng_dialect_freedom(ng_dialect dialect);

/// Counting from 1, as a prop's `entity` does. NULL if there is none such, or it has no keys.
const ng_map_entity *ng_entity_numbered(const ng_map *map, uint32_t number);

/// Whether it is one that an earlier map had. Props may have its keys, but it is not in the file.
static inline bool ng_entity_is_spare(const ng_map *map, const ng_map_entity *entity)
{
    return entity->text.start >= map->entities_end;
}

bool ng_entity_is_light(const ng_map *map, const ng_map_entity *entity);

/// Doom 3's "rotation", whose rows may be scaled; or else the turn that its other keys give.
ng_basis ng_entity_axes(const ng_map *map, const ng_map_entity *entity);
ng_rotation ng_entity_rotation(const ng_map *map, const ng_map_entity *entity);
