// Inside the placer: one part of the shape against a mesh. Each query finds the one triangle that matters,
// so that the search sees a mesh as one solid.
#pragma once

#include "shared/geometry/expansion.h"
#include "shared/geometry/mesh_search.h"
#include "shared/placer/rules.h"

/// In map units: a triangle has to beat the best so far by this much, or all those of a plane would be tried.
#define NG_MESH_TIE (NG_PLACER_EXACT / 4)

/// Triangles that go with a pair are measured from the origin of its `box`.
typedef struct ng_mesh_pair {
    const ng_body *mesh;
    ng_body part;
    ng_slabs box;    // round the part, from the shape's position. Its last axis is the way up
    double touching; // overlap this shallow counts as none
    double unit;
} ng_mesh_pair;

/// How far the shape is in a solid. A greater climb counts first, and then a greater depth.
typedef struct ng_overlap {
    double climb; // HUGE_VAL for a wall
    double depth;
    bool is_steep; // where the shape would rest after the climb
} ng_overlap;

/// Whether neither of its sides is level enough to stand on.
static inline bool ng_triangle_is_steep(const ng_triangle *triangle, ng_dvec up)
{
    const ng_dvec across = ng_triangle_across(triangle);
    const double level = ng_dot(across, up);
    return level * level < NG_FLOOR_NORMAL * NG_FLOOR_NORMAL * ng_dot(across, across);
}

/// As ng_expand(), for both kinds of faces.
bool ng_triangle_expand(const ng_triangle *triangle, const ng_body *part, ng_planes_visitor *visit,
                        void *context);

/// The pair's box, less what only touches it.
ng_slabs ng_mesh_pair_core(const ng_mesh_pair *pair);

/// Where a fall ends, from a sweep that has entered a solid.
static inline ng_contact ng_fall_contact(const ng_sweep_query *sweep)
{
    // The tolerance lets the shape slide past walls that it touches; it should not sink into floors.
    const double level = -ng_dot(sweep->normal, sweep->path.direction);
    return (ng_contact){sweep->inside.enter - (level >= NG_FLOOR_NORMAL ? sweep->touching / level : 0),
                        sweep->normal};
}

/// What the part meets first when it falls up to `length`; false if nothing.
bool ng_mesh_fall(const ng_mesh_pair *pair, double length, ng_contact *contact);

/// The depth is 0 if the part is free. Otherwise `blocker` is the triangle that it must rise furthest to
/// clear, or one of a wall: any that takes more than `highest_climb`, which may be above a thin part.
ng_overlap ng_mesh_overlap(const ng_mesh_pair *pair, double highest_climb, ng_triangle *blocker);
