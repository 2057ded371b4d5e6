#include "tools/bench/tick/meters.h"

#include "shared/sim/place/place_request.h"
#include "tools/bench/bench.h"

#include <malloc.h>

static _Thread_local ng_meters *running;

static int64_t weigh_heap(void)
{
    const struct mallinfo2 heap = running->weighs_heap ? mallinfo2() : (struct mallinfo2){0};
    return (int64_t)(heap.uordblks + heap.hblkhd);
}

void ng_meters_start(ng_meters *meters)
{
    running = meters;
    meters->heap_growth -= weigh_heap();
    meters->work -= ng_bench_work();
}

void ng_meters_stop(void)
{
    running->work += ng_bench_work();
    running->heap_growth += weigh_heap();
    running = NULL;
}

static void count_allocation(void)
{
    if (running != NULL)
        running->allocations++;
}

// The linker chooses these names.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

__typeof__(ng_place_request_run) __real_ng_place_request_run, __wrap_ng_place_request_run;
__typeof__(malloc) __real_malloc, __wrap_malloc;
__typeof__(calloc) __real_calloc, __wrap_calloc;
__typeof__(realloc) __real_realloc, __wrap_realloc;

ng_placement __wrap_ng_place_request_run(ng_place_request *request, const ng_collision *collision)
{
    const double start = ng_bench_work();
    const ng_placement result = __real_ng_place_request_run(request, collision);
    if (running != NULL)
        running->placer_time += ng_bench_work() - start;
    return result;
}

void *__wrap_malloc(size_t size)
{
    count_allocation();
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    count_allocation();
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t size)
{
    count_allocation();
    return __real_realloc(memory, size);
}

// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
