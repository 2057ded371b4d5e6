#include "shared/sim/events/hold.h"

#include "shared/math/trig.h"
#include "shared/sim/events/selection.h"

/// In the steps of a quaternion.
#define SQUARE_TOLERANCE 4

ng_ids ng_hold_targets(const ng_world *world, const ng_player *player)
{
    return ng_id_is_set(player->control) ? (ng_ids){&player->control, 1}
                                         : ng_selection_of(world, player->number);
}

ng_ids ng_held_by(const ng_world *world, const ng_player *player)
{
    return ng_is_holding(player) ? ng_hold_targets(world, player) : (ng_ids){0};
}

/// Rounded once for all the targets, so that a group keeps its layout exactly.
static ng_dvec slide_of(const ng_player *holder)
{
    const int32_t *values = holder->hold.delta.values;
    const ng_basis ways = ng_handle_ways(holder->hold.handle, holder->gizmo_frame);
    const ng_dvec steps = ng_to_world(&ways, ng_dv(values[0], values[1], values[2]));
    return ng_scale(ng_dv(round(steps.x), round(steps.y), round(steps.z)), 1.0 / NG_STEPS_PER_UNIT);
}

static vec3s axis_of(const ng_player *holder)
{
    return ng_narrow(
        ng_rotation_basis(holder->gizmo_frame.axes).axis[ng_handle_describe(holder->hold.handle)->axis]);
}

static double factor_of(const ng_player *holder)
{
    return 1 + (double)holder->hold.delta.values[0] / NG_FACTOR_ONE;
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

static ng_dvec moved_point(const ng_player *holder, ng_point point)
{
    const ng_dvec pivot = ng_point_vector(holder->gizmo_frame.pivot);
    const ng_dvec arm = ng_sub(ng_point_vector(point), pivot);
    const ng_widget_motion motion = ng_handle_describe(holder->hold.handle)->kind->motion;
    if (motion == NG_WIDGET_SLIDES)
        return ng_add(ng_point_vector(point), slide_of(holder));
    if (motion == NG_WIDGET_SCALES)
        return ng_along(pivot, arm, factor_of(holder));
    const int32_t steps = holder->hold.delta.values[0];
    const ng_dvec axis = ng_widen(axis_of(holder));
    const int major = ng_major_axis(axis);
    if (axis.axis[(major + 1) % 3] == 0 && axis.axis[(major + 2) % 3] == 0)
        return ng_add(pivot, turned_in_steps(arm, major, axis.axis[major] > 0 ? steps : -steps));
    const ng_basis turn = ng_rotation_basis(ng_rotation_turn(NG_NO_ROTATION, axis_of(holder), steps));
    return ng_add(pivot, ng_to_world(&turn, arm));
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

/// In a group, a prop that may not turn or scale so still moves with the rest.
static ng_pose moved_pose(const ng_player *holder, ng_pose pose, ng_freedom freedom)
{
    const ng_handle_info *info = ng_handle_describe(holder->hold.handle);
    pose.position = ng_point_from(moved_point(holder, pose.position));
    const vec3s axis = axis_of(holder);
    const int32_t steps = info->kind->motion == NG_WIDGET_TURNS ? holder->hold.delta.values[0] : 0;
    if (steps % NG_FULL_TURN != 0 && (freedom != NG_UPRIGHT || (axis.x == 0 && axis.y == 0)))
        pose.rotation = squared_if_nearly(ng_rotation_turn(pose.rotation, axis, steps));
    if (info->kind->motion == NG_WIDGET_SCALES && freedom == NG_FREE) {
        ng_dvec scale = ng_growth_scale(pose.growth);
        for (int i = 0; i < 3; i++)
            scale.axis[i] *= info->axes == NG_AXES_VIEW || i == info->axis ? factor_of(holder) : 1;
        pose.growth = ng_growth_from(scale);
    }
    return pose;
}

ng_prop ng_hold_apply(const ng_level *level, const ng_player *holder, ng_prop prop)
{
    if (!ng_is_dragging(holder))
        return prop;
    double travel = prop.travel;
    if (ng_handle_is_control(holder->hold.handle))
        travel += holder->hold.delta.values[0];
    else
        prop.pose = moved_pose(holder, prop.pose, ng_prop_kind(level, &prop)->freedom);
    const ng_limits limits = ng_control_limits(level, &prop); // scaling changes them
    prop.travel = (int32_t)ng_clamp(travel, limits.least, limits.most);
    return prop;
}

bool ng_hold_fits(const ng_world *world, const ng_player *holder)
{
    const ng_handle_info *info = ng_handle_describe(holder->hold.handle);
    if (info->axes == NG_AXES_CONTROL || info->kind->motion == NG_WIDGET_SLIDES) // these stop by themselves
        return true;
    const ng_ids targets = ng_hold_targets(world, holder);
    for (size_t i = 0; i < targets.count; i++)
        if (!ng_inside_world(moved_point(holder, ng_world_prop(world, targets.items[i])->pose.position)))
            return false;
    return true;
}

ng_point ng_hold_pivot(const ng_player *holder)
{
    return ng_is_dragging(holder) ? ng_point_from(moved_point(holder, holder->gizmo_frame.pivot))
                                  : holder->gizmo_frame.pivot;
}

ng_prop ng_world_live(const ng_world *world, const ng_prop *prop)
{
    return prop->holder != 0 ? ng_hold_apply(world->level, ng_world_player(world, prop->holder), *prop)
                             : *prop;
}

void ng_world_visit_held(const ng_world *world, ng_prop_visitor *visit, void *context)
{
    for (size_t i = 0; i < world->players.count; i++) {
        const ng_player *player = ng_world_player_at(world, i);
        const ng_ids held = ng_held_by(world, player);
        for (size_t j = 0; j < held.count; j++)
            visit(context, ng_world_prop(world, held.items[j]));
    }
}
