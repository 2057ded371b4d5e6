// What stops a walker: solid brushes, the clips that stop players, and props. Liquids, triggers, entities and
// the map's doors do not.
//
// A held prop or brush stays solid where it is committed. So nobody falls through a crate because someone has
// grabbed it, and no walker depends on how far another player's drag has gone.
#pragma once

#include "shared/sim/world/world.h"

/// It has only `overlap`.
ng_collision ng_walk_collision(const ng_world *world);

bool ng_brush_stops_walkers(const ng_world *world, const ng_prop *brush);
