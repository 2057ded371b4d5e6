#include "shared/sim/edit/action.h"
#include "shared/sim/edit/brush_edit.h"

static void delete_props(const ng_step_context *context, const ng_action *action, ng_prop *props,
                         size_t count)
{
    (void)action;
    if (ng_step_refuses_worldspawn(context, (ng_props){props, .count = count}))
        return;
    ng_brush_edit edit = ng_brush_edit_begin(context);
    for (size_t i = 0; i < count; i++)
        ng_brush_edit_put(&edit, ng_deleted_prop(context->world->level, props[i].id));
    ng_brush_edit_finish(&edit);
}

const ng_action_ops ng_delete_action = {
    .name = "delete",
    .target = NG_TARGET_SELECTION,
    .takes_members = true,
    .edit = delete_props,
    .keys = "Delete, Backspace",
    .help = "delete",
};
