// Lets props fall straight down, all at once: a stack stays a stack, and books stay in their case.
#pragma once

#include "shared/sim/world.h"

/// Lowers `props`, which are copies of the world's, in order of id. One that is sunk less than
/// halfway into a floor is lifted onto it. False if any had nothing below, and was left where it is.
bool ng_drop(const ng_world *world, ng_prop *props, size_t count);
