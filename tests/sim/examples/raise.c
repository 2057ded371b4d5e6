// Moves the selection up or down by whole units.
#include "shared/sim/edit/action.h"

static void raise_props(const ng_step_context *context, const ng_action *action, ng_prop *props, size_t count)
{
    const ng_point shift = {0, 0, action->arguments.values[0] * NG_STEPS_PER_UNIT};
    for (size_t i = 0; i < count; i++)
        props[i].pose.position = ng_point_add(props[i].pose.position, shift);
    ng_step_edit(context, NG_EDIT_NEW, (ng_props){props, .count = count});
}

const ng_action_ops ng_raise_action = {
    .name = "raise",
    .target = NG_TARGET_SELECTION,
    .parameters = {{"HEIGHT", .least = -4096, .most = 4096}},
    .edit = raise_props,
};
