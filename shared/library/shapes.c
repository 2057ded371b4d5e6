// What to draw of a gizmo.
#include "shared/geometry/shapes.h"
#include "shared/base/memory.h"
#include "shared/library/gizmo_handles.h"
#include "shared/math/trig.h"

#define CONE_LINES 8

typedef struct shape_list {
    ng_gizmo_shape *items; // NULL to only count and check them
    size_t count;
    bool has_fault;
} shape_list;

static bool is_drawable(const ng_shape *shape)
{
    return (unsigned)shape->type <= NG_SHAPE_SQUARE && ng_is_within(shape->start, DBL_MAX) &&
           ng_is_within(shape->end, DBL_MAX) &&
           ng_is_within(ng_dv(shape->radius, shape->inner_radius, shape->opacity), DBL_MAX);
}

static void add_handle(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input, int32_t index,
                       shape_list *list)
{
    const ng_gizmo_handle *handle = &desc->handles[index];
    const ng_rotation orientation = gizmo->held != 0
                                        ? gizmo->orientation
                                        : ng_gizmo_handles_orientation(desc, handle, &gizmo->pose, input);
    const ng_gaze gaze = ng_gizmo_handles_gaze(handle, gizmo->pose.position, orientation, input);
    const ng_basis axes = ng_rotation_basis(orientation);
    const ng_dvec pivot = ng_point_vector(gizmo->pose.position);
    ng_shape shapes[NG_WIDGET_MAX_SHAPES] = {{.type = NG_SHAPE_LINE}};
    const size_t count = handle->kind->shapes(&gaze, shapes);
    list->has_fault = list->has_fault || count > NG_COUNT(shapes);
    for (size_t i = 0; i < count && !list->has_fault; i++, list->count++) {
        ng_shape shape = shapes[i];
        list->has_fault = !is_drawable(&shape);
        shape.start = ng_scale(ng_add(pivot, ng_to_world(&axes, shape.start)), desc->unit);
        shape.end = ng_scale(ng_add(pivot, ng_to_world(&axes, shape.end)), desc->unit);
        shape.radius *= desc->unit;
        shape.inner_radius *= desc->unit;
        if (list->items != NULL)
            list->items[list->count] =
                (ng_gizmo_shape){shape, axes, index, .is_active = index + 1 == gizmo->hovered};
    }
}

/// Layer by layer, so that what is on top is what would be picked. During a drag, only the held handle.
static void add_handles(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input,
                        shape_list *list)
{
    for (int32_t layer = 0, next = 0; layer != INT32_MAX; layer = next) {
        next = INT32_MAX;
        for (int32_t i = 0; i < (int32_t)desc->handle_count; i++) {
            const int32_t own = desc->handles[i].kind->layer;
            if (own == layer && (gizmo->held == 0 || gizmo->held == i + 1))
                add_handle(desc, gizmo, input, i, list);
            next = own > layer && own < next ? own : next;
        }
    }
}

ng_result ng_gizmo_shapes(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input,
                          ng_gizmo_shape *shapes, size_t room, size_t *count)
{
    ng_gizmo_desc resolved;
    const ng_result result = shapes != NULL && count != NULL
                                 ? ng_gizmo_handles_resolve(desc, gizmo, input, &resolved)
                                 : NG_ERROR_MISSING;
    if (result != NG_OK)
        return result;
    shape_list list = {0};
    add_handles(&resolved, gizmo, input, &list);
    if (list.has_fault || list.count > room)
        return list.has_fault ? NG_ERROR_RANGE : NG_ERROR_NO_ROOM;
    list = (shape_list){.items = shapes};
    add_handles(&resolved, gizmo, input, &list);
    *count = list.count;
    return NG_OK;
}

static ng_dvec on_circle(const ng_gizmo_shape *shape, double radius, double degrees)
{
    const ng_sincos angle = ng_sincos_degrees(degrees);
    return ng_add(shape->shape.start,
                  ng_to_world(&shape->axes, ng_dv(0, radius * angle.cos, radius * angle.sin)));
}

static size_t polygon_lines(const ng_gizmo_shape *shape, double radius, size_t sides, ng_dvec *ends)
{
    for (size_t i = 0; i < 2 * sides; i++) {
        const size_t corner = (i + 1) / 2;
        ends[i] = on_circle(shape, radius, 360 * ((double)corner + 0.5) / (double)sides);
    }
    return sides;
}

static size_t cone_lines(const ng_gizmo_shape *shape, ng_dvec *ends)
{
    const size_t count = polygon_lines(shape, shape->shape.radius, CONE_LINES, ends);
    for (size_t i = 0; i < count; i++) {
        ends[2 * (count + i)] = ends[2 * i];
        ends[2 * (count + i) + 1] = shape->shape.end;
    }
    return 2 * count;
}

static size_t cube_lines(const ng_gizmo_shape *shape, ng_dvec *ends)
{
    const double radius = shape->shape.radius;
    const ng_bounds cube = ng_bounds_around(ng_dv(0, 0, 0), ng_dv(radius, radius, radius));
    size_t count = 0;
    for (int corner = 0; corner < 8; corner++)
        for (int way = 1; way < 8; way *= 2)
            for (int end = 0; end < 2 && (corner & way) == 0; end++)
                ends[count++] = ng_add(shape->shape.start,
                                       ng_to_world(&shape->axes, ng_bounds_corner(cube, corner | end * way)));
    return count / 2;
}

ng_result ng_gizmo_shape_lines(const ng_gizmo_shape *shape, ng_dvec ends[2 * NG_SHAPE_MAX_LINES],
                               size_t *line_count)
{
    if (shape == NULL || ends == NULL || line_count == NULL)
        return NG_ERROR_MISSING;
    const ng_shape *own = &shape->shape;
    switch (own->type) {
    case NG_SHAPE_LINE:
        ends[0] = own->start;
        ends[1] = own->end;
        *line_count = 1;
        return NG_OK;
    case NG_SHAPE_CONE:
        *line_count = cone_lines(shape, ends);
        return NG_OK;
    case NG_SHAPE_RING:
        *line_count = polygon_lines(shape, (own->radius + own->inner_radius) / 2, NG_SHAPE_MAX_LINES, ends);
        return NG_OK;
    case NG_SHAPE_CUBE:
        *line_count = cube_lines(shape, ends);
        return NG_OK;
    case NG_SHAPE_SQUARE:
        *line_count = polygon_lines(shape, own->radius * sqrt(2), 4, ends);
        return NG_OK;
    default:
        return NG_ERROR_RANGE;
    }
}
