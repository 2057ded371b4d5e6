// The trees that edited brushes are found in, against brute force.
#include "shared/base/hash.h"
#include "shared/sim/world/collision.h"
#include "shared/sim/world/filter.h"
#include "shared/sim/world/map_collision.h"
#include "shared/sim/world/world_brushes.h"
#include "tests/support/check.h"
#include "tests/support/levels.h"
#include "tests/support/maps.h"

SUITE(brush_trees);

#define BOXES 300
#define REACH 2000.0

static ng_dvec random_point(ng_random *random, double low, double high)
{
    ng_dvec point;
    for (int i = 0; i < 3; i++)
        point.axis[i] = round(ng_random_range(random, low, high));
    return point;
}

static ng_bounds random_box(ng_random *random)
{
    const ng_dvec middle = random_point(random, -300, 300);
    return ng_bounds_around(middle, random_point(random, 4, random_below(random, 20) == 0 ? 200 : 40));
}

static ng_ray random_ray_at(ng_random *random, ng_dvec target)
{
    const ng_dvec eye = ng_add(random_point(random, -400, 400), ng_dv(0.3, 0.3, 0.3));
    return (ng_ray){eye, ng_normalize(ng_sub(target, eye))};
}

typedef struct boxes {
    ng_bounds bounds[BOXES];
    bool is_in[BOXES];
    int visits[BOXES];
    ng_ray ray;
    double nearest;
} boxes;

static void count_visit(void *context, uint64_t item)
{
    ((boxes *)context)->visits[item]++;
}

static double trace_box(void *context, uint64_t item)
{
    boxes *b = context;
    ng_box_hull box;
    ng_box_hull_init(&box, b->bounds[item]);
    return b->nearest = ng_min(b->nearest, ng_max(ng_hull_trace(&box.hull, &b->ray), 0));
}

/// Returns how many boxes were in the region.
static int check_queries(const ng_bvh *bvh, boxes *b, ng_random *random)
{
    const ng_bounds region = ng_bounds_grown(random_box(random), 30.5); // so that none only touches it
    memset(b->visits, 0, sizeof(b->visits));
    ng_bvh_overlap(bvh, region, count_visit, b);
    b->ray = random_ray_at(random, ng_bounds_centre(region));
    b->nearest = REACH;
    ng_bvh_trace(bvh, b->ray, REACH, trace_box, b);
    const double found = b->nearest;
    b->nearest = REACH;
    int met = 0;
    for (uint32_t i = 0; i < BOXES; i++) {
        CHECK(b->visits[i] == (b->is_in[i] && ng_bounds_meet(b->bounds[i], region)), "box %u", i);
        met += b->visits[i];
        if (b->is_in[i])
            trace_box(b, i);
    }
    CHECK(found == b->nearest, "%g, not %g", found, b->nearest);
    return met;
}

static ng_dynamic_bvh tree_of_first(boxes *b, uint32_t count, ng_random *random)
{
    ng_bvh_entry entries[BOXES];
    for (uint32_t i = 0; i < count; i++) {
        b->bounds[i] = random_box(random);
        b->is_in[i] = true;
        entries[i] = (ng_bvh_entry){ng_cull_box_from(b->bounds[i]), i};
    }
    ng_bvh built = ng_bvh_build(entries, count);
    const ng_dynamic_bvh tree = ng_dynamic_bvh_from(&built);
    ng_bvh_free(&built);
    return tree;
}

Test(brush_trees, a_tree_that_fills_and_empties_finds_what_brute_force_does)
{
    ng_random random = {.seed = 1};
    int met = 0;
    for (uint32_t built = 0; built <= BOXES; built += BOXES / 2) {
        boxes b = {0};
        ng_dynamic_bvh tree = tree_of_first(&b, built, &random);
        for (uint32_t step = 0; step < 8 * BOXES; step++) {
            const bool is_emptying = step / BOXES % 4 == 2;
            const uint32_t item = is_emptying ? step % BOXES : random_below(&random, BOXES);
            if (b.is_in[item])
                ng_dynamic_bvh_remove(&tree, item);
            b.bounds[item] = random_box(&random);
            b.is_in[item] = !is_emptying && step % 5 != 4;
            if (b.is_in[item])
                ng_dynamic_bvh_insert(&tree, b.bounds[item], item);
            met += step % 6 == 5 ? check_queries(&tree.bvh, &b, &random) : 0;
        }
        cr_assert_lt(tree.subtrees.count, BOXES, "nodes are not used again");
        ng_dynamic_bvh_free(&tree);
    }
    cr_assert_gt(met, 2000);
}

Test(brush_trees, a_tree_stays_shallow_as_a_row_or_a_pile_grows)
{
    for (int spacing = 0; spacing <= 16; spacing += 16) {
        ng_dynamic_bvh tree = {0};
        uint32_t deepest = 0;
        for (uint32_t i = 0; i < 2000; i++) {
            ng_dynamic_bvh_insert(&tree, ng_bounds_around(ng_dv(spacing * i, 0, 0), ng_dv(8, 8, 8)), i);
            deepest = (uint32_t)ng_max(deepest, tree.subtrees.items[0].height);
        }
        cr_assert_leq(deepest, NG_BVH_MAX_DEPTH / 2, "%u deep", deepest);
        ng_dynamic_bvh_free(&tree);
    }
}

Test(brush_trees, changing_the_same_few_items_never_rebuilds_the_tree)
{
    ng_random random = {.seed = 2};
    boxes b = {0};
    ng_dynamic_bvh tree = tree_of_first(&b, BOXES, &random);
    for (uint32_t step = 0; step < 10 * BOXES; step++) {
        ng_dynamic_bvh_remove(&tree, step % 20);
        ng_dynamic_bvh_insert(&tree, random_box(&random), step % 20);
    }
    cr_assert_eq(tree.subtrees.items[0].built_at, 0);
    ng_dynamic_bvh_free(&tree);
}

#define SOLIDS 41 // with the patch
#define IDS 60    // those of the map's, and then copies

static ng_level *scattered_level(ng_random *random)
{
    ng_map_builder map = ng_map_builder_begin();
    for (int i = 0; i < SOLIDS - 1; i++) {
        const ng_bounds box = random_box(random);
        ng_map_builder_add_box(&map, box.low, box.high, i % 5 == 0 ? "common/clip" : "stone");
    }
    ng_buffer_print(&map, ARCH("stone"));
    return finish_level(&map);
}

static ng_id id_at(uint32_t index)
{
    return index < SOLIDS ? (ng_id){NG_BRUSH_CREATOR, index + 1} : (ng_id){1, index};
}

/// Deletes it, or puts a solid of the map there: as it is, moved, or turned.
static void edit(ng_world *world, ng_id id, ng_random *random)
{
    const uint32_t solid = ng_id_is_of_map(id) ? id.serial : SOLIDS - id.serial % 10;
    ng_prop brush = ng_level_solid(world->level, solid)->original;
    brush.id = id;
    const uint32_t choice = random_below(random, 4);
    const ng_affine affine = choice == 2 ? ng_affine_move(random_point(random, -100, 100))
                                         : ng_affine_turn(ng_dv(0, 0, 0), ng_unit_axis(2), 30);
    ng_blobs blobs = {0};
    if (choice >= 2)
        cr_assert_eq(ng_brush_transform(world->level, &blobs, &brush, &affine, true), NG_REFUSED_NOTHING);
    cr_assert(ng_world_put_prop_from(world, choice == 0 ? ng_deleted_prop(world->level, id) : brush, &blobs));
    ng_blobs_free(&blobs);
}

/// What a ray and a region meet.
typedef struct findings {
    ng_ray ray;
    ng_bounds region;
    double to_solid;
    ng_prop_trace pick;
    uint64_t solids, clips; // sums over the hulls, so in any order
} findings;

static uint64_t hash_if_in(ng_bounds region, const ng_body *body)
{
    const ng_bounds bounds = ng_body_bounds(body);
    return ng_bounds_meet(bounds, region) ? ng_hash_bytes(0, &bounds, sizeof(bounds)) : 0;
}

static void add_solid(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    findings *f = context;
    f->solids += hash_if_in(f->region, body);
}

static void add_clip(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    findings *f = context;
    f->clips += hash_if_in(f->region, body);
}

static findings by_brute_force(const ng_world *world, findings f)
{
    f.to_solid = REACH;
    f.pick = (ng_prop_trace){world, f.ray, true, REACH, .matters = NG_EVERY_MATTER};
    for (uint32_t i = 0; i < IDS; i++) {
        if (!ng_world_has(world, id_at(i)) || ng_world_hides(world, id_at(i)))
            continue;
        const ng_prop *brush = ng_world_prop(world, id_at(i));
        const ng_brush_shape shape = ng_world_brush_shape(world, brush);
        ng_prop_trace_add(&f.pick, brush);
        if (shape.matter == NG_MATTER_SOLID) {
            f.to_solid = ng_min(f.to_solid, ng_brush_shape_trace(world->level, &shape, f.ray, true));
            ng_world_visit_brush(world, brush, add_solid, &f);
        } else if (!ng_prop_is_original(world->level, brush)) {
            ng_world_visit_brush(world, brush, add_clip, &f);
        }
    }
    return f;
}

static findings check_world(const ng_world *world, ng_id near, ng_random *random)
{
    const ng_dvec target = ng_point_vector(ng_world_prop_or_none(world, near).pose.position);
    findings f = {random_ray_at(random, target), .region = ng_bounds_around(target, ng_dv(90, 90, 90))};
    const findings expected = by_brute_force(world, f);
    ng_world_overlap_map(world, f.region, add_solid, &f);
    ng_world_overlap_edited_clips(world, f.region, 1U << NG_MATTER_CLIP, add_clip, &f);
    cr_assert(f.solids == expected.solids && f.clips == expected.clips);
    cr_assert_eq(ng_world_trace_map(world, f.ray, REACH, true), expected.to_solid);
    cr_assert(ng_id_equal(ng_world_trace_brushes(world, f.ray, REACH, NG_EVERY_MATTER).nearest,
                          expected.pick.nearest));
    return expected;
}

Test(brush_trees, a_world_meets_what_brute_force_does_through_edits_rollbacks_and_hiding)
{
    ng_random random = {.seed = 3};
    ng_level *level = scattered_level(&random);
    ng_world *world = ng_world_create(level);
    ng_filter *filter = ng_filter_create();
    world->recording = true;
    int hits = 0;
    int clips = 0;
    for (int step = 0; step < 400; step++) {
        const ng_id id = id_at(random_below(&random, IDS));
        ng_filter_clear(filter, NG_HIDDEN);
        ng_filter_put(filter, (ng_ids){&id, 1}, NG_HIDDEN, true);
        check_world(ng_filter_apply(filter, world), id, &random);
        edit(world, id, &random);
        if (step % 50 == 49)
            ng_world_roll_back(world, ng_world_mark(world) - 20);
        const findings found = check_world(world, id, &random);
        hits += found.to_solid < REACH;
        clips += found.clips != 0;
    }
    cr_assert(hits > 200 && clips > 40, "%d and %d", hits, clips);
    ng_filter_destroy(filter);
    ng_world_destroy(world);
    ng_level_destroy(level);
}

Test(brush_trees, a_world_says_where_its_brushes_have_changed)
{
    ng_random random = {.seed = 4};
    ng_level *level = scattered_level(&random);
    ng_world *world = ng_world_create(level);
    ng_prop brush = ng_level_solid(level, 2)->original;
    for (int i = 0; i < NG_RECENT_BRUSH_CHANGES; i++) {
        const uint64_t changes = world->brushes.changes;
        const ng_bounds before = ng_world_prop_bounds(world, &brush);
        brush.pose.position.x += 100 * NG_STEPS_PER_UNIT;
        ng_world_put_prop(world, brush);
        const ng_bounds both = ng_bounds_union(before, ng_world_prop_bounds(world, &brush));
        const ng_bounds changed = ng_brush_index_changed_since(&world->brushes, changes);
        cr_assert(ng_bounds_hold(changed, both) && ng_bounds_hold(both, changed));
    }
    cr_assert(isinf(ng_brush_index_changed_since(&world->brushes, 0).high.x));
    ng_world_destroy(world);
    ng_level_destroy(level);
}
