// Each fault does what it says to the datagrams, and none of them changes the outcome.
#include "tests/support/rig.h"
#include "tools/lagsim/network.h"

SUITE(faults);

#define DRAGS(count)                                    \
    ONE_CRATE "player a\n" SELECT_CRATE "repeat " count \
              "\ngrab move-x\ndrag 60 0 0 60\ndrag -59 0 0 58\nrelease\nend\n"

typedef struct bare_link {
    ng_relay relay;
    int ends[2]; // the client's, then the server's
    ng_time now;
} bare_link;

static bare_link open_link(ng_link_faults faults)
{
    ng_error error;
    ng_network_start(0);
    bare_link bare = {ng_relay_make(faults, 5)};
    bare.relay.client = bare.relay.server = ng_loopback_address();
    cr_assert(ng_socket_open(&bare.ends[0], &bare.relay.client, &error) &&
              ng_socket_open(&bare.ends[1], &bare.relay.server, &error) &&
              ng_relay_open(&bare.relay, &error));
    return bare;
}

typedef struct tally {
    int arrived, gaps, damaged;
    double mean_delay_ms, longest_delay_ms;
} tally;

/// One datagram a millisecond for 20 s, each of 125 bytes with its headers: 1,000 kbit/s.
static tally send_through(ng_link_faults faults, int from)
{
    bare_link bare = open_link(faults);
    const ng_address entrance = from == 0 ? bare.relay.inner_address : bare.relay.outer_address;
    tally seen = {0};
    for (uint32_t ms = 0, next = 0; ms < 25000; ms++) {
        uint32_t words[25] = {ms, ~ms};
        if (ms < 20000)
            ng_socket_send(bare.ends[from], entrance, words, 97);
        ng_relay_pump(&bare.relay, ms * NG_MILLISECOND);
        for (ng_address sender; ng_socket_receive(bare.ends[!from], &sender, words, 100) > 0;) {
            const uint32_t clean[25] = {words[0], ~words[0]};
            if (memcmp(words, clean, 97) != 0) {
                seen.damaged++;
                continue;
            }
            seen.gaps += words[0] != next;
            next = words[0] + 1;
            seen.mean_delay_ms += (ms - words[0] - seen.mean_delay_ms) / ++seen.arrived;
            seen.longest_delay_ms = ng_max(seen.longest_delay_ms, ms - words[0]);
        }
    }
    ng_relay_close(&bare.relay);
    ng_socket_close(bare.ends[0]);
    ng_socket_close(bare.ends[1]);
    ng_network_stop();
    return seen;
}

Test(faults, bursts_have_the_length_and_the_share_that_were_asked_for)
{
    const tally plain = send_through((ng_link_faults){.loss_percent = 20}, 0);
    const tally bursty = send_through((ng_link_faults){.loss_percent = 20, .burst = 10}, 1);
    cr_assert_float_eq(plain.arrived, 16000, 200);
    cr_assert_float_eq(bursty.arrived, 16000, 700);
    cr_assert_float_eq((20000.0 - plain.arrived) / plain.gaps, 1.25, 0.05);
    cr_assert_float_eq((20000.0 - bursty.arrived) / bursty.gaps, 10, 1.5);
}

Test(faults, each_way_has_its_own_delay_loss_and_cap)
{
    const ng_link_faults faults = {.rtt_ms = 40, .queue_ms = 300, .up = {100, 50}, .down.cap_kbits = 250};
    const tally up = send_through(faults, 0);
    const tally down = send_through(faults, 1);
    cr_assert(up.mean_delay_ms == 120 && up.longest_delay_ms == 120);
    cr_assert_float_eq(up.arrived, 10000, 250);
    cr_assert_float_eq(down.arrived, 5000 + 75, 2); // and what the queue held at the end
    cr_assert_float_eq(down.longest_delay_ms, 20 + 300 + 4, 1);
}

Test(faults, corruption_damages_its_share)
{
    const tally seen = send_through((ng_link_faults){.corrupt_percent = 10}, 0);
    cr_assert_eq(seen.arrived + seen.damaged, 20000);
    cr_assert_float_eq(seen.damaged, 2000, 150);
}

static uint64_t hash_with(const char *trouble)
{
    char scenario[512];
    snprintf(
        scenario, sizeof(scenario),
        ONE_CRATE
        "player a\n%s\n" SELECT_CRATE "repeat 10\ngrab move-x\ndrag 7 0 0 30\nrelease\ngrab rotate-z\n"
        "turn 11 20\nrelease\nundo\nredo\ntool place box\naim -60 0 0 5\nclick\nend\nexpect prop 70 0 16",
        trouble);
    rig r = rig_play(scenario);
    const uint64_t hash = rig_server_world(&r)->hash;
    rig_free(&r);
    return hash;
}

Test(faults, none_changes_the_world_or_causes_a_correction)
{
    const char *const troubles[] = {"fault burst 30\nfault loss 30",
                                    "fault corrupt 30",
                                    "fault duplicate 100",
                                    "fault delay-up 700\nfault loss-down 40",
                                    "fault cap 8",
                                    "fault cap-up 6\nfault queue 100",
                                    "fault cap-down 6",
                                    "drift 10",
                                    "drift -10",
                                    "fps 1",
                                    "fps 10",
                                    "fps 24",
                                    "fps 59.94",
                                    "fps 144",
                                    "fps 1000"};
    const uint64_t expected = hash_with("");
    for (size_t i = 0; i < NG_COUNT(troubles); i++)
        cr_assert_eq(hash_with(troubles[i]), expected, "%s", troubles[i]);
}

Test(faults, each_player_has_a_frame_rate_and_a_clock_of_their_own)
{
    rig r = rig_start((rig_desc){"player a\nfps 7\nwait 600\nplayer b\nfps 333\ndrift 5\nwait 700"});
    int frames[2] = {0};
    ng_time last[2] = {0};
    while (rig_step(&r) && rig_seconds(&r) < 10) {
        for (size_t i = 0; i < 2; i++) {
            frames[i] += ng_client_scene(rig_actor(&r, i)->client)->now != last[i];
            last[i] = ng_client_scene(rig_actor(&r, i)->client)->now;
        }
    }
    cr_assert(abs(frames[0] - 70) <= 2 && abs(frames[1] - 3330) <= 6, "%d and %d", frames[0], frames[1]);
    cr_assert_float_eq(ng_time_to_seconds(last[1] - r.sim->now), 0.5, 0.01);
    rig_free(&r);
}

typedef struct queueing {
    double mean_ms, longest_ms, share_used;
} queueing;

/// Once the senders have had 15 s to find the cap.
static queueing drag_under(ng_link_faults faults, bool upwards, double kbits)
{
    rig r = rig_start((rig_desc){DRAGS("40"), faults});
    const ng_link *link = ng_client_link(rig_actor(&r, 0)->client);
    const ng_way *way = upwards ? &link->up : &link->down;
    while (rig_seconds(&r) < 15)
        rig_step(&r);
    const uint64_t bytes = way->bytes;
    queueing seen = {0};
    for (int steps = 1; rig_step(&r) && rig_seconds(&r) < 75; steps++) {
        const double wait_ms = ng_max((double)(way->busy_until - r.sim->now) / 1000, 0);
        seen.mean_ms += (wait_ms - seen.mean_ms) / steps;
        seen.longest_ms = ng_max(seen.longest_ms, wait_ms);
    }
    seen.share_used = ng_kbits_per_second(way->bytes - bytes, 60 * NG_SECOND) / kbits;
    rig_finish(&r);
    cr_assert(rig_stats(&r, 0).mispredictions == 0 && rig_stats(&r, 0).response_ticks == 0);
    rig_free(&r);
    return seen;
}

Test(faults, each_sender_backs_off_under_a_cap_and_still_uses_most_of_it)
{
    for (int run = 0; run < 12; run++) {
        const bool upwards = run % 2;
        const double kbits = 8 + 6 * (run / 2 % 3);
        ng_link_faults faults = {.rtt_ms = run < 6 ? 50 : 200, .jitter_ms = 10, .queue_ms = 5000};
        (upwards ? &faults.up : &faults.down)->cap_kbits = kbits;
        const queueing seen = drag_under(faults, upwards, kbits);
        cr_assert(seen.mean_ms < faults.queue_ms / 25 && seen.longest_ms < faults.queue_ms / 5 &&
                      seen.share_used > 0.8 && seen.share_used <= 1.01,
                  "run %d: %g ms, at most %g, with %g used", run, seen.mean_ms, seen.longest_ms,
                  seen.share_used);
    }
}

static double snapshots_a_second(rig *r, double from, double until)
{
    while (rig_seconds(r) < from)
        rig_step(r);
    const uint64_t before = rig_stats(r, 0).snapshots.sent;
    while (rig_seconds(r) < until)
        rig_step(r);
    return (double)(rig_stats(r, 0).snapshots.sent - before) / (until - from);
}

Test(faults, the_full_rate_comes_back_when_a_cap_goes_and_loss_alone_never_lowers_it)
{
    rig r =
        rig_start((rig_desc){DRAGS("5") "fault cap 8\nrepeat 10\ngrab move-y\ndrag 9 0 0 118\nrelease\nend\n"
                                        "fault cap 0\ngrab rotate-z\nturn 3000 2400",
                             {100}});
    cr_assert_lt(snapshots_a_second(&r, 20, 30), 12);
    cr_assert_gt(snapshots_a_second(&r, 45, 55), 29.5);
    rig_free(&r);
    r = rig_start((rig_desc){DRAGS("35"), {500, 100, 25, 5}});
    cr_assert_gt(snapshots_a_second(&r, 2, 62), 29.5);
    rig_free(&r);
}

Test(faults, a_low_limit_is_soon_lifted_though_it_lets_few_timestamps_through)
{
    ng_flow_estimator estimator = {.limit = 600, .carried = 650};
    ng_time now = 0;
    while (estimator.limit != 0 && now < 600 * NG_SECOND) {
        ng_flow_count(&estimator, 1000); // the rest of what was sent is lost
        ng_flow_hear(&estimator, (ng_delays){200 * NG_MILLISECOND}, now += 6 * NG_SECOND);
    }
    cr_assert_lt(now, 90 * NG_SECOND);
}

Test(faults, jitter_cannot_hold_the_limit_at_its_lowest)
{
    ng_flow_estimator estimator = {
        .limit = 250, .carried = 270, .has_base = true, .base = {400 * NG_MILLISECOND}};
    ng_time now = 0;
    for (int i = 0; estimator.limit != 0 && i < 100; i++) {
        const ng_time jitter =
            (80 + i % 2 * 30) * NG_MILLISECOND; // too long to raise it, too short to cut it
        ng_flow_count(&estimator, 1000);
        ng_flow_hear(&estimator, (ng_delays){400 * NG_MILLISECOND + jitter, jitter}, now += 6 * NG_SECOND);
    }
    cr_assert_lt(now, 20 * NG_SECOND);
}

Test(faults, counters_that_start_near_their_limits_wrap_in_mid_drag)
{
    const char *scenario = "check invariants\n" DRAGS(
        "10") "expect prop 10 0 16\nplayer b\ngoto 0 300 100\naim 9 9 9 1200\nwait 60\nexpect prop 10 0 16";
    for (uint32_t seconds = 1; seconds <= 13; seconds += 3) {
        rig r = rig_start((rig_desc){scenario, {200, 40, 10, 5}, seconds, .seconds_to_wrap = seconds});
        const ng_status first = ng_client_self(rig_actor(&r, 0)->client)->status;
        double last = 0;
        while (rig_step(&r)) {
            CHECK(fabs(rig_drawn(&r, 1, FIRST_PROP).x - last) < 8, "it jumped at %g s", rig_seconds(&r));
            last = rig_drawn(&r, 1, FIRST_PROP).x;
        }
        rig_finish(&r);
        const ng_status *status = &ng_world_player(rig_server_world(&r), 1)->status;
        cr_assert(first.last_command > UINT32_MAX - 1000 && status->last_command < 2000 &&
                  status->tick < 1300 - 60 * (seconds - 1));
        cr_assert(rig_stats(&r, 0).snapshots.newest < 1000 && r.sim->now / NG_MILLISECOND > UINT32_MAX);
        cr_assert(rig_stats(&r, 0).mispredictions == 0 && rig_stats(&r, 0).response_ticks == 0);
        rig_free(&r);
    }
}

Test(faults, a_prop_that_has_rested_for_70000_ticks_still_moves)
{
    rig_check(ONE_CRATE "player a\n" SELECT_CRATE "wait 70000\ngrab move-x\ndrag 64 0 0 30\nrelease\n"
                        "player b\nwait 70150\nexpect prop 64 0 16");
}

Test(faults, a_cap_that_comes_in_mid_drag_and_a_dead_link_get_little_more_than_they_can_carry)
{
    rig r =
        rig_start((rig_desc){DRAGS("3") "fault cap 8\nrepeat 60\ngrab move-y\ndrag 1 0 0 118\nrelease\nend\n"
                                        "fault cap 0\nwait 600\noutage 3000\ngrab rotate-z\nturn 900 900",
                             {100, .queue_ms = 5000}});
    const ng_link *link = ng_client_link(rig_actor(&r, 0)->client);
    snapshots_a_second(&r, 0, 40);
    uint64_t bytes = link->up.bytes;
    while (rig_step(&r) && link->faults.cap_kbits > 0)
        CHECK(!ng_client_is_paused(rig_actor(&r, 0)->client), "paused at %g s", rig_seconds(&r));
    cr_assert_lt(
        ng_kbits_per_second(link->up.bytes - bytes, r.sim->now - r.sim->runner->started_at - 40 * NG_SECOND),
        8.1);
    snapshots_a_second(&r, 0, rig_seconds(&r) + 25);
    bytes = link->up.bytes;
    snapshots_a_second(&r, 0, rig_seconds(&r) + 30);
    cr_assert_lt(ng_kbits_per_second(link->up.bytes - bytes, 30 * NG_SECOND), 40);
    rig_free(&r);
}
