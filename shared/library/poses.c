// The public calls that combine poses.
#include "shared/geometry/shapes.h"
#include "shared/library/checks.h"
#include "shared/math/pose.h"
#include "shared/widget/delta.h"

static ng_result check_two_poses(const ng_pose *first, const ng_pose *second, const ng_pose *result)
{
    return result != NULL ? ng_first_problem(ng_check_pose(first, 1), ng_check_pose(second, 1)).result
                          : NG_ERROR_MISSING;
}

ng_result ng_pose_compose(const ng_pose *parent, const ng_pose *child, ng_pose *world)
{
    const ng_result result = check_two_poses(parent, child, world);
    return result == NG_OK && !ng_pose_to_world(*parent, *child, world) ? NG_ERROR_RANGE : result;
}

ng_result ng_pose_relative(const ng_pose *parent, const ng_pose *world, ng_pose *child)
{
    const ng_result result = check_two_poses(parent, world, child);
    return result == NG_OK && !ng_pose_to_parent(*parent, *world, child) ? NG_ERROR_RANGE : result;
}

ng_result ng_pose_middle(const ng_pose *poses, size_t count, ng_pose *middle)
{
    if (poses == NULL || count == 0 || middle == NULL)
        return NG_ERROR_MISSING;
    for (size_t i = 0; i < count; i++)
        if (ng_is_problem(ng_check_pose(&poses[i], 1)))
            return NG_ERROR_RANGE;
    const ng_drag_group group = ng_drag_group_of(poses, poses, count);
    *middle = (ng_pose){ng_point_from(ng_bounds_centre(group.origins)), .rotation = poses[0].rotation};
    return NG_OK;
}
