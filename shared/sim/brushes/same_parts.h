// A brush's faces and corners in another version of it. A map editor may reorder them, and round their
// numbers.
#pragma once

#include "shared/sim/world/world_brushes.h"

/// The side of `other` that lies in the plane of that side of `body`; or -1.
int32_t ng_find_same_side(const ng_body *body, uint32_t side, const ng_body *other);

/// Whether both worlds have those brushes, with one shape in one place.
bool ng_is_same_brush(const ng_world *world, ng_id brush, const ng_world *other_world, ng_id other);

/// The part of a pick or a hold on `other`, that is `part` on `brush`. If there is none, or they are no
/// brushes, it is `part`.
uint32_t ng_same_part(const ng_world *world, ng_id brush, uint32_t part, const ng_world *other_world,
                      ng_id other);
