// How much faster than real time the simulator plays one player, beside bare ENet passing as many
// datagrams on the same simulated network.
#include "shared/os/clock.h"
#include "tools/lagsim/network.h"
#include "tools/lagsim/simulation.h"

#include <enet/enet.h>

#define RUNS 3
#define SECONDS 600
#define START "prop crate 0 0 16\nplayer ana\ngoto -90 -160 120\naim 0 0 16\nclick\nrepeat 300\n"

static double play(const char *script, const ng_level *level)
{
    ng_error error;
    ng_scenario *scenario = ng_scenario_parse("benchmark", script, &error);
    const ng_simulation_desc desc = {scenario, level,
                                     .faults = {.rtt_ms = 200, .jitter_ms = 20, .loss_percent = 5}};
    ng_simulation *simulation = scenario != NULL ? ng_simulation_create(&desc, &error) : NULL;
    if (simulation != NULL)
        ng_simulation_run(simulation);
    if (simulation == NULL || !ng_simulation_verdict(simulation, &error)) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
    const double seconds = ng_time_to_seconds(simulation->now - simulation->created_at);
    ng_simulation_destroy(simulation);
    ng_scenario_destroy(scenario);
    return seconds;
}

static void exchange(ENetHost *host, bool sends)
{
    static const uint8_t payload[80];
    if (sends)
        enet_host_broadcast(host, 0,
                            enet_packet_create(payload, sizeof(payload), ENET_PACKET_FLAG_UNSEQUENCED));
    for (ENetEvent event; enet_host_service(host, &event, 0) > 0;)
        if (event.type == ENET_EVENT_TYPE_RECEIVE)
            enet_packet_destroy(event.packet);
}

static double play_bare_enet(void)
{
    ng_network_start(NG_SECOND);
    const ENetAddress loopback = {.host = ng_loopback_address().host};
    ENetHost *hosts[] = {enet_host_create(&loopback, 1, 1, 0, 0), enet_host_create(&loopback, 1, 1, 0, 0)};
    enet_host_connect(hosts[0], &hosts[1]->address, 1, 0);
    for (int64_t step = 0; step < (int64_t)SECONDS * NG_SIMULATION_STEPS_PER_SECOND; step++) {
        ng_network_set_time(NG_SECOND + step * NG_SECOND / NG_SIMULATION_STEPS_PER_SECOND);
        for (size_t i = 0; i < NG_COUNT(hosts); i++)
            exchange(hosts[i], step % (NG_SIMULATION_STEPS_PER_SECOND / 30) == 0);
    }
    enet_host_destroy(hosts[0]);
    enet_host_destroy(hosts[1]);
    ng_network_stop();
    return SECONDS;
}

static void measure(const char *work, const char *script, const ng_level *level)
{
    double best = 0;
    for (int run = 0; run < RUNS; run++) {
        const ng_time start = ng_clock_now();
        const double simulated = script != NULL ? play(script, level) : play_bare_enet();
        best = ng_max(best, simulated / ng_time_to_seconds(ng_clock_now() - start));
    }
    printf("%-28s %8.0f\n", work, best);
}

int main(void)
{
    ng_error error;
    ng_level *level = ng_level_load((ng_level_files){0}, NULL, &error);
    if (level == NULL)
        return 1;
    printf("%-28s %8s\n", "work", "times real time");
    measure("bare ENet", NULL, level);
    measure("one player dragging", START "grab move-x\ndrag 64 0 0 59\ndrag -64 0 0 59\nrelease\nend", level);
    measure("one player placing",
            START "tool place crate\naim -60 60 0 58\nclick\nundo\naim 60 -60 0 59\nend", level);
    ng_level_destroy(level);
    return 0;
}
