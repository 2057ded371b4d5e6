// Collision for a host that has none of its own: bodies that never move, in a tree.
#pragma once

#include "shared/geometry/body.h"

/// The bodies must be valid, and fewer than NG_BVH_LEAF. The public header declares the other calls.
ng_scenery *ng_scenery_build(const ng_body *bodies, size_t count);
