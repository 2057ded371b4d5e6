#include "client/brushes/draw_tool.h"

#include "shared/sim/brushes/brush_pick.h"
#include "shared/sim/world/collision.h"
#include "shared/sim/world/filter.h"

#define FARTHEST (4.0 * NG_WORLD_LIMIT)
#define LONGEST_TEXTURE 256

/// The sine of the least angle between the cursor's ray and a plane or a line that it is to follow.
#define LEAST_ANGLE 1e-3

static bool meets_plane(ng_ray ray, int axis, double height, ng_dvec *point)
{
    const double rate = ray.direction.axis[axis];
    const double distance = fabs(rate) > LEAST_ANGLE ? (height - ray.origin.axis[axis]) / rate : -1;
    *point = ng_ray_at(ray, distance);
    point->axis[axis] = height;
    return distance > 0 && ng_inside_world(*point);
}

typedef struct prop_hit {
    ng_ray ray;
    double distance;
    ng_dvec normal;
} prop_hit;

static void hit_hull(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    prop_hit *hit = context;
    const double distance = ng_body_trace(body, hit->ray);
    if (distance >= 0 && distance < hit->distance)
        *hit = (prop_hit){hit->ray, distance, ng_body_entry_normal(body, hit->ray)};
}

bool ng_surface_along(const ng_world *world, ng_ray ray, double ground, ng_surface_point *found)
{
    ray = ng_world_cut_ray(world, ray);
    const ng_prop_trace to_brush = ng_world_trace_brushes(world, ray, FARTHEST, NG_SOLIDS);
    const ng_prop *prop =
        ng_world_prop(world, ng_world_trace_props(world, ray, to_brush.distance, true).nearest);
    prop_hit hit = {ray, to_brush.distance, {{0}}};
    if (ng_id_is_set(to_brush.nearest))
        hit.normal = ng_brush_face_hit(world, ng_world_prop(world, to_brush.nearest), ray).normal;
    if (prop != NULL && !ng_kind_is_entity(ng_prop_kind(world->level, prop)))
        ng_prop_visit(world->level, prop, hit_hull, &hit);
    *found = (ng_surface_point){ng_ray_at(ray, hit.distance), hit.normal};
    if (hit.distance < FARTHEST)
        return ng_inside_world(found->point);
    found->normal = ng_unit_axis(2);
    return meets_plane(ray, 2, ground, &found->point);
}

static double snapped(double value, int32_t snap)
{
    const double step = snap > 0 ? (double)snap / NG_STEPS_PER_UNIT : 1;
    return ng_clamp(ng_nearest_whole(value / step) * step, -NG_WORLD_LIMIT, NG_WORLD_LIMIT);
}

ng_dvec ng_surface_point_snapped(ng_surface_point at, int32_t snap)
{
    for (int i = 0; i < 3; i++)
        at.point.axis[i] = snapped(at.point.axis[i], fabs(at.normal.axis[i]) > 1 - 1e-9 ? 1 : snap);
    return at.point;
}

void ng_draw_tool_begin(ng_draw_tool *tool, ng_surface_point at, int32_t snap)
{
    tool->stage = NG_DRAW_BASE;
    tool->primitive.axis = ng_major_axis(at.normal);
    tool->outward = at.normal.axis[tool->primitive.axis] < 0 ? -1 : 1;
    tool->primitive.corners[0] = tool->primitive.corners[1] = ng_surface_point_snapped(at, snap);
}

/// The top goes to where the cursor's ray passes nearest the edge that rises from the far corner.
static void follow_height(ng_draw_tool *tool, ng_ray ray, int32_t snap)
{
    const int axis = tool->primitive.axis;
    ng_dvec *corner = &tool->primitive.corners[1];
    const ng_dvec across = ng_cross(ng_unit_axis(axis), ray.direction);
    if (ng_length(across) <= LEAST_ANGLE)
        return;
    const double rise =
        ng_dot(ng_cross(ng_sub(ray.origin, *corner), ray.direction), across) / ng_dot(across, across);
    corner->axis[axis] = snapped(corner->axis[axis] + rise, snap);
}

void ng_draw_tool_follow(ng_draw_tool *tool, ng_ray ray, int32_t snap)
{
    const int axis = tool->primitive.axis;
    ng_dvec point;
    if (tool->stage == NG_DRAW_HEIGHT)
        follow_height(tool, ray, snap);
    else if (tool->stage == NG_DRAW_BASE &&
             meets_plane(ray, axis, tool->primitive.corners[0].axis[axis], &point))
        tool->primitive.corners[1] =
            ng_surface_point_snapped((ng_surface_point){point, ng_unit_axis(axis)}, snap);
}

void ng_draw_tool_set_height(ng_draw_tool *tool, double height)
{
    const int axis = tool->primitive.axis;
    tool->primitive.corners[1].axis[axis] = tool->primitive.corners[0].axis[axis] + height * tool->outward;
}

ng_action ng_draw_tool_action(const ng_draw_tool *tool)
{
    const ng_primitive *primitive = &tool->primitive;
    const ng_point from = ng_point_from(primitive->corners[0]);
    const ng_point to = ng_point_from(primitive->corners[1]);
    const int32_t length = (int32_t)ng_min((double)primitive->texture.length, LONGEST_TEXTURE);
    return (ng_action){NG_ACTION_ADD_BRUSH,
                       .arguments = {{(int32_t)primitive->shape, primitive->axis, primitive->sides, from.x,
                                      from.y, from.z, to.x, to.y, to.z, length},
                                     primitive->texture.start}};
}
