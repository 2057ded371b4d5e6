// What a correction costs a client: rolling back a second of commands and running them again, in a small
// world and in a large one. The player works in a clearing, so that the commands do the same in both.
#include "shared/map/scatter.h"
#include "shared/sim/edit/step.h"
#include "shared/sim/events/handles.h"
#include "tools/bench/bench.h"
#include "tools/bench/predicted_player.h"

#include <stdio.h>

#define COMMANDS 60
#define ROUNDS 40
#define REPLAYS 50
#define CLEARING 384

typedef struct subject {
    size_t props;
    ng_predictor predictor;
    uint64_t change; // of the world's hash, by the commands
    double best;
} subject;

static const ng_player *self(const subject *s)
{
    return ng_bench_player_self(&s->predictor);
}

static ng_world *populated(const ng_level *level, size_t props)
{
    ng_world *world = ng_world_create(level);
    ng_scatter scatter = ng_scatter_begin(world->level);
    for (uint32_t serial = 1; world->props.count < props; serial++) {
        ng_prop prop = ng_scatter_next(&scatter);
        prop.id = (ng_id){0, serial};
        if (ng_distance(ng_point_vector(prop.pose.position), ng_point_vector(world->level->start_eye)) >
            CLEARING)
            ng_step(world, 0, &(ng_command){.action = ng_spawn_action(&prop)}, NULL);
    }
    return world;
}

static void command(subject *s, ng_tool_mode mode, ng_dvec target, ng_action action)
{
    ng_bench_player_run(&s->predictor, (ng_tool){.mode = mode, .reach = NG_DEFAULT_REACH}, target, action);
}

static void drag_upwards(subject *s, ng_id crate, ng_dvec middle)
{
    const ng_status status = self(s)->status;
    const ng_gizmo_frame gizmo_frame = {ng_point_from(middle), NG_NO_ROTATION};
    const float size = (float)ng_handle_gaze(NG_HANDLE_MOVE_Z, gizmo_frame, status.eye, &status.input).size;
    ng_dvec point = ng_handle_point(NG_HANDLE_MOVE_Z, gizmo_frame, ng_vec3(size, 0, 0));
    command(s, NG_TOOL_SELECT, point,
            (ng_action){NG_ACTION_PRESS, .expected = {crate, .handle = NG_HANDLE_MOVE_Z}});
    while (s->predictor.queue.pending.count < COMMANDS - 3) {
        point.z += 0.5;
        command(s, NG_TOOL_SELECT, point, (ng_action){0});
    }
    command(s, NG_TOOL_SELECT, point, (ng_action){.type = NG_ACTION_RELEASE});
}

/// Moves a ghost, places it, selects it, drags it, and takes that back and does it again.
static void play(subject *s)
{
    const ng_basis view = ng_view_basis((ng_view){.yaw = self(s)->status.input.view.yaw});
    ng_dvec ahead = ng_add(ng_point_vector(self(s)->status.eye), ng_to_world(&view, ng_dv(96, 0, -48)));
    for (int i = 0; i < 10; i++) {
        ahead = ng_add(ahead, view.axis[1]);
        command(s, NG_TOOL_PLACE, ahead, (ng_action){0});
    }
    const ng_dvec middle = ng_point_vector(self(s)->status.ghost.position);
    const ng_id crate = {NG_BENCH_PLAYER, 1};
    command(s, NG_TOOL_PLACE, ahead, (ng_action){.type = NG_ACTION_PRESS});
    command(s, NG_TOOL_SELECT, middle, (ng_action){NG_ACTION_PRESS, .expected.prop = crate});
    command(s, NG_TOOL_SELECT, middle, (ng_action){.type = NG_ACTION_RELEASE});
    drag_upwards(s, crate, middle);
    command(s, NG_TOOL_SELECT, middle, (ng_action){.type = NG_ACTION_UNDO});
    command(s, NG_TOOL_SELECT, middle, (ng_action){.type = NG_ACTION_REDO});
}

static subject prepare(const ng_level *level, size_t props)
{
    subject s = {props, ng_bench_player_join(populated(level, props)), .best = HUGE_VAL};
    const uint64_t before = s.predictor.world->hash;
    play(&s);
    s.change = s.predictor.world->hash - before;
    return s;
}

static bool run_round(subject *s)
{
    bool is_same = true;
    const double start = ng_bench_work();
    for (int i = 0; i < REPLAYS; i++)
        is_same = ng_bench_player_replay(&s->predictor) && is_same;
    s->best = ng_min(s->best, (ng_bench_work() - start) / REPLAYS);
    return is_same;
}

static bool run(const ng_level *level, ng_error *error)
{
    subject subjects[] = {prepare(level, 100), prepare(level, 100000)};
    bool is_done =
        (self(&subjects[0])->status.notice.count == 0 ||
         ng_fail(error, "this map has no room for a crate in front of its player start")) &&
        (subjects[0].change == subjects[1].change || ng_fail(error, "the two worlds changed differently"));
    for (int round = 0; is_done && round < 2 * ROUNDS; round++)
        is_done = run_round(&subjects[round % 2]) || ng_fail(error, "a replay came out differently");
    for (const subject *s = subjects; s < subjects + NG_COUNT(subjects); s++) {
        if (is_done)
            printf("%d commands among %6zu props: %6.1f us, %.2f times the first\n", COMMANDS, s->props,
                   s->best * 1e6, s->best / subjects[0].best);
    }
    ng_predictor_free(&subjects[0].predictor);
    ng_predictor_free(&subjects[1].predictor);
    return is_done;
}

int main(int argc, char **argv)
{
    const ng_program program = {
        "bench-rollback", "[MAP]",
        "Times a rollback and replay on MAP, or on a made-up one. Each is the best of 40 rounds.",
        .most_operands = 1};
    ng_error error;
    ng_level *level = ng_bench_level(ng_program_parse(&program, argc, argv).items[0], &error);
    const bool done = level != NULL && run(level, &error);
    ng_level_destroy(level);
    return (int)ng_program_finish(&program, done, &error);
}
