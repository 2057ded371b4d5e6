#include "client/script/report.h"
#include "shared/net/link_flags.h"
#include "shared/os/clock.h"
#include "shared/os/signals.h"

#define FRAME (2 * NG_MILLISECOND)

static void run_frame(ng_troupe *troupe)
{
    ng_troupe_update(troupe, ng_clock_now());
    ng_clock_sleep(FRAME);
}

static bool play(const ng_troupe_desc *desc, bool json, ng_error *error)
{
    ng_signals_catch();
    ng_troupe *troupe = ng_troupe_create(desc, ng_clock_now());
    while (troupe->phase < NG_TROUPE_DONE) {
        run_frame(troupe);
        if (ng_signals_stop_requested())
            ng_troupe_fail(troupe, "stopped before the end of the scenario");
    }
    if (troupe->phase == NG_TROUPE_DONE) {
        const ng_report report = ng_report_from_clients(troupe);
        ng_report_print(&report, json);
    }
    const bool passed = ng_troupe_verdict(troupe, ng_troupe_is_in_sync(troupe), error);
    ng_troupe_leave(troupe);
    while (!ng_troupe_has_left(troupe))
        run_frame(troupe);
    ng_troupe_destroy(troupe);
    return passed;
}

int main(int argc, char **argv)
{
    const char *address = NULL;
    bool json = false;
    ng_credential_flags secrets = {0};
    ng_machine_faults machine = {0};
    ng_link_flags link;
    ng_link_flags_init(&link);
    const ng_flag flags[] = {
        {"--connect", "HOST[:PORT]", "the server to join", .text = &address},
        NG_CREDENTIAL_FLAGS(secrets),
        {"--json", NULL, "print the report as JSON", .on = &json},
        NG_MACHINE_FLAGS(machine),
        {0},
    };
    const ng_program program = {
        .name = "netgizmo-bot",
        .usage = "--connect HOST[:PORT] SCENARIO [OPTIONS]",
        .about = "Plays a scenario on a running server, with one windowless client for each player.\n"
                 "The server has its own world, so 'map' and 'prop' lines do nothing.",
        .flags = {flags, link.table},
        .most_operands = 1};
    const ng_operands operands = ng_program_parse(&program, argc, argv);
    if (operands.count == 0 || address == NULL)
        ng_program_misused(&program,
                           address == NULL ? "name the server with --connect" : "name the scenario to play");
    ng_connection_desc connection = {address, ng_link_flags_resolve(&link, &program),
                                     .seed = (uint64_t)ng_clock_now()};

    ng_error error;
    ng_scenario *scenario = ng_scenario_load(operands.items[0], &error);
    const bool is_ready = scenario != NULL && ng_credentials_load(&secrets, &connection.credentials, &error);
    const ng_troupe_desc desc = {scenario, .connection = connection, .no_predict = link.no_predict,
                                 .log = stderr, .machine = machine};
    const bool passed = is_ready && play(&desc, json, &error);
    free(connection.credentials.pins);
    ng_scenario_destroy(scenario);
    return (int)ng_program_finish(&program, passed, &error);
}
