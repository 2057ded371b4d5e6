// The point entities that a new map needs first, for a host who has no definition files.
#pragma once

#include "shared/sim/world/level.h"

/// Adds a kind for each that the level lacks. Call it before the map is compiled.
void ng_level_add_starter_classes(ng_level *level, ng_game game);
