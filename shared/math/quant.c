#include "shared/math/quant.h"

#include "shared/base/hash.h"
#include "shared/base/memory.h"
#include "shared/math/glm.h"
#include "shared/math/trig.h"

#include <string.h>

int32_t ng_round(double value, int32_t limit)
{
    return isnan(value) ? 0 : (int32_t)ng_nearest_whole(ng_clamp(value, -limit, limit));
}

int32_t ng_heading_from(double degrees)
{
    const int32_t steps = ng_round(fmod(degrees, 360) * NG_STEPS_PER_DEGREE, NG_FULL_TURN);
    return (steps + NG_FULL_TURN) % NG_FULL_TURN;
}

double ng_degrees(int32_t steps)
{
    return (double)steps / NG_STEPS_PER_DEGREE;
}

ng_point ng_point_from(ng_dvec position)
{
    const ng_dvec steps = ng_scale(position, NG_STEPS_PER_UNIT);
    return (ng_point){ng_round(steps.x, NG_POINT_LIMIT), ng_round(steps.y, NG_POINT_LIMIT),
                      ng_round(steps.z, NG_POINT_LIMIT)};
}

ng_point ng_point_add(ng_point a, ng_point b)
{
    return ng_point_from(ng_add(ng_point_vector(a), ng_point_vector(b)));
}

ng_dvec ng_point_vector(ng_point point)
{
    return ng_scale(ng_dv(point.x, point.y, point.z), 1.0 / NG_STEPS_PER_UNIT);
}

bool ng_point_equal(ng_point a, ng_point b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

bool ng_inside_world(ng_dvec position)
{
    return ng_is_within(position, NG_WORLD_LIMIT);
}

double ng_share_inside_world(ng_dvec low, ng_dvec high, ng_dvec move)
{
    double share = 1;
    for (int i = 0; i < 3; i++) {
        const double room = NG_WORLD_LIMIT + (move.axis[i] > 0 ? -high.axis[i] : low.axis[i]);
        if (fabs(move.axis[i]) > room)
            share = ng_min(share, room / fabs(move.axis[i]));
    }
    return share;
}

ng_rotation ng_rotation_from(versors quaternion)
{
    const versors unit = glms_quat_normalize(quaternion);
    const double scale = unit.w < 0 ? -NG_ROTATION_ONE : NG_ROTATION_ONE;
    return (ng_rotation){ng_round(unit.x * scale, NG_ROTATION_ONE), ng_round(unit.y * scale, NG_ROTATION_ONE),
                         ng_round(unit.z * scale, NG_ROTATION_ONE),
                         ng_round(unit.w * scale, NG_ROTATION_ONE)};
}

versors ng_rotation_quaternion(ng_rotation rotation)
{
    return glms_quat_normalize(
        glms_quat_init((float)rotation.x, (float)rotation.y, (float)rotation.z, (float)rotation.w));
}

ng_basis ng_rotation_basis(ng_rotation rotation)
{
    // The integers multiply exactly, so a quarter turn gives exact axes.
    const ng_dvec v = ng_dv(rotation.x, rotation.y, rotation.z);
    const double w = rotation.w;
    const double norm = ng_dot(v, v) + w * w;
    ng_basis basis = ng_basis_identity();
    for (int i = 0; i < 3 && norm > 0; i++) {
        const ng_dvec across = ng_cross(v, basis.axis[i]);
        const ng_dvec change = ng_scale(ng_along(ng_cross(v, across), across, w), 2);
        basis.axis[i] = ng_add(basis.axis[i], ng_dv(change.x / norm, change.y / norm, change.z / norm));
    }
    return basis;
}

ng_rotation ng_basis_rotation(const ng_basis *basis)
{
    // Each row is a multiple of the quaternion. That with the largest entry on the diagonal is the most
    // precise.
    const ng_dvec x = basis->axis[0];
    const ng_dvec y = basis->axis[1];
    const ng_dvec z = basis->axis[2];
    const double rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int best = 3;
    for (int i = 0; i < 3; i++)
        best = rows[i][i] > rows[best][best] ? i : best;
    const double *row = rows[best];
    return ng_rotation_from(ng_narrow_quat((ng_quat){row[0], row[1], row[2], row[3]}));
}

ng_rotation ng_rotation_turn(ng_rotation rotation, vec3s axis, int32_t steps)
{
    // Requantising could change the last bit of what has not moved.
    if (steps % NG_FULL_TURN == 0)
        return rotation;
    const ng_sincos half = ng_sincos_degrees(ng_degrees(steps % NG_FULL_TURN) / 2);
    const vec3s imaginary = glms_vec3_scale(axis, (float)half.sin);
    const versors turn = glms_quat_init(imaginary.x, imaginary.y, imaginary.z, (float)half.cos);
    return ng_rotation_from(glms_quat_mul(turn, ng_rotation_quaternion(rotation)));
}

ng_rotation ng_axis_rotation(int axis)
{
    // Thirds of a turn round the diagonal, which unlike quarter turns are exact.
    const int32_t half = NG_ROTATION_ONE / 2;
    const int32_t part = axis == 1 ? half : -half;
    return axis == 0 ? NG_NO_ROTATION : (ng_rotation){part, part, part, half};
}

ng_rotation ng_rotation_from_angles(ng_dvec degrees)
{
    if (degrees.x == 0 && degrees.y == 0 && degrees.z == 0) // as most entities have
        return NG_NO_ROTATION;
    versors rotation = glms_quat_identity();
    for (int i = 0; i < 3; i++) {
        const ng_sincos half = ng_sincos_degrees(fmod(degrees.axis[i], 360) / 2);
        const vec3s imaginary = ng_narrow(ng_scale(ng_unit_axis(i), half.sin));
        rotation =
            glms_quat_mul(glms_quat_init(imaginary.x, imaginary.y, imaginary.z, (float)half.cos), rotation);
    }
    return ng_rotation_from(rotation);
}

ng_dvec ng_basis_angles(const ng_basis *basis)
{
    const ng_dvec *axes = basis->axis;
    const double level = ng_length(ng_dv(axes[0].x, axes[0].y, 0));
    const double pitch = ng_atan2_degrees(-axes[0].z, level);
    if (level < 1e-4) // gimbal lock: the first and the last turn share an axis
        return ng_dv(0, pitch, ng_atan2_degrees(-axes[1].x, axes[1].y));
    return ng_dv(ng_atan2_degrees(axes[1].z, axes[2].z), pitch, ng_atan2_degrees(axes[0].y, axes[0].x));
}

ng_dvec ng_rotation_angles(ng_rotation rotation)
{
    const ng_basis basis = ng_rotation_basis(rotation);
    return ng_basis_angles(&basis);
}

ng_rotation ng_rotation_then(ng_rotation first, ng_rotation second)
{
    return ng_rotation_from(glms_quat_mul(ng_rotation_quaternion(second), ng_rotation_quaternion(first)));
}

int32_t ng_rotation_twist(ng_rotation rotation, ng_dvec axis)
{
    const double half = ng_atan2_degrees(ng_dot(ng_dv(rotation.x, rotation.y, rotation.z), axis), rotation.w);
    return ng_round(2 * half * NG_STEPS_PER_DEGREE, NG_FULL_TURN);
}

static int32_t growth_from(double scale)
{
    return ng_round((ng_clamp(scale, NG_LEAST_SCALE, NG_LARGEST_SCALE) - 1) * NG_SCALE_ONE,
                    NG_LARGEST_GROWTH);
}

ng_growth ng_growth_from(ng_dvec scale)
{
    return (ng_growth){growth_from(scale.x), growth_from(scale.y), growth_from(scale.z)};
}

ng_dvec ng_growth_vector(ng_growth growth)
{
    return ng_unstretch(ng_dv(growth.x, growth.y, growth.z), ng_dv(NG_SCALE_ONE, NG_SCALE_ONE, NG_SCALE_ONE));
}

ng_dvec ng_growth_scale(ng_growth growth)
{
    return ng_growth_vector(
        (ng_growth){growth.x + NG_SCALE_ONE, growth.y + NG_SCALE_ONE, growth.z + NG_SCALE_ONE});
}

bool ng_pose_equal(ng_pose a, ng_pose b)
{
    return memcmp(&a, &b, sizeof(a)) == 0;
}

uint64_t ng_pose_hash(uint64_t seed, ng_pose pose)
{
    const int32_t numbers[] = {pose.position.x, pose.position.y, pose.position.z, pose.rotation.x,
                               pose.rotation.y, pose.rotation.z, pose.rotation.w, pose.growth.x,
                               pose.growth.y,   pose.growth.z};
    uint64_t hash = ng_hash(0, seed);
    for (size_t i = 0; i < NG_COUNT(numbers); i++)
        hash = ng_hash(hash, (uint32_t)numbers[i]);
    return hash;
}

/// Folds the upper half of the octahedron outwards, or back. Cursors mostly point down, so the
/// seams, where a small move makes a large delta on the wire, are in the upper half.
static ng_dvec fold_octahedron(ng_dvec a)
{
    if (a.z <= 0)
        return a;
    return ng_dv((1 - fabs(a.y)) * (a.x < 0 ? -1 : 1), (1 - fabs(a.x)) * (a.y < 0 ? -1 : 1), a.z);
}

ng_aim ng_aim_from(ng_dvec direction)
{
    const double size = fabs(direction.x) + fabs(direction.y) + fabs(direction.z);
    if (!(size > 1e-300) || !isfinite(size))
        return (ng_aim){0, 0};
    const ng_dvec flat = ng_scale(fold_octahedron(ng_scale(direction, 1 / size)), NG_AIM_LIMIT);
    return (ng_aim){ng_round(flat.x, NG_AIM_LIMIT), ng_round(flat.y, NG_AIM_LIMIT)};
}

ng_dvec ng_aim_direction(ng_aim aim)
{
    const double u = (double)aim.u / NG_AIM_LIMIT;
    const double v = (double)aim.v / NG_AIM_LIMIT;
    return ng_normalize(fold_octahedron(ng_dv(u, v, fabs(u) + fabs(v) - 1)));
}

ng_view ng_view_from(double yaw_degrees, double pitch_degrees)
{
    return (ng_view){ng_heading_from(yaw_degrees),
                     ng_round(pitch_degrees * NG_STEPS_PER_DEGREE, NG_FULL_TURN / 4)};
}

ng_view ng_view_towards(ng_dvec direction)
{
    const double level = ng_length(ng_dv(direction.x, direction.y, 0));
    return ng_view_from(ng_atan2_degrees(direction.y, direction.x), ng_atan2_degrees(direction.z, level));
}

ng_basis ng_view_basis(ng_view view)
{
    const ng_sincos yaw = ng_sincos_degrees(ng_degrees(view.yaw));
    const ng_sincos pitch = ng_sincos_degrees(ng_degrees(view.pitch));
    const ng_dvec forward = ng_dv(yaw.cos * pitch.cos, yaw.sin * pitch.cos, pitch.sin);
    const ng_dvec left = ng_dv(-yaw.sin, yaw.cos, 0);
    return (ng_basis){{forward, left, ng_cross(forward, left)}};
}

ng_rotation ng_view_rotation(ng_view view)
{
    return ng_rotation_turn(ng_rotation_turn(NG_NO_ROTATION, ng_vec3(0, -1, 0), view.pitch), ng_vec3(0, 0, 1),
                            view.yaw);
}
