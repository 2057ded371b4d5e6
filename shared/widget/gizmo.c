#include "shared/widget/gizmo.h"

#include "shared/widget/apply.h"
#include "shared/widget/options.h"

#include <string.h>

static double world_size_of(const ng_gizmo_setup *setup, const ng_gizmo_handle *handle)
{
    const double own = handle->options != NULL ? handle->options->world_size : 0;
    return (own > 0 ? own : setup->world_size) / ng_gizmo_unit(setup);
}

ng_placed_handle ng_gizmo_place(const ng_gizmo_setup *setup, size_t index, ng_pose target, ng_view backward)
{
    const ng_gizmo_handle *handle = &setup->handles[index];
    const ng_gizmo_frame frame = {ng_options_pivot(handle, ng_gizmo_unit(setup), target), target.rotation};
    ng_placed_handle placed = ng_place_handle(handle, frame, setup->is_local, backward, setup->rounding);
    placed.world_size = world_size_of(setup, handle);
    return placed;
}

static bool has_world_orientation(const ng_gizmo *gizmo, ng_axis axis)
{
    const ng_rotation of_world = ng_axis_rotation((int)axis);
    return memcmp(&gizmo->orientation, &of_world, sizeof(of_world)) == 0;
}

/// Whether the held handle has the target's axes. `is_local` may have been switched since the press, and the
/// handle must then stay as it is.
static bool holds_local_handle(const ng_gizmo_setup *setup, const ng_gizmo *gizmo)
{
    const ng_gizmo_handle *handle = &setup->handles[gizmo->held - 1];
    if (handle->axis == NG_AXIS_VIEW || setup->held_axes != NULL)
        return false;
    if (handle->kind->motion == NG_WIDGET_SCALES || (gizmo->flags & NG_GIZMO_LOOKS_GLOBAL) != 0)
        return true;
    return !has_world_orientation(gizmo, handle->axis) &&
           (setup->is_local || setup->rounding == NG_ROUND_DELTA);
}

ng_placed_handle ng_gizmo_held_handle(const ng_gizmo_setup *setup, const ng_gizmo *gizmo)
{
    ng_gizmo_setup at_press = *setup;
    at_press.is_local = holds_local_handle(setup, gizmo);
    ng_placed_handle held = ng_gizmo_place(&at_press, (size_t)gizmo->held - 1, gizmo->start, (ng_view){0});
    if (setup->held_axes != NULL)
        held.frame.axes = *setup->held_axes;
    else if (!at_press.is_local && (setup->rounding == NG_ROUND_POSE || held.handle.axis == NG_AXIS_VIEW))
        held.frame.axes = gizmo->orientation;
    return held;
}

static void remember_orientation(const ng_placed_handle *held, bool is_local, ng_gizmo *gizmo)
{
    gizmo->orientation = ng_placed_orientation(held);
    const bool is_chosen = held->handle.axis != NG_AXIS_VIEW && held->handle.kind->motion != NG_WIDGET_SCALES;
    if (is_local && is_chosen && has_world_orientation(gizmo, held->handle.axis))
        gizmo->flags |= NG_GIZMO_LOOKS_GLOBAL;
}

static bool has_modifier(const ng_gizmo_input *input, uint32_t modifier)
{
    return (input->modifiers.flags & modifier) != 0;
}

static ng_dvec wanted_delta(const ng_drag_rules *rules, const ng_gizmo_input *input, const ng_gizmo *gizmo,
                            const ng_placed_handle *held)
{
    if (input->modifiers.typed.state == NG_TYPED_NUMBERS)
        return ng_delta_from_typed(held, &input->modifiers.typed);
    const ng_dvec delta = ng_delta_in_parent(
        held, input->pointer.growth,
        ng_delta_from_drag(held, gizmo->drag, has_modifier(input, NG_MODIFIER_FINE), gizmo->fine_offset));
    // A mere click on a handle must not make a target jump onto the grid.
    if (ng_is_within(delta, 0) && (gizmo->flags & NG_GIZMO_HAD_MOVED) == 0)
        return delta;
    return ng_delta_snap(held, &gizmo->start, rules, has_modifier(input, NG_MODIFIER_ABSOLUTE), delta);
}

/// ng_gizmo_step() gives no delta, so its caller reads a report from the drag.
static void report_in_drag(const ng_placed_handle *held, const ng_drag_rules *rules,
                           const ng_gizmo_result *result, ng_drag *drag)
{
    if (rules->snap[NG_WIDGET_REPORTS] == 0 && result->limit == NG_LIMIT_NONE)
        return;
    drag->amount = result->delta.values[0];
    if (ng_placed_sets(held, 1))
        drag->second_amount = result->delta.values[1];
}

static void drag_held_handle(const ng_gizmo_setup *setup, const ng_gizmo_input *input, ng_gizmo *gizmo,
                             ng_gizmo_result *result)
{
    const ng_placed_handle held = ng_gizmo_held_handle(setup, gizmo);
    const bool is_local = holds_local_handle(setup, gizmo);
    const bool is_fine = has_modifier(input, NG_MODIFIER_FINE);
    if (is_fine != ((gizmo->flags & NG_GIZMO_WAS_FINE) != 0))
        ng_delta_switch_fine(gizmo->drag, is_fine, gizmo->fine_offset);
    const ng_gaze gaze = ng_placed_gaze(&held, &input->pointer);
    gizmo->drag = held.handle.kind->drag(&gaze, gizmo->drag);
    ng_drag_range ranges[3];
    const ng_drag_rules rules =
        ng_options_rules(&held, ng_gizmo_unit(setup), &gizmo->start, setup->rules, ranges);
    ng_dvec delta = wanted_delta(&rules, input, gizmo, &held);
    result->frame = held.frame;
    result->limit = ng_delta_limit(&held, &rules, &delta);
    result->delta = ng_delta_round(delta);
    gizmo->flags = is_fine ? NG_GIZMO_WAS_FINE : 0;
    if (is_local) // the host may have turned `start`
        remember_orientation(&held, true, gizmo);
    if (setup->rounding == NG_ROUND_DELTA) {
        delta = ng_delta_vector(result->delta);
        gizmo->flags |= ng_delta_is_zero(result->delta) ? 0 : NG_GIZMO_HAD_MOVED;
    } else if (held.handle.kind->motion == NG_WIDGET_REPORTS) {
        report_in_drag(&held, &rules, result, &gizmo->drag);
    }
    gizmo->pose = ng_apply_to_target(&held, delta, gizmo->start);
}

static void forget_fine_control(ng_gizmo *gizmo)
{
    gizmo->fine_offset[0] = gizmo->fine_offset[1] = 0;
    gizmo->flags = 0;
}

static void step_held_gizmo(const ng_gizmo_setup *setup, const ng_gizmo_input *input, ng_gizmo *gizmo,
                            ng_gizmo_result *result)
{
    const bool is_down = (input->buttons & NG_BUTTON_GRAB) != 0;
    if ((input->buttons & NG_BUTTON_CANCEL) != 0 ||
        (!is_down && input->modifiers.typed.state == NG_TYPED_NONSENSE)) {
        gizmo->pose = gizmo->start;
        gizmo->drag.amount = gizmo->drag.second_amount = 0;
        gizmo->event = NG_GIZMO_CANCELLED;
    } else {
        drag_held_handle(setup, input, gizmo, result);
        gizmo->event = is_down ? NG_GIZMO_NOTHING : NG_GIZMO_RELEASED;
    }
    gizmo->hovered = gizmo->held; // for one step more, so that the host can tell which was let go
    if (gizmo->event != NG_GIZMO_NOTHING) {
        gizmo->held = 0;
        forget_fine_control(gizmo);
    }
}

/// An orthographic gaze starts at a depth that suits its widget, and not at the eye.
static double distance_from_eye(const ng_placed_handle *placed, const ng_pointer *pointer,
                                const ng_gaze *gaze, double distance)
{
    if (!gaze->is_orthographic)
        return distance;
    return distance + ng_dot(gaze->eye, gaze->direction) -
           ng_dot(ng_placed_eye(placed, pointer), pointer->direction);
}

static void step_free_gizmo(const ng_gizmo_setup *setup, const ng_gizmo_input *input, ng_gizmo *gizmo,
                            ng_gizmo_result *result)
{
    gizmo->hovered = 0;
    gizmo->event = NG_GIZMO_NOTHING;
    for (size_t i = 0; i < setup->handle_count; i++) {
        const ng_placed_handle placed = ng_gizmo_place(setup, i, gizmo->pose, input->pointer.backward);
        const ng_gaze gaze = ng_placed_gaze(&placed, &input->pointer);
        if (ng_widget_contend(placed.handle.kind, &gaze, &result->choice)) {
            gizmo->hovered = (int32_t)i + 1;
            result->frame = placed.frame;
            result->distance =
                distance_from_eye(&placed, &input->pointer, &gaze, result->choice.hit.distance);
        }
    }
    const bool is_pressed = (input->buttons & ~gizmo->buttons & NG_BUTTON_GRAB) != 0;
    if (gizmo->hovered == 0 || !is_pressed || (input->buttons & NG_BUTTON_CANCEL) != 0)
        return;
    gizmo->held = gizmo->hovered;
    gizmo->event = NG_GIZMO_GRABBED;
    gizmo->start = gizmo->pose;
    gizmo->drag = result->choice.hit.drag;
    forget_fine_control(gizmo);
    remember_orientation(
        &(ng_placed_handle){setup->handles[gizmo->held - 1], result->frame, .rounding = setup->rounding},
        setup->is_local, gizmo);
}

ng_gizmo_result ng_gizmo_advance(const ng_gizmo_setup *setup, const ng_gizmo_input *input, ng_gizmo *gizmo)
{
    ng_gizmo_result result = {.limit = NG_LIMIT_NONE};
    if (gizmo->held != 0)
        step_held_gizmo(setup, input, gizmo, &result);
    else
        step_free_gizmo(setup, input, gizmo, &result);
    gizmo->buttons = input->buttons;
    return result;
}

void ng_gizmo_pass_over(uint32_t buttons, ng_gizmo *gizmo)
{
    gizmo->hovered = 0;
    gizmo->event = NG_GIZMO_NOTHING;
    gizmo->buttons = buttons;
}
