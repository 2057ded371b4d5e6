// Inside the placer: the solids round where it is looking. It asks about much the same space many times,
// so it asks the world once, for a little more.
#pragma once

#include "shared/geometry/cull.h"
#include "shared/placer/placer.h"

#define NG_VICINITY_MOST 256

/// Where the solids are too many to keep, a placement gives up its search once it has tested this many.
#define NG_VICINITY_BUDGET 30000

/// A body that outlasts its visit. It points into itself, and so cannot be copied.
typedef struct ng_solid {
    ng_body body;
    uint64_t rank;
    ng_basis basis;
} ng_solid;

typedef struct ng_vicinity {
    const ng_collision *collision;
    const ng_place_rules *rules;
    ng_dvec origin; // of the quads, which are then fine enough to tell touching from overlapping
    double margin, widest_margin;
    ng_bounds region;
    size_t count;  // of the solids that meet the region; if they are too many, the world is asked each time
    size_t tested; // where they were too many; the order of the solids does not change it
    ng_cull_quad quads[NG_VICINITY_MOST / NG_LANES];
    ng_solid solids[NG_VICINITY_MOST];
} ng_vicinity;

/// Return false to stop.
typedef bool ng_solid_visitor(void *context, const ng_solid *solid);

void ng_solid_init(ng_solid *solid, const ng_body *body, uint64_t rank);

/// For questions near `origin`, about a shape of this radius.
void ng_vicinity_init(ng_vicinity *vicinity, const ng_collision *collision, const ng_place_rules *rules,
                      ng_dvec origin, double radius);

/// Prepares for visits inside `bounds`.
void ng_vicinity_cover(ng_vicinity *vicinity, const ng_bounds *bounds);

/// Visits the solids whose bounds meet `bounds` or very nearly do, in any order. Returns false if the
/// visitor stopped it.
bool ng_vicinity_visit(ng_vicinity *vicinity, const ng_bounds *bounds, ng_solid_visitor *visit,
                       void *context);

static inline bool ng_vicinity_is_spent(const ng_vicinity *vicinity)
{
    return vicinity->tested > NG_VICINITY_BUDGET;
}

/// As the world's trace, which it asks only if the answer may lie outside the region.
double ng_vicinity_trace(ng_vicinity *vicinity, const ng_ray *ray, double length);
