#include "shared/sim/events/handles.h"

#include <assert.h>

#define MOVING (1U << NG_HANDLES_BOTH | 1U << NG_HANDLES_MOVE)
#define ROTATING (1U << NG_HANDLES_BOTH | 1U << NG_HANDLES_ROTATE)
#define SCALING (1U << NG_HANDLES_SCALE)

const ng_handle_info *ng_handle_describe(ng_handle handle)
{
    static const ng_handle_info handles[NG_HANDLE_CARRY] = {
        [NG_HANDLE_MOVE_X] = {"move-x", &ng_arrow, NG_AXES_CHOSEN, 0, 1, MOVING, 1},
        [NG_HANDLE_MOVE_Y] = {"move-y", &ng_arrow, NG_AXES_CHOSEN, 1, 2, MOVING, 1},
        [NG_HANDLE_MOVE_Z] = {"move-z", &ng_arrow, NG_AXES_CHOSEN, 2, 4, MOVING, 1},
        [NG_HANDLE_ROTATE_X] = {"rotate-x", &ng_disc, NG_AXES_CHOSEN, 0, 1, ROTATING, 1},
        [NG_HANDLE_ROTATE_Y] = {"rotate-y", &ng_disc, NG_AXES_CHOSEN, 1, 1, ROTATING, 1},
        [NG_HANDLE_ROTATE_Z] = {"rotate-z", &ng_disc, NG_AXES_CHOSEN, 2, 1, ROTATING, 1},
        [NG_HANDLE_MOVE_YZ] = {"move-yz", &ng_pad, NG_AXES_CHOSEN, 0, 2 | 4, MOVING, 1},
        [NG_HANDLE_MOVE_XZ] = {"move-xz", &ng_pad, NG_AXES_CHOSEN, 1, 1 | 4, MOVING, 1},
        [NG_HANDLE_MOVE_XY] = {"move-xy", &ng_pad, NG_AXES_CHOSEN, 2, 1 | 2, MOVING, 1},
        [NG_HANDLE_MOVE_VIEW] = {"move-view", &ng_dot_handle, NG_AXES_VIEW, 0, 1 | 2 | 4,
                                 1U << NG_HANDLES_MOVE, 1},
        [NG_HANDLE_ROTATE_VIEW] = {"rotate-view", &ng_disc, NG_AXES_VIEW, 0, 1, 1U << NG_HANDLES_ROTATE,
                                   1.25F},
        [NG_HANDLE_SCALE_X] = {"scale-x", &ng_stalk, NG_AXES_LOCAL, 0, 1, SCALING, 1},
        [NG_HANDLE_SCALE_Y] = {"scale-y", &ng_stalk, NG_AXES_LOCAL, 1, 1, SCALING, 1},
        [NG_HANDLE_SCALE_Z] = {"scale-z", &ng_stalk, NG_AXES_LOCAL, 2, 1, SCALING, 1},
        [NG_HANDLE_SCALE] = {"scale", &ng_halo, NG_AXES_VIEW, 0, 1, SCALING, 0.9F},
        [NG_HANDLE_SLIDE] = {"slide", &ng_arrow, NG_AXES_CONTROL, 0, 1, 0, 0.55F},
        [NG_HANDLE_HINGE] = {"hinge", &ng_disc, NG_AXES_CONTROL, 0, 1, 0, 0.7F},
    };
    assert(handle > NG_HANDLE_NONE && handle < NG_HANDLE_CARRY);
    return &handles[handle];
}

bool ng_handle_is_offered(ng_handle handle, ng_handle_set set, const ng_widget *widget)
{
    const ng_handle_info *info = ng_handle_describe(handle);
    if ((info->sets >> set & 1) == 0)
        return false;
    if (info->kind->motion == NG_WIDGET_SCALES)
        return widget->freedom == NG_FREE && (info->axes != NG_AXES_LOCAL || widget->count == 1);
    return info->kind->motion == NG_WIDGET_SLIDES || widget->freedom != NG_UPRIGHT ||
           handle == NG_HANDLE_ROTATE_Z;
}

ng_gizmo_frame ng_handle_gizmo_frame(ng_handle handle, ng_gizmo_frame local, const ng_input_state *input)
{
    const ng_handle_axes axes = ng_handle_describe(handle)->axes;
    if (axes == NG_AXES_VIEW) // towards the viewer, who then sees the right-hand rule as anticlockwise
        local.axes = ng_view_rotation((ng_view){input->view.yaw + NG_FULL_TURN / 2, -input->view.pitch});
    else if (axes == NG_AXES_CHOSEN && !ng_tool_has(input->tool, NG_SWITCH_LOCAL))
        local.axes = NG_NO_ROTATION;
    return local;
}

static versors orientation_of(ng_handle handle, ng_gizmo_frame gizmo_frame)
{
    return glms_quat_mul(ng_rotation_quaternion(gizmo_frame.axes),
                         ng_rotation_quaternion(ng_axis_rotation(ng_handle_describe(handle)->axis)));
}

ng_dvec ng_handle_point(ng_handle handle, ng_gizmo_frame gizmo_frame, vec3s local)
{
    return ng_add(ng_point_vector(gizmo_frame.pivot),
                  ng_widen(glms_quat_rotatev(orientation_of(handle, gizmo_frame), local)));
}

ng_gaze ng_handle_gaze(ng_handle handle, ng_gizmo_frame gizmo_frame, ng_point eye,
                       const ng_input_state *input)
{
    const ng_viewer viewer = {
        .eye = ng_sub(ng_point_vector(eye), ng_point_vector(gizmo_frame.pivot)),
        .direction = ng_aim_direction(input->aim),
        .forward = ng_view_basis(input->view).axis[0],
        .scale = (float)input->widget_scale / NG_WIDGET_SCALE_ONE * ng_handle_describe(handle)->size,
    };
    ng_gaze gaze = {.size = 0};
    ng_gaze_make(&viewer, ng_widen_quat(orientation_of(handle, gizmo_frame)), &gaze);
    return gaze;
}

ng_basis ng_handle_ways(ng_handle handle, ng_gizmo_frame gizmo_frame)
{
    // The view's axes would be no use to snap to, or to type along.
    return handle == NG_HANDLE_MOVE_VIEW ? ng_basis_identity() : ng_rotation_basis(gizmo_frame.axes);
}
