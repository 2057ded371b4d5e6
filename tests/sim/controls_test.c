// The arrows and discs that belong to props, and to no player.
#include "shared/map/load.h"
#include "shared/map/scatter.h"
#include "shared/sim/edit/step.h"
#include "shared/sim/events/handles.h"
#include "shared/sim/world/collision.h"
#include "tests/support/levels.h"
#include "tests/support/rig.h"

SUITE(controls);

#define AT_THE(kind, height) "prop " kind " 0 0 " height "\nplayer ana\ngoto 120 -100 120\naim 0 0 20\n"
#define PULL "grab control\ndrag 12 0 0 10\nrelease\n"

static double travel_of(const rig *r, ng_id prop, double steps)
{
    return rig_server_prop(r, prop).travel / steps;
}

Test(controls, a_drawer_slides_between_its_limits_and_selects_nothing)
{
    const char *const scenarios[] = {
        AT_THE("drawer", "18") PULL "expect selected 0",
        AT_THE("drawer", "18") PULL PULL,
        AT_THE("drawer", "18") PULL "grab control\ndrag -90 0 0 9\nrelease",
        AT_THE("drawer", "18") PULL PULL "undo",
        AT_THE("drawer", "18") PULL "grab control\ndrag 5 0 0 9\ncancel",
        AT_THE("drawer", "18") "click\ngrab scale\ntype 2\ndeselect\ngrab control\ntype 99"};
    const double expected[] = {12, 20, 0, 12, 12, 40};
    for (size_t i = 0; i < NG_COUNT(scenarios); i++) {
        rig r = rig_play(scenarios[i]);
        cr_assert_eq(travel_of(&r, FIRST_PROP, NG_STEPS_PER_UNIT), expected[i], "case %zu", i);
        assert_near(rig_position(&r, FIRST_PROP), ng_dv(0, 0, 18), 0);
        rig_free(&r);
    }
}

static double trace(const rig *r, ng_dvec from, ng_dvec direction)
{
    return ng_world_collision(rig_server_world(r)).trace(rig_server_world(r), (ng_ray){from, direction}, 100);
}

Test(controls, a_door_swings_round_its_hinge_and_is_solid_where_it_stands)
{
    rig r = rig_play(
        AT_THE("door", "48") "grab control\nturn -200 20\nrelease\ngrab control\nturn 20 20\nrelease");
    cr_assert_eq(travel_of(&r, FIRST_PROP, NG_STEPS_PER_DEGREE), -90);
    cr_assert_eq(trace(&r, ng_dv(50, 0, 30), ng_dv(-1, 0, 0)), 100);
    cr_assert_float_eq(trace(&r, ng_dv(30, 0, 30), ng_dv(0, -1, 0)), 23, 1.0 / 64);
    rig_free(&r);
}

Test(controls, the_ghost_lands_on_a_raised_lift)
{
    rig_check(AT_THE(
        "lift",
        "50") "grab control\ndrag 0 0 40 9\nrelease\ntool place box\naim 8 0 44\nclick\nexpect prop 8 0 49");
}

Test(controls, anyone_may_work_one_but_only_one_at_a_time)
{
    rig r = rig_play(AT_THE("drawer", "18") "grab control\ndrag 5 0 0 9\nwait 90\nrelease\n"
                                            "player bo\ngoto 100 120 90\naim 0 0 20\nwait 60\n" PULL
                                            "wait 90\n" PULL);
    cr_assert_eq(travel_of(&r, FIRST_PROP, NG_STEPS_PER_UNIT), 17);
    cr_assert_str_eq(rig_told(&r, 1), "ana is holding that");
    rig_free(&r);
}

Test(controls, one_behind_a_wall_or_far_off_cannot_be_worked)
{
    ng_map_builder map = floor_map();
    ng_map_builder_add_box(&map, ng_dv(60, -500, 0), ng_dv(62, 500, 500), "wall");
    rig r = rig_start((rig_desc){AT_THE("drawer", "18") PULL "goto 0 -700 90\n" PULL "goto 0 -300 90\n" PULL,
                                 .level = finish_level(&map)});
    rig_actor(&r, 0)->scripted_player.log = NULL;
    rig_finish(&r);
    cr_assert(rig_actor(&r, 0)->scripted_player.warnings == 2 &&
              travel_of(&r, FIRST_PROP, NG_STEPS_PER_UNIT) == 12);
    rig_free(&r);
}

Test(controls, the_workshop_has_a_drawer_a_lift_and_a_door_that_work)
{
    ng_error error;
    rig r = rig_play_on(ng_level_load((ng_level_files){0}, NULL, &error),
                        "player a\ngoto -150 250 110\naim -192 370 20\ngrab control\ntype 15\n"
                        "goto 160 200 90\naim 216 356 20\ngrab control\ntype 60\n"
                        "goto -280 180 120\naim -348 240 40\ngrab control\ntype 75");
    cr_assert_eq(travel_of(&r, FIRST_PROP, NG_STEPS_PER_UNIT), 15);
    cr_assert_eq(travel_of(&r, SECOND_PROP, NG_STEPS_PER_UNIT), 60);
    cr_assert_eq(travel_of(&r, (ng_id){0, 3}, NG_STEPS_PER_DEGREE), 75);
    rig_free(&r);
}

static bool is_on_some_control(const ng_world *world, const ng_status *status)
{
    for (size_t i = 0; i < world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(world, i);
        const ng_handle handle = ng_control_handle(world->level, prop);
        const ng_widget_kind *kind = ng_handle_describe(handle)->kind;
        const ng_gaze gaze =
            ng_handle_gaze(handle, ng_control_gizmo_frame(world->level, prop), status->eye, &status->input);
        ng_widget_hit hit;
        if ((kind->pick(&gaze, &hit) || (kind->graze != NULL && kind->graze(&gaze, &hit))) &&
            ng_control_is_shown(world, prop, status->eye))
            return true;
    }
    return false;
}

Test(controls, the_search_finds_whatever_a_look_at_every_control_would)
{
    ng_level *level = floor_level();
    ng_world *world = ng_world_create(level);
    ng_scatter scatter = {level, {ng_dv(-900, -900, 0), ng_dv(900, 900, 400)}};
    for (uint32_t serial = 1; world->props.count < 60; serial++) {
        ng_prop prop = ng_scatter_next(&scatter);
        prop.id = (ng_id){0, serial};
        if (ng_control_handle(level, &prop) != NG_HANDLE_NONE)
            ng_step(world, 0, &(ng_command){.action = ng_spawn_action(&prop)}, NULL);
    }
    ng_random *random = &scatter.random;
    int hits = 0;
    for (int trial = 0; trial < 12000; trial++) {
        const ng_dvec pivot =
            ng_point_vector(ng_control_gizmo_frame(level, ng_world_prop_at(world, trial % 60)).pivot);
        const ng_dvec towards = random_direction(random);
        const double scale = trial % 5 == 0 ? 1 : ng_random_range(random, 0.02, 0.3);
        const ng_player player = {
            .status = {
                .eye = ng_point_from(ng_along(pivot, towards, -ng_random_range(random, 5, 720))),
                .input = {ng_view_towards(ng_add(towards, random_vector(random, 0.4))),
                          ng_aim_from(ng_normalize(ng_add(towards, random_vector(random, scale * 0.8)))),
                          (int32_t)(scale * NG_WIDGET_SCALE_ONE)}}};
        const bool is_hit = ng_cursor_pick(world, &player, NG_SIGHT_RESTING).pick.handle != NG_HANDLE_NONE;
        CHECK(is_hit == is_on_some_control(world, &player.status), "trial %d", trial);
        hits += is_hit;
    }
    cr_assert_gt(hits, 500);
    ng_world_destroy(world);
    ng_level_destroy(level);
}
