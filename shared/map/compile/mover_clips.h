// Trains, lifts and doors that are built in one place and start the game in another. Clips keep entities out
// of the second place and off the first, and off any brush entity that the game may start without.
#pragma once

#include "shared/base/table.h"
#include "shared/map/parse/mapfile.h"
#include "shared/sim/world/level.h"

typedef struct ng_mover_clips {
    const ng_map *map;
    ng_level *level;
    ng_table corners; // the first point entity with each targetname
} ng_mover_clips;

ng_mover_clips ng_mover_clips_make(const ng_map *map, ng_level *level);
void ng_mover_clips_free(ng_mover_clips *clips);

/// The level's brushes from `first_brush` on are the entity's.
void ng_mover_clips_add(ng_mover_clips *clips, const ng_map_entity *entity, size_t first_brush);
