// What our code does inside a stretch of time. The linker sends its calls of the placer and of the allocator
// through here, so the product needs no counters.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct ng_meters {
    double work, placer_time; // in seconds
    uint64_t allocations;
    int64_t
        heap_growth; // in bytes, with what ENet has allocated; only if `weighs_heap` is set, as it is slow
    bool weighs_heap;
} ng_meters;

/// Adds to `meters`, on this thread, until it is stopped.
void ng_meters_start(ng_meters *meters);
void ng_meters_stop(void);
