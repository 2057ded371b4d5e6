#include "shared/sim/entities.h"

#include "shared/widget/arrow.h"
#include "shared/widget/disc.h"

#include <assert.h>

const ng_handle_info *ng_handle_describe(ng_handle handle)
{
    // Thirds of a turn round the diagonal, which unlike quarter turns are exact in floats.
    static const ng_handle_info handles[NG_HANDLE_COUNT] = {
        [NG_HANDLE_MOVE_X] = {"move-x", &ng_arrow, 0, {{0, 0, 0, 1}}},
        [NG_HANDLE_MOVE_Y] = {"move-y", &ng_arrow, 1, {{0.5F, 0.5F, 0.5F, 0.5F}}},
        [NG_HANDLE_MOVE_Z] = {"move-z", &ng_arrow, 2, {{-0.5F, -0.5F, -0.5F, 0.5F}}},
        [NG_HANDLE_ROTATE_X] = {"rotate-x", &ng_disc, 0, {{0, 0, 0, 1}}},
        [NG_HANDLE_ROTATE_Y] = {"rotate-y", &ng_disc, 1, {{0.5F, 0.5F, 0.5F, 0.5F}}},
        [NG_HANDLE_ROTATE_Z] = {"rotate-z", &ng_disc, 2, {{-0.5F, -0.5F, -0.5F, 0.5F}}},
    };
    assert(handle > NG_HANDLE_NONE && handle < NG_HANDLE_COUNT);
    return &handles[handle];
}

ng_gaze ng_handle_gaze(ng_handle handle, ng_dvec position, ng_dvec eye, const ng_stance *stance)
{
    const ng_viewer viewer = {
        .eye = ng_narrow(ng_sub(eye, position)),
        .direction = ng_narrow(ng_aim_direction(stance->aim)),
        .forward = ng_narrow(ng_view_basis(stance->view).axis[0]),
        .scale = (float)stance->widget_scale / NG_WIDGET_SCALE_ONE,
    };
    return ng_gaze_at(&viewer, ng_handle_describe(handle)->orientation);
}

ng_pose ng_handle_apply(ng_handle handle, int32_t amount, ng_pose pose)
{
    const ng_handle_info *info = ng_handle_describe(handle);
    return ng_widget_apply(info->kind, info->orientation, amount, pose);
}

ng_rotation ng_tool_rotation(ng_tool tool)
{
    return ng_rotation_turn(NG_NO_ROTATION, ng_vec3(0, 0, 1), tool.yaw);
}
