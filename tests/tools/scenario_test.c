#include "shared/sim/events/handles.h"
#include "tests/support/rig.h"

SUITE(scenario);

Test(scenario, a_fault_is_named_with_its_line)
{
    const char *const cases[][2] = {
        {"# nothing\n", "s:1: the scenario has no player"},
        {"click\n", "s:1: this verb needs a player"},
        {"player a\n\n  leap 3\n", "s:3: there is no verb 'leap'"},
        {"player a\ngoto 1 2\n", "s:2: Z is missing; write 'goto X Y Z'"},
        {"player a\ngoto 1 2 70000\n", "s:2: Z must be a number from -65536 to 65536, not '70000'"},
        {"player a\naim nan 0 0\n", "s:2: X must be a number"},
        {"player a\nwait 1.5\n", "s:2: TICKS must be a whole number"},
        {"player a\nclick twice\n", "s:2: unexpected 'twice'"},
        {"player a\ntool hammer\n", "s:2: write 'tool select' or 'tool brush' or 'tool place KIND'"},
        {"player a\npaste gone.txt\n", "s:2: cannot paste: gone.txt"},
        {"player a\ngrab move-w\n", "s:2: there is no handle 'move-w'"},
        {"player a\nadd maybe\n", "s:2: write 'on' or 'off', not 'maybe'"},
        {"player a\nspace\n", "s:2: local|world is missing"},
        {"player a\nsnap 16\n", "s:2: ANGLE is missing"},
        {"player a\nsnap -1 0\n", "s:2: UNITS must be a number from 0 to 4096"},
        {"player a\nsnap 1 1 loose\n", "s:2: write 'absolute' or 'relative'"},
        {"player a\nlink 0 0 101\n", "s:2: LOSS must be"},
        {"player a\nrepeat 2\nclick\nplayer b\n", "s:2: this 'repeat' has no 'end'"},
        {"player a\nend\n", "s:2: this 'end' has no 'repeat'"},
        {"player a\nplayer a\n", "s:2: there is already a player"},
        {"player\n", "s:1: NAME is missing"},
        {"map a\nmap b\n", "s:2: the scenario already has a map"},
    };
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        ng_error error;
        cr_assert_null(ng_scenario_parse("s", cases[i][0], &error), "case %zu", i);
        assert_mentions(error.message, cases[i][1]);
    }
}

Test(scenario, names_and_paths_are_taken_as_written)
{
    ng_error error;
    ng_scenario *scenario =
        ng_scenario_parse("tests/s", "map my yard.map # here\n\tPlayer \"Zoë #1\"\nCLICK", &error);
    cr_assert_str_eq(scenario->map, "tests/my yard.map");
    cr_assert_str_eq(scenario->timelines.items[0].player.text, "Zoë #1");
    cr_assert_eq(scenario->timelines.items[0].instructions.items[0].verb, NG_VERB_CLICK);
    ng_scenario_destroy(scenario);
}

static long ticks_to_play(const char *scenario)
{
    rig r = rig_start((rig_desc){scenario});
    while (r.sim->runner->phase == NG_RUNNER_PLAYING)
        rig_step(&r);
    const long ticks = (long)ng_time_to_ticks(r.sim->now - r.sim->runner->started_at) + 1;
    rig_free(&r);
    return ticks;
}

Test(scenario, verbs_take_the_ticks_that_the_manual_says)
{
    cr_assert_eq(
        ticks_to_play("player a\nclick\nwait 0\naim 0 0 0 7\nlink 0 0 0\noutage 3\nwait 10\nexpect props 0"),
        21);
    cr_assert_eq(
        ticks_to_play("player a\nrepeat 3\nrepeat 4\nwait 2\nend\nrepeat 0\nwait 99\nend\nclick\nend\nclick"),
        28);
    cr_assert_eq(ticks_to_play("player a\nfreeze 30\nclick"), 31);
    cr_assert_eq(ticks_to_play("player a\nrepeat 1000000000\nrepeat 1000000000\nwait 0\nend\nend\nclick"), 1);
}

Test(scenario, a_failed_expectation_fails_the_run)
{
    rig r = rig_start((rig_desc){
        ONE_CRATE "player a\nexpect prop 0 0 16.1\nexpect prop 0 0 16.2\nexpect props 1\nexpect props 2"});
    rig_actor(&r, 0)->scripted_player.log = NULL;
    ng_simulation_run(r.sim);
    ng_error error;
    cr_assert_not(ng_scenario_runner_verdict(r.sim->runner, true, &error));
    cr_assert_str_eq(error.message, "2 expectations failed");
    rig_free(&r);
}

static ng_dvec offset_for(const ng_handle_info *info, double amount)
{
    if (info->axes == NG_AXES_VIEW || !info->kind->is_planar)
        return ng_scale(ng_unit_axis(info->axis), amount);
    return ng_along(ng_scale(ng_unit_axis((info->axis + 1) % 3), amount), ng_unit_axis((info->axis + 2) % 3),
                    amount / -3);
}

/// The crate's pose after one gesture on `handle`, seen from `eye`, relative to `origin`.
static ng_pose after_gesture(ng_dvec origin, ng_dvec eye, ng_handle handle, double amount)
{
    const ng_handle_info *info = ng_handle_describe(handle);
    const ng_dvec offset = offset_for(info, amount);
    char gesture[96];
    if (info->kind->motion != NG_WIDGET_TURNS)
        snprintf(gesture, sizeof(gesture), "drag %.9g %.9g %.9g 12", offset.x, offset.y, offset.z);
    else
        snprintf(gesture, sizeof(gesture), "turn %.9g 12", amount);
    char scenario[512];
    eye = ng_add(origin, eye);
    snprintf(scenario, sizeof(scenario),
             "prop crate %g %g %g\nplayer a\ngoto %.9f %.9f %.9f\naim %g %g %g\nclick\ngrab %s\n%s\nrelease",
             origin.x, origin.y, origin.z, eye.x, eye.y, eye.z, origin.x, origin.y, origin.z, info->name,
             gesture);
    rig r = rig_start((rig_desc){scenario});
    ng_simulation_run(r.sim);
    ng_pose pose = rig_server_pose(&r, FIRST_PROP);
    pose.position = ng_point_from(ng_sub(ng_point_vector(pose.position), origin));
    rig_free(&r);
    return pose;
}

static double degrees_between(ng_rotation a, ng_rotation b)
{
    const ng_basis first = ng_rotation_basis(a);
    const ng_basis second = ng_rotation_basis(b);
    return ng_max(ng_distance(first.axis[0], second.axis[0]), ng_distance(first.axis[1], second.axis[1])) /
           radians(1);
}

Test(scenario, gestures_land_where_they_are_asked_from_any_side)
{
    ng_random random = {.seed = 20};
    int played = 0;
    for (int i = 0; i < 900; i++) {
        const ng_handle handle = NG_HANDLE_MOVE_X + i % 9;
        const ng_handle_info *info = ng_handle_describe(handle);
        ng_dvec side = random_direction(&random);
        const bool slides = info->kind->motion == NG_WIDGET_SLIDES;
        if (!slides && i % 5 == 0) // exactly in the plane of a disc
            side.axis[random_below(&random, 3)] = 0;
        side = ng_normalize(side);
        const double along_axis = fabs(side.axis[info->axis]);
        if (slides &&
            (handle <= NG_HANDLE_MOVE_Z ? along_axis > cos(radians(9)) : along_axis < sin(radians(9))))
            continue;
        const double amount = ng_random_range(&random, -400, 400);
        const ng_pose pose =
            after_gesture(ng_dv(0, 0, 1000), ng_scale(side, i % 4 == 0 ? 100 : 512), handle, amount);
        const int32_t angle = slides ? 0 : ng_round(amount * NG_STEPS_PER_DEGREE, NG_DRAG_LIMIT);
        const ng_pose asked = {ng_point_from(offset_for(info, slides ? amount : 0)),
                               ng_rotation_turn(NG_NO_ROTATION, ng_narrow(ng_unit_axis(info->axis)), angle)};
        CHECK(ng_distance(ng_point_vector(pose.position), ng_point_vector(asked.position)) <= 0.125 &&
                  degrees_between(pose.rotation, asked.rotation) <= 0.1,
              "gesture %d: %s by %g from %g %g %g", i, info->name, amount, side.x, side.y, side.z);
        played++;
    }
    cr_assert_gt(played, 800);
}

Test(scenario, a_gesture_at_the_edge_of_the_world_is_the_same_as_in_the_middle)
{
    NG_EACH_HANDLE (handle) {
        const ng_pose middle = after_gesture(ng_dv(0, 0, 100), ng_dv(-90, -160, 104), handle, 37.3);
        const ng_pose edge = after_gesture(ng_dv(60000, -60000, 60000), ng_dv(-90, -160, 104), handle, 37.3);
        cr_assert(ng_pose_equal(middle, edge) && !ng_pose_equal(edge, (ng_pose){.rotation = NG_NO_ROTATION}),
                  "handle %d", handle);
    }
}
