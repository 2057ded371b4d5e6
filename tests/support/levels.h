// Levels for tests, written as .map text and read by the real reader.
#pragma once

#include "shared/map/map_builder.h"
#include "shared/sim/world/level.h"

/// Starts a map with a wide floor whose top is at z = 0.
ng_map_builder floor_map(void);
ng_level *finish_level(ng_map_builder *map);
ng_level *floor_level(void);
