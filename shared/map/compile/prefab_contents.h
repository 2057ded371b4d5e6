// What placing each prefab makes. Its entities are among the level's carried entities, so a placed one is a
// copy like any other, and keeps its keys and brushes whatever becomes of the prefab's file.
#pragma once

#include "shared/map/parse/mapfile.h"
#include "shared/sim/world/level.h"

/// Of the kind that has a prefab's brushes without those of its entities. No file can have this name.
ng_name ng_prefab_solid_name(const ng_name *prefab);

/// Appends those of the prefabs' entities that the level's carried entities lack.
void ng_level_carry_prefab_entities(ng_level *level);

/// For the level's carried entities, parsed by themselves, once they have their shapes.
void ng_level_list_prefab_contents(ng_level *level, const ng_map *carried_entities);
