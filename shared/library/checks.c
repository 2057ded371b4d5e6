#include "shared/library/checks.h"

#include "shared/widget/gizmo.h"
#include "shared/widget/typed.h"

#define RULE_ROTATION "must be within 2^20 either way, with w not negative"
#define RULE_AIM "must be within 2^20 either way"
#define RULE_HANDLE "must be from 0 to the number of handles"

static bool rotation_is_valid(ng_rotation rotation)
{
    return ng_is_within(ng_dv(rotation.x, rotation.y, rotation.z), NG_ROTATION_ONE) && rotation.w >= 0 &&
           rotation.w <= NG_ROTATION_ONE;
}

static bool is_from_to(int32_t value, int32_t least, int32_t most)
{
    return value >= least && value <= most;
}

ng_problem ng_pose_problem(const ng_pose *pose, const char *position, const char *rotation,
                           const char *growth)
{
    if (!ng_inside_world(ng_point_vector(pose->position)))
        return ng_out_of_range(position, NG_RULE_IN_WORLD);
    if (!rotation_is_valid(pose->rotation))
        return ng_out_of_range(rotation, RULE_ROTATION);
    if (!is_from_to(pose->growth.x, NG_LEAST_GROWTH, NG_LARGEST_GROWTH) ||
        !is_from_to(pose->growth.y, NG_LEAST_GROWTH, NG_LARGEST_GROWTH) ||
        !is_from_to(pose->growth.z, NG_LEAST_GROWTH, NG_LARGEST_GROWTH))
        return ng_out_of_range(growth, "must give a scale from 0.01 to 1,000");
    return NG_NO_PROBLEM;
}

static bool aim_is_valid(ng_aim aim)
{
    return ng_is_within(ng_dv(aim.u, aim.v, 0), NG_AIM_LIMIT);
}

ng_problem ng_input_problem(const ng_input *input)
{
    if (!ng_inside_world(ng_point_vector(input->eye)))
        return ng_out_of_range("input.eye", NG_RULE_IN_WORLD);
    if (!aim_is_valid(input->aim))
        return ng_out_of_range("input.aim", RULE_AIM);
    if (!aim_is_valid(input->forward))
        return ng_out_of_range("input.forward", RULE_AIM);
    if (!is_from_to(input->scale, 0, NG_WIDGET_SCALE_ONE))
        return ng_out_of_range("input.scale", "must be from 0 to 65,536");
    if (!is_from_to(input->orthographic_size, 0, NG_POINT_LIMIT))
        return ng_out_of_range("input.orthographic_size", "must be from 0 to 65,536 map units");
    if (!ng_is_zeroed(input->reserved, sizeof(input->reserved)))
        return ng_out_of_range("input.reserved", NG_RULE_ZERO);
    return NG_NO_PROBLEM;
}

ng_problem ng_modifiers_problem(const ng_modifiers *modifiers)
{
    const int32_t *numbers = modifiers->typed.numbers;
    if ((modifiers->flags & ~(NG_MODIFIER_FINE | NG_MODIFIER_ABSOLUTE)) != 0)
        return ng_out_of_range("modifiers.flags", "must have only NG_MODIFIER_ bits");
    if (!is_from_to(modifiers->typed.state, NG_TYPED_NOTHING, NG_TYPED_NONSENSE))
        return ng_out_of_range("modifiers.typed.state", "must be an ng_typed_state");
    if (!ng_is_within(ng_dv(numbers[0], numbers[1], numbers[2]), NG_TYPED_LIMIT))
        return ng_out_of_range("modifiers.typed.numbers",
                               "must be within 200,000 times NG_TYPED_ONE either way");
    if (!ng_is_zeroed(modifiers->reserved, sizeof(modifiers->reserved)))
        return ng_out_of_range("modifiers.reserved", NG_RULE_ZERO);
    return NG_NO_PROBLEM;
}

ng_problem ng_gizmo_problem(const ng_gizmo *gizmo)
{
    if (!rotation_is_valid(gizmo->orientation))
        return ng_out_of_range("gizmo.orientation", RULE_ROTATION);
    if (!is_from_to(gizmo->hovered, 0, NG_GIZMO_MAX_HANDLES))
        return ng_out_of_range("gizmo.hovered", RULE_HANDLE);
    if (!is_from_to(gizmo->held, 0, NG_GIZMO_MAX_HANDLES))
        return ng_out_of_range("gizmo.held", RULE_HANDLE);
    if (!is_from_to(gizmo->event, NG_GIZMO_NOTHING, NG_GIZMO_CANCELLED))
        return ng_out_of_range("gizmo.event", "must be an ng_gizmo_event");
    if (!ng_is_within(ng_dv(gizmo->fine_offset[0], gizmo->fine_offset[1], 0), NG_DRAG_LIMIT))
        return ng_out_of_range("gizmo.fine_offset", "must be within 2^30 either way");
    if (gizmo->flags > NG_GIZMO_ALL_FLAGS)
        return ng_out_of_range("gizmo.flags", "must be as a step left them");
    if (!ng_is_zeroed(gizmo->reserved, sizeof(gizmo->reserved)))
        return ng_out_of_range("gizmo.reserved", NG_RULE_ZERO);
    return ng_first_problem(NG_POSE_PROBLEM(&gizmo->pose, "gizmo.pose"),
                            NG_POSE_PROBLEM(&gizmo->start, "gizmo.start"));
}
