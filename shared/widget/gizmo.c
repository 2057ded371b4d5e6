#include "shared/widget/gizmo.h"

#include "shared/widget/apply.h"

#include <string.h>

/// `is_local` may have changed since the press, so it is not asked.
static ng_rotation held_axes(const ng_gizmo_setup *setup, const ng_gizmo *gizmo, ng_axis axis)
{
    if (setup->held_axes != NULL)
        return *setup->held_axes;
    if (setup->rounding == NG_ROUND_POSE || axis == NG_AXIS_VIEW)
        return gizmo->orientation;
    const ng_rotation of_world = ng_axis_rotation((int)axis);
    return memcmp(&gizmo->orientation, &of_world, sizeof(of_world)) == 0 ? NG_NO_ROTATION
                                                                         : gizmo->start.rotation;
}

ng_placed_handle ng_gizmo_held_handle(const ng_gizmo_setup *setup, const ng_gizmo *gizmo)
{
    const ng_gizmo_handle *handle = &setup->handles[gizmo->held - 1];
    return (ng_placed_handle){
        *handle, {gizmo->start.position, held_axes(setup, gizmo, handle->axis)}, setup->rounding};
}

static bool has_modifier(const ng_gizmo_input *input, uint32_t modifier)
{
    return (input->modifiers.flags & modifier) != 0;
}

static ng_dvec wanted_delta(const ng_gizmo_setup *setup, const ng_gizmo_input *input, const ng_gizmo *gizmo,
                            const ng_placed_handle *held)
{
    if (input->modifiers.typed.state == NG_TYPED_NUMBERS)
        return ng_delta_from_typed(held, &input->modifiers.typed);
    const ng_dvec delta =
        ng_delta_from_drag(held, gizmo->drag, has_modifier(input, NG_MODIFIER_FINE), gizmo->fine_offset);
    // A mere click on a handle must not make a target jump onto the grid.
    if (ng_is_within(delta, 0) && (gizmo->flags & NG_GIZMO_HAD_MOVED) == 0)
        return delta;
    return ng_delta_snap(held, &gizmo->start, &setup->rules, has_modifier(input, NG_MODIFIER_ABSOLUTE),
                         delta);
}

static void drag(const ng_gizmo_setup *setup, const ng_gizmo_input *input, ng_gizmo *gizmo,
                 ng_gizmo_result *result)
{
    const ng_placed_handle held = ng_gizmo_held_handle(setup, gizmo);
    const bool is_fine = has_modifier(input, NG_MODIFIER_FINE);
    if (is_fine != ((gizmo->flags & NG_GIZMO_WAS_FINE) != 0))
        ng_delta_switch_fine(gizmo->drag, is_fine, gizmo->fine_offset);
    const ng_gaze gaze = ng_placed_gaze(&held, &input->pointer);
    gizmo->drag = held.handle.kind->drag(&gaze, gizmo->drag);
    ng_dvec delta = wanted_delta(setup, input, gizmo, &held);
    result->frame = held.frame;
    result->limit = ng_delta_limit(&held, &gizmo->start, &setup->rules, &delta);
    result->delta = ng_delta_round(delta);
    gizmo->flags = is_fine ? NG_GIZMO_WAS_FINE : 0;
    if (setup->rounding == NG_ROUND_DELTA) {
        delta = ng_delta_vector(result->delta);
        gizmo->flags |= ng_delta_is_zero(result->delta) ? 0 : NG_GIZMO_HAD_MOVED;
    }
    if (setup->rules.group == NULL && setup->rules.range == NULL)
        gizmo->pose = ng_apply_to_pose(&held, delta, gizmo->start);
}

static void forget_fine_control(ng_gizmo *gizmo)
{
    gizmo->fine_offset[0] = gizmo->fine_offset[1] = 0;
    gizmo->flags = 0;
}

static void follow(const ng_gizmo_setup *setup, const ng_gizmo_input *input, ng_gizmo *gizmo,
                   ng_gizmo_result *result)
{
    const bool is_down = (input->buttons & NG_BUTTON_GRAB) != 0;
    if ((input->buttons & NG_BUTTON_CANCEL) != 0 ||
        (!is_down && input->modifiers.typed.state == NG_TYPED_NONSENSE)) {
        gizmo->pose = gizmo->start;
        gizmo->drag.amount = gizmo->drag.second_amount = 0;
        gizmo->event = NG_GIZMO_CANCELLED;
    } else {
        drag(setup, input, gizmo, result);
        gizmo->event = is_down ? NG_GIZMO_NOTHING : NG_GIZMO_RELEASED;
    }
    gizmo->hovered = gizmo->held; // for one step more, so that the host can tell which was let go
    if (gizmo->event != NG_GIZMO_NOTHING) {
        gizmo->held = 0;
        forget_fine_control(gizmo);
    }
}

static void hover(const ng_gizmo_setup *setup, const ng_gizmo_input *input, ng_gizmo *gizmo,
                  ng_gizmo_result *result)
{
    const ng_gizmo_frame target = {gizmo->pose.position, gizmo->pose.rotation};
    gizmo->hovered = 0;
    gizmo->event = NG_GIZMO_NOTHING;
    for (size_t i = 0; i < setup->handle_count; i++) {
        const ng_placed_handle placed = ng_place_handle(&setup->handles[i], target, setup->is_local,
                                                        input->pointer.backward, setup->rounding);
        const ng_gaze gaze = ng_placed_gaze(&placed, &input->pointer);
        if (ng_widget_contend(placed.handle.kind, &gaze, &result->choice)) {
            gizmo->hovered = (int32_t)i + 1;
            result->frame = placed.frame;
        }
    }
    const bool is_pressed = (input->buttons & ~gizmo->buttons & NG_BUTTON_GRAB) != 0;
    if (gizmo->hovered == 0 || !is_pressed || (input->buttons & NG_BUTTON_CANCEL) != 0)
        return;
    gizmo->held = gizmo->hovered;
    gizmo->event = NG_GIZMO_GRABBED;
    gizmo->start = gizmo->pose;
    gizmo->orientation = ng_placed_orientation(
        &(ng_placed_handle){setup->handles[gizmo->held - 1], result->frame, setup->rounding});
    gizmo->drag = result->choice.hit.drag;
    forget_fine_control(gizmo);
}

ng_gizmo_result ng_gizmo_advance(const ng_gizmo_setup *setup, const ng_gizmo_input *input, ng_gizmo *gizmo)
{
    ng_gizmo_result result = {.limit = NG_LIMIT_NONE};
    if (gizmo->held != 0)
        follow(setup, input, gizmo, &result);
    else
        hover(setup, input, gizmo, &result);
    gizmo->buttons = input->buttons;
    return result;
}
