#include "shared/base/memory.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#define LARGE (256 << 10) // bytes

static void *checked(void *memory)
{
    if (memory == NULL) {
        fputs("netgizmo: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *ng_alloc(size_t count, size_t size)
{
    return checked(ng_calloc(count > 0 ? count : 1, size));
}

void *ng_alloc_unset(size_t count, size_t size)
{
    return checked(count <= SIZE_MAX / size ? ng_realloc(NULL, (count > 0 ? count : 1) * size) : NULL);
}

void *ng_grow(void *items, size_t *capacity, size_t wanted, size_t size)
{
    if (items != NULL && wanted <= *capacity)
        return items;
    // The system moves a large block without copying it, so those can afford to leave little unused.
    const size_t usual =
        *capacity < 4 ? 8 : *capacity + (*capacity * size < LARGE ? *capacity : *capacity / 8 + 1);
    *capacity = wanted > usual ? wanted : usual;
    return checked(*capacity <= SIZE_MAX / size ? ng_realloc(items, *capacity * size) : NULL);
}

void ng_drop_front(void *items, size_t *count, size_t dropped, size_t size)
{
    assert(dropped <= *count);
    if (dropped == 0)
        return;
    *count -= dropped;
    memmove(items, (uint8_t *)items + dropped * size, *count * size);
}

void ng_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    if (count > 0)
        qsort(items, count, size, compare);
}

void ng_bytes_append(ng_bytes *bytes, const void *data, size_t size)
{
    if (size == 0)
        return;
    NG_RESERVE(*bytes, bytes->count + size);
    memcpy(bytes->items + bytes->count, data, size);
    bytes->count += size;
}
