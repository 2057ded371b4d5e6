#include "client/brushes/draw_tool.h"

#include "shared/sim/world/collision.h"
#include "shared/sim/world/filter.h"
#include "shared/sim/world/map_collision.h"

#define SAME_PLANE (1.0 / NG_STEPS_PER_UNIT)
#define FARTHEST (4.0 * NG_WORLD_LIMIT)
#define LONGEST_TEXTURE 256

/// The sine of the least angle between the cursor's ray and a plane or a line that it is to follow.
#define LEAST_ANGLE 1e-3

/// The cosine of the angle within which an edge is seen too nearly end-on to be pointed along.
#define HEAD_ON 0.87

static bool meets_plane(ng_ray ray, int axis, double height, ng_dvec *point)
{
    const double rate = ray.direction.axis[axis];
    const double distance = fabs(rate) > LEAST_ANGLE ? (height - ray.origin.axis[axis]) / rate : -1;
    *point = ng_ray_at(ray, distance);
    point->axis[axis] = height;
    return distance > 0 && ng_inside_world(*point);
}

typedef struct surface_hit {
    ng_ray ray;
    double distance;
    ng_dvec normal;
} surface_hit;

static void hit_hull(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    surface_hit *hit = context;
    const double distance = ng_body_trace(body, hit->ray);
    if (distance >= 0 && distance < hit->distance)
        *hit = (surface_hit){hit->ray, distance, ng_body_entry_normal(body, hit->ray)};
}

bool ng_surface_along(const ng_world *world, ng_ray ray, double ground, ng_surface_point *found)
{
    ray = ng_world_cut_ray(world, ray);
    // Unlike a pick, this trace stops at what is locked.
    const double to_map = ng_world_trace_map(world, ray, FARTHEST, true);
    const ng_prop *prop = ng_world_prop(world, ng_world_trace_props(world, ray, to_map, true).nearest);
    surface_hit hit = {ray, FARTHEST, {{0}}};
    if (to_map < FARTHEST)
        ng_world_overlap_map(world, ng_bounds_around(ng_ray_at(ray, to_map), ng_dv(1, 1, 1)), hit_hull, &hit);
    if (prop != NULL && !ng_kind_is_entity(ng_prop_kind(world->level, prop)))
        ng_prop_visit(world->level, &world->blobs, prop, hit_hull, &hit);
    *found = (ng_surface_point){ng_ray_at(ray, hit.distance), hit.normal};
    if (hit.distance < FARTHEST)
        return ng_inside_world(found->point);
    found->normal = ng_unit_axis(2);
    return meets_plane(ray, 2, ground, &found->point);
}

static double step_of(int32_t snap)
{
    return snap > 0 ? (double)snap / NG_STEPS_PER_UNIT : 1;
}

static double snapped(double value, int32_t snap)
{
    const double step = step_of(snap);
    return ng_clamp(ng_nearest_whole(value / step) * step, -NG_WORLD_LIMIT, NG_WORLD_LIMIT);
}

ng_dvec ng_surface_point_snapped(ng_surface_point at, int32_t snap)
{
    for (int i = 0; i < 3; i++)
        at.point.axis[i] = snapped(at.point.axis[i], fabs(at.normal.axis[i]) > 1 - 1e-9 ? 1 : snap);
    return at.point;
}

bool ng_draw_start_at(const ng_world *world, const ng_camera *camera, ng_screen_point point, int32_t snap,
                      ng_surface_point *found)
{
    const ng_ray ray = ng_camera_ray(camera, point);
    const bool is_met = ng_surface_along(world, ray, 0, found);
    if (camera->zoom > 0 && !is_met) {
        *found = (ng_surface_point){.point = ray.origin};
        found->point.axis[ng_major_axis(ray.direction)] = 0;
    }
    found->point = ng_surface_point_snapped(*found, snap);
    if (camera->zoom > 0)
        found->normal = ng_scale(ray.direction, -1);
    return is_met || camera->zoom > 0;
}

void ng_draw_tool_begin(ng_draw_tool *tool, ng_surface_point at, int32_t snap)
{
    tool->stage = NG_DRAW_BASE;
    tool->primitive.axis = ng_major_axis(at.normal);
    tool->outward = at.normal.axis[tool->primitive.axis] < 0 ? -1 : 1;
    tool->primitive.corners[0] = tool->primitive.corners[1] = ng_surface_point_snapped(at, snap);
}

void ng_draw_tool_follow_surface(ng_draw_tool *tool, const ng_world *world, ng_ray ray)
{
    ng_surface_point at;
    if (!ng_surface_along(world, ray, 0, &at))
        return;
    const int axis = ng_major_axis(at.normal);
    const ng_dvec from_start = ng_sub(at.point, tool->primitive.corners[0]);
    const bool is_in_front = from_start.axis[tool->primitive.axis] * tool->outward > SAME_PLANE;
    if (is_in_front && fabs(at.normal.axis[axis]) == 1 && fabs(from_start.axis[axis]) < SAME_PLANE) {
        tool->primitive.axis = axis;
        tool->outward = at.normal.axis[axis];
    }
}

void ng_draw_tool_follow_base(ng_draw_tool *tool, ng_ray ray, int32_t snap)
{
    const int axis = tool->primitive.axis;
    ng_dvec point;
    if (meets_plane(ray, axis, tool->primitive.corners[0].axis[axis], &point))
        tool->primitive.corners[1] =
            ng_surface_point_snapped((ng_surface_point){point, ng_unit_axis(axis)}, snap);
}

bool ng_draw_tool_has_base(const ng_draw_tool *tool)
{
    const ng_dvec size = ng_sub(tool->primitive.corners[1], tool->primitive.corners[0]);
    return size.axis[(tool->primitive.axis + 1) % 3] != 0 && size.axis[(tool->primitive.axis + 2) % 3] != 0;
}

/// The far corner of the base.
static ng_dvec foot_of(const ng_draw_tool *tool)
{
    ng_dvec foot = tool->primitive.corners[1];
    foot.axis[tool->primitive.axis] = tool->primitive.corners[0].axis[tool->primitive.axis];
    return foot;
}

/// Where the cursor's ray passes nearest the edge that rises from the far corner. False if that is behind the
/// camera.
static bool find_cursor_height(const ng_draw_tool *tool, const ng_camera *camera, ng_screen_point point,
                               double *height)
{
    const ng_dvec foot = foot_of(tool);
    if (tool->is_head_on) {
        *height = -point.y / ng_camera_magnification(camera, foot);
        return ng_camera_depth(camera, foot) > 0;
    }
    const ng_ray ray = ng_camera_ray(camera, point);
    const ng_dvec rise = ng_scale(ng_unit_axis(tool->primitive.axis), tool->outward);
    const ng_dvec across = ng_cross(rise, ray.direction);
    if (ng_length(across) <= LEAST_ANGLE)
        return false;
    *height = ng_dot(ng_cross(ng_sub(ray.origin, foot), ray.direction), across) / ng_dot(across, across);
    return ng_dot(ng_sub(ng_along(foot, rise, *height), ray.origin), ray.direction) > 0;
}

void ng_draw_tool_raise(ng_draw_tool *tool, const ng_camera *camera, ng_screen_point point, double first)
{
    tool->stage = NG_DRAW_HEIGHT;
    tool->is_head_on = fabs(ng_camera_direction(camera, point).axis[tool->primitive.axis]) > HEAD_ON;
    double height = 0;
    tool->cursor_offset = first - (find_cursor_height(tool, camera, point, &height) ? height : 0);
}

void ng_draw_tool_follow_height(ng_draw_tool *tool, const ng_camera *camera, ng_screen_point point,
                                int32_t snap)
{
    double height = 0;
    if (!find_cursor_height(tool, camera, point, &height))
        return;
    height += tool->cursor_offset;
    const int axis = tool->primitive.axis;
    const double base = tool->primitive.corners[0].axis[axis];
    const double top = snapped(base + height * tool->outward, snap);
    tool->primitive.corners[1].axis[axis] =
        top != base ? top : base + (height < 0 ? -1 : 1) * tool->outward * step_of(snap);
}

double ng_draw_tool_height(const ng_draw_tool *tool)
{
    return ng_sub(tool->primitive.corners[1], tool->primitive.corners[0]).axis[tool->primitive.axis] *
           tool->outward;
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
