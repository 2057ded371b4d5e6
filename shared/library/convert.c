// Between a host's numbers and the quantised ones.
#include "shared/base/memory.h"
#include "shared/library/checks.h"
#include "shared/widget/widget.h"

#define DEFAULT_SCALE 0.125

const char *ng_version(void)
{
    return NG_VERSION;
}

const char *ng_result_text(ng_result result)
{
    static const char *const texts[] = {
        [NG_OK] = "no error",
        [NG_ERROR_MISSING] = "a pointer that is needed is NULL",
        [NG_ERROR_RANGE] = "a number is not finite, or out of its range",
        [NG_ERROR_NO_VOLUME] = "the hull would be empty, flat or unbounded",
        [NG_ERROR_NO_ROOM] = "the array is too short",
        [NG_ERROR_ENCODING] = "the bytes are cut short or damaged",
    };
    return (size_t)result < NG_COUNT(texts) ? texts[result] : "unknown error";
}

static ng_dvec in_map_units(ng_dvec position, double unit)
{
    return ng_unstretch(position, ng_dv(unit, unit, unit));
}

ng_result ng_basis_make(ng_quat rotation, ng_basis *basis)
{
    if (basis == NULL)
        return NG_ERROR_MISSING;
    if (!ng_quat_is_finite(rotation))
        return NG_ERROR_RANGE;
    *basis = ng_rotation_basis(ng_rotation_from(ng_narrow_quat(rotation)));
    return NG_OK;
}

ng_result ng_pose_make(const ng_transform *transform, double unit, ng_pose *pose)
{
    if (transform == NULL || pose == NULL)
        return NG_ERROR_MISSING;
    if (!ng_unit_resolve(&unit) || !ng_inside_world(in_map_units(transform->position, unit)) ||
        !ng_quat_is_finite(transform->rotation))
        return NG_ERROR_RANGE;
    ng_dvec scale = transform->scale;
    for (int i = 0; i < 3; i++) {
        scale.axis[i] = scale.axis[i] == 0 ? 1 : scale.axis[i];
        if (!(scale.axis[i] >= (float)NG_LEAST_SCALE && scale.axis[i] <= NG_LARGEST_SCALE))
            return NG_ERROR_RANGE;
    }
    *pose = (ng_pose){ng_point_from(in_map_units(transform->position, unit)),
                      ng_rotation_from(ng_narrow_quat(transform->rotation)), ng_growth_from(scale)};
    return NG_OK;
}

ng_result ng_pose_transform(const ng_pose *pose, double unit, ng_transform *transform)
{
    if (pose == NULL || transform == NULL)
        return NG_ERROR_MISSING;
    if (!ng_unit_resolve(&unit) || !ng_pose_is_valid(pose))
        return NG_ERROR_RANGE;
    *transform =
        (ng_transform){ng_scale(ng_point_vector(pose->position), unit),
                       ng_widen_quat(ng_rotation_quaternion(pose->rotation)), ng_growth_scale(pose->growth)};
    return NG_OK;
}

ng_result ng_input_make(const ng_input_desc *desc, ng_input *input)
{
    if (desc == NULL || input == NULL)
        return NG_ERROR_MISSING;
    ng_input_desc d = *desc;
    const bool is_orthographic = d.orthographic_size > 0;
    d.forward = is_orthographic || ng_is_within(d.forward, 0) ? d.ray.direction : d.forward;
    const double scale = (is_orthographic || d.scale == 0 ? DEFAULT_SCALE : d.scale) * NG_WIDGET_SCALE_ONE;
    if (!ng_unit_resolve(&d.unit) ||
        !(d.orthographic_size >= 0 && d.orthographic_size <= NG_WORLD_LIMIT * d.unit) ||
        !ng_inside_world(in_map_units(d.ray.origin, d.unit)) || !ng_direction_resolve(&d.ray.direction) ||
        !ng_direction_resolve(&d.forward) ||
        !(scale >= NG_LEAST_WIDGET_SCALE && scale <= NG_WIDGET_SCALE_ONE) ||
        !ng_is_zeroed(d.reserved, sizeof(d.reserved)))
        return NG_ERROR_RANGE;
    *input = (ng_input){ng_point_from(in_map_units(d.ray.origin, d.unit)), ng_aim_from(d.ray.direction),
                        ng_aim_from(d.forward), ng_round(scale, NG_WIDGET_SCALE_ONE), .buttons = d.buttons};
    if (is_orthographic)
        input->orthographic_size =
            ng_round(ng_max(d.orthographic_size / d.unit * NG_STEPS_PER_UNIT, 1), NG_POINT_LIMIT);
    return NG_OK;
}

ng_result ng_input_ray(const ng_input *input, double unit, ng_ray *ray)
{
    if (input == NULL || ray == NULL)
        return NG_ERROR_MISSING;
    if (!ng_unit_resolve(&unit) || !ng_input_is_valid(input))
        return NG_ERROR_RANGE;
    *ray = (ng_ray){ng_scale(ng_point_vector(input->eye), unit), ng_aim_direction(input->aim)};
    return NG_OK;
}
