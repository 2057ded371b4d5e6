// A second opinion on whether a prop is stuck. It projects corners onto every possible separating
// axis, and uses neither the trees nor the placer's expanded solids.
#pragma once

#include "shared/sim/world/world.h"

/// Negative if they are apart. Their hulls need faces.
double ng_overlap_on_every_axis(const ng_body *a, const ng_body *b);

/// How deep it is in the map's solids or in another resting prop; 0 if it is clear of them.
double ng_lodging_depth(const ng_world *world, const ng_prop *prop);
