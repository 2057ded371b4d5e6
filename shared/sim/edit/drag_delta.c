#include "shared/sim/edit/drag_delta.h"

#include "shared/sim/edit/key_drag.h"
#include "shared/sim/events/handles.h"
#include "shared/sim/fields/field_drag.h"
#include "shared/widget/gizmo.h"

#include <string.h>

/// What the player holds, in the gizmo's terms. `rules` points into it.
typedef struct drag_target {
    ng_gizmo_handle handle;
    ng_pose start; // the pivot, with the lead prop's rotation and scale
    ng_drag_group group;
    ng_drag_range range;
    ng_drag_rules rules;
} drag_target;

static NG_LARGE_FRAME void find_key_target(const ng_world *world, const ng_player *player,
                                           drag_target *target)
{

    ng_key_widgets widgets;
    ng_prop_widgets(world, ng_world_prop(world, player->control), &widgets);
    const ng_key_widget *widget = ng_key_widgets_find(&widgets, player->part);
    const double steps = player->hold.handle == NG_HANDLE_HINGE ? NG_STEPS_PER_DEGREE : NG_STEPS_PER_UNIT;
    target->range = widget == NULL ? (ng_drag_range){0}
                                   : (ng_drag_range){ng_round(widget->measure * steps, NG_DRAG_LIMIT),
                                                     ng_round(widget->least * steps, NG_DRAG_LIMIT),
                                                     ng_round(widget->most * steps, NG_DRAG_LIMIT)};
    target->rules.ranges[0] = &target->range;
}

/// Its fields' limits are applied with the delta, as they are no whole steps.
static void find_field_target(const ng_world *world, const ng_player *player, const ng_field_widget *widget,
                              drag_target *target)
{
    const ng_prop *prop = ng_world_prop(world, player->control);
    ng_field_value values[NG_MAX_FIELDS];
    ng_prop_field_values(world, prop, values);
    const double steps = ng_field_widget_steps(ng_prop_kind(world->level, prop)->fields, widget, values);
    target->range = (ng_drag_range){ng_round(steps, NG_DRAG_LIMIT), INT32_MIN, INT32_MAX};
    target->rules.ranges[0] = &target->range;
}

static void find_drag_target(const ng_world *world, const ng_player *player, drag_target *target)
{
    const ng_snap snap = player->status.input.tool.snap;
    target->rules =
        (ng_drag_rules){.snap = {[NG_WIDGET_SLIDES] = snap.distance,
                                 [NG_WIDGET_TURNS] = snap.angle,
                                 [NG_WIDGET_SCALES] = (double)snap.scale / NG_SCALE_ONE * NG_FACTOR_ONE}};
    target->start = (ng_pose){.position = player->gizmo_frame.pivot};
    const ng_field_widget *on_field = ng_field_widget_of(world, player->control, player->part);
    target->handle = on_field != NULL ? on_field->handle : ng_handle_widget(player->hold.handle);
    if (on_field != NULL && on_field->field_count == 1 && on_field->handle.kind->motion != NG_WIDGET_SCALES) {
        find_field_target(world, player, on_field, target);
        return;
    }
    if (ng_is_dragging_field(player) ||
        (ng_id_is_set(player->control) && !ng_handle_is_control(player->hold.handle))) { // a point, or a part
        const ng_dvec point = ng_point_vector(player->gizmo_frame.pivot);
        target->start.rotation = player->gizmo_frame.axes;
        target->group = (ng_drag_group){{point, point}, {ng_dv(1, 1, 1), ng_dv(1, 1, 1)}};
        target->rules.group = &target->group;
        return;
    }
    if (ng_is_dragging_key(player)) {
        find_key_target(world, player, target);
        return;
    }
    if (ng_handle_is_control(player->hold.handle)) {
        const ng_prop *prop = ng_world_prop(world, player->control);
        const ng_limits limits = ng_control_limits(world->level, prop);
        target->range = (ng_drag_range){prop->travel, limits.least, limits.most};
        target->rules.ranges[0] = &target->range;
        return;
    }
    const ng_widget *widget = ng_world_widget(world, player->number);
    target->start.rotation = widget->gizmo_frame.axes;
    target->start.growth = ng_world_prop(world, widget->lead)->pose.growth;
    target->group = (ng_drag_group){widget->origins, widget->scales};
    target->rules.group = &target->group;
}

static ng_modifiers modifiers_of(ng_tool tool)
{
    return (ng_modifiers){(ng_tool_has(tool, NG_SWITCH_FINE) ? NG_MODIFIER_FINE : 0) |
                              (ng_tool_has(tool, NG_SWITCH_ABSOLUTE) ? NG_MODIFIER_ABSOLUTE : 0),
                          .typed = tool.typed};
}

ng_hold ng_hold_follow(const ng_world *world, const ng_player *player, bool was_fine)
{
    static const ng_refusal stops[] = {[NG_LIMIT_NONE] = NG_REFUSED_NOTHING,
                                       [NG_LIMIT_WORLD] = NG_REFUSED_STOPPED_AT_EDGE,
                                       [NG_LIMIT_SCALE] = NG_REFUSED_STOPPED_AT_SCALE,
                                       [NG_LIMIT_RANGE] = NG_REFUSED_STOPPED_AT_LIMIT};
    const ng_status *status = &player->status;
    ng_hold hold = player->hold;
    drag_target target;
    find_drag_target(world, player, &target);
    const ng_gizmo_setup setup = {&target.handle, 1, .rules = target.rules,
                                  .held_axes = &player->gizmo_frame.axes};
    const ng_gizmo_input input = {ng_player_pointer(status->eye, &status->input), NG_BUTTON_GRAB,
                                  modifiers_of(status->input.tool)};
    ng_gizmo gizmo = {.held = 1,
                      .start = target.start,
                      .drag = hold.drag,
                      .fine_offset = {hold.fine_offset[0], hold.fine_offset[1]},
                      .flags = (was_fine ? NG_GIZMO_WAS_FINE : 0) |
                               (ng_delta_is_zero(hold.delta) ? 0 : NG_GIZMO_HAD_MOVED)};
    const ng_gizmo_result result = ng_gizmo_advance(&setup, &input, &gizmo);
    hold.drag = ng_drag_within_limits(gizmo.drag);
    memcpy(hold.fine_offset, gizmo.fine_offset, sizeof(hold.fine_offset));
    hold.delta = result.delta;
    hold.stop = stops[result.limit];
    return hold;
}

ng_snap_marks ng_hold_snap_marks(const ng_world *world, const ng_player *player, int component)
{
    const ng_placed_handle held = ng_handle_placed(player->hold.handle, player->gizmo_frame);
    drag_target target;
    find_drag_target(world, player, &target);
    return ng_delta_snap_marks(&held, &target.start, &target.rules,
                               ng_tool_has(player->status.input.tool, NG_SWITCH_ABSOLUTE), component);
}

ng_typed ng_typed_read(ng_text text, ng_handle handle)
{
    const ng_gizmo_handle widget = ng_handle_widget(handle);
    return ng_typed_from_text(text, &widget, 1);
}
