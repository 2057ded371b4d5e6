// A server that is left running, on a simulated clock with a real world file.
#include "server/hosting.h"
#include "shared/os/clock.h"
#include "tests/support/heap.h"
#include "tests/support/hosts.h"
#include "tests/support/rig.h"
#include "tools/lagsim/network.h"

HOSTING_SUITE(endurance);

#define VISITORS 4
#define REGULARS 12
#define HOUR (3600 * NG_SECOND)

typedef struct visit {
    ng_client *client;
    bool edits, vanishes;
    ng_time until;
} visit;

typedef struct room {
    ng_hosting hosting;
    ng_time now;
    ng_random random;
} room;

/// Regulars edit. Strangers, each of whom comes only once, look.
static visit arrive(room *r)
{
    const bool edits = random_below(&r->random, 2) == 0;
    const ng_address_text address = ng_address_format(ng_server_address(r->hosting.server));
    const ng_key identity = {{edits ? (uint8_t)(1 + random_below(&r->random, REGULARS)) : 0}};
    const ng_client_desc desc = {
        {address.text, {60, 10, 3}, ng_random_bits(&r->random), true, .credentials.identity = identity}};
    const bool vanishes = random_below(&r->random, 4) == 0;
    return (visit){ng_client_create(&desc, r->now), edits, vanishes,
                   r->now + (3 + random_below(&r->random, 6)) * NG_SECOND};
}

/// Each placement is taken back, so the world stays the same size.
static void run_visit(room *r, visit *v)
{
    ng_client_receive(v->client, r->now);
    CHECK(ng_client_state_of(v->client) != NG_CLIENT_FAILED, "%s", ng_client_error(v->client)->message);
    if (v->edits && ng_client_state_of(v->client) == NG_CLIENT_PLAYING && r->now + 2 * NG_SECOND < v->until &&
        random_below(&r->random, 10) == 0) {
        const ng_dvec at = random_vector(&r->random, 3000);
        client_place(v->client, at.x, at.y);
        ng_client_act(v->client, NG_ACTION_UNDO);
    }
    ng_client_present(v->client);
    if (r->now > v->until && !v->vanishes)
        ng_client_leave(v->client);
    if (r->now > v->until + NG_SECOND) {
        ng_client_destroy(v->client);
        v->client = NULL;
    }
}

static void pass_time(room *r, ng_time span)
{
    ng_network_set_time(r->now += span);
    ng_server_update(r->hosting.server, r->now);
}

/// A few come at once, and then the room is empty until the next quarter of an hour.
static void run_quarter(room *r)
{
    const ng_time end = r->now + HOUR / 4;
    visit visits[VISITORS];
    for (size_t i = 0; i < VISITORS; i++)
        visits[i] = arrive(r);
    for (bool is_anyone_here = true; is_anyone_here; pass_time(r, NG_SEND_INTERVAL)) {
        is_anyone_here = false;
        for (visit *v = visits; v < visits + VISITORS; v++) {
            is_anyone_here = is_anyone_here || v->client != NULL;
            if (v->client != NULL)
                run_visit(r, v);
        }
    }
    while (r->now < end)
        pass_time(r, 5 * NG_SECOND);
}

Test(endurance, a_week_of_players_coming_and_going_leaves_memory_flat)
{
    ng_error error;
    room r = {.now = NG_SECOND, .random.seed = 7};
    write_floor_map("floor.map", "");
    ng_network_start(r.now);
    cr_assert(ng_hosting_load(&r.hosting, (ng_level_files){"floor.map"}, &(ng_saving_flags){"w.db"}, NULL,
                              &error) &&
                  ng_hosting_start(&r.hosting, (ng_level_files){0}, (ng_server_desc){0},
                                   (ng_store_desc){.backups = 2, .backup_seconds = 1}, &error),
              "%s", error.message);
    size_t days[7];
    for (size_t day = 0; day < NG_COUNT(days); day++) {
        for (int quarter = 0; quarter < 96; quarter++)
            run_quarter(&r);
        for (; ng_server_is_busy(r.hosting.server); ng_clock_sleep(NG_MILLISECOND))
            pass_time(&r, 0);
        cr_assert(ng_server_is_quiet(r.hosting.server) &&
                  ng_server_world(r.hosting.server)->players.count == 0);
        ng_clock_sleep(NG_SECOND / 4); // for the store to come to rest
        // SQLite's cache grows with the file, up to a limit of its own.
        days[day] = allocated_bytes() - (size_t)sqlite3_memory_used();
    }
    const ng_server_stats stats = ng_server_statistics(r.hosting.server);
    cr_log_info("%d joins and %d commands; %zu KB after a day, %zu after two, %zu after seven; SQLite %d KB",
                (int)stats.joins, (int)stats.commands, days[0] / 1024, days[1] / 1024, days[6] / 1024,
                (int)(sqlite3_memory_used() / 1024));
    cr_assert(stats.joins >= UINT64_C(7) * 96 * VISITORS && stats.commands > 20000);
    cr_assert_lt(days[6], days[0] + 48000, "%zu bytes after a day, and %zu after seven", days[0], days[6]);
    cr_assert_lt(sqlite3_memory_used(), 4 << 20);
    cr_assert(ng_hosting_close(&r.hosting, &error));
    ng_network_stop();
}

Test(endurance, an_empty_server_and_one_with_idle_players_seldom_ask_to_be_woken)
{
    rig r = rig_start((rig_desc){"player a\nwait 1200\nplayer b\nwait 1200"});
    double wakes = 0;
    while (rig_step(&r))
        wakes += rig_seconds(&r) > 2
                     ? 1000.0 / NG_SIMULATION_STEPS_PER_SECOND / ng_server_timeout_ms(r.sim->server)
                     : 0;
    cr_assert_lt(wakes / 18, 50, "%g times a second", wakes / 18);
    ng_scenario_runner_leave(r.sim->runner);
    for (int step = 0; step < 20; step++)
        ng_simulation_step(r.sim);
    cr_assert_eq(ng_server_timeout_ms(r.sim->server), 1000);
    rig_free(&r);
}

Test(endurance, one_who_edits_a_thousand_props_without_a_pause_is_slowed_and_nobody_else_is)
{
    rig r = rig_start(
        (rig_desc){"prop crate 0 0 16\nplayer honest\n" SELECT_CRATE
                   "repeat 10\ngrab move-x\ndrag 1 0 0 118\nrelease\nend\n"
                   "player flood\ngoto 3000 3000 200\nwait 60\nselect all\nrepeat 600\ndelete\nundo\nend",
                   {100}});
    rig_hush(&r);
    for (int i = 0; i < 1000; i++)
        ng_server_spawn(
            r.sim->server,
            (ng_prop){.kind = 0, .pose = {ng_point_from(ng_dv(3000 + i, 3000, 16)), NG_NO_ROTATION}});
    size_t worst = 0;
    while (rig_step(&r) && rig_seconds(&r) < 5)
        worst = rig_stats(&r, 0).unconfirmed > worst ? rig_stats(&r, 0).unconfirmed : worst;
    cr_assert(rig_stats(&r, 1).unconfirmed > 80, "it was not slowed");
    cr_assert(worst < 40 && rig_stats(&r, 0).mispredictions == 0, "%zu commands waited", worst);
    rig_free(&r);
}
