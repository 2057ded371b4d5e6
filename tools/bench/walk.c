// What a correction costs a walker: rolling back a second of walking and running it again, from many places
// in a map.
#include "shared/base/hash.h"
#include "shared/sim/edit/step.h"
#include "tools/bench/bench.h"
#include "tools/bench/predicted_player.h"

#include <stdio.h>

#define COMMANDS 60
#define PLACES 200
#define ROUNDS 5
#define JUMP_AT 30

/// By one of the map's entities, since those are where it is played; or else on top of a brush.
static ng_dvec choose_eye(const ng_level *level, ng_random *random)
{
    const uint64_t choice = ng_random_bits(random);
    if (level->initial_props.count > 0)
        return ng_point_vector(level->initial_props.items[choice % level->initial_props.count].pose.position);
    return level->brushes.count > 0 ? level->brushes.items[choice % level->brushes.count].hull->bounds.high
                                    : ng_point_vector(level->start_eye);
}

/// Lands somewhere, and then runs in a curve and jumps. Only the run is left unconfirmed.
static void play(ng_predictor *predictor, ng_random *random)
{
    ng_world *world = predictor->world;
    ng_command command = {
        .input = ng_bench_player_self(predictor)->status.input,
        .action = {NG_ACTION_GOTO, .destination = ng_point_from(choose_eye(world->level, random))}};
    command.input.walk = (ng_walk_input){.is_on = true, .ticks = NG_LONGEST_WALK};
    for (int i = 0; i < 8; i++, command.action = (ng_action){0})
        ng_step(world, NG_BENCH_PLAYER, &command, NULL);
    world->recording = true;
    const double heading = ng_random_range(random, 0, 360);
    for (int i = 0; i < COMMANDS; i++) {
        command.input.walk = (ng_walk_input){true, 1, true, i == JUMP_AT, ng_heading_from(heading + i)};
        ng_predictor_run(predictor, &command, 0);
    }
}

/// In seconds; negative if a replay came out differently.
static double time_replay(const ng_level *level, ng_random *random)
{
    ng_world *world = ng_world_create(level);
    NG_EACH (const ng_prop, prop, level->initial_props)
        ng_step(world, 0, &(ng_command){.action = ng_spawn_action(prop)}, NULL);
    ng_predictor predictor = ng_bench_player_join(world);
    play(&predictor, random);
    double best = HUGE_VAL;
    for (int round = 0; round < ROUNDS && best >= 0; round++) {
        const double start = ng_bench_work();
        best = ng_bench_player_replay(&predictor) ? ng_min(best, ng_bench_work() - start) : -1;
    }
    ng_predictor_free(&predictor);
    return best;
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool run(const ng_level *level, ng_error *error)
{
    ng_random random = {.seed = 1};
    double times[PLACES];
    for (size_t i = 0; i < PLACES; i++)
        times[i] = time_replay(level, &random);
    qsort(times, PLACES, sizeof(*times), compare_times);
    if (times[0] < 0)
        return ng_fail(error, "a replay came out differently");
    printf("%d commands of walking, from %d places: median %.0f us, 95th percentile %.0f us, worst %.0f us\n",
           COMMANDS, PLACES, times[PLACES / 2] * 1e6, times[PLACES * 95 / 100] * 1e6,
           times[PLACES - 1] * 1e6);
    return true;
}

int main(int argc, char **argv)
{
    const ng_program program = {
        "bench-walk", "[MAP]",
        "Times a rollback and replay of walking on MAP, or on a made-up one. Each is the best of 5 rounds.",
        .most_operands = 1};
    ng_error error;
    ng_level *level = ng_bench_level(ng_program_parse(&program, argc, argv).items[0], &error);
    const bool done = level != NULL && run(level, &error);
    ng_level_destroy(level);
    return (int)ng_program_finish(&program, done, &error);
}
