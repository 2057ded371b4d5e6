#include "shared/widget/draw_list.h"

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

static ng_shape in_world(ng_shape shape, ng_point pivot, const ng_basis *axes, double unit)
{
    shape.start = ng_scale(ng_add(ng_point_vector(pivot), ng_to_world(axes, shape.start)), unit);
    shape.end = ng_scale(ng_add(ng_point_vector(pivot), ng_to_world(axes, shape.end)), unit);
    shape.radius *= unit;
    shape.inner_radius *= unit;
    return shape;
}

ng_problem ng_gizmo_draw_list(const ng_gizmo_setup *setup, const ng_gizmo *gizmo, const ng_pointer *pointer,
                              double unit, ng_gizmo_shape *shapes, size_t *count)
{
    const ng_gizmo_frame target = {gizmo->pose.position, gizmo->pose.rotation};
    size_t order[NG_GIZMO_MAX_HANDLES];
    ng_handles_draw_order(setup->handles, setup->handle_count, order);
    *count = 0;
    for (size_t i = 0; i < setup->handle_count; i++) {
        const int32_t index = (int32_t)order[i];
        if (gizmo->held != 0 && gizmo->held != index + 1)
            continue;
        ng_placed_handle placed = gizmo->held != 0
                                      ? ng_gizmo_held_handle(setup, gizmo)
                                      : ng_place_handle(&setup->handles[index], target, setup->is_local,
                                                        pointer->backward, setup->rounding);
        placed.frame.pivot = target.pivot;
        const ng_gaze gaze = ng_placed_gaze(&placed, pointer);
        const ng_basis axes = ng_rotation_basis(ng_placed_orientation(&placed));
        ng_shape own[NG_WIDGET_MAX_SHAPES] = {{.type = NG_SHAPE_LINE}};
        const size_t own_count = placed.handle.kind->shapes(&gaze, own);
        if (own_count > NG_WIDGET_MAX_SHAPES)
            return shapes_problem(order[i], "must give at most NG_WIDGET_MAX_SHAPES");
        for (size_t j = 0; j < own_count; j++, ++*count) {
            if (!is_drawable(&own[j]))
                return shapes_problem(order[i], "must give known types of shape, and finite numbers");
            if (shapes != NULL)
                shapes[*count] = (ng_gizmo_shape){in_world(own[j], target.pivot, &axes, unit), axes, index,
                                                  .is_active = index + 1 == gizmo->hovered};
        }
    }
    return NG_NO_PROBLEM;
}
