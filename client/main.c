#include "client/editor.h"
#include "client/options.h"
#include "client/script/report.h"
#include "client/switcher.h"
#include "client/ui/dialog.h"
#include "shared/os/clock.h"
#include "shared/os/file.h"
#include "shared/os/signals.h"

/// The limit where vertical sync sets none.
#define SHORTEST_FRAME (NG_SECOND / 240)
#define OFFSCREEN_FRAME (NG_SECOND / 30)

typedef struct app {
    ng_options options;
    ng_scenario *scenario;
    ng_credentials credentials;
    ng_switcher switcher;
    ng_editor *editor;
    double noted_scale;
    ng_error error;
    bool needs_carry_over;
} app;

static bool check_outputs(app *a)
{
    return ng_file_check_same_type(a->options.screenshot, ".png", "\x89PNG", &a->error) &&
           ng_export_check(NULL, a->options.export, &a->error);
}

static bool is_scripted(const ng_options *options)
{
    return options->script != NULL || options->screenshot != NULL;
}

static bool make_new_map(app *a)
{
    return a->options.new_map == NULL || ng_new_map_create(a->options.new_map, a->options.files, &a->error);
}

static bool open_first_world(app *a)
{
    const ng_options *o = &a->options;
    const ng_workspace_desc desc = {o->connect, o->files,  o->saving,     o->export,  a->credentials,
                                    o->name,    o->faults, o->no_predict, a->scenario};
    const ng_settings settings = is_scripted(o) ? (ng_settings){0} : ng_settings_load();
    const bool is_open = ng_switcher_open(&a->switcher, desc, settings, &a->error);
    a->needs_carry_over = a->switcher.current->hosting.file.has_other_map;
    return is_open &&
           (o->leak == NULL || ng_leak_watch_name(&a->switcher.launcher.leaks, o->leak, &a->error));
}

static ng_editor_desc describe_editor(app *a)
{
    const ng_workspace *world = a->switcher.current;
    return (ng_editor_desc){a->options.window,    world->address,           a->scenario != NULL,
                            world->desc.export,   world->hosting.file.path, &a->switcher.launcher,
                            world->hosting.assets};
}

static bool open_window(app *a)
{
    const double remembered = a->switcher.launcher.settings.scale;
    if (a->options.window.scale == 0 && remembered > 0)
        a->options.window.scale = ng_clamp(remembered, NG_LEAST_UI_SCALE, NG_MOST_UI_SCALE);
    a->noted_scale = a->options.window.scale;
    const ng_editor_desc desc = describe_editor(a);
    a->editor = ng_editor_create(&desc, &a->error);
    if (a->editor == NULL)
        return false;
    const bool needs_display = !is_scripted(&a->options) && getenv("SDL_VIDEODRIVER") == NULL;
    return ng_editor_window(a->editor)->has_display || !needs_display ||
           ng_fail(&a->error,
                   "there is no display to open a window on; --script and --screenshot work without one");
}

/// Runs everything but the drawing. False once the user has closed the window.
static bool update(const app *a)
{
    const ng_workspace *world = a->switcher.current;
    const ng_time now = ng_clock_now();
    ng_workspace_receive(world, now);
    const bool is_open = ng_editor_take_input(a->editor, world->client, now);
    ng_workspace_present(world);
    return is_open;
}

static void run_switcher(app *a)
{
    ng_switcher *switcher = &a->switcher;
    if (a->noted_scale != ng_editor_window(a->editor)->wanted_scale) {
        a->noted_scale = ng_editor_window(a->editor)->wanted_scale;
        ng_settings_set_scale(&switcher->launcher.settings, a->noted_scale);
    }
    const bool is_leaving = switcher->launcher.stage != NG_LAUNCH_FILLING_IN;
    const ng_switch_result result =
        ng_switcher_update(switcher, is_leaving && ng_editor_has_unsaved_work(a->editor));
    if (result != NG_SAME_WORLD) {
        const ng_editor_desc desc = describe_editor(a);
        ng_editor_change_world(a->editor, &desc, result == NG_REOPENED_WORLD);
    }
    if (switcher->notice.message[0] != '\0' && ng_editor_warn(a->editor, switcher->notice.message))
        switcher->notice.message[0] = '\0';
    if (switcher->news.message[0] != '\0' && ng_editor_tell(a->editor, switcher->news.message))
        switcher->news.message[0] = '\0';
}

/// A world that was opened from the window stays in it, where the alarm says what is wrong.
static bool has_failed(const app *a)
{
    return a->switcher.is_first && ng_workspace_has_failed(a->switcher.current);
}

/// A script ends by itself; so does --screenshot with no display, once it has joined. A screenshot waits for
/// the assets.
static bool is_finished(const app *a)
{
    const ng_workspace *world = a->switcher.current;
    if (a->options.screenshot != NULL && !ng_editor_has_all_assets(a->editor))
        return false;
    if (world->runner != NULL)
        return world->runner->phase == NG_RUNNER_DONE && ng_editor_prepare_export(a->editor);
    return a->options.screenshot != NULL && !ng_editor_window(a->editor)->has_display &&
           ng_client_state_of(world->client) == NG_CLIENT_PLAYING;
}

static void run(app *a)
{
    const ng_time shortest = ng_editor_window(a->editor)->has_display ? SHORTEST_FRAME : OFFSCREEN_FRAME;
    for (ng_time drawn_at = 0;;) {
        const bool is_open = update(a);
        // A user who has been disconnected can still look, and export what they see.
        if (has_failed(a) && !ng_editor_has_unsaved_work(a->editor) &&
            a->switcher.launcher.dialog == NG_NO_DIALOG)
            return;
        const bool is_last = !is_open || is_finished(a) || ng_signals_stop_requested();
        if (!is_last && ng_clock_now() - drawn_at < shortest) {
            ng_clock_sleep(NG_MILLISECOND);
            continue;
        }
        drawn_at = ng_clock_now();
        ng_editor_draw(a->editor, a->switcher.current->client);
        if (is_last)
            return;
        if (a->scenario == NULL)
            run_switcher(a);
    }
}

/// Lets the last edits reach the server and its disk. False if some have not.
static bool flush_edits(const app *a, ng_error *error)
{
    const ng_workspace *world = a->switcher.current;
    ng_editor_end_input(a->editor);
    if (!ng_workspace_flush(world, error))
        return false;
    if (ng_client_statistics(world->client).save_state == NG_SAVE_OFF &&
        ng_editor_has_unsaved_work(a->editor))
        fprintf(stderr, "warning: your last edits are not in any file, since the server saves nothing\n");
    return true;
}

static bool report_result(app *a)
{
    const ng_workspace *world = a->switcher.current;
    ng_scenario_runner *runner = world->runner;
    if (runner != NULL) {
        ng_scenario_runner_fail(runner, "stopped before the end of the scenario");
        const ng_report report = ng_report_from_clients(runner);
        if (runner->phase == NG_RUNNER_DONE)
            ng_report_print(&report, a->options.json);
        const bool exports = runner->phase == NG_RUNNER_DONE && a->options.export.path != NULL;
        return (!exports || ng_editor_export(a->editor, report.world, &a->error)) &&
               ng_scenario_runner_verdict(runner, report.converged, &a->error);
    }
    return !has_failed(a) || ng_fail(&a->error, "%s", ng_client_error(world->client)->message);
}

static bool play(app *a)
{
    ng_signals_catch();
    ng_workspace_connect(a->switcher.current);
    run(a);
    const bool done = report_result(a);
    ng_error loss;
    const bool is_flushed = flush_edits(a, &loss);
    ng_workspace_leave(a->switcher.current);
    const bool has_frame = a->options.screenshot != NULL && ng_editor_window(a->editor)->has_frame;
    ng_error failure;
    if (has_frame && (done || ng_client_statistics(a->switcher.current->client).commands > 0) &&
        !ng_window_save_png(ng_editor_window(a->editor), a->options.screenshot, &failure) && done)
        return ng_fail(&a->error, "%s", failure.message);
    return done && (is_flushed || ng_fail(&a->error, "%s", loss.message));
}

/// Runs the editor from start to end, and frees everything but the error.
static bool edit(app *a)
{
    if (a->options.script != NULL)
        a->scenario = ng_scenario_load(a->options.script, &a->error);
    const bool done = (a->options.script == NULL || a->scenario != NULL) && check_outputs(a) &&
                      ng_credentials_load(&a->options.secrets, &a->credentials, &a->error) &&
                      make_new_map(a) && open_first_world(a) && open_window(a) && play(a);
    ng_editor_destroy(a->editor);
    const bool is_saved = ng_switcher_close(&a->switcher, &a->error);
    free(a->credentials.pins);
    ng_scenario_destroy(a->scenario);
    return done && is_saved;
}

/// Returns whether the user wants the props carried over.
static bool show_failure(const app *a)
{
    if (!a->needs_carry_over)
        return ng_dialog_tell(a->error.message, NULL);
    return ng_dialog_tell("This map has changed since you last worked on it here. Your props can be carried "
                          "over to it, and a copy is kept of the world as it was.",
                          "Carry them over");
}

int main(int argc, char **argv)
{
    ng_options options = ng_options_parse(argc, argv);
    for (;; options.saving.carries_over = true, options.new_map = NULL) {
        app a = {.options = options};
        const bool done = edit(&a);
        if (done || !options.has_dialogs || ng_signals_stop_requested() || !show_failure(&a))
            return (int)ng_program_finish(&options.program, done, &a.error);
    }
}
