// Walkers on bad links, alone and among others.
#include "shared/session/replicate/command_budget.h"
#include "shared/sim/move/player_move.h"
#include "tests/support/rig.h"

SUITE(walking);

#define FRAME (1.0 / NG_SIMULATION_STEPS_PER_SECOND)

static const ng_link_faults awful = {500, 100, 25, 0};

static ng_dvec server_eye(const rig *r, size_t player)
{
    return ng_point_vector(ng_world_player(rig_server_world(r), (uint32_t)player + 1)->status.eye);
}

/// Asserts that the first player is never corrected, delayed or warned.
static rig play_uncorrected(rig_desc desc)
{
    rig r = rig_start(desc);
    rig_finish(&r);
    const ng_client_stats stats = rig_stats(&r, 0);
    cr_assert_eq(stats.mispredictions, 0, "%s", stats.last_misprediction);
    cr_assert((stats.response_ticks == 0 || desc.no_predict) &&
              rig_actor(&r, 0)->scripted_player.warnings == 0);
    return r;
}

Test(walking, editing_on_the_run_gives_what_a_perfect_link_does)
{
    const char *beginning = "check invariants\nplayer ana\ngoto -200 0 60\nwalk on\nrun 1 0 20\n"
                            "tool place crate\naim 0 0 0\nclick\ntool select\nexpect prop 0 0 16\n"
                            "run 1 0 20\njump\nrun 1 0 18\nwait 30\n";
    const char *ending = "tool place crate\naim 100 -90 0\nclick\ntool select\naim placed\nclick\n"
                         "grab move-x\njump\ndrag 40 0 0 45\nrelease\nexpect prop 140 -90 16\n";
    const ng_link_faults links[] = {{0}, awful, awful};
    uint64_t hash = 0;
    ng_dvec eye = {{0}};
    for (size_t i = 0; i < NG_COUNT(links); i++) {
        ng_buffer text = {0};
        ng_buffer_print(&text, "%s%s\n%s", beginning, i == 2 ? "outage 100" : "wait 1", ending);
        rig r = play_uncorrected((rig_desc){text.items, links[i], i});
        hash = i == 0 ? rig_server_world(&r)->hash : hash;
        eye = i == 0 ? server_eye(&r, 0) : eye;
        cr_assert(rig_server_world(&r)->hash == hash && ng_distance(server_eye(&r, 0), eye) == 0);
        cr_assert_eq(eye.z, 32 + NG_WALKER_EYE, "on the crate");
        rig_free(&r);
        free(text.items);
    }
}

Test(walking, without_prediction_a_script_ends_in_the_same_place)
{
    const char *scenario = "player ana\ngoto 0 0 99\nwalk on\nrun 1 2 40\njump\nrun -1 0 9\nwalk off\n";
    rig r = play_uncorrected((rig_desc){scenario});
    const ng_dvec predicted = server_eye(&r, 0);
    rig_free(&r);
    r = play_uncorrected((rig_desc){scenario, {200}, .no_predict = true});
    assert_near(server_eye(&r, 0), predicted, 0);
    rig_free(&r);
}

#define ANA_ON_CRATE ONE_CRATE "player ana\ngoto 0 0 80\nwalk on\n"

Test(walking, a_crate_that_another_holds_stays_underfoot_until_it_is_let_go)
{
    rig r = rig_start((rig_desc){ANA_ON_CRATE "repeat 3\njump\nwait 45\nend\nplayer bo\n" SELECT_CRATE
                                              "grab move-x\ndrag 200 0 0 20\nwait 200\nrelease\nwait 90\n",
                                 {200}});
    while (rig_seconds(&r) < 3.5) {
        rig_step(&r);
        CHECK(rig_seconds(&r) < 0.5 || server_eye(&r, 0).z >= 32 + NG_WALKER_EYE, "fell through");
    }
    cr_assert_eq(rig_server_prop(&r, FIRST_PROP).holder, 2);
    rig_finish(&r);
    cr_assert(server_eye(&r, 0).z == NG_WALKER_EYE && rig_stats(&r, 0).mispredictions == 0);
    rig_free(&r);
}

Test(walking, one_who_stands_makes_no_commands_until_another_walls_them_in)
{
    rig r = play_uncorrected((rig_desc){"check invariants\nplayer ana\ngoto 0 0 46\nwalk on\nwait 100\n"
                                        "player bo\nwait 120\ngoto -200 -200 200\naim -30 -64 0\n"
                                        "draw 64 64 0 128\n",
                                        awful});
    cr_assert(ng_distance(server_eye(&r, 0), ng_dv(-46, 0, NG_WALKER_EYE)) < 0.1);
    cr_assert_leq(rig_stats(&r, 0).commands, 6);
    rig_free(&r);
}

Test(walking, a_fall_goes_on_through_a_restart_of_the_server)
{
    rig r =
        rig_start((rig_desc){"player ana\ngoto 5 6 1500\nwalk on\nwait 20\nrestart 30\nwait 700\n", {100}});
    rig_hush(&r);
    rig_finish(&r);
    cr_assert(rig_stats(&r, 0).rejoins == 1 &&
              ng_distance(server_eye(&r, 0), ng_dv(5, 6, NG_WALKER_EYE)) == 0);
    rig_free(&r);
}

Test(walking, others_see_a_run_at_as_even_a_pace_as_a_drag)
{
    rig r = rig_start(
        (rig_desc){"player ana\ngoto 0 0 46\nwalk on\nrun 1 0 600\nplayer bo\nwait 600\n", {200, 20, 5}});
    int frames = 0;
    int uneven = 0;
    for (double last = 0; rig_step(&r);) {
        ng_avatar ana = {0};
        ng_scene_avatar(ng_client_scene(rig_actor(&r, 1)->client), 1, &ana);
        const double x = ana.head.position.x;
        frames += x > 160 && x < 3040;
        uneven += x > 160 && x < 3040 && fabs((x - last) / FRAME / NG_RUN_SPEED - 1) > 0.25;
        last = x;
    }
    cr_assert(frames > 2000 && uneven < frames / 25, "%d of %d frames", uneven, frames);
    rig_free(&r);
}

Test(walking, no_mix_of_commands_walks_much_faster_than_the_clock)
{
    ng_command_budget budget = {0};
    int64_t ticks = 0;
    for (ng_time now = 0; now < 100 * NG_SECOND; now += NG_MILLISECOND) {
        const ng_command command = {.input.walk = {true, NG_LONGEST_WALK, true},
                                    .action.type = now % 2000 == 0 ? NG_ACTION_NONE : NG_ACTION_CANCEL};
        ticks += ng_command_budget_take(&budget, &command, 1, now) ? NG_LONGEST_WALK : 0;
    }
    cr_assert(ticks >= 6000 && ticks <= 6600 + 720, "%d", (int)ticks);
}
