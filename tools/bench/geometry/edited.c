// Rays and placements in a map of which 5,000 brushes have been edited, beside the same map untouched. The
// placer's work depends on how rough the ground is, so it is also timed in a static tree of the edited
// solids.
#include "shared/geometry/scenery.h"
#include "shared/sim/world/collision.h"
#include "shared/sim/world/map_collision.h"
#include "tools/bench/geometry/random_edits.h"
#include "tools/bench/geometry/timing.h"

#include <stdio.h>

#define EDITED 5000
#define RAYS 30000
#define PLACEMENTS 4000
#define ROUNDS 7

typedef struct batch {
    const ng_world *world;
    ng_collision collision;
    ng_bench_aims aims;
    size_t found; // hits, or placements
} batch;

static void trace_within_reach(void *context, size_t i)
{
    batch *b = context;
    b->found += ng_world_trace_map(b->world, b->aims.items[i].ray, NG_BENCH_REACH, false) < NG_BENCH_REACH;
}

static void trace_across(void *context, size_t i)
{
    batch *b = context;
    b->found += ng_world_trace_map(b->world, b->aims.items[i].ray, NG_WORLD_LIMIT, false) < NG_WORLD_LIMIT;
}

static void pick(void *context, size_t i)
{
    batch *b = context;
    b->found += ng_id_is_set(
        ng_world_trace_brushes(b->world, b->aims.items[i].ray, NG_WORLD_LIMIT, NG_EVERY_MATTER).nearest);
}

static void place(void *context, size_t i)
{
    batch *b = context;
    ng_box_hull box;
    ng_box_hull_init(&box, ng_bounds_around(ng_dv(0, 0, 0), b->aims.items[i].half));
    b->found += ng_bench_aim_place(&b->aims.items[i], &b->collision, (const ng_hull *const[]){&box.hull}, 1)
                    .verdict == NG_PLACED;
}

static void compare(const char *name, void (*answer)(void *, size_t), batch peer, batch ours, size_t most)
{
    const size_t count = ours.aims.count < most ? ours.aims.count : most;
    ng_timed_run runners[] = {{answer, .context = &peer}, {answer, .context = &ours}};
    ng_timing(runners, 2, count, ROUNDS);
    printf("  %-34s %7.3f us, beside %7.3f: %.2f times   %zu and %zu of %zu succeed\n", name,
           runners[1].mean_us, runners[0].mean_us, runners[1].mean_us / runners[0].mean_us,
           ours.found / ROUNDS, peer.found / ROUNDS, count);
}

/// An eye that is now inside a brush would be answered at once, which would flatter the edited map.
static ng_bench_aims aims_in_the_open(const ng_world *world, ng_bench_aims aims)
{
    ng_bench_aims open = {0};
    NG_EACH (const ng_bench_aim, aim, aims)
        if (ng_world_trace_map(world, aim->ray, 1, false) > 0)
            NG_PUSH(open, *aim);
    return open;
}

typedef NG_ARRAY(ng_body) body_array;

static void list_body(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    NG_PUSH(*(body_array *)context, *body);
}

static ng_scenery *static_copy(const ng_world *world)
{
    body_array bodies = {0};
    ng_world_overlap_map(world, ng_bounds_grown((ng_bounds){0}, NG_WORLD_LIMIT), list_body, &bodies);
    ng_scenery *scenery = ng_scenery_build(bodies.items, bodies.count);
    free(bodies.items);
    return scenery;
}

static void compare_all(const ng_world *world, ng_bench_aims aims)
{
    ng_world *fresh = ng_world_create(world->level);
    ng_scenery *scenery = static_copy(world);
    const batch untouched = {fresh, ng_world_collision(fresh), .aims = aims};
    const batch edited = {world, ng_world_collision(world), .aims = aims};
    compare("a ray within reach", trace_within_reach, untouched, edited, RAYS);
    compare("a ray across the map", trace_across, untouched, edited, RAYS);
    compare("picking a brush", pick, untouched, edited, RAYS);
    compare("a placement", place, untouched, edited, PLACEMENTS);
    compare("the same, beside a static tree", place,
            (batch){.collision = ng_scenery_collision(scenery), .aims = aims}, edited, PLACEMENTS);
    ng_scenery_destroy(scenery);
    ng_world_destroy(fresh);
}

static bool measure(const ng_level *level, ng_bench_aims aims, ng_edit_mix mix, ng_error *error)
{
    static const char *const names[] = {"in place", "with their neighbours", "one by one"};
    ng_world *world = ng_world_create(level);
    ng_edit_at_random(world, EDITED, mix);
    const ng_bench_aims open = aims_in_the_open(world, aims);
    printf("%zu brushes edited, made or deleted %s, in a map of %u\n", world->brush_rows, names[mix],
           level->map_solid_count);
    if (open.count > 0)
        compare_all(world, open);
    free(open.items);
    ng_world_destroy(world);
    return open.count > 0 || ng_fail(error, "the edits have left nowhere to aim from");
}

static bool run(const ng_level *level, ng_bench_aims aims, ng_error *error)
{
    for (ng_edit_mix mix = 0; mix < NG_EDIT_MIX_COUNT; mix++)
        if (!measure(level, aims, mix, error))
            return false;
    return true;
}

int main(int argc, char **argv)
{
    return ng_timing_main("bench-edited",
                          "Times rays and placements in MAP, or a made-up one, before and after 5,000 edits.",
                          RAYS, run, argc, argv);
}
