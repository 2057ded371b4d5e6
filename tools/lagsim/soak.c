#include "tools/lagsim/soak.h"

#include "shared/map/catalogue.h"
#include "shared/os/file.h"
#include "shared/os/signals.h"
#include "tools/lagsim/invent/figure.h"
#include "tools/lagsim/invent/invent.h"
#include "tools/lagsim/progress.h"
#include "tools/lagsim/simulation.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

/// One made-up map in this many is a VMF.
#define VMF_PERIOD 3

/// One in this many has a figure to pose.
#define FIGURE_PERIOD 5

/// A round's scripts last three minutes, and wait while their links are out or far behind.
#define LONGEST_ROUND (1800 * NG_SECOND)

typedef struct totals {
    double player_hours;
    uint64_t rounds, commands, placements, grabs, key_edits, brush_edits, poses, corrections, rejoins,
        sync_tests;
} totals;

typedef struct soak {
    const ng_soak_desc *desc;
    const ng_level *given_level;
    ng_kind_names own_kinds;
    ng_posable figure;
    totals so_far;
} soak;

static void add_up(totals *sum, const ng_simulation *simulation)
{
    const ng_scenario_runner *runner = simulation->runner;
    sum->rounds++;
    sum->placements += simulation->audit.placements;
    sum->grabs += simulation->audit.grabs;
    sum->key_edits += simulation->audit.keys.edits;
    sum->brush_edits += simulation->audit.brush_edits;
    sum->poses += simulation->audit.poses;
    sum->sync_tests += simulation->audit.sync_tests;
    NG_EACH (const ng_actor, actor, runner->actors) {
        const ng_client_stats stats = ng_client_statistics(actor->client);
        // Not the time that a player spends waiting for the others to finish.
        sum->player_hours += ng_time_to_seconds(actor->played_for) / 3600;
        sum->commands += stats.commands;
        sum->corrections += stats.mispredictions;
        sum->rejoins += stats.rejoins;
    }
}

static bool play(soak *s, const char *path, const ng_invention *invention, ng_level_files files,
                 ng_error *error)
{
    ng_level *own = s->given_level != NULL ? NULL
                    : files.props != NULL
                        ? ng_level_load(files, NULL, error)
                        : ng_level_parse(path, ng_buffer_text(&invention->map), NULL, error);
    const ng_level *level = own != NULL ? own : s->given_level;
    ng_scenario *scenario = level != NULL ? ng_scenario_parse(path, invention->scenario.items, error) : NULL;
    ng_simulation *simulation =
        scenario != NULL
            ? ng_simulation_create(&(ng_simulation_desc){scenario, level, .seed = scenario->seed}, error)
            : NULL;
    if (simulation != NULL) {
        while (ng_simulation_step(simulation))
            if (simulation->now - simulation->created_at > LONGEST_ROUND)
                ng_scenario_runner_fail(simulation->runner, "the round had not ended after half an hour");
        add_up(&s->so_far, simulation);
    }
    const bool passed = simulation != NULL && ng_simulation_verdict(simulation, error);
    ng_simulation_destroy(simulation);
    ng_scenario_destroy(scenario);
    ng_level_destroy(own);
    return passed;
}

typedef NG_ARRAY(const char *) path_list;

/// One that is there already is left as it is. Any other is added to `written`.
static bool write_if_absent(const char *path, const ng_buffer *text, path_list *written, ng_error *error)
{
    if (ng_file_exists(path))
        return true;
    NG_PUSH(*written, path);
    return ng_file_write(path, ng_buffer_text(text), error);
}

/// Into a folder of its own.
static bool write_figure(const char *folder, const char *path, path_list *written, ng_error *error)
{
    mkdir(folder, 0777);
    json_t *model = ng_figure_model();
    char *text = json_dumps(model, JSON_COMPACT);
    const bool is_written = write_if_absent(path, &(ng_buffer){text, .count = strlen(text)}, written, error);
    free(text);
    json_decref(model);
    return is_written;
}

/// The files are written first and removed afterwards, so that a crash leaves them too.
static bool play_round(soak *s, uint64_t seed, ng_error *error)
{
    char script[48];
    char map[48];
    char props[48];
    char figure[80];
    snprintf(script, sizeof(script), "soak-%" PRIu64 ".scn", seed);
    snprintf(map, sizeof(map), "soak-%" PRIu64 "%s", seed, seed % VMF_PERIOD == 2 ? ".vmf" : ".map");
    const bool makes_map = s->given_level == NULL;
    const bool makes_figure = makes_map && seed % FIGURE_PERIOD == 3;
    snprintf(props, sizeof(props), "soak-%" PRIu64 "-props", seed);
    snprintf(figure, sizeof(figure), "%s/" NG_FIGURE_KIND ".gltf", props);
    ng_invention invention = ng_invent(seed, makes_map ? map : s->desc->files.map, makes_map, s->own_kinds,
                                       makes_map && !makes_figure ? (ng_posable){0} : s->figure);
    const bool was_there = ng_file_exists(script) || (makes_map && ng_file_exists(map));
    path_list written = {0};
    bool is_written = was_there || (write_if_absent(script, &invention.scenario, &written, error) &&
                                    (!makes_map || write_if_absent(map, &invention.map, &written, error)));
    NG_EACH (const ng_invented_file, file, invention.pastes)
        is_written = is_written && write_if_absent(file->name.text, &file->text, &written, error);
    is_written = is_written && (!makes_figure || write_figure(props, figure, &written, error));
    ng_error cause;
    const bool passed =
        is_written &&
        play(s, script, &invention, (ng_level_files){map, .props = makes_figure ? props : NULL}, &cause);
    for (size_t i = 0; i < written.count && passed; i++)
        unlink(written.items[i]);
    if (makes_figure && passed)
        rmdir(props);
    if (is_written && !passed)
        ng_fail(error, "seed %" PRIu64 " failed: %s\nTo repeat it: netgizmo-lagsim %s%s%s%s", seed,
                cause.message, script, makes_figure ? " --props " : "", makes_figure ? props : "",
                was_there ? " (which was there already, and was left as it is)" : "");
    free(written.items);
    ng_invention_free(&invention);
    return passed;
}

static void print_summary(const soak *s, bool passed)
{
    const totals *sum = &s->so_far;
    const uint64_t first = s->desc->first_seed;
    if (s->desc->json) {
        ng_json_print(json_pack("{sb sf sI sI sI sI sI sI sI sI sI sI sI}", "passed", passed, "player_hours",
                                sum->player_hours, "first_seed", (json_int_t)first, "rounds",
                                (json_int_t)sum->rounds, "commands", (json_int_t)sum->commands, "placements",
                                (json_int_t)sum->placements, "grabs", (json_int_t)sum->grabs, "key_edits",
                                (json_int_t)sum->key_edits, "brush_edits", (json_int_t)sum->brush_edits,
                                "poses", (json_int_t)sum->poses, "corrections", (json_int_t)sum->corrections,
                                "rejoins", (json_int_t)sum->rejoins, "sync_tests",
                                (json_int_t)sum->sync_tests));
    } else if (sum->rounds > 0) {
        printf("%s in %.2f player-hours, from seeds %" PRIu64 " to %" PRIu64 "\n\n",
               passed ? "No violation" : "FAILED", sum->player_hours, first, first + sum->rounds - 1);
        printf("  commands  placements      grabs  key edits  brush edits   poses  corrections  rejoins  "
               "sync tests\n");
        printf("%10" PRIu64 "  %10" PRIu64 "  %9" PRIu64 "  %9" PRIu64 "  %11" PRIu64 "  %6" PRIu64
               "  %11" PRIu64 "  %7" PRIu64 "  %10" PRIu64 "\n",
               sum->commands, sum->placements, sum->grabs, sum->key_edits, sum->brush_edits, sum->poses,
               sum->corrections, sum->rejoins, sum->sync_tests);
    }
}

/// Those of --props. `level` may be NULL.
static ng_kind_names list_own_kinds(const ng_level *level)
{
    ng_kind_names names = {0};
    ng_level *built_in = ng_level_create();
    ng_level_add_builtin_kinds(built_in);
    for (size_t i = built_in->kinds.count; level != NULL && i < level->kinds.count; i++) {
        const ng_kind *kind = &level->kinds.items[i];
        if (!ng_kind_is_entity(kind) && !ng_kind_is_part_of_prefab(kind))
            NG_PUSH(names, kind->name.text);
    }
    ng_level_destroy(built_in);
    return names;
}

/// The first of --props that has a skeleton; or with no level, the made-up one. The caller frees its joints.
static ng_posable find_figure(const ng_level *level)
{
    if (level == NULL)
        return ng_figure_names();
    ng_posable figure = {0};
    NG_EACH (const ng_kind, kind, level->kinds) {
        const ng_skeleton *skeleton = kind->skeleton;
        if (skeleton == NULL || figure.kind != NULL)
            continue;
        figure.kind = kind->name.text;
        figure.animation = skeleton->animations.count > 0 ? skeleton->animations.items[0].name.text : "none";
        NG_EACH (const ng_bone, bone, skeleton->bones)
            if (bone->is_joint && strchr(bone->name.text, '"') == NULL)
                NG_PUSH(figure.joints, bone->name.text);
    }
    return figure;
}

bool ng_soak(const ng_soak_desc *desc, ng_error *error)
{
    ng_level *level = desc->files.map != NULL ? ng_level_load(desc->files, NULL, error) : NULL;
    if (desc->files.map != NULL && level == NULL)
        return false;
    ng_signals_catch();
    soak s = {desc, .given_level = level, .own_kinds = list_own_kinds(level), .figure = find_figure(level)};
    bool passed = true;
    while (passed && s.so_far.player_hours < desc->player_hours && !ng_signals_stop_requested()) {
        ng_progress_show(s.so_far.player_hours, desc->player_hours, "player-hours");
        passed = play_round(&s, desc->first_seed + s.so_far.rounds, error);
    }
    ng_progress_clear();
    print_summary(&s, passed);
    free(s.own_kinds.items);
    free(s.figure.joints.items);
    ng_level_destroy(level);
    return passed &&
           (s.so_far.player_hours >= desc->player_hours || ng_fail(error, "stopped before the end"));
}
