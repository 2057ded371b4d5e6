// Tilting, mounting, the support, ignored bodies and scratch memory, through the public header.
#include "shared/geometry/scenery.h"
#include "shared/math/quant.h"
#include "tests/scenery/scene.h"

SUITE(place_options);

enum {
    FLOOR,
    WALL,
    CEILING,
    RAMP,
    CRATE,
    LID
};

static const ng_dvec eye = {{0, 0, 60}};

/// Made with Z up, and then turned by `world`.
static scene room(const ng_basis *world)
{
    static const ng_dvec ramp[] = {{{-40, -100, 0}}, {{-40, 100, 0}},    {{-140, -100, 0}},
                                   {{-140, 100, 0}}, {{-140, -100, 50}}, {{-140, 100, 50}}};
    ng_hull *hulls[] = {
        [FLOOR] = box_hull((ng_bounds){{{-200, -200, -8}}, {{200, 200, 0}}}),
        [WALL] = box_hull((ng_bounds){{{-200, 100, 0}}, {{200, 108, 128}}}),
        [CEILING] = box_hull((ng_bounds){{{-200, -200, 128}}, {{200, 200, 136}}}),
        [CRATE] = box_hull((ng_bounds){{{40, -16, 0}}, {{72, 16, 28}}}),
        [LID] = box_hull((ng_bounds){{{40, -16, 28}}, {{72, 16, 32}}}),
    };
    OK(ng_hull_create_from_points(ramp, NG_COUNT(ramp), &hulls[RAMP]));
    scene s = {0};
    for (size_t i = 0; i < NG_COUNT(hulls); i++)
        scene_add(&s, (ng_body){hulls[i], world});
    return s;
}

Test(place_options, it_tilts_and_mounts_whichever_way_is_up)
{
    const ng_basis worlds[] = {ng_basis_identity(),
                               {{ng_dv(1, 0, 0), ng_dv(0, 0, -1), ng_dv(0, 1, 0)}},
                               {{ng_dv(0.8, 0, -0.6), ng_dv(0, 1, 0), ng_dv(0.6, 0, 0.8)}}};
    const ng_dvec slope = ng_normalize(ng_dv(1, 0, 2));
    ng_hull *shape = centred_box(ng_dv(6, 8, 2)); // its top is +Y, and its front -Z
    const ng_basis upright = {{ng_dv(1, 0, 0), ng_dv(0, 0, 1), ng_dv(0, -1, 0)}};
    const struct {
        uint16_t flags;
        ng_dvec aim, position, top, front;
        uint64_t support;
    } cases[] = {
        {NG_PLACE_TILT, {{-80, 0, 20}}, ng_along(ng_dv(-80, 0, 20), slope, 8), slope, {{0, 1, 0}}, RAMP},
        {NG_PLACE_MOUNT, {{-80, 0, 20}}, {{-80, 0, 31}}, {{0, 0, 1}}, {{0, 1, 0}}, RAMP},
        {NG_PLACE_MOUNT, {{20, 100, 70}}, {{20, 98, 70}}, {{0, 0, 1}}, {{0, -1, 0}}, WALL},
        {NG_PLACE_TILT, {{20, 100, 70}}, {{20, 98, 8}}, {{0, 0, 1}}, {{0, 1, 0}}, FLOOR},
        {NG_PLACE_MOUNT, {{20, 30, 128}}, {{20, 30, 120}}, {{0, 0, 1}}, {{0, 1, 0}}, CEILING},
        {NG_PLACE_TILT | NG_PLACE_MOUNT, {{56, 0, 32}}, {{56, 0, 40}}, {{0, 0, 1}}, {{0, 1, 0}}, LID},
    };
    for (const ng_basis *world = worlds; world < worlds + NG_COUNT(worlds); world++) {
        scene s = room(world);
        for (size_t i = 0; i < NG_COUNT(cases); i++) {
            ng_place_query query = aimed(&shape, ng_to_world(world, eye), ng_to_world(world, cases[i].aim));
            for (int axis = 0; axis < 3; axis++)
                query.basis.axis[axis] = ng_to_world(world, upright.axis[axis]);
            query.up = world->axis[2];
            query.flags = cases[i].flags;
            query.front = -3;
            const ng_placement found = place_in(&s, query);
            const ng_basis axes = ng_rotation_basis(found.rotation);
            cr_assert(found.verdict == NG_PLACED && found.support == cases[i].support, "case %zu", i);
            assert_near(ng_to_local(world, found.position), cases[i].position, 0.15);
            assert_near(ng_to_local(world, axes.axis[1]), cases[i].top, 1e-3);
            assert_near(ng_to_local(world, ng_scale(axes.axis[2], -1)), cases[i].front, 1e-3);
        }
        scene_free(&s);
    }
    ng_hull_destroy(shape);
}

Test(place_options, on_a_rough_mesh_the_tilt_follows_the_hill_and_not_each_triangle)
{
    ng_soup soup = {0};
    ng_soup_add_ground(&soup, 64, NG_FINE_CELL, (ng_relief){0.4, 0.15});
    scene s = {0};
    scene_add(&s, (ng_body){soup_hull(&soup)});
    ng_hull *shape = centred_box(ng_dv(10, 10, 10));
    ng_dvec last = {0};
    double steepest = 0;
    for (int i = 0; i < 80; i++) {
        ng_place_query query = aimed(&shape, ng_dv(-10, -20, 100), ng_dv(i * 0.5 - 20, 3, 0));
        query.flags = NG_PLACE_TILT;
        const ng_placement found = place_in(&s, query);
        const ng_dvec top = ng_rotation_basis(found.rotation).axis[2];
        CHECK(found.verdict == NG_PLACED && (i == 0 || ng_distance(top, last) < radians(1.5)), "step %d", i);
        steepest = fmin(steepest, top.x);
        last = top;
    }
    cr_assert_lt(steepest, -0.3);
    ng_hull_destroy(shape);
    scene_free(&s);
    free(soup.items);
}

Test(place_options, ignored_bodies_stop_neither_the_ray_nor_the_shape)
{
    scene s = room(NULL);
    ng_hull *shape = centred_box(ng_dv(8, 8, 8));
    for (int has_trace = 1; has_trace >= 0; has_trace--) {
        s.collision.trace = has_trace ? s.collision.trace : NULL;
        ng_place_query query = aimed(&shape, ng_dv(0, 0, 96), ng_dv(75, 0, 0));
        cr_assert_eq(place_in(&s, query).support, LID);
        query.ignored_rank = LID;
        query.ignored_count = 1;
        cr_assert_eq(place_in(&s, query).support, CRATE);
        query.ignored_rank = CRATE;
        query.ignored_count = 2;
        query.flags = NG_PLACE_TILT | NG_PLACE_MOUNT;
        assert_near(placed_at(&s, query), ng_dv(75, 0, 8), 0);
        query.ray = (ng_ray){ng_dv(56, 0, 20), ng_dv(0, -150, -20)}; // from inside
        assert_near(placed_at(&s, query), ng_dv(56, -150, 8), 0);
    }
    ng_hull_destroy(shape);
    scene_free(&s);
}

Test(place_options, scratch_changes_no_result_among_more_solids_than_the_stack_keeps)
{
    ng_random random = {.seed = 5};
    ng_hull *cube = centred_box(ng_dv(3, 3, 3));
    ng_hull *shape = centred_box(ng_dv(16, 12, 10));
    static ng_body bodies[600];
    static ng_basis bases[NG_COUNT(bodies)];
    for (size_t i = 0; i < NG_COUNT(bodies); i++) {
        bases[i] = yawed(ng_random_range(&random, 0, 90));
        bodies[i] = (ng_body){cube, &bases[i], ng_stretch(random_vector(&random, 50), ng_dv(1, 1, 0.1))};
    }
    scene s = {0};
    OK(ng_scenery_create(bodies, NG_COUNT(bodies), &s.scenery));
    s.collision = ng_scenery_collision(s.scenery);
    char *scratch = ng_alloc(1, NG_PLACE_SCRATCH_SIZE + 1);
    for (int i = 0; i < 30; i++) {
        ng_place_query query = aimed(&shape, eye, ng_stretch(random_vector(&random, 30), ng_dv(1, 1, 0)));
        cr_assert_not_null(ng_scenery_take_scratch(&s.collision)); // as another thread would
        const ng_dvec without = placed_at(&s, query);
        cr_assert_null(ng_scenery_take_scratch(&s.collision));
        ng_scenery_return_scratch(&s.collision);
        assert_near(placed_at(&s, query), without, 0);
        query.scratch = scratch + 1;
        assert_near(placed_at(&s, query), without, 0);
    }
    free(scratch);
    ng_hull_destroy(cube);
    ng_hull_destroy(shape);
    scene_free(&s);
}

Test(place_options, a_bad_query_is_refused_by_name)
{
    scene s = room(NULL);
    ng_hull *shape = centred_box(ng_dv(8, 8, 8));
#define SPOIL(member, bad, name)                                                          \
    do {                                                                                  \
        ng_place_query query = aimed(&shape, eye, ng_dv(0, 0, 0));                        \
        query.member = bad;                                                               \
        cr_assert_eq(ng_place(&s.collision, &query, &(ng_placement){0}), NG_ERROR_RANGE); \
        cr_assert_str_eq(ng_check_place(&s.collision, &query).argument, name);            \
    } while (0)
    SPOIL(flags, 4, "query.flags");
    SPOIL(front, 3, "query.front");
    SPOIL(front, -4, "query.front");
    SPOIL(reach, -1, "query.reach");
    SPOIL(up, ng_dv(1, 1, 0), "query.basis");
    SPOIL(growth.y, -1, "query.growth");
    SPOIL(reserved[0], 1, "query.reserved");
    ng_hull_destroy(shape);
    scene_free(&s);
}

Test(place_options, the_query_and_the_placement_have_the_first_releases_layout)
{
    cr_assert(offsetof(ng_place_query, ignored_rank) == offsetof(ng_place_query, grid) + 8 &&
              sizeof(ng_place_query) == offsetof(ng_place_query, ignored_rank) + 32);
    cr_assert(offsetof(ng_placement, support) == offsetof(ng_placement, normal) + 24 &&
              sizeof(ng_placement) == offsetof(ng_placement, support) + 32);
}
