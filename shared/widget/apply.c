#include "shared/widget/apply.h"

#include "shared/base/memory.h"
#include "shared/math/trig.h"

/// In the steps of a quaternion.
#define SQUARE_TOLERANCE 4

/// It is rounded before it is added, so that a group keeps its layout exactly.
static ng_dvec slide_in_world(const ng_placed_handle *held, ng_dvec delta)
{
    const ng_basis basis = ng_placed_basis(held);
    ng_dvec steps = ng_to_world(&basis, delta);
    for (int i = 0; i < 3 && held->rounding == NG_ROUND_DELTA; i++)
        steps.axis[i] = ng_nearest_whole(steps.axis[i]);
    return ng_scale(steps, 1.0 / NG_STEPS_PER_UNIT);
}

vec3s ng_turn_axis(const ng_placed_handle *held)
{
    return ng_narrow(ng_rotation_basis(held->frame.axes).axis[ng_placed_axis(held)]);
}

static double factor_of(ng_dvec delta)
{
    return 1 + delta.x / NG_FACTOR_ONE;
}

/// Turns round one of the world's axes by three shears, each of whole steps. The reverse turn takes each one
/// back exactly, which a turn that is rounded once cannot promise.
static ng_dvec turned_in_steps(ng_dvec arm, int axis, int32_t steps)
{
    double *u = &arm.axis[(axis + 1) % 3];
    double *v = &arm.axis[(axis + 2) % 3];
    steps %= NG_FULL_TURN;
    while (abs(steps) > NG_FULL_TURN / 4) {
        steps -= steps > 0 ? NG_FULL_TURN / 2 : -NG_FULL_TURN / 2;
        *u = -*u;
        *v = -*v;
    }
    const ng_sincos turn = ng_sincos_degrees(ng_degrees(abs(steps)));
    const double sine = steps < 0 ? -turn.sin : turn.sin;
    const double half_tangent = sine / (1 + turn.cos);
    *u -= round(*v * half_tangent * NG_STEPS_PER_UNIT) / NG_STEPS_PER_UNIT;
    *v += round(*u * sine * NG_STEPS_PER_UNIT) / NG_STEPS_PER_UNIT;
    *u -= round(*v * half_tangent * NG_STEPS_PER_UNIT) / NG_STEPS_PER_UNIT;
    return arm;
}

static ng_dvec turned_arm(ng_dvec arm, vec3s axis, int32_t steps)
{
    const int major = ng_major_axis(ng_widen(axis));
    if (axis.raw[(major + 1) % 3] == 0 && axis.raw[(major + 2) % 3] == 0)
        return turned_in_steps(arm, major, axis.raw[major] > 0 ? steps : -steps);
    const ng_basis turn = ng_rotation_basis(ng_rotation_turn(NG_NO_ROTATION, axis, steps));
    return ng_to_world(&turn, arm);
}

ng_dvec ng_apply_to_point(const ng_placed_handle *held, ng_dvec delta, ng_point point)
{
    const ng_widget_motion motion = held->handle.kind->motion;
    const ng_dvec from = ng_point_vector(point);
    if (motion == NG_WIDGET_SLIDES)
        return ng_add(from, slide_in_world(held, delta));
    if (motion == NG_WIDGET_REPORTS || ng_point_equal(point, held->frame.pivot))
        return from;
    const ng_dvec pivot = ng_point_vector(held->frame.pivot);
    const ng_dvec arm = ng_sub(from, pivot);
    return motion == NG_WIDGET_SCALES
               ? ng_along(pivot, arm, factor_of(delta))
               : ng_add(pivot, turned_arm(arm, ng_turn_axis(held), ng_round(delta.x, NG_DRAG_LIMIT)));
}

/// Takes out the rounding errors of turns that have come back to a rotation which is square to the world's
/// axes. The smallest turn is many times the tolerance.
static ng_rotation squared_if_nearly(ng_rotation rotation)
{
    const int32_t exact[] = {0, NG_ROTATION_ONE / 2, ng_round(sqrt(0.5) * NG_ROTATION_ONE, NG_ROTATION_ONE),
                             NG_ROTATION_ONE};
    int32_t parts[] = {rotation.x, rotation.y, rotation.z, rotation.w};
    for (int32_t *part = parts; part < parts + NG_COUNT(parts); part++) {
        size_t i = 0;
        while (i < NG_COUNT(exact) && abs(abs(*part) - exact[i]) > SQUARE_TOLERANCE)
            i++;
        if (i == NG_COUNT(exact))
            return rotation;
        *part = *part < 0 ? -exact[i] : exact[i];
    }
    return (ng_rotation){parts[0], parts[1], parts[2], parts[3]};
}

ng_pose ng_apply_to_pose(const ng_placed_handle *held, ng_dvec delta, ng_pose pose)
{
    const ng_widget_motion motion = held->handle.kind->motion;
    pose.position = ng_point_from(ng_apply_to_point(held, delta, pose.position));
    const int32_t steps = motion == NG_WIDGET_TURNS ? ng_round(delta.x, NG_DRAG_LIMIT) : 0;
    if (steps % NG_FULL_TURN != 0) {
        pose.rotation = ng_rotation_turn(pose.rotation, ng_turn_axis(held), steps);
        if (held->rounding == NG_ROUND_DELTA)
            pose.rotation = squared_if_nearly(pose.rotation);
    }
    if (motion == NG_WIDGET_SCALES) {
        ng_dvec scale = ng_growth_scale(pose.growth);
        for (int i = 0; i < 3; i++)
            scale.axis[i] *= ng_placed_scales(held, i) ? factor_of(delta) : 1;
        pose.growth = ng_growth_from(scale);
    }
    return pose;
}

ng_pose ng_apply_to_target(const ng_placed_handle *held, ng_dvec delta, ng_pose pose)
{
    if (held->handle.kind->motion != NG_WIDGET_SCALES || held->handle.axis == NG_AXIS_VIEW)
        return ng_apply_to_pose(held, delta, pose);
    const ng_dvec axis = ng_placed_basis(held).axis[ng_placed_axis(held)];
    const ng_dvec from = ng_point_vector(pose.position);
    const double arm = ng_dot(ng_sub(from, ng_point_vector(held->frame.pivot)), axis);
    const ng_basis own = ng_rotation_basis(pose.rotation);
    ng_dvec scale = ng_growth_scale(pose.growth);
    scale.axis[ng_major_axis(ng_to_local(&own, axis))] *= factor_of(delta);
    return (ng_pose){ng_point_from(ng_along(from, axis, arm * (factor_of(delta) - 1))), pose.rotation,
                     ng_growth_from(scale)};
}
