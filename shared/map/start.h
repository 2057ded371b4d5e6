#pragma once

#include "shared/map/mapfile.h"
#include "shared/sim/level.h"

/// Sets where players first stand: at the map's player start, or else somewhere with a view.
void ng_level_choose_start(ng_level *level, const ng_map *map);
