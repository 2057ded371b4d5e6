// What one edit of a brush costs a client in a large map and in one of ten brushes; then the drags that cost
// the most, and a face drag's bytes.
#include "tools/bench/bench.h"
#include "tools/bench/brushes/brush_mouse.h"
#include "tools/bench/brushes/drag_bytes.h"
#include "tools/bench/brushes/heavy_drags.h"

#include <stdio.h>

#define ROUNDS 50

typedef struct subject {
    ng_edit_site site;
    ng_brush_mouse mouse;
    int rounds;
    double first, best;
} subject;

/// Selects the brush, drags its top upwards and undoes that. False if the drag changed nothing.
static bool edit(subject *s)
{
    ng_brush_mouse *mouse = &s->mouse;
    const uint64_t before = mouse->predictor.world->hash;
    mouse->handles = NG_HANDLES_FACES;
    mouse->point = s->site.top;
    ng_brush_mouse_drag(mouse, ng_dv(0, 0, 0), 0);
    ng_brush_mouse_drag(mouse, ng_dv(0, 0, 0.25), NG_BENCH_COMMANDS - 5);
    const bool has_changed = ng_world_masks(mouse->predictor.world, s->site.brush.serial);
    ng_brush_mouse_act(mouse, NG_ACTION_UNDO);
    return has_changed && mouse->predictor.world->hash == before;
}

static bool run_round(subject *s, ng_error *error)
{
    ng_predictor *predictor = &s->mouse.predictor;
    const double start = ng_bench_work();
    const bool is_done = edit(s) && ng_bench_player_replay(predictor);
    const double taken = ng_bench_work() - start;
    s->first = s->rounds == 0 ? taken : s->first;
    s->best = s->rounds++ == 0 ? taken : ng_min(s->best, taken);
    ng_table_clear(predictor->world->drag_verdicts); // or the next round would find its answers there
    ng_predictor_roll_back(predictor);
    ng_command_queue_confirm(&predictor->queue, predictor->queue.pending.count);
    return is_done || ng_fail(error, "the edit was refused, or its replay came out differently");
}

static bool compare_edits(const ng_level *const levels[2], ng_error *error)
{
    subject subjects[2] = {0};
    if (!ng_edit_site_find(levels[0], &subjects[0].site, error) ||
        !ng_edit_site_find(levels[1], &subjects[1].site, error))
        return false;
    for (int i = 0; i < 2; i++)
        subjects[i].mouse = ng_brush_mouse_make(levels[i], subjects[i].site.eye);
    bool is_done = true;
    for (int round = 0; is_done && round < 2 * ROUNDS; round++)
        is_done = run_round(&subjects[round % 2], error);
    for (int i = 0; i < 2; i++) {
        if (is_done)
            printf("an edit and its replay among %5u brushes: %6.1f us, %.2f times the first; "
                   "a world's first, %.0f us\n",
                   levels[i]->map_solid_count, subjects[i].best * 1e6, subjects[i].best / subjects[0].best,
                   subjects[i].first * 1e6);
        ng_predictor_free(&subjects[i].mouse.predictor);
    }
    return is_done;
}

static bool run(const ng_level *level, ng_error *error)
{
    ng_level *small = ng_bench_small_level(error);
    ng_edit_site site;
    const bool is_done = small != NULL && compare_edits((const ng_level *[]){small, level}, error) &&
                         ng_bench_heavy_drags(level, error) && ng_edit_site_find(level, &site, error) &&
                         ng_bench_drag_bytes(level, site, error);
    ng_level_destroy(small);
    return is_done;
}

int main(int argc, char **argv)
{
    const ng_program program = {"bench-edit", "[MAP]",
                                "Times edits of brushes in MAP, or a made-up one, and counts their bytes.",
                                .most_operands = 1};
    ng_error error;
    ng_level *level = ng_bench_level(ng_program_parse(&program, argc, argv).items[0], &error);
    const bool done = level != NULL && run(level, &error);
    ng_level_destroy(level);
    return (int)ng_program_finish(&program, done, &error);
}
