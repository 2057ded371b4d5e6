#include "tools/bot/load.h"

#include "shared/os/clock.h"
#include "shared/os/file.h"
#include "shared/os/json.h"
#include "shared/os/signals.h"

#include <stdio.h>

#define FRAME (2 * NG_MILLISECOND)

/// For everyone to find a spot, and for an overloaded server to settle on a rate.
#define WARMING_UP (4 * NG_SECOND)
#define LONGEST_FINISH (30 * NG_SECOND)

// After a signal to stop, beyond the link's round trip.
#define LONGEST_STOPPING (4 * NG_SECOND)
#define LONGEST_SILENCE NG_SECOND

/// With fewer than this share of its frames run, the figures tell of this machine and not of the server.
#define ENOUGH_FRAMES 0.9

/// A client that joins only to get the level for the bots, and leaves again so that it takes no player's
/// slot.
static ng_client *fetch_level(const ng_connection_desc *connection, ng_error *error)
{
    ng_client *first_client =
        ng_client_create(&(ng_client_desc){*connection, .hello.name = {"load 1"}}, ng_clock_now());
    bool has_joined = false;
    while (ng_client_state_of(first_client) < NG_CLIENT_LEFT) {
        ng_client_receive(first_client, ng_clock_now());
        ng_client_present(first_client);
        has_joined = has_joined || ng_client_state_of(first_client) == NG_CLIENT_PLAYING;
        if (has_joined || ng_signals_stop_requested())
            ng_client_leave(first_client);
        ng_clock_sleep(FRAME);
    }
    if (!has_joined)
        ng_fail(error, "%s",
                ng_signals_stop_requested() ? "stopped while joining"
                                            : ng_client_error(first_client)->message);
    else if (ng_client_self(first_client)->status.is_viewer)
        ng_fail(error, "the server lets this bot only look, and the load is of edits");
    else
        return first_client;
    ng_client_destroy(first_client);
    return NULL;
}

static void run_frame(ng_load_test *load_test)
{
    const ng_time now = ng_clock_now();
    ng_load_test_update(load_test, now);
    ng_clock_sleep(now + FRAME - ng_clock_now());
}

static bool may_go_on(const ng_load_test *load_test)
{
    return load_test->error == NULL && !ng_signals_stop_requested();
}

static void run_for(ng_load_test *load_test, ng_time span)
{
    for (const ng_time end = ng_clock_now() + span; ng_clock_now() < end && may_go_on(load_test);)
        run_frame(load_test);
}

static void print_json(const ng_load_test_tally *t, size_t players, size_t props)
{
    ng_json_print(json_pack(
        "{sI sI sI sI so sb sI s{so so so} s{so so} so s{so so}}", "players", (json_int_t)players, "dragging",
        (json_int_t)t->dragging, "placing", (json_int_t)t->placing, "props", (json_int_t)props, "seconds",
        ng_json_number(t->seconds), "overloaded", t->slowdown > 1, "slowdown", (json_int_t)t->slowdown,
        "commands_per_second", "least", ng_json_number(t->least_commands), "mean",
        ng_json_number(t->mean_commands), "most", ng_json_number(t->most_commands), "confirmation_ms", "mean",
        ng_json_number(t->mean_wait_ms), "most", ng_json_number(t->longest_wait_ms), "kbits_up",
        ng_json_number(t->mean_kbits_up), "kbits_down", "mean", ng_json_number(t->mean_kbits_down), "most",
        ng_json_number(t->most_kbits_down)));
}

static void print_table(const ng_load_test_tally *t, size_t players, size_t props)
{
    printf("%zu players for %.1f s among %zu props: %zu dragging and %zu placing\n", players, t->seconds,
           props, t->dragging, t->placing);
    if (t->slowdown > 1)
        printf("The server was overloaded, and slowed everyone to 1/%u of the usual rate.\n", t->slowdown);
    else
        puts("The server was not overloaded.");
    printf("\nfor one player        least     mean     most\n"
           "commands a second  %8.1f %8.1f %8.1f\n"
           "ms to confirm one           %8.1f %8.1f\n"
           "kbit/s up                   %8.1f\n"
           "kbit/s down                 %8.1f %8.1f\n",
           t->least_commands, t->mean_commands, t->most_commands, t->mean_wait_ms, t->longest_wait_ms,
           t->mean_kbits_up, t->mean_kbits_down, t->most_kbits_down);
}

static void measure(ng_load_test *load_test, const ng_load_desc *desc, size_t props)
{
    while (load_test->joined < desc->players && may_go_on(load_test))
        run_frame(load_test);
    run_for(load_test, WARMING_UP);
    ng_load_test_start_tally(load_test);
    run_for(load_test, (ng_time)(desc->seconds * NG_SECOND));
    if (!may_go_on(load_test))
        return;
    const ng_load_test_tally tally = ng_load_test_count(load_test);
    (desc->json ? print_json : print_table)(&tally, desc->players, props);
    if (tally.mean_frames < ENOUGH_FRAMES * NG_TICKS_PER_SECOND)
        fprintf(stderr,
                "warning: this machine ran each player only %.0f times a second, so the load was too light; "
                "share the players among several bots\n",
                tally.mean_frames);
}

/// Once asked to stop, it waits only briefly, and only for a server that goes on confirming commands.
static bool wait_for_confirmation(ng_load_test *load_test, ng_error *error)
{
    const ng_time trip =
        (ng_time)ng_link_faults_longest_trip_ms(&load_test->desc.connection.faults) * NG_MILLISECOND;
    const ng_time began = ng_clock_now();
    ng_time confirmed_at = began;
    while (!ng_load_test_is_confirmed(load_test)) {
        const uint64_t confirmations = load_test->waits;
        run_frame(load_test);
        confirmed_at = load_test->waits != confirmations ? load_test->now : confirmed_at;
        const bool is_slow = load_test->now - began > LONGEST_STOPPING + trip ||
                             load_test->now - confirmed_at > LONGEST_SILENCE + trip;
        if (is_slow && ng_signals_stop_requested())
            return ng_fail(error,
                           "stopped before the server had confirmed that the crates were taken away again");
        if (load_test->now - began > LONGEST_FINISH)
            return ng_fail(error, "the server did not confirm that the crates were taken away again");
    }
    return true;
}

static bool finish(ng_load_test *load_test, ng_error *error)
{
    ng_load_test_finish(load_test);
    const bool is_tidy = wait_for_confirmation(load_test, error);
    ng_load_test_leave(load_test);
    while (!ng_load_test_has_left(load_test))
        run_frame(load_test);
    if (load_test->error != NULL)
        return ng_fail(error, "with %zu players in: %s", load_test->joined, load_test->error->message);
    return is_tidy && (!ng_signals_stop_requested() || ng_fail(error, "stopped before the end"));
}

bool ng_load_run(const ng_load_desc *desc, ng_error *error)
{
    ng_file_allow_many();
    ng_client *first_client = fetch_level(&desc->connection, error);
    if (first_client == NULL)
        return false;
    const ng_world *world = ng_client_scene(first_client)->world;
    ng_load_test_desc load_test_desc = {desc->connection, world->level, .players = desc->players};
    load_test_desc.connection.retries_first_connect = true; // an overloaded server may be slow to answer
    load_test_desc.connection.credentials.log = NULL;       // the first client has given any warning
    ng_load_test *load_test = ng_load_test_create(&load_test_desc);
    measure(load_test, desc, world->props.count);
    const bool is_done = finish(load_test, error);
    ng_load_test_destroy(load_test);
    ng_client_destroy(first_client);
    return is_done;
}
