#include "tools/bench/frame/real_map.h"

#include "tools/bench/bench.h"
#include "tools/bench/frame/bench_editor.h"
#include "tools/bench/frame/hooks.h"

#define OPENINGS 3

typedef struct open_map {
    ng_level *level;
    ng_bench_editor editor;
} open_map;

static void close_map(open_map *map)
{
    ng_bench_editor_close(&map->editor);
    ng_asset_worker_stop(map->editor.assets);
    ng_level_destroy(map->level);
    *map = (open_map){0};
}

/// From the file to the first frame that has everything.
static bool open_whole(open_map *map, ng_level_files files, bool has_assets, ng_window_desc window,
                       ng_error *error)
{
    ng_map_info info = {0};
    map->level = ng_level_load(files, &info, error);
    ng_warnings_free(&info.warnings);
    if (map->level == NULL ||
        (has_assets && (map->editor.assets = ng_asset_worker_start(map->level, &files, error)) == NULL) ||
        !ng_bench_editor_open(&map->editor, map->level, &(ng_initial_props){0}, window, error))
        return false;
    do {
        ng_bench_editor_advance(&map->editor);
        ng_bench_editor_draw(&map->editor);
    } while (has_assets && !ng_editor_has_all_assets(map->editor.editor));
    return true;
}

static void measure_view(open_map *map, ng_bench_view view)
{
    ng_bench_editor_go(&map->editor, view);
    ng_bench_editor_draw(&map->editor);
    ng_hook_drawing(false);
    const double ours = ng_bench_editor_best_ms(ng_bench_editor_draw, &map->editor, ng_bench_work);
    ng_hook_take_skipped_calls();
    ng_bench_editor_draw(&map->editor);
    printf(" %11.2f %5zu", ours, ng_hook_take_skipped_calls());
    ng_hook_drawing(true);
}

/// Our CPU for the frame in which all is selected and given a key.
static double set_key_ms(ng_bench_editor *editor, const char *value)
{
    ng_action set;
    ng_error unused;
    ng_action_parse(NG_ACTION_SET, (const ng_text[]){ng_text_of("delay"), ng_text_of(value)}, &set, &unused);
    const double start = ng_bench_work();
    ng_client_act(editor->client, NG_ACTION_SELECT_ALL);
    ng_client_session_submit(ng_client_session_of(editor->client), set);
    ng_bench_editor_advance(editor);
    ng_bench_editor_draw(editor);
    return (ng_bench_work() - start) * 1e3;
}

static void measure_setting_a_key(open_map *map)
{
    static const char *const values[] = {"11", "12", "13", "14", "15"};
    ng_bench_editor *editor = &map->editor;
    double best = HUGE_VAL;
    ng_hook_drawing(false);
    for (size_t i = 0; i < NG_COUNT(values); i++) {
        ng_client_act(editor->client, NG_ACTION_DESELECT);
        ng_bench_editor_go(editor, ng_bench_view_start(map->level));
        ng_bench_editor_draw(editor);
        best = ng_min(best, set_key_ms(editor, values[i]));
    }
    ng_hook_drawing(true);
    const ng_world *world = ng_client_scene(editor->client)->world;
    size_t changed = 0;
    for (size_t i = 0; i < world->props.count; i++)
        changed += ng_world_prop_at(world, i)->data != 0;
    printf(" %8.1f %8zu\n", best, changed);
}

static bool measure(ng_level_files files, bool has_assets, ng_window_desc window, ng_error *error)
{
    open_map map = {0};
    double best = HUGE_VAL;
    bool is_open = true;
    for (int i = 0; i < OPENINGS && is_open; i++) {
        close_map(&map);
        const double start = ng_bench_time();
        is_open = open_whole(&map, files, has_assets, window, error);
        best = ng_min(best, ng_bench_time() - start);
    }
    if (is_open) {
        printf("%-8s %8.0f", has_assets ? "with" : "without", best * 1e3);
        measure_view(&map, ng_bench_view_start(map.level));
        measure_view(&map, ng_bench_view_long(map.level));
        measure_view(&map, ng_bench_view_outside(map.level));
        measure_setting_a_key(&map);
    }
    close_map(&map);
    return is_open;
}

bool ng_bench_real_map(ng_level_files files, ng_window_desc window, ng_error *error)
{
    printf("%-8s %8s %11s %5s %11s %5s %11s %5s %8s %8s\n", "assets", "opening", "start view", "calls",
           "long view", "calls", "outside", "calls", "set key", "entities");
    return measure(files, false, window, error) && measure(files, true, window, error);
}
