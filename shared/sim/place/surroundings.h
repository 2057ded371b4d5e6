// What a prop collides with when it is placed or dropped.
//
// Brushes and props stop rays, keep it out and hold it up. A clip does the last two, to the entities that it
// is for. An entity's body only keeps it out, and a marker does none of the three.
#pragma once

#include "shared/sim/world/world.h"

typedef struct ng_surroundings {
    const ng_world *world;
    const ng_kind *mover;
} ng_surroundings;

/// For the placer, with the rules of an ng_place_request. It borrows `surroundings`.
ng_collision ng_surroundings_collision(const ng_surroundings *surroundings);

/// Visits the brushes and the clips in `bounds` that stop the mover.
void ng_surroundings_visit_map(const ng_surroundings *surroundings, ng_bounds bounds, ng_body_visitor *visit,
                               void *context);

/// Visits the solids of `prop` that are in the mover's way, if any.
void ng_surroundings_visit_prop(const ng_surroundings *surroundings, const ng_prop *prop,
                                ng_body_visitor *visit, void *context);
