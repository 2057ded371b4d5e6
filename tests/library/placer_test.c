#include "shared/map/load.h"
#include "shared/math/trig.h"
#include "shared/placer/probe.h"
#include "tests/support/check.h"
#include "tests/support/levels.h"

#define REACH 256
#define GRID (1.0 / 64)
#define CRATE ng_dv(16, 16, 16)

SUITE(placer);

static const ng_place_rules no_rules;

typedef struct aim {
    ng_dvec eye, target, half;
    double yaw;
} aim;

static ng_basis basis_of(aim a)
{
    const ng_sincos yaw = ng_sincos_degrees(a.yaw);
    return (ng_basis){{ng_dv(yaw.cos, yaw.sin, 0), ng_dv(-yaw.sin, yaw.cos, 0), ng_dv(0, 0, 1)}};
}

static ng_placement answer_to(const ng_collision *collision, const ng_place_query *query)
{
    ng_placement placement;
    CHECK(ng_place(collision, query, &placement) == NG_OK, "the query was refused");
    return placement;
}

static ng_placement place_in(const ng_level *level, aim a, ng_basis basis, ng_dvec up, double unit)
{
    ng_box_hull box;
    ng_box_hull_init(&box, ng_bounds_around(ng_dv(0, 0, 0), a.half));
    const ng_collision collision = ng_level_collision(level);
    return answer_to(&collision, &(ng_place_query){{a.eye, ng_normalize(ng_sub(a.target, a.eye))},
                                                   REACH * unit,
                                                   REACH * unit,
                                                   (const ng_hull *const[]){&box.hull},
                                                   1,
                                                   basis,
                                                   up,
                                                   unit});
}

static ng_placement place(const ng_level *level, aim a)
{
    return place_in(level, a, basis_of(a), ng_unit_axis(2), 1);
}

static ng_dvec placed(const ng_level *level, aim a)
{
    const ng_placement placement = place(level, a);
    CHECK(placement.verdict == NG_PLACED, "%s", ng_verdict_text(placement.verdict));
    return placement.position;
}

static ng_level *floor_with_box(ng_dvec low, ng_dvec high)
{
    ng_map_builder map = floor_map();
    ng_map_builder_add_box(&map, low, high, "wall");
    return finish_level(&map);
}

Test(placer, on_open_floor_it_lands_under_the_cursor)
{
    ng_level *level = floor_level();
    assert_near(placed(level, (aim){ng_dv(0, 0, 80), ng_dv(100, 37.5, 0), CRATE, 20}), ng_dv(100, 37.5, 16),
                0);
    assert_near(placed(level, (aim){ng_dv(0, 0, 80), ng_dv(100, 0, 80), CRATE, 0}), ng_dv(REACH, 0, 16),
                0.125);
    ng_level_destroy(level);
}

Test(placer, aimed_at_a_wall_it_ends_flush_at_any_yaw)
{
    ng_level *level = floor_with_box(ng_dv(128, -512, 0), ng_dv(144, 512, 128));
    for (int height = 0; height <= 100; height += 50)
        assert_near(placed(level, (aim){ng_dv(0, 0, 64), ng_dv(128, 0, height), CRATE, 0}), ng_dv(112, 0, 16),
                    0);
    for (int yaw = 0; yaw < 360; yaw += 25) {
        const double reach = 16 * (fabs(cos(radians(yaw))) + fabs(sin(radians(yaw))));
        assert_near(placed(level, (aim){ng_dv(0, 0, 64), ng_dv(128, 0, 0), CRATE, yaw}),
                    ng_dv(128 - reach, 0, 16), GRID);
    }
    assert_near(placed(level, (aim){ng_dv(126, -200, 40), ng_dv(128, 0, 0), CRATE, 0}), ng_dv(112, 0, 16),
                0.25);
    ng_level_destroy(level);
}

static ng_level *slot_level(double width)
{
    ng_map_builder map = floor_map();
    ng_map_builder_add_box(&map, ng_dv(64, -64, 0), ng_dv(160, -16, 200), "left");
    ng_map_builder_add_box(&map, ng_dv(64, width - 16, 0), ng_dv(160, 64, 200), "right");
    return finish_level(&map);
}

Test(placer, a_crate_fits_a_slot_of_its_own_width_and_no_narrower)
{
    const aim into_slot = {ng_dv(0, 3, 64), ng_dv(120, 9, 0), CRATE, 90};
    ng_level *exact = slot_level(32);
    assert_near(placed(exact, into_slot), ng_dv(120, 0, 16), GRID);
    ng_level_destroy(exact);
    ng_level *narrow = slot_level(31.9);
    cr_assert_float_eq(placed(narrow, into_slot).x, 48, GRID);
    ng_level_destroy(narrow);
}

Test(placer, it_lands_on_the_workshops_tables_shelves_and_stairs)
{
    ng_error error;
    ng_level *level = ng_level_load((ng_level_files){0}, NULL, &error);
    assert_near(placed(level, (aim){ng_dv(-96, 120, 100), ng_dv(-96, 240, 40), CRATE, 0}),
                ng_dv(-96, 240, 56), 0);
    assert_near(placed(level, (aim){ng_dv(-96, 120, 20), ng_dv(-96, 240, 0), CRATE, 0}), ng_dv(-96, 240, 16),
                0);
    assert_near(placed(level, (aim){ng_dv(0, 240, 70), ng_dv(0, 384, 60), CRATE, 0}), ng_dv(-4, 368, 60), 0);
    assert_near(placed(level, (aim){ng_dv(200, 100, 100), ng_dv(280, 100, 24), ng_dv(4, 4, 4), 0}),
                ng_dv(280, 100, 28), 0);
    ng_level_destroy(level);
}

Test(placer, nothing_lands_behind_a_thin_wall)
{
    const double thicknesses[] = {1.0 / 16, 1, 4};
    const double shares[] = {0.5, 0.91, 0.99};
    ng_random random = {.seed = 9};
    for (int scene = 0; scene < 9; scene++) {
        const double face = REACH * shares[scene % 3];
        ng_level *level =
            floor_with_box(ng_dv(face, -2048, 0), ng_dv(face + thicknesses[scene / 3], 2048, 48));
        for (int i = 0; i < 200; i++) {
            const aim a = {ng_dv(0, 0, ng_random_range(&random, 2, 46)),
                           ng_dv(face, ng_random_range(&random, -30, 30), ng_random_range(&random, 0, 46)),
                           i % 2 == 0 ? CRATE : ng_dv(2, 2, 40), ng_random_range(&random, 0, 360)};
            CHECK(placed(level, a).x + a.half.x <= face + GRID, "scene %d, aim %d", scene, i);
        }
        cr_assert_eq(placed(level, (aim){ng_dv(0, 0, 20), ng_dv(face, 0, 20), CRATE, 0}).x,
                     round((face - 16) / GRID) * GRID);
        ng_level_destroy(level);
    }
}

static ng_level *ramp_level(double degrees)
{
    ng_map_builder map = floor_map();
    ng_map_builder_add_ramp(&map, ng_dv(0, -512, -8), ng_dv(400, 512, 400 * tan(radians(degrees))), 0,
                            "ramp");
    return finish_level(&map);
}

Test(placer, it_rests_on_ramps_by_its_uphill_edge)
{
    for (int degrees = 0; degrees <= 40; degrees += 5) {
        ng_level *level = ramp_level(degrees);
        const double slope = tan(radians(degrees));
        for (int yaw = 0; yaw <= 60; yaw += 30) {
            const ng_dvec at =
                placed(level, (aim){ng_dv(40, 0, 200), ng_dv(120, 0, 120 * slope), CRATE, yaw});
            const double gap = at.z - 16 - (at.x + 16 * (cos(radians(yaw)) + sin(radians(yaw)))) * slope;
            cr_assert(gap > -1e-3 && gap <= GRID && fabs(at.x - 120) < 16, "%d degrees: gap %g at x %g",
                      degrees, gap, at.x);
        }
        ng_level_destroy(level);
    }
}

Test(placer, aimed_at_a_cliff_it_goes_to_the_foot)
{
    ng_level *level = ramp_level(60);
    assert_near(placed(level, (aim){ng_dv(-120, 0, 60), ng_dv(10, 0, 17), CRATE, 0}), ng_dv(-16, 0, 16), 4);
    ng_level_destroy(level);
}

Test(placer, a_refusal_says_why)
{
    ng_level *level = floor_with_box(ng_dv(-2000, -2000, 20), ng_dv(2000, 2000, 40));
    cr_assert_eq(place(level, (aim){ng_dv(0, 0, 10), ng_dv(50, 0, 0), CRATE, 0}).verdict, NG_NO_ROOM);
    cr_assert_eq(place(level, (aim){ng_dv(0, 0, 30), ng_dv(50, 0, 0), CRATE, 0}).verdict, NG_EYE_IN_SOLID);
    cr_assert_eq(place(level, (aim){ng_dv(0, 0, 900), ng_dv(50, 0, 0), CRATE, 0}).verdict, NG_NO_FLOOR);
    ng_level_destroy(level);
    level = ramp_level(60);
    cr_assert_eq(place(level, (aim){ng_dv(200, 0, 450), ng_dv(220, 0, 380), CRATE, 0}).verdict, NG_TOO_STEEP);
    ng_level_destroy(level);
}

Test(placer, it_takes_another_games_up_axis_and_unit)
{
    ng_map_builder map = ng_map_builder_begin();
    ng_map_builder_add_box(&map, ng_dv(-8, -1, -8), ng_dv(8, 0, 8), "floor");
    ng_map_builder_add_box(&map, ng_dv(-8, 0, 4), ng_dv(8, 4, 4.25), "wall");
    ng_level *level = finish_level(&map);
    const aim a = {ng_dv(1, 2, 0), ng_dv(1, 1, 4), ng_dv(0.5, 0.5, 0.5), 0};
    const ng_placement placement = place_in(level, a, ng_basis_identity(), ng_unit_axis(1), 1.0 / 32);
    cr_assert_eq(placement.verdict, NG_PLACED);
    assert_near(placement.position, ng_dv(1, 0.5, 3.5), 0);
    ng_level_destroy(level);
}

/// Shards, slabs and needles at every angle, over a floor.
static ng_level *bizarre_level(ng_random *random, ng_dvec origin, int shards)
{
    ng_map_builder map = ng_map_builder_begin();
    ng_map_builder_add_box(&map, ng_add(origin, ng_dv(-600, -600, -16)), ng_add(origin, ng_dv(600, 600, 0)),
                           "floor");
    for (int shard = 0; shard < shards; shard++) {
        const ng_dvec centre = ng_add(origin, ng_add(ng_dv(0, 0, 30), random_vector(random, 130)));
        ng_basis edges = {{random_direction(random), random_direction(random)}};
        edges.axis[2] = ng_normalize(ng_cross(edges.axis[0], edges.axis[1]));
        const ng_dvec half = ng_dv(ng_random_range(random, 10, 90), exp(ng_random_range(random, -2, 4)),
                                   exp(ng_random_range(random, -3, 3)));
        ng_dvec corners[8];
        for (int i = 0; i < 8; i++)
            corners[i] = ng_add(
                centre, ng_to_world(&edges, ng_bounds_corner(ng_bounds_around(ng_dv(0, 0, 0), half), i)));
        ng_map_builder_add_brush(&map, corners, "shard");
    }
    return finish_level(&map);
}

/// Whether anything is left of the planes' common space: not how the placer tells.
static bool box_meets_level(const ng_level *level, aim a, ng_dvec centre, double shrink)
{
    const ng_basis basis = basis_of(a);
    const ng_bounds box = ng_bounds_around(centre, ng_scale(ng_dv(1, 1, 1), ng_length(a.half)));
    NG_EACH (const ng_brush, brush, level->brushes) {
        ng_side sides[12] = {0};
        memcpy(sides, brush->hull->sides, brush->hull->side_count * sizeof(ng_side));
        for (uint32_t i = 0; i < 6; i++) {
            const ng_dvec normal = ng_scale(basis.axis[i / 2], i % 2 == 0 ? 1 : -1);
            sides[brush->hull->side_count + i].plane =
                (ng_plane){normal, ng_dot(normal, centre) + a.half.axis[i / 2] - shrink};
        }
        const bool is_near = brush->hull->bounds.low.x < box.high.x && brush->hull->bounds.high.x > box.low.x;
        ng_hull *common = is_near ? ng_hull_create(sides, brush->hull->side_count + 6) : NULL;
        const bool meets = common != NULL;
        free(common);
        if (meets)
            return true;
    }
    return false;
}

static bool is_in_sight(const ng_level *level, aim a, ng_dvec centre)
{
    const ng_basis basis = basis_of(a);
    for (int i = 0; i <= 8; i++) {
        const ng_dvec corner =
            ng_bounds_corner(ng_bounds_around(ng_dv(0, 0, 0), ng_scale(a.half, i < 8 ? 0.9 : 0)), i);
        const ng_dvec sight = ng_sub(ng_add(centre, ng_to_world(&basis, corner)), a.eye);
        if (ng_level_trace(level, (ng_ray){a.eye, ng_normalize(sight)}, ng_length(sight), false) >=
            ng_length(sight))
            return true;
    }
    return false;
}

Test(placer, in_bizarre_geometry_nothing_is_lodged_floating_or_hidden)
{
    enum {
        SCENES = 12,
        AIMS = 150
    };
    ng_random random = {.seed = 10};
    int count = 0;
    for (int scene = 0; scene < SCENES; scene++) {
        const ng_dvec origin = scene % 2 == 0 ? ng_dv(0, 0, 0) : ng_dv(60000, -60000, 60000);
        ng_level *level = bizarre_level(&random, origin, 40);
        for (int i = 0; i < AIMS; i++) {
            const aim a = {ng_add(origin, ng_add(ng_dv(0, 0, 125), random_vector(&random, 120))),
                           ng_add(origin, random_vector(&random, 100)),
                           ng_add(ng_dv(14, 14, 14), random_vector(&random, 11)),
                           ng_random_range(&random, 0, 360)};
            const ng_placement placement = place(level, a);
            if (placement.verdict != NG_PLACED)
                continue;
            count++;
            CHECK(!box_meets_level(level, a, placement.position, 1.0 / 32), "lodged: scene %d, aim %d", scene,
                  i);
            CHECK(box_meets_level(level, a, ng_sub(placement.position, ng_dv(0, 0, 0.125)), 0),
                  "floating: scene %d, aim %d", scene, i);
            CHECK(is_in_sight(level, a, placement.position), "hidden: scene %d, aim %d", scene, i);
        }
        ng_level_destroy(level);
    }
    cr_assert_gt(count, SCENES * AIMS * 9 / 10, "%d placed", count);
}

/// Visits every brush, needed or not, and last to first.
static void overlap_everything(const void *world, ng_bounds bounds, ng_body_visitor *visit, void *context)
{
    (void)bounds;
    const ng_level *level = world;
    for (size_t i = level->brushes.count; i-- > 0;)
        visit(context, &(ng_body){.hull = level->brushes.items[i].hull}, i);
}

static ng_place_query random_query(ng_random *random, const ng_level *level)
{
    const ng_kind *kind = &level->kinds.items[random_below(random, prop_kind_count(level))];
    const ng_dvec eye = ng_add(ng_dv(0, 0, 125), random_vector(random, 120));
    return (ng_place_query){{eye, ng_normalize(ng_sub(random_vector(random, 100), eye))},
                            REACH,
                            REACH,
                            (const ng_hull *const *)kind->hulls.items,
                            kind->hulls.count,
                            .basis = basis_of((aim){.yaw = 15.0 * random_below(random, 24)})};
}

Test(placer, no_answer_depends_on_the_order_of_the_solids)
{
    ng_random random = {.seed = 11};
    ng_level *level = bizarre_level(&random, ng_dv(0, 0, 0), 40);
    const ng_collision by_default = ng_level_collision(level);
    const ng_collision backwards = {level, by_default.trace, overlap_everything};
    for (int i = 0; i < 300; i++) {
        const ng_place_query query = random_query(&random, level);
        const ng_placement first = answer_to(&by_default, &query);
        const ng_placement second = answer_to(&backwards, &query);
        cr_assert(first.verdict == second.verdict && ng_distance(first.position, second.position) == 0 &&
                      ng_distance(first.normal, second.normal) == 0,
                  "aim %d", i);
    }
    ng_level_destroy(level);
}

static double deepest_by_brute_force(const ng_level *level, const ng_place_query *query, ng_dvec position)
{
    double deepest = 0;
    NG_EACH (const ng_brush, brush, level->brushes)
        for (size_t i = 0; i < query->hull_count; i++) {
            const ng_body part = ng_shape_part(query, i);
            deepest = ng_max(deepest, ng_body_depth(&(ng_body){.hull = brush->hull}, &part, position, 0));
        }
    return deepest;
}

/// Returns whether the shape is stuck.
static bool check_probe(const ng_probe *probe, const ng_level *level, ng_dvec position)
{
    const ng_place_query *query = probe->query;
    const double depth = deepest_by_brute_force(level, query, position);
    CHECK(depth > 1 || !ng_probe_is_still_stuck(probe, position, (ng_interval){0, 0}, 1), "still stuck");
    ng_exits exits = {.farthest = HUGE_VAL};
    const bool is_stuck = ng_probe_is_stuck(probe, position, NG_PLACER_EXACT, &exits);
    CHECK(is_stuck == (depth > NG_PLACER_EXACT), "stuck");
    CHECK(!is_stuck || fabs(ng_plane_height(exits.planes[0], position) + depth) < 1e-9, "the nearest exit");
    CHECK(ng_probe_trace(probe, position, probe->down, 40) ==
              ng_level_trace(level, (ng_ray){position, probe->down}, 40, false),
          "trace");
    const ng_dvec sight = ng_sub(position, query->ray.origin);
    const double hit =
        ng_level_trace(level, (ng_ray){query->ray.origin, ng_normalize(sight)}, REACH * 4, false);
    CHECK(ng_sightlines_can_see(&probe->memory->sight, position) == (hit >= ng_length(sight)), "sight");
    return is_stuck;
}

Test(placer, what_a_probe_remembers_changes_no_answer)
{
    static ng_probe_memory memory;
    static unsigned char scratch[NG_SMALL_SCRATCH_SIZE];
    ng_random random = {.seed = 12};
    int stuck = 0;
    for (int scene = 0; scene < 2; scene++) {
        // The second is crowded, and its shapes large, so that neither its solids nor their planes all fit.
        ng_level *level =
            bizarre_level(&random, ng_dv(0, 0, 0), scene == 0 ? 40 : 2 * NG_COLLISION_CACHE_MAX_SOLIDS);
        const ng_collision collision = ng_level_collision(level);
        for (int i = 0; i < (scene == 0 ? 40 : 6); i++) {
            ng_place_query query = random_query(&random, level);
            query.growth = ng_scale(ng_dv(4, 5, 6), scene);
            const ng_probe probe = ng_probe_make(&collision, &query, &no_rules, &memory,
                                                 ng_scratch_of(scratch, sizeof(scratch)));
            ng_dvec position = random_vector(&random, 60);
            for (int step = 0; step < 20; step++) {
                position = ng_add(position, random_vector(&random, 12));
                stuck += check_probe(&probe, level, position);
            }
        }
        ng_level_destroy(level);
    }
    cr_assert(stuck > 200 && stuck < 880, "%d stuck", stuck);
}

Test(placer, a_shape_may_have_more_parts_and_sides_than_a_probe_remembers)
{
    static ng_probe_memory memory;
    static unsigned char scratch[NG_SMALL_SCRATCH_SIZE];
    ng_random random = {.seed = 13};
    ng_side sides[200] = {0};
    for (size_t i = 0; i < NG_COUNT(sides); i++)
        sides[i].plane = (ng_plane){random_direction(&random), 12};
    ng_hull *ball = ng_hull_create(sides, NG_COUNT(sides));
    ng_box_hull core;
    ng_box_hull_init(&core, ng_bounds_around(ng_dv(0, 0, 0), ng_dv(1, 1, 1)));
    const ng_hull *hulls[NG_PROBE_CACHED_PARTS + 1];
    for (size_t i = 0; i < NG_COUNT(hulls); i++)
        hulls[i] = i < NG_PROBE_CACHED_PARTS ? &core.hull : ball;
    ng_level *level = bizarre_level(&random, ng_dv(0, 0, 0), 40);
    const ng_collision collision = ng_level_collision(level);
    ng_place_query query = random_query(&random, level);
    query.hulls = hulls;
    query.hull_count = NG_COUNT(hulls);
    const ng_probe probe =
        ng_probe_make(&collision, &query, &no_rules, &memory, ng_scratch_of(scratch, sizeof(scratch)));
    int stuck = 0;
    for (int i = 0; i < 60; i++)
        stuck += check_probe(&probe, level, random_vector(&random, 100));
    cr_assert(stuck > 5 && stuck < 55, "%d stuck", stuck);
    ng_level_destroy(level);
    free(ball);
}
