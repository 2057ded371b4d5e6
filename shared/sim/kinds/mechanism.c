// The drawer, the lift and the door: a fixed frame, and hulls that slide or swing.
#include "shared/sim/kinds/mechanism.h"

/// From the pose's origin to its control's.
static ng_dvec arm_of(const ng_control *control, ng_pose pose)
{
    const ng_basis basis = ng_rotation_basis(pose.rotation);
    return ng_to_world(&basis, ng_stretch(ng_point_vector(control->origin), ng_growth_scale(pose.growth)));
}

static ng_pose shifted(ng_pose pose, ng_dvec shift)
{
    pose.position = ng_point_from(ng_add(ng_point_vector(pose.position), shift));
    return pose;
}

static ng_dvec axis_of(const ng_kind *kind, const ng_prop *prop)
{
    return ng_rotation_basis(prop->pose.rotation).axis[kind->control.axis];
}

ng_pose ng_slider_pose(const ng_kind *kind, const ng_prop *prop)
{
    return shifted(prop->pose, ng_scale(axis_of(kind, prop), (double)prop->travel / NG_STEPS_PER_UNIT));
}

ng_pose ng_hinge_pose(const ng_kind *kind, const ng_prop *prop)
{
    ng_pose pose = prop->pose;
    pose.rotation = ng_rotation_turn(pose.rotation, ng_narrow(axis_of(kind, prop)), prop->travel);
    return shifted(pose, ng_sub(arm_of(&kind->control, prop->pose), arm_of(&kind->control, pose)));
}

static ng_gizmo_frame frame_on_control(const ng_control *control, ng_pose pose)
{
    return (ng_gizmo_frame){shifted(pose, arm_of(control, pose)).position,
                            ng_rotation_then(ng_axis_rotation(control->axis), pose.rotation)};
}

static ng_gizmo_frame slider_frame(const ng_kind *kind, const ng_prop *prop)
{
    return frame_on_control(&kind->control, ng_slider_pose(kind, prop));
}

static ng_gizmo_frame hinge_frame(const ng_kind *kind, const ng_prop *prop)
{
    return frame_on_control(&kind->control, prop->pose);
}

static ng_limits slider_limits(const ng_kind *kind, const ng_prop *prop)
{
    const double scale = ng_growth_scale(prop->pose.growth).axis[kind->control.axis];
    return (ng_limits){ng_round(kind->control.least * scale, NG_POINT_LIMIT),
                       ng_round(kind->control.most * scale, NG_POINT_LIMIT)};
}

static ng_limits hinge_limits(const ng_kind *kind, const ng_prop *prop)
{
    (void)prop;
    return (ng_limits){kind->control.least, kind->control.most};
}

static void add_travel(const ng_kind *kind, ng_prop *prop, int32_t steps)
{
    (void)kind;
    prop->travel = ng_round((double)prop->travel + steps, NG_POINT_LIMIT);
}

const ng_control_ops ng_slider = {NG_WIDGET_SLIDES, slider_limits, slider_frame, add_travel};
const ng_control_ops ng_hinge = {NG_WIDGET_TURNS, hinge_limits, hinge_frame, add_travel};

static ng_pose hull_pose(const ng_kind *kind, const ng_prop *prop, size_t hull)
{
    if (hull < (size_t)kind->control.first_hull)
        return prop->pose;
    return kind->ops->control == &ng_hinge ? ng_hinge_pose(kind, prop) : ng_slider_pose(kind, prop);
}

static size_t piece_end(const ng_kind *kind, size_t first)
{
    return first < (size_t)kind->control.first_hull ? (size_t)kind->control.first_hull : kind->hulls.count;
}

const ng_kind_ops ng_sliding_ops = {"sliding", .hull_pose = hull_pose, .piece_end = piece_end,
                                    .control = &ng_slider};
const ng_kind_ops ng_swinging_ops = {"swinging", .hull_pose = hull_pose, .piece_end = piece_end,
                                     .control = &ng_hinge};
