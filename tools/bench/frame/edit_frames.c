#include "tools/bench/frame/edit_frames.h"

#include "client/script/scripted_brushes.h"
#include "tools/bench/bench.h"
#include "tools/bench/edit_site.h"
#include "tools/bench/frame/bench_editor.h"
#include "tools/bench/frame/hooks.h"

#define ROUNDS 15

/// The frames in which things happen. Those that follow the undo catch any work that is put off.
enum {
    SELECT,
    GRAB,
    RELEASE = GRAB + 56,
    UNDO = RELEASE + 30,
    DESELECT,
    FRAMES = UNDO + 40,
};

typedef struct trial {
    ng_bench_editor editor;
    ng_edit_site site;
    ng_scripted_mouse mouse;
    double best[2][FRAMES]; // without the edit, and with it
    int edits;              // that changed the brush
} trial;

static void edit(trial *t, int frame)
{
    if (frame == SELECT) {
        ng_scripted_mouse_press(&t->mouse);
        ng_scripted_mouse_act(&t->mouse, NG_ACTION_RELEASE);
    } else if (frame == GRAB) {
        ng_scripted_mouse_grab_part(&t->mouse, NG_HANDLES_FACES);
    } else if (frame == RELEASE) {
        ng_scripted_mouse_act(&t->mouse, NG_ACTION_RELEASE);
    } else if (frame == UNDO) {
        t->edits += ng_world_masks(ng_client_scene(t->editor.client)->world, t->site.brush.serial);
        ng_scripted_mouse_act(&t->mouse, NG_ACTION_UNDO);
    } else if (frame == DESELECT) {
        ng_scripted_mouse_act(&t->mouse, NG_ACTION_DESELECT);
    }
}

/// The cursor moves the same way with the edit and without.
static void play(trial *t, int round, bool edits)
{
    const double speed = 0.25 + 0.013 * round; // or a round would find its shapes in the world's cache
    for (int frame = 0; frame < FRAMES; frame++) {
        const double start = ng_bench_work();
        const double rise = speed * ng_clamp(frame - GRAB, 0, RELEASE - GRAB);
        ng_scripted_mouse_aim(&t->mouse, ng_add(t->site.top, ng_dv(0, 0, rise)), true);
        if (edits)
            edit(t, frame);
        ng_bench_editor_advance(&t->editor);
        ng_bench_editor_draw(&t->editor);
        const double taken = ng_bench_work() - start;
        t->best[edits][frame] = round == 0 ? taken : ng_min(t->best[edits][frame], taken);
    }
}

static void play_rounds(trial *t)
{
    t->mouse = ng_scripted_mouse_make(t->editor.client);
    ng_tool tool = ng_scripted_mouse_tool(&t->mouse);
    tool.mode = NG_TOOL_BRUSH;
    tool.snap.distance = 0;
    ng_scripted_mouse_set_tool(&t->mouse, tool);
    ng_scripted_mouse_go_to(&t->mouse, t->site.eye);
    ng_scripted_mouse_aim(&t->mouse, t->site.top, false);
    ng_hook_drawing(false);
    for (int round = 0; round < ROUNDS; round++) {
        play(t, round, false);
        play(t, round, true);
    }
    ng_hook_drawing(true);
}

/// `*added` is in milliseconds.
static bool measure(const ng_level *level, ng_window_desc window, double *added, ng_error *error)
{
    trial t = {0};
    const bool is_open = ng_edit_site_find(level, &t.site, error) &&
                         ng_bench_editor_open(&t.editor, level, &(ng_initial_props){0}, window, error);
    if (is_open)
        play_rounds(&t);
    ng_bench_editor_close(&t.editor);
    if (!is_open || t.edits < ROUNDS)
        return is_open && ng_fail(error, "the face could not be dragged");
    double without = 0;
    double with = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        without += t.best[false][frame] * 1e3;
        with += t.best[true][frame] * 1e3;
    }
    *added = with - without;
    printf("%d frames among %5u brushes: %6.1f ms, or %6.1f with an edit, which adds %5.1f\n", FRAMES,
           level->map_solid_count, without, with, *added);
    return true;
}

bool ng_bench_edit_frames(const ng_level *level, ng_window_desc window, ng_error *error)
{
    ng_level *small = ng_bench_small_level(error);
    double added[2] = {0};
    const bool is_done =
        small != NULL && measure(small, window, &added[0], error) && measure(level, window, &added[1], error);
    if (is_done)
        printf("the edit costs %.2f times what it does in the small map\n", added[1] / added[0]);
    ng_level_destroy(small);
    return is_done;
}
