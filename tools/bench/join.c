// How long it takes to join a large world on the simulated network, beside the time that the link needs for
// the bytes; and what a player who is already there notices of it.
#include "shared/map/level_codec.h"
#include "shared/net/protocol/reliable_messages.h"
#include "tools/bench/bench.h"
#include "tools/bench/scratch.h"
#include "tools/lagsim/simulation.h"

#define PROPS 100000
#define SEEDS 10
#define KBITS 20000.0
#define STEPS_PER_FRAME (NG_SIMULATION_STEPS_PER_SECOND / 60)
#define RESIDENT \
    "player ana\norigin start\ntool place crate\nrepeat 100000\naim 96 -48 -48 30\naim 96 48 -48 30\nend\n"

typedef struct outcome {
    double seconds, bytes;
    double longest_update;
    size_t most_unconfirmed, progress_steps;
} outcome;

static void step(ng_simulation *simulation, outcome *o)
{
    const ng_client *resident = simulation->runner->actors.items[0].client;
    // The resident's frame is in this too, and is small.
    const double start = ng_bench_work();
    ng_simulation_step(simulation);
    o->longest_update = ng_max(o->longest_update, ng_bench_work() - start);
    const size_t unconfirmed = ng_client_statistics(resident).unconfirmed;
    o->most_unconfirmed = unconfirmed > o->most_unconfirmed ? unconfirmed : o->most_unconfirmed;
}

static void run_frame(ng_simulation *simulation, ng_client *client, outcome *o)
{
    for (int i = 0; i < STEPS_PER_FRAME; i++) {
        step(simulation, o);
        ng_relay_pump(ng_client_relay(client), simulation->now);
    }
    const double progress = ng_client_statistics(client).progress;
    ng_client_receive(client, simulation->now);
    ng_client_present(client);
    o->progress_steps += ng_client_statistics(client).progress > progress;
}

static bool join(ng_simulation *simulation, uint64_t seed, bool uses_cache, outcome *o)
{
    const ng_address_text address = ng_address_format(ng_server_address(simulation->server));
    const ng_connection_desc connection = {
        address.text, {100, .loss_percent = 1, .cap_kbits = KBITS}, seed, .caches_maps = uses_cache};
    const ng_time start = simulation->now;
    ng_client *client = ng_client_create(&(ng_client_desc){.connection = connection}, start);
    while (ng_client_state_of(client) < NG_CLIENT_PLAYING)
        run_frame(simulation, client, o);
    o->seconds = ng_time_to_seconds(simulation->now - start);
    o->bytes = (double)ng_client_statistics(client).bytes_down;
    const bool agrees = ng_client_state_of(client) == NG_CLIENT_PLAYING &&
                        ng_client_scene(client)->world->hash == ng_server_world(simulation->server)->hash;
    ng_client_leave(client);
    while (ng_client_state_of(client) < NG_CLIENT_LEFT)
        run_frame(simulation, client, &(outcome){0});
    ng_client_destroy(client);
    return agrees;
}

static bool print_row(ng_simulation *simulation, const char *name, bool uses_cache, double payload)
{
    outcome worst = {0};
    double seconds = 0;
    double bytes = 0;
    size_t progress_steps = SIZE_MAX;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        outcome o = {.longest_update = worst.longest_update, .most_unconfirmed = worst.most_unconfirmed};
        if (!join(simulation, seed, uses_cache, &o))
            return false;
        seconds += o.seconds / SEEDS;
        bytes += o.bytes / SEEDS;
        progress_steps = o.progress_steps < progress_steps ? o.progress_steps : progress_steps;
        o.seconds = ng_max(o.seconds, worst.seconds);
        worst = o;
    }
    const double needed = payload * (NG_SEGMENT_SIZE + NG_DATAGRAM_OVERHEAD) / NG_SEGMENT_SIZE;
    const double link_seconds = needed * 8 / 1000 / KBITS;
    printf("%-12s %7.2f %5.2f %6.2f %6.2f %5.2f %7.2f %8zu %11zu %7.1f\n", name, needed / 1e6, bytes / 1e6,
           link_seconds, seconds, seconds / link_seconds, worst.seconds, progress_steps,
           worst.most_unconfirmed, worst.longest_update * 1000);
    return true;
}

static bool print_table(ng_simulation *simulation)
{
    ng_server_scatter(simulation->server, PROPS);
    while (simulation->runner->phase == NG_RUNNER_JOINING)
        ng_simulation_step(simulation);
    outcome alone = {0};
    for (int i = 0; i < 5 * NG_SIMULATION_STEPS_PER_SECOND; i++)
        step(simulation, &alone);
    const ng_bytes level = ng_level_encode(simulation->desc.level);
    const ng_bytes props = ng_world_write_events(ng_server_world(simulation->server));
    printf(
        "%d props at 100 ms, 1%% loss and 20 Mbit/s, at 60 frames a second; means and worst cases of %d "
        "seeds.\n"
        "Megabytes needed, with headers, and sent; the seconds that the link needs, and that the join "
        "took;\n"
        "how often the progress moved; a resident's most unconfirmed commands; the longest update, in ms.\n\n"
        "              needed  sent   link   join ratio   worst progress unconfirmed  update\n"
        "%-12s %62zu %7.1f\n",
        PROPS, SEEDS, "nobody joins", alone.most_unconfirmed, alone.longest_update * 1000);
    const bool agree = print_row(simulation, "first join", false, (double)(level.count + props.count)) &&
                       join(simulation, 0, true, &alone) &&
                       print_row(simulation, "map cached", true, (double)props.count);
    free(level.items);
    free(props.items);
    return agree && ng_client_statistics(simulation->runner->actors.items[0].client).mispredictions == 0;
}

static bool run(const ng_level *level, ng_error *error)
{
    ng_scenario *scenario = ng_scenario_parse("the resident", RESIDENT, error);
    const ng_simulation_desc desc = {scenario, level, .faults = {.rtt_ms = 50}};
    ng_simulation *simulation = scenario != NULL ? ng_simulation_create(&desc, error) : NULL;
    const bool is_done = simulation != NULL &&
                         (print_table(simulation) || ng_fail(error, "a player's world was not the server's"));
    ng_simulation_destroy(simulation);
    ng_scenario_destroy(scenario);
    return is_done;
}

int main(int argc, char **argv)
{
    const ng_program program = {"bench-join", "[MAP]",
                                "Times joining 100,000 props on MAP, or on a made-up one.",
                                .most_operands = 1};
    ng_error error;
    ng_level *level = ng_bench_level(ng_program_parse(&program, argc, argv).items[0], &error);
    ng_scratch scratch = {{0}};
    const bool done = level != NULL && ng_scratch_enter(&scratch, &error) && run(level, &error);
    ng_scratch_remove(&scratch);
    ng_level_destroy(level);
    return (int)ng_program_finish(&program, done, &error);
}
