// Convex solids, built from their planes.
#pragma once

#include "shared/geometry/shapes.h"

#include <stddef.h>
#include <stdint.h>

#define NG_HULL_MAX_SIDES 512
#define NG_HULL_MAX_POINTS 64

/// How far a host's hull may reach from its origin.
#define NG_HULL_FARTHEST 1e6

typedef struct ng_side {
    ng_plane plane;
    uint32_t colour; // 0xRRGGBB
    uint32_t tag;    // for whoever makes the hull, to know the side by
} ng_side;

/// A side's outline: a run of `corners`, anticlockwise seen from outside.
typedef struct ng_face {
    uint32_t first_corner, corner_count;
} ng_face;

/// Two sides that meet along an edge.
typedef struct ng_ridge {
    uint16_t sides[2];
} ng_ridge;

/// What a ray needs comes first, to share a cache line.
struct ng_hull {
    ng_bounds bounds;
    bool is_box; // it fills its bounds
    uint32_t side_count;
    const ng_side *sides;
    const ng_face *faces;    // one for each side
    const uint32_t *corners; // indices into `vertices`
    const ng_dvec *vertices;
    const ng_ridge *ridges;
    uint32_t vertex_count, ridge_count;
};

/// A mesh has bounds, and can be traced. For all else, ng_body_visit_convex() gives its triangles.
static inline bool ng_hull_is_mesh(const ng_hull *hull)
{
    return hull->side_count == 0;
}

/// The space behind all of `sides`, less those that do not touch it; NULL if that is empty, flat or
/// unbounded. Building again from the result's sides gives the same bits, so only they need be
/// sent. It is one allocation, released with ng_free().
ng_hull *ng_hull_create(const ng_side *sides, size_t count);

/// For hulls from ng_hull_create(). The copy is one allocation too.
ng_hull *ng_hull_copy(const ng_hull *hull);
void ng_hull_move(ng_hull *hull, ng_dvec shift);

/// Scales it, and then turns it.
void ng_hull_shape(ng_hull *hull, ng_dvec scale, const ng_basis *basis);

/// The planes of the convex hull of up to NG_HULL_MAX_POINTS points. Returns how many there are.
size_t ng_planes_round_points(const ng_dvec *points, size_t count, ng_plane planes[NG_HULL_MAX_SIDES]);

/// The hull of a box with the arrays that it points into, for a caller that must not allocate.
/// It has no faces to draw, and cannot be copied.
typedef struct ng_box_hull {
    ng_hull hull;
    ng_side sides[6];
    ng_dvec vertices[8];
} ng_box_hull;

void ng_box_hull_init(ng_box_hull *box, ng_bounds bounds);

/// Starts to fetch from memory what a test of the hull reads first.
static inline void ng_hull_prefetch(const ng_hull *hull)
{
    __builtin_prefetch(&hull->bounds);
    __builtin_prefetch(&hull->ridges);
}

/// How far along `ray` the hull begins: negative if the ray starts inside, HUGE_VAL if it misses.
double ng_hull_trace(const ng_hull *hull, const ng_ray *ray);

typedef struct ng_extent {
    double low, high;
} ng_extent;

/// The least and the greatest dot product of `direction` with a corner.
static inline ng_extent ng_hull_extent(const ng_hull *hull, ng_dvec direction)
{
    if (hull->is_box) {
        const ng_dvec a = ng_stretch(hull->bounds.low, direction);
        const ng_dvec b = ng_stretch(hull->bounds.high, direction);
        return (ng_extent){ng_min(a.x, b.x) + ng_min(a.y, b.y) + ng_min(a.z, b.z),
                           ng_max(a.x, b.x) + ng_max(a.y, b.y) + ng_max(a.z, b.z)};
    }
    ng_extent extent = {HUGE_VAL, -HUGE_VAL};
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        const double along = ng_dot(direction, hull->vertices[i]);
        extent = (ng_extent){ng_min(extent.low, along), ng_max(extent.high, along)};
    }
    return extent;
}

static inline ng_dvec ng_hull_corner(const ng_hull *hull, ng_face face, uint32_t index)
{
    return hull->vertices[hull->corners[face.first_corner + index % face.corner_count]];
}
