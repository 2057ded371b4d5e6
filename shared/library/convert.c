// Between a host's numbers and the quantised ones.
#include "shared/base/memory.h"
#include "shared/library/checks.h"
#include "shared/math/pose.h"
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
        [NG_ERROR_ARITHMETIC] = "this build, or this thread, rounds differently from the others",
        [NG_ERROR_NOT_FOUND] = "there is no such object, player, kind or field",
        [NG_ERROR_NOT_NOW] = "that cannot be done now",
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
    *basis = ng_rotation_basis(ng_rotation_from_quat(rotation));
    return NG_OK;
}

static ng_dvec scale_or_one(ng_dvec scale)
{
    for (int i = 0; i < 3; i++)
        scale.axis[i] = scale.axis[i] == 0 ? 1 : scale.axis[i];
    return scale;
}

ng_problem ng_check_transform(const ng_transform *transform, double unit)
{
    if (transform == NULL)
        return ng_missing("transform");
    if (!ng_unit_resolve(&unit))
        return ng_out_of_range("unit", NG_RULE_UNIT);
    if (!ng_inside_world(in_map_units(transform->position, unit)))
        return ng_out_of_range("transform.position", NG_RULE_IN_WORLD);
    if (!ng_quat_is_finite(transform->rotation))
        return ng_out_of_range("transform.rotation", NG_RULE_FINITE);
    const ng_dvec scale = scale_or_one(transform->scale);
    for (int i = 0; i < 3; i++)
        if (!(scale.axis[i] >= (float)NG_LEAST_SCALE && scale.axis[i] <= NG_LARGEST_SCALE))
            return ng_out_of_range("transform.scale", "must be 0, or from 0.01 to 1,000");
    return NG_NO_PROBLEM;
}

ng_result ng_pose_make(const ng_transform *transform, double unit, ng_pose *pose)
{
    const ng_result result = pose != NULL ? ng_check_transform(transform, unit).result : NG_ERROR_MISSING;
    if (result != NG_OK)
        return result;
    ng_unit_resolve(&unit);
    *pose =
        (ng_pose){ng_point_from(in_map_units(transform->position, unit)),
                  ng_rotation_from_quat(transform->rotation), ng_growth_from(scale_or_one(transform->scale))};
    return NG_OK;
}

ng_problem ng_check_pose(const ng_pose *pose, double unit)
{
    if (pose == NULL)
        return ng_missing("pose");
    return ng_unit_resolve(&unit) ? NG_POSE_PROBLEM(pose, "pose") : ng_out_of_range("unit", NG_RULE_UNIT);
}

ng_result ng_pose_transform(const ng_pose *pose, double unit, ng_transform *transform)
{
    const ng_result result = transform != NULL ? ng_check_pose(pose, unit).result : NG_ERROR_MISSING;
    if (result != NG_OK)
        return result;
    ng_unit_resolve(&unit);
    *transform = (ng_transform){ng_scale(ng_point_vector(pose->position), unit),
                                ng_rotation_quat(pose->rotation), ng_growth_scale(pose->growth)};
    return NG_OK;
}

/// Checks it, and gives it in `d` with its defaults filled in.
static ng_problem resolve_input_desc(const ng_input_desc *desc, ng_input_desc *d)
{
    if (desc == NULL)
        return ng_missing("desc");
    *d = *desc;
    const bool is_orthographic = d->orthographic_size > 0;
    d->forward = is_orthographic || ng_is_within(d->forward, 0) ? d->ray.direction : d->forward;
    d->scale = is_orthographic || d->scale == 0 ? DEFAULT_SCALE : d->scale;
    if (!ng_unit_resolve(&d->unit))
        return ng_out_of_range("desc.unit", NG_RULE_UNIT);
    if (!(d->orthographic_size >= 0 && d->orthographic_size <= NG_WORLD_LIMIT * d->unit))
        return ng_out_of_range("desc.orthographic_size", "must be from 0 to 65,536 map units");
    if (!ng_inside_world(in_map_units(d->ray.origin, d->unit)))
        return ng_out_of_range("desc.ray.origin", NG_RULE_IN_WORLD);
    if (!ng_direction_resolve(&d->ray.direction))
        return ng_out_of_range("desc.ray.direction", NG_RULE_DIRECTION);
    if (!ng_direction_resolve(&d->forward))
        return ng_out_of_range("desc.forward", NG_RULE_FINITE);
    if (!(d->scale * NG_WIDGET_SCALE_ONE >= NG_LEAST_WIDGET_SCALE && d->scale <= 1))
        return ng_out_of_range("desc.scale", "must be 0, or from 1/256 to 1");
    if (!ng_is_zeroed(d->reserved, sizeof(d->reserved)))
        return ng_out_of_range("desc.reserved", NG_RULE_ZERO);
    return NG_NO_PROBLEM;
}

ng_problem ng_check_input_desc(const ng_input_desc *desc)
{
    ng_input_desc resolved;
    return resolve_input_desc(desc, &resolved);
}

ng_result ng_input_make(const ng_input_desc *desc, ng_input *input)
{
    ng_input_desc d = {.unit = 1};
    const ng_result result = input != NULL ? resolve_input_desc(desc, &d).result : NG_ERROR_MISSING;
    if (result != NG_OK)
        return result;
    *input = (ng_input){ng_point_from(in_map_units(d.ray.origin, d.unit)), ng_aim_from(d.ray.direction),
                        ng_aim_from(d.forward), ng_round(d.scale * NG_WIDGET_SCALE_ONE, NG_WIDGET_SCALE_ONE),
                        .buttons = d.buttons};
    if (d.orthographic_size > 0)
        input->orthographic_size =
            ng_round(ng_max(d.orthographic_size / d.unit * NG_STEPS_PER_UNIT, 1), NG_POINT_LIMIT);
    return NG_OK;
}

ng_problem ng_check_input(const ng_input *input, double unit)
{
    if (input == NULL)
        return ng_missing("input");
    return ng_unit_resolve(&unit) ? ng_input_problem(input) : ng_out_of_range("unit", NG_RULE_UNIT);
}

ng_result ng_input_ray(const ng_input *input, double unit, ng_ray *ray)
{
    const ng_result result = ray != NULL ? ng_check_input(input, unit).result : NG_ERROR_MISSING;
    if (result != NG_OK)
        return result;
    ng_unit_resolve(&unit);
    *ray = (ng_ray){ng_scale(ng_point_vector(input->eye), unit), ng_aim_direction(input->aim)};
    return NG_OK;
}
