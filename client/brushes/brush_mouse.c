#include "client/brushes/brush_mouse.h"

#include "shared/sim/brushes/brush_pick.h"
#include "shared/sim/world/map_collision.h"

/// In units. A point on a surface is in sight.
#define SIGHT_SLACK 1.0

ng_player ng_brush_mouse_player(const ng_brush_mouse *mouse)
{
    ng_player self = *ng_client_session_self(mouse->session);
    self.status.eye = mouse->controls.eye;
    self.status.input = mouse->controls.input;
    return self;
}

const ng_prop *ng_brush_under(const ng_brush_mouse *mouse)
{
    const ng_world *world = ng_client_session_filtered(mouse->session);
    const ng_status status = ng_brush_mouse_player(mouse).status;
    const ng_id id = ng_cursor_brush(world, &status, ng_tool_matters(status.input.tool));
    return ng_id_is_set(id) ? ng_world_prop(world, id) : NULL;
}

ng_id ng_thing_under(const ng_brush_mouse *mouse)
{
    const ng_status status = ng_brush_mouse_player(mouse).status;
    const ng_id prop = ng_cursor_prop(ng_client_session_filtered(mouse->session), &status, NG_SIGHT_ALL);
    const ng_prop *brush = ng_id_is_set(prop) ? NULL : ng_brush_under(mouse);
    return brush != NULL ? brush->id : prop;
}

ng_face_id ng_face_under(const ng_brush_mouse *mouse)
{
    const ng_prop *brush = ng_brush_under(mouse);
    if (brush == NULL)
        return (ng_face_id){0};
    const ng_world *world = ng_client_session_filtered(mouse->session);
    const ng_face_hit hit = ng_brush_face_hit(world, brush, ng_brush_mouse_ray(mouse));
    return hit.distance < HUGE_VAL ? (ng_face_id){brush->id, hit.face} : (ng_face_id){0};
}

bool ng_is_on_selected_face(const ng_brush_mouse *mouse)
{
    const ng_world *world = ng_client_session_filtered(mouse->session);
    ng_player self = ng_brush_mouse_player(mouse);
    self.status.input.tool.handles = NG_HANDLES_FACES;
    const ng_brush_handle part = ng_pick_brush_part(world, &self);
    if (part.pick.part == 0 || ng_world_is_cut(world))
        return part.pick.part != 0;
    const ng_dvec sight = ng_sub(ng_point_vector(part.frame.pivot), mouse->camera.eye);
    const double length = ng_length(sight) - SIGHT_SLACK;
    return ng_world_trace_map(world, (ng_ray){mouse->camera.eye, ng_normalize(sight)}, length, true) >=
           length;
}
