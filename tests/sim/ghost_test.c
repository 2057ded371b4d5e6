// The ghost with all its options: real shapes, the grid, slopes, walls, ceilings and carrying.
#include "shared/geometry/expansion.h"
#include "shared/sim/place/ghost.h"
#include "tests/support/levels.h"
#include "tests/support/rig.h"

SUITE(ghost);

#define PLACING(kind) "player a\ngoto -40 -120 70\ntool place " kind "\n"

/// A wall whose face is at x = 101, a ceiling at 120, and west of -100 a ramp of one in two.
static ng_level *room_level(void)
{
    ng_map_builder map = floor_map();
    ng_map_builder_add_box(&map, ng_dv(101, -500, 0), ng_dv(102, 500, 120), "wall");
    ng_map_builder_add_box(&map, ng_dv(-50, -500, 120), ng_dv(102, 500, 128), "ceiling");
    ng_map_builder_add_ramp(&map, ng_dv(-300, -100, -8), ng_dv(-100, 100, 100), 0, "ramp");
    return finish_level(&map);
}

static void check_in_room(const char *scenario)
{
    rig r = rig_play_on(room_level(), scenario);
    rig_free(&r);
}

Test(ghost, every_kind_stands_on_the_floor_with_its_middle_over_the_cursor)
{
    ng_level *level = floor_level();
    cr_assert_geq(level->kinds.count, 12 + 3);
    for (const ng_kind *kind = level->kinds.items; !ng_kind_is_entity(kind); kind++) {
        char scenario[256];
        snprintf(scenario, sizeof(scenario), PLACING("%s") "aim 7 9 0\nclick\nexpect prop 7 9 %g",
                 kind->name.text, kind->bounds.high.z);
        rig_check(scenario);
    }
    ng_level_destroy(level);
}

Test(ghost, a_stool_goes_under_a_table_a_table_over_a_stool_and_a_book_onto_a_shelf)
{
    rig_check("prop table 0 0 16\nplayer a\ngoto 0 -120 40\ntool place stool\naim 0 0 0\nclick\nexpect prop "
              "0 0 9.5");
    rig_check("prop stool 0 12 9.5\n" PLACING("table") "aim 0 0 0\nclick\nexpect prop 0 0 16");
    rig_check("prop bookcase 0 0 38\nplayer a\ngoto 100 0 70\ntool place book\naim 1 5 40\nclick\nexpect "
              "prop 1 5 45.5\n"
              "aim -7 -9 30\nclick\nexpect prop -3 -9 27.5");
}

Test(ghost, it_snaps_to_the_nearest_node_where_it_fits_and_else_stays_free)
{
    check_in_room(PLACING("crate") "snap 16 0\naim 37 21 0\nclick\nexpect prop 32 16 16\naim 100 -60 "
                                   "0\nclick\nexpect prop 80 -64 16");
    rig_check("prop table 58 54 16\n" PLACING("box") "snap 128 0\naim 60 50 32\nclick\nexpect prop 60 50 37");
    check_in_room("player a\ngoto -340 0 150\ntool place box\nsnap 16 0\naim -203 3 48.5\nclick\nexpect prop "
                  "-200 6 59");
}

Test(ghost, a_snapped_prop_has_its_lowest_faces_on_the_grid)
{
    rig_check(PLACING("table") "snap 16 0\naim 100 3 0\nclick\nexpect prop 100 6 16\n"
                               "yaw 90\naim -101 3 0\nclick\nexpect prop -106 4 16\n"
                               "tool place barrel\naim 0 90 0\nclick\nexpect prop -2 94 20");
}

Test(ghost, it_tilts_to_a_slope_only_when_asked)
{
    rig r = rig_play_on(room_level(),
                        "player a\ngoto -340 0 150\ntool place crate\nyaw 90\naim -200 -50 50\nclick\n"
                        "tilt on\naim -200 50 50\nclick\nexpect prop -207.16 50 64.31\naim -380 0 "
                        "0\nclick\nexpect prop -380 0 16");
    const ng_dvec upright = rig_position(&r, FIRST_PLACED);
    cr_assert_float_eq(upright.z - 16, (upright.x + 16 + 300) / 2, 1.0 / 32, "it is not on its uphill edge");
    assert_near(rig_axis(&r, FIRST_PLACED, 2), ng_dv(0, 0, 1), 0);
    assert_near(rig_axis(&r, (ng_id){1, 2}, 2), ng_normalize(ng_dv(-1, 0, 2)), 2e-4);
    assert_near(rig_axis(&r, (ng_id){1, 2}, 0), ng_dv(0, 1, 0), 1e-5);
    rig_free(&r);
}

Test(ghost, it_mounts_with_its_back_to_a_wall_and_hangs_upright_from_a_ceiling)
{
    rig r = rig_play_on(
        room_level(),
        PLACING(
            "box") "aim 101 0 60\nclick\nexpect prop 93 0 5\nmount on\nclick\nexpect prop 93 0 60\n"
                   "aim 101 40 119\nclick\nexpect prop 93 40 115\naim 20 0 120\nclick\nexpect prop 20 0 115\n"
                   "mount off\nsnap 16 0\ntool place picture\naim 101 -61 70\nclick\nexpect prop 100 -62 77");
    assert_near(rig_axis(&r, (ng_id){1, 2}, 0), ng_dv(-1, 0, 0), 0);
    assert_near(rig_axis(&r, (ng_id){1, 2}, 2), ng_dv(0, 0, 1), 0);
    assert_near(rig_axis(&r, (ng_id){1, 4}, 2), ng_dv(0, 0, 1), 0);
    rig_free(&r);
}

Test(ghost, its_reach_can_be_changed)
{
    rig_check("player a\ngoto 0 0 60\ntool place box\nreach 64\naim 900 0 60\nclick\nexpect prop 63.9 0 "
              "5\nreach 800\nclick\nexpect prop 799.9 0 5");
}

Test(ghost, a_prop_that_is_picked_up_keeps_its_id_its_scale_and_its_heading)
{
    rig r = rig_play(
        ONE_CRATE
        "player a\n" SELECT_CRATE "grab scale-z\ntype 2\ngrab rotate-z\ntype 30\ndeselect\n"
        "aim 0 0 16\npick-up\naim 5 0 0\nclick\nexpect props 1\nexpect prop 5 0 32\n"
        "aim 300 0 0\npick-up\naim 50 0 0\ncancel\nexpect prop 5 0 32\nundo\nexpect prop 0 0 16\nredo");
    cr_assert_eq(ng_rotation_twist(rig_server_pose(&r, FIRST_PROP).rotation, ng_unit_axis(2)), 3000);
    rig_free(&r);
}

Test(ghost, with_no_place_a_carried_prop_stays_in_hand)
{
    rig r = rig_play(
        ONE_CRATE "player a\n" SELECT_CRATE
                  "pick-up\ngoto 0 0 3000\nclick\ngoto -90 -160 120\naim 40 0 0\nclick\nexpect prop 40 0 16");
    cr_assert_str_eq(rig_told(&r, 0), "Not placed: no floor within reach");
    rig_free(&r);
}

typedef struct probe {
    const ng_body *solid;
    double deepest;
    bool touches;
} probe;

/// Twice over: by corners against the solid's planes, which needs none of the placer's code, and whole.
static void measure_corners(void *context, const ng_body *part, uint64_t rank)
{
    (void)rank;
    probe *p = context;
    for (uint32_t i = 0; i < part->hull->vertex_count; i++) {
        const ng_dvec corner =
            ng_add(part->origin, ng_to_world(part->basis, ng_stretch(part->hull->vertices[i],
                                                                     ng_add(part->growth, ng_dv(1, 1, 1)))));
        double height = -HUGE_VAL;
        for (uint32_t side = 0; side < p->solid->hull->side_count; side++)
            height = ng_max(height, ng_plane_height(p->solid->hull->sides[side].plane, corner));
        p->deepest = ng_max(p->deepest, -height);
    }
    p->deepest = ng_max(p->deepest, ng_body_depth(p->solid, part, ng_dv(0, 0, 0), 0));
    for (int nudge = 0; nudge < 6; nudge++)
        p->touches = p->touches ||
                     ng_body_depth(p->solid, part,
                                   ng_scale(ng_unit_axis(nudge / 2), nudge % 2 == 0 ? 0.06 : -0.06), 0) > 0;
}

static ng_level *jumble_level(ng_random *random)
{
    ng_map_builder map = floor_map();
    for (int i = 0; i < 40; i++) {
        const ng_dvec low = ng_add(random_vector(random, 200), ng_dv(0, 0, 60));
        const ng_dvec high = ng_add(low, ng_add(random_vector(random, 40), ng_dv(60, 60, 50)));
        if (i % 2 == 0)
            ng_map_builder_add_wall(&map, low, high, ng_random_range(random, 0.1, 8), "wall");
        else
            ng_map_builder_add_ramp(&map, low, high, ng_random_range(random, low.z + 1, high.z), "ramp");
    }
    return finish_level(&map);
}

Test(ghost, whatever_the_options_and_the_scale_it_is_never_lodged_and_always_touches)
{
    ng_random random = {.seed = 31};
    ng_level *level = jumble_level(&random);
    ng_world *world = ng_world_create(level);
    int placed = 0;
    int leaning = 0;
    for (int i = 0; i < 1700; i++) {
        const ng_id id = {0, 1};
        const ng_growth growth = ng_growth_from(ng_add(ng_dv(1, 1, 1), random_vector(&random, i % 2 * 0.7)));
        ng_world_put_prop(world, (ng_prop){id,
                                           (int32_t)random_below(&random, prop_kind_count(level)),
                                           {.growth = growth},
                                           .holder = 1});
        ng_selection_change(world, 1, NG_CHOICE_REPLACE, (ng_ids){&id, 1});
        const ng_tool tool = {.yaw = (int32_t)random_below(&random, (uint64_t)NG_FULL_TURN),
                              .reach = 256,
                              .switches = random_below(&random, NG_SWITCH_MID_AIR) |
                                          (i >= 1500 ? NG_SWITCH_MID_AIR : 0U),
                              .snap.distance = i % 3 * 16 * NG_STEPS_PER_UNIT};
        const ng_player player = {
            1, .hold.handle = NG_HANDLE_CARRY,
            .status = {.eye = ng_point_from(ng_add(random_vector(&random, 130), ng_dv(0, 0, 140))),
                       .input = {.aim = ng_aim_from(random_direction(&random)), .tool = tool}}};
        const ng_ghost ghost = ng_ghost_find(world, &player);
        if (ghost.verdict != NG_PLACED)
            continue;
        const ng_prop prop = ng_ghost_prop(world, &player, ghost);
        probe p = {0};
        NG_EACH (const ng_brush, brush, level->brushes) {
            p.solid = &(ng_body){.hull = brush->hull};
            ng_prop_visit(level, NULL, &prop, measure_corners, &p);
        }
        CHECK(p.deepest <= 1.0 / 64 && (p.touches || ng_tool_has(tool, NG_SWITCH_MID_AIR)),
              "aim %d: %g deep, touching: %d", i, p.deepest, p.touches);
        placed++;
        leaning += ghost.rotation.x != 0 || ghost.rotation.y != 0;
    }
    cr_assert(placed > 1150 && leaning > 20, "%d placed, %d leaning", placed, leaning);
    ng_world_destroy(world);
    ng_level_destroy(level);
}
