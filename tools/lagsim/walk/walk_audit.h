// A second opinion on where a walker is. It projects corners onto separating axes and casts rays, and uses
// neither the mover's expanded solids nor the trees that it searches.
#pragma once

#include "shared/sim/world/world.h"

/// Whether the box is in a solid that stops walkers by more than a thousandth of a unit.
bool ng_is_box_in_solid(const ng_world *world, ng_bounds box);

/// Whether the line between two points meets one.
bool ng_is_solid_between(const ng_world *world, ng_dvec from, ng_dvec to);

/// Whether the player flies, or walks with their box in no solid.
bool ng_audit_walker(const ng_world *world, const ng_player *player, ng_error *violation);
