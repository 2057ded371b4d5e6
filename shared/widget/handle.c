#include "shared/widget/handle.h"

#include "shared/math/glm.h"

ng_pointer ng_pointer_from(const ng_input *input, ng_pose parent)
{
    const ng_basis axes = ng_rotation_basis(parent.rotation);
    const ng_dvec eye =
        ng_to_local(&axes, ng_dv(input->eye.x - parent.position.x, input->eye.y - parent.position.y,
                                 input->eye.z - parent.position.z));
    const ng_dvec forward = ng_to_local(&axes, ng_aim_direction(input->forward));
    return (ng_pointer){{ng_round(eye.x, INT32_MAX), ng_round(eye.y, INT32_MAX), ng_round(eye.z, INT32_MAX)},
                        ng_to_local(&axes, ng_aim_direction(input->aim)),
                        forward,
                        ng_view_towards(ng_scale(forward, -1)),
                        input->scale,
                        input->orthographic_size,
                        parent.growth};
}

ng_placed_handle ng_place_handle(const ng_gizmo_handle *handle, ng_gizmo_frame target, bool is_local,
                                 ng_view backward, ng_rounding rounding)
{
    ng_placed_handle placed = {*handle, {target.pivot, NG_NO_ROTATION}, .rounding = rounding};
    const bool has_own_frame = rounding == NG_ROUND_POSE;
    if (handle->axis ==
        NG_AXIS_VIEW) // these handles are round, so their roll does not show, whichever way is up
        placed.frame.axes = ng_view_rotation(backward);
    else if (is_local || handle->kind->motion == NG_WIDGET_SCALES)
        placed.frame.axes =
            has_own_frame ? ng_rotation_then(ng_axis_rotation((int)handle->axis), target.axes) : target.axes;
    else if (has_own_frame)
        placed.frame.axes = ng_axis_rotation((int)handle->axis);
    return placed;
}

static versors quaternion_of(const ng_placed_handle *placed)
{
    const versors frame = ng_rotation_quaternion(placed->frame.axes);
    const int axis = ng_placed_axis(placed);
    return axis == 0 ? frame : glms_quat_mul(frame, ng_rotation_quaternion(ng_axis_rotation(axis)));
}

ng_rotation ng_placed_orientation(const ng_placed_handle *placed)
{
    return placed->rounding == NG_ROUND_POSE || placed->handle.axis == NG_AXIS_VIEW
               ? placed->frame.axes
               : ng_rotation_from(quaternion_of(placed));
}

ng_dvec ng_placed_point(const ng_placed_handle *placed, vec3s local)
{
    return ng_add(ng_point_vector(placed->frame.pivot),
                  ng_widen(glms_quat_rotatev(quaternion_of(placed), local)));
}

ng_dvec ng_placed_eye(const ng_placed_handle *placed, const ng_pointer *pointer)
{
    return ng_sub(ng_point_vector(pointer->eye),
                  ng_stretch(ng_point_vector(placed->frame.pivot), ng_growth_scale(pointer->growth)));
}

ng_gaze ng_placed_gaze(const ng_placed_handle *placed, const ng_pointer *pointer)
{
    const double size = placed->handle.size > 0 ? placed->handle.size : 1;
    ng_viewer viewer = {ng_placed_eye(placed, pointer), pointer->direction, pointer->forward,
                        size * pointer->scale / NG_WIDGET_SCALE_ONE,
                        size * pointer->orthographic_size / NG_STEPS_PER_UNIT};
    if (placed->world_size > 0 && viewer.orthographic_size > 0)
        viewer.orthographic_size = size * placed->world_size;
    ng_gaze gaze = {.size = 0};
    ng_gaze_make(&viewer, ng_widen_quat(quaternion_of(placed)), &gaze);
    if (placed->world_size > 0 && gaze.size > 0)
        gaze.size = size * placed->world_size;
    gaze.data = placed->handle.data;
    return gaze;
}

ng_basis ng_placed_basis(const ng_placed_handle *placed)
{
    return ng_placed_is_world_slide(placed) ? ng_basis_identity() : ng_rotation_basis(placed->frame.axes);
}

bool ng_placed_sets(const ng_placed_handle *placed, int component)
{
    const ng_widget_kind *kind = placed->handle.kind;
    if (kind->motion != NG_WIDGET_SLIDES)
        return component == 0 || (component == 1 && kind->motion == NG_WIDGET_REPORTS && kind->is_planar);
    return ng_placed_is_world_slide(placed) || (component == ng_placed_axis(placed)) != kind->is_planar;
}

void ng_handles_draw_order(const ng_gizmo_handle *handles, size_t count, size_t *order)
{
    for (size_t i = 0; i < count; i++) {
        size_t place = i;
        for (; place > 0 && handles[order[place - 1]].kind->layer > handles[i].kind->layer; place--)
            order[place] = order[place - 1];
        order[place] = i;
    }
}
