// Props spread evenly through the bounds of a map, to see how a large world behaves. Most of them float,
// and some are inside walls.
#pragma once

#include "shared/base/hash.h"
#include "shared/sim/world/level.h"

typedef struct ng_scatter {
    const ng_level *level;
    ng_bounds bounds;
    ng_random random;
} ng_scatter;

/// The same level always gives the same props, in the same order.
ng_scatter ng_scatter_begin(const ng_level *level);

/// Of any kind but the map's own entities, and at any heading.
ng_prop ng_scatter_next(ng_scatter *scatter);
