// A surface of triangles, in a tree. It stands where a hull does, so that a body can place, turn and scale
// it, and any collision can visit it. Winding means nothing, and triangles need not share their corners.
#pragma once

#include "shared/geometry/bvh.h"
#include "shared/geometry/triangle.h"

#define NG_MESH_MAX_TRIANGLES 100000000

/// A child in the tree is marked with the slopes that it may have to each axis, by NG_FLOOR_NORMAL. Shift
/// these by the axis.
typedef enum ng_slope {
    NG_SLOPE_ANY = 0,
    NG_SLOPE_LEVEL = 1,
    NG_SLOPE_STEEP = 1 << 3,
} ng_slope;

/// In a host's own floats.
typedef struct ng_mesh_triangle {
    float corners[3][3];
} ng_mesh_triangle;

typedef struct ng_mesh {
    ng_hull hull; // with bounds, but no sides
    ng_bvh tree;  // its items are runs of `triangles`, and its boxes are exact
    const ng_mesh_triangle *triangles;
    size_t size; // in bytes, of the whole allocation
} ng_mesh;

static inline const ng_mesh *ng_hull_mesh(const ng_hull *hull)
{
    return (const ng_mesh *)(const void *)hull;
}

static inline ng_triangle ng_triangle_widen(const ng_mesh_triangle *stored)
{
    const float(*c)[3] = stored->corners;
    return (ng_triangle){{ng_dv(c[0][0], c[0][1], c[0][2]), ng_dv(c[1][0], c[1][1], c[1][2]),
                          ng_dv(c[2][0], c[2][1], c[2][2])}};
}

/// Gives a triangle, whose corners must be finite, or false to leave it out. It may be asked more than once.
typedef bool ng_triangle_reader(const void *source, size_t index, ng_mesh_triangle *triangle);

bool ng_mesh_has_area(ng_triangle_reader *read, const void *source, size_t count);

/// Of the triangles that have an area, as some must. It is one allocation, released with ng_free().
ng_hull *ng_mesh_create(ng_triangle_reader *read, const void *source, size_t count);

typedef struct ng_mesh_hit {
    double distance; // HUGE_VAL for a miss
    const ng_mesh_triangle *triangle;
} ng_mesh_hit;

ng_mesh_hit ng_mesh_trace(const ng_mesh *mesh, const ng_ray *ray);
