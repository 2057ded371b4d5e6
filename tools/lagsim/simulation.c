#include "tools/lagsim/simulation.h"

#include "tools/lagsim/network.h"

/// ENet takes a time of 0 to mean never.
#define FIRST_STEP NG_SIMULATION_STEPS_PER_SECOND

/// Joining has no deadline, but a link that passes nothing must not keep the program for ever.
#define HOPELESS (3600 * NG_SECOND)

static void set_clock(ng_simulation *simulation, int64_t steps)
{
    simulation->steps = steps;
    simulation->now =
        (steps * NG_SECOND + NG_SIMULATION_STEPS_PER_SECOND - 1) / NG_SIMULATION_STEPS_PER_SECOND;
    ng_network_set_time(simulation->now);
}

ng_simulation *ng_simulation_create(const ng_simulation_desc *desc, ng_error *error)
{
    if (!ng_scenario_check_kinds(desc->scenario, desc->level, error))
        return NULL;
    ng_simulation *simulation = ng_alloc(1, sizeof(*simulation));
    ng_network_start(0);
    set_clock(simulation, FIRST_STEP);
    // Room for a client whose handshake was lost to call again, before the first call has timed out.
    const size_t room = 2 * desc->scenario->timelines.count + 8;
    const ng_server_desc server = {desc->level,
                                   .max_players = room < NG_MOST_PLAYERS ? (uint32_t)room : NG_MOST_PLAYERS};
    simulation->server = ng_server_create(&server, error);
    if (simulation->server == NULL) {
        ng_simulation_destroy(simulation);
        return NULL;
    }
    NG_EACH (const ng_instruction, prop, desc->scenario->props)
        ng_server_spawn(simulation->server, ng_instruction_fixture(prop, desc->level));
    const ng_address_text address = ng_address_format(ng_server_address(simulation->server));
    const ng_troupe_desc troupe = {desc->scenario,
                                   .connection = {address.text, desc->faults, desc->seed, .patient = true},
                                   .no_predict = desc->no_predict, .log = desc->log};
    simulation->troupe = ng_troupe_create(&troupe, simulation->now);
    return simulation;
}

void ng_simulation_destroy(ng_simulation *simulation)
{
    if (simulation == NULL)
        return;
    ng_troupe_destroy(simulation->troupe);
    ng_server_destroy(simulation->server);
    ng_network_stop();
    free(simulation);
}

void ng_simulation_step(ng_simulation *simulation)
{
    set_clock(simulation, simulation->steps + 1);
    ng_troupe_update(simulation->troupe, simulation->now);
    ng_server_update(simulation->server, simulation->now);
}

void ng_simulation_run(ng_simulation *simulation)
{
    while (simulation->troupe->phase < NG_TROUPE_DONE) {
        ng_simulation_step(simulation);
        if (simulation->troupe->phase == NG_TROUPE_JOINING && simulation->now > HOPELESS)
            ng_troupe_fail(simulation->troupe,
                           "the link loses too much: the players had not joined after a simulated hour");
    }
}

ng_report ng_simulation_report(const ng_simulation *simulation)
{
    ng_report report = {simulation->troupe, ng_server_world(simulation->server), .converged = true};
    NG_EACH (const ng_actor, actor, simulation->troupe->actors)
        report.converged =
            report.converged && ng_client_scene(actor->client)->world->hash == report.world->hash;
    return report;
}
