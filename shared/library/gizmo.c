// A gizmo's step: hover, grab, drag, and let go.
#include "shared/library/gizmo_handles.h"

static double snapped(double amount, double step)
{
    return step >= 1 ? ng_nearest_whole(amount / step) * step : amount;
}

/// Stops at the edge of the world without leaving its line.
static ng_point slid(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, bool is_planar)
{
    const double step = desc->snap_distance / desc->unit * NG_STEPS_PER_UNIT;
    const double first = snapped(gizmo->drag.amount, step);
    const ng_dvec steps =
        is_planar ? ng_dv(0, first, snapped(gizmo->drag.second_amount, step)) : ng_dv(first, 0, 0);
    const ng_basis axes = ng_rotation_basis(gizmo->orientation);
    const ng_dvec move = ng_scale(ng_to_world(&axes, steps), 1.0 / NG_STEPS_PER_UNIT);
    const ng_dvec from = ng_point_vector(gizmo->start.position);
    return ng_point_from(ng_along(from, move, ng_share_inside_world(from, from, move)));
}

static ng_growth scaled(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, ng_axis axis)
{
    double factor = 1 + snapped(gizmo->drag.amount, desc->snap_factor * NG_FACTOR_ONE) / NG_FACTOR_ONE;
    ng_dvec scale = ng_growth_scale(gizmo->start.growth);
    for (ng_axis i = NG_AXIS_X; i <= NG_AXIS_Z; i++) // one limit for all, so that even scaling stays even
        if (axis == NG_AXIS_VIEW || axis == i)
            factor = ng_clamp(factor, NG_LEAST_SCALE / scale.axis[i], NG_LARGEST_SCALE / scale.axis[i]);
    for (ng_axis i = NG_AXIS_X; i <= NG_AXIS_Z; i++)
        scale.axis[i] *= axis == NG_AXIS_VIEW || axis == i ? factor : 1;
    return ng_growth_from(scale);
}

static ng_pose moved(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_gizmo_handle *handle)
{
    ng_pose pose = gizmo->start;
    if (handle->kind->motion == NG_WIDGET_SLIDES) {
        pose.position = slid(desc, gizmo, handle->kind->is_planar);
    } else if (handle->kind->motion == NG_WIDGET_TURNS) {
        const double angle = snapped(gizmo->drag.amount, desc->snap_degrees * NG_STEPS_PER_DEGREE);
        pose.rotation =
            ng_rotation_turn(pose.rotation, ng_narrow(ng_rotation_basis(gizmo->orientation).axis[0]),
                             ng_round(angle, NG_DRAG_LIMIT));
    } else if (handle->kind->motion == NG_WIDGET_SCALES) {
        pose.growth = scaled(desc, gizmo, handle->axis);
    }
    return pose;
}

static void follow(const ng_gizmo_desc *desc, ng_gizmo *gizmo, const ng_input *input)
{
    const ng_gizmo_handle *handle = &desc->handles[gizmo->held - 1];
    if ((input->buttons & NG_BUTTON_CANCEL) != 0) {
        gizmo->pose = gizmo->start;
        gizmo->drag.amount = gizmo->drag.second_amount = 0;
        gizmo->event = NG_GIZMO_CANCELLED;
    } else {
        const ng_gaze gaze = ng_gizmo_handles_gaze(handle, gizmo->start.position, gizmo->orientation, input);
        gizmo->drag = handle->kind->drag(&gaze, gizmo->drag);
        gizmo->pose = moved(desc, gizmo, handle);
        gizmo->event = (input->buttons & NG_BUTTON_GRAB) != 0 ? NG_GIZMO_NOTHING : NG_GIZMO_RELEASED;
    }
    gizmo->hovered = gizmo->held; // for one step more, so that the host can tell which was let go
    gizmo->held = gizmo->event == NG_GIZMO_NOTHING ? gizmo->held : 0;
}

static void hover(const ng_gizmo_desc *desc, ng_gizmo *gizmo, const ng_input *input)
{
    ng_widget_choice choice = {0};
    ng_rotation chosen = NG_NO_ROTATION;
    gizmo->hovered = 0;
    gizmo->event = NG_GIZMO_NOTHING;
    for (size_t i = 0; i < desc->handle_count; i++) {
        const ng_gizmo_handle *handle = &desc->handles[i];
        const ng_rotation orientation = ng_gizmo_handles_orientation(desc, handle, &gizmo->pose, input);
        const ng_gaze gaze = ng_gizmo_handles_gaze(handle, gizmo->pose.position, orientation, input);
        if (ng_widget_contend(handle->kind, &gaze, &choice)) {
            gizmo->hovered = (int32_t)i + 1;
            chosen = orientation;
        }
    }
    const bool is_pressed = (input->buttons & ~gizmo->buttons & NG_BUTTON_GRAB) != 0;
    if (gizmo->hovered == 0 || !is_pressed || (input->buttons & NG_BUTTON_CANCEL) != 0)
        return;
    gizmo->held = gizmo->hovered;
    gizmo->event = NG_GIZMO_GRABBED;
    gizmo->start = gizmo->pose;
    gizmo->orientation = chosen;
    gizmo->drag = choice.hit.drag;
}

ng_result ng_gizmo_step(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input,
                        ng_gizmo *next)
{
    ng_gizmo_desc resolved;
    const ng_result result =
        next != NULL ? ng_gizmo_handles_resolve(desc, gizmo, input, &resolved) : NG_ERROR_MISSING;
    if (result != NG_OK)
        return result;
    ng_gizmo state = *gizmo;
    (state.held != 0 ? follow : hover)(&resolved, &state, input);
    state.buttons = input->buttons;
    *next = state;
    return NG_OK;
}
