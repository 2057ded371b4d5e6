#include "shared/geometry/body.h"
#include "shared/geometry/tree.h"
#include "tests/support/check.h"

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
    cr_assert(hull->side_count == 6 && hull->vertex_count == 8 && hull->edge_count == 3);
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

static bool overlap(ng_bounds a, ng_bounds b)
{
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y &&
           a.low.z <= b.high.z && b.low.z <= a.high.z;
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
            const bool expected =
                s.leaves[i] != 0 && (step % 2 == 0 ? overlap(s.bounds[i], region) : is_hit(s.bounds[i], ray));
            CHECK(s.visited[i] == expected, "step %d, box %d", step, i);
            found += expected;
        }
    }
    cr_assert_gt(found, 3000);
    ng_tree_free(&tree);
}
