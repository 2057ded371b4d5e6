// One placement of a box, beside the plain pull-back loop on Bullet; and then of real kinds among props.
#include "tools/bench/geometry/furnished.h"
#include "tools/bench/geometry/pull_back.h"
#include "tools/bench/geometry/timing.h"

#include <stdio.h>

#define AIMS 10000
#define ROUNDS 5

// The same loop on our own geometry shows that Bullet was given the same work. Its iterative rays
// can overshoot into a large brush, which shifts every step, and its floats may tip a close call.
#define SAME_PLACE (NG_PULL_BACK_STEP + 0.25)
#define CLOSE_CALL_SHARE 0.05

// The placer is meant to find other places than the loop does, but hardly ever worse ones. It refuses
// a few that the loop takes, such as the very edge of a ledge.
#define FARTHER 2
#define WORSE_SHARE 0.01

typedef struct batch {
    const ng_level *level;
    ng_bullet *bullet;
    ng_bench_aims aims;
    ng_placement *ours, *theirs;
} batch;

static void place_ours(void *context, size_t i)
{
    const batch *b = context;
    const ng_bench_aim *aim = &b->aims.items[i];
    ng_box_hull box;
    ng_box_hull_init(&box, ng_bounds_around(ng_dv(0, 0, 0), aim->half));
    const ng_collision collision = ng_level_collision(b->level);
    b->ours[i] = ng_bench_aim_place(aim, &collision, (const ng_hull *const[]){&box.hull}, 1);
}

static void place_theirs(void *context, size_t i)
{
    const batch *b = context;
    b->theirs[i] = ng_pull_back((ng_plain_world){b->level, b->bullet}, &b->aims.items[i]);
}

static bool is_same(ng_placement a, ng_placement b)
{
    return a.verdict == b.verdict && ng_distance(a.position, b.position) <= SAME_PLACE;
}

/// A place that the loop has found behind a wall does not count.
static bool is_worse(const ng_level *level, const ng_bench_aim *aim, ng_placement ours, ng_placement theirs)
{
    const ng_dvec sight = ng_sub(theirs.position, aim->ray.origin);
    const double distance = ng_length(sight);
    ng_dvec target;
    if (theirs.verdict != NG_PLACED || !ng_pull_back_target((ng_plain_world){.level = level}, aim, &target) ||
        ng_level_trace(level, (ng_ray){aim->ray.origin, ng_normalize(sight)}, distance, false) < distance)
        return false;
    return ours.verdict != NG_PLACED ||
           ng_distance(ours.position, target) > ng_distance(theirs.position, target) + FARTHER;
}

static bool compare(const batch *b, ng_error *error)
{
    size_t differing = 0;
    size_t worse = 0;
    for (size_t i = 0; i < b->aims.count; i++) {
        const ng_bench_aim *aim = &b->aims.items[i];
        differing += !is_same(b->theirs[i], ng_pull_back((ng_plain_world){.level = b->level}, aim));
        worse += is_worse(b->level, aim, b->ours[i], b->theirs[i]);
    }
    printf("  Bullet's loop differs from an exact one in %zu aims, and does better than the placer in %zu\n",
           differing, worse);
    if ((double)differing > CLOSE_CALL_SHARE * (double)b->aims.count)
        return ng_fail(error, "Bullet's answers differ more often than close calls explain");
    return (double)worse <= WORSE_SHARE * (double)b->aims.count ||
           ng_fail(error, "the plain loop does better than the placer too often");
}

static size_t count_placed(const ng_placement *placements, size_t count)
{
    size_t placed = 0;
    for (size_t i = 0; i < count; i++)
        placed += placements[i].verdict == NG_PLACED;
    return placed;
}

static bool measure_boxes(batch *b, ng_error *error)
{
    const size_t count = b->aims.count;
    ng_timed_run runners[] = {{place_ours, .context = b}, {place_theirs, .context = b}};
    ng_timing(runners, b->bullet != NULL ? 2 : 1, count, ROUNDS);
    const double mean_us = runners[0].mean_us;
    const double slowest_us = ng_slowest_us(&runners[0], count, ROUNDS);
    printf("%zu boxes in the bare map\n", count);
    printf("  netgizmo  mean %6.1f us   slowest %6.0f us, %.0f times the mean   %zu placed\n", mean_us,
           slowest_us, slowest_us / mean_us, count_placed(b->ours, count));
    if (b->bullet == NULL) {
        puts("  Bullet is missing from this build");
        return true;
    }
    printf("  Bullet    mean %6.1f us, %.1f times ours   %zu placed\n", runners[1].mean_us,
           runners[1].mean_us / mean_us, count_placed(b->theirs, count));
    return compare(b, error);
}

static bool run(const ng_level *level, ng_bench_aims aims, ng_error *error)
{
    batch b = {level, ng_bullet_from(level), aims, ng_alloc(aims.count, sizeof(ng_placement)),
               ng_alloc(aims.count, sizeof(ng_placement))};
    const bool agree = measure_boxes(&b, error);
    free(b.ours);
    free(b.theirs);
    ng_bullet_destroy(b.bullet);
    ng_bench_furnished(level, aims);
    return agree;
}

int main(int argc, char **argv)
{
    return ng_timing_main("bench-place",
                          "Times placements in MAP, or a made-up one, beside a loop on Bullet.", AIMS, run,
                          argc, argv);
}
