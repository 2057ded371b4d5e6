#include "server/server.h"
#include "shared/map/load.h"
#include "shared/os/clock.h"
#include "shared/os/program.h"
#include "shared/os/signals.h"
#include "shared/record/recorder.h"

#include <inttypes.h>

#define FAREWELL_TIME (600 * NG_MILLISECOND)

/// A recording that cannot be written is no reason to stop serving.
static void flush_recording(ng_recorder *recorder, ng_time *due)
{
    ng_error error;
    if (recorder == NULL || ng_clock_now() < *due)
        return;
    const bool is_written = ng_recorder_flush(recorder, &error);
    *due = is_written ? ng_clock_now() + NG_SECOND : INT64_MAX;
    if (!is_written)
        fprintf(stderr, "the recording stops here: %s\n", error.message);
}

static void serve(ng_server *server, ng_recorder *recorder)
{
    ng_time flush_due = 0;
    ng_signals_catch();
    printf("listening on %s\n", ng_address_format(ng_server_address(server)).text);
    fflush(stdout);
    while (!ng_signals_stop_requested()) {
        ng_server_wait(server);
        ng_server_update(server, ng_clock_now());
        flush_recording(recorder, &flush_due);
    }
    ng_server_dismiss_all(server);
    const ng_time deadline = ng_clock_now() + FAREWELL_TIME;
    do {
        ng_server_update(server, ng_clock_now());
        ng_clock_sleep(5 * NG_MILLISECOND);
    } while (!ng_server_is_quiet(server) && ng_clock_now() < deadline);
    const ng_server_stats stats = ng_server_statistics(server);
    fprintf(stderr, "stopped: %zu props, %" PRIu64 " commands run, %" PRIu64 " malformed packets dropped\n",
            ng_server_world(server)->props.count, stats.commands, stats.malformed);
}

int main(int argc, char **argv)
{
    ng_level_files files = {0};
    const char *bind = NULL;
    const char *recording = NULL;
    int64_t port = NG_DEFAULT_PORT;
    int64_t max_players = NG_DEFAULT_MAX_PLAYERS;
    const ng_flag flags[] = {
        {"--map", "FILE", "a .map or .vmf file (default: the workshop)", .text = &files.map},
        NG_CATALOGUE_FLAGS(files),
        {"--bind", "ADDR", "where to listen (default 127.0.0.1; 0.0.0.0 for everyone)", .text = &bind},
        {"--port", "N", "the UDP port (default 27717; 0 for any)", .integer = &port, .most = UINT16_MAX},
        {"--max-players", "N", "how many may join (default 256)", .integer = &max_players, .least = 1,
         .most = NG_MOST_PLAYERS},
        {"--record", "FILE", "write every command, for netgizmo-lagsim --replay", .text = &recording},
        {0},
    };
    const ng_program program = {.name = "netgizmo-server",
                                .usage = "[OPTIONS]",
                                .about =
                                    "Holds a world for editors to join, until it gets SIGTERM or SIGINT.",
                                .flags = {flags}};
    ng_program_parse(&program, argc, argv);

    ng_error error;
    ng_level *level = ng_level_load(files, NULL, &error);
    ng_recorder *recorder =
        level != NULL && recording != NULL ? ng_recorder_create(recording, level, &error) : NULL;
    const ng_server_desc desc = {
        level,          bind,
        (uint16_t)port, (uint32_t)max_players,
        stderr,         .watchers = {{recorder, recorder != NULL ? ng_recorder_add : NULL}}};
    ng_server *server =
        level != NULL && (recording == NULL || recorder != NULL) ? ng_server_create(&desc, &error) : NULL;
    const bool started = server != NULL;
    if (started)
        serve(server, recorder);
    ng_server_destroy(server);
    const bool is_recorded = ng_recorder_close(recorder, &error);
    ng_level_destroy(level);
    return (int)ng_program_finish(&program, started && is_recorded, &error);
}
