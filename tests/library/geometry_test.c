#include "shared/geometry/bvh.h"
#include "shared/geometry/expansion.h"
#include "tests/support/check.h"
#include "tools/lagsim/lodging.h"

SUITE(geometry);

static ng_box_hull cube;

static void make_cube(void)
{
    ng_box_hull_init(&cube, ng_bounds_around(ng_dv(0, 0, 0), ng_dv(1, 1, 1)));
}

Test(geometry, a_hull_drops_sides_that_repeat_or_miss_it, .init = make_cube)
{
    ng_side sides[8];
    memcpy(sides, cube.sides, sizeof(cube.sides));
    sides[6] = sides[2];
    sides[7] = (ng_side){.plane = {ng_normalize(ng_dv(1, 1, 1)), 5}};
    ng_hull *hull = ng_hull_create(sides, 8);
    cr_assert(hull->side_count == 6 && hull->vertex_count == 8 && hull->ridge_count == 12);
    free(hull);
}

Test(geometry, open_flat_and_empty_hulls_are_refused, .init = make_cube)
{
    cr_assert_null(ng_hull_create(cube.sides, 5));
    cube.sides[0].plane.distance = -1;
    cr_assert_null(ng_hull_create(cube.sides, 6));
    cube.sides[0].plane.distance = -3;
    cr_assert_null(ng_hull_create(cube.sides, 6));
}

Test(geometry, crossed_edges_that_no_face_separates_are_apart, .init = make_cube)
{
    const double s = sqrt(0.5);
    const ng_basis about_x = {{ng_dv(1, 0, 0), ng_dv(0, s, s), ng_dv(0, -s, s)}};
    const ng_basis about_y = {{ng_dv(s, 0, -s), ng_dv(0, 1, 0), ng_dv(s, 0, s)}};
    const ng_body below = {.hull = &cube.hull, .basis = &about_x};
    const ng_body above = {.hull = &cube.hull, .basis = &about_y};
    cr_assert_eq(ng_body_depth(&below, &above, ng_dv(0, 0, 2 * sqrt(2) + 0.01), 0), 0);
    cr_assert_float_eq(ng_body_depth(&below, &above, ng_dv(0, 0, 2 * sqrt(2) - 0.01), 0), 0.01, 1e-9);
}

/// A box, a box with corners cut off, a prism or a cone: the last two have many parallel sides and edges.
static ng_hull *random_hull(ng_random *random)
{
    ng_box_hull box;
    ng_box_hull_init(
        &box, ng_bounds_around(random_vector(random, 2), ng_add(random_vector(random, 4), ng_dv(9, 9, 9))));
    ng_side sides[24];
    memcpy(sides, box.sides, sizeof(box.sides));
    const uint32_t form = random_below(random, 4);
    const uint32_t cuts = form == 0 ? 0 : 1 + random_below(random, NG_COUNT(sides) - 6);
    for (uint32_t i = 0; i < cuts; i++) {
        const double angle = 2 * M_PI * i / cuts;
        const ng_dvec around = ng_normalize(ng_dv(cos(angle), sin(angle), form == 2 ? 0 : 0.5));
        sides[6 + i] = (ng_side){.plane = {form == 1 ? random_direction(random) : around, 6}};
    }
    return ng_hull_create(sides, 6 + cuts);
}

/// Often upright, or not turned at all, where faces and edges line up.
static ng_body random_body(ng_random *random, const ng_hull *hull, ng_basis *basis)
{
    const uint32_t turn = random_below(random, 3);
    basis->axis[2] = turn == 2 ? random_direction(random) : ng_unit_axis(2);
    basis->axis[0] = ng_normalize(ng_cross(random_direction(random), basis->axis[2]));
    basis->axis[1] = ng_cross(basis->axis[2], basis->axis[0]);
    return (ng_body){hull, turn == 0 ? NULL : basis, random_vector(random, 8),
                     random_vector(random, 0.5 * random_below(random, 2))};
}

/// Negative if they are apart.
static double depth_on_every_axis(const ng_body *solid, ng_body mover, ng_dvec offset)
{
    mover.origin = ng_add(mover.origin, offset);
    return ng_overlap_on_every_axis(solid, &mover);
}

Test(geometry, depths_and_sweeps_agree_with_trying_every_axis)
{
    ng_random random = {.seed = 5};
    int contacts = 0;
    for (int i = 0; i < 1500; i++) {
        ng_hull *hulls[] = {random_hull(&random), random_hull(&random)};
        ng_basis bases[2];
        const ng_body solid = random_body(&random, hulls[0], &bases[0]);
        const ng_body mover = random_body(&random, hulls[1], &bases[1]);
        const ng_ray path = {random_vector(&random, 8),
                             i % 2 == 0 ? ng_dv(0, 0, -1) : random_direction(&random)};
        const double depth = ng_max(depth_on_every_axis(&solid, mover, path.origin), 0);
        CHECK(fabs(ng_body_depth(&solid, &mover, path.origin, 0) - depth) < 1e-6, "depth %d", i);
        ng_contact contact;
        const bool meets = ng_body_sweep(&solid, &mover, path, 0.01, &contact);
        CHECK(meets || depth <= 0.01, "missed %d", i);
        if (meets) {
            const ng_dvec touch = ng_ray_at(path, contact.distance);
            const ng_dvec freed = ng_along(touch, contact.normal, 0.01);
            CHECK(fabs(depth_on_every_axis(&solid, mover, touch) - 0.01) < 1e-6, "contact %d", i);
            CHECK(fabs(depth_on_every_axis(&solid, mover, freed)) < 1e-6, "normal %d", i);
            contacts++;
        }
        free(hulls[0]);
        free(hulls[1]);
    }
    cr_assert_gt(contacts, 700);
}

static double trace_side_by_side(const ng_hull *hull, ng_ray ray)
{
    ng_interval inside = NG_WHOLE_RAY;
    for (uint32_t i = 0; i < hull->side_count; i++)
        if (!ng_interval_clip(&inside, ray, hull->sides[i].plane))
            return HUGE_VAL;
    return inside.leave > 0 ? inside.enter : HUGE_VAL;
}

/// Half of them run along an axis, in the plane of a side of `bounds`.
static ng_ray awkward_ray(ng_random *random, ng_bounds bounds, double spread)
{
    ng_ray ray = {ng_add(ng_bounds_centre(bounds), random_vector(random, spread)), random_direction(random)};
    if (random_below(random, 2) == 0) {
        const int axis = (int)random_below(random, 3);
        ray.origin.axis[axis] = ng_bounds_corner(bounds, (int)random_below(random, 8)).axis[axis];
        ray.direction = ng_scale(ng_unit_axis((axis + 1) % 3), random_below(random, 2) == 0 ? 1 : -1);
    }
    return ray;
}

Test(geometry, a_ray_meets_a_hull_just_where_its_sides_say)
{
    ng_random random = {.seed = 6};
    int hits = 0;
    for (int i = 0; i < 300; i++) {
        ng_hull *hull = random_hull(&random);
        for (int j = 0; j < 50; j++) {
            const ng_ray ray = awkward_ray(&random, hull->bounds, 16);
            CHECK(ng_hull_trace(hull, &ray) == trace_side_by_side(hull, ray), "hull %d, ray %d", i, j);
            hits += ng_hull_trace(hull, &ray) < HUGE_VAL;
        }
        free(hull);
    }
    cr_assert_gt(hits, 1000);
}

enum {
    BOXES = 400
};

typedef struct scatter {
    ng_bounds bounds[BOXES];
    ng_tree_ref leaves[BOXES];
    bool visited[BOXES];
} scatter;

static void visit(void *context, uint64_t item)
{
    ((scatter *)context)->visited[item] = true;
}

static double visit_all_along(void *context, uint64_t item)
{
    visit(context, item);
    return 1e4;
}

static bool is_hit(ng_bounds bounds, ng_ray ray)
{
    ng_box_hull box;
    ng_box_hull_init(&box, bounds);
    return ng_body_trace(&(ng_body){.hull = &box.hull}, ray) < 1e4;
}

Test(geometry, a_changing_tree_finds_what_brute_force_does)
{
    static scatter s;
    ng_tree tree = {0};
    ng_random random = {.seed = 4};
    int found = 0;
    for (int step = 0; step < 3000; step++) {
        const uint32_t changed = random_below(&random, BOXES);
        if (s.leaves[changed] != 0)
            ng_tree_remove(&tree, s.leaves[changed]);
        s.bounds[changed] = ng_bounds_around(random_vector(&random, 300),
                                             ng_add(random_vector(&random, 20), ng_dv(21, 21, 21)));
        s.leaves[changed] = step % 5 != 0 ? ng_tree_insert(&tree, s.bounds[changed], changed) : 0;

        const ng_ray ray = {random_vector(&random, 300),
                            step % 4 == 1 ? ng_unit_axis(step % 3) : random_direction(&random)};
        const ng_bounds region = ng_bounds_around(ray.origin, ng_dv(50, 50, 50));
        memset(s.visited, 0, sizeof(s.visited));
        if (step % 2 == 0)
            ng_tree_overlap(&tree, region, visit, &s);
        else
            ng_tree_trace(&tree, ray, 1e4, visit_all_along, &s);
        for (int i = 0; i < BOXES; i++) {
            const bool expected = s.leaves[i] != 0 && (step % 2 == 0 ? ng_bounds_meet(s.bounds[i], region)
                                                                     : is_hit(s.bounds[i], ray));
            CHECK(s.visited[i] == expected, "step %d, box %d", step, i);
            found += expected;
        }
    }
    cr_assert_gt(found, 3000);
    ng_tree_free(&tree);
}

typedef struct point_search {
    ng_dvec point;
    size_t boxes_tried;
} point_search;

static bool holds_point(void *context, ng_bounds bounds)
{
    point_search *search = context;
    search->boxes_tried++;
    return ng_bounds_hold(bounds, (ng_bounds){search->point, search->point});
}

static void ignore_item(void *context, uint64_t item)
{
    (void)context;
    (void)item;
}

Test(geometry, a_tree_grown_in_any_order_has_few_boxes_over_one_point)
{
    enum {
        ITEMS = 50000,
        POINTS = 1000
    };
    ng_tree tree = {0};
    ng_random random = {.seed = 5};
    for (uint64_t i = 0; i < ITEMS; i++)
        ng_tree_insert(&tree, ng_bounds_around(random_vector(&random, 3000), ng_dv(16, 16, 16)), i);
    point_search search = {0};
    for (int i = 0; i < POINTS; i++) {
        search.point = random_vector(&random, 3000);
        ng_tree_search(&tree, holds_point, ignore_item, &search);
    }
    cr_assert_lt(search.boxes_tried / POINTS, 60, "%zu boxes", search.boxes_tried / POINTS);
    ng_tree_free(&tree);
}

Test(geometry, whole_numbers_are_those_that_libm_rounds_to)
{
    ng_random random = {.seed = 6};
    for (int i = 0; i < 20000; i++) {
        const double tie = floor(ldexp(ng_random_range(&random, -1, 1), i % 66)) + 0.5;
        const double values[] = {tie, nextafter(tie, 0), nextafter(tie, 2 * tie), tie - 0.5, -0.0, -HUGE_VAL};
        for (size_t j = 0; j < NG_COUNT(values); j++) {
            const double whole = ng_nearest_whole(values[j]);
            CHECK(whole == round(values[j]) && signbit(whole) == signbit(values[j]), "%a", values[j]);
        }
    }
    cr_assert(isnan(ng_nearest_whole(NAN)));
}

typedef struct nearest_box {
    const scatter *boxes;
    ng_ray ray;
    double distance;
} nearest_box;

static double keep_nearest_box(void *context, uint64_t item)
{
    nearest_box *nearest = context;
    ng_box_hull box;
    ng_box_hull_init(&box, nearest->boxes->bounds[item]);
    nearest->distance = ng_min(nearest->distance, ng_max(ng_hull_trace(&box.hull, &nearest->ray), 0));
    return nearest->distance;
}

/// Returns whether the ray hits.
static bool check_fixed_tree(const ng_bvh *bvh, scatter *s, uint32_t count, ng_ray ray)
{
    const ng_bounds region = ng_bounds_around(ray.origin, ng_dv(50, 50, 0));
    memset(s->visited, 0, sizeof(s->visited));
    ng_bvh_overlap(bvh, region, visit, s);
    nearest_box found = {s, ray, 500};
    nearest_box expected = found;
    ng_bvh_trace(bvh, ray, found.distance, keep_nearest_box, &found);
    for (uint32_t i = 0; i < count; i++) {
        keep_nearest_box(&expected, i);
        CHECK(s->visited[i] || !ng_bounds_meet(s->bounds[i], region), "box %u of %u is missed", i, count);
        CHECK(!s->visited[i] || ng_bounds_meet(ng_bounds_grown(s->bounds[i], 0.25), region),
              "box %u of %u is far off", i, count);
    }
    CHECK(found.distance == expected.distance, "%u boxes: %g, not %g", count, found.distance,
          expected.distance);
    return found.distance < 500;
}

Test(geometry, a_fixed_tree_finds_what_brute_force_does)
{
    static scatter s;
    static ng_bvh_entry entries[BOXES];
    ng_random random = {.seed = 7};
    int hits = 0;
    for (uint32_t scene = 0; scene < 60; scene++) {
        const uint32_t count = scene < 20 ? scene : BOXES;
        const ng_dvec origin = ng_scale(ng_dv(60000, -60000, 60000), scene % 2);
        const double spread = scene % 5 == 0 ? 0 : 300; // no cut parts boxes with one centre
        for (uint32_t i = 0; i < count; i++) {
            s.bounds[i] = ng_bounds_around(ng_add(origin, random_vector(&random, spread)),
                                           ng_add(random_vector(&random, 20), ng_dv(21, 21, 21)));
            entries[i] = (ng_bvh_entry){ng_cull_box_from(s.bounds[i]), i};
        }
        ng_bvh bvh = ng_bvh_build(entries, count);
        for (int i = 0; i < 60; i++)
            hits += check_fixed_tree(
                &bvh, &s, count,
                awkward_ray(&random, s.bounds[random_below(&random, count + (count == 0))], 60));
        ng_bvh_free(&bvh);
    }
    cr_assert_gt(hits, 500);
}
