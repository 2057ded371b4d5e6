#include "client/script/scripted_brushes.h"

#include "client/brushes/draw_tool.h"
#include "shared/sim/brushes/brush_pick.h"

/// A cursor can place a face to the nearest step while its distance, over the sine of the angle at which the
/// face's normal is seen, is below this many units.
#define FARTHEST_EXACT 2000.0
#define LEAST_SINE 0.2

/// How far the eye steps out from a face, and as far to the side, in units.
#define SIDESTEP 256

// In units.
#define INSET (1.0 / 16)
#define ON_SURFACE 0.5

static ng_ray cursor_ray(const ng_scripted_mouse *mouse)
{
    const ng_controls controls = ng_client_controls(mouse->client);
    return ng_status_ray(&(ng_status){.eye = controls.eye, .input = controls.input});
}

static ng_tool choose_handles(ng_scripted_mouse *mouse, ng_handle_set set, uint32_t face)
{
    const ng_tool old = ng_scripted_mouse_tool(mouse);
    ng_tool tool = ng_tool_with(old, NG_SWITCH_ADD, false);
    tool.mode = tool.mode == NG_TOOL_PLACE ? NG_TOOL_BRUSH : tool.mode;
    tool.handles = set;
    tool.face = (int32_t)face;
    ng_scripted_mouse_set_tool(mouse, tool);
    tool.handles = old.handles;
    tool.switches = old.switches;
    return tool;
}

static ng_face_hit selected_face(const ng_scripted_mouse *mouse, ng_ray ray)
{
    const ng_scene *scene = ng_client_scene(mouse->client);
    const ng_ids selection = ng_selection_with_members(scene->world, scene->player);
    ng_face_hit nearest = {.distance = HUGE_VAL};
    for (size_t i = 0; i < selection.count; i++) {
        const ng_prop *brush = ng_world_prop(scene->world, selection.items[i]);
        const ng_face_hit hit =
            ng_prop_is_brush(brush) ? ng_brush_face_hit(scene->world, brush, ray) : nearest;
        nearest = hit.distance < nearest.distance ? hit : nearest;
    }
    return nearest;
}

/// Nobody can drag a face that is seen head-on, or from far off, by just so much.
static void find_view_of_face(ng_scripted_mouse *mouse)
{
    const ng_ray ray = cursor_ray(mouse);
    const ng_face_hit hit = selected_face(mouse, ray);
    const double sine = ng_length(ng_cross(hit.normal, ray.direction));
    if (hit.distance == HUGE_VAL || (sine >= LEAST_SINE && hit.distance <= FARTHEST_EXACT * sine))
        return;
    const ng_dvec point = ng_ray_at(ray, hit.distance);
    ng_dvec side = ng_normalize(ng_cross(hit.normal, ng_unit_axis((ng_major_axis(hit.normal) + 1) % 3)));
    for (int i = 0; i < 4; i++, side = ng_cross(hit.normal, side)) {
        const ng_dvec eye = ng_along(point, ng_add(hit.normal, side), SIDESTEP);
        const ng_ray sight = {eye, ng_normalize(ng_sub(point, eye))};
        const ng_face_hit seen = selected_face(mouse, sight);
        if (ng_inside_world(eye) && fabs(seen.distance - ng_distance(eye, point)) < INSET &&
            ng_distance(seen.normal, hit.normal) == 0) {
            mouse->point = point;
            ng_scripted_mouse_step_aside(mouse, eye);
            return;
        }
    }
}

const char *ng_scripted_mouse_grab_part(ng_scripted_mouse *mouse, ng_handle_set set)
{
    if (mouse->handle != NG_HANDLE_NONE)
        return "a handle is held already";
    if (set != NG_HANDLES_CORNERS && !ng_client_controls(mouse->client).input.walk.is_on)
        find_view_of_face(mouse);
    const ng_tool afterwards = choose_handles(mouse, set, 0);
    const ng_controls controls = ng_client_controls(mouse->client);
    const ng_cursor_hit hit = ng_client_session_hover(ng_client_session_of(mouse->client), &controls);
    if (hit.pick.part != 0) {
        // A drag is measured from the point that is grabbed, wherever along the ray the aim was.
        ng_scripted_mouse_aim(mouse, ng_point_vector(hit.gizmo_frame.pivot), true);
        ng_scripted_mouse_press(mouse);
    } else {
        ng_scripted_mouse_step_back(mouse);
    }
    ng_scripted_mouse_set_tool(mouse, afterwards);
    return hit.pick.part != 0 ? NULL : "the selected brushes have none under the aim point";
}

ng_dvec ng_scripted_mouse_drag_offset(const ng_scripted_mouse *mouse, ng_dvec offset)
{
    if (mouse->handle == NG_HANDLE_NONE || !ng_grab_is_of_face(ng_part_grab_type(mouse->part)))
        return offset;
    const ng_dvec normal = ng_rotation_basis(mouse->gizmo_frame.axes).axis[0];
    return ng_scale(normal, ng_dot(offset, normal));
}

const char *ng_scripted_mouse_grab_texture(ng_scripted_mouse *mouse, ng_handle handle)
{
    const ng_world *world = ng_client_scene(mouse->client)->world;
    ng_player self = *ng_client_self(mouse->client);
    const ng_widget *widget = ng_world_widget(world, self.number);
    const ng_prop *lead = widget != NULL ? ng_world_prop(world, widget->lead) : NULL;
    if (lead == NULL || !ng_prop_is_brush(lead))
        return "no brush is selected";
    const ng_face_hit hit = ng_brush_face_hit(world, lead, cursor_ray(mouse));
    if (hit.distance == HUGE_VAL)
        return "the selected brush has no face under the aim point";
    const ng_tool afterwards = choose_handles(mouse, NG_HANDLES_TEXTURE, hit.face);
    self.status.input.tool = ng_scripted_mouse_tool(mouse);
    ng_brush_handle handles[NG_TEXTURE_HANDLES];
    const char *why_not = "a texture has no such handle";
    for (size_t i = 0, count = ng_texture_handles(world, &self, handles); i < count; i++)
        if (handles[i].pick.handle == handle)
            why_not = ng_scripted_mouse_grab_at(mouse, handles[i].pick, handles[i].frame);
    ng_scripted_mouse_set_tool(mouse, afterwards);
    return why_not;
}

/// Whether a surface that is square to that axis passes through the point, and is turned towards the eye.
static bool find_surface_at(const ng_world *world, ng_dvec eye, ng_dvec point, int axis,
                            ng_surface_point *found)
{
    const ng_dvec inward = ng_scale(ng_unit_axis(axis), eye.axis[axis] < point.axis[axis] ? 1 : -1);
    return ng_surface_along(world, (ng_ray){ng_along(point, inward, -ON_SURFACE), inward}, point.z, found) &&
           ng_distance(found->point, point) < ON_SURFACE && fabs(found->normal.axis[axis]) > 1 - 1e-9;
}

/// The aim point may be on an edge, in a corner or just out of sight. This finds the surface there that also
/// holds `corner`, as a person would by moving a little.
static bool find_shared_surface(const ng_scripted_mouse *mouse, const ng_world *world, ng_dvec corner,
                                ng_surface_point *found)
{
    const ng_dvec span = ng_sub(corner, mouse->point);
    for (int axis = 0; axis < 3; axis++) {
        for (unsigned flips = 0; flips < 4 && fabs(span.axis[axis]) < ON_SURFACE; flips++) {
            ng_dvec inset = mouse->point;
            for (int i = 0; i < 2; i++) {
                const int along = (axis + 1 + i) % 3;
                inset.axis[along] += copysign(INSET, span.axis[along]) * ((flips >> i & 1) != 0 ? -1 : 1);
            }
            if (find_surface_at(world, cursor_ray(mouse).origin, inset, axis, found)) {
                const double height = found->point.axis[axis];
                found->point = mouse->point;
                found->point.axis[axis] = height;
                return true;
            }
        }
    }
    return false;
}

const char *ng_scripted_mouse_draw(ng_scripted_mouse *mouse, ng_dvec corner, double height, ng_text texture)
{
    ng_client_session *session = ng_client_session_of(mouse->client);
    const ng_world *world = ng_client_session_filtered(session);
    const int32_t snap = ng_scripted_mouse_tool(mouse).snap.distance;
    ng_surface_point start;
    if (!find_shared_surface(mouse, world, corner, &start) &&
        !ng_surface_along(world, cursor_ray(mouse), mouse->point.z, &start))
        return "there is no surface under the aim point";
    ng_draw_tool tool = {.primitive = {.sides = NG_USUAL_CYLINDER_SIDES,
                                       .texture = texture.length > 0
                                                      ? texture
                                                      : world->level->reader->usual_texture(world->level)}};
    ng_draw_tool_begin(&tool, start, snap);
    ng_scripted_mouse_aim(mouse, corner, false);
    ng_draw_tool_follow_base(&tool, cursor_ray(mouse), snap);
    ng_draw_tool_set_height(&tool, height);
    ng_client_session_submit(session, ng_draw_tool_action(&tool));
    return NULL;
}
