// What a frame costs in a large world, beside a small one, and beside one that holds only what the large
// one has in view. It fails if culling changes the picture.
#include "client/render/culling.h"
#include "shared/map/scatter.h"
#include "shared/sim/edit/marquee.h"
#include "tools/bench/bench.h"
#include "tools/bench/frame/bench_editor.h"
#include "tools/bench/frame/edit_frames.h"
#include "tools/bench/frame/hooks.h"
#include "tools/bench/frame/real_map.h"

#include <string.h>

#define FEW_PROPS 1000

/// A driver leaves the odd pinhole where two brushes meet, through which it shows what they hide.
#define MOST_CHANGED_SHARE 1e-4

typedef struct bench {
    ng_level *level;
    ng_window_desc window;
    ng_initial_props props;
    ng_bench_editor bench_editor;
    ng_error error;
} bench;

static ng_camera camera_of(const ng_bench_editor *bench_editor)
{
    const ng_controls controls = ng_client_controls(bench_editor->client);
    const ng_size size = ng_editor_window(bench_editor->editor)->size;
    return ng_camera_make(controls.eye, controls.input.view, size.width, size.height);
}

static void box_the_window(const ng_bench_editor *bench_editor)
{
    const ng_camera camera = camera_of(bench_editor);
    ng_player player = *ng_client_self(bench_editor->client);
    player.status.marquee.corner = ng_aim_from(ng_camera_direction(&camera, (ng_screen_point){0, 0}));
    player.status.input.aim =
        ng_aim_from(ng_camera_direction(&camera, (ng_screen_point){camera.width, camera.height}));
    ng_found_props found;
    ng_find_in_marquee(ng_client_scene(bench_editor->client)->world, &player, &found);
}

static void select_all(const ng_bench_editor *bench_editor)
{
    ng_found_props found;
    ng_find_all(ng_client_scene(bench_editor->client)->world, ng_client_self(bench_editor->client), &found);
}

static ng_culling cull(const ng_bench_editor *bench_editor)
{
    const ng_camera camera = camera_of(bench_editor);
    ng_culling culling = {0};
    ng_culling_update(&culling, ng_client_scene(bench_editor->client), &camera);
    return culling;
}

static void measure(ng_bench_editor *bench_editor, ng_bench_view bench_view, const char *world)
{
    ng_bench_editor_go(bench_editor, bench_view);
    ng_bench_editor_draw(bench_editor); // the first frame loads meshes and compiles shaders
    const double whole = ng_bench_editor_best_ms(ng_bench_editor_draw, bench_editor, ng_bench_time);
    ng_hook_drawing(false);
    const double ours = ng_bench_editor_best_ms(ng_bench_editor_draw, bench_editor, ng_bench_work);
    ng_hook_drawing(true);
    ng_culling culling = cull(bench_editor);
    printf("%-12s %-10s %7zu %7zu %7zu %9.2f %9.1f %8.2f %8.2f\n", bench_view.name, world,
           ng_client_scene(bench_editor->client)->world->props.count, culling.props.count,
           culling.walls.count + culling.brushes.count, ours, whole,
           ng_bench_editor_best_ms(box_the_window, bench_editor, ng_bench_work),
           ng_bench_editor_best_ms(select_all, bench_editor, ng_bench_work));
    fflush(stdout);
    ng_culling_free(&culling);
}

static bool check_picture(bench *b)
{
    ng_bytes pictures[2];
    for (int culls = 0; culls < 2; culls++) {
        ng_hook_culling(culls);
        ng_bench_editor_draw(&b->bench_editor);
        pictures[culls] = ng_bench_editor_screenshot(&b->bench_editor);
    }
    const size_t pixels = pictures[0].count / 4;
    size_t changed = 0;
    for (size_t i = 0; i < pixels; i++)
        changed += memcmp(pictures[0].items + 4 * i, pictures[1].items + 4 * i, 4) != 0;
    free(pictures[0].items);
    free(pictures[1].items);
    printf("%-12s culling changes %zu of %zu pixels\n", "", changed, pixels);
    return (double)changed <= MOST_CHANGED_SHARE * (double)pixels ||
           ng_fail(&b->error, "culling changes the picture");
}

/// Those of the added props that may show, or whose shadows may. The host numbers its props from 1.
static ng_initial_props props_in_view(const bench *b)
{
    ng_culling culling = cull(&b->bench_editor);
    const size_t first = b->level->initial_props.count + 1;
    bool *shows = ng_alloc(first + b->props.count, sizeof(bool));
    NG_EACH (const ng_prop *, prop, culling.props)
        shows[(*prop)->id.serial] = true;
    NG_EACH (const ng_prop *, prop, culling.casters)
        shows[(*prop)->id.serial] = true;
    ng_initial_props found = {0};
    for (size_t i = 0; i < b->props.count; i++)
        if (shows[first + i])
            NG_PUSH(found, b->props.items[i]);
    free(shows);
    ng_culling_free(&culling);
    return found;
}

static bool measure_world(bench *b, const ng_initial_props *props, ng_bench_view bench_view,
                          const char *world)
{
    ng_bench_editor_close(&b->bench_editor);
    if (!ng_bench_editor_open(&b->bench_editor, b->level, props, b->window, &b->error))
        return false;
    measure(&b->bench_editor, bench_view, world);
    return true;
}

static bool compare_worlds(bench *b, ng_bench_view bench_view)
{
    const ng_initial_props few = {b->props.items, FEW_PROPS, FEW_PROPS};
    if (!measure_world(b, &few, bench_view, "small") || !measure_world(b, &b->props, bench_view, "large") ||
        !check_picture(b))
        return false;
    const ng_initial_props seen = props_in_view(b);
    const bool is_measured = measure_world(b, &seen, bench_view, "same view");
    free(seen.items);
    return is_measured;
}

static bool run(bench *b, size_t prop_count)
{
    ng_scatter scatter = ng_scatter_begin(b->level);
    while (b->props.count < prop_count)
        NG_PUSH(b->props, ng_scatter_next(&scatter));
    printf("%-12s %-10s %7s %7s %7s %9s %9s %8s %8s\n", "view", "world", "props", "drawn", "brushes",
           "our CPU", "frame", "box", "all");
    return compare_worlds(b, ng_bench_view_start(b->level)) &&
           compare_worlds(b, ng_bench_view_long(b->level)) &&
           compare_worlds(b, ng_bench_view_outside(b->level));
}

int main(int argc, char **argv)
{
    int64_t props = 100000;
    int64_t height = 720;
    bool times_edit = false;
    ng_level_files files = {0};
    const ng_flag flags[] = {
        {"--props", "N", "to add for the large world (100000)", .integer = &props, .least = FEW_PROPS,
         .most = NG_MAX_PROPS / 2.0},
        {"--height", "PIXELS", "of the 16:9 window (720)", .integer = &height, .least = 180, .most = 4320},
        {"--game", "DIR", "time MAP with these textures and models, and without", .texts = files.game,
         .most = NG_MOST_GAME_FOLDERS},
        {"--fgd", "FILE", "with --game: the entity definitions", .texts = files.fgd,
         .most = NG_MOST_DEFINITION_FILES},
        {"--edit", NULL, "time the frames of a brush edit in MAP, and among ten brushes", .on = &times_edit},
        {0}};
    const ng_program program = {
        .name = "bench-frame",
        .usage = "[OPTIONS] [MAP]",
        .about =
            "Times the editor's frame in MAP, or in a made-up one, with props spread over it. Times are the\n"
            "best of a few, in ms: our own CPU's, the whole frame's, a selection box's over the whole\n"
            "window, and select-all's.",
        .flags = {flags},
        .most_operands = 1};
    const char *path = ng_program_parse(&program, argc, argv).items[0];
    bench b = {.window = {(int)height * 16 / 9, (int)height, .samples = NG_AUTOMATIC_SAMPLES}};
    files.map = path;
    if (files.game[0] != NULL)
        return (int)ng_program_finish(&program, ng_bench_real_map(files, b.window, &b.error), &b.error);
    b.level = ng_bench_level(path, &b.error);
    const bool done = b.level != NULL && (times_edit ? ng_bench_edit_frames(b.level, b.window, &b.error)
                                                     : run(&b, (size_t)props));
    ng_bench_editor_close(&b.bench_editor);
    free(b.props.items);
    ng_level_destroy(b.level);
    return (int)ng_program_finish(&program, done, &b.error);
}
