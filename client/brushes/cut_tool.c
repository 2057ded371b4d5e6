#include "client/brushes/cut_tool.h"

#include "shared/sim/brushes/brush_pick.h"

/// On the screen: how near a press takes hold of a point.
#define POINT_REACH 7.0

/// In units: how far off a face the third point is, when only two are given.
#define THIRD_POINT_DISTANCE 1024.0

static bool meets_selection(const ng_world *world, ng_ids selection, ng_ray ray, ng_surface_point *found)
{
    ng_face_hit nearest = {.distance = HUGE_VAL};
    for (size_t i = 0; i < selection.count; i++) {
        const ng_prop *prop = ng_world_prop(world, selection.items[i]);
        const ng_face_hit hit = ng_prop_is_brush(prop) ? ng_brush_face_hit(world, prop, ray) : nearest;
        nearest = hit.distance < nearest.distance ? hit : nearest;
    }
    if (nearest.distance < HUGE_VAL)
        *found = (ng_surface_point){ng_ray_at(ray, nearest.distance), nearest.normal};
    return nearest.distance < HUGE_VAL;
}

/// Returns whether that is ahead.
static bool meets_plane_of(ng_surface_point other, ng_ray ray, ng_surface_point *found)
{
    const double rate = ng_dot(other.normal, ray.direction);
    const double distance = rate != 0 ? ng_dot(other.normal, ng_sub(other.point, ray.origin)) / rate : 0;
    *found = (ng_surface_point){ng_ray_at(ray, distance), other.normal};
    return distance > 0;
}

bool ng_cut_point_at(const ng_cut_tool *tool, const ng_brush_mouse *mouse, ng_surface_point *found)
{
    const ng_world *world = ng_client_session_filtered(mouse->session);
    const uint32_t player = ng_client_session_self(mouse->session)->number;
    const ng_widget *widget = ng_world_widget(world, player);
    const ng_ray ray = ng_brush_mouse_ray(mouse);
    if (widget == NULL || !widget->has_brushes)
        return false;
    if (mouse->camera.zoom > 0)
        meets_plane_of(
            (ng_surface_point){ng_point_vector(widget->gizmo_frame.pivot), ng_scale(ray.direction, -1)}, ray,
            found);
    else if (!meets_selection(world, ng_selection_with_members(world, player), ray, found) &&
             (tool->count == 0 || !meets_plane_of(tool->points[tool->count - 1], ray, found)))
        return false;
    found->point = ng_surface_point_snapped(*found, mouse->snap);
    return true;
}

static bool is_under(const ng_brush_mouse *mouse, ng_dvec point)
{
    if (ng_camera_depth(&mouse->camera, point) < 1)
        return false;
    const ng_screen_point seen = ng_camera_project(&mouse->camera, point);
    return hypot(seen.x - mouse->point.x, seen.y - mouse->point.y) <= POINT_REACH;
}

bool ng_cut_tool_press(ng_cut_tool *tool, const ng_brush_mouse *mouse)
{
    ng_surface_point at;
    if (!ng_cut_point_at(tool, mouse, &at))
        return false;
    for (size_t i = 0; i < tool->count; i++) {
        if (ng_distance(tool->points[i].point, at.point) == 0 || is_under(mouse, tool->points[i].point)) {
            tool->held = i + 1;
            return true;
        }
    }
    tool->count %= NG_CUT_POINTS;
    tool->points[tool->count++] = at;
    tool->held = tool->count > 1 ? tool->count : 0;
    return true;
}

void ng_cut_tool_follow(ng_cut_tool *tool, const ng_brush_mouse *mouse)
{
    ng_surface_point at;
    if (tool->held != 0 && ng_cut_point_at(tool, mouse, &at))
        tool->points[tool->held - 1] = at;
}

void ng_cut_tool_release(ng_cut_tool *tool, const ng_brush_mouse *mouse)
{
    if (tool->count == 1 && tool->held == 0)
        ng_cut_tool_press(tool, mouse);
    tool->held = 0;
}

static void find_points(const ng_cut_tool *tool, ng_dvec points[NG_CUT_POINTS])
{
    const ng_surface_point *given = tool->points;
    for (size_t i = 0; i < tool->count; i++)
        points[i] = given[i].point;
    if (tool->count == NG_CUT_POINTS)
        return;
    // A point on an edge is on two faces, and the one that is meant has the other point too.
    const ng_dvec line = ng_sub(points[1], points[0]);
    const bool is_second = fabs(ng_dot(given[1].normal, line)) < fabs(ng_dot(given[0].normal, line));
    const ng_dvec away = ng_whole_units(ng_scale(given[is_second].normal, THIRD_POINT_DISTANCE));
    points[2] = ng_along(points[0], away, ng_inside_world(ng_add(points[0], away)) ? 1 : -1);
}

ng_plane ng_cut_tool_plane(const ng_cut_tool *tool)
{
    if (tool->count < 2)
        return (ng_plane){0};
    ng_dvec points[NG_CUT_POINTS] = {0};
    find_points(tool, points);
    return ng_plane_through(points);
}

ng_action ng_cut_tool_action(const ng_cut_tool *tool)
{
    ng_dvec points[NG_CUT_POINTS] = {0};
    find_points(tool, points);
    ng_action action = {.type = tool->keeps == NG_KEEP_BOTH ? NG_ACTION_CUT : NG_ACTION_TRIM};
    int32_t *value = action.arguments.values;
    for (size_t i = 0; i < NG_CUT_POINTS; i++) { // a trim keeps the back
        const ng_point point =
            ng_point_from(points[tool->keeps == NG_KEEP_FRONT ? NG_CUT_POINTS - 1 - i : i]);
        *value++ = point.x;
        *value++ = point.y;
        *value++ = point.z;
    }
    return action;
}
