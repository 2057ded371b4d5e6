// Undo and redo.
#include "shared/sim/edit/action.h"
#include "shared/sim/edit/step_cursor.h"

/// A step that stays in conflict would block all the older ones, so asking twice skips it.
static void refuse_or_skip(const ng_step_context *context, ng_edit_cause cause, uint32_t number,
                           uint32_t editor)
{
    ng_status status = ng_step_player(context).status;
    if (status.blocked_step == number + 1) {
        ng_step_edit(context, cause, (ng_props){0});
        ng_step_refuse(context, NG_REFUSED_STEP_SKIPPED, editor);
        return;
    }
    status.blocked_step = number + 1;
    ng_step_set_status(context, &status);
    ng_step_refuse(context, cause == NG_EDIT_UNDO ? NG_REFUSED_UNDO_CONFLICT : NG_REFUSED_REDO_CONFLICT,
                   editor);
}

static void take_step(const ng_step_context *context, const ng_undo_step *step, ng_edit_cause cause)
{
    const ng_widget *widget = ng_world_widget(context->world, context->number);
    const ng_id lead = widget != NULL ? widget->lead : (ng_id){0};
    const ng_change first = step->changes[0];
    const bool worked_control =
        first.before.kind == first.after.kind && ng_pose_equal(first.before.pose, first.after.pose);
    const size_t count = step->count;
    ng_prop *props = ng_pool_take(&context->world->pool, count * sizeof(*props));
    for (size_t i = 0; i < count; i++)
        props[i] = cause == NG_EDIT_UNDO ? step->changes[i].before : step->changes[i].after;
    // Selecting them shows what has changed, and lets the work go on from there.
    bool are_selected = true;
    for (size_t i = 0; i < count; i++)
        are_selected = are_selected && ng_is_selected(context->world, context->number, props[i].id);
    if (ng_step_edit(context, cause, (ng_props){props, count}) && !worked_control && !are_selected)
        ng_step_select_props(context, (ng_props){props, count}, lead);
    ng_pool_give(&context->world->pool, props);
}

static void undo_or_redo(const ng_step_context *context, const ng_action *action)
{
    const ng_edit_cause cause = action->type == NG_ACTION_UNDO ? NG_EDIT_UNDO : NG_EDIT_REDO;
    uint32_t number = 0;
    uint32_t editor = 0;
    const ng_undo_step *step = ng_history_next(context->world, context->number, cause, &number);
    if (step == NULL)
        ng_step_refuse(context,
                       cause == NG_EDIT_UNDO ? NG_REFUSED_NOTHING_TO_UNDO : NG_REFUSED_NOTHING_TO_REDO, 0);
    else if (ng_history_conflicts(context->world, context->number, step, cause, &editor))
        refuse_or_skip(context, cause, number, editor);
    else
        take_step(context, step, cause);
}

const ng_action_ops ng_undo_action = {
    .name = "undo",
    .target = NG_TARGET_UNDO_STEP,
    .run = undo_or_redo,
    .keys = "Ctrl+Z",
    .help = "undo",
};

const ng_action_ops ng_redo_action = {
    .name = "redo",
    .target = NG_TARGET_REDO_STEP,
    .run = undo_or_redo,
    .keys = "Ctrl+Shift+Z, Ctrl+Y",
    .help = "redo",
};
