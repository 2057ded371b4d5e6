#pragma once

#include "shared/map/parse/mapfile.h"
#include "shared/sim/world/level.h"

/// Where players begin: at a player start, or else wherever there is most to see. The level's
/// solids and initial props must be there already.
void ng_level_choose_start(ng_level *level, const ng_map *map);

/// Of the classes that the games' own rules spawn players at.
size_t ng_map_count_starts(const ng_map *map);
