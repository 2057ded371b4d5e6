// Triangle meshes and height fields as scenery.
#include "shared/sim/move/box_trace.h"
#include "tests/scenery/scene.h"

SUITE(mesh);

#define COARSE_CELL 4
#define ROUNDING (1.0 / 32)

static const ng_dvec halves[] = {
    {{4, 4, 4}}, {{16, 16, 16}}, {{32, 8, 20}}, {{12, 12, 36}}, {{24, 16, 0.25}}};

static bool parts_along(ng_dvec axis, const ng_dvec corners[3], ng_dvec half)
{
    const double a = ng_dot(corners[0], axis);
    const double b = ng_dot(corners[1], axis);
    const double c = ng_dot(corners[2], axis);
    const double reach = ng_dot(half, ng_abs(axis));
    return fmin(fmin(a, b), c) > reach || fmax(fmax(a, b), c) < -reach;
}

/// By every separating axis of every triangle, with none of the library's code.
static bool box_meets_soup(const ng_soup *soup, ng_dvec centre, const ng_basis *basis, ng_dvec half)
{
    const double near = ng_length(half) + 2 * COARSE_CELL;
    NG_EACH (const ng_mesh_triangle, t, *soup) {
        if (fabs(t->corners[0][0] - centre.x) > near || fabs(t->corners[0][1] - centre.y) > near)
            continue;
        ng_dvec c[3];
        for (int i = 0; i < 3; i++)
            c[i] = ng_to_local(basis,
                               ng_sub(ng_dv(t->corners[i][0], t->corners[i][1], t->corners[i][2]), centre));
        bool is_apart = parts_along(ng_cross(ng_sub(c[1], c[0]), ng_sub(c[2], c[0])), c, half);
        for (int i = 0; i < 3 && !is_apart; i++)
            is_apart = parts_along(ng_unit_axis(i), c, half);
        for (int i = 0; i < 9 && !is_apart; i++)
            is_apart = parts_along(ng_cross(ng_unit_axis(i / 3), ng_sub(c[(i + 1) % 3], c[i % 3])), c, half);
        if (!is_apart)
            return true;
    }
    return false;
}

static void check_resting(const ng_soup *soup, ng_dvec centre, const ng_basis *basis, ng_dvec half)
{
    cr_assert(!box_meets_soup(soup, centre, basis, ng_sub(half, ng_dv(ROUNDING, ROUNDING, ROUNDING))),
              "lodged at %g %g %g", centre.x, centre.y, centre.z);
    cr_assert(box_meets_soup(soup, ng_along(centre, basis->axis[2], -0.125), basis, half),
              "floating at %g %g %g", centre.x, centre.y, centre.z);
}

Test(mesh, in_a_rough_yard_a_shape_is_never_lodged_or_floating_or_inside_a_hollow_solid)
{
    ng_soup soup = {0};
    ng_soup_add_yard(&soup, COARSE_CELL, (ng_relief){0.1, 0.12});
    scene s = {0};
    scene_add(&s, (ng_body){soup_hull(&soup)});
    const ng_bounds *boxes = NULL;
    const size_t box_count = ng_yard_boxes(&boxes);
    ng_random random = {.seed = 1};
    for (size_t i = 0; i < 100; i++) {
        const ng_dvec half = halves[i % NG_COUNT(halves)];
        ng_hull *shape = centred_box(half);
        const ng_place_query query = {ng_yard_ray(&random), .hulls = (const ng_hull *const *)&shape, 1,
                                      .basis = yawed(15.0 * random_below(&random, 4))};
        const ng_dvec at = placed_at(&s, query);
        check_resting(&soup, at, &query.basis, half);
        for (size_t box = 0; box < box_count; box++)
            CHECK(!ng_bounds_hold(boxes[box], (ng_bounds){at, at}), "aim %zu is inside box %zu", i, box);
        ng_hull_destroy(shape);
    }
    scene_free(&s);
    free(soup.items);
}

Test(mesh, a_yard_of_triangles_gives_the_places_that_its_brushes_do)
{
    ng_soup soup = {0};
    ng_soup_add_yard(&soup, COARSE_CELL, (ng_relief){0});
    scene mesh = {0};
    scene_add(&mesh, (ng_body){soup_hull(&soup)});
    scene brushes = {0};
    const ng_bounds *boxes = NULL;
    for (size_t i = ng_yard_boxes(&boxes); i-- > 0;)
        scene_add(&brushes, (ng_body){box_hull(boxes[i])});
    scene_add(&brushes, (ng_body){box_hull((ng_bounds){{{-128, -128, -8}}, {{128, 128, 0}}})});
    ng_random random = {.seed = 2};
    int same = 0;
    for (size_t i = 0; i < 200; i++) {
        ng_hull *shape = centred_box(halves[i % NG_COUNT(halves)]);
        const ng_place_query query = {ng_yard_ray(&random), .hulls = (const ng_hull *const *)&shape, 1,
                                      .basis = yawed(15.0 * random_below(&random, 4))};
        same += ng_distance(placed_at(&mesh, query), placed_at(&brushes, query)) < 0.1;
        ng_hull_destroy(shape);
    }
    cr_assert_geq(same, 190); // the rest are tight spots, with several places that are about as good
    scene_free(&mesh);
    scene_free(&brushes);
    free(soup.items);
}

Test(mesh, on_fine_hills_every_shape_stays_over_the_cursor)
{
    ng_soup soup = {0};
    ng_soup_add_ground(&soup, 64, NG_FINE_CELL, (ng_relief){0.3, 0.12});
    scene s = {0};
    scene_add(&s, (ng_body){soup_hull(&soup)});
    for (size_t i = 0; i < NG_COUNT(halves); i++) {
        ng_hull *shape = centred_box(halves[i]);
        ng_dvec last = {0};
        for (int step = 0; step < 60; step++) {
            const ng_dvec eye = ng_dv(step * 0.4 - 12, step * 0.3 - 10, 130);
            ng_place_query query = aimed(&shape, eye, ng_dv(eye.x, eye.y, 0));
            query.basis = yawed(30.0 * (double)i);
            const ng_dvec at = placed_at(&s, query);
            CHECK(hypot(at.x - eye.x, at.y - eye.y) < ROUNDING, "shape %zu strays at step %d", i, step);
            CHECK(step == 0 || fabs(at.z - last.z) < 0.3, "shape %zu jumps at step %d", i, step);
            if (step % 20 == 0)
                check_resting(&soup, at, &query.basis, halves[i]);
            last = at;
        }
        ng_hull_destroy(shape);
    }
    scene_free(&s);
    free(soup.items);
}

Test(mesh, a_crate_slides_along_a_rough_wall_into_the_corner_and_round_a_ball)
{
    const ng_relief rough = {.noise = 0.12};
    ng_soup soup = {0};
    ng_soup_add_ground(&soup, 64, NG_FINE_CELL, rough);
    ng_soup_add_sheet(&soup, ng_dv(60, -64, -2), ng_dv(0, 128, 0), ng_dv(0, 0, 50), NG_FINE_CELL, rough);
    ng_soup_add_sheet(&soup, ng_dv(-64, 60, -2), ng_dv(128, 0, 0), ng_dv(0, 0, 50), NG_FINE_CELL, rough);
    ng_soup_add_ball(&soup, ng_dv(-30, -30, 20), 16, NG_FINE_CELL);
    scene s = {0};
    scene_add(&s, (ng_body){soup_hull(&soup)});
    ng_hull *shape = centred_box(halves[1]);
    for (int yaw = 0; yaw <= 45; yaw += 15) {
        const ng_basis basis = yawed(yaw);
        const double stop = 60 - 16 * (basis.axis[0].x + basis.axis[0].y);
        for (int y = 20; y < 60; y += 2) {
            ng_place_query query = aimed(&shape, ng_dv(0, 0, 80), ng_dv(60, y, 5));
            query.basis = basis;
            const ng_dvec at = placed_at(&s, query);
            CHECK(fabs(at.x - stop) < 0.75 && fabs(at.y - fmin(y, stop)) < 1 && at.z < 16.25,
                  "%g %g %g for y %d and yaw %d", at.x, at.y, at.z, y, yaw);
        }
    }
    for (int y = -40; y <= -20; y += 2) {
        const ng_dvec at = placed_at(&s, aimed(&shape, ng_dv(40, y, 60), ng_dv(-8, y, 0)));
        cr_assert(fabs(at.x - 2) < 0.25 && fabs(at.y - y) < 0.5, "%g %g for y %d", at.x, at.y, y);
    }
    ng_hull_destroy(shape);
    scene_free(&s);
    free(soup.items);
}

Test(mesh, a_triangle_costs_under_100_bytes)
{
    ng_random random = {.seed = 3};
    ng_soup soups[2] = {{0}};
    ng_soup_add_ground(&soups[0], 40, NG_FINE_CELL, (ng_relief){0.3, 0.1});
    for (int i = 0; i < 3000; i++) { // scattered, and of every size
        const ng_dvec corner = random_vector(&random, 1000);
        const double size = pow(10, ng_random_range(&random, -1, 3));
        ng_soup_add_sheet(&soups[1], corner, random_vector(&random, size), random_vector(&random, size), 1e6,
                          (ng_relief){0});
    }
    for (size_t i = 0; i < NG_COUNT(soups); i++) {
        ng_hull *hull = soup_hull(&soups[i]);
        cr_assert_lt(ng_hull_mesh(hull)->size, 70 * soups[i].count);
        ng_hull_destroy(hull);
        free(soups[i].items);
    }
}

/// A slope in metres with Y up, far from the origin: one large triangle, a fan that meets its long edge in
/// T-junctions, and the rubbish that an exporter leaves.
static ng_hull *untidy_slope(ng_dvec a, ng_dvec b, ng_dvec left, ng_dvec right, size_t index_size)
{
    enum {
        FAN = 37,
        EXTRA = 4
    };
    struct {
        float position[3], uv[2];
    } vertices[FAN + 4];
    for (int i = 0; i < FAN + 4; i++) {
        const ng_dvec point = i <= FAN ? ng_lerp(a, b, (double)i / FAN) : i == FAN + 1 ? left : right;
        for (int axis = 0; axis < 3; axis++)
            vertices[i].position[axis] = i == FAN + 3 ? NAN : (float)point.axis[axis];
        vertices[i].uv[0] = vertices[i].uv[1] = NAN;
    }
    uint32_t wide[FAN + EXTRA][3] = {{0, FAN, FAN + 1}, {FAN + 1, FAN, 0}, {3, 3, 5}, {30, 31, 32}};
    for (uint32_t i = 0; i < FAN; i++)
        memcpy(wide[EXTRA + i], (uint32_t[]){i + i % 2, i + 1 - i % 2, FAN + 2}, sizeof(wide[0]));
    uint16_t narrow[FAN + EXTRA][3];
    for (size_t i = 0; i < 3 * NG_COUNT(narrow); i++)
        narrow[i / 3][i % 3] = (uint16_t)wide[i / 3][i % 3];
    ng_hull *hull = NULL;
    OK(ng_hull_create_mesh(&(ng_mesh_desc){vertices, NG_COUNT(vertices), sizeof(vertices[0]),
                                           index_size == 2 ? (void *)narrow : wide, NG_COUNT(wide),
                                           index_size},
                           &hull));
    return hull;
}

Test(mesh, nothing_falls_through_the_cracks_of_an_untidy_mesh)
{
    const ng_dvec a = ng_dv(500.1, 20.3, -300.7);
    const ng_dvec b = ng_dv(507.3, 21.4, -295.2);
    ng_hull *shape = centred_box(ng_dv(0.25, 0.25, 0.25));
    for (size_t index_size = 2; index_size <= 4; index_size += 2) {
        scene s = {0};
        scene_add(&s,
                  (ng_body){untidy_slope(a, b, ng_dv(499, 21, -290), ng_dv(508, 20.6, -305), index_size)});
        for (int i = 20; i < 180; i++) {
            const ng_dvec seam = ng_lerp(a, b, i / 200.0);
            for (int across = -20; across <= 20; across++) { // a crack is about as wide as a float's step
                const ng_ray down = {ng_add(seam, ng_dv(across * 2e-6, 1, 0)), ng_dv(0, -1, 0)};
                CHECK(s.collision.trace(s.collision.world, down, 2) < 1.001, "a ray passes at %d", i);
            }
            ng_place_query query = aimed(&shape, ng_add(seam, ng_dv(i % 3 - 1, 2, i % 2)), seam);
            query.up = ng_dv(0, 1, 0);
            query.unit = NG_UNIT_METRES;
            const ng_dvec offset = ng_sub(placed_at(&s, query), seam);
            cr_assert(hypot(offset.x, offset.z) < 0.001 && offset.y > 0.25 && offset.y < 0.32, "aim %d", i);
        }
        scene_free(&s);
    }
    ng_hull_destroy(shape);
}

Test(mesh, a_body_turns_scales_and_moves_a_mesh_among_convex_ones)
{
    ng_soup soup = {0};
    ng_soup_add_box(&soup, (ng_bounds){{{-1, -1, -1}}, {{1, 1, 1}}}, 0.2, (ng_relief){0});
    const ng_basis turned = {{ng_dv(0, 0, 1), ng_dv(0.6, 0.8, 0), ng_dv(-0.8, 0.6, 0)}};
    scene scenes[2] = {{.count = 0}};
    for (int i = 0; i < 2; i++) {
        scene_add(&scenes[i], (ng_body){box_hull((ng_bounds){{{0, 0, -8}}, {{2000, 2000, 0}}})});
        scene_add(&scenes[i], (ng_body){i == 0 ? soup_hull(&soup) : centred_box(ng_dv(1, 1, 1)), &turned,
                                        ng_dv(1000, 900, 20), ng_dv(19, 29, 39)});
    }
    ng_hull *shape = NULL;
    const ng_dvec wedge[] = {{{-9, -6, 0}}, {{9, -6, 0}}, {{0, 8, 0}},
                             {{-9, -6, 9}}, {{9, -6, 9}}, {{0, 8, 9}}};
    OK(ng_hull_create_from_points(wedge, NG_COUNT(wedge), &shape));
    ng_random random = {.seed = 4};
    int on_top = 0;
    int same = 0;
    for (int i = 0; i < 100; i++) {
        const ng_place_query query =
            aimed(&shape, ng_dv(930, 850, 100), ng_add(ng_dv(990, 890, 20), random_vector(&random, 25)));
        const ng_placement mesh = place_in(&scenes[0], query);
        const ng_placement convex = place_in(&scenes[1], query);
        same += mesh.verdict == convex.verdict && mesh.support == convex.support &&
                ng_distance(mesh.position, convex.position) < 0.1;
        on_top += mesh.support == 1;
    }
    cr_assert(same >= 95 && on_top > 10 && on_top < 90, "%d the same, %d on top", same, on_top);
    ng_hull_destroy(shape);
    scene_free(&scenes[0]);
    scene_free(&scenes[1]);
    free(soup.items);
}

Test(mesh, a_height_field_has_its_own_axes_diagonals_and_holes)
{
    const float heights[] = {0, 0, 0, NAN, 0, 1, 0, 0, 0, 0, 0, 0};
    const uint8_t holes[] = {0, 0, 1, 0, 0, 0};
    ng_hull *shape = centred_box(ng_dv(0.1, 0.1, 0.1));
    for (int flips = 0; flips < 2; flips++) {
        const ng_height_field_desc desc = {heights,          4,     3,    ng_dv(4, 0, 0), ng_dv(0, 0, -2),
                                           ng_dv(0, 0.5, 0), holes, flips};
        ng_hull *field = NULL;
        OK(ng_hull_create_height_field(&desc, &field));
        scene s = {0};
        scene_add(&s, (ng_body){field});
        const double fall =
            s.collision.trace(s.collision.world, (ng_ray){ng_dv(2, 1, -1), ng_dv(0, -1, 0)}, 9);
        cr_assert_float_eq(fall, flips ? 1 : 0.75, 1e-12);
        ng_place_query query = aimed(&shape, ng_dv(10, 2, -3), ng_dv(10, 0, -3));
        query.up = ng_dv(0, 1, 0);
        query.unit = NG_UNIT_METRES;
        assert_near(placed_at(&s, query), ng_dv(10, 0.1, -3), 0.001);
        query.ray.origin.z = -1;
        cr_assert_eq(place_in(&s, query).verdict, NG_NO_FLOOR);
        scene_free(&s);
    }
    ng_hull_destroy(shape);
}

Test(mesh, a_walkers_box_lands_on_a_mesh_and_stops_at_its_wall)
{
    ng_soup soup = {0};
    ng_soup_add_ground(&soup, 64, 8, (ng_relief){0});
    ng_soup_add_sheet(&soup, ng_dv(48, -64, 0), ng_dv(0, 128, 0), ng_dv(0, 0, 96), 8, (ng_relief){0});
    scene s = {0};
    scene_add(&s, (ng_body){soup_hull(&soup), .origin = ng_dv(0, 0, 5)});
    cr_assert(ng_box_has_solid_below(&s.collision, ng_dv(0, 0, 20)));
    cr_assert(!ng_box_has_solid_below(&s.collision, ng_dv(-100, 0, 20)));
    ng_box_tracer tracer = {.collision = &s.collision};
    ng_box_tracer_gather(&tracer, (ng_bounds){ng_dv(0, 0, 5), ng_dv(60, 0, 5)});
    cr_assert(!ng_box_trace(&tracer, ng_dv(0, 0, 5), ng_dv(25, 0, 0)).is_hit);
    cr_assert(ng_box_trace(&tracer, ng_dv(0, 0, 5), ng_dv(60, 0, 0)).is_hit);
    ng_box_tracer_free(&tracer);
    scene_free(&s);
    free(soup.items);
}

static void check_refusal(ng_result result, ng_problem problem, const char *argument, size_t index)
{
    cr_assert(result != NG_OK && problem.result == result, "%s", argument);
    cr_assert_str_eq(problem.argument, argument);
    cr_assert_eq(problem.index, index, "%s", argument);
}

Test(mesh, bad_input_is_refused_by_name)
{
    const float v[5][3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, INFINITY, 0}, {2, 0, 0}};
    ng_hull *hull = NULL;
#define MESH(argument, index, ...)                                          \
    check_refusal(ng_hull_create_mesh(&(ng_mesh_desc){__VA_ARGS__}, &hull), \
                  ng_check_mesh(&(ng_mesh_desc){__VA_ARGS__}), argument, index)
    MESH("desc.vertices", 0, NULL, 3, .triangle_count = 1);
    MESH("desc.vertex_stride", 0, v, 3, 8, .triangle_count = 1);
    MESH("desc.vertex_count", 0, v, 5, .triangle_count = 2);
    MESH("desc.triangle_count", 0, v, 3);
    MESH("desc.triangle_count", 0, v, 3, .triangle_count = SIZE_MAX);
    MESH("desc.index_size", 0, v, 3, 0, (uint8_t[]){0, 1, 2}, 1, 1);
    MESH("desc.indices[]", 4, v, 3, 0, (uint16_t[]){0, 1, 2, 0, 3, 1}, 2, 2);
    MESH("desc.vertices[]", 3, v, 5, 0, (uint32_t[]){0, 3, 2}, 1);
    MESH("desc.vertices", 0, v, 5, 0, (uint32_t[]){0, 1, 4, 2, 2, 1}, 2);
    MESH("desc.reserved", 0, v, 3, .triangle_count = 1, .reserved[3] = 1);
    const float h[] = {0, 0, 0, 0, NAN, 0};
#define FIELD(argument, index, ...)                                                         \
    check_refusal(ng_hull_create_height_field(&(ng_height_field_desc){__VA_ARGS__}, &hull), \
                  ng_check_height_field(&(ng_height_field_desc){__VA_ARGS__}), argument, index)
    FIELD("desc.heights", 0, NULL, 2, 2);
    FIELD("desc.columns", 0, h, 1, 4);
    FIELD("desc.rows", 0, h, SIZE_MAX, SIZE_MAX);
    FIELD("desc.heights[]", 4, h, 2, 3);
    FIELD("desc.row_step", 0, h, 2, 2, .row_step = ng_dv(0, NAN, 0));
    FIELD("desc.height_step", 0, h, 2, 2, .height_step = ng_dv(0, 1, 0));
    FIELD("desc.holes", 0, h, 2, 2, .holes = (uint8_t[]){1});
    cr_assert_null(hull);

    OK(ng_hull_create_height_field(&(ng_height_field_desc){h, 2, 2}, &hull));
    const ng_body bodies[] = {{hull}, {hull, .growth = ng_dv(0, -1, 0)}};
    check_refusal(ng_scenery_create(bodies, 2, &(ng_scenery *){NULL}), ng_check_bodies(bodies, 2),
                  "bodies[].growth", 1);
    scene s = {0};
    scene_add(&s, bodies[0]);
    const ng_place_query query = aimed(&hull, ng_dv(0, 0, 9), ng_dv(0, 0, 0));
    check_refusal(ng_place(&s.collision, &query, &(ng_placement){0}), ng_check_place(&s.collision, &query),
                  "query.hulls[]", 0);
    scene_free(&s);
}
