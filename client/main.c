#include "client/editor.h"
#include "client/options.h"
#include "client/script/report.h"
#include "client/ui/dialog.h"
#include "server/server_thread.h"
#include "server/store/backups.h"
#include "shared/os/clock.h"
#include "shared/os/file.h"
#include "shared/os/logging.h"
#include "shared/os/signals.h"

/// The limit where vertical sync sets none.
#define SHORTEST_FRAME (NG_SECOND / 240)
#define OFFSCREEN_FRAME (NG_SECOND / 30)
#define TIMEOUT_AT_EXIT (5 * NG_SECOND)

/// Either `runner` plays a script and owns `client`, or the user plays.
typedef struct app {
    ng_options options;
    ng_scenario *scenario;
    ng_credentials credentials;
    ng_hosting hosting;
    ng_server_thread *server_thread;
    ng_address_text hosted_address;
    ng_editor *editor;
    ng_scenario_runner *runner;
    ng_client *client;
    ng_error error;
    bool needs_carry_over;
} app;

static bool check_outputs(app *a)
{
    return ng_file_check_same_type(a->options.screenshot, ".png", "\x89PNG", &a->error) &&
           ng_export_check(NULL, a->options.export, &a->error);
}

static bool load_world(app *a)
{
    ng_options *options = &a->options;
    if (a->scenario != NULL && options->saving.no_save) {
        a->hosting.file.level = ng_scenario_load_level(a->scenario, &options->files, &a->error);
        return a->hosting.file.level != NULL;
    }
    if (a->scenario != NULL && options->files.map == NULL)
        options->files.map = a->scenario->map;
    return ng_hosting_load(&a->hosting, options->files, &options->saving, stderr, &a->error);
}

static bool host(app *a)
{
    ng_options *options = &a->options;
    const ng_world_file *file = &a->hosting.file;
    if (!load_world(a))
        return false;
    options->export.source = options->files.map;
    // The same key each time gives the user the same player number. Our own server needs no pin.
    const ng_server_desc server = {.key_seed = ng_key_hash(&a->credentials.identity, "hosting", 7),
                                   .password = a->credentials.password};
    const ng_store_desc store = {.log = stderr,
                                 .backups = NG_DEFAULT_BACKUPS,
                                 .backup_seconds = (int64_t)60 * NG_DEFAULT_BACKUP_MINUTES};
    free(a->credentials.pins);
    a->credentials.pins = NULL;
    if (!ng_export_check(file->level, options->export, &a->error) ||
        (a->scenario != NULL && !ng_scenario_check_kinds(a->scenario, file->level, &a->error)) ||
        !ng_hosting_start(&a->hosting, server, store, &a->error))
        return false;
    for (size_t i = 0;
         a->scenario != NULL && (file->path == NULL || file->is_new) && i < a->scenario->props.count; i++)
        ng_server_spawn(a->hosting.server,
                        ng_instruction_initial_prop(&a->scenario->props.items[i], file->level));
    a->hosted_address = ng_address_format(ng_server_address(a->hosting.server));
    a->options.connect = a->hosted_address.text;
    if (file->path != NULL)
        ng_log_line(stderr, NG_INFO, "another editor on this machine can join with --connect %s",
                    options->connect);
    a->server_thread = ng_server_thread_start(a->hosting.server, &a->error);
    return a->server_thread != NULL;
}

static bool open_window(app *a)
{
    const ng_options *options = &a->options;
    const ng_editor_desc desc = {options->window, options->connect, a->scenario != NULL, options->export,
                                 a->hosting.file.path};
    a->editor = ng_editor_create(&desc, &a->error);
    if (a->editor == NULL)
        return false;
    const bool needs_display =
        options->script == NULL && options->screenshot == NULL && getenv("SDL_VIDEODRIVER") == NULL;
    return ng_editor_window(a->editor)->has_display || !needs_display ||
           ng_fail(&a->error,
                   "there is no display to open a window on; --script and --screenshot work without one");
}

static void join(app *a)
{
    const ng_options *options = &a->options;
    const ng_time now = ng_clock_now();
    const ng_connection_desc connection = {options->connect,
                                           options->faults,
                                           (uint64_t)now,
                                           .retries_reconnect = a->scenario == NULL,
                                           .caches_maps = a->hosting.server == NULL,
                                           .credentials = a->credentials};
    if (a->scenario != NULL) {
        a->runner = ng_scenario_runner_create(&(ng_scenario_runner_desc){a->scenario, 1, connection,
                                                                         options->no_predict, options->name,
                                                                         .log = stderr},
                                              now);
        a->client = a->runner->actors.items[0].client;
        return;
    }
    const char *name = options->name != NULL ? options->name : getenv("USER");
    const ng_hello hello = {.name = ng_name_from(ng_text_of(name != NULL ? name : ""))};
    a->client =
        ng_client_create(&(ng_client_desc){connection, hello, .no_predict = options->no_predict}, now);
}

/// Runs everything but the drawing. False once the user has closed the window.
static bool update(const app *a, bool takes_input)
{
    const ng_time now = ng_clock_now();
    if (a->runner != NULL)
        ng_scenario_runner_update(a->runner, now);
    else
        ng_client_receive(a->client, now);
    const bool is_open = !takes_input || ng_editor_take_input(a->editor, a->client, now);
    if (a->runner == NULL)
        ng_client_present(a->client);
    return is_open;
}

static bool has_failed(const app *a)
{
    return ng_client_state_of(a->client) == NG_CLIENT_FAILED ||
           (a->runner != NULL && a->runner->phase == NG_RUNNER_FAILED);
}

/// A script ends by itself; so does --screenshot with no display, once it has joined.
static bool is_finished(const app *a)
{
    if (a->runner != NULL)
        return a->runner->phase == NG_RUNNER_DONE;
    return a->options.screenshot != NULL && !ng_editor_window(a->editor)->has_display &&
           ng_client_state_of(a->client) == NG_CLIENT_PLAYING;
}

static void run(const app *a)
{
    const ng_time shortest = ng_editor_window(a->editor)->has_display ? SHORTEST_FRAME : OFFSCREEN_FRAME;
    for (ng_time drawn_at = 0;;) {
        const bool is_open = update(a, true);
        // A user who has been disconnected can still look, and export what they see.
        if (has_failed(a) && !ng_editor_has_unsaved_work(a->editor))
            return;
        const bool is_last = !is_open || is_finished(a) || ng_signals_stop_requested();
        if (is_last || ng_clock_now() - drawn_at >= shortest) {
            drawn_at = ng_clock_now();
            ng_editor_draw(a->editor, a->client);
        } else {
            ng_clock_sleep(NG_MILLISECOND);
        }
        if (is_last)
            return;
    }
}

static bool has_edits_in_flight(const app *a, uint32_t rejoins)
{
    const ng_client_stats stats = ng_client_statistics(a->client);
    return a->runner == NULL && !has_failed(a) && stats.rejoins == rejoins && !stats.is_refused &&
           (stats.unconfirmed_actions > 0 || stats.save_state == NG_SAVE_UNDER_WAY);
}

/// Lets the last edits reach the server and its disk. False if some have not.
static bool flush_edits(const app *a, ng_error *error)
{
    ng_editor_end_input(a->editor);
    const uint32_t rejoins = ng_client_statistics(a->client).rejoins;
    for (const ng_time deadline = ng_clock_now() + TIMEOUT_AT_EXIT;
         has_edits_in_flight(a, rejoins) && ng_clock_now() < deadline;) {
        update(a, false);
        ng_clock_sleep(NG_MILLISECOND);
    }
    const ng_client_stats stats = ng_client_statistics(a->client);
    if (stats.rejoins != rejoins)
        return ng_fail(error, "%s", stats.last_rejoin);
    if (stats.unconfirmed_actions > 0)
        return ng_fail(error, "the server did not confirm your last %zu action%s", stats.unconfirmed_actions,
                       ng_plural(stats.unconfirmed_actions));
    if (stats.save_state == NG_SAVE_OFF && ng_editor_has_unsaved_work(a->editor))
        fprintf(stderr, "warning: your last edits are not in any file, since the server saves nothing\n");
    // Our own server tries once more as it closes, and reports its own failure.
    const char *trouble = ng_save_trouble_text(stats.save_state);
    return stats.save_state < NG_SAVE_UNDER_WAY || a->hosting.server != NULL ||
           ng_fail(error, "your last edits are not saved yet: %s",
                   trouble != NULL ? trouble : "the server has not said so");
}

static void leave(const app *a)
{
    if (a->runner != NULL)
        ng_scenario_runner_leave(a->runner);
    ng_client_leave(a->client);
    while (ng_client_state_of(a->client) < NG_CLIENT_LEFT) {
        update(a, false);
        ng_clock_sleep(NG_MILLISECOND);
    }
}

static bool report_result(app *a)
{
    if (a->runner != NULL) {
        ng_scenario_runner_fail(a->runner, "stopped before the end of the scenario");
        const ng_report report = ng_report_from_clients(a->runner);
        if (a->runner->phase == NG_RUNNER_DONE)
            ng_report_print(&report, a->options.json);
        const bool exports = a->runner->phase == NG_RUNNER_DONE && a->options.export.path != NULL;
        return (!exports || ng_export_save(report.world, a->options.export, &a->error)) &&
               ng_scenario_runner_verdict(a->runner, report.converged, &a->error);
    }
    return !has_failed(a) || ng_fail(&a->error, "%s", ng_client_error(a->client)->message);
}

static bool play(app *a)
{
    ng_signals_catch();
    join(a);
    run(a);
    const bool done = report_result(a);
    ng_error loss;
    const bool is_flushed = flush_edits(a, &loss);
    leave(a);
    const bool has_frame = a->options.screenshot != NULL && ng_editor_window(a->editor)->has_frame;
    ng_error failure;
    if (has_frame && (done || ng_client_statistics(a->client).commands > 0) &&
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
                      (a->options.connect != NULL || host(a)) && open_window(a) && play(a);
    if (a->runner == NULL)
        ng_client_destroy(a->client);
    ng_scenario_runner_destroy(a->runner);
    ng_editor_destroy(a->editor);
    ng_server_thread_stop(a->server_thread);
    a->needs_carry_over = a->hosting.file.has_other_map;
    const bool is_saved = ng_hosting_close(&a->hosting, &a->error);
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
    for (;; options.saving.carries_over = true) {
        app a = {.options = options};
        const bool done = edit(&a);
        if (done || !options.has_dialogs || ng_signals_stop_requested() || !show_failure(&a))
            return (int)ng_program_finish(&options.program, done, &a.error);
    }
}
