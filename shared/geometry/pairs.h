// Planes two at a time. Each half is worked out just as a lone double would be, so the bits are the same.
#pragma once

#include "shared/geometry/shapes.h"

#include <stdint.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef double ng_pair __attribute__((vector_size(16)));

/// What comparing pairs gives: all ones where it holds.
typedef int64_t ng_pair_flags __attribute__((vector_size(16)));

static inline ng_pair ng_pair_choose(ng_pair_flags first, ng_pair a, ng_pair b)
{
    return (ng_pair)((first & (ng_pair_flags)a) | (~first & (ng_pair_flags)b));
}

/// As ng_min() and ng_max(), these give `b` if either is NaN.
static inline ng_pair ng_pair_min(ng_pair a, ng_pair b)
{
#ifdef __SSE2__
    return _mm_min_pd(a, b);
#else
    return ng_pair_choose((ng_pair_flags)(a < b), a, b);
#endif
}

static inline ng_pair ng_pair_max(ng_pair a, ng_pair b)
{
#ifdef __SSE2__
    return _mm_max_pd(a, b);
#else
    return ng_pair_choose((ng_pair_flags)(a > b), a, b);
#endif
}

typedef struct ng_plane_pair {
    ng_pair x, y, z, distance;
} ng_plane_pair;

static inline ng_plane_pair ng_plane_pair_of(const ng_plane *a, const ng_plane *b)
{
    return (ng_plane_pair){{a->normal.x, b->normal.x},
                           {a->normal.y, b->normal.y},
                           {a->normal.z, b->normal.z},
                           {a->distance, b->distance}};
}

static inline ng_pair ng_plane_pair_dot(ng_plane_pair planes, const ng_dvec *vector)
{
    return planes.x * vector->x + planes.y * vector->y + planes.z * vector->z;
}

/// How far `point` is behind each.
static inline ng_pair ng_plane_pair_depth(ng_plane_pair planes, const ng_dvec *point)
{
    return planes.distance - ng_plane_pair_dot(planes, point);
}

/// Two intervals, whose common part is the answer.
typedef struct ng_interval_pair {
    ng_pair enter, leave;
} ng_interval_pair;

static inline ng_interval_pair ng_interval_pair_of(ng_interval both)
{
    return (ng_interval_pair){{both.enter, both.enter}, {both.leave, both.leave}};
}

static inline ng_interval ng_interval_pair_common(ng_interval_pair pair)
{
    return (ng_interval){ng_max(pair.enter[0], pair.enter[1]), ng_min(pair.leave[0], pair.leave[1])};
}

/// As ng_interval_clip(), but with no branch, since which way a plane faces cannot be predicted. A parallel
/// ray leaves at plus or minus infinity; or, in the plane itself, at a NaN that is ignored.
static inline void ng_interval_pair_clip(ng_interval_pair *inside, const ng_ray *ray, ng_plane_pair planes)
{
    const ng_pair rate = ng_plane_pair_dot(planes, &ray->direction) + 0.0; // never -0
    const ng_pair crossing = ng_plane_pair_depth(planes, &ray->origin) / rate;
    const ng_pair_flags enters = (ng_pair_flags)(rate < 0.0);
    // All ones is a NaN too.
    inside->enter = ng_pair_max((ng_pair)((ng_pair_flags)crossing | ~enters), inside->enter);
    inside->leave = ng_pair_min((ng_pair)((ng_pair_flags)crossing | enters), inside->leave);
}
