// One triangle of a mesh. It has two sides and no thickness.
#pragma once

#include "shared/geometry/hull.h"

typedef struct ng_triangle {
    ng_dvec corners[3];
} ng_triangle;

/// From corner `index` to the next.
static inline ng_dvec ng_triangle_edge(const ng_triangle *triangle, int index)
{
    return ng_sub(triangle->corners[index == 2 ? 0 : index + 1], triangle->corners[index]);
}

/// Square to it, and twice as long as its area.
static inline ng_dvec ng_triangle_across(const ng_triangle *triangle)
{
    return ng_cross(ng_triangle_edge(triangle, 0), ng_triangle_edge(triangle, 1));
}

/// The normal of the side that faces along `towards`.
static inline ng_dvec ng_triangle_normal(const ng_triangle *triangle, ng_dvec towards)
{
    const ng_dvec across = ng_triangle_across(triangle);
    return ng_normalize(ng_dot(across, towards) < 0 ? ng_sub(ng_dv(0, 0, 0), across) : across);
}

static inline ng_extent ng_triangle_extent(const ng_triangle *triangle, ng_dvec direction)
{
    const double a = ng_dot(triangle->corners[0], direction);
    const double b = ng_dot(triangle->corners[1], direction);
    const double c = ng_dot(triangle->corners[2], direction);
    return (ng_extent){ng_min(ng_min(a, b), c), ng_max(ng_max(a, b), c)};
}

static inline ng_bounds ng_triangle_bounds(const ng_triangle *triangle)
{
    return ng_bounds_including(ng_bounds_between(triangle->corners[0], triangle->corners[1]),
                               triangle->corners[2]);
}

/// How far along `ray` it is; HUGE_VAL if the ray misses. It counts as wider by `margin` times its largest
/// coordinate, so that no ray passes between neighbours that rounding has parted.
double ng_triangle_trace(const ng_triangle *triangle, const ng_ray *ray, double margin);

/// A flat hull with the arrays that it points into. It has no faces to draw, and cannot be copied.
typedef struct ng_triangle_hull {
    ng_hull hull;
    ng_side sides[5];
    ng_triangle triangle;
} ng_triangle_hull;

void ng_triangle_hull_init(ng_triangle_hull *flat, const ng_triangle *triangle);
