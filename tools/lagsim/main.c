#include "shared/map/export.h"
#include "shared/net/link_flags.h"
#include "tools/lagsim/simulation.h"

#define LARGEST_SEED 0x1p53

static bool simulate(const ng_simulation_desc *desc, bool json, ng_export_target export, ng_error *error)
{
    ng_simulation *simulation = ng_simulation_create(desc, error);
    if (simulation == NULL)
        return false;
    ng_simulation_run(simulation);
    ng_report report = {0};
    if (simulation->troupe->phase == NG_TROUPE_DONE) {
        report = ng_simulation_report(simulation);
        ng_report_print(&report, json);
    }
    // A failed expectation is all the more reason to look at the map.
    const bool is_exported =
        export.path == NULL || report.world == NULL || ng_export_save(report.world, export, error);
    const bool passed = is_exported && ng_troupe_verdict(simulation->troupe, report.converged, error);
    ng_simulation_destroy(simulation);
    return passed;
}

int main(int argc, char **argv)
{
    int64_t seed = 1;
    bool json = false;
    ng_level_files files = {0};
    ng_export_target export = {0};
    ng_link_flags link;
    ng_link_flags_init(&link);
    const ng_flag flags[] = {
        {"--seed", "N", "fixes the whole run (default 1)", .integer = &seed, .most = LARGEST_SEED},
        {"--map", "FILE", "play on this map, in place of the scenario's", .text = &files.map},
        NG_CATALOGUE_FLAGS(files),
        NG_EXPORT_FLAGS(export, "write the map, with the scenario's edits"),
        {"--json", NULL, "print the report as JSON", .on = &json},
        {0},
    };
    const ng_program program = {
        .name = "netgizmo-lagsim",
        .usage = "SCENARIO [OPTIONS]",
        .about = "Plays a scenario with the real server, clients and ENet, on a simulated clock and\n"
                 "network, and reports what each player would have felt.",
        .flags = {flags, link.table},
        .most_operands = 1};
    const ng_operands operands = ng_program_parse(&program, argc, argv);
    if (operands.count == 0)
        ng_program_misused(&program, "name the scenario to play");
    const ng_link_faults faults = ng_link_flags_resolve(&link, &program);

    ng_error error;
    ng_scenario *scenario = ng_scenario_load(operands.items[0], &error);
    ng_level *level = scenario != NULL ? ng_scenario_load_level(scenario, &files, &error) : NULL;
    export.source = files.map;
    const ng_simulation_desc desc = {scenario, level, faults, link.no_predict, (uint64_t)seed, stderr};
    const bool passed =
        level != NULL && ng_export_check(export, &error) && simulate(&desc, json, export, &error);
    ng_level_destroy(level);
    ng_scenario_destroy(scenario);
    return (int)ng_program_finish(&program, passed, &error);
}
