#include "shared/sim/events/handles.h"

#include <assert.h>

#define MOVING (1U << NG_HANDLES_BOTH | 1U << NG_HANDLES_MOVE)
#define ROTATING (1U << NG_HANDLES_BOTH | 1U << NG_HANDLES_ROTATE)
#define SCALING (1U << NG_HANDLES_SCALE)

const ng_handle_info *ng_handle_describe(ng_handle handle)
{
    static const ng_handle_info handles[NG_HANDLE_CARRY] = {
        [NG_HANDLE_MOVE_X] = {"move-x", &ng_arrow, NG_AXES_CHOSEN, 0, MOVING, 1},
        [NG_HANDLE_MOVE_Y] = {"move-y", &ng_arrow, NG_AXES_CHOSEN, 1, MOVING, 1},
        [NG_HANDLE_MOVE_Z] = {"move-z", &ng_arrow, NG_AXES_CHOSEN, 2, MOVING, 1},
        [NG_HANDLE_ROTATE_X] = {"rotate-x", &ng_disc, NG_AXES_CHOSEN, 0, ROTATING, 1},
        [NG_HANDLE_ROTATE_Y] = {"rotate-y", &ng_disc, NG_AXES_CHOSEN, 1, ROTATING, 1},
        [NG_HANDLE_ROTATE_Z] = {"rotate-z", &ng_disc, NG_AXES_CHOSEN, 2, ROTATING, 1},
        [NG_HANDLE_MOVE_YZ] = {"move-yz", &ng_pad, NG_AXES_CHOSEN, 0, MOVING, 1},
        [NG_HANDLE_MOVE_XZ] = {"move-xz", &ng_pad, NG_AXES_CHOSEN, 1, MOVING, 1},
        [NG_HANDLE_MOVE_XY] = {"move-xy", &ng_pad, NG_AXES_CHOSEN, 2, MOVING, 1},
        [NG_HANDLE_MOVE_VIEW] = {"move-view", &ng_dot_handle, NG_AXES_VIEW, 0, 1U << NG_HANDLES_MOVE, 1},
        [NG_HANDLE_ROTATE_VIEW] = {"rotate-view", &ng_disc, NG_AXES_VIEW, 0, 1U << NG_HANDLES_ROTATE, 1.25F},
        [NG_HANDLE_SCALE_X] = {"scale-x", &ng_stalk, NG_AXES_LOCAL, 0, SCALING, 1},
        [NG_HANDLE_SCALE_Y] = {"scale-y", &ng_stalk, NG_AXES_LOCAL, 1, SCALING, 1},
        [NG_HANDLE_SCALE_Z] = {"scale-z", &ng_stalk, NG_AXES_LOCAL, 2, SCALING, 1},
        [NG_HANDLE_SCALE] = {"scale", &ng_halo, NG_AXES_VIEW, 0, SCALING, 0.9F},
        [NG_HANDLE_SLIDE] = {"slide", &ng_arrow, NG_AXES_CONTROL, 0, 0, 0.55F},
        [NG_HANDLE_HINGE] = {"hinge", &ng_disc, NG_AXES_CONTROL, 0, 0, 0.7F},
    };
    assert(handle > NG_HANDLE_NONE && handle < NG_HANDLE_CARRY);
    return &handles[handle];
}

bool ng_handle_is_offered(ng_handle handle, ng_handle_set set, const ng_widget *widget)
{
    const ng_handle_info *info = ng_handle_describe(handle);
    if ((info->sets >> set & 1) == 0 || widget->freedom == NG_FIXED)
        return false;
    if (info->kind->motion == NG_WIDGET_SCALES)
        return widget->freedom == NG_FREE &&
               (info->axes != NG_AXES_LOCAL || widget->count == 1 || widget->has_only_brushes);
    return info->kind->motion == NG_WIDGET_SLIDES || widget->freedom != NG_UPRIGHT ||
           handle == NG_HANDLE_ROTATE_Z;
}

ng_gizmo_handle ng_handle_widget(ng_handle handle)
{
    const ng_handle_info *info = ng_handle_describe(handle);
    return (ng_gizmo_handle){info->kind, info->axes == NG_AXES_VIEW ? NG_AXIS_VIEW : (ng_axis)info->axis,
                             .size = info->size};
}

void ng_handles_offered(ng_handle_set set, const ng_widget *widget, ng_handle_list *list)
{
    list->count = 0;
    NG_EACH_HANDLE (handle) {
        if (ng_handle_is_offered(handle, set, widget)) {
            list->ids[list->count] = handle;
            list->handles[list->count++] = ng_handle_widget(handle);
        }
    }
}

ng_placed_handle ng_handle_placed(ng_handle handle, ng_gizmo_frame gizmo_frame)
{
    return (ng_placed_handle){ng_handle_widget(handle), gizmo_frame, .rounding = NG_ROUND_DELTA};
}

static ng_view backward_of(ng_view view)
{
    return (ng_view){view.yaw + NG_FULL_TURN / 2, -view.pitch};
}

ng_pointer ng_player_pointer(ng_point eye, const ng_input_state *input)
{
    return (ng_pointer){eye,
                        ng_aim_direction(input->aim),
                        ng_view_basis(input->view).axis[0],
                        backward_of(input->view),
                        input->widget_scale,
                        .orthographic_size = input->tool.orthographic_size};
}

ng_gizmo_frame ng_handle_gizmo_frame(ng_handle handle, ng_gizmo_frame local, const ng_input_state *input)
{
    const ng_gizmo_handle widget = ng_handle_widget(handle);
    const bool is_local = ng_handle_is_control(handle) || ng_tool_has(input->tool, NG_SWITCH_LOCAL);
    return ng_place_handle(&widget, local, is_local, backward_of(input->view), NG_ROUND_DELTA).frame;
}

ng_dvec ng_handle_point(ng_handle handle, ng_gizmo_frame gizmo_frame, vec3s local)
{
    const ng_placed_handle placed = ng_handle_placed(handle, gizmo_frame);
    return ng_placed_point(&placed, local);
}

ng_gaze ng_handle_gaze(ng_handle handle, ng_gizmo_frame gizmo_frame, ng_point eye,
                       const ng_input_state *input)
{
    const ng_placed_handle placed = ng_handle_placed(handle, gizmo_frame);
    const ng_pointer pointer = ng_player_pointer(eye, input);
    return ng_placed_gaze(&placed, &pointer);
}
