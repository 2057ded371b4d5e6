#include "shared/widget/draw_list.h"

#include "shared/math/pose.h"
#include "shared/widget/options.h"

static bool is_drawable(const ng_shape *shape)
{
    return (unsigned)shape->type <= NG_SHAPE_SQUARE && ng_is_within(shape->start, DBL_MAX) &&
           ng_is_within(shape->end, DBL_MAX) &&
           ng_is_within(ng_dv(shape->radius, shape->inner_radius, shape->opacity), DBL_MAX);
}

static ng_problem shapes_problem(size_t handle, const char *rule)
{
    return ng_problem_at(ng_out_of_range("desc.handles[].kind.shapes", rule), handle);
}

static ng_shape in_world(ng_shape shape, ng_dvec pivot, const ng_basis *axes, double unit)
{
    shape.start = ng_scale(ng_add(pivot, ng_to_world(axes, shape.start)), unit);
    shape.end = ng_scale(ng_add(pivot, ng_to_world(axes, shape.end)), unit);
    shape.radius *= unit;
    shape.inner_radius *= unit;
    return shape;
}

static ng_basis axes_in_world(const ng_placed_handle *placed, ng_pose parent)
{
    const ng_basis of_parent = ng_rotation_basis(parent.rotation);
    ng_basis axes = ng_rotation_basis(ng_placed_orientation(placed));
    for (int i = 0; i < 3; i++)
        axes.axis[i] = ng_to_world(&of_parent, axes.axis[i]);
    return axes;
}

ng_problem ng_gizmo_draw_list(const ng_gizmo_setup *setup, const ng_gizmo *gizmo, const ng_input *input,
                              ng_pose parent, ng_gizmo_shape *shapes, size_t *count)
{
    const ng_pointer pointer = ng_pointer_from(input, parent);
    size_t order[NG_GIZMO_MAX_HANDLES];
    ng_handles_draw_order(setup->handles, setup->handle_count, order);
    *count = 0;
    for (size_t i = 0; i < setup->handle_count; i++) {
        const int32_t index = (int32_t)order[i];
        if (gizmo->held != 0 && gizmo->held != index + 1)
            continue;
        ng_placed_handle placed = gizmo->held != 0
                                      ? ng_gizmo_held_handle(setup, gizmo)
                                      : ng_gizmo_place(setup, order[i], gizmo->pose, pointer.backward);
        placed.frame.pivot = ng_options_pivot(&placed.handle, ng_gizmo_unit(setup), gizmo->pose);
        const ng_dvec pivot = ng_pose_point(parent, ng_point_vector(placed.frame.pivot));
        const ng_gaze gaze = ng_placed_gaze(&placed, &pointer);
        const ng_basis axes = axes_in_world(&placed, parent);
        ng_shape own[NG_WIDGET_MAX_SHAPES] = {{.type = NG_SHAPE_LINE}};
        const size_t own_count = placed.handle.kind->shapes(&gaze, own);
        if (own_count > NG_WIDGET_MAX_SHAPES)
            return shapes_problem(order[i], "must give at most NG_WIDGET_MAX_SHAPES");
        for (size_t j = 0; j < own_count; j++, ++*count) {
            if (!is_drawable(&own[j]))
                return shapes_problem(order[i], "must give known types of shape, and finite numbers");
            if (shapes != NULL)
                shapes[*count] = (ng_gizmo_shape){in_world(own[j], pivot, &axes, ng_gizmo_unit(setup)), axes,
                                                  index, .is_active = index + 1 == gizmo->hovered};
        }
    }
    return NG_NO_PROBLEM;
}
