// What a correction costs a client who is pulling a limb: rolling back a second of commands and running them
// again, with a figure and with the longest chain of bones.
#include "shared/sim/edit/step.h"
#include "shared/sim/events/bone_drag.h"
#include "shared/sim/events/selection.h"
#include "tools/bench/bench.h"
#include "tools/bench/predicted_player.h"
#include "tools/bench/scratch.h"
#include "tools/lagsim/invent/figure.h"

#include <stdio.h>

#define COMMANDS 60
#define ROUNDS 20
#define REPLAYS 20

static const ng_id model_id = {0, 1};

static json_t *chain_model(size_t count)
{
    ng_model_joint joints[NG_MAX_JOINTS];
    for (size_t i = 0; i < count; i++)
        joints[i] =
            (ng_model_joint){i + 1 == count ? "hand.L" : NULL, (int)i - 1, ng_dv(0, i % 2 ? 6 : -6, 0.1)};
    return ng_skinned_model(joints, count);
}

/// Takes the model.
static ng_level *level_with(json_t *model, ng_error *error)
{
    const bool is_saved = json_dump_file(model, NG_FIGURE_KIND ".gltf", JSON_COMPACT) == 0 ||
                          ng_fail(error, "cannot write the model");
    json_decref(model);
    return is_saved ? ng_level_load((ng_level_files){.props = "."}, NULL, error) : NULL;
}

/// With the model in front of the player, and the handles on its hand.
static ng_predictor prepare(const ng_level *level)
{
    ng_world *world = ng_world_create(level);
    const ng_basis view = ng_view_basis(level->start_view);
    const ng_dvec ahead = ng_along(ng_point_vector(level->start_eye), view.axis[0], 128);
    const ng_prop model = {model_id, ng_level_find_kind(level, ng_text_of(NG_FIGURE_KIND)),
                           .pose = {ng_point_from(ahead), .rotation = NG_NO_ROTATION}};
    ng_step(world, 0, &(ng_command){.action = ng_spawn_action(&model)}, NULL);
    ng_predictor predictor = ng_bench_player_join(world);
    ng_selection_change(world, NG_BENCH_PLAYER, NG_CHOICE_REPLACE, (ng_ids){&model_id, 1});
    ng_player player = *ng_bench_player_self(&predictor);
    player.status.bone = ng_skeleton_find_joint(ng_prop_kind(level, &model)->skeleton, ng_text_of("hand.L"));
    player.status.input = ng_bench_player_command(&predictor, (ng_tool){0}, ahead, (ng_action){0}).input;
    ng_world_put_player(world, &player);
    return predictor;
}

static void pull_hand(ng_predictor *predictor)
{
    const ng_tool tool = {.handles = NG_HANDLES_MOVE, .reach = NG_DEFAULT_REACH};
    const ng_player self = *ng_bench_player_self(predictor);
    const ng_selection_gizmo gizmo = ng_selection_gizmo_of(predictor->world, &self, tool.handles);
    const ng_gizmo_frame frame = {gizmo.frame.pivot, NG_NO_ROTATION};
    const float size =
        (float)ng_handle_gaze(NG_HANDLE_MOVE_Z, frame, self.status.eye, &self.status.input).size;
    ng_dvec point = ng_handle_point(NG_HANDLE_MOVE_Z, frame, ng_vec3(size, 0, 0));
    ng_bench_player_run(
        predictor, tool, point,
        (ng_action){NG_ACTION_PRESS, .expected = {model_id, .handle = NG_HANDLE_MOVE_Z, .part = gizmo.part}});
    while (predictor->queue.pending.count < COMMANDS - 1) {
        point.z += 0.125;
        ng_bench_player_run(predictor, tool, point, (ng_action){0});
    }
    ng_bench_player_run(predictor, tool, point, (ng_action){.type = NG_ACTION_RELEASE});
}

/// Each replay is followed by what a frame then needs: the bones as they are drawn.
static bool measure(const ng_level *level, ng_error *error)
{
    ng_predictor predictor = prepare(level);
    pull_hand(&predictor);
    const ng_skeleton *skeleton = ng_prop_kind(level, ng_world_prop(predictor.world, model_id))->skeleton;
    bool is_done =
        ng_world_prop(predictor.world, model_id)->data != 0 || ng_fail(error, "the hand did not move");
    double best = HUGE_VAL;
    for (int round = 0; is_done && round < ROUNDS; round++) {
        const double start = ng_bench_work();
        for (int i = 0; is_done && i < REPLAYS; i++) {
            ng_bone_frames frames;
            is_done = ng_bench_player_replay(&predictor) || ng_fail(error, "a replay came out differently");
            ng_prop_bone_frames(level, &predictor.world->blobs, ng_world_prop(predictor.world, model_id),
                                &frames);
        }
        best = ng_min(best, (ng_bench_work() - start) / REPLAYS);
    }
    if (is_done)
        printf("%d commands that pull a limb of %3zu joints: %6.1f us\n", COMMANDS, skeleton->keys.count,
               best * 1e6);
    ng_predictor_free(&predictor);
    return is_done;
}

static bool run(json_t *model, ng_error *error)
{
    ng_level *level = level_with(model, error);
    const bool is_done = level != NULL && measure(level, error);
    ng_level_destroy(level);
    return is_done;
}

int main(int argc, char **argv)
{
    const ng_program program = {
        "bench-limb", "",
        .about = "Times a rollback and replay of a limb's drag. Each is the best of 20 rounds."};
    ng_program_parse(&program, argc, argv);
    ng_error error;
    ng_scratch scratch = {0};
    const bool done = ng_scratch_enter(&scratch, &error) && run(ng_figure_model(), &error) &&
                      run(chain_model(256), &error) && run(chain_model(NG_MAX_JOINTS), &error);
    ng_scratch_remove(&scratch);
    return (int)ng_program_finish(&program, done, &error);
}
