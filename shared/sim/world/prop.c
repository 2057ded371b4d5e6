#include "shared/sim/world/prop.h"

#include "shared/base/hash.h"

ng_basis ng_prop_basis(const ng_level *level, const ng_prop *prop)
{
    return ng_prop_kind(level, prop)->body.is_unturned ? ng_basis_identity()
                                                       : ng_rotation_basis(prop->pose.rotation);
}

static uint64_t rank_of(const ng_prop *prop, size_t hull)
{
    return ng_hash(ng_hash(0, ng_id_key(prop->id)), hull) >> 3 | NG_RANK_PROP;
}

void ng_prop_visit(const ng_level *level, const ng_prop *prop, ng_body_visitor *visit, void *context)
{
    const ng_kind *kind = ng_prop_kind(level, prop);
    ng_basis basis = ng_prop_basis(level, prop);
    ng_body body = {NULL, &basis, ng_point_vector(prop->pose.position), ng_growth_vector(prop->pose.growth)};
    for (size_t i = 0; i < kind->hulls.count; i++) {
        if (i > 0 && i == (size_t)kind->control.first_hull) {
            const ng_pose moved = ng_control_pose(level, prop);
            basis = ng_rotation_basis(moved.rotation);
            body.origin = ng_point_vector(moved.position);
        }
        body.hull = kind->hulls.items[i];
        visit(context, &body, rank_of(prop, i));
    }
}

static void grow_bounds(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    ng_bounds *bounds = context;
    *bounds = ng_bounds_union(*bounds, ng_body_bounds(body));
}

ng_bounds ng_prop_bounds(const ng_level *level, const ng_prop *prop)
{
    ng_bounds bounds = ng_bounds_empty();
    ng_prop_visit(level, prop, grow_bounds, &bounds);
    return bounds;
}

void ng_prop_visit_body(const ng_level *level, const ng_prop *prop, double clearance, ng_body_visitor *visit,
                        void *context)
{
    const ng_kind *kind = ng_prop_kind(level, prop);
    if (!ng_kind_is_entity(kind) || kind->hulls.count == 0) {
        ng_prop_visit(level, prop, visit, context);
        return;
    }
    // The placer needs a hull that lasts, so the box that is drawn is stretched to fit.
    const ng_hull *hull = kind->hulls.items[0];
    const ng_bounds box = ng_box_with_clearance(kind->body.box, clearance);
    const ng_dvec scale = ng_unstretch(ng_bounds_half(box), ng_bounds_half(hull->bounds));
    const ng_dvec shift = ng_sub(ng_bounds_centre(box), ng_stretch(ng_bounds_centre(hull->bounds), scale));
    const ng_basis basis = ng_prop_basis(level, prop);
    const ng_body body = {hull, &basis,
                          ng_add(ng_point_vector(prop->pose.position), ng_to_world(&basis, shift)),
                          ng_sub(scale, ng_dv(1, 1, 1))};
    visit(context, &body, rank_of(prop, 0) | NG_RANK_STOPS_NO_RAYS | NG_RANK_HOLDS_NOTHING_UP);
}

ng_bounds ng_prop_body_bounds(const ng_level *level, const ng_prop *prop, double clearance)
{
    ng_bounds bounds = ng_bounds_empty();
    ng_prop_visit_body(level, prop, clearance, grow_bounds, &bounds);
    return bounds;
}

ng_bounds ng_prop_extent(const ng_level *level, const ng_prop *prop)
{
    const ng_bounds drawn = ng_prop_bounds(level, prop);
    return ng_kind_has_body(ng_prop_kind(level, prop))
               ? ng_bounds_union(drawn, ng_prop_body_bounds(level, prop, NG_ENTITY_CLEARANCE))
               : drawn;
}

ng_handle ng_control_handle(const ng_level *level, const ng_prop *prop)
{
    const ng_control *control = &ng_prop_kind(level, prop)->control;
    if (control->first_hull == 0)
        return NG_HANDLE_NONE;
    return control->motion == NG_WIDGET_TURNS ? NG_HANDLE_HINGE : NG_HANDLE_SLIDE;
}

ng_limits ng_control_limits(const ng_level *level, const ng_prop *prop)
{
    const ng_control *control = &ng_prop_kind(level, prop)->control;
    const double scale =
        control->motion == NG_WIDGET_SLIDES ? ng_growth_scale(prop->pose.growth).axis[control->axis] : 1;
    return (ng_limits){ng_round(control->least * scale, NG_POINT_LIMIT),
                       ng_round(control->most * scale, NG_POINT_LIMIT)};
}

double ng_control_travel(const ng_level *level, const ng_prop *prop)
{
    const bool turns = ng_control_handle(level, prop) == NG_HANDLE_HINGE;
    return (double)prop->travel / (turns ? NG_STEPS_PER_DEGREE : NG_STEPS_PER_UNIT);
}

/// From the pose's origin to its control's.
static ng_dvec arm_of(const ng_control *control, ng_pose pose)
{
    const ng_basis basis = ng_rotation_basis(pose.rotation);
    return ng_to_world(&basis, ng_stretch(ng_point_vector(control->origin), ng_growth_scale(pose.growth)));
}

ng_pose ng_control_pose(const ng_level *level, const ng_prop *prop)
{
    const ng_control *control = &ng_prop_kind(level, prop)->control;
    const ng_dvec axis = ng_rotation_basis(prop->pose.rotation).axis[control->axis];
    ng_pose pose = prop->pose;
    ng_dvec shift = ng_scale(axis, (double)prop->travel / NG_STEPS_PER_UNIT);
    if (control->motion == NG_WIDGET_TURNS) {
        pose.rotation = ng_rotation_turn(pose.rotation, ng_narrow(axis), prop->travel);
        shift = ng_sub(arm_of(control, prop->pose), arm_of(control, pose));
    }
    pose.position = ng_point_from(ng_add(ng_point_vector(pose.position), shift));
    return pose;
}

ng_gizmo_frame ng_control_gizmo_frame(const ng_level *level, const ng_prop *prop)
{
    const ng_control *control = &ng_prop_kind(level, prop)->control;
    const ng_pose pose = control->motion == NG_WIDGET_SLIDES ? ng_control_pose(level, prop) : prop->pose;
    return (ng_gizmo_frame){ng_point_from(ng_add(ng_point_vector(pose.position), arm_of(control, pose))),
                            ng_rotation_then(ng_axis_rotation(control->axis), pose.rotation)};
}
