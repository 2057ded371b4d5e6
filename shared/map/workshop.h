#pragma once

#include "shared/sim/world/level.h"

/// The built-in map, as .map text that the caller frees. Its floor is at z = 0, and is clear
/// within 192 units of the origin.
ng_buffer ng_workshop_source(void);

/// Adds its drawer, lift, door and viewpoint to the level that was read from that text.
void ng_workshop_furnish(ng_level *level);

bool ng_level_is_workshop(const ng_level *level);
