#include "tools/bench/tick/trial.h"

#include "client/script/neighbours.h"
#include "server/hosting.h"
#include "shared/os/clock.h"
#include "tools/bench/tick/bare.h"

#define SETTLING_TICKS (6 * NG_TICKS_PER_SECOND)
#define QUIET_MS 200 // for the thread that saves to give back its memory
#define WORLD_FILE "bench.db"

typedef struct trial {
    ng_hosting hosting;
    ng_load_test *load_test;
    ng_bare *bare;
    ng_neighbours neighbours;
    int64_t tick;
    ng_host_core *core;
    ng_meters *meters; // of the tick under way
    ng_trial_result *result;
} trial;

static ng_time now_of(const trial *t)
{
    return t->tick * ng_ticks_to_time(1); // all alike, so that every client finds a new tick in each
}

static void update_server(void *context)
{
    const trial *t = context;
    ng_meters_start(t->meters);
    ng_server_update(t->hosting.server, now_of(t));
    ng_meters_stop();
}

static void run_tick(trial *t, ng_meters *meters)
{
    t->tick++;
    t->meters = meters;
    ng_load_test_update(t->load_test, now_of(t));
    ng_host_core_run(t->core, update_server, t);
}

static bool open_server(trial *t, const ng_trial_desc *desc, ng_error *error)
{
    const ng_saving_flags saving = {.world = WORLD_FILE};
    const ng_server_desc server = {.max_players = (uint32_t)desc->players};
    if (!ng_hosting_load(&t->hosting, (ng_level_files){.map = desc->map}, &saving, NULL, error) ||
        !ng_hosting_start(&t->hosting, (ng_level_files){0}, server, (ng_store_desc){0}, error))
        return false;
    ng_meters meters = {.weighs_heap = true};
    ng_meters_start(&meters);
    ng_server_scatter(t->hosting.server, desc->props);
    for (int quiet = 0; quiet < QUIET_MS; quiet += !ng_server_is_busy(t->hosting.server)) {
        ng_server_update(t->hosting.server, now_of(t));
        ng_clock_sleep(NG_MILLISECOND);
    }
    ng_meters_stop();
    t->result->bytes_for_a_prop = (double)meters.heap_growth / ng_max((double)desc->props, 1);
    return true;
}

static bool join_bots(trial *t, ng_error *error)
{
    ng_meters meters = {.weighs_heap = true};
    for (int settled = 0; settled < SETTLING_TICKS && t->load_test->error == NULL;
         settled += t->load_test->joined == t->load_test->desc.players)
        run_tick(t, &meters);
    t->result->bytes_for_a_player = (double)meters.heap_growth / (double)t->load_test->desc.players;
    return t->load_test->error == NULL || ng_fail(error, "%s", t->load_test->error->message);
}

static bool measure(trial *t, int ticks, ng_error *error)
{
    ng_trial_result *result = t->result;
    ng_load_test_start_tally(t->load_test);
    ng_neighbours_start(&t->neighbours, t->load_test);
    for (int i = 0; i < ticks; i++) {
        const ng_server_stats before = ng_server_statistics(t->hosting.server);
        const ng_meters earlier = result->server;
        run_tick(t, &result->server);
        const ng_server_stats after = ng_server_statistics(t->hosting.server);
        const double bare = ng_bare_match(t->bare, t->core, &before, &after);
        if (bare < 0)
            return ng_fail(error, "bare ENet moved another number of datagrams than the server did");
        result->bare_work += bare;
        result->longest_tick = ng_max(result->longest_tick, result->server.work - earlier.work);
        result->allocating_ticks += result->server.allocations != earlier.allocations;
        result->datagrams +=
            after.datagrams_in + after.datagrams_out - before.datagrams_in - before.datagrams_out;
    }
    result->load_test = ng_load_test_count(t->load_test);
    result->near_share = ng_neighbours_least_share(&t->neighbours);
    return true;
}

static bool finish(trial *t, uint64_t hash, ng_error *error)
{
    ng_meters unused = {0};
    ng_load_test_finish(t->load_test);
    while (!ng_load_test_is_confirmed(t->load_test))
        run_tick(t, &unused);
    return (t->load_test->error == NULL || ng_fail(error, "%s", t->load_test->error->message)) &&
           (ng_server_world(t->hosting.server)->hash == hash ||
            ng_fail(error, "the world did not end as it began"));
}

static bool play(trial *t, const ng_trial_desc *desc, ng_error *error)
{
    const ng_address_text address = ng_address_format(ng_server_address(t->hosting.server));
    const uint64_t hash = ng_server_world(t->hosting.server)->hash;
    t->load_test = ng_load_test_create(
        &(ng_load_test_desc){{address.text, {.rtt_ms = desc->rtt_ms}, .retries_first_connect = true},
                             t->hosting.file.level,
                             desc->players,
                             {&t->neighbours, ng_neighbours_hear}});
    t->bare = ng_bare_create(desc->players, error);
    const bool is_done =
        t->bare != NULL && join_bots(t, error) && measure(t, desc->ticks, error) && finish(t, hash, error);
    ng_neighbours_free(&t->neighbours);
    ng_bare_destroy(t->bare);
    ng_load_test_destroy(t->load_test);
    return is_done;
}

bool ng_trial_run(const ng_trial_desc *desc, ng_trial_result *result, ng_error *error)
{
    *result = (ng_trial_result){0};
    trial t = {.tick = NG_TICKS_PER_SECOND, .core = desc->core, .result = result};
    const bool is_done = open_server(&t, desc, error) && play(&t, desc, error);
    const bool is_saved = ng_hosting_close(&t.hosting, error);
    remove(WORLD_FILE);
    return is_done && is_saved;
}
