// Every shape is an outline that is revolved round an axis, in as few as four steps.
#include "shared/widget/triangles.h"

#include "shared/math/dvec.h"
#include "shared/math/trig.h"

#define SHAFT_SIDES 8
#define CONE_SIDES 16
#define RING_SIDES 32
#define LONGEST_OUTLINE 5

// So that a shape with no width can be seen: of a line's length, and of a ring's radius.
#define THINNEST_SHAFT 0.005
#define THINNEST_RING 0.04

_Static_assert(2 * (LONGEST_OUTLINE - 1) * RING_SIDES <= NG_SHAPE_MAX_TRIANGLES, "a ring must fit");

typedef struct outline_point {
    double along, radius;
} outline_point;

typedef struct revolved_outline {
    ng_basis axes; // it is revolved round the first
    int sides;
    size_t count;
    outline_point points[LONGEST_OUTLINE]; // the outer side runs forwards along the axis
} revolved_outline;

/// The widget's axes, turned so that the first runs from the shape's start to its end.
static ng_basis axes_along_shape(const ng_gizmo_shape *shape)
{
    const ng_dvec way = ng_normalize(ng_sub(shape->shape.end, shape->shape.start));
    if (ng_is_within(way, 0))
        return shape->axes;
    const int nearest = ng_major_axis(ng_to_local(&shape->axes, way));
    const ng_dvec third = ng_normalize(ng_cross(way, shape->axes.axis[(nearest + 1) % 3]));
    return (ng_basis){{way, ng_cross(third, way), third}};
}

/// It is as thick as it is wide, so that it can be seen edge-on.
static revolved_outline ring_outline(const ng_gizmo_shape *shape)
{
    const double middle = (shape->shape.radius + shape->shape.inner_radius) / 2;
    const double half = ng_max(shape->shape.radius - middle, THINNEST_RING * middle);
    return (revolved_outline){
        shape->axes,
        RING_SIDES,
        5,
        {{0, middle - half}, {-half, middle}, {0, middle + half}, {half, middle}, {0, middle - half}}};
}

static revolved_outline outline_of_shape(const ng_gizmo_shape *shape)
{
    const double radius = shape->shape.radius;
    const double length = ng_distance(shape->shape.start, shape->shape.end);
    const double shaft = ng_max(radius, THINNEST_SHAFT * length);
    const double corner = radius * sqrt(2);
    switch (shape->shape.type) {
    case NG_SHAPE_LINE:
        return (revolved_outline){
            axes_along_shape(shape), SHAFT_SIDES, 4, {{0, 0}, {0, shaft}, {length, shaft}, {length, 0}}};
    case NG_SHAPE_CONE:
        return (revolved_outline){axes_along_shape(shape), CONE_SIDES, 3, {{0, 0}, {0, radius}, {length, 0}}};
    case NG_SHAPE_RING:
        return ring_outline(shape);
    case NG_SHAPE_CUBE:
        return (revolved_outline){
            shape->axes, 4, 4, {{-radius, 0}, {-radius, corner}, {radius, corner}, {radius, 0}}};
    case NG_SHAPE_SQUARE:
        return (revolved_outline){shape->axes, 4, 3, {{0, 0}, {0, corner}, {0, 0}}};
    }
    return (revolved_outline){.count = 0};
}

static ng_dvec revolved_point(const revolved_outline *outline, ng_dvec centre, outline_point point, int side)
{
    const ng_sincos angle = ng_sincos_degrees(360 * (side % outline->sides + 0.5) / outline->sides);
    return ng_add(centre, ng_to_world(&outline->axes, ng_dv(point.along, point.radius * angle.cos,
                                                            point.radius * angle.sin)));
}

size_t ng_shape_triangles(const ng_gizmo_shape *shape, ng_dvec corners[3 * NG_SHAPE_MAX_TRIANGLES])
{
    const revolved_outline outline = outline_of_shape(shape);
    const ng_dvec centre = shape->shape.start;
    size_t count = 0;
    for (size_t i = 1; i < outline.count; i++) {
        const outline_point from = outline.points[i - 1];
        const outline_point to = outline.points[i];
        for (int side = 0; side < outline.sides; side++) {
            const ng_dvec first = revolved_point(&outline, centre, from, side);
            const ng_dvec opposite = revolved_point(&outline, centre, to, side + 1);
            if (from.radius != 0 || to.radius == 0) {
                corners[count++] = first;
                corners[count++] = revolved_point(&outline, centre, from, side + 1);
                corners[count++] = opposite;
            }
            if (to.radius != 0) {
                corners[count++] = first;
                corners[count++] = opposite;
                corners[count++] = revolved_point(&outline, centre, to, side);
            }
        }
    }
    return count / 3;
}
