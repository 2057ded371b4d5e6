#include "shared/sim/brushes/same_parts.h"

#define SAME_PART_NORMAL 2e-3

/// In units. A patch's triangles hang below it by up to half of this, as it happens to be stored.
#define SAME_PART_PLACE 0.125

int32_t ng_find_same_side(const ng_body *body, uint32_t side, const ng_body *other)
{
    const ng_plane plane = ng_body_plane(body, side);
    const ng_dvec middle = ng_bounds_centre(ng_body_bounds(body));
    for (uint32_t i = 0; i < other->hull->side_count; i++) {
        const ng_plane next = ng_body_plane(other, i);
        if (ng_is_within(ng_sub(plane.normal, next.normal), SAME_PART_NORMAL) &&
            fabs(ng_plane_height(plane, middle) - ng_plane_height(next, middle)) <= SAME_PART_PLACE)
            return (int32_t)i;
    }
    return -1;
}

static int32_t find_same_corner(const ng_body *body, uint32_t corner, const ng_body *other)
{
    const ng_dvec point = ng_body_point(body, body->hull->vertices[corner]);
    for (uint32_t i = 0; i < other->hull->vertex_count; i++)
        if (ng_is_within(ng_sub(ng_body_point(other, other->hull->vertices[i]), point), SAME_PART_PLACE))
            return (int32_t)i;
    return -1;
}

/// It has no hulls if there is no such brush.
static ng_brush_shape shape_of(const ng_world *world, ng_id id)
{
    const ng_prop *brush = ng_world_prop(world, id);
    return brush != NULL && ng_prop_is_brush(brush) ? ng_world_brush_shape(world, brush)
                                                    : (ng_brush_shape){0};
}

static bool has_sides_of(const ng_body *body, const ng_body *other)
{
    bool is_same = body->hull->side_count == other->hull->side_count;
    for (uint32_t i = 0; i < body->hull->side_count && is_same; i++)
        is_same = ng_find_same_side(body, i, other) >= 0;
    return is_same;
}

static bool has_bounds_of(const ng_body *body, const ng_body *other)
{
    const ng_bounds bounds[] = {ng_body_tight_bounds(body), ng_body_tight_bounds(other)};
    return ng_is_within(ng_sub(bounds[0].low, bounds[1].low), SAME_PART_PLACE) &&
           ng_is_within(ng_sub(bounds[0].high, bounds[1].high), SAME_PART_PLACE);
}

bool ng_is_same_brush(const ng_world *world, ng_id brush, const ng_world *other_world, ng_id other)
{
    const ng_brush_shape shapes[] = {shape_of(world, brush), shape_of(other_world, other)};
    const uint32_t count = ng_brush_hull_count(&shapes[0]);
    bool is_same = count > 0 && count == ng_brush_hull_count(&shapes[1]);
    for (uint32_t i = 0; i < count && is_same; i++) {
        const ng_body bodies[] = {ng_brush_body(world->level, &shapes[0], i),
                                  ng_brush_body(other_world->level, &shapes[1], i)};
        is_same = (count == 1 ? has_sides_of : has_bounds_of)(&bodies[0], &bodies[1]);
    }
    return is_same;
}

/// Or -1.
static int32_t find_same_index(const ng_body *body, ng_grab_type type, uint32_t index, const ng_body *other)
{
    const uint32_t ends[] = {index % NG_CORNER_NUMBERS, index / NG_CORNER_NUMBERS};
    if (type != NG_GRAB_CORNER && type != NG_GRAB_EDGE)
        return index < body->hull->side_count ? ng_find_same_side(body, index, other) : -1;
    if (ends[0] >= body->hull->vertex_count || ends[1] >= body->hull->vertex_count)
        return -1;
    const int32_t first = find_same_corner(body, ends[0], other);
    const int32_t second = type == NG_GRAB_EDGE ? find_same_corner(body, ends[1], other) : 0;
    return first >= 0 && second >= 0 ? first + second * (int32_t)NG_CORNER_NUMBERS : -1;
}

uint32_t ng_same_part(const ng_world *world, ng_id brush, uint32_t part, const ng_world *other_world,
                      ng_id other)
{
    const ng_grab_type type = ng_part_grab_type(part);
    const ng_brush_shape shapes[] = {shape_of(world, brush), shape_of(other_world, other)};
    if (type == NG_GRAB_WHOLE || ng_brush_hull_count(&shapes[0]) != 1 || ng_brush_hull_count(&shapes[1]) != 1)
        return part;
    const ng_body bodies[] = {ng_brush_body(world->level, &shapes[0], 0),
                              ng_brush_body(other_world->level, &shapes[1], 0)};
    const int32_t index = find_same_index(&bodies[0], type, ng_part_index(part), &bodies[1]);
    return index >= 0 ? ng_brush_part(type, (uint32_t)index) | (part & NG_GRAB_UNLOCKED) : part;
}
