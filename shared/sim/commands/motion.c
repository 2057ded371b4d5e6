// The commands that only carry the player's input, which the step has taken before any action runs.
#include "shared/sim/edit/action.h"

const ng_action_ops ng_motion_action = {
    .name = "motion",
    .issuer = NG_ISSUER_ANY_PLAYER,
    .runs_in_drag = true,
};

const ng_action_ops ng_goto_action = {
    .name = "goto",
    .issuer = NG_ISSUER_ANY_PLAYER,
    .target = NG_TARGET_POINT,
    .runs_in_drag = true,
};
