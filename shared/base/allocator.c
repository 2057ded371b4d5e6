// The library's only calls of the C allocator. They are alone in this file, so that a program which defines
// its own is linked without it.
#include "shared/base/memory.h"

#ifndef NG_OWN_ALLOCATOR

void *ng_calloc(size_t count, size_t size)
{
    return calloc(count, size);
}

void *ng_realloc(void *block, size_t size)
{
    return realloc(block, size);
}

void ng_free(void *block)
{
    free(block);
}

#endif
