// Inside the placer: the solids round where it is looking. It asks about much the same space many times,
// so it asks the world once, for a little more.
#pragma once

#include "shared/geometry/cull.h"
#include "shared/placer/placer.h"

#define NG_VICINITY_MOST 128

/// A body that outlasts its visit. It points into itself, and so cannot be copied.
typedef struct ng_solid {
    ng_body body;
    uint64_t rank;
    ng_basis basis;
} ng_solid;

typedef struct ng_vicinity {
    const ng_collision *collision;
    double margin;
    ng_bounds region;
    size_t count; // of the solids that meet the region; if they are too many, the world is asked each time
    ng_cull_quad quads[NG_VICINITY_MOST / NG_LANES];
    ng_bounds bounds[NG_VICINITY_MOST];
    ng_solid solids[NG_VICINITY_MOST];
} ng_vicinity;

/// Return false to stop.
typedef bool ng_solid_visitor(void *context, const ng_solid *solid);

void ng_solid_init(ng_solid *solid, const ng_body *body, uint64_t rank);

/// `margin` is how much further to look than is needed.
void ng_vicinity_init(ng_vicinity *vicinity, const ng_collision *collision, double margin);

/// Prepares for visits inside `bounds`.
void ng_vicinity_cover(ng_vicinity *vicinity, ng_bounds bounds);

/// Visits the solids whose bounds meet `bounds`, in any order. Returns false if the visitor stopped it.
bool ng_vicinity_visit(const ng_vicinity *vicinity, ng_bounds bounds, ng_solid_visitor *visit, void *context);
