#include "server/control/control.h"
#include "server/control/http.h"
#include "server/options.h"
#include "shared/os/clock.h"
#include "shared/os/logging.h"
#include "shared/os/signals.h"
#include "shared/record/recorder.h"

#include <inttypes.h>

#define DISK_WAIT_MS 2

typedef struct daemon_state {
    ng_server_options options;
    ng_hosting hosting;
    ng_recorder *recorder;
    ng_time flush_due;
    char *world_path;
    ng_control_target target;
    ng_control_socket *control;
    ng_http *http;
    ng_error error;
} daemon_state;

/// With no --control, a server that cannot be administered is still worth running.
static bool open_control(daemon_state *d)
{
    d->world_path = d->hosting.file.path != NULL ? realpath(d->hosting.file.path, NULL) : NULL;
    d->target = (ng_control_target){&d->hosting, d->world_path, ng_clock_now()};
    d->control = ng_control_open(d->options.control, &d->target, &d->error);
    if (d->control == NULL && d->options.control == NULL)
        ng_log_line(stderr, NG_WARNING, "netgizmo-ctl will not reach this server, so give --control: %s",
                    d->error.message);
    return d->control != NULL || d->options.control == NULL;
}

static bool open_http(daemon_state *d)
{
    if (d->options.has_http)
        d->http = ng_http_open(d->options.http, &d->target, &d->error);
    return d->http != NULL || !d->options.has_http;
}

static bool start_recording(daemon_state *d)
{
    d->recorder = ng_recorder_create(d->options.recording, d->hosting.file.level, &d->error);
    if (d->recorder == NULL)
        return false;
    d->options.server.watchers[0] = (ng_server_watcher){d->recorder, ng_recorder_add, ng_recorder_reload};
    if (ng_recorder_set_aside(d->recorder) != NULL)
        ng_log_line(stderr, NG_WARNING, "the last recording is unfinished, and is kept as %s",
                    ng_recorder_set_aside(d->recorder));
    return true;
}

static bool start(daemon_state *d)
{
    ng_server_options *o = &d->options;
    if (!ng_server_options_load_secrets(o, &d->error) ||
        !ng_hosting_load(&d->hosting, o->files, &o->saving, stderr, &d->error))
        return false;
    if (o->scatter > 0 && !o->saving.no_save && (o->saving.world == NULL || !d->hosting.file.is_new))
        return ng_fail(
            &d->error,
            "--scatter would litter a world that is kept; add --no-save, or name a new file with --world");
    if (o->recording != NULL && !start_recording(d))
        return false;
    o->server.work_clock = ng_clock_now;
    if (!ng_hosting_start(&d->hosting, o->files, o->server, o->store, &d->error))
        return false;
    ng_server_scatter(d->hosting.server, (size_t)o->scatter);
    return open_control(d) && open_http(d) &&
           (d->recorder == NULL || ng_recorder_flush(d->recorder, &d->error));
}

/// A recording that cannot be written is no reason to stop serving.
static void flush_recording(daemon_state *d)
{
    ng_error error;
    if (d->recorder == NULL || ng_clock_now() < d->flush_due)
        return;
    const bool is_written = ng_recorder_flush(d->recorder, &error);
    d->flush_due = is_written ? ng_clock_now() + NG_SECOND : INT64_MAX;
    if (!is_written)
        ng_log_line(stderr, NG_ERROR, "the recording stops here: %s", error.message);
}

static void run_once(daemon_state *d)
{
    ng_server *server = d->hosting.server;
    struct pollfd waits[2 + NG_CONTROL_DESCRIPTORS] = {{.fd = ng_server_socket(server), .events = POLLIN},
                                                       ng_http_describe(d->http)};
    const bool waits_for_disk = ng_control_describe(d->control, waits + 2);
    poll(waits, NG_COUNT(waits), waits_for_disk ? DISK_WAIT_MS : ng_server_timeout_ms(server));
    const ng_time now = ng_clock_now();
    ng_server_update(server, now);
    ng_control_update(d->control, ng_clock_now());
    ng_http_update(d->http, waits[1]);
    flush_recording(d);
    ng_clock_sleep(now + ng_server_rest(server) - ng_clock_now());
}

static void announce(const daemon_state *d)
{
    const ng_address_text address = ng_address_format(ng_server_address(d->hosting.server));
    const ng_key key = ng_server_key(d->hosting.server);
    if (d->options.saving.no_save)
        ng_log_line(stderr, NG_WARNING, "saving nothing, as --no-save asks");
    ng_log_line(stderr, NG_INFO, "netgizmo-server %s serves %s with %s, and the key %s", NG_VERSION,
                address.text, d->options.password_file != NULL ? "a password" : "no password",
                ng_key_format(&key).text);
    if (d->http != NULL)
        ng_log_line(stderr, NG_INFO, "health and metrics are at http://%s/",
                    ng_address_format(ng_http_address(d->http)).text);
    printf("listening on %s\n", address.text);
    fflush(stdout);
}

static void serve(daemon_state *d)
{
    announce(d);
    while (!ng_signals_stop_requested())
        run_once(d);
    ng_hosting_disconnect_all(&d->hosting);
    const size_t props = ng_world_prop_count(ng_server_world(d->hosting.server));
    const ng_server_stats stats = ng_server_statistics(d->hosting.server);
    ng_log_line(stderr, NG_INFO,
                "stopped: %zu prop%s, %" PRIu64 " commands run, %" PRIu64 " malformed packets dropped", props,
                ng_plural(props), stats.commands, stats.malformed);
}

int main(int argc, char **argv)
{
    daemon_state d = {.options = ng_server_options_parse(argc, argv)};
    ng_signals_catch();
    const bool started = start(&d);
    if (started)
        serve(&d);
    ng_http_close(d.http);
    ng_control_close(d.control);
    const bool is_recorded = ng_recorder_close(d.recorder, &d.error);
    const bool is_saved = ng_hosting_close(&d.hosting, &d.error);
    free(d.world_path);
    ng_flag_sources_free(&d.options.sources);
    return (int)ng_program_finish(&d.options.program, started && is_recorded && is_saved, &d.error);
}
