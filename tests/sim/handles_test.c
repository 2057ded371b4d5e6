// Drags through the whole product: spaces, scaling, snapping, fine control, typing and limits.
#include "shared/sim/events/handles.h"
#include "tests/support/rig.h"

SUITE(handles);

#define ANA ONE_CRATE "player ana\n" SELECT_CRATE
#define TURNED_30 ANA "grab rotate-z\ntype 30\n"
#define TWO_CRATES                                                      \
    "prop crate 0 0 16\nprop crate 101 7 16\nplayer ana\n" SELECT_CRATE \
    "add on\naim 101 7 16\nclick\nadd off\n"

static ng_dvec scale_of(const rig *r, ng_id prop)
{
    return ng_growth_scale(rig_server_pose(r, prop).growth);
}

Test(handles, the_view_handles_move_across_the_screen_and_turn_round_the_line_of_sight)
{
    rig r =
        rig_play(ONE_CRATE "player a\ngoto 0 -200 16\nfirst-person on\naim 0 0 16\nclick\nfirst-person off\n"
                           "grab move-view\ndrag 30 0 20 9\nrelease\nexpect prop 30 0 36\nundo\n"
                           "grab rotate-view\nturn 90 20\nrelease");
    assert_near(rig_axis(&r, FIRST_PROP, 0), ng_dv(0, 0, 1), 1e-3);
    rig_free(&r);
}

Test(handles, local_space_follows_the_props_own_axes)
{
    rig r =
        rig_play(TURNED_30 "space local\ngrab move-x\ntype 100\nexpect prop 86.6 50 16\n"
                           "grab move-xz\ntype -100 10\nexpect prop 0 0 26\n"
                           "grab rotate-x\ntype 90\nspace world\ngrab move-x\ntype 5\nexpect prop 5 0 26");
    assert_near(rig_axis(&r, FIRST_PROP, 0), ng_dv(cos(radians(30)), 0.5, 0), 1e-4);
    assert_near(rig_axis(&r, FIRST_PROP, 1), ng_dv(0, 0, 1), 1e-4);
    rig_free(&r);
}

Test(handles, scaling_is_along_the_props_axes_and_changes_what_is_picked_and_stood_on)
{
    rig r = rig_play(ANA "grab rotate-z\ntype 90\ngrab scale-x\ntype 4\ngrab scale\ntype 1.5\ndeselect\n"
                         "aim 0 -90 20\nclick\nexpect selected 1\naim 30 0 0\ndeselect\n"
                         "tool place box\naim 0 -88 40\nclick\nexpect prop 0 -88 45");
    assert_near(scale_of(&r, FIRST_PROP), ng_dv(6, 1.5, 1.5), 0);
    rig_free(&r);
}

Test(handles, from_1_an_absolute_snap_reaches_16_and_a_relative_one_17)
{
#define FROM_ONE "prop crate 1 1 17\nplayer a\n" SELECT_CRATE
    rig_check(FROM_ONE "snap 16 0 absolute\ngrab move-x\ndrag 14 0 0 5\nrelease\nexpect prop 16 1 17");
    rig_check(FROM_ONE "snap 16 0\ngrab move-x\ndrag 14 0 0 5\nrelease\nexpect prop 17 1 17");
    rig_check(FROM_ONE "snap 16 0 absolute\ngrab move-xy\ndrag 14 -30 0 5\nrelease\nexpect prop 16 -32 17");
    rig_check(FROM_ONE "snap 16 0 absolute\ngrab move-x\nwait 9\nrelease\nexpect prop 1 1 17");
}

Test(handles, angles_and_scales_snap_both_ways_too)
{
    for (int absolute = 0; absolute < 2; absolute++) {
        char scenario[512];
        snprintf(scenario, sizeof(scenario),
                 ANA "grab rotate-z\ntype 7\ngrab scale-z\ntype 1.1\nsnap 0 15 %s\nsnap scale 0.5\n"
                     "grab rotate-z\nturn 26 9\nrelease\ngrab scale-z\ndrag 0 0 33 9\nrelease",
                 absolute ? "absolute" : "relative");
        rig r = rig_play(scenario);
        cr_assert_eq(ng_rotation_twist(rig_server_pose(&r, FIRST_PROP).rotation, ng_unit_axis(2)),
                     absolute ? 3000 : 3700);
        assert_near(scale_of(&r, FIRST_PROP), ng_dv(1, 1, absolute ? 2 : 2.2), 0);
        rig_free(&r);
    }
}

Test(handles, snapping_along_a_turned_axis_stays_on_it)
{
    const char *const scenarios[] = {
        TURNED_30 "space local\nsnap 16 0\ngrab move-x\ndrag 277.13 160 0 200\nrelease",
        TURNED_30 "space local\nsnap 16 0 absolute\ngrab move-x\ndrag 277.13 160 0 200\nrelease"};
    const ng_dvec axis = ng_dv(cos(radians(30)), 0.5, 0);
    for (size_t i = 0; i < NG_COUNT(scenarios); i++) {
        rig r = rig_start((rig_desc){scenarios[i]});
        int steps = 0;
        while (rig_step(&r)) {
            const ng_dvec moved = ng_sub(rig_drawn(&r, 0, FIRST_PROP), ng_dv(0, 0, 16));
            steps += ng_dot(moved, axis) > 16 * steps + 8;
            CHECK(ng_distance(moved, ng_scale(axis, 16 * steps)) <= 1.0 / 64, "step %d", steps);
        }
        cr_assert_eq(steps, 20);
        rig_free(&r);
    }
}

Test(handles, a_scale_stops_above_zero_and_can_be_recovered)
{
    const char *const squashes[] = {"grab scale-x\ndrag -80 0 0 9\nrelease", "grab scale-x\ntype 0",
                                    "grab scale-x\ntype -3",
                                    "snap scale 1\ngrab scale-x\ndrag -30 0 0 9\nrelease",
                                    "snap 0 0 absolute\nsnap scale 1\ngrab scale-x\ndrag -30 0 0 9\nrelease"};
    for (size_t i = 0; i < NG_COUNT(squashes); i++) {
        char scenario[512];
        snprintf(scenario, sizeof(scenario), ANA "%s\nduplicate\ngrab scale-x\ntype 100", squashes[i]);
        rig r = rig_play(scenario);
        assert_near(scale_of(&r, FIRST_PROP), ng_dv(0.01, 1, 1), 0);
        assert_near(scale_of(&r, FIRST_PLACED), ng_dv(1, 1, 1), 0);
        assert_mentions(rig_told(&r, 0), "a scale is from 0.01");
        rig_free(&r);
    }
}

Test(handles, a_group_keeps_its_layout_and_only_its_pivot_snaps)
{
    rig r = rig_play(TWO_CRATES
                     "snap 16 15 absolute\ngrab move-x\ndrag 10 0 0 5\nrelease\n"
                     "expect prop 13.5 0 16\nexpect prop 114.5 7 16\n"
                     "grab rotate-z\nturn 88 9\nrelease\nexpect prop 67.5 -47 16\nexpect prop 60.5 54 16\n"
                     "snap 0 0\ngrab rotate-x\nturn 37 9\nrelease\ngrab rotate-view\nturn -111 9\nrelease");
    cr_assert_float_eq(ng_distance(rig_position(&r, FIRST_PROP), rig_position(&r, SECOND_PROP)),
                       hypot(101, 7), 1.0 / 32);
    assert_near(rig_axis(&r, FIRST_PROP, 0), rig_axis(&r, SECOND_PROP, 0), 0);
    rig_free(&r);
}

Test(handles, a_group_scales_only_evenly_and_round_its_pivot)
{
    rig r = rig_start((rig_desc){
        TWO_CRATES "grab scale-x\ngrab scale\ntype 2\nexpect prop -50.5 -3.5 16\nexpect prop 151.5 10.5 16"});
    rig_actor(&r, 0)->scripted_player.log = NULL;
    rig_finish(&r);
    cr_assert_eq(rig_actor(&r, 0)->scripted_player.warnings, 1);
    assert_near(scale_of(&r, SECOND_PROP), ng_dv(2, 2, 2), 0);
    rig_free(&r);
}

Test(handles, fine_control_goes_a_tenth_of_the_way_and_never_jumps)
{
    rig_check(
        ANA
        "grab move-xy\ndrag 20 10 0 5\nfine on\nexpect prop 20 10 16\ndrag 50 -30 0 5\nexpect prop 25 7 16\n"
        "fine off\nexpect prop 25 7 16\ndrag 5 3 0 5\nrelease\nexpect prop 30 10 16");
    rig r = rig_play(ANA "fine on\ngrab rotate-z\nturn 450 40\nrelease");
    cr_assert_eq(ng_rotation_twist(rig_server_pose(&r, FIRST_PROP).rotation, ng_unit_axis(2)), 4500);
    rig_free(&r);
}

Test(handles, a_typed_value_is_exact_whatever_the_cursor_and_the_snap)
{
    rig r = rig_play(
        ANA "snap 16 15 absolute\ngrab move-y\ndrag 0 70 0 5\ntype -12,25\ngrab move-view\ntype 1 0 .5");
    assert_near(rig_position(&r, FIRST_PROP), ng_dv(1, -12.25, 16.5), 0);
    rig_free(&r);
}

Test(handles, what_is_not_a_number_is_refused_and_moves_nothing)
{
    const char *const texts[] = {"abc", "1.2.3", "12x", "-", "nan", "inf", "1e999", "1 2", "0x10"};
    for (size_t i = 0; i < NG_COUNT(texts); i++) {
        char scenario[256];
        snprintf(scenario, sizeof(scenario), ANA "grab move-x\ndrag 9 0 0 3\ntype %s\nexpect prop 0 0 16",
                 texts[i]);
        rig r = rig_play(scenario);
        assert_mentions(rig_told(&r, 0), "not a number");
        rig_free(&r);
    }
}

Test(handles, a_move_stops_at_the_edge_of_the_world_and_a_turn_past_it_is_refused)
{
    rig r = rig_play(TWO_CRATES "grab move-x\ntype 1e12\nexpect prop 65536 7 16\nexpect prop 65435 0 16");
    assert_mentions(rig_told(&r, 0), "Stopped at the edge");
    rig_free(&r);
    r = rig_play(
        TWO_CRATES
        "grab move-y\ntype -70000\ngoto -90 -65300 120\ngrab rotate-z\ntype 90\nexpect prop 0 -65536 16");
    assert_mentions(rig_told(&r, 0), "past the edge");
    rig_free(&r);
}

Test(handles, a_still_cursor_moves_no_handle_for_600_ticks)
{
    NG_EACH_HANDLE (handle) {
        char scenario[256];
        snprintf(scenario, sizeof(scenario),
                 TURNED_30 "space local\ngrab %s\nrepeat 300\nfine on\nfine off\nend\nrelease\nundo",
                 ng_handle_describe(handle)->name);
        rig r = rig_play(scenario); // had it moved, the undo would take that back, and not the turn
        cr_assert(ng_pose_equal(rig_server_pose(&r, FIRST_PROP), (ng_pose){{0, 0, 1024}, NG_NO_ROTATION}),
                  "handle %d", handle);
        rig_free(&r);
    }
}

Test(handles, in_first_person_everything_works_from_the_middle_of_the_view)
{
    rig r = rig_start(
        (rig_desc){"player a\ngoto -90 -160 120\nfirst-person on\ntool place crate\naim 0 0 0 9\nclick\n"
                   "tool select\naim 0 0 16\nclick\ngrab move-x\ndrag 64 0 0 20\nrelease\n"
                   "grab rotate-z\nturn 90 20\nrelease\nexpect prop 64 0 16",
                   {.rtt_ms = 200}});
    while (rig_step(&r)) {
        const ng_input_state input = ng_client_controls(rig_actor(&r, 0)->client).input;
        CHECK(ng_distance(ng_aim_direction(input.aim), ng_view_basis(input.view).axis[0]) < 2e-4,
              "off centre");
    }
    rig_finish(&r);
    assert_near(rig_axis(&r, FIRST_PLACED, 0), ng_dv(0, 1, 0), 2e-3);
    cr_assert_eq(rig_stats(&r, 0).mispredictions, 0);
    rig_free(&r);
}
