// Collision for a host that has none of its own: bodies that never move, in a tree.
#pragma once

#include "shared/geometry/body.h"

/// The bodies must be valid, and fewer than NG_BVH_LEAF. The public header declares the other calls.
ng_scenery *ng_scenery_build(const ng_body *bodies, size_t count);

/// Scratch for one placement at a time. NULL if the collision is not a scenery's, or another thread has it.
void *ng_scenery_take_scratch(const ng_collision *collision);
void ng_scenery_return_scratch(const ng_collision *collision);
