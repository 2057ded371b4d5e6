// Gives each brush entity of a map, and its worldspawn, a shape and an original in the level.
#pragma once

#include "shared/map/compile/solids.h"

/// Whether it is one that players edit whole. Groups and layers are only parts of the world, and so is a prop
/// that was exported and has become plain brushes.
bool ng_is_brush_entity(const ng_map *map, const ng_map_entity *entity);

/// As ng_solids_add_entity(), and gives the level a shape for the entity of that number. Returns false if it
/// has no hulls, and so gets none.
bool ng_level_add_brush_entity(ng_level *level, ng_solids *solids, const ng_map_entity *entity,
                               uint32_t number);

void ng_level_add_worldspawn(ng_level *level, uint32_t number);

/// Once the map's last is added.
void ng_level_index_shapes(ng_level *level);

/// For the level's carried entities, parsed by themselves. Their brushes are not in the map.
void ng_level_add_carried_shapes(ng_level *level, const ng_map *carried_entities);
