#include "shared/widget/wireframe.h"

#include "shared/geometry/shapes.h"
#include "shared/math/trig.h"

#define CONE_LINES 8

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

size_t ng_wireframe(const ng_gizmo_shape *shape, ng_dvec ends[2 * NG_SHAPE_MAX_LINES])
{
    const ng_shape *own = &shape->shape;
    switch (own->type) {
    case NG_SHAPE_LINE:
        ends[0] = own->start;
        ends[1] = own->end;
        return 1;
    case NG_SHAPE_CONE:
        return cone_lines(shape, ends);
    case NG_SHAPE_RING:
        return polygon_lines(shape, (own->radius + own->inner_radius) / 2, NG_SHAPE_MAX_LINES, ends);
    case NG_SHAPE_CUBE:
        return cube_lines(shape, ends);
    case NG_SHAPE_SQUARE:
        return polygon_lines(shape, own->radius * sqrt(2), 4, ends);
    }
    return 0;
}
