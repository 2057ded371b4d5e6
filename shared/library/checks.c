#include "shared/library/checks.h"

#include "shared/widget/gizmo.h"
#include "shared/widget/typed.h"

static bool rotation_is_valid(ng_rotation rotation)
{
    return ng_is_within(ng_dv(rotation.x, rotation.y, rotation.z), NG_ROTATION_ONE) && rotation.w >= 0 &&
           rotation.w <= NG_ROTATION_ONE;
}

static bool is_between(int32_t value, int32_t least, int32_t most)
{
    return value >= least && value <= most;
}

bool ng_pose_is_valid(const ng_pose *pose)
{
    return ng_inside_world(ng_point_vector(pose->position)) && rotation_is_valid(pose->rotation) &&
           is_between(pose->growth.x, NG_LEAST_GROWTH, NG_LARGEST_GROWTH) &&
           is_between(pose->growth.y, NG_LEAST_GROWTH, NG_LARGEST_GROWTH) &&
           is_between(pose->growth.z, NG_LEAST_GROWTH, NG_LARGEST_GROWTH);
}

static bool aim_is_valid(ng_aim aim)
{
    return ng_is_within(ng_dv(aim.u, aim.v, 0), NG_AIM_LIMIT);
}

bool ng_input_is_valid(const ng_input *input)
{
    return ng_inside_world(ng_point_vector(input->eye)) && aim_is_valid(input->aim) &&
           aim_is_valid(input->forward) && is_between(input->scale, 0, NG_WIDGET_SCALE_ONE) &&
           is_between(input->orthographic_size, 0, NG_POINT_LIMIT) &&
           ng_is_zeroed(input->reserved, sizeof(input->reserved));
}

bool ng_modifiers_are_valid(const ng_modifiers *modifiers)
{
    const int32_t *numbers = modifiers->typed.numbers;
    return (modifiers->flags & ~(NG_MODIFIER_FINE | NG_MODIFIER_ABSOLUTE)) == 0 &&
           is_between(modifiers->typed.state, NG_TYPED_NOTHING, NG_TYPED_NONSENSE) &&
           ng_is_within(ng_dv(numbers[0], numbers[1], numbers[2]), NG_TYPED_LIMIT) &&
           ng_is_zeroed(modifiers->reserved, sizeof(modifiers->reserved));
}

bool ng_gizmo_is_valid(const ng_gizmo *gizmo)
{
    return ng_pose_is_valid(&gizmo->pose) && ng_pose_is_valid(&gizmo->start) &&
           rotation_is_valid(gizmo->orientation) && is_between(gizmo->hovered, 0, NG_GIZMO_MAX_HANDLES) &&
           is_between(gizmo->held, 0, NG_GIZMO_MAX_HANDLES) &&
           is_between(gizmo->event, NG_GIZMO_NOTHING, NG_GIZMO_CANCELLED) &&
           ng_is_within(ng_dv(gizmo->fine_offset[0], gizmo->fine_offset[1], 0), NG_DRAG_LIMIT) &&
           gizmo->flags <= NG_GIZMO_ALL_FLAGS && ng_is_zeroed(gizmo->reserved, sizeof(gizmo->reserved));
}
