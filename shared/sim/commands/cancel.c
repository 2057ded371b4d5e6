// Backing out of a drag, a carry or a selection box.
#include "shared/sim/edit/action.h"
#include "shared/sim/edit/step_cursor.h"

static void cancel(const ng_step_context *context, const ng_action *action)
{
    (void)action;
    ng_step_cancel(context);
    ng_step_set_marquee(context, false);
}

static void deselect(const ng_step_context *context, const ng_action *action)
{
    cancel(context, action);
    ng_step_select(context, NG_CHOICE_REPLACE, (ng_ids){0});
}

const ng_action_ops ng_cancel_action = {
    .name = "cancel",
    .issuer = NG_ISSUER_ANY_PLAYER,
    .runs_in_drag = true,
    .run = cancel,
};

const ng_action_ops ng_deselect_action = {
    .name = "deselect",
    .issuer = NG_ISSUER_ANY_PLAYER,
    .runs_in_drag = true,
    .run = deselect,
};
