// Makes a prop the player's ghost, until a press puts it down.
#include "shared/sim/edit/action.h"
#include "shared/sim/edit/cursor.h"
#include "shared/sim/edit/step_cursor.h"

static void pick_up(const ng_step_context *context, const ng_action *action)
{
    const ng_id expected = action->expected.prop;
    const ng_player player = ng_step_player(context);
    if (!ng_id_is_set(expected)) {
        ng_step_refuse(context, NG_REFUSED_NOTHING_TO_CARRY, 0);
    } else if (ng_tool_has(player.status.input.tool, NG_SWITCH_NAMED)
                   ? !ng_world_has(context->world, expected)
                   : !ng_is_selected(context->world, context->number, expected) &&
                         !ng_id_equal(ng_cursor_prop(context->world, &player.status, NG_SIGHT_RESTING),
                                      expected)) {
        ng_step_refuse(context, NG_REFUSED_CHANGED, 0);
    } else if (ng_prop_is_of_brushes(ng_world_prop(context->world, expected))) {
        ng_step_refuse(context, NG_REFUSED_BRUSH_DROP, 0);
    } else {
        ng_step_select(context, NG_CHOICE_REPLACE, (ng_ids){&expected, 1});
        ng_step_grab(context, (ng_pick){.prop = expected, .handle = NG_HANDLE_CARRY},
                     ng_world_widget(context->world, context->number)->gizmo_frame, (ng_drag){0});
    }
}

const ng_action_ops ng_pick_up_action = {
    .name = "pick-up",
    .target = NG_TARGET_PICK,
    .run = pick_up,
};
