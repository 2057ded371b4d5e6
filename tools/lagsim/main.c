#include "shared/export/glb_file.h"
#include "shared/transport/link_flags.h"
#include "tools/lagsim/play.h"
#include "tools/lagsim/replay.h"
#include "tools/lagsim/soak.h"
#include "tools/lagsim/sweep.h"
#include "tools/lagsim/walk/wander.h"

#define LARGEST_SEED 0x1p53
#define LONGEST_SOAK 1e6
#define ROUND_TRIPS "0,50,100,200,500"
#define LOSSES "0,1,5,10,25"

typedef struct options {
    const char *scenario, *replay;
    int64_t seed; // negative if it is not given
    ng_level_files files;
    ng_play_outputs outputs;
    ng_link_flags link;
    ng_machine_faults machine;
    bool checks_invariants, checks_sync, sweeps;
    const char *round_trips, *losses;
    double soak_hours, walk_hours;
} options;

static bool is_sweep(const options *o)
{
    return o->sweeps || o->round_trips != NULL || o->losses != NULL;
}

static bool sets_up_a_run(const options *o)
{
    return ng_link_flags_are_given(&o->link) || o->machine.frames_per_second != 0 ||
           o->machine.drift_percent != 0 || o->checks_invariants || o->checks_sync || is_sweep(o) ||
           o->outputs.plot != NULL || o->outputs.recording != NULL;
}

static void check_usage(const options *o, const ng_program *program)
{
    const bool soaks = o->soak_hours >= 0;
    const bool walks = o->walk_hours >= 0;
    const bool has_catalogue = ng_level_files_have_catalogue(&o->files);
    const int jobs = (o->scenario != NULL) + (o->replay != NULL) + soaks + walks;
    if (jobs != 1)
        ng_program_misused(program, jobs == 0 ? "name the scenario to play"
                                              : "give only one of a scenario, --replay, --soak and --walk");
    if (o->soak_hours == 0 || o->walk_hours == 0)
        ng_program_misused(program, "%s takes more than 0 hours", soaks ? "--soak" : "--walk");
    if (walks && (sets_up_a_run(o) || o->outputs.export.path != NULL || o->files.map == NULL))
        ng_program_misused(program, "--walk needs --map, and takes only its catalogue, --seed and --json");
    if (o->replay != NULL && (sets_up_a_run(o) || o->seed >= 0 || o->files.map != NULL ||
                              (has_catalogue && !ng_is_glb_path(o->outputs.export.path))))
        ng_program_misused(program, "a recording holds its world and its commands, so --replay takes only "
                                    "--json and --export, and for a .glb --game and --props");
    if (soaks &&
        (sets_up_a_run(o) || o->outputs.export.path != NULL || (has_catalogue && o->files.map == NULL)))
        ng_program_misused(
            program,
            "--soak makes up its own runs, so it takes only --seed, --json, and --map with its catalogue");
    if (is_sweep(o) &&
        (o->outputs.plot != NULL || o->outputs.recording != NULL || o->outputs.export.path != NULL))
        ng_program_misused(program, "--plot, --record and --export are for one run, not a sweep");
}

/// A sweep keeps to --rtt or --loss, if that is given and the list is not.
static ng_sweep_axis read_axis(const ng_program *program, const char *list, double given, const char *usual,
                               double most)
{
    ng_sweep_axis axis = {{given}, 1};
    if ((list != NULL || given < 0) && !ng_sweep_axis_read(list != NULL ? list : usual, most, &axis))
        ng_program_misused(program,
                           "a sweep takes up to %d numbers from 0 to %.0f with commas between, not '%s'",
                           NG_LONGEST_SWEEP_AXIS, most, ng_text_excerpt(ng_text_of(list)).text);
    return axis;
}

static void note_idle_flags(const options *o, const ng_link_faults *faults, const ng_scenario *scenario)
{
    const uint32_t link = ng_scenario_first_line(scenario, NG_VERB_LINK);
    if (link != 0 && (is_sweep(o) || faults->rtt_ms + faults->jitter_ms + faults->loss_percent > 0))
        printf("Note: %s:%u: from here the scenario sets this player's round trip, jitter and loss, "
               "whatever the flags say\n",
               scenario->path, link);
    if (ng_scenario_first_line(scenario, NG_VERB_FAULT) != 0)
        return;
    if (faults->burst > 0 && link == 0 && !is_sweep(o) &&
        faults->loss_percent + faults->up.loss_percent + faults->down.loss_percent == 0)
        printf("Note: --burst does nothing without --loss\n");
    if (faults->queue_ms > 0 && faults->cap_kbits + faults->up.cap_kbits + faults->down.cap_kbits == 0)
        printf("Note: --queue does nothing without --cap\n");
}

static bool play_scenario(options *o, const ng_program *program, ng_error *error)
{
    const ng_link_faults faults = ng_link_flags_resolve(&o->link, program);
    const ng_sweep_grid grid = {
        read_axis(program, o->round_trips, o->link.given.rtt_ms, ROUND_TRIPS, NG_LONGEST_DELAY_MS),
        read_axis(program, o->losses, o->link.given.loss_percent, LOSSES, 100)};
    ng_scenario *scenario = ng_scenario_load(o->scenario, error);
    ng_level *level = scenario != NULL ? ng_scenario_load_level(scenario, &o->files, error) : NULL;
    bool passed = level != NULL;
    if (passed) {
        if (!o->outputs.json)
            note_idle_flags(o, &faults, scenario);
        o->outputs.export.source = o->files.map;
        const ng_simulation_desc desc = {scenario,
                                         level,
                                         faults,
                                         o->link.no_predict,
                                         o->seed >= 0 ? (uint64_t)o->seed : scenario->seed,
                                         stderr,
                                         o->machine,
                                         .checks = (o->checks_invariants ? NG_CHECK_INVARIANTS : 0U) |
                                                   (o->checks_sync ? NG_CHECK_SYNC : 0U)};
        passed =
            is_sweep(o) ? ng_sweep(desc, &grid, o->outputs.json, error) : ng_play(desc, &o->outputs, error);
    }
    ng_level_destroy(level);
    ng_scenario_destroy(scenario);
    return passed;
}

static bool run(options *o, const ng_program *program, ng_error *error)
{
    check_usage(o, program);
    o->outputs.export.files = &o->files;
    if (o->replay != NULL)
        return ng_replay_and_report(o->replay, o->outputs.json, o->outputs.export, error);
    const uint64_t seed = o->seed >= 0 ? (uint64_t)o->seed : 1;
    if (o->soak_hours >= 0)
        return ng_soak(&(ng_soak_desc){o->soak_hours, seed, o->files, o->outputs.json}, error);
    if (o->walk_hours >= 0)
        return ng_wander_and_report(o->files, seed, o->walk_hours, o->outputs.json, error);
    return play_scenario(o, program, error);
}

int main(int argc, char **argv)
{
    options o = {.seed = -1, .soak_hours = -1, .walk_hours = -1};
    ng_link_flags_init(&o.link);
    const ng_flag flags[] = {
        {"--seed", "N", "fixes the whole run (default 1)", .integer = &o.seed, .most = LARGEST_SEED},
        {"--map", "FILE", "play on this map, in place of the scenario's", .text = &o.files.map},
        NG_CATALOGUE_FLAGS(o.files),
        NG_EXPORT_FLAGS(o.outputs.export, "write the map or a .glb, with the scenario's edits"),
        {"--json", NULL, "print the report as JSON", .on = &o.outputs.json},
        {"--plot", "FILE.svg", "draw cursor, drawn pose and server pose against time",
         .text = &o.outputs.plot},
        {"--record", "FILE", "write every command that the server runs", .text = &o.outputs.recording},
        {"--replay", "FILE", "run a recording again, and name the first difference", .text = &o.replay},
        {"--sweep", NULL, "play it over a grid of round trips and losses", .on = &o.sweeps},
        {"--sweep-rtt", "MS,...", "the grid's round trips (default " ROUND_TRIPS ")", .text = &o.round_trips},
        {"--sweep-loss", "N,...", "its losses, in percent (default " LOSSES ")", .text = &o.losses},
        {"--soak", "HOURS", "make up this many player-hours, and check every tick", .number = &o.soak_hours,
         .most = LONGEST_SOAK},
        {"--walk", "HOURS", "walk at random on --map, and check every tick", .number = &o.walk_hours,
         .most = LONGEST_SOAK},
        {"--check", NULL, "make the soak's checks on a scenario", .on = &o.checks_invariants},
        {"--sync-test", NULL, "roll back and replay at every tick, and compare", .on = &o.checks_sync},
        NG_MACHINE_FLAGS(o.machine),
        {0},
    };
    const ng_program program = {
        .name = "netgizmo-lagsim",
        .usage = "SCENARIO | --replay FILE | --soak HOURS | --walk HOURS [OPTIONS]",
        .about = "Plays a scenario with the real server, clients and ENet, on a simulated clock and\n"
                 "network, and reports what each player would have felt.",
        .flags = {flags, o.link.table},
        .most_operands = 1};
    o.scenario = ng_program_parse(&program, argc, argv).items[0];
    ng_error error;
    const bool passed = run(&o, &program, &error);
    return (int)ng_program_finish(&program, passed, &error);
}
