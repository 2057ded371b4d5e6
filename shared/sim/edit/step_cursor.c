#include "shared/sim/edit/step_cursor.h"

#include "shared/sim/events/handles.h"
#include "shared/sim/parents/hierarchy.h"

#include <stdlib.h>

void ng_step_set_marquee(const ng_step_context *context, bool is_open)
{
    ng_status status = ng_step_player(context).status;
    status.marquee = is_open ? (ng_marquee){true, status.input.aim} : (ng_marquee){0};
    ng_step_set_status(context, &status);
}

void ng_step_set_bone(const ng_step_context *context, uint32_t joint)
{
    ng_status status = ng_step_player(context).status;
    status.bone = joint;
    ng_step_set_status(context, &status);
}

bool ng_step_is_adding(const ng_step_context *context)
{
    return ng_tool_has(ng_step_player(context).status.input.tool, NG_SWITCH_ADD);
}

void ng_step_select_many(const ng_step_context *context, ng_ids ids, bool is_cut_short)
{
    if (ids.count > 0)
        ng_step_select(context, ng_step_is_adding(context) ? NG_CHOICE_ADD : NG_CHOICE_REPLACE, ids);
    if (is_cut_short)
        ng_step_refuse(context, NG_REFUSED_SELECTION_FULL, 0);
}

void ng_step_select_props(const ng_step_context *context, ng_props props, ng_id lead)
{
    ng_id *ids = ng_alloc_unset(props.count, sizeof(ng_id));
    size_t count = 0;
    for (const ng_prop *prop = props.items; prop < props.items + props.count; prop++) {
        const bool comes_with_parent =
            ng_id_is_set(prop->parent) && ng_props_find(props, prop->parent) != NULL;
        if (!ng_prop_exists(prop) || comes_with_parent || count == NG_MAX_SELECTION)
            continue;
        ids[count++] = prop->id;
        if (ng_id_equal(prop->id, lead)) {
            ids[count - 1] = ids[0];
            ids[0] = lead;
        }
    }
    if (count > 0)
        ng_step_select(context, NG_CHOICE_REPLACE, (ng_ids){ids, count});
    ng_free(ids);
}

void ng_step_grab(const ng_step_context *context, ng_pick pick, ng_gizmo_frame gizmo_frame, ng_drag drag)
{
    const ng_widget *widget = ng_world_widget(context->world, context->number);
    const bool is_on_selection = !ng_handle_is_control(pick.handle) && !ng_part_is_key(pick.part);
    ng_refusal refusal =
        is_on_selection ? ng_selection_check_size(context->world, context->number) : NG_REFUSED_NOTHING;
    if (ng_handle_is_control(pick.handle) && ng_world_subtree(context->world, &pick.prop).count > NG_MAX_EDIT)
        refusal = NG_REFUSED_TOO_MANY_CHILDREN;
    if (refusal != NG_REFUSED_NOTHING) {
        ng_step_refuse(context, refusal, 0);
        return;
    }
    const bool unlocks = is_on_selection && widget->has_brushes &&
                         ng_tool_has(ng_step_player(context).status.input.tool, NG_SWITCH_UNLOCK);
    ng_step_emit(
        context,
        (ng_event){NG_EVENT_GRAB, .handle = pick.handle, .grab = ng_step_player(context).status.last_command,
                   .gizmo_frame = gizmo_frame,
                   .control = ng_handle_is_control(pick.handle) || pick.part != 0 ? pick.prop : (ng_id){0},
                   .part = pick.part | (unlocks ? NG_GRAB_UNLOCKED : 0)});
    ng_player player = ng_step_player(context);
    player.hold.drag = drag;
    player.status.marquee = (ng_marquee){0};
    ng_world_put_player(context->world, &player);
}
