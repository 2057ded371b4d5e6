#include "shared/sim/keys/motion.h"

#include "shared/math/trig.h"

#define SAME_AXIS (NG_SAME_ANGLE * NG_RADIANS_PER_DEGREE)

/// Clears each component that is only the rounding of a pose.
static ng_dvec without_noise(ng_dvec axis)
{
    for (int i = 0; i < 3; i++)
        axis.axis[i] = fabs(axis.axis[i]) <= SAME_AXIS ? 0 : axis.axis[i];
    return ng_normalize(axis);
}

static bool is_unit_axis(ng_dvec direction, int axis)
{
    return ng_distance(direction, ng_unit_axis(axis)) <= SAME_AXIS;
}

ng_motion ng_motion_between(ng_pose before, ng_pose after)
{
    const ng_basis old = ng_rotation_basis(before.rotation);
    const ng_basis now = ng_rotation_basis(after.rotation);
    ng_motion motion = {ng_point_vector(before.position), ng_point_vector(after.position),
                        .is_moved = !ng_point_equal(before.position, after.position)};
    for (int i = 0; i < 3; i++)
        motion.turn.axis[i] = without_noise(ng_to_world(&now, ng_to_local(&old, ng_unit_axis(i))));
    motion.is_level = is_unit_axis(motion.turn.axis[2], 2);
    motion.is_turned = !motion.is_level || !is_unit_axis(motion.turn.axis[0], 0);
    motion.yaw = ng_basis_angles(&motion.turn).z;
    return motion;
}

ng_basis ng_motion_axes(const ng_motion *motion, ng_basis axes)
{
    for (int i = 0; i < 3; i++)
        axes.axis[i] = ng_motion_direction(motion, axes.axis[i]);
    return axes;
}
