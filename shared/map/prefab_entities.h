// The entities of prefabs, made ready for the map that they will be placed in.
#pragma once

#include "shared/map/parse/mapfile.h"
#include "shared/map/parse/warnings.h"
#include "shared/sim/world/level.h"

/// Whether it is placed as an entity. The brushes of any other are a part of the prefab's solid.
bool ng_is_prefab_entity(const ng_map *map, const ng_map_entity *entity);

/// Leaves only those in each kind's text, in the dialect of the level's source, and adds their classes to the
/// catalogue. A prefab with no hulls gets a box for each. Call it before the level is compiled.
bool ng_level_fit_prefabs(ng_level *level, const char *map_path, ng_warnings *warnings, ng_error *error);
