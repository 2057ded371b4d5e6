#include "tools/lagsim/simulation.h"

#include "server/map_file.h"
#include "shared/os/file.h"
#include "tools/lagsim/network.h"

/// Joining has no deadline, but a link that passes nothing must not keep the program for ever.
#define HOPELESS (3600 * NG_SECOND)

#define STEPS_PER_TICK (NG_SIMULATION_STEPS_PER_SECOND / NG_TICKS_PER_SECOND)

/// When ENet's 32-bit count of milliseconds wraps.
#define LAST_ENET_SECOND (UINT32_MAX / 1000)

static ng_time time_of_step(int64_t step)
{
    return (step * NG_SECOND + NG_SIMULATION_STEPS_PER_SECOND - 1) / NG_SIMULATION_STEPS_PER_SECOND;
}

static uint32_t first_count(const ng_simulation_desc *desc)
{
    return 0U - desc->seconds_to_wrap * (NG_TICKS_PER_SECOND / 2);
}

static bool start_server(ng_simulation *simulation, ng_error *error)
{
    const ng_simulation_desc *desc = &simulation->desc;
    // With room for clients that a test adds.
    const size_t room = desc->scenario->timelines.count + 8;
    ng_server_desc server = {desc->level,
                             .port = simulation->port,
                             .max_players = room < NG_MOST_PLAYERS ? (uint32_t)room : NG_MOST_PLAYERS,
                             .assets = desc->assets,
                             .logs_in_memory = ng_scenario_first_line(desc->scenario, NG_VERB_RELOAD) != 0,
                             .key_seed = {{1}},
                             .first_count = first_count(desc)};
    if (desc->recorder != NULL)
        server.watchers[0] = (ng_server_watcher){desc->recorder, ng_recorder_add, ng_recorder_reload};
    if (simulation->audit.checks & NG_CHECK_INVARIANTS)
        server.watchers[1] = (ng_server_watcher){&simulation->audit, .stepped = ng_audit_run_command};
    simulation->server = ng_server_create(&server, error);
    if (simulation->server == NULL)
        return false;
    simulation->port = ng_server_address(simulation->server).port;
    NG_EACH (const ng_instruction, prop, desc->scenario->props)
        ng_server_spawn(simulation->server, ng_instruction_initial_prop(prop, desc->level));
    return true;
}

static void start_scenario_runner(ng_simulation *simulation)
{
    const ng_simulation_desc *desc = &simulation->desc;
    const ng_address_text address = ng_address_format(ng_server_address(simulation->server));
    ng_scenario_runner_desc runner = {
        desc->scenario,
        .connection = {address.text, desc->faults, desc->seed, .retries_first_connect = true},
        .no_predict = desc->no_predict,
        .log = desc->log,
        .machine = desc->machine,
        .first_tick = 2 * first_count(desc),
        .can_restart_server = true};
    if (simulation->audit.checks & NG_CHECK_INVARIANTS)
        runner.watcher = (ng_client_watcher){&simulation->audit, ng_audit_make_command};
    simulation->runner = ng_scenario_runner_create(&runner, simulation->now);
}

ng_simulation *ng_simulation_create(const ng_simulation_desc *desc, ng_error *error)
{
    if (!ng_scenario_check_kinds(desc->scenario, desc->level, error))
        return NULL;
    // ENet takes a time of 0 to mean never.
    const int64_t second = desc->seconds_to_wrap > 0 ? LAST_ENET_SECOND - desc->seconds_to_wrap : 1;
    ng_simulation *simulation = ng_alloc(1, sizeof(*simulation));
    *simulation = (ng_simulation){*desc, .audit = ng_audit_make(desc->checks | desc->scenario->checks),
                                  .steps = second * NG_SIMULATION_STEPS_PER_SECOND, .now = second * NG_SECOND,
                                  .created_at = second * NG_SECOND};
    ng_network_start(simulation->now);
    if (!start_server(simulation, error)) {
        ng_simulation_destroy(simulation);
        return NULL;
    }
    start_scenario_runner(simulation);
    return simulation;
}

void ng_simulation_destroy(ng_simulation *simulation)
{
    if (simulation == NULL)
        return;
    ng_scenario_runner_destroy(simulation->runner);
    ng_server_destroy(simulation->server);
    ng_level_destroy(simulation->reloaded);
    ng_audit_free(&simulation->audit);
    ng_network_stop();
    free(simulation);
}

/// As if it had crashed: the players are not told.
static void kill_server_if_asked(ng_simulation *simulation)
{
    NG_EACH (ng_actor, actor, simulation->runner->actors) {
        if (actor->scripted_player.restart == NULL)
            continue;
        simulation->down_until = simulation->now + ng_ticks_to_time(actor->scripted_player.restart->count);
        actor->scripted_player.restart = NULL;
        ng_server_destroy(simulation->server);
        simulation->server = NULL;
        ng_audit_note_restart(&simulation->audit);
    }
}

static bool reload(ng_simulation *simulation, const char *path, ng_error *error)
{
    const ng_level *old = ng_server_world(simulation->server)->level;
    ng_buffer bytes = {0};
    ng_level *level = ng_map_file_read(path, old, &bytes, error) < NG_MAP_SUSPECT
                          ? ng_level_reparse(old, path, ng_buffer_text(&bytes), NULL, error)
                          : NULL;
    free(bytes.items);
    ng_carried carried;
    if (level == NULL ||
        !ng_server_reload(simulation->server, &(ng_carry_over_desc){old, level, .reloaded = path}, NULL,
                          &carried, error)) {
        ng_level_destroy(level);
        return false;
    }
    ng_carried_free(&carried);
    ng_level_destroy(simulation->reloaded);
    simulation->reloaded = level;
    const ng_bytes *sent = ng_server_parts_of(simulation->server).level_bytes;
    simulation->reloaded_digest = ng_hash_bytes(0, sent->items, sent->count);
    ng_audit_note_restart(&simulation->audit);
    return true;
}

static void reload_if_asked(ng_simulation *simulation)
{
    NG_EACH (ng_actor, actor, simulation->runner->actors) {
        const ng_instruction *asked = actor->scripted_player.reload;
        if (asked == NULL)
            continue;
        actor->scripted_player.reload = NULL;
        char *path = ng_file_beside(simulation->desc.scenario->path, ng_text_of(asked->text.text));
        ng_error error;
        if (!reload(simulation, path, &error))
            ng_scenario_runner_fail(simulation->runner, error.message);
        free(path);
    }
}

static bool all_know_the_server(const ng_simulation *simulation)
{
    NG_EACH (const ng_actor, actor, simulation->runner->actors)
        if (simulation->server == NULL ||
            ng_client_statistics(actor->client).server_run != ng_server_statistics(simulation->server).run ||
            (simulation->reloaded != NULL &&
             ng_client_statistics(actor->client).level_digest != simulation->reloaded_digest))
            return false;
    return true;
}

static void run_server(ng_simulation *simulation)
{
    kill_server_if_asked(simulation);
    if (simulation->server == NULL && simulation->now >= simulation->down_until) {
        if (simulation->desc.recorder != NULL)
            ng_recorder_restart(simulation->desc.recorder);
        if (simulation->desc.recorder != NULL && simulation->reloaded != NULL)
            ng_recorder_reload(simulation->desc.recorder, simulation->desc.level);
        ng_level_destroy(simulation->reloaded);
        simulation->reloaded = NULL;
        ng_error error;
        if (!start_server(simulation, &error))
            ng_scenario_runner_fail(simulation->runner, error.message);
    }
    if (simulation->server != NULL) {
        reload_if_asked(simulation);
        ng_server_update(simulation->server, simulation->now);
    }
    simulation->runner->is_held =
        (simulation->down_until != 0 || simulation->reloaded != NULL) && !all_know_the_server(simulation);
}

bool ng_simulation_step(ng_simulation *simulation)
{
    ng_scenario_runner *runner = simulation->runner;
    const ng_time frame = ng_scenario_runner_next_frame(runner, simulation->now);
    const bool is_on_grid = frame >= time_of_step(simulation->steps + 1);
    simulation->now = is_on_grid ? time_of_step(++simulation->steps) : frame;
    ng_network_set_time(simulation->now);
    ng_scenario_runner_update(runner, simulation->now);
    run_server(simulation);
    if (runner->phase == NG_RUNNER_JOINING && simulation->now - simulation->created_at > HOPELESS)
        ng_scenario_runner_fail(
            runner, "the link carries too little: the players had not joined after a simulated hour");
    if ((is_on_grid && simulation->steps % STEPS_PER_TICK == 0) || runner->phase == NG_RUNNER_DONE)
        ng_audit_tick(&simulation->audit, runner, simulation->server, simulation->now);
    return runner->phase < NG_RUNNER_DONE;
}

void ng_simulation_run(ng_simulation *simulation)
{
    while (simulation->runner->phase < NG_RUNNER_DONE)
        ng_simulation_step(simulation);
}

ng_report ng_simulation_report(const ng_simulation *simulation)
{
    ng_report report = {simulation->runner, ng_server_world(simulation->server), .converged = true};
    NG_EACH (const ng_actor, actor, simulation->runner->actors)
        report.converged =
            report.converged && ng_client_scene(actor->client)->world->hash == report.world->hash;
    return report;
}

bool ng_simulation_verdict(const ng_simulation *simulation, ng_error *error)
{
    const ng_scenario_runner *runner = simulation->runner;
    return ng_scenario_runner_verdict(
        runner, runner->phase == NG_RUNNER_DONE && ng_simulation_report(simulation).converged, error);
}
