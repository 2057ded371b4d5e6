// A player whose commands are predicted and never confirmed, so that they can be replayed.
#pragma once

#include "shared/session/predict/predictor.h"

#define NG_BENCH_PLAYER 1

/// Takes the world, and joins it. What is done to it before the first command is not rolled back.
ng_predictor ng_bench_player_join(ng_world *world);

const ng_player *ng_bench_player_self(const ng_predictor *predictor);

/// The next command, with the cursor on `target`.
ng_command ng_bench_player_command(const ng_predictor *predictor, ng_tool tool, ng_dvec target,
                                   ng_action action);
void ng_bench_player_run(ng_predictor *predictor, ng_tool tool, ng_dvec target, ng_action action);

/// Rolls back and runs every command again. False if that came out differently.
bool ng_bench_player_replay(ng_predictor *predictor);
