#include "shared/sim/edit/edits.h"

#include "shared/sim/edit/copy_batch.h"
#include "shared/sim/place/drop.h"

/// Those that are there afterwards, with `lead` first if it is one of them.
static void select_survivors(const ng_step_context *context, ng_props props, ng_id lead)
{
    ng_id ids[NG_MAX_SELECTION];
    size_t count = 0;
    for (const ng_prop *prop = props.items; prop < props.items + props.count; prop++) {
        if (prop->kind == NG_NO_KIND)
            continue;
        ids[count++] = prop->id;
        if (ng_id_equal(prop->id, lead)) {
            ids[count - 1] = ids[0];
            ids[0] = lead;
        }
    }
    if (count > 0)
        ng_step_select(context, NG_CHOICE_REPLACE, (ng_ids){ids, count});
}

static void duplicate(const ng_step_context *context, ng_prop *props, size_t count)
{
    const ng_id old_lead = ng_world_widget(context->world, context->number)->lead;
    const ng_id first = ng_step_take_ids(context, count);
    ng_id lead = first;
    for (size_t i = 0; i < count; i++) {
        const ng_id id = {first.creator, first.serial + (uint32_t)i};
        lead = ng_id_equal(props[i].id, old_lead) ? id : lead;
        props[i].id = id;
    }
    ng_copy_batch_assign(props, count);
    if (ng_step_edit(context, NG_EDIT_NEW, (ng_props){props, count}))
        select_survivors(context, (ng_props){props, count}, lead);
}

void ng_step_on_selection(const ng_step_context *context, ng_action_type action)
{
    const ng_ids selection = ng_selection_of(context->world, context->number);
    if (selection.count == 0) {
        ng_step_refuse(context, NG_REFUSED_NO_SELECTION, 0);
        return;
    }
    ng_prop *props = ng_pool_take(&context->world->pool, selection.count * sizeof(*props));
    for (size_t i = 0; i < selection.count; i++)
        props[i] = action == NG_ACTION_DELETE ? (ng_prop){.id = selection.items[i], .kind = NG_NO_KIND}
                                              : *ng_world_prop(context->world, selection.items[i]);
    const ng_verdict verdict =
        action == NG_ACTION_DROP ? ng_drop(context->world, props, selection.count) : NG_PLACED;
    if (verdict == NG_NO_FLOOR)
        ng_step_refuse(context, NG_REFUSED_NOTHING_BELOW, 0);
    else if (verdict != NG_PLACED)
        ng_step_refuse(context, NG_REFUSED_NO_PLACE, verdict);
    if (action == NG_ACTION_DUPLICATE)
        duplicate(context, props, selection.count);
    else
        ng_step_edit(context, NG_EDIT_NEW, (ng_props){props, selection.count});
    ng_pool_give(&context->world->pool, props);
}

/// A step that can never be taken would shut off all behind it, so asking twice skips it.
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
        select_survivors(context, (ng_props){props, count}, lead);
    ng_pool_give(&context->world->pool, props);
}

void ng_step_undo_or_redo(const ng_step_context *context, ng_edit_cause cause)
{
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
