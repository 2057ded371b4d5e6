// One player, whom nobody contests, on every kind of link.
#include "tests/support/levels.h"
#include "tests/support/rig.h"

SUITE(prediction);

#define BUSY_TIMELINE                                                             \
    "goto -120 -150 110\ntool place crate\naim -40 0 0\naim 0 0 0 20\nclick\n"    \
    "yaw 30\naim 0 0 32 10\nclick\ntool place chair\naim 20 -60 0 10\nclick\n"    \
    "tool select\naim 0 0 48\nclick\n"                                            \
    "grab move-x\ndrag 64 0 0 30\nrelease\ngrab rotate-z\nturn 400 30\nrelease\n" \
    "grab move-z\ndrag 0 0 50 10\ncancel\ngrab rotate-y\nturn -45 20\nrelease\n"  \
    "tool place barrel\naim 64 0 0 20\nclick\n"
#define BUSY "player ana\n" BUSY_TIMELINE

static uint64_t play_uncorrected(rig_desc desc)
{
    rig r = rig_start(desc);
    rig_finish(&r);
    const ng_client_stats stats = rig_stats(&r, 0);
    cr_assert(stats.mispredictions == 0 && stats.response_ticks == 0, "at %g ms: %s", desc.link.rtt_ms,
              stats.mispredictions > 0 ? stats.last_misprediction : "late");
    cr_assert(rig_actor(&r, 0)->scripted_player.warnings == 0 && stats.malformed == 0);
    const uint64_t hash = rig_server_world(&r)->hash;
    rig_free(&r);
    return hash;
}

Test(prediction, every_link_gives_the_same_world_with_no_corrections_and_no_wait)
{
    const char *scenario = BUSY "expect props 4\nexpect prop 64 0 48\n";
    const uint64_t alone = play_uncorrected((rig_desc){scenario});
    const double round_trips[] = {0, 100, 200, 500};
    const ng_link_faults troubles[] = {{0, 0, 0, 0}, {0, 40, 5, 0}, {0, 100, 25, 10}};
    for (uint64_t run = 0; run < 36; run++) {
        ng_link_faults link = troubles[run / 4 % 3];
        link.rtt_ms = round_trips[run % 4];
        cr_assert_eq(play_uncorrected((rig_desc){scenario, link, .seed = run}), alone, "run %d", (int)run);
    }
}

Test(prediction, without_it_the_same_scenario_waits_a_round_trip)
{
    const uint64_t predicted = play_uncorrected((rig_desc){BUSY});
    for (int rtt = 100; rtt <= 500; rtt += 200) {
        rig r = rig_start((rig_desc){BUSY, {.rtt_ms = rtt}, .no_predict = true});
        rig_finish(&r);
        const int64_t beyond_trip = rig_stats(&r, 0).response_ticks - rtt * 60 / 1000;
        cr_assert(beyond_trip >= 0 && beyond_trip <= 5, "%d ms: %d ticks more", rtt, (int)beyond_trip);
        cr_assert_eq(rig_server_world(&r)->hash, predicted);
        rig_free(&r);
    }
}

Test(prediction, players_who_work_apart_never_correct_each_other)
{
    rig r = rig_start(
        (rig_desc){"prop crate 900 900 16\n" BUSY "player bo\ngoto 800 750 120\naim 900 900 16\nclick\n"
                   "repeat 8\ngrab move-y\ndrag 0 8 0 9\nrelease\ntool place box\naim 850 850 0\nclick\nend",
                   {200, 40, 10, 0}});
    rig_finish(&r);
    cr_assert(rig_stats(&r, 0).mispredictions == 0 && rig_stats(&r, 1).mispredictions == 0);
    cr_assert_eq(rig_server_world(&r)->props.count, 13);
    rig_free(&r);
}

Test(prediction, a_seed_fixes_the_whole_run)
{
    uint64_t bytes[3];
    for (int run = 0; run < 3; run++) {
        rig r = rig_start((rig_desc){BUSY, {200, 50, 20, 5}, .seed = (uint64_t)run / 2});
        rig_finish(&r);
        bytes[run] = rig_stats(&r, 0).bytes_up << 32 | rig_stats(&r, 0).bytes_down;
        rig_free(&r);
    }
    cr_assert(bytes[0] == bytes[1] && bytes[1] != bytes[2]);
}

Test(prediction, each_placed_prop_is_in_every_frame_once_with_one_pose)
{
    enum {
        PLACED = 40
    };
    rig r = rig_start((rig_desc){
        "player a\ngoto 0 0 150\ntool place box\naim -100 100 0\nrepeat 40\ndrag 5 0 0 5\nclick\nend",
        {300, 30, 10, 0}});
    ng_dvec first_seen[PLACED];
    uint32_t count = 0;
    while (rig_step(&r)) {
        const uint32_t clicks = ng_client_self(rig_actor(&r, 0)->client)->status.next_serial - 1;
        CHECK(rig_world(&r, 0)->props.count == clicks && clicks >= count && clicks <= PLACED, "%u clicks",
              clicks);
        for (; count < clicks; count++)
            first_seen[count] = rig_drawn(&r, 0, (ng_id){1, count + 1});
        for (uint32_t i = 0; i < count; i++)
            CHECK(ng_distance(rig_drawn(&r, 0, (ng_id){1, i + 1}), first_seen[i]) == 0, "prop %u moved", i);
    }
    rig_finish(&r);
    cr_assert_eq(count, PLACED);
    rig_free(&r);
}

Test(prediction, a_thousand_grabs_on_a_lossy_link_all_take)
{
    rig r = rig_start((rig_desc){ONE_CRATE "player a\n" SELECT_CRATE
                                           "repeat 1000\ngrab move-x\ndrag 0.25 0 0 2\nrelease\nend",
                                 {200, 20, 10, 0}});
    rig_finish(&r);
    assert_near(ng_point_vector(rig_server_pose(&r, FIRST_PROP).position), ng_dv(250, 0, 16), 0);
    cr_assert_eq(rig_stats(&r, 0).mispredictions, 0);
    rig_free(&r);
}

Test(prediction, an_outage_or_a_freeze_in_mid_drag_loses_nothing)
{
    const char *const troubles[] = {"outage 15",  "outage 300",  "outage 1200", "freeze 15",
                                    "freeze 600", "freeze 3600", "link 900 0 0"};
    for (size_t i = 0; i < NG_COUNT(troubles); i++) {
        char scenario[256];
        snprintf(scenario, sizeof(scenario),
                 ONE_CRATE "player a\n" SELECT_CRATE
                           "grab move-x\ndrag 8 0 0 20\n%s\ndrag 56 0 0 900\nrelease\nexpect prop 64 0 16",
                 troubles[i]);
        play_uncorrected((rig_desc){scenario, {200, 20, 5, 0}});
    }
}

Test(prediction, input_pauses_past_ten_seconds_of_backlog)
{
    rig r = rig_start((rig_desc){"player a\noutage 900\naim 0 0 0 1200"});
    double paused_from = 0;
    double paused_until = 0;
    while (rig_step(&r)) {
        if (ng_client_is_paused(rig_actor(&r, 0)->client)) {
            paused_from = paused_from > 0 ? paused_from : rig_seconds(&r);
            paused_until = rig_seconds(&r);
        }
    }
    cr_assert(fabs(paused_from - 10) < 0.1 && fabs(paused_until - 15) < 0.1, "%g to %g", paused_from,
              paused_until);
    cr_assert_float_eq(rig_seconds(&r), 25, 0.3);
    rig_free(&r);
}

static void assert_kilobits_below(const char *scenario, double limit)
{
    rig r = rig_start((rig_desc){scenario, {200, 20, 5, 0}});
    rig_finish(&r);
    const ng_client_stats start = rig_actor(&r, 0)->at_start;
    const double up = (double)(rig_stats(&r, 0).bytes_up - start.bytes_up) * 8e-3 / rig_seconds(&r);
    const double down = (double)(rig_stats(&r, 0).bytes_down - start.bytes_down) * 8e-3 / rig_seconds(&r);
    cr_assert(up < limit && down < limit && up > 0 && down > 0, "%g up, %g down", up, down);
    rig_free(&r);
}

Test(prediction, a_drag_is_cheap_and_rest_is_nearly_free)
{
    assert_kilobits_below(ONE_CRATE "player a\n" SELECT_CRATE "grab rotate-z\nturn 3600 600\nrelease", 32);
    assert_kilobits_below(ONE_CRATE "player a\nwait 1800\nplayer b\nwait 1800", 2);
}

Test(prediction, a_large_world_is_joined_over_a_terrible_link_with_steady_progress)
{
    ng_random random = {.seed = 21};
    ng_map_builder map = floor_map();
    for (int i = 0; i < 2000; i++) {
        const ng_dvec foot = ng_add(ng_dv(2000, 2000, 1000), random_vector(&random, 1000));
        ng_map_builder_add_wall(
            &map, foot, ng_add(foot, ng_add(ng_dv(40, 40, 40), random_vector(&random, 30))), 4, "wall");
    }
    ng_level *level = finish_level(&map);
    ng_error error;
    ng_scenario *scenario = ng_scenario_parse("s", BUSY, &error);
    rig r = {
        level, scenario,
        ng_simulation_create(&(ng_simulation_desc){scenario, level, .faults = {500, 100, 25, 0}}, &error)};
    double progress = 0;
    int advances = 0;
    while (rig_step(&r) && r.sim->runner->phase == NG_RUNNER_JOINING) {
        CHECK(rig_stats(&r, 0).progress >= progress, "progress went back");
        advances += rig_stats(&r, 0).progress > progress;
        progress = rig_stats(&r, 0).progress;
    }
    cr_assert(advances > 20 && r.sim->now < 20 * NG_SECOND, "%d advances in %g s", advances,
              ng_time_to_seconds(r.sim->now));
    rig_finish(&r);
    cr_assert(rig_stats(&r, 0).mispredictions == 0 && rig_world(&r, 0)->level->brushes.count == 2001);
    rig_free(&r);
}

Test(prediction, a_step_in_latency_loses_no_snapshot)
{
    rig r =
        rig_start((rig_desc){ONE_CRATE "player a\n" SELECT_CRATE "grab move-x\nrepeat 10\n"
                                       "link 10 0 0\ndrag 60 0 0 120\nlink 900 0 0\ndrag -60 0 0 120\nend\n"
                                       "release\nwait 120"});
    rig_finish(&r);
    const ng_arrivals snapshots = rig_stats(&r, 0).snapshots;
    cr_assert(snapshots.sent > 900 && snapshots.arrived == snapshots.sent, "%d of %d", (int)snapshots.arrived,
              (int)snapshots.sent);
    cr_assert_eq(rig_stats(&r, 0).mispredictions, 0);
    rig_free(&r);
}

static void drag_for_an_hour(int drift_percent)
{
    char scenario[256];
    snprintf(scenario, sizeof(scenario),
             ONE_CRATE "player a\nfps 100\ndrift %d\n" SELECT_CRATE "grab move-x\nrepeat 1800\n"
                       "drag 60 0 0 60\ndrag -60 0 0 60\nend\nrelease",
             drift_percent);
    rig r = rig_start((rig_desc){scenario, {.rtt_ms = 200}});
    while (rig_step(&r))
        CHECK(rig_stats(&r, 0).unconfirmed <= 24, "%zu commands wait after %g s",
              rig_stats(&r, 0).unconfirmed, rig_seconds(&r));
    rig_finish(&r);
    cr_assert_float_eq(rig_seconds(&r), 3600.0 * 100 / (100 + drift_percent), 2);
    cr_assert(rig_stats(&r, 0).mispredictions == 0 && rig_stats(&r, 0).response_ticks == 0);
    rig_free(&r);
}

Test(prediction, a_clock_that_gains_one_percent_builds_no_queue_in_an_hour)
{
    drag_for_an_hour(1);
}

Test(prediction, a_clock_that_loses_one_percent_builds_no_queue_in_an_hour)
{
    drag_for_an_hour(-1);
}
