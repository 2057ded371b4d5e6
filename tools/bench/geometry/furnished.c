#include "tools/bench/geometry/furnished.h"

#include "shared/map/scatter.h"
#include "shared/sim/world/collision.h"
#include "tools/bench/bench.h"
#include "tools/bench/geometry/timing.h"

#include <stdio.h>

#define SCATTERED_PROPS 100000
#define PROPS_PER_PILE 8
#define PILE_SPREAD 0.25 // of the aim's direction, to either side
#define MOST_AIMS 1000
#define ROUNDS 3

typedef struct batch {
    ng_collision collision;
    const ng_kind *kind;
    const ng_bench_aim *aims;
    ng_placement placements[MOST_AIMS];
} batch;

static ng_placement place_kind(const ng_collision *collision, const ng_kind *kind, const ng_bench_aim *aim)
{
    return ng_bench_aim_place(aim, collision, (const ng_hull *const *)kind->hulls.items, kind->hulls.count);
}

static void answer(void *context, size_t i)
{
    batch *b = context;
    b->placements[i] = place_kind(&b->collision, b->kind, &b->aims[i]);
}

static void measure(const ng_world *world, const char *name, ng_bench_aims aims)
{
    const ng_kind *kind = &world->level->kinds.items[ng_level_find_kind(world->level, ng_text_of(name))];
    batch b = {ng_world_collision(world), kind, .aims = aims.items};
    ng_timed_run runner = {answer, .context = &b};
    ng_timing(&runner, 1, aims.count, ROUNDS);
    const double slowest_us = ng_slowest_us(&runner, aims.count, ROUNDS);
    size_t placed = 0;
    uint64_t hash = 0;
    for (const ng_placement *p = b.placements; p < b.placements + aims.count; p++) {
        placed += p->verdict == NG_PLACED;
        hash = ng_pose_hash(ng_hash(hash, p->verdict), (ng_pose){.position = ng_point_from(p->position)});
    }
    printf("  %-9s mean %6.1f us   slowest %6.0f us   %zu of %zu placed   answers %08x\n", name,
           runner.mean_us, slowest_us, placed, aims.count, (unsigned)(hash >> 32));
}

static void measure_kinds(const ng_world *world, ng_bench_aims aims)
{
    static const char *const names[] = {"crate", "barrel", "table", "chair", "bookcase", "plant"};
    for (size_t i = 0; i < NG_COUNT(names); i++)
        measure(world, names[i], aims);
}

static void add_prop(ng_world *world, ng_prop prop)
{
    prop.id = (ng_id){1, (uint32_t)world->props.count + 1};
    ng_world_put_prop(world, prop);
}

static void measure_scattered(const ng_level *level, ng_bench_aims aims)
{
    ng_world *world = ng_world_create(level);
    ng_scatter scatter = ng_scatter_begin(level);
    const double start = ng_bench_work();
    for (int i = 0; i < SCATTERED_PROPS; i++)
        add_prop(world, ng_scatter_next(&scatter));
    printf("among %d scattered props, each added in %.2f us\n", SCATTERED_PROPS,
           (ng_bench_work() - start) * 1e6 / SCATTERED_PROPS);
    measure_kinds(world, aims);
    ng_world_destroy(world);
}

/// Places a prop of any kind close to where `aim` points, as a player would.
static void add_to_pile(ng_world *world, ng_scatter *scatter, ng_bench_aim aim)
{
    ng_prop prop = ng_scatter_next(scatter);
    for (int i = 0; i < 3; i++)
        aim.ray.direction.axis[i] += ng_random_range(&scatter->random, -PILE_SPREAD, PILE_SPREAD);
    aim.ray.direction = ng_normalize(aim.ray.direction);
    aim.basis = ng_rotation_basis(prop.pose.rotation);
    const ng_collision collision = ng_world_collision(world);
    const ng_placement placement = place_kind(&collision, &world->level->kinds.items[prop.kind], &aim);
    prop.pose.position = ng_point_from(placement.position);
    const ng_bounds eye = {aim.ray.origin, aim.ray.origin};
    // From inside a prop every placement is refused at once, which would flatter the mean.
    if (placement.verdict == NG_PLACED &&
        !ng_bounds_meet(ng_prop_bounds(world->level, &world->blobs, &prop), eye))
        add_prop(world, prop);
}

static void measure_piled(const ng_level *level, ng_bench_aims aims)
{
    ng_world *world = ng_world_create(level);
    ng_scatter scatter = ng_scatter_begin(level);
    for (size_t i = 0; i < aims.count * PROPS_PER_PILE; i++)
        add_to_pile(world, &scatter, aims.items[i % aims.count]);
    printf("among %zu props piled where the aims point\n", world->props.count);
    measure_kinds(world, aims);
    ng_world_destroy(world);
}

void ng_bench_furnished(const ng_level *level, ng_bench_aims aims)
{
    aims.count = aims.count < MOST_AIMS ? aims.count : MOST_AIMS;
    measure_scattered(level, aims);
    measure_piled(level, aims);
}
