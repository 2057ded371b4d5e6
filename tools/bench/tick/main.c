// The server's tick under many players, beside a bare ENet host that moves the same datagrams.
#include "shared/os/file.h"
#include "tools/bench/bench.h"
#include "tools/bench/scratch.h"
#include "tools/bench/tick/trial.h"

#include <stdio.h>

#define MADE_UP_MAP "town.map"
#define MANY_PROPS 100000

static bool print_row(const ng_trial_desc *desc, ng_error *error)
{
    ng_trial_result r;
    if (!ng_trial_run(desc, &r, error))
        return false;
    const double to_ms = 1000.0 / desc->ticks;
    const double own = r.server.work - r.server.placer_time;
    printf(
        "%7zu %7zu %4.0f %4zu/%-4zu %7.3f %7.3f %5.2f %7.3f %7.2f %9.0f %6.0f %5.0f%% %4d/%-4d %4.0f %6.0f\n",
        desc->players, desc->props, desc->rtt_ms, r.load_test.dragging, r.load_test.placing,
        r.bare_work * to_ms, own * to_ms, own / r.bare_work, r.server.work * to_ms, r.longest_tick * 1000,
        (double)r.datagrams / desc->ticks, r.load_test.most_kbits_down, 100 * r.near_share,
        r.allocating_ticks, desc->ticks, r.bytes_for_a_prop, r.bytes_for_a_player);
    fflush(stdout);
    return true;
}

static bool print_table(ng_trial_desc only, ng_error *error)
{
    const ng_trial_desc rows[] = {
        {.players = 16, .props = MANY_PROPS},  {.players = 64, .props = MANY_PROPS},
        {.players = 256, .props = MANY_PROPS}, {.players = 256, .props = MANY_PROPS, .rtt_ms = 200},
        {.players = 256, .props = 1000},       {.players = 1024, .props = MANY_PROPS}};
    puts("Milliseconds of CPU for a tick: bare ENet's; ours without the placer, and with it; our longest.\n"
         "Then datagrams in a tick; the most kbit/s to one player; the least share of snapshots that had\n"
         "one of a player's eight nearest; ticks in which our code allocated; bytes of heap for each.\n\n"
         "players   props  rtt drag/place   bare    ours ratio  placer longest datagrams kbit/s   near "
         "allocated prop player");
    if (only.players > 0)
        return print_row(&only, error);
    for (size_t i = 0; i < NG_COUNT(rows); i++)
        if (!print_row(&(ng_trial_desc){only.map, rows[i].players, rows[i].props, rows[i].rtt_ms, only.ticks,
                                        only.core},
                       error))
            return false;
    return true;
}

/// The world file needs a folder, and a map that is a file.
static bool run_in_scratch(ng_trial_desc desc, ng_error *error)
{
    ng_scratch scratch = {{0}};
    ng_buffer map = desc.map == NULL ? ng_bench_map() : (ng_buffer){0};
    char *whole = desc.map != NULL ? realpath(desc.map, NULL) : NULL;
    bool is_done = (desc.map == NULL || whole != NULL || ng_fail(error, "cannot find %s", desc.map)) &&
                   ng_scratch_enter(&scratch, error);
    desc.map = whole != NULL ? whole : MADE_UP_MAP;
    is_done = is_done && (whole != NULL || ng_file_write(MADE_UP_MAP, ng_buffer_text(&map), error)) &&
              print_table(desc, error);
    ng_scratch_remove(&scratch);
    free(whole);
    free(map.items);
    return is_done;
}

int main(int argc, char **argv)
{
    int64_t players = 0;
    int64_t props = MANY_PROPS;
    int64_t ticks = 600;
    double rtt = 0;
    const ng_flag flags[] = {
        {"--players", "N", "one row, in place of the table", .integer = &players, .most = NG_MOST_PLAYERS},
        {"--props", "N", "for that row (default 100000)", .integer = &props, .most = NG_MAX_PROPS / 2.0},
        {"--rtt", "MS", "likewise (default 0)", .number = &rtt, .most = 1000},
        {"--ticks", "N", "to measure (default 600)", .integer = &ticks, .least = 1, .most = 1e6},
        {0}};
    const ng_program program = {
        "bench-tick",
        "[MAP] [OPTIONS]",
        "Times the server's tick on MAP, or on a made-up one, with encryption and saving.",
        {flags},
        .most_operands = 1};
    const char *map = ng_program_parse(&program, argc, argv).items[0];
    ng_error error;
    ng_file_allow_many();
    ng_host_core core;
    ng_host_core_start(&core);
    const bool done =
        run_in_scratch((ng_trial_desc){map, (size_t)players, (size_t)props, rtt, (int)ticks, &core}, &error);
    ng_host_core_stop(&core);
    return (int)ng_program_finish(&program, done, &error);
}
