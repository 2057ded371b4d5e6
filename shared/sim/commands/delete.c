#include "shared/sim/edit/action.h"

static void delete_props(const ng_step_context *context, const ng_action *action, ng_prop *props,
                         size_t count)
{
    (void)action;
    if (ng_step_refuses_worldspawn(context, (ng_props){props, .count = count}))
        return;
    for (size_t i = 0; i < count; i++)
        props[i] = ng_deleted_prop(context->world->level, props[i].id);
    ng_step_edit(context, NG_EDIT_NEW, (ng_props){props, .count = count});
}

const ng_action_ops ng_delete_action = {
    .name = "delete",
    .target = NG_TARGET_SELECTION,
    .edit = delete_props,
    .keys = "Delete, Backspace",
    .help = "delete",
};
