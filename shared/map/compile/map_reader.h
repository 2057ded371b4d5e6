// Keeps a level's map as parsed, so that a brush's faces are read from the text only when it is edited.
#pragma once

#include "shared/map/parse/mapfile.h"
#include "shared/sim/world/level.h"

/// These take over the map, whose keys must be in the level already. The first is for its source, and the
/// second for its carried entities.
void ng_level_keep_map(ng_level *level, ng_map *map);
void ng_level_keep_carried_map(ng_level *level, ng_map *map);

/// One of those two, or an empty map. The source's keys are not in it, but in the level's index.
const ng_map *ng_level_kept_map(const ng_level *level, bool of_carried_entities);

/// Appends a face for each side of the hull of one of the map's brushes, whose entity has those keys. An
/// alignment that cannot be read is replaced by the usual one.
void ng_map_read_faces(ng_texturing rules, const ng_map *map, const ng_hull *hull, ng_keys entity,
                       ng_brush_faces *faces);
