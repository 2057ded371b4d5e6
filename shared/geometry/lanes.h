// Four floats at once, for culling boxes. No result may depend on them: they only rule out what an
// exact test would rule out too.
#pragma once

#include "shared/geometry/shapes.h"

#include <stddef.h>
#include <stdint.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

#define NG_LANES 4

typedef float ng_lanes __attribute__((vector_size(16)));

/// What comparing lanes gives: all ones where it holds.
typedef int32_t ng_lane_flags __attribute__((vector_size(16)));

static inline ng_lanes ng_lanes_all(float value)
{
    return (ng_lanes){value, value, value, value};
}

/// Of a mask with a bit for each lane, which must not be 0.
static inline unsigned ng_first_lane(unsigned mask)
{
    return (unsigned)__builtin_ctz(mask);
}

#ifdef __SSE__

static inline ng_lanes ng_lanes_min(ng_lanes a, ng_lanes b)
{
    return _mm_min_ps(a, b);
}

static inline ng_lanes ng_lanes_max(ng_lanes a, ng_lanes b)
{
    return _mm_max_ps(a, b);
}

/// One bit for each lane.
static inline unsigned ng_lanes_mask(ng_lane_flags flags)
{
    return (unsigned)_mm_movemask_ps((ng_lanes)flags);
}

#else

static inline ng_lanes ng_lanes_choose(ng_lane_flags first, ng_lanes a, ng_lanes b)
{
    return (ng_lanes)((first & (ng_lane_flags)a) | (~first & (ng_lane_flags)b));
}

static inline ng_lanes ng_lanes_min(ng_lanes a, ng_lanes b)
{
    return ng_lanes_choose(a < b, a, b);
}

static inline ng_lanes ng_lanes_max(ng_lanes a, ng_lanes b)
{
    return ng_lanes_choose(a > b, a, b);
}

static inline unsigned ng_lanes_mask(ng_lane_flags flags)
{
    return (unsigned)((flags[0] & 1) | (flags[1] & 2) | (flags[2] & 4) | (flags[3] & 8));
}

#endif
