#include "client/brushes/brush_tools.h"

#include "shared/map/compile/textures.h"
#include "shared/sim/world/world_brushes.h"
#include "shared/widget/delta.h"

#define FIRST_ORTHO_HEIGHT 128.0

/// On the screen. A shorter drag is a shaky click.
#define SHORTEST_DRAG 4.0

ng_brush_tools ng_brush_tools_make(void)
{
    return (ng_brush_tools){.draw.primitive.sides = NG_USUAL_CYLINDER_SIDES,
                            .ortho_height = FIRST_ORTHO_HEIGHT};
}

bool ng_brush_tools_lack_texture(const ng_brush_tools *tools)
{
    return !tools->has_chosen_texture && ng_is_placeholder_texture(ng_text_of(tools->texture.text));
}

bool ng_brush_tools_cancel(ng_brush_tools *tools)
{
    const bool was_under_way = tools->draw.stage != NG_DRAW_IDLE || tools->cut.count > 0;
    tools->draw.stage = NG_DRAW_IDLE;
    tools->cut.count = tools->cut.held = 0;
    tools->is_pressed = false;
    return was_under_way;
}

void ng_brush_tools_choose(ng_brush_tools *tools, ng_brush_tool tool)
{
    ng_brush_tools_cancel(tools);
    tools->tool = tool;
}

/// Placing and carrying come first.
static bool has_mouse(const ng_brush_tools *tools, const ng_brush_mouse *mouse)
{
    return tools->is_on && mouse->controls.input.tool.mode != NG_TOOL_PLACE &&
           !ng_is_holding(ng_client_session_self(mouse->session));
}

bool ng_brush_tools_shift_grabs(const ng_brush_tools *tools, const ng_brush_mouse *mouse)
{
    return mouse->has_shift && has_mouse(tools, mouse) && tools->tool <= NG_BRUSH_FACES &&
           tools->draw.stage == NG_DRAW_IDLE && !ng_client_session_self(mouse->session)->status.is_viewer &&
           !ng_client_session_self(mouse->session)->status.marquee.is_open && ng_is_on_selected_face(mouse);
}

ng_tool ng_brush_tools_apply(const ng_brush_tools *tools, const ng_brush_mouse *mouse)
{
    // The tools that keep their presses take the faces' set too, as it has no handles to be in the way.
    static const ng_handle_set sets[NG_BRUSH_TOOL_COUNT] = {
        [NG_BRUSH_DRAW] = NG_HANDLES_FACES,      [NG_BRUSH_FACES] = NG_HANDLES_FACES,
        [NG_BRUSH_EXTRUDE] = NG_HANDLES_EXTRUDE, [NG_BRUSH_CORNERS] = NG_HANDLES_CORNERS,
        [NG_BRUSH_CUT] = NG_HANDLES_FACES,       [NG_BRUSH_PAINT] = NG_HANDLES_FACES,
        [NG_BRUSH_PICK] = NG_HANDLES_FACES,      [NG_BRUSH_ALIGN] = NG_HANDLES_TEXTURE};
    ng_tool tool = mouse->controls.input.tool;
    if (!tools->is_on || tool.mode == NG_TOOL_PLACE)
        return tool;
    tool.mode = NG_TOOL_BRUSH;
    tool.face = (int32_t)tools->face;
    tool.handles = tools->tool != NG_BRUSH_SELECT ? sets[tools->tool] : tool.handles;
    if (!ng_brush_tools_shift_grabs(tools, mouse))
        return tool;
    tool.handles = mouse->has_ctrl ? NG_HANDLES_EXTRUDE : NG_HANDLES_FACES;
    return ng_tool_with(tool, NG_SWITCH_ADD | NG_SWITCH_FINE, false);
}

ng_pick ng_brush_tools_hover(const ng_brush_tools *tools, const ng_brush_mouse *mouse, ng_pick simulated)
{
    ng_surface_point unused;
    if (!has_mouse(tools, mouse) || ng_brush_tools_shift_grabs(tools, mouse))
        return simulated;
    switch (tools->tool) {
    case NG_BRUSH_SELECT:
        return simulated.handle != NG_HANDLE_NONE ? simulated : (ng_pick){.prop = ng_thing_under(mouse)};
    case NG_BRUSH_CUT:
        return (ng_pick){.prop = !mouse->has_shift && ng_cut_point_at(&tools->cut, mouse, &unused)
                                     ? (ng_id){0}
                                     : ng_thing_under(mouse)};
    case NG_BRUSH_ALIGN:
        return simulated.handle != NG_HANDLE_NONE ? simulated : (ng_pick){0};
    case NG_BRUSH_DRAW:
    case NG_BRUSH_PAINT:
    case NG_BRUSH_PICK:
        return (ng_pick){0};
    default:
        return simulated;
    }
}

ng_face_id ng_brush_tools_face(const ng_brush_tools *tools, const ng_world *world, uint32_t player)
{
    const ng_widget *widget = ng_world_widget(world, player);
    return tools->tool == NG_BRUSH_ALIGN && widget != NULL &&
                   ng_prop_is_brush(ng_world_prop(world, widget->lead))
               ? (ng_face_id){widget->lead, tools->face}
               : (ng_face_id){0};
}

static ng_pick simulated_hover(const ng_brush_mouse *mouse)
{
    const ng_controls controls = ng_client_session_controls(mouse->session);
    return ng_client_session_hover(mouse->session, &controls).pick;
}

/// The first click of the two has selected the brush, and may have put a handle under the cursor.
static bool select_entity(const ng_brush_mouse *mouse)
{
    const ng_scene *scene = ng_client_session_scene(mouse->session);
    const ng_prop *brush = ng_brush_under(mouse);
    if (brush == NULL || ng_world_entity_of(scene->world, brush) == NULL ||
        !ng_is_selected(scene->world, scene->player, brush->id))
        return false;
    const ng_id ids[] = {brush->id, brush->parent};
    if (mouse->has_shift)
        ng_select_one(mouse->session, ids[0], true);
    ng_select_one(mouse->session, ids[1], mouse->has_shift);
    return true;
}

/// The simulation's brush tool passes over props, so the client names them.
static bool press_to_select(const ng_brush_mouse *mouse)
{
    const ng_id thing = ng_thing_under(mouse);
    const ng_pick simulated = simulated_hover(mouse);
    if (simulated.handle != NG_HANDLE_NONE || ng_id_equal(thing, simulated.prop))
        return false;
    ng_select_one(mouse->session, thing, mouse->has_shift);
    return true;
}

/// So that one drag moves a face of any brush.
static void select_before_grab(const ng_brush_mouse *mouse)
{
    const ng_pick simulated = simulated_hover(mouse);
    if (!mouse->has_shift && simulated.handle == NG_HANDLE_NONE && ng_id_is_set(simulated.prop))
        ng_select_one(mouse->session, simulated.prop, false);
}

static void end_base(ng_brush_tools *tools, const ng_brush_mouse *mouse)
{
    if (!ng_draw_tool_has_base(&tools->draw))
        return;
    ng_draw_tool_raise(&tools->draw, &mouse->camera, mouse->point,
                       mouse->camera.zoom > 0 ? tools->ortho_height : 0);
    ng_brush_tools_follow(tools, mouse);
}

static void press_to_draw(ng_brush_tools *tools, const ng_brush_mouse *mouse)
{
    ng_surface_point start;
    if (tools->draw.stage == NG_DRAW_HEIGHT) {
        ng_brush_tools_finish(tools, mouse);
        return;
    }
    if (tools->draw.stage == NG_DRAW_IDLE &&
        ng_draw_start_at(ng_client_session_filtered(mouse->session), &mouse->camera, mouse->point,
                         mouse->snap, &start))
        ng_draw_tool_begin(&tools->draw, start, mouse->snap);
    tools->is_pressed = tools->draw.stage == NG_DRAW_BASE;
}

static void press_to_cut(ng_brush_tools *tools, const ng_brush_mouse *mouse)
{
    tools->is_pressed = !mouse->has_shift && ng_cut_tool_press(&tools->cut, mouse);
    if (!tools->is_pressed)
        ng_select_one(mouse->session, ng_thing_under(mouse), mouse->has_shift);
}

static void pick_texture(ng_brush_tools *tools, const ng_brush_mouse *mouse)
{
    ng_face_style style;
    if (!ng_face_style_of(ng_client_session_scene(mouse->session)->world, ng_face_under(mouse), &style))
        return;
    tools->texture = ng_texture_name_from(style.texture);
    tools->has_chosen_texture = true;
    if (tools->tool == NG_BRUSH_PICK)
        ng_brush_tools_choose(tools, tools->last_tool);
}

static void press_to_paint(ng_brush_tools *tools, const ng_brush_mouse *mouse)
{
    const ng_face_id face = ng_face_under(mouse);
    if (mouse->has_ctrl || tools->tool == NG_BRUSH_PICK)
        pick_texture(tools, mouse);
    else if (ng_id_is_set(face.brush) && mouse->has_shift)
        ng_paint_brush(mouse->session, face.brush, &tools->texture);
    else if (ng_id_is_set(face.brush))
        ng_paint_face(mouse->session, face, &tools->texture);
}

static bool press_to_align(ng_brush_tools *tools, const ng_brush_mouse *mouse)
{
    if (simulated_hover(mouse).handle != NG_HANDLE_NONE)
        return false;
    const ng_face_id face = ng_face_under(mouse);
    tools->face = face.face;
    ng_select_one(mouse->session, face.brush, false);
    return true;
}

bool ng_brush_tools_press(ng_brush_tools *tools, const ng_brush_mouse *mouse, bool is_double)
{
    tools->pressed_at = mouse->point;
    if (!has_mouse(tools, mouse))
        return false;
    if (is_double && tools->tool == NG_BRUSH_SELECT && select_entity(mouse))
        return true;
    if (ng_brush_tools_shift_grabs(tools, mouse))
        return false;
    switch (tools->tool) {
    case NG_BRUSH_SELECT:
        return press_to_select(mouse);
    case NG_BRUSH_FACES:
    case NG_BRUSH_EXTRUDE:
        select_before_grab(mouse);
        return false;
    case NG_BRUSH_DRAW:
        press_to_draw(tools, mouse);
        return true;
    case NG_BRUSH_CUT:
        press_to_cut(tools, mouse);
        return true;
    case NG_BRUSH_PAINT:
    case NG_BRUSH_PICK:
        press_to_paint(tools, mouse);
        return true;
    case NG_BRUSH_ALIGN:
        return press_to_align(tools, mouse);
    default:
        return false;
    }
}

void ng_brush_tools_follow(ng_brush_tools *tools, const ng_brush_mouse *mouse)
{
    ng_ray ray = ng_brush_mouse_ray(mouse);
    double height = 0;
    if (mouse->camera.zoom > 0) // the base may be before the cut
        ray.origin = ng_ray_at(ray, -2.0 * NG_WORLD_LIMIT);
    if (tools->draw.stage == NG_DRAW_BASE && mouse->camera.zoom == 0)
        ng_draw_tool_follow_surface(&tools->draw, ng_client_session_filtered(mouse->session), ray);
    if (tools->draw.stage == NG_DRAW_BASE)
        ng_draw_tool_follow_base(&tools->draw, ray, mouse->snap);
    else if (tools->draw.stage == NG_DRAW_HEIGHT && ng_text_to_number(ng_text_trim(mouse->typed), &height))
        ng_draw_tool_set_height(&tools->draw, ng_clamp(height, -2.0 * NG_WORLD_LIMIT, 2.0 * NG_WORLD_LIMIT));
    else if (tools->draw.stage == NG_DRAW_HEIGHT)
        ng_draw_tool_follow_height(&tools->draw, &mouse->camera, mouse->point, mouse->snap);
    ng_cut_tool_follow(&tools->cut, mouse);
}

/// A click with no drag leaves the base open, for a second click to end.
void ng_brush_tools_release(ng_brush_tools *tools, const ng_brush_mouse *mouse)
{
    tools->is_pressed = false;
    if (tools->draw.stage == NG_DRAW_BASE)
        end_base(tools, mouse);
    ng_cut_tool_release(&tools->cut, mouse);
}

bool ng_brush_tools_is_click(const ng_brush_tools *tools, const ng_brush_mouse *mouse)
{
    const ng_player *self = ng_client_session_self(mouse->session);
    return ng_is_dragging(self) && ng_grab_is_of_face(ng_part_grab_type(self->part)) &&
           ng_delta_is_zero(self->hold.delta) && mouse->controls.input.tool.typed.state == NG_TYPED_NOTHING &&
           hypot(mouse->point.x - tools->pressed_at.x, mouse->point.y - tools->pressed_at.y) < SHORTEST_DRAG;
}

static void add_brush(ng_brush_tools *tools, const ng_brush_mouse *mouse)
{
    double typed = 0;
    if (mouse->typed.length > 0 && (!ng_text_to_number(ng_text_trim(mouse->typed), &typed) || typed == 0))
        return; // its label says what is wrong
    ng_brush_tools_follow(tools, mouse);
    ng_draw_tool drawn = tools->draw;
    drawn.primitive.texture = ng_text_of(tools->texture.text);
    ng_client_session_submit(mouse->session, ng_draw_tool_action(&drawn));
    if (mouse->camera.zoom > 0)
        tools->ortho_height = ng_draw_tool_height(&drawn);
    ng_brush_tools_cancel(tools);
}

/// A plane that is refused stays, to be mended.
static void cut(ng_brush_tools *tools, ng_client_session *session)
{
    const uint32_t notices = ng_client_session_self(session)->status.notice.count;
    ng_client_session_submit(session, ng_cut_tool_action(&tools->cut));
    if (ng_client_session_self(session)->status.notice.count == notices)
        ng_brush_tools_cancel(tools);
}

bool ng_brush_tools_finish(ng_brush_tools *tools, const ng_brush_mouse *mouse)
{
    if (tools->draw.stage == NG_DRAW_HEIGHT)
        add_brush(tools, mouse);
    else if (tools->draw.stage == NG_DRAW_BASE)
        ng_brush_tools_release(tools, mouse);
    else if (tools->cut.count >= 2)
        cut(tools, mouse->session);
    else
        return false;
    return true;
}
