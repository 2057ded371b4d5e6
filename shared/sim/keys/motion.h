// The rigid motion from one pose to another.
#pragma once

#include "shared/math/quant.h"

/// In degrees. A turn and its opposite may leave the last bits different, which is no change to a map.
#define NG_SAME_ANGLE 2e-3

typedef struct ng_motion {
    ng_dvec from, to;
    ng_basis turn; // where it takes the world's axes; exact for quarter turns
    bool is_moved, is_turned;
    bool is_level; // any turn is round the world's Z...
    double yaw;    // ...by this many degrees
} ng_motion;

ng_motion ng_motion_between(ng_pose before, ng_pose after);

ng_basis ng_motion_axes(const ng_motion *motion, ng_basis axes);

static inline ng_dvec ng_motion_direction(const ng_motion *motion, ng_dvec direction)
{
    return ng_to_world(&motion->turn, direction);
}

static inline ng_dvec ng_motion_point(const ng_motion *motion, ng_dvec point)
{
    return ng_add(motion->to, ng_motion_direction(motion, ng_sub(point, motion->from)));
}
