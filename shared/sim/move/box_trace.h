// Moves a walker's box against solids. Each solid is expanded by the box, bevels and all, so that only a
// point has to be traced: the middle of the box's underside, called its feet.
//
// The box may touch a solid, but a trace stops a skin short of it. Rounding to whole steps then cannot put it
// inside, and it slides over the seam between two faces that are out of line by less than that. A level floor
// needs no skin, since it is raised to a whole step.
#pragma once

#include "shared/base/memory.h"
#include "shared/geometry/body.h"
#include "shared/math/quant.h"

// In units.
#define NG_WALKER_WIDTH 32.0
#define NG_WALKER_HEIGHT 56.0
#define NG_WALKER_EYE 46.0

static inline ng_bounds ng_walker_box(ng_dvec feet)
{
    const double half = NG_WALKER_WIDTH / 2;
    return ng_bounds_moved((ng_bounds){ng_dv(-half, -half, 0), ng_dv(half, half, NG_WALKER_HEIGHT)}, feet);
}

/// The feet must not be behind all of its planes.
typedef struct ng_expanded_solid {
    size_t first_plane, end_plane;
    uint64_t rank;
} ng_expanded_solid;

/// Set `collision`, and leave the rest zero. No result depends on the order in which that visits its solids.
typedef struct ng_box_tracer {
    const ng_collision *collision;
    NG_ARRAY(ng_expanded_solid) solids;
    NG_ARRAY(ng_plane) planes;
} ng_box_tracer;

typedef struct ng_box_hit {
    double fraction; // of the move that can be made
    bool is_hit;
    ng_dvec normal;
} ng_box_hit;

void ng_box_tracer_free(ng_box_tracer *tracer);

/// Finds the solids that matter while the feet stay in `region`, as they must in the calls below. The edge of
/// the world is solid too.
void ng_box_tracer_gather(ng_box_tracer *tracer, ng_bounds region);

/// The box must be free at `feet`.
ng_box_hit ng_box_trace(const ng_box_tracer *tracer, ng_dvec feet, ng_dvec move);

/// The solid that the box is deepest in, or NULL if it is free.
const ng_expanded_solid *ng_box_lodged_in(const ng_box_tracer *tracer, ng_dvec feet);

/// The nearest point that is a skin in front of the plane.
ng_dvec ng_box_clear_of(ng_plane plane, ng_dvec feet);

/// Rounds to whole steps, away from what is within a skin. False if no neighbouring step is free.
bool ng_box_round(const ng_box_tracer *tracer, ng_dvec feet, ng_point *rounded);

/// Whether the box would land on anything, however far below. It gathers for itself.
bool ng_box_has_solid_below(const ng_collision *collision, ng_dvec feet);
