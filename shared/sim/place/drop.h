// Where the Drop command puts props.
#pragma once

#include "shared/sim/world/world.h"

/// Lowers `props`, which are copies of the world's, in order of id. An entity, and a prop that would land in
/// one, then goes to the nearest place where the ghost could be.
///
/// Those that cannot be dropped stay where they are, and the result says why: NG_NO_FLOOR if nothing is
/// below.
ng_verdict ng_drop(const ng_world *world, ng_prop *props, size_t count);
