// The ghost cursor: where a shape comes to rest when it is aimed at the world.
//
// A placed shape is never lodged, never floats and is never behind a wall. The placer keeps no
// state, allocates nothing, and sees the world only through ng_collision.
#pragma once

#include "shared/geometry/body.h"

/// A surface is level enough to stand on if its normal has this much of `up`: about 45 degrees.
#define NG_FLOOR_NORMAL 0.7

/// The two must agree on what is solid, but `trace` may ignore a solid that its ray starts in. A visited
/// body's hull must last until the placement is over; the body and its basis need not.
typedef struct ng_collision {
    const void *world;
    /// The distance to the first solid: 0 from inside one, `length` if none is that near.
    double (*trace)(const void *world, ng_ray ray, double length);
    /// Visits at least every solid that meets `bounds`, in any order.
    void (*overlap)(const void *world, ng_bounds bounds, ng_body_visitor *visit, void *context);
} ng_collision;

typedef struct ng_place_query {
    ng_ray ray;
    double reach, drop; // how far the forward and the downward trace go
    const ng_hull *const *hulls;
    size_t hull_count;
    ng_basis basis; // the shape's rotation, which lays one of its axes along `up`
    ng_dvec up;     // the shape falls the other way, so a wall's normal mounts it there; zero means +Z
    double unit;    // the host's length of one map unit, which scales every tolerance; 0 means 1
    ng_dvec growth; // the shape's scale, less one
    double grid;    // to snap to, where the shape fits there; 0 for none
} ng_place_query;

typedef enum ng_verdict {
    NG_PLACED,
    NG_NO_FLOOR,
    NG_NO_ROOM,
    NG_TOO_STEEP,
    NG_PERCHED,
    NG_OUT_OF_SIGHT,
    NG_EYE_IN_SOLID,
    NG_OUTSIDE_WORLD, // for hosts whose world has an edge; the placer knows of none
    NG_VERDICT_COUNT,
} ng_verdict;

typedef struct ng_placement {
    ng_verdict verdict;
    /// The shape's origin, on a grid of 1/64 unit. If it is refused, where to show it in red.
    ng_dvec position;
    ng_dvec normal; // of what it rests on
} ng_placement;

/// Uses about 150 KB of stack.
ng_placement ng_place(const ng_collision *collision, const ng_place_query *query);

/// The normal of the first solid within `reach`. False if there is none, or the ray starts inside.
bool ng_surface_normal(const ng_collision *collision, ng_ray ray, double reach, ng_dvec *normal);

/// Why there is no place, in words for the user.
const char *ng_verdict_text(ng_verdict verdict);
