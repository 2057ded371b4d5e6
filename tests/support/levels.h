// Levels for tests, written as .map text and read by the real reader.
#pragma once

#include "shared/map/map_builder.h"
#include "shared/sim/world/level.h"

/// Starts a map with a wide floor whose top is at z = 0.
ng_map_builder floor_map(void);
ng_level *finish_level(ng_map_builder *map);
ng_level *floor_level(void);

/// Of the kinds that come before the first entity's.
static inline size_t prop_kind_count(const ng_level *level)
{
    size_t count = 0;
    while (count < level->kinds.count && !ng_kind_is_entity(&level->kinds.items[count]))
        count++;
    return count;
}
