// Keeps small blocks that have been given back, so that steady work asks the system for no memory.
#pragma once

#include "shared/base/memory.h"

#define NG_POOL_SIZES 16

typedef struct ng_spare_blocks {
    void *first;
    size_t count;
} ng_spare_blocks;

/// All zero is a new one.
typedef struct ng_pool {
    ng_spare_blocks spare[NG_POOL_SIZES];
} ng_pool;

/// Frees what it keeps, but not the blocks that are still out.
void ng_pool_free(ng_pool *pool);

/// Zeroed, of any size, and aligned for a double.
void *ng_pool_take(ng_pool *pool, size_t size);

/// `block` may be NULL.
void ng_pool_give(ng_pool *pool, const void *block);
