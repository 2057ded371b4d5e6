// Bounds in floats, which always err outwards: one box at a time, and four at once.
#pragma once

#include "shared/geometry/lanes.h"

/// Several times a float's rounding error, as a share of the number.
#define NG_CULL_SLACK 1e-6F

/// The lanes are x, y, z and zero.
typedef struct ng_cull_box {
    ng_lanes low, high;
} ng_cull_box;

/// Each lane is a box: `faces[0]` has their low x, y and z, and `faces[1]` their high.
typedef struct ng_cull_quad {
    ng_lanes faces[2][3];
} ng_cull_quad;

static inline ng_lanes ng_lanes_from(ng_dvec point)
{
    return (ng_lanes){(float)point.x, (float)point.y, (float)point.z, 0};
}

/// The margin also covers the rounding in a ray's test against the box.
static inline ng_cull_box ng_cull_box_from(ng_bounds bounds)
{
    const ng_lanes low = ng_lanes_from(bounds.low);
    const ng_lanes high = ng_lanes_from(bounds.high);
    const ng_lanes margin = ng_lanes_max(-low, high) * NG_CULL_SLACK + (ng_lanes){1e-4F, 1e-4F, 1e-4F, 0};
    return (ng_cull_box){low - margin, high + margin};
}

static inline ng_cull_box ng_cull_box_empty(void)
{
    return (ng_cull_box){ng_lanes_all(HUGE_VALF), ng_lanes_all(-HUGE_VALF)};
}

static inline ng_cull_box ng_cull_box_union(ng_cull_box a, ng_cull_box b)
{
    return (ng_cull_box){ng_lanes_min(a.low, b.low), ng_lanes_max(a.high, b.high)};
}

static inline bool ng_cull_boxes_meet(ng_cull_box a, ng_cull_box b)
{
    return ng_lanes_mask((a.low > b.high) | (b.low > a.high)) == 0;
}

/// Half its surface, which is in proportion to the chance that a ray meets it.
static inline float ng_cull_box_area(ng_cull_box box)
{
    const ng_lanes size = box.high - box.low;
    return size[0] * size[1] + size[2] * (size[0] + size[1]);
}

/// Leaves boxes that meet nothing, not even an infinite one.
static inline void ng_cull_quad_clear(ng_cull_quad *quad)
{
    for (int i = 0; i < 3; i++)
        quad->faces[0][i] = quad->faces[1][i] = ng_lanes_all(NAN);
}

static inline void ng_cull_quad_set(ng_cull_quad *quad, size_t lane, ng_cull_box box)
{
    for (int i = 0; i < 3; i++) {
        quad->faces[0][i][lane] = box.low[i];
        quad->faces[1][i][lane] = box.high[i];
    }
}

static inline ng_cull_box ng_cull_quad_get(const ng_cull_quad *quad, size_t lane)
{
    const ng_lanes *low = quad->faces[0];
    const ng_lanes *high = quad->faces[1];
    return (ng_cull_box){{low[0][lane], low[1][lane], low[2][lane], 0},
                         {high[0][lane], high[1][lane], high[2][lane], 0}};
}

/// One bit for each lane that has a box.
static inline unsigned ng_cull_quad_used(const ng_cull_quad *quad)
{
    return ng_lanes_mask(quad->faces[0][0] <= quad->faces[1][0]);
}

static inline ng_lane_flags ng_cull_quad_meets_along(const ng_cull_quad *quad, ng_cull_box box, int axis)
{
    return (quad->faces[0][axis] <= box.high[axis]) & (quad->faces[1][axis] >= box.low[axis]);
}

/// One bit for each of the four that meets `box`.
static inline unsigned ng_cull_quad_meets(const ng_cull_quad *quad, ng_cull_box box)
{
    return ng_lanes_mask(ng_cull_quad_meets_along(quad, box, 0) & ng_cull_quad_meets_along(quad, box, 1) &
                         ng_cull_quad_meets_along(quad, box, 2));
}

/// A ray whose origin is a small box, so as to hold the true one.
typedef struct ng_cull_ray {
    ng_cull_box origin;
    ng_lanes inverse; // of the direction; finite, so that a ray in a box's face makes no NaN
} ng_cull_ray;

static inline ng_cull_ray ng_cull_ray_from(ng_ray ray)
{
    const ng_lanes inverse = 1 / ng_lanes_from(ray.direction);
    return (ng_cull_ray){ng_cull_box_from((ng_bounds){ray.origin, ray.origin}),
                         ng_lanes_min(ng_lanes_max(inverse, ng_lanes_all(-1e30F)), ng_lanes_all(1e30F))};
}

/// No further than where the true ray enters `box`; HUGE_VALF if it misses.
static inline float ng_cull_ray_enters(const ng_cull_ray *ray, ng_cull_box box)
{
    const ng_lanes to_low = (box.low - ray->origin.high) * ray->inverse;
    const ng_lanes to_high = (box.high - ray->origin.low) * ray->inverse;
    const ng_lanes near = ng_lanes_min(to_low, to_high);
    const ng_lanes far = ng_lanes_max(to_low, to_high);
    const ng_lanes enter = ng_lanes_max(ng_lanes_max(ng_lanes_all(near[0]), ng_lanes_all(near[1])),
                                        ng_lanes_max(ng_lanes_all(near[2]), ng_lanes_all(0)));
    const unsigned xyz = 7;
    return (ng_lanes_mask(enter > far) & xyz) == 0 ? enter[0] : HUGE_VALF;
}
