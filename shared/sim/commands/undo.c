// Undo and redo.
#include "shared/sim/edit/action.h"
#include "shared/sim/edit/brush_edit.h"
#include "shared/sim/edit/step_cursor.h"
#include "shared/sim/events/last_editors.h"
#include "shared/sim/parents/hierarchy_edit.h"

/// A step that stays in conflict would block all the older ones, so asking twice skips it.
static void refuse_or_skip(const ng_step_context *context, ng_edit_cause cause, uint32_t number,
                           uint32_t editor, bool may_skip)
{
    ng_status status = ng_step_player(context).status;
    if (may_skip && status.blocked_step == number + 1) {
        ng_step_edit(context, cause, (ng_props){0});
        ng_step_refuse(context, NG_REFUSED_STEP_SKIPPED, editor);
        return;
    }
    status.blocked_step = number + 1;
    ng_step_set_status(context, &status);
    ng_step_refuse(context, cause == NG_EDIT_UNDO ? NG_REFUSED_UNDO_CONFLICT : NG_REFUSED_REDO_CONFLICT,
                   editor);
}

/// Selecting the props shows what has changed, and lets the work go on from there. A door that was only
/// opened was not selected for it.
static bool should_select(const ng_step_context *context, const ng_undo_step *step)
{
    const ng_change *first = &step->changes[0];
    if (first->before.kind == first->after.kind && first->before.travel != first->after.travel &&
        step->count == 1 && ng_pose_equal(first->before.pose, first->after.pose))
        return false;
    for (size_t i = 0; i < step->count; i++)
        if (!ng_is_selected(context->world, context->number, step->changes[i].after.id) &&
            !ng_is_selected(context->world, context->number, ng_member_of(&step->changes[i].after)))
            return true;
    return false;
}

static void take_step(const ng_step_context *context, const ng_undo_step *step, uint32_t number,
                      ng_edit_cause cause, bool may_skip)
{
    ng_world *world = context->world;
    const ng_widget *widget = ng_world_widget(world, context->number);
    const ng_id lead = widget != NULL ? widget->lead : (ng_id){0};
    const bool selects = should_select(context, step);
    ng_blobs blobs = {.outer = &world->blobs};
    ng_prop *items = ng_pool_take(&world->pool, step->count * sizeof(*items));
    const ng_props props = {items, step->count, &blobs};
    uint32_t editor = NG_UNKNOWN_EDITOR;
    if (!ng_history_resolve(world, context->number, step, cause, items, &blobs, &editor) ||
        ng_edit_orphans_brushes(world, props) ||
        (ng_edit_touches_hierarchy(world, props) &&
         ng_edit_check_hierarchy(world, props) != NG_REFUSED_NOTHING))
        refuse_or_skip(context, cause, number, editor, may_skip);
    else if (ng_step_edit(context, cause, props) && selects)
        ng_step_select_props(context, props, lead);
    ng_pool_give(&world->pool, items);
    ng_blobs_free(&blobs);
}

static void undo_or_redo(const ng_step_context *context, const ng_action *action)
{
    const ng_edit_cause cause =
        ng_actions[action->type]->target == NG_TARGET_UNDO_STEP ? NG_EDIT_UNDO : NG_EDIT_REDO;
    uint32_t number = 0;
    const ng_undo_step *step = ng_history_next(context->world, context->number, cause, &number);
    if (step == NULL)
        ng_step_refuse(context,
                       cause == NG_EDIT_UNDO ? NG_REFUSED_NOTHING_TO_UNDO : NG_REFUSED_NOTHING_TO_REDO, 0);
    else
        take_step(context, step, number, cause,
                  action->type == NG_ACTION_UNDO || action->type == NG_ACTION_REDO);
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

// These never skip, so a run of them stops at a conflict, even at one that only the server knows of yet.

const ng_action_ops ng_undo_strictly_action = {
    .name = "undo strictly",
    .target = NG_TARGET_UNDO_STEP,
    .run = undo_or_redo,
};

const ng_action_ops ng_redo_strictly_action = {
    .name = "redo strictly",
    .target = NG_TARGET_REDO_STEP,
    .run = undo_or_redo,
};
