// Time is data: objects are handed it, so one process can run many of them on any clock.
#pragma once

#include "shared/base/exact_float.h"

#include <stdbool.h>
#include <stdint.h>

/// Microseconds, from any origin.
typedef int64_t ng_time;

#define NG_MILLISECOND ((ng_time)1000)
#define NG_SECOND ((ng_time)1000000)
#define NG_TICKS_PER_SECOND 60

/// When tick number `ticks` begins; the inverse of ng_time_to_ticks().
static inline ng_time ng_ticks_to_time(int64_t ticks)
{
    return (ticks * NG_SECOND + NG_TICKS_PER_SECOND - 1) / NG_TICKS_PER_SECOND;
}

static inline int64_t ng_time_to_ticks(ng_time time)
{
    return time * NG_TICKS_PER_SECOND / NG_SECOND;
}

static inline double ng_time_to_seconds(ng_time time)
{
    return (double)time / (double)NG_SECOND;
}

/// Compares counters that may wrap.
static inline bool ng_counter_after(uint32_t a, uint32_t b)
{
    return a != b && a - b < 0x80000000U;
}
