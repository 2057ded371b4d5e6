#include "tools/lagsim/play.h"

#include "shared/os/file.h"
#include "tools/lagsim/svg.h"

#include <string.h>

static bool check_outputs_differ(const ng_play_outputs *outputs, ng_error *error)
{
    const char *paths[] = {outputs->recording, outputs->plot, outputs->export.path};
    for (size_t i = 0; i < NG_COUNT(paths); i++) {
        const char *next = paths[(i + 1) % NG_COUNT(paths)];
        if (paths[i] != NULL && next != NULL &&
            (strcmp(paths[i], next) == 0 || ng_file_is_same(paths[i], next)))
            return ng_fail(error, "%s is named for two of the recording, the plot and the export", next);
    }
    return true;
}

static bool save_plot(const ng_plot *plot, const ng_simulation *simulation, const char *path, ng_error *error)
{
    const ng_buffer svg = ng_svg_draw(plot, simulation);
    const bool is_saved = ng_file_write(path, ng_buffer_text(&svg), error);
    free(svg.items);
    return is_saved;
}

/// Writes the plot and the export even if the run fails, since they help to find out why.
static bool run(ng_simulation *simulation, const ng_play_outputs *outputs, ng_error *error)
{
    ng_plot plot = {0};
    while (ng_simulation_step(simulation))
        if (outputs->plot != NULL)
            ng_plot_sample(&plot, simulation);
    ng_report report = {0};
    if (simulation->runner->phase == NG_RUNNER_DONE) {
        report = ng_simulation_report(simulation);
        ng_report_print(&report, outputs->json);
    }
    const bool is_plotted = outputs->plot == NULL || save_plot(&plot, simulation, outputs->plot, error);
    const bool is_exported = outputs->export.path == NULL || report.world == NULL ||
                             ng_export_save(report.world, outputs->export, error);
    ng_plot_free(&plot);
    return is_plotted && is_exported && ng_simulation_verdict(simulation, error);
}

bool ng_play(ng_simulation_desc desc, const ng_play_outputs *outputs, ng_error *error)
{
    if (!ng_scenario_check_kinds(desc.scenario, desc.level, error) ||
        !ng_export_check(desc.level, outputs->export, error) ||
        !ng_file_check_same_type(outputs->plot, ".svg", "<svg", error))
        return false;
    desc.recorder =
        outputs->recording != NULL ? ng_recorder_create(outputs->recording, desc.level, error) : NULL;
    if (outputs->recording != NULL && desc.recorder == NULL)
        return false;
    const bool is_ready = check_outputs_differ(outputs, error) &&
                          (desc.recorder == NULL || ng_recorder_flush(desc.recorder, error));
    ng_simulation *simulation = is_ready ? ng_simulation_create(&desc, error) : NULL;
    const bool passed = simulation != NULL && run(simulation, outputs, error);
    ng_simulation_destroy(simulation);
    return ng_recorder_close(desc.recorder, error) && passed;
}
