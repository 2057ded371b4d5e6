// Inside the placer: memory for the caches of one placement. Their size changes no result.
#pragma once

#include "shared/math/dvec.h"

/// Of the state of ng_push_out(), which is in the scratch too.
#define NG_EXIT_SEARCH_SIZE 5120

/// What the placer keeps on its stack, if the query lends it none.
#define NG_SMALL_SCRATCH_SIZE (7680 + NG_EXIT_SEARCH_SIZE)

typedef struct ng_scratch {
    unsigned char *unused, *end;
    bool is_small; // otherwise it is of NG_PLACE_SCRATCH_SIZE
} ng_scratch;

static inline ng_scratch ng_scratch_of(void *bytes, size_t size)
{
    return (ng_scratch){bytes, (unsigned char *)bytes + size, size < NG_PLACE_SCRATCH_SIZE};
}

#define NG_SCRATCH_ALIGNMENT 16

static inline void *ng_scratch_take(ng_scratch *scratch, size_t count, size_t size)
{
    unsigned char *start = scratch->unused + -(uintptr_t)scratch->unused % NG_SCRATCH_ALIGNMENT;
    scratch->unused = start + count * size;
    return start;
}
