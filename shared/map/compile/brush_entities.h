// Gives each brush and brush entity of a map, and its worldspawn, an original in the level.
#pragma once

#include "shared/map/compile/solids.h"

/// Whether it is one that players edit whole. Groups and layers are only parts of the world, and so is a prop
/// that was exported and has become plain brushes.
bool ng_is_brush_entity(const ng_map *map, const ng_map_entity *entity);

/// Notes a hull that `solids` is delivering as one of its solid's, and returns that solid's number. The level
/// must own the hull.
uint32_t ng_level_add_solid_hull(ng_level *level, const ng_solids *solids, const ng_hull *hull,
                                 ng_matter matter);

void ng_level_add_worldspawn(ng_level *level, uint32_t number);

/// Once the level has every hull of its map.
void ng_level_add_originals(ng_level *level, const ng_map *map);

/// For the level's carried entities, parsed by themselves. Their brushes are not in the map.
void ng_level_add_carried_shapes(ng_level *level, const ng_map *carried_entities);
