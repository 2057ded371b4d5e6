#include "shared/math/pose.h"

#include <string.h>

/// In steps: how far from unit length rounding can leave a quaternion, with some to spare.
#define QUAT_LENGTH_SLACK 2

static ng_dvec axis_stretches(const ng_basis *frame, ng_dvec stretch, ng_rotation rotation)
{
    const ng_basis axes = ng_rotation_basis(rotation);
    ng_dvec lengths;
    for (int i = 0; i < 3; i++)
        lengths.axis[i] = ng_length(ng_stretch(ng_to_local(frame, axes.axis[i]), stretch));
    return lengths;
}

ng_dvec ng_stretched_scale(const ng_basis *frame, ng_dvec stretch, ng_pose child)
{
    return ng_stretch(ng_growth_scale(child.growth), axis_stretches(frame, stretch, child.rotation));
}

ng_dvec ng_pose_point(ng_pose frame, ng_dvec local)
{
    const ng_basis axes = ng_rotation_basis(frame.rotation);
    return ng_add(ng_point_vector(frame.position),
                  ng_to_world(&axes, ng_stretch(local, ng_growth_scale(frame.growth))));
}

static bool is_no_rotation(ng_rotation rotation)
{
    return (rotation.x | rotation.y | rotation.z) == 0;
}

/// Requantising could change the last bit of what has not turned.
static ng_rotation composed_rotation(ng_rotation first, ng_rotation second)
{
    if (is_no_rotation(second))
        return first;
    return is_no_rotation(first) ? second : ng_rotation_then(first, second);
}

static bool make_pose_if_it_fits(ng_dvec position, ng_rotation rotation, ng_dvec scale, ng_pose *pose)
{
    const double half_step = 0.5 / NG_SCALE_ONE;
    for (int i = 0; i < 3; i++)
        if (scale.axis[i] < NG_LEAST_SCALE - half_step || scale.axis[i] > NG_LARGEST_SCALE + half_step)
            return false;
    if (!ng_is_within(position, NG_WORLD_LIMIT + 0.5 / NG_STEPS_PER_UNIT))
        return false;
    *pose = (ng_pose){ng_point_from(position), rotation, ng_growth_from(scale)};
    return true;
}

bool ng_pose_to_world(ng_pose parent, ng_pose child, ng_pose *world)
{
    const ng_basis own_axes = ng_basis_identity();
    return make_pose_if_it_fits(ng_pose_point(parent, ng_point_vector(child.position)),
                                composed_rotation(child.rotation, parent.rotation),
                                ng_stretched_scale(&own_axes, ng_growth_scale(parent.growth), child), world);
}

bool ng_pose_to_parent(ng_pose parent, ng_pose world, ng_pose *child)
{
    const ng_rotation turn = parent.rotation;
    const ng_basis axes = ng_rotation_basis(turn);
    const ng_dvec stretch = ng_growth_scale(parent.growth);
    const ng_dvec offset = ng_sub(ng_point_vector(world.position), ng_point_vector(parent.position));
    return make_pose_if_it_fits(
        ng_unstretch(ng_to_local(&axes, offset), stretch),
        composed_rotation(world.rotation, (ng_rotation){-turn.x, -turn.y, -turn.z, turn.w}),
        ng_unstretch(ng_growth_scale(world.growth), axis_stretches(&axes, stretch, world.rotation)), child);
}

static bool has_unit_length(ng_rotation rotation)
{
    const ng_dvec v = ng_dv(rotation.x, rotation.y, rotation.z);
    return fabs(sqrt(ng_dot(v, v) + (double)rotation.w * rotation.w) - NG_ROTATION_ONE) <= QUAT_LENGTH_SLACK;
}

ng_rotation ng_rotation_from_quat(ng_quat quat)
{
    const double scale = quat.w < 0 ? -NG_ROTATION_ONE : NG_ROTATION_ONE;
    const ng_rotation steps = {
        ng_round(quat.x * scale, NG_ROTATION_ONE), ng_round(quat.y * scale, NG_ROTATION_ONE),
        ng_round(quat.z * scale, NG_ROTATION_ONE), ng_round(quat.w * scale, NG_ROTATION_ONE)};
    const bool is_whole = steps.x == quat.x * scale && steps.y == quat.y * scale &&
                          steps.z == quat.z * scale && steps.w == quat.w * scale;
    return is_whole && has_unit_length(steps) ? steps : ng_rotation_from(ng_narrow_quat(quat));
}

ng_quat ng_rotation_quat(ng_rotation rotation)
{
    const ng_quat unit = ng_widen_quat(ng_rotation_quaternion(rotation));
    const ng_rotation again = ng_rotation_from_quat(unit);
    if (memcmp(&again, &rotation, sizeof(again)) == 0 || !has_unit_length(rotation))
        return unit;
    // Normalising has pushed a part into the next step. As it is, it is within a millionth of unit length.
    const double step = 1.0 / NG_ROTATION_ONE;
    return (ng_quat){rotation.x * step, rotation.y * step, rotation.z * step, rotation.w * step};
}
