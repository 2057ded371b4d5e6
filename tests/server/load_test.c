// Many players on one server, on the simulated network.
#include "client/script/neighbours.h"
#include "server/admission/overload.h"
#include "server/server.h"
#include "shared/os/file.h"
#include "shared/session/replicate/interest.h"
#include "tests/support/heap.h"
#include "tests/support/hosts.h"
#include "tests/support/levels.h"
#include "tools/lagsim/network.h"

HOSTING_SUITE(load_test);

#define STEP (NG_SECOND / 120)

static ng_level *level;
static ng_server *server;
static ng_address_text address;
static ng_load_test *load_test;
static ng_neighbours neighbours;
static ng_client *observer; // a whole client
static ng_time now = NG_SECOND;
static uint64_t first_hash;

static void run_for(ng_time span)
{
    for (const ng_time end = now + span; now < end; now += STEP) {
        CHECK(now < 300 * NG_SECOND, "it never ends");
        ng_network_set_time(now);
        ng_load_test_update(load_test, now);
        CHECK(load_test->error == NULL, "%s", load_test->error->message);
        ng_client_receive(observer, now);
        ng_client_present(observer);
        ng_server_update(server, now);
    }
}

static void start_load(ng_server_desc desc, size_t players, ng_link_faults faults)
{
    ng_error error;
    ng_file_allow_many();
    ng_network_start(now);
    desc.level = level = floor_level();
    desc.max_players = players + 1;
    server = ng_server_create(&desc, &error);
    first_hash = ng_server_world(server)->hash;
    address = ng_address_format(ng_server_address(server));
    const ng_connection_desc connection = {address.text, faults, .retries_first_connect = true};
    load_test = ng_load_test_create(
        &(ng_load_test_desc){connection, level, players, {&neighbours, ng_neighbours_hear}});
    observer = ng_client_create(&(ng_client_desc){connection}, now);
    while (load_test->joined < players)
        run_for(STEP);
    run_for(2 * NG_SECOND);
}

/// Those who place have made a crate. Those who drag have also finished a drag of it, and the observer sees
/// it.
static bool has_edited(const ng_bot_behaviour *behaviour)
{
    const ng_step_numbers steps = ng_world_history(ng_server_world(server), behaviour->client->player).steps;
    if (behaviour->places)
        return steps.end - steps.oldest >= 1;
    return steps.end - steps.oldest >= 2 &&
           ng_world_prop(ng_client_scene(observer)->world, behaviour->crate) != NULL;
}

static void wait_for_everyone_to_edit(void)
{
    const ng_time limit = now + 20 * NG_SECOND;
    NG_EACH (const ng_bot, bot, load_test->bots)
        for (; !has_edited(&bot->behaviour); run_for(STEP))
            CHECK(now < limit, "player %u has made no edit", bot->behaviour.client->player);
    cr_assert_neq(ng_server_world(server)->hash, first_hash);
}

/// Asserts that everyone has edited, that every command ran once, and that the observer has the server's
/// world and players.
static void finish_load(void)
{
    wait_for_everyone_to_edit();
    ng_load_test_finish(load_test);
    while (!ng_load_test_is_confirmed(load_test))
        run_for(STEP);
    run_for(5 * NG_SECOND);
    const ng_world *truth = ng_server_world(server);
    const ng_world *seen = ng_client_scene(observer)->world;
    uint64_t made = 0;
    NG_EACH (const ng_bot, bot, load_test->bots) {
        const uint32_t player = bot->behaviour.client->player;
        made += bot->behaviour.client->commands;
        CHECK(ng_world_player(seen, player)->status.last_command ==
                  ng_world_player(truth, player)->status.last_command,
              "the observer is behind on player %u", player);
    }
    cr_assert_eq(ng_server_statistics(server).commands, made);
    cr_assert(truth->hash == first_hash && seen->hash == first_hash);

    const uint64_t before = ng_client_statistics(observer).bytes_down;
    run_for(4 * NG_SECOND);
    cr_assert_leq(ng_kbits_per_second(ng_client_statistics(observer).bytes_down - before, 4 * NG_SECOND), 2);
    ng_client_destroy(observer);
    ng_neighbours_free(&neighbours);
    ng_load_test_destroy(load_test);
    ng_server_destroy(server);
    ng_level_destroy(level);
    ng_network_stop();
}

static ng_load_test_tally tally_for(ng_time span)
{
    ng_load_test_start_tally(load_test);
    ng_neighbours_start(&neighbours, load_test);
    run_for(span);
    return ng_load_test_count(load_test);
}

Test(load_test, each_of_256_stays_within_its_budget_and_always_hears_of_its_eight_nearest)
{
    start_load((ng_server_desc){0}, 256, (ng_link_faults){200, 20, 2});
    const uint64_t datagrams = ng_server_statistics(server).datagrams_out;
    const ng_load_test_tally tally = tally_for(2 * NG_SECOND);
    cr_assert(tally.dragging == 128 && tally.placing == 128, "%zu and %zu", tally.dragging, tally.placing);
    cr_assert(tally.most_kbits_down <= 256 && tally.mean_kbits_down > 200, "%f", tally.most_kbits_down);
    cr_assert_eq(ng_neighbours_least_share(&neighbours), 1);
    cr_assert_gt(tally.mean_commands, 59);
    cr_assert_lt(ng_server_statistics(server).datagrams_out - datagrams, UINT64_C(257) * 2 * 33,
                 "the log rides in snapshots");
    finish_load();
}

Test(load_test, everyone_is_heard_of_on_a_bad_link_too)
{
    start_load((ng_server_desc){0}, 64, (ng_link_faults){500, 100, 25, 5});
    finish_load();
}

Test(load_test, a_bot_that_can_hardly_keep_up_still_takes_back_every_edit)
{
    start_load((ng_server_desc){0}, 8, (ng_link_faults){50});
    for (int stall = 0; stall < 5; stall++) {
        now += 4 * NG_SECOND;
        run_for(STEP);
    }
    run_for(30 * NG_SECOND); // for the pings to settle
    finish_load();
}

/// A machine on which each look at the clock takes this long.
static ng_time work_done, cost_of_a_clock_read;

static ng_time work_clock(void)
{
    return work_done += cost_of_a_clock_read;
}

Test(load_test, the_far_are_heard_of_when_the_nearest_would_fill_every_snapshot)
{
    ng_interest interest = {0};
    ng_client_interest client_interests[13];
    int player_updates[NG_COUNT(client_interests)] = {0};
    for (uint32_t i = 0; i < NG_COUNT(client_interests); i++)
        ng_interest_enter(&interest, &client_interests[i], i + 1);
    for (uint32_t snapshot = 1; snapshot <= 300; snapshot++) {
        const ng_time now = snapshot * NG_SEND_INTERVAL;
        for (uint32_t i = 0; i < NG_COUNT(client_interests); i++)
            ng_interest_encode(
                &interest, &client_interests[i],
                &(ng_player_update){i + 1,
                                    .player_state.status = {.eye.x = (int32_t)i * 6400,
                                                            .input.tool.reach = NG_DEFAULT_REACH,
                                                            .input.widget_scale = NG_WIDGET_SCALE_ONE / 8}},
                NG_PLAYER_MOVED, now);
        uint8_t bytes[1000];
        const size_t room = 3 * (size_t)interest.encoded_players.items[1].size;
        ng_player_updates shown =
            ng_interest_choose(&interest, &client_interests[0], snapshot, bytes, room, now);
        for (ng_player_update player_update; ng_player_updates_next(&shown, &player_update);)
            player_updates[player_update.player - 1]++;
        ng_client_interest_acknowledge(&client_interests[0], snapshot);
    }
    for (size_t i = 0; i < NG_COUNT(client_interests); i++) {
        cr_assert(i == 0 || player_updates[i] >= 4, "player %zu, %d times in ten seconds", i,
                  player_updates[i]);
        ng_client_interest_free(&client_interests[i]);
    }
    ng_interest_free(&interest);
}

Test(load_test, an_overloaded_server_slows_everyone_alike_says_so_and_recovers)
{
    FILE *log = fopen("log", "w");
    start_load((ng_server_desc){.work_clock = work_clock, .log = log}, 32, (ng_link_faults){50});
    cr_assert_eq(tally_for(NG_SECOND).slowdown, 1);
    cost_of_a_clock_read = 400;
    run_for(10 * NG_SECOND);
    const ng_load_test_tally slowed = tally_for(10 * NG_SECOND);
    const ng_server_stats stats = ng_server_statistics(server);
    cr_assert(stats.slowdown > 1 && stats.slowdown < NG_MOST_SLOWDOWN && stats.load < 1, "%u at %f",
              stats.slowdown, stats.load);
    cr_assert_eq(ng_client_statistics(observer).slowdown, stats.slowdown);
    cr_assert(slowed.least_commands > 0.95 * 60 / stats.slowdown &&
                  slowed.most_commands < 1.2 * slowed.least_commands,
              "%f to %f", slowed.least_commands, slowed.most_commands);
    cr_assert_lt(slowed.longest_wait_ms, 50 + 100 * stats.slowdown, "no backlog builds up");
    cost_of_a_clock_read = 0;
    run_for(20 * NG_SECOND);
    cr_assert_eq(tally_for(NG_SECOND).slowdown, 1);
    finish_load();
    fclose(log);
    ng_error error;
    char *said = ng_file_read_text("log", &error);
    assert_mentions(said, "overloaded: every player is slowed to 1/2");
    assert_mentions(said, "no longer overloaded");
    free(said);
}

Test(load_test, a_flood_of_noise_is_no_reason_to_slow_the_players)
{
    ng_overload overload = {0};
    for (ng_time time = 0; time < 20 * NG_SECOND; time += NG_MILLISECOND) {
        overload.busy += NG_MILLISECOND;
        overload.for_players += NG_MILLISECOND / 10;
        ng_overload_update(&overload, time, NULL);
    }
    cr_assert(overload.load > 0.99 && overload.level == 0);
}

Test(load_test, a_prop_takes_under_256_bytes)
{
    ng_error error;
    level = floor_level();
    server = ng_server_create(&(ng_server_desc){level}, &error);
    const size_t before = allocated_bytes();
    ng_server_scatter(server, 100000);
    ng_server_update(server, now);
    cr_assert_eq(ng_server_world(server)->props.count, 100000);
    cr_assert_lt((allocated_bytes() - before) / 100000, 256);
    ng_server_destroy(server);
    ng_level_destroy(level);
}

Test(load_test, the_bot_loads_a_real_server_and_leaves_its_world_as_it_was)
{
    server_process host = server_start("--world", "w.db", "--scatter", "500", "--max-players", "6");
    const uint64_t hash = hash_in(ctl("status"));
    process bot = process_start(
        ARGS(BOT_PROGRAM, "--connect", host.address, "--load", "6", "--seconds", "1", "--json"));
    while (number_in(ctl("status"), "props") == 503)
        cr_assert_not(process_has_ended(&bot), "the load made no edit");
    json_t *report = process_json(&bot);
    cr_assert_gt(json_number_value(json_object_get(json_object_get(report, "commands_per_second"), "mean")),
                 1);
    cr_assert_eq(number_in(report, "props"), 503);
    cr_assert_eq(hash_in(ctl("status")), hash);
    assert_fails(ARGS(BOT_PROGRAM, "--connect", host.address, "--load", "7"), 1,
                 "is full: it takes 6 players");
    cr_assert_eq(hash_in(ctl("status")), hash);
    server_stop(&host);
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--world", "w.db", "--scatter", "5"), 1,
                 "would litter a world");
}
