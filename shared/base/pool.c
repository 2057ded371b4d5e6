#include "shared/base/pool.h"

#include <string.h>

#define GRAIN 32

// The address sanitiser would not notice the use of a block that had been given back and kept.
#ifdef __SANITIZE_ADDRESS__
#define MOST_SPARE 0
#else
#define MOST_SPARE 1024
#endif

typedef union header {
    size_t grade;       // while it is out: which list it goes back to
    union header *next; // while it is spare
    double aligned;
} header;

void ng_pool_free(ng_pool *pool)
{
    for (ng_spare_blocks *spare = pool->spare; spare < pool->spare + NG_POOL_SIZES; spare++) {
        for (header *block = spare->first, *next = NULL; block != NULL; block = next) {
            next = block->next;
            ng_free(block);
        }
        *spare = (ng_spare_blocks){0};
    }
}

void *ng_pool_take(ng_pool *pool, size_t size)
{
    const size_t grade = size / GRAIN;
    header *block = grade < NG_POOL_SIZES ? pool->spare[grade].first : NULL;
    if (block != NULL) {
        pool->spare[grade] = (ng_spare_blocks){block->next, pool->spare[grade].count - 1};
        memset(block + 1, 0, size);
    } else {
        block = ng_alloc(1, sizeof(header) + (grade + 1) * GRAIN);
    }
    block->grade = grade;
    return block + 1;
}

void ng_pool_give(ng_pool *pool, const void *block)
{
    if (block == NULL)
        return;
    header *given = (header *)block - 1;
    const size_t grade = given->grade;
    if (grade >= NG_POOL_SIZES || pool->spare[grade].count + 1 > MOST_SPARE) {
        ng_free(given);
        return;
    }
    given->next = pool->spare[grade].first;
    pool->spare[grade] = (ng_spare_blocks){given, pool->spare[grade].count + 1};
}
