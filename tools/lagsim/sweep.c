#include "tools/lagsim/sweep.h"

#include "tools/lagsim/progress.h"

#include <inttypes.h>
#include <string.h>

bool ng_sweep_axis_read(const char *list, double most, ng_sweep_axis *axis)
{
    for (axis->count = 0; axis->count < NG_COUNT(axis->values); list++) {
        const ng_text item = {list, strcspn(list, ",")};
        double *value = &axis->values[axis->count++];
        if (!ng_text_to_number(ng_text_trim(item), value) || *value < 0 || *value > most)
            return false;
        list += item.length;
        if (*list == '\0')
            return true;
    }
    return false;
}

/// The sum of the mispredictions, and the worst of the rest.
static void print_figures(const ng_report *report)
{
    ng_client_stats all = {0};
    NG_EACH (const ng_actor, actor, report->runner->actors) {
        const ng_client_stats own = ng_report_stats(actor);
        all.mispredictions += own.mispredictions;
        all.response_ticks =
            own.response_ticks > all.response_ticks ? own.response_ticks : all.response_ticks;
        all.bytes_up = own.bytes_up > all.bytes_up ? own.bytes_up : all.bytes_up;
        all.bytes_down = own.bytes_down > all.bytes_down ? own.bytes_down : all.bytes_down;
    }
    const ng_time span = report->runner->ended_at - report->runner->started_at;
    printf("  %14" PRIu64 "  %14" PRId64 "  %9.1f  %11.1f  %s", all.mispredictions, all.response_ticks,
           ng_kbits_per_second(all.bytes_up, span), ng_kbits_per_second(all.bytes_down, span),
           ng_report_hash(report->world).text);
}

static void print_row(const ng_simulation *simulation, const char *failure)
{
    ng_progress_clear();
    printf("%6g  %6g", simulation->desc.faults.rtt_ms, simulation->desc.faults.loss_percent);
    if (simulation->runner->phase == NG_RUNNER_DONE) {
        const ng_report report = ng_simulation_report(simulation);
        print_figures(&report);
    }
    printf("%s%s\n", failure != NULL ? "  FAILED: " : "", failure != NULL ? failure : "");
    fflush(stdout);
}

static json_t *run_json(const ng_simulation *simulation, const char *failure)
{
    const ng_link_faults *faults = &simulation->desc.faults;
    json_t *run = json_pack("{so so so?}", "rtt", ng_json_number(faults->rtt_ms), "loss",
                            ng_json_number(faults->loss_percent), "failure",
                            failure != NULL ? ng_json_text(failure) : NULL);
    if (simulation->runner->phase == NG_RUNNER_DONE) {
        const ng_report report = ng_simulation_report(simulation);
        json_object_update_new(run, ng_report_json(&report));
        json_object_del(run, "props");
    }
    return run;
}

/// Adds to `runs`, or prints a row if that is NULL.
static bool run_once(const ng_simulation_desc *desc, json_t *runs)
{
    ng_error error;
    ng_simulation *simulation = ng_simulation_create(desc, &error);
    if (simulation == NULL)
        return false;
    ng_simulation_run(simulation);
    const bool passed = ng_simulation_verdict(simulation, &error);
    if (runs != NULL)
        json_array_append_new(runs, run_json(simulation, passed ? NULL : error.message));
    else
        print_row(simulation, passed ? NULL : error.message);
    ng_simulation_destroy(simulation);
    return passed;
}

bool ng_sweep(ng_simulation_desc desc, const ng_sweep_grid *grid, bool json, ng_error *error)
{
    if (!ng_scenario_check_kinds(desc.scenario, desc.level, error))
        return false;
    json_t *runs = json ? json_array() : NULL;
    if (!json)
        printf("rtt ms  loss %%  mispredictions  response ticks  kbit/s up  kbit/s down  world hash\n");
    const size_t total = grid->round_trips.count * grid->losses.count;
    size_t failures = 0;
    desc.log = NULL; // a single run of the cell that failed has the details
    for (size_t i = 0; i < total; i++) {
        ng_progress_show((double)i, (double)total, "runs");
        desc.faults.rtt_ms = grid->round_trips.values[i / grid->losses.count];
        desc.faults.loss_percent = grid->losses.values[i % grid->losses.count];
        failures += !run_once(&desc, runs);
    }
    ng_progress_clear();
    if (json)
        ng_json_print(json_pack("{sb so}", "passed", failures == 0, "runs", runs));
    return failures == 0 ||
           ng_fail(error, "%zu of %zu runs failed; play one with its --rtt and --loss to see why", failures,
                   total);
}
