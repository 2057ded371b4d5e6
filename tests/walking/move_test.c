// The mover alone, in a world with no network.
#include "shared/base/hash.h"
#include "shared/math/trig.h"
#include "shared/sim/edit/step.h"
#include "shared/sim/move/player_move.h"
#include "shared/sim/move/walking.h"
#include "tests/support/check.h"
#include "tests/support/levels.h"
#include "tools/lagsim/walk/walk_audit.h"
#include "tools/lagsim/walk/wander.h"

SUITE(move);

typedef struct site {
    ng_level *level;
    ng_world *world;
    ng_walker walker;
} site;

static ng_dvec feet_of(const site *s)
{
    return ng_point_vector(s->walker.feet);
}

static void press(site *s, ng_walk_input keys, int ticks)
{
    keys.ticks = 1;
    for (int i = 0; i < ticks; i++)
        s->walker = ng_walker_after(s->world, s->walker, keys);
}

static void run(site *s, double degrees, int ticks)
{
    press(s, (ng_walk_input){.runs = true, .heading = ng_heading_from(degrees)}, ticks);
}

static void stand(site *s, int ticks)
{
    press(s, (ng_walk_input){0}, ticks);
}

static void put(site *s, ng_dvec feet)
{
    s->walker = ng_walker_at(ng_point_from(ng_add(feet, ng_dv(0, 0, NG_WALKER_EYE))));
    stand(s, 1);
}

/// Finishes the map's last entity, and stands at the origin.
static site site_of(ng_map_builder *map)
{
    site s = {finish_level(map)};
    s.world = ng_world_create(s.level);
    put(&s, ng_dv(0, 0, 0));
    return s;
}

static site site_with_box(ng_dvec low, ng_dvec high, const char *texture)
{
    ng_map_builder map = floor_map();
    ng_map_builder_add_box(&map, low, high, texture);
    return site_of(&map);
}

/// Frees it, and returns where the feet were.
static ng_dvec leave(site *s)
{
    ng_world_destroy(s->world);
    ng_level_destroy(s->level);
    return feet_of(s);
}

static ng_dvec run_east_and_leave(site s, int ticks)
{
    run(&s, 0, ticks);
    stand(&s, 5);
    return leave(&s);
}

Test(move, a_second_of_running_goes_320_units_and_a_jump_rises_45)
{
    site s = site_with_box(ng_dv(900, 900, 0), ng_dv(910, 910, 8), "stone");
    run(&s, 30, 60);
    stand(&s, 5);
    cr_assert(fabs(ng_length(feet_of(&s)) - 320) < 1 && feet_of(&s).z == 0);
    cr_assert(ng_walker_is_at_rest(&s.walker));
    press(&s, (ng_walk_input){.jumps = true}, 20);
    cr_assert_float_eq(feet_of(&s).z, 45.5, 0.25);
    stand(&s, 21);
    cr_assert(ng_walker_is_at_rest(&s.walker) && leave(&s).z == 0);
}

Test(move, the_box_climbs_18_and_fits_under_56_and_no_more)
{
    const ng_dvec near = ng_dv(64, -64, 0);
    cr_assert_eq(run_east_and_leave(site_with_box(near, ng_dv(999, 64, 18), "a"), 30).z, 18);
    const ng_dvec stopped = run_east_and_leave(site_with_box(near, ng_dv(999, 64, 18.25), "a"), 30);
    cr_assert(stopped.z == 0 && fabs(stopped.x - 48) < 0.05);
    cr_assert_gt(run_east_and_leave(site_with_box(ng_dv(64, -64, 56), ng_dv(999, 64, 99), "a"), 30).x, 150);
    cr_assert_lt(run_east_and_leave(site_with_box(ng_dv(64, -64, 55.75), ng_dv(999, 64, 99), "a"), 30).x, 48);
}

Test(move, stairs_are_run_up_and_down_at_full_speed_without_leaving_them)
{
    ng_map_builder map = floor_map();
    for (int i = 1; i <= 12; i++)
        ng_map_builder_add_box(&map, ng_dv(32 + 16 * i, -64, 0), ng_dv(999, 64, 16 * i), "stone");
    site s = site_of(&map);
    run(&s, 0, 60);
    stand(&s, 5);
    cr_assert(feet_of(&s).z == 192 && feet_of(&s).x > 319);
    for (int i = 0; i < 60; i++) {
        run(&s, 180, 1);
        cr_assert_eq(s.walker.state, NG_STANDING);
    }
    cr_assert_eq(leave(&s).z, 0);
}

static site site_with_slope(double length, double height)
{
    ng_map_builder map = floor_map();
    ng_map_builder_add_ramp(&map, ng_dv(64, -256, -8), ng_dv(64 + length, 256, height), 0, "stone");
    ng_map_builder_add_box(&map, ng_dv(64 + length, -256, 0), ng_dv(999, 256, height), "stone");
    return site_of(&map);
}

Test(move, a_slope_of_45_degrees_holds_and_a_steeper_one_slides_unless_it_is_a_step)
{
    site s = site_with_slope(400, 400);
    run(&s, 0, 60);
    stand(&s, 5);
    const ng_point rest = s.walker.feet;
    stand(&s, 60);
    cr_assert(ng_point_equal(rest, s.walker.feet) && fabs(feet_of(&s).x - 320) < 2 && leave(&s).z > 270);

    s = site_with_slope(300, 400);
    run(&s, 0, 60);
    cr_assert_eq(feet_of(&s).z, 0);
    press(&s, (ng_walk_input){.runs = true, .jumps = true}, 300);
    cr_assert_lt(feet_of(&s).z, 64, "jumping climbs it");
    put(&s, ng_dv(250, 0, 300));
    stand(&s, 120);
    cr_assert_eq(leave(&s).z, 0);

    cr_assert_eq(run_east_and_leave(site_with_slope(12, 16), 40).z, 16);
}

Test(move, seams_in_a_slanting_wall_and_floor_slow_nobody)
{
    ng_random random = {.seed = 3};
    ng_map_builder map = floor_map();
    for (int i = -2; i < 80; i++) { // each a little out of line, as rounded planes are
        const double out = ng_random_range(&random, 0, 0.01);
        ng_map_builder_add_wall(&map, ng_dv(24 * i, 7 * i + 40 + out, 0),
                                ng_dv(24 * i + 24, 7 * i + 47 + out, 999), 8, "stone");
        if (i > 1)
            ng_map_builder_add_ramp(&map, ng_dv(24 * i, -99, -8), ng_dv(24 * i + 24, 999, 5 * i - 5 + out),
                                    5 * i - 10 + out, "stone");
    }
    site s = site_of(&map);
    run(&s, 50, 40);
    for (int i = 0; i < 300; i++) {
        const ng_dvec from = feet_of(&s);
        run(&s, 50, 1);
        CHECK(feet_of(&s).x - from.x > 3.9 && s.walker.state == NG_STANDING, "%g at tick %d",
              feet_of(&s).x - from.x, i);
    }
    cr_assert_gt(leave(&s).z, 250);
}

static bool stops(const char *class, const char *texture, ng_dvec size)
{
    ng_map_builder map = floor_map();
    ng_map_builder_finish(&map);
    ng_buffer_print(&map, "{\n\"classname\" \"%s\"\n", class);
    ng_map_builder_add_box(&map, ng_dv(64, -size.y / 2, 0), ng_dv(64 + size.x, size.y / 2, size.z), texture);
    return run_east_and_leave(site_of(&map), 30).x < 64;
}

Test(move, player_clips_and_lifts_stop_it_but_not_liquids_triggers_or_doors)
{
    const ng_dvec wall = ng_dv(16, 128, 128);
    cr_assert(stops("func_wall", "stone", wall) && stops("func_group", "clip", wall));
    cr_assert(stops("func_playerclip", "stone", wall) && !stops("func_monsterclip", "stone", wall));
    cr_assert(!stops("func_group", "*water", wall) && !stops("trigger_once", "trigger", wall));
    cr_assert(!stops("func_door", "stone", wall) && !stops("func_door_rotating", "stone", wall));
    cr_assert(stops("func_door", "stone", ng_dv(96, 96, 128)) &&
              stops("func_door", "stone", ng_dv(48, 128, 24)));
}

Test(move, over_the_void_it_hovers_and_from_a_fall_into_it_it_returns)
{
    ng_map_builder map = ng_map_builder_begin();
    ng_map_builder_add_box(&map, ng_dv(100, -64, -116), ng_dv(300, 64, -100), "stone");
    site s = site_of(&map);
    stand(&s, 30);
    cr_assert(ng_walker_is_at_rest(&s.walker) && feet_of(&s).z == 0);
    run(&s, 0, 25);
    stand(&s, 40);
    cr_assert_eq(feet_of(&s).z, -100);
    run(&s, 90, 20);
    stand(&s, 30);
    cr_assert_lt(feet_of(&s).z, -200);
    stand(&s, 90);
    cr_assert(ng_walker_is_at_rest(&s.walker) && feet_of(&s).z == -100);
    put(&s, ng_dv(NG_WORLD_LIMIT - 100, 0, NG_WORLD_LIMIT - 46));
    run(&s, 0, 30);
    cr_assert(ng_inside_world(ng_walker_box(leave(&s)).high));
}

Test(move, out_of_a_solid_it_goes_to_the_nearest_place_on_its_side_of_the_walls)
{
    ng_map_builder map = floor_map();
    ng_map_builder_add_box(&map, ng_dv(20, -400, 0), ng_dv(22, 400, 400), "wall");
    ng_map_builder_add_box(&map, ng_dv(-60, -80, 0), ng_dv(20, 80, 400), "pillar");
    site s = site_of(&map);
    cr_assert(fabs(feet_of(&s).x + 76) < 0.1 && feet_of(&s).y == 0 && feet_of(&s).z == 0);
    put(&s, ng_dv(-300, 0, -44)); // under the floor is nearer
    cr_assert(ng_distance(leave(&s), ng_dv(-300, 0, 0)) == 0);
}

/// A sliver, a spike or a slab, turned any way.
static void add_odd_brush(ng_map_builder *map, ng_random *random)
{
    double draws[9];
    for (size_t i = 0; i < NG_COUNT(draws); i++)
        draws[i] = ng_random_range(random, -1, 1);
    const ng_basis turn =
        ng_rotation_basis(ng_rotation_from_angles(ng_scale(ng_dv(draws[0], draws[1] / 2, draws[2]), 180)));
    const ng_dvec half = ng_dv(0.05 + 30 * draws[3] * draws[3], 61 + 60 * draws[4], 41 + 40 * draws[5]);
    ng_dvec corners[8];
    for (int i = 0; i < 8; i++) {
        const double taper = i < 4 ? 1 : 0.02 + fabs(draws[8]);
        const ng_dvec corner = ng_bounds_corner(ng_bounds_around(ng_dv(0, 0, 0), half), i);
        corners[i] = ng_add(ng_dv(200 * draws[6], 200 * draws[7], 10),
                            ng_to_world(&turn, ng_stretch(corner, ng_dv(taper, taper, 1))));
    }
    ng_map_builder_add_brush(map, corners, "stone");
}

static void add_odd_props(site *s, ng_random *random)
{
    for (uint32_t serial = 1; serial <= 4; serial++) {
        ng_dvec draws[3];
        for (int i = 0; i < 9; i++)
            draws[i / 3].axis[i % 3] = ng_random_range(random, -1, 1);
        const ng_prop prop = {{0, serial},
                              (int32_t)(ng_random_bits(random) % prop_kind_count(s->level)),
                              {ng_point_from(ng_stretch(draws[0], ng_dv(200, 200, 20))),
                               ng_rotation_from_angles(ng_scale(draws[1], 90)),
                               ng_growth_from(ng_scale(ng_abs(draws[2]), 3))}};
        ng_step(s->world, 0, &(ng_command){.action = ng_spawn_action(&prop)}, NULL);
    }
}

Test(move, among_odd_solids_it_is_never_inside_one_through_one_or_wedged)
{
    ng_wander_totals totals = {0};
    for (uint64_t seed = 1; seed <= 4; seed++) {
        ng_random random = {.seed = seed};
        ng_map_builder map = ng_map_builder_begin();
        ng_map_builder_add_box(&map, ng_dv(-300, -300, -1), ng_dv(300, 300, 0), "floor");
        for (int i = 0; i < 14; i++)
            add_odd_brush(&map, &random);
        site s = site_of(&map);
        add_odd_props(&s, &random);
        ng_error error;
        cr_assert(ng_wander(s.world, (ng_wander_desc){seed, 500, 100}, &totals, &error), "%s", error.message);
        leave(&s);
    }
    cr_assert(totals.starts_in_solids > 0 && totals.jumps > 0 && totals.distance > 3000);
}

Test(move, the_audit_tells_touching_from_inside_and_through)
{
    site s = site_with_box(ng_dv(64, -64, 0), ng_dv(65, 64, 64), "stone");
    cr_assert(!ng_is_box_in_solid(s.world, ng_walker_box(ng_dv(48, 0, 0))));
    cr_assert(ng_is_box_in_solid(s.world, ng_walker_box(ng_dv(48 + 1.0 / 64, 0, 0))));
    cr_assert(ng_is_solid_between(s.world, ng_dv(40, 0, 28), ng_dv(90, 0, 28)));
    cr_assert(!ng_is_solid_between(s.world, ng_dv(0, 0, 28), ng_dv(40, 0, 28)));
    leave(&s);
}
