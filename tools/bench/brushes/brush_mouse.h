// The brush tool in a predicted player's hand. It looks under the cursor before each command, as the editor
// does.
#pragma once

#include "tools/bench/predicted_player.h"

#define NG_BENCH_COMMANDS 60

typedef struct ng_brush_mouse {
    ng_predictor predictor;
    ng_handle_set handles;
    ng_dvec point; // that the cursor is on
} ng_brush_mouse;

/// In a new world.
ng_brush_mouse ng_brush_mouse_make(const ng_level *level, ng_dvec eye);

void ng_brush_mouse_act(ng_brush_mouse *mouse, ng_action_type action);

/// Presses, moves by `step` in each of `ticks` commands, and releases.
void ng_brush_mouse_drag(ng_brush_mouse *mouse, ng_dvec step, int ticks);
