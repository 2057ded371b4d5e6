#include "client/script/report.h"
#include "shared/os/clock.h"
#include "shared/os/signals.h"
#include "shared/transport/link_flags.h"
#include "tools/bot/load.h"
#include "tools/bot/texture_list.h"

#define FRAME (2 * NG_MILLISECOND)
#define LONGEST_LOAD_SECONDS 1e7

static void run_frame(ng_scenario_runner *runner)
{
    ng_scenario_runner_update(runner, ng_clock_now());
    ng_clock_sleep(FRAME);
}

static bool play(const ng_scenario_runner_desc *desc, bool json, ng_error *error)
{
    ng_scenario_runner *runner = ng_scenario_runner_create(desc, ng_clock_now());
    while (runner->phase < NG_RUNNER_DONE) {
        run_frame(runner);
        if (ng_signals_stop_requested())
            ng_scenario_runner_fail(runner, "stopped before the end of the scenario");
    }
    if (runner->phase == NG_RUNNER_DONE) {
        const ng_report report = ng_report_from_clients(runner);
        ng_report_print(&report, json);
    }
    const bool passed = ng_scenario_runner_verdict(runner, ng_scenario_runner_is_in_sync(runner), error);
    ng_scenario_runner_leave(runner);
    while (!ng_scenario_runner_has_left(runner))
        run_frame(runner);
    ng_scenario_runner_destroy(runner);
    return passed;
}

static bool play_file(const char *path, ng_scenario_runner_desc desc, bool json, ng_error *error)
{
    ng_scenario *scenario = ng_scenario_load(path, error);
    desc.scenario = scenario;
    const bool passed = scenario != NULL && play(&desc, json, error);
    ng_scenario_destroy(scenario);
    return passed;
}

int main(int argc, char **argv)
{
    const char *address = NULL;
    int64_t load_test = 0;
    bool lists_textures = false;
    ng_load_desc load = {.seconds = 10};
    ng_credential_flags secrets = {0};
    ng_machine_faults machine = {0};
    ng_link_flags link;
    ng_link_flags_init(&link);
    const ng_flag flags[] = {
        {"--connect", "HOST[:PORT]", "the server to join", .text = &address},
        NG_CREDENTIAL_FLAGS(secrets),
        {"--json", NULL, "print the report as JSON", .on = &load.json},
        {"--load", "N", "in place of a scenario: N players who never pause", .integer = &load_test,
         .least = 1, .most = NG_MOST_PLAYERS},
        {"--seconds", "N", "for how long to measure them (default 10)", .number = &load.seconds, .least = 1,
         .most = LONGEST_LOAD_SECONDS},
        {"--list-textures", NULL, "in place of a scenario: name every texture that the host has",
         .on = &lists_textures},
        NG_MACHINE_FLAGS(machine),
        {0},
    };
    const ng_program program = {
        .name = "netgizmo-bot",
        .usage = "--connect HOST[:PORT] (SCENARIO | --load N | --list-textures) [OPTIONS]",
        .about = "Plays a scenario on a running server, with one windowless client for each player.\n"
                 "The server has its own world, so 'map' and 'prop' lines do nothing.",
        .flags = {flags, link.table},
        .most_operands = 1};
    const ng_operands operands = ng_program_parse(&program, argc, argv);
    if (address == NULL)
        ng_program_misused(&program, "name the server with --connect");
    if (lists_textures && (operands.count > 0 || load_test > 0))
        ng_program_misused(&program, "--list-textures goes with no scenario and no --load");
    if (!lists_textures && (operands.count > 0) == (load_test > 0))
        ng_program_misused(&program, load_test > 0 ? "give a scenario or --load, not both"
                                                   : "name the scenario to play");
    load.players = (size_t)load_test;
    load.connection = (ng_connection_desc){address, ng_link_flags_resolve(&link, &program),
                                           .seed = (uint64_t)ng_clock_now(), .caches_maps = true};
    ng_error error;
    ng_signals_catch();
    bool passed = ng_credentials_load(&secrets, &load.connection.credentials, &error);
    const ng_scenario_runner_desc runner = {
        .connection = load.connection, .no_predict = link.no_predict, .log = stderr, .machine = machine};
    if (passed && lists_textures)
        passed = ng_print_texture_list(&load.connection, &error);
    else if (passed)
        passed = load_test > 0 ? ng_load_run(&load, &error)
                               : play_file(operands.items[0], runner, load.json, &error);
    free(load.connection.credentials.pins);
    return (int)ng_program_finish(&program, passed, &error);
}
