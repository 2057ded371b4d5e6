// The quantised numbers that state is made of. What crosses the wire is the exact state, so a
// replay starts from the very bits that the server holds.
#pragma once

#include "shared/math/dvec.h"
#include "shared/math/glm_types.h"

#include <float.h>
#include <stdlib.h>

#define NG_POINT_LIMIT (NG_WORLD_LIMIT * NG_STEPS_PER_UNIT)
#define NG_UNITS_PER_METRE 32
#define NG_FULL_TURN (360 * NG_STEPS_PER_DEGREE)
#define NG_ROTATION_ONE (1 << 20)
#define NG_AIM_LIMIT (1 << 20)
#define NG_SCALE_ONE 100000
#define NG_LEAST_SCALE 0.01
#define NG_LARGEST_SCALE 1000.0
#define NG_LEAST_GROWTH (NG_SCALE_ONE / 100 - NG_SCALE_ONE)
#define NG_LARGEST_GROWTH (NG_SCALE_ONE * 1000 - NG_SCALE_ONE)

/// Where a camera faces, in steps of 1/100 degree: yaw from +X towards +Y, pitch upwards.
typedef struct ng_view {
    int32_t yaw, pitch;
} ng_view;

#define NG_NO_ROTATION ((ng_rotation){0, 0, 0, NG_ROTATION_ONE})

/// The nearest integer within +-limit. NaN gives 0.
int32_t ng_round(double value, int32_t limit);

/// Degrees as steps in [0, NG_FULL_TURN).
int32_t ng_heading_from(double degrees);
double ng_degrees(int32_t steps);

/// Clamped to the world.
ng_point ng_point_from(ng_dvec position);
ng_point ng_point_add(ng_point a, ng_point b);
ng_dvec ng_point_vector(ng_point point);
bool ng_point_equal(ng_point a, ng_point b);
bool ng_inside_world(ng_dvec position);

/// How much of `move`, from 0 to 1, keeps the box from `low` to `high` inside the world.
double ng_share_inside_world(ng_dvec low, ng_dvec high, ng_dvec move);

ng_rotation ng_rotation_from(versors quaternion);
versors ng_rotation_quaternion(ng_rotation rotation);
ng_basis ng_rotation_basis(ng_rotation rotation);
ng_rotation ng_basis_rotation(const ng_basis *basis);

/// `rotation`, then `steps` round the unit vector `axis` by the right-hand rule.
ng_rotation ng_rotation_turn(ng_rotation rotation, vec3s axis, int32_t steps);

/// Turns +X onto an axis, and the other two onto the next ones round.
ng_rotation ng_axis_rotation(int axis);

/// Of three turns in degrees: round X, then Y, then Z. Y's is within a quarter turn.
ng_rotation ng_rotation_from_angles(ng_dvec degrees);
ng_dvec ng_basis_angles(const ng_basis *basis);
ng_dvec ng_rotation_angles(ng_rotation rotation);

/// `first`, then `second`.
ng_rotation ng_rotation_then(ng_rotation first, ng_rotation second);

/// How many steps of `rotation` are a turn round the unit vector `axis`.
int32_t ng_rotation_twist(ng_rotation rotation, ng_dvec axis);

/// Clamped to the least and the largest scale.
ng_growth ng_growth_from(ng_dvec scale);
ng_dvec ng_growth_vector(ng_growth growth);
ng_dvec ng_growth_scale(ng_growth growth);

bool ng_pose_equal(ng_pose a, ng_pose b);
uint64_t ng_pose_hash(uint64_t seed, ng_pose pose);

/// `direction` need not have unit length; a zero or non-finite one aims straight down.
ng_aim ng_aim_from(ng_dvec direction);
ng_dvec ng_aim_direction(ng_aim aim);

/// Wraps the yaw and clamps the pitch.
ng_view ng_view_from(double yaw_degrees, double pitch_degrees);
ng_view ng_view_towards(ng_dvec direction);

/// Forward, left and up.
ng_basis ng_view_basis(ng_view view);

/// Turns +X onto forward, and +Z onto up.
ng_rotation ng_view_rotation(ng_view view);

static inline vec3s ng_narrow(ng_dvec a)
{
    return ng_vec3((float)a.x, (float)a.y, (float)a.z);
}

static inline ng_dvec ng_widen(vec3s a)
{
    return ng_dv(a.x, a.y, a.z);
}

static inline ng_quat ng_widen_quat(versors q)
{
    return (ng_quat){q.x, q.y, q.z, q.w};
}

static inline versors ng_narrow_quat(ng_quat q)
{
    return (versors){{(float)q.x, (float)q.y, (float)q.z, (float)q.w}};
}

/// As a float too, squared.
static inline bool ng_quat_is_finite(ng_quat q)
{
    return ng_is_within(ng_dv(q.x, q.y, q.z), 1e18) && fabs(q.w) <= 1e18;
}
