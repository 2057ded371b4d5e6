// Undo and redo, alone and in company.
#include "tests/support/rig.h"

SUITE(history);

#define ANA ONE_CRATE "player ana\n" SELECT_CRATE
#define MOVE_X "grab move-x\ndrag 32 0 0 5\nrelease\n"
#define BO_LATER "player bo\ngoto 120 -140 120\nwait 60\n"

Test(history, a_long_drag_is_one_step_and_undo_in_the_middle_of_it_is_ignored)
{
    rig r = rig_play(
        ANA MOVE_X
        "grab move-y\ndrag 0 50 0 250\nundo\nredo\ndelete\nexpect prop 32 50 16\ndrag 0 50 0 250\nrelease\n"
        "undo\nexpect prop 32 0 16\nundo\nexpect prop 0 0 16\nredo\nredo\nexpect prop 32 100 16");
    assert_mentions(rig_told(&r, 0), "Finish what you are holding");
    rig_free(&r);
}

Test(history, cancelling_restores_the_exact_pose_for_everyone_and_makes_no_step)
{
    const char *const drags[] = {"move-xy\ndrag 31 7 0 30", "rotate-x\nturn 77 30", "scale\ndrag 20 0 20 30"};
    for (size_t i = 0; i < NG_COUNT(drags); i++) {
        char scenario[256];
        snprintf(scenario, sizeof(scenario), ANA "grab %s\ncancel\nrelease\nundo\nplayer bo\nwait 120",
                 drags[i]);
        rig r = rig_play(scenario);
        const ng_pose start = {{0, 0, 1024}, NG_NO_ROTATION};
        const ng_prop prop = rig_server_prop(&r, FIRST_PROP);
        const ng_shown_pose seen = ng_scene_prop_pose(ng_client_scene(rig_actor(&r, 1)->client), &prop);
        cr_assert(ng_pose_equal(prop.pose, start) && ng_pose_equal(ng_shown_as_prop(seen, prop).pose, start));
        cr_assert_str_eq(rig_told(&r, 0), "Nothing to undo");
        rig_free(&r);
    }
}

Test(history, a_new_edit_ends_what_could_be_redone_and_ids_are_never_reused)
{
    rig r = rig_play(
        "player a\ntool place crate\naim 0 0 0\nclick\nundo\naim -50 0 0\nclick\nredo\nexpect props 1");
    assert_near(rig_position(&r, (ng_id){1, 2}), ng_dv(-50, 0, 16), 0);
    cr_assert_str_eq(rig_told(&r, 0), "Nothing to redo");
    rig_free(&r);
}

Test(history, undo_is_refused_with_the_name_of_whoever_changed_the_prop)
{
    const char *const changes[] = {"grab move-y\ndrag 0 8 0 5\nrelease\nwait 120\nexpect prop 32 8 16",
                                   "delete\nwait 120\nexpect props 0"};
    for (size_t i = 0; i < NG_COUNT(changes); i++) {
        char scenario[512];
        snprintf(scenario, sizeof(scenario), ANA MOVE_X "wait 120\nundo\n" BO_LATER "aim 32 0 16\nclick\n%s",
                 changes[i]);
        rig r = rig_play(scenario);
        assert_mentions(rig_told(&r, 0), "bo has changed that since");
        rig_free(&r);
    }
}

#define BO_MOVES_IT BO_LATER "aim 32 0 16\nclick\ngrab move-y\ndrag 0 8 0 5\nrelease\n"

Test(history, the_name_is_the_other_players_even_after_an_edit_of_ones_own)
{
    rig r = rig_play(ANA MOVE_X "wait 120\n" MOVE_X "undo\nundo\nexpect prop 32 8 16\n" BO_MOVES_IT);
    assert_mentions(rig_told(&r, 0), "bo has changed that since");
    rig_free(&r);
}

Test(history, a_refused_step_works_again_once_the_other_change_is_undone)
{
    rig_check(ANA MOVE_X "wait 120\nundo\nwait 120\nundo\nexpect prop 0 0 16\n" BO_MOVES_IT "wait 110\nundo");
}

Test(history, a_step_is_refused_whole_and_asking_again_skips_it)
{
    rig r = rig_play("prop crate 0 0 16\nprop crate 0 100 16\nplayer ana\ngoto -90 -160 120\ntool place "
                     "box\naim -60 -60 0\nclick\n"
                     "tool select\naim 0 0 16\nclick\nadd on\naim 0 100 30\nclick\n" MOVE_X
                     "wait 120\nundo\nexpect prop 32 100 16\nundo\nexpect props 3\nundo\nexpect props 2\n"
                     "redo\nredo\nexpect props 3\nexpect prop 32 100 16\nexpect prop 32 8 16\n" BO_MOVES_IT);
    cr_assert_str_eq(rig_told(&r, 0), "Nothing to redo");
    rig_free(&r);
}

Test(history, a_step_behind_a_skipped_one_blames_no_other_player)
{
    rig r = rig_play("prop crate 0 100 16\nplayer ana\ngoto -90 -160 120\nwait 60\naim 0 0 16\nclick\n" MOVE_X
                     "select all\n" MOVE_X "wait 150\nundo\nundo\nundo\nexpect prop 64 0 16\n"
                     "player bo\ngoto 120 -40 120\ntool place crate\naim 0 0 0\nclick\ntool select\nwait "
                     "150\naim 32 100 16\nclick\ngrab move-z\ntype 9");
    assert_mentions(rig_told(&r, 0), "A step that you skipped has changed that");
    rig_free(&r);
}

Test(history, a_key_does_not_act_on_something_else_after_a_refusal)
{
    const char *const slips[] = {"aim 0 100 16\nclick\ndelete", "aim 0 100 16\nclick\nduplicate",
                                 "deselect\naim 0 100 16\nclick\ngrab move-z\ntype 5\nundo"};
    for (size_t i = 0; i < NG_COUNT(slips); i++) {
        char scenario[512];
        snprintf(scenario, sizeof(scenario),
                 "prop crate 0 0 16\nprop crate 0 100 16\nplayer ana\nlink 400 0 0\ngoto -90 -160 120\naim 0 "
                 "0 16\nclick\n" MOVE_X "wait 55\n%s\n"
                 "player bo\ngoto 120 -40 120\nwait 60\naim 0 100 16\nclick\ngrab move-y\ntype 500",
                 slips[i]);
        rig r = rig_start((rig_desc){scenario});
        rig_finish(&r);
        cr_assert_eq(rig_server_world(&r)->props.count, 2, "case %zu", i);
        assert_near(rig_position(&r, FIRST_PROP), ng_dv(32, 0, 16), 0);
        assert_mentions(rig_told(&r, 0), "nothing was done");
        rig_free(&r);
    }
}

Test(history, redo_is_as_careful_as_undo)
{
    rig r = rig_play(ANA MOVE_X "undo\nwait 120\nredo\nexpect prop 0 8 16\n" BO_LATER
                                "aim 0 0 16\nclick\ngrab move-y\ndrag 0 8 0 5\nrelease");
    assert_mentions(rig_told(&r, 0), "bo has changed that since, so it was not redone");
    rig_free(&r);
}

Test(history, nothing_is_done_to_a_prop_that_someone_holds)
{
    const char *const verbs[] = {"delete", "deselect\nselect all\ndelete", "duplicate",  "drop",
                                 "undo",   "aim 32 0 16\npick-up",         "grab move-z"};
    for (size_t i = 0; i < NG_COUNT(verbs); i++) {
        char scenario[512];
        snprintf(scenario, sizeof(scenario),
                 ANA MOVE_X "wait 100\n%s\n" BO_LATER "aim 32 0 16\nclick\ngrab move-y\nwait 120\ndrag 0 8 0 "
                            "5\nrelease\nexpect prop 32 8 16\nexpect props 1",
                 verbs[i]);
        rig r = rig_play(scenario);
        cr_assert_str_eq(rig_told(&r, 0), "bo is holding that");
        rig_free(&r);
    }
}

Test(history, a_delete_that_races_a_grab_leaves_all_worlds_agreeing)
{
    int outcomes[2] = {0};
    for (int wait = 20; wait <= 50; wait += 3) {
        char scenario[512];
        snprintf(scenario, sizeof(scenario),
                 ANA "wait %d\ndelete\nplayer bo\n" SELECT_FROM_THE_EAST
                     "wait 35\ngrab move-y\ndrag 0 40 0 40\nrelease",
                 wait);
        rig r = rig_start((rig_desc){scenario, {200, 40, 10, 0}, .seed = (uint64_t)wait});
        rig_actor(&r, 1)->scripted_player.log = NULL;
        rig_finish(&r);
        outcomes[rig_server_world(&r)->props.count]++;
        cr_assert_not(ng_is_holding(ng_world_player(rig_server_world(&r), 2)));
        rig_free(&r);
    }
    cr_assert(outcomes[0] > 0 && outcomes[1] > 0);
}

Test(history, an_undo_never_overtakes_its_edit)
{
    rig r = rig_start(
        (rig_desc){"player ana\ntool place crate\naim 0 0 0\nrepeat 200\nclick\nundo\nend\nredo\nplayer bo",
                   {100, 200, 25, 10}});
    rig_finish(&r);
    cr_assert(rig_stats(&r, 0).mispredictions == 0 && rig_world(&r, 1)->props.count == 1);
    assert_near(rig_position(&r, (ng_id){1, 200}), ng_dv(0, 0, 16), 0);
    rig_free(&r);
}

Test(history, the_oldest_steps_are_forgotten_and_a_client_keeps_only_its_own)
{
    rig r = rig_play(ANA "repeat 4100\ngrab move-z\ntype 0.03125\nend\nrepeat 4100\nundo\nend\nplayer bo");
    assert_near(rig_position(&r, FIRST_PROP), ng_dv(0, 0, 16 + 4 * 0.03125), 0);
    cr_assert(rig_server_world(&r)->undo_steps.count == NG_MAX_UNDO_STEPS &&
              rig_world(&r, 1)->undo_steps.count == 0);
    ng_scenario_runner_leave(r.sim->runner);
    for (int step = 0; step < 5 * NG_SIMULATION_STEPS_PER_SECOND; step++)
        ng_simulation_step(r.sim);
    cr_assert(rig_server_world(&r)->players.count == 0 &&
              rig_server_world(&r)->undo_steps.count == NG_MAX_UNDO_STEPS);
    rig_free(&r);
}
