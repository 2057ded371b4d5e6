// Allocation that cannot fail, and growable arrays.
#pragma once

#include "shared/base/exact_float.h"

#include <netgizmo/netgizmo.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define NG_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/// Marks a function with a kilobyte or more of variables. Inlined, they would take stack for as long as its
/// caller runs, whether it is called or not, and the library promises to need only 32 KB.
#define NG_LARGE_FRAME __attribute__((noinline))

/// Zeroed memory, released with ng_free(). Aborts if there is none: every size that input can
/// influence is limited before it gets here.
void *ng_alloc(size_t count, size_t size);

/// The same, but not zeroed.
void *ng_alloc_unset(size_t count, size_t size);

/// Returns `items`, moved if that is needed to hold `wanted` of them.
void *ng_grow(void *items, size_t *capacity, size_t wanted, size_t size);

/// Removes `dropped` items from the front of `*count`.
void ng_drop_front(void *items, size_t *count, size_t dropped, size_t size);

/// As qsort(), but `items` may be NULL if there are none.
void ng_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

/// A growable array. All zero is empty; ng_free(array.items) releases it.
#define NG_ARRAY(type)          \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

// NOLINTNEXTLINE(bugprone-sizeof-expression): the items may well be pointers
#define NG_ITEM_SIZE(array) sizeof(*(array).items)

#define NG_RESERVE(array, wanted) \
    ((array).items = ng_grow((array).items, &(array).capacity, (wanted), NG_ITEM_SIZE(array)))

#define NG_PUSH(array, ...)                                                              \
    (NG_RESERVE(array, (array).count + 1), (array).items[(array).count] = (__VA_ARGS__), \
     (void)(array).count++)

#define NG_DROP_FRONT(array, dropped) \
    ng_drop_front((array).items, &(array).count, (dropped), NG_ITEM_SIZE(array))

#define NG_SORT(array, compare) ng_sort((array).items, (array).count, NG_ITEM_SIZE(array), compare)

/// Loops over an array, with `item` pointing at each element in turn.
#define NG_EACH(type, item, array) \
    for (type *item = (array).items; item != NULL && item < (array).items + (array).count; item++)

typedef NG_ARRAY(uint8_t) ng_bytes;

void ng_bytes_append(ng_bytes *bytes, const void *data, size_t size);
