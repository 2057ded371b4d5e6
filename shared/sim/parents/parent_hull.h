// Which hull of a parent a new child goes with: a lift's platform, say, or its frame.
#pragma once

#include "shared/sim/world/world.h"

/// The first that the ray meets, counting from 1; or 0.
uint32_t ng_parent_hull_on_ray(const ng_world *world, const ng_prop *parent, ng_ray ray);

/// The one that the child is nearest to, counting from 0.
uint32_t ng_parent_hull_nearest(const ng_world *world, const ng_prop *parent, const ng_prop *child);
