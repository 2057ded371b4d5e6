// One ray through the map, beside Embree on the same solids as triangles.
#include "tools/bench/geometry/embree.h"
#include "tools/bench/geometry/timing.h"

#include <stdio.h>

#define RAYS 100000
#define ROUNDS 15

// Embree works in floats, which are 1/128 unit apart at the edge of the world. A ray that grazes a
// face magnifies that, and one that grazes an edge may hit for one side and miss for the other.
#define SAME_DISTANCE (1.0 / 16)
#define GRAZING_SHARE 0.001

typedef struct batch {
    const ng_level *level;
    const ng_embree *embree;
    size_t count;
    double length;
    ng_ray *rays;
    double *ours, *theirs;
} batch;

static void trace_ours(void *context, size_t i)
{
    const batch *b = context;
    b->ours[i] = ng_level_trace(b->level, b->rays[i], b->length, false);
}

static void trace_theirs(void *context, size_t i)
{
    const batch *b = context;
    b->theirs[i] = ng_embree_trace(b->embree, b->rays[i], b->length);
}

static bool measure(const char *name, batch *b, double length, ng_error *error)
{
    b->length = length;
    ng_timed_run runners[] = {{trace_ours, .context = b}, {trace_theirs, .context = b}};
    ng_timing(runners, b->embree != NULL ? 2 : 1, b->count, ROUNDS);
    printf("%-22s netgizmo %.3f us", name, runners[0].mean_us);
    if (b->embree == NULL) {
        puts("   Embree is missing from this build");
        return true;
    }
    size_t differing = 0;
    for (size_t i = 0; i < b->count; i++)
        differing += fabs(b->ours[i] - b->theirs[i]) > SAME_DISTANCE;
    printf("   Embree %.3f us   %.2f times its time   %zu of %zu differ\n", runners[1].mean_us,
           runners[0].mean_us / runners[1].mean_us, differing, b->count);
    return (double)differing <= GRAZING_SHARE * (double)b->count ||
           ng_fail(error, "more rays differ from Embree's than grazing explains");
}

/// From half way to what each ray hits, as the placer's second trace might start.
static void turn_downwards(batch *b)
{
    for (size_t i = 0; i < b->count; i++) {
        const double hit = ng_level_trace(b->level, b->rays[i], NG_BENCH_REACH, false);
        b->rays[i] = (ng_ray){ng_ray_at(b->rays[i], hit / 2), ng_dv(0, 0, -1)};
    }
}

static bool run(const ng_level *level, ng_bench_aims aims, ng_error *error)
{
    ng_embree *embree = ng_embree_create(level);
    batch b = {level,
               embree,
               aims.count,
               .rays = ng_alloc(aims.count, sizeof(ng_ray)),
               .ours = ng_alloc(aims.count, sizeof(double)),
               .theirs = ng_alloc(aims.count, sizeof(double))};
    for (size_t i = 0; i < aims.count; i++)
        b.rays[i] = aims.items[i].ray;
    bool agree = measure("aimed, within reach", &b, NG_BENCH_REACH, error) &&
                 measure("aimed, across the map", &b, NG_WORLD_LIMIT, error);
    turn_downwards(&b);
    agree = agree && measure("straight down", &b, NG_BENCH_REACH, error);
    free(b.rays);
    free(b.ours);
    free(b.theirs);
    ng_embree_destroy(embree);
    return agree;
}

int main(int argc, char **argv)
{
    return ng_timing_main("bench-ray", "Times rays through MAP, or a made-up one, beside Embree.", RAYS, run,
                          argc, argv);
}
