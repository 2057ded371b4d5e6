// The usual keys of each game's lights, doors and platforms, for a host who has no definition files.
#pragma once

#include "shared/sim/world/level.h"

/// Once the level is compiled. Leaves alone the classes that have a definition.
void ng_level_add_usual_classes(ng_level *level);
