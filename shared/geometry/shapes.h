// Planes, rays and axis-aligned bounds. Here a ray's direction, and a plane's normal, have unit length.
#pragma once

#include "shared/math/dvec.h"

/// A surface is level enough to stand on if its normal has this much of `up`: about 45 degrees.
#define NG_FLOOR_NORMAL 0.7

/// The part of a ray that is inside every plane it has been clipped by.
typedef struct ng_interval {
    double enter, leave;
} ng_interval;

#define NG_WHOLE_RAY ((ng_interval){-HUGE_VAL, HUGE_VAL})

static inline double ng_plane_height(ng_plane plane, ng_dvec point)
{
    return ng_dot(plane.normal, point) - plane.distance;
}

static inline ng_dvec ng_ray_at(ng_ray ray, double distance)
{
    return ng_along(ray.origin, ray.direction, distance);
}

/// Narrows `inside` to where the ray is behind `plane`; false if nothing is left.
static inline bool ng_interval_clip(ng_interval *inside, ng_ray ray, ng_plane plane)
{
    const double height = ng_plane_height(plane, ray.origin);
    const double rate = ng_dot(plane.normal, ray.direction);
    if (rate == 0)
        return height <= 0;
    if (rate < 0)
        inside->enter = ng_max(inside->enter, -height / rate);
    else
        inside->leave = ng_min(inside->leave, -height / rate);
    return inside->enter <= inside->leave;
}

/// Whether any of it lies beyond the ray's origin.
static inline bool ng_interval_is_ahead(ng_interval inside)
{
    return inside.enter <= inside.leave && inside.leave > 0;
}

static inline ng_bounds ng_bounds_empty(void)
{
    return (ng_bounds){ng_dv(HUGE_VAL, HUGE_VAL, HUGE_VAL), ng_dv(-HUGE_VAL, -HUGE_VAL, -HUGE_VAL)};
}

static inline ng_bounds ng_bounds_around(ng_dvec centre, ng_dvec half)
{
    return (ng_bounds){ng_sub(centre, half), ng_add(centre, half)};
}

static inline ng_bounds ng_bounds_union(ng_bounds a, ng_bounds b)
{
    return (ng_bounds){
        ng_dv(ng_min(a.low.x, b.low.x), ng_min(a.low.y, b.low.y), ng_min(a.low.z, b.low.z)),
        ng_dv(ng_max(a.high.x, b.high.x), ng_max(a.high.y, b.high.y), ng_max(a.high.z, b.high.z))};
}

static inline ng_bounds ng_bounds_including(ng_bounds bounds, ng_dvec point)
{
    return ng_bounds_union(bounds, (ng_bounds){point, point});
}

/// Of two points, in either order.
static inline ng_bounds ng_bounds_between(ng_dvec a, ng_dvec b)
{
    return ng_bounds_including((ng_bounds){a, a}, b);
}

static inline bool ng_bounds_meet(ng_bounds a, ng_bounds b)
{
    return a.low.x <= b.high.x && a.low.y <= b.high.y && a.low.z <= b.high.z && b.low.x <= a.high.x &&
           b.low.y <= a.high.y && b.low.z <= a.high.z;
}

static inline bool ng_bounds_hold(ng_bounds outer, ng_bounds inner)
{
    return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y && outer.low.z <= inner.low.z &&
           outer.high.x >= inner.high.x && outer.high.y >= inner.high.y && outer.high.z >= inner.high.z;
}

static inline ng_bounds ng_bounds_grown(ng_bounds bounds, double margin)
{
    const ng_dvec corner = ng_dv(margin, margin, margin);
    return (ng_bounds){ng_sub(bounds.low, corner), ng_add(bounds.high, corner)};
}

static inline ng_bounds ng_bounds_moved(ng_bounds bounds, ng_dvec offset)
{
    return (ng_bounds){ng_add(bounds.low, offset), ng_add(bounds.high, offset)};
}

/// The factors must be positive.
static inline ng_bounds ng_bounds_stretched(ng_bounds bounds, ng_dvec factors)
{
    return (ng_bounds){ng_stretch(bounds.low, factors), ng_stretch(bounds.high, factors)};
}

static inline ng_dvec ng_bounds_centre(ng_bounds bounds)
{
    return ng_scale(ng_add(bounds.low, bounds.high), 0.5);
}

static inline ng_dvec ng_bounds_half(ng_bounds bounds)
{
    return ng_scale(ng_sub(bounds.high, bounds.low), 0.5);
}

/// Its largest coordinate, of either sign.
static inline double ng_bounds_magnitude(ng_bounds bounds)
{
    return ng_max(ng_max(ng_max(bounds.high.x, bounds.high.y), bounds.high.z),
                  -ng_min(ng_min(bounds.low.x, bounds.low.y), bounds.low.z));
}

/// How far from `point` the box begins and ends.
static inline ng_interval ng_bounds_distances(ng_bounds bounds, ng_dvec point)
{
    ng_dvec nearest;
    ng_dvec farthest;
    for (int i = 0; i < 3; i++) {
        const double below = bounds.low.axis[i] - point.axis[i];
        const double above = point.axis[i] - bounds.high.axis[i];
        nearest.axis[i] = ng_max(ng_max(below, above), 0);
        farthest.axis[i] = ng_min(below, above);
    }
    return (ng_interval){ng_length(nearest), ng_length(farthest)};
}

/// Corner 0 to 7: each bit of `index` chooses the high side of one axis.
static inline ng_dvec ng_bounds_corner(ng_bounds bounds, int index)
{
    return ng_dv(index & 1 ? bounds.high.x : bounds.low.x, index & 2 ? bounds.high.y : bounds.low.y,
                 index & 4 ? bounds.high.z : bounds.low.z);
}

/// The bounds of the box `local` once it is turned by `basis`.
static inline ng_bounds ng_bounds_turned(ng_bounds local, const ng_basis *basis)
{
    const ng_basis spread = {{ng_abs(basis->axis[0]), ng_abs(basis->axis[1]), ng_abs(basis->axis[2])}};
    const ng_dvec reach = ng_to_world(&spread, ng_bounds_half(local));
    return ng_bounds_around(ng_to_world(basis, ng_bounds_centre(local)), reach);
}
