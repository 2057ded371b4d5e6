#pragma once

#include "shared/base/hash.h"
#include "shared/base/memory.h"
#include "shared/math/dvec.h"

#include <assert.h>
#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

/// In seconds, and the same for every suite: when limits differ, Criterion's runner leaks some of them.
#define TIME_LIMIT 600

#define SUITE(name) TestSuite(name, .timeout = TIME_LIMIT)

/// For inner loops: Criterion sends a message to its runner for each cr_assert that passes.
#define CHECK(condition, ...)            \
    do {                                 \
        if (!(condition))                \
            cr_assert_fail(__VA_ARGS__); \
    } while (0)

#define assert_near(actual, expected, tolerance)                                                        \
    do {                                                                                                \
        const ng_dvec got = (actual);                                                                   \
        const ng_dvec wanted = (expected);                                                              \
        cr_assert(ng_distance(got, wanted) <= (tolerance), "%.4f %.4f %.4f, not %.4f %.4f %.4f", got.x, \
                  got.y, got.z, wanted.x, wanted.y, wanted.z);                                          \
    } while (0)

#define assert_mentions(text, part)                                                   \
    do {                                                                              \
        const char *const whole_ = (text);                                            \
        cr_assert(strstr(whole_, (part)) != NULL, "'%s' lacks '%s'", whole_, (part)); \
    } while (0)

static inline ng_dvec random_vector(ng_random *random, double limit)
{
    ng_dvec vector;
    for (int i = 0; i < 3; i++)
        vector.axis[i] = ng_random_range(random, -limit, limit);
    return vector;
}

static inline ng_dvec random_direction(ng_random *random)
{
    for (;;) {
        const ng_dvec vector = random_vector(random, 1);
        if (ng_length(vector) > 0.1 && ng_length(vector) < 1)
            return ng_normalize(vector);
    }
}

static inline uint32_t random_below(ng_random *random, uint64_t limit)
{
    assert(limit > 0);
    return (uint32_t)(ng_random_bits(random) % limit);
}

static inline double radians(double degrees)
{
    return degrees * M_PI / 180;
}
