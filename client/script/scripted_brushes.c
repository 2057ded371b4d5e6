#include "client/script/scripted_brushes.h"

#include "client/brushes/draw_tool.h"
#include "shared/sim/brushes/brush_pick.h"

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

const char *ng_scripted_mouse_grab_part(ng_scripted_mouse *mouse, ng_handle_set set)
{
    if (mouse->handle != NG_HANDLE_NONE)
        return "a handle is held already";
    const ng_tool afterwards = choose_handles(mouse, set, 0);
    const ng_controls controls = ng_client_controls(mouse->client);
    const ng_cursor_hit hit = ng_client_session_hover(ng_client_session_of(mouse->client), &controls);
    if (hit.pick.part != 0) {
        // A drag is measured from the point that is grabbed, wherever along the ray the aim was.
        ng_scripted_mouse_aim(mouse, ng_point_vector(hit.gizmo_frame.pivot), true);
        ng_scripted_mouse_press(mouse);
    }
    ng_scripted_mouse_set_tool(mouse, afterwards);
    return hit.pick.part != 0 ? NULL : "the selected brushes have none under the aim point";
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

const char *ng_scripted_mouse_draw(ng_scripted_mouse *mouse, ng_dvec corner, double height, ng_text texture)
{
    ng_client_session *session = ng_client_session_of(mouse->client);
    const ng_world *world = ng_client_session_filtered(session);
    const int32_t snap = ng_scripted_mouse_tool(mouse).snap.distance;
    ng_surface_point start;
    if (!ng_surface_along(world, cursor_ray(mouse), mouse->point.z, &start))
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
