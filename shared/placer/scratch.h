// Inside the placer: memory for the caches of one placement. Their size changes no result.
#pragma once

#include "shared/math/dvec.h"

/// What the placer keeps on its stack, if the query lends it none.
#define NG_SMALL_SCRATCH_SIZE 7680

typedef struct ng_scratch {
    unsigned char *unused;
    bool is_small; // otherwise it is of NG_PLACE_SCRATCH_SIZE
} ng_scratch;

#define NG_SCRATCH_ALIGNMENT 16

static inline void *ng_scratch_take(ng_scratch *scratch, size_t count, size_t size)
{
    unsigned char *start = scratch->unused + -(uintptr_t)scratch->unused % NG_SCRATCH_ALIGNMENT;
    scratch->unused = start + count * size;
    return start;
}
