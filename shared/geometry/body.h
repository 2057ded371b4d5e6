// A body is a hull that is placed, turned and scaled in the world.
#pragma once

#include "shared/geometry/hull.h"
#include "shared/math/validate.h"

static inline bool ng_body_is_scaled(const ng_body *body)
{
    return fabs(body->growth.x) + fabs(body->growth.y) + fabs(body->growth.z) > 0;
}

static inline ng_dvec ng_body_scale(const ng_body *body)
{
    return ng_add(body->growth, ng_dv(1, 1, 1));
}

/// A direction, from its own axes to the world's and back.
static inline ng_dvec ng_body_turn(const ng_body *body, ng_dvec local)
{
    return body->basis != NULL ? ng_to_world(body->basis, local) : local;
}

static inline ng_dvec ng_body_unturn(const ng_body *body, ng_dvec world)
{
    return body->basis != NULL ? ng_to_local(body->basis, world) : world;
}

/// Where a point of its hull is in the world.
ng_dvec ng_body_point(const ng_body *body, ng_dvec local);

/// A side, scaled and turned but not moved.
ng_plane ng_body_shaped_plane(const ng_body *body, uint32_t side);

/// Inline, since most bodies are brushes, which need next to nothing done.
static inline ng_plane ng_body_plane(const ng_body *body, uint32_t side)
{
    const ng_plane plane = body->basis == NULL && !ng_body_is_scaled(body) ? body->hull->sides[side].plane
                                                                           : ng_body_shaped_plane(body, side);
    return (ng_plane){plane.normal, plane.distance + ng_dot(plane.normal, body->origin)};
}

/// How far its highest corner is above the plane.
double ng_body_height(const ng_body *body, ng_plane plane);

/// The least and the greatest dot product of `direction` with a corner, from the body's origin.
static inline ng_extent ng_body_extent(const ng_body *body, ng_dvec direction)
{
    return ng_hull_extent(body->hull, ng_stretch(ng_body_unturn(body, direction), ng_body_scale(body)));
}

/// In its hull's space. The direction is left unnormalised, so that distances stay the world's.
static inline ng_ray ng_body_local_ray(const ng_body *body, ng_ray ray)
{
    ng_ray local = {ng_body_unturn(body, ng_sub(ray.origin, body->origin)),
                    ng_body_unturn(body, ray.direction)};
    if (ng_body_is_scaled(body))
        local = (ng_ray){ng_unstretch(local.origin, ng_body_scale(body)),
                         ng_unstretch(local.direction, ng_body_scale(body))};
    return local;
}

/// How far along `ray` the body begins: negative if the ray starts inside, HUGE_VAL if it misses.
static inline double ng_body_trace(const ng_body *body, ng_ray ray)
{
    const ng_ray local = ng_body_local_ray(body, ray);
    return ng_hull_trace(body->hull, &local);
}

/// The normal of the side by which `ray`, which must hit the body, enters it.
ng_dvec ng_body_entry_normal(const ng_body *body, ng_ray ray);

/// Bounds that contain the body, though perhaps not tightly.
static inline ng_bounds ng_body_bounds(const ng_body *body)
{
    const ng_bounds local = ng_bounds_stretched(body->hull->bounds, ng_body_scale(body));
    return ng_bounds_moved(body->basis != NULL ? ng_bounds_turned(local, body->basis) : local, body->origin);
}

/// The exact bounds of its corners.
ng_bounds ng_body_tight_bounds(const ng_body *body);

/// Inline, since it is asked of every solid that the placer meets.
static inline bool ng_body_is_valid(const ng_body *body)
{
    const ng_dvec origin = body->origin;
    const ng_dvec growth = body->growth;
    return body->hull != NULL && ng_dot(origin, origin) + ng_dot(growth, growth) < 1e24 &&
           ng_min(ng_min(growth.x, growth.y), growth.z) > -1 &&
           (body->basis == NULL || ng_basis_is_valid(body->basis));
}

/// What is wrong with one that is not valid, as an item of `bodies`.
ng_problem ng_body_problem(const ng_body *body);
