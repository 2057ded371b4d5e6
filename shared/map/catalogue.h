#pragma once

#include "shared/sim/world/level.h"

/// The kinds of prop that every level has. The first is "crate", a 32-unit cube round its position.
void ng_level_add_builtin_kinds(ng_level *level);
