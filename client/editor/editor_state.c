#include "client/editor/editor_state.h"

#include "shared/map/workshop.h"
#include "shared/sim/edit/drag_delta.h"
#include "shared/sim/events/bone_drag.h"
#include "shared/sim/world/collision.h"
#include "shared/sim/world/filter.h"
#include "shared/sim/world/map_collision.h"

/// Where the cursor is on nothing.
#define FIRST_REACH 1024

/// A shorter drag is a shaky click.
#define SMALLEST_BOX 5.0

ng_editor_state ng_editor_state_make(ng_client *client, double width, double height)
{
    ng_editor_state state = {
        .client = client,
        .width = width,
        .height = height,
        .scale = 1,
        .tool = {.reach = FIRST_REACH,
                 .snap = {16 * NG_STEPS_PER_UNIT, 15 * NG_STEPS_PER_DEGREE, NG_SCALE_ONE / 4}},
        .snaps = !ng_level_is_workshop(ng_client_scene(client)->world->level),
        .brushes = ng_brush_tools_make(),
        .first_faults = ng_client_link(client)->faults,
        .cursor = {width / 2, height / 2}};
    const ng_controls controls = ng_client_controls(client);
    ng_fly_camera_jump(&state.fly_camera, controls.eye, controls.input.view);
    const ng_world *world = ng_client_scene(client)->world;
    if (world->level->map_solid_count + world->props.count == 0 && !ng_client_self(client)->status.is_viewer)
        ng_editor_state_use_brushes(&state, NG_BRUSH_DRAW); // there is nothing else to do
    return state;
}

void ng_editor_state_read_client(ng_editor_state *state)
{
    const ng_controls controls = ng_client_controls(state->client);
    const ng_snap steps = state->tool.snap;
    ng_fly_camera_jump(&state->fly_camera, controls.eye, controls.input.view);
    state->walks = controls.input.walk.is_on;
    state->tool = controls.input.tool;
    state->brushes.is_on = state->tool.mode == NG_TOOL_BRUSH;
    state->brushes.tool = NG_BRUSH_SELECT;
    state->snaps = state->tool.snap.distance + state->tool.snap.angle + state->tool.snap.scale > 0;
    state->tool.snap = state->snaps ? state->tool.snap : steps;
    state->cursor = (ng_screen_point){-1, -1};
}

uint32_t ng_editor_state_modifiers(const ng_editor_state *state)
{
    const bool *keys = state->keys;
    return (keys[SDL_SCANCODE_LCTRL] || keys[SDL_SCANCODE_RCTRL] ? NG_CTRL : 0U) |
           (keys[SDL_SCANCODE_LSHIFT] || keys[SDL_SCANCODE_RSHIFT] ? NG_SHIFT : 0U);
}

bool ng_editor_state_has_mouse_look(const ng_editor_state *state)
{
    return !ng_editor_state_is_ortho(state) && (state->looking || state->is_first_person);
}

ng_activity ng_editor_state_activity(const ng_editor_state *state)
{
    const ng_player *self = ng_client_self(state->client);
    if (ng_is_dragging(self))
        return NG_WHEN_DRAGGING;
    if (ng_is_carrying(self) || state->tool.mode == NG_TOOL_PLACE)
        return NG_WHEN_PLACING;
    if (ng_world_widget(ng_client_scene(state->client)->world, self->number) == NULL)
        return NG_WHEN_IDLE;
    return state->link_key.text[0] != '\0' || state->is_attaching ? NG_WHEN_LINKING : NG_WHEN_SELECTED;
}

ng_camera ng_editor_state_camera(const ng_editor_state *state)
{
    if (ng_editor_state_is_ortho(state))
        return ng_ortho_camera(&state->ortho, state->width, state->height);
    return ng_camera_make(ng_point_from(state->fly_camera.eye), ng_fly_camera_view(&state->fly_camera),
                          state->width, state->height);
}

ng_screen_point ng_editor_state_aim(const ng_editor_state *state)
{
    return state->is_first_person ? (ng_screen_point){state->width / 2, state->height / 2} : state->cursor;
}

ng_ray ng_editor_state_ray(const ng_editor_state *state)
{
    const ng_camera camera = ng_editor_state_camera(state);
    return ng_camera_ray(&camera, ng_editor_state_aim(state));
}

ng_joint_id ng_editor_state_joint(const ng_editor_state *state, ng_pick simulated)
{
    if (simulated.handle != NG_HANDLE_NONE || ng_editor_state_activity(state) != NG_WHEN_SELECTED ||
        !ng_editor_state_shows_handles(state) || (ng_editor_state_modifiers(state) & NG_SHIFT) != 0)
        return (ng_joint_id){0};
    const ng_camera camera = ng_editor_state_camera(state);
    return ng_joint_at(ng_client_scene(state->client), &camera, ng_editor_state_aim(state));
}

void ng_editor_state_reset_ghost(ng_editor_state *state)
{
    state->tool = ng_tool_with(state->tool, NG_SWITCH_MID_AIR, false);
    state->tool.yaw = 0;
    state->tool.reach = FIRST_REACH;
    state->has_set_reach = false;
}

void ng_editor_state_use_handles(ng_editor_state *state)
{
    if (ng_is_carrying(ng_client_self(state->client)))
        ng_editor_state_act(state, NG_ACTION_CANCEL);
    state->tool.mode = NG_TOOL_SELECT;
    ng_brush_tools_choose(&state->brushes, NG_BRUSH_SELECT);
}

void ng_editor_state_use_brushes(ng_editor_state *state, ng_brush_tool tool)
{
    ng_brush_tools *tools = &state->brushes;
    const ng_level *level = ng_client_scene(state->client)->world->level;
    const ng_brush_tool last = tools->tool;
    ng_editor_state_use_handles(state);
    ng_brush_tools_choose(tools, tool);
    tools->last_tool = last;
    ng_editor_state_stop_linking(state);
    state->snaps = state->snaps || !tools->has_been_on;
    tools->is_on = tools->has_been_on = true;
    if (tools->texture.text[0] == '\0')
        tools->texture = ng_texture_name_from(level->reader->usual_texture(level));
}

bool ng_editor_state_has_mouse(const ng_editor_state *state)
{
    return state->pressed || state->brushes.is_pressed || state->brushes.draw.stage != NG_DRAW_IDLE ||
           state->orbiting || state->panning || state->looking || ng_editor_state_has_mouse_look(state);
}

ng_screen_point ng_editor_state_point(const ng_editor_state *state, int x, int y)
{
    return (ng_screen_point){(x + 0.5) / state->scale, (y + 0.5) / state->scale};
}

/// Along the cursor's ray, to just past the last hidden brush before the first in sight; or 0.
static int32_t length_of_hidden(const ng_editor_state *state)
{
    const ng_world *world = ng_client_scene(state->client)->world;
    const ng_world *seen = ng_client_session_filtered(ng_client_session_of(state->client));
    if (seen->filter == NULL || seen->filter->flags.count == 0)
        return 0;
    const ng_ray ray = ng_editor_state_ray(state);
    const double near_surface = ng_world_trace_map(seen, ray, NG_FARTHEST_REACH + 1, true) - 1;
    if (near_surface <= 0 || near_surface >= NG_FARTHEST_REACH)
        return 0;
    const double clear = ng_world_trace_map(
        world, (ng_ray){ng_ray_at(ray, near_surface), ng_scale(ray.direction, -1)}, near_surface, false);
    return clear < near_surface && clear > 2 ? (int32_t)ceil(near_surface - clear) + 1 : 0;
}

/// It grows by doubling, so that few commands have to carry a new one.
static int32_t reach_to_cursor(const ng_editor_state *state, int32_t skip)
{
    const ng_ray ray = ng_editor_state_ray(state);
    const double distance =
        ng_world_trace_solids(ng_client_scene(state->client)->world,
                              (ng_ray){ng_ray_at(ray, skip), ray.direction}, NG_FARTHEST_REACH);
    int32_t reach = FIRST_REACH;
    while (distance < NG_FARTHEST_REACH && reach <= distance + 1 && reach < NG_FARTHEST_REACH)
        reach *= 2;
    return reach;
}

static ng_tool tool_in_use(const ng_editor_state *state)
{
    const uint32_t modifiers = ng_editor_state_modifiers(state) & ~state->spent_modifiers;
    const ng_player *self = ng_client_self(state->client);
    const bool drags = ng_is_dragging(self);
    ng_tool tool = ng_tool_with(state->tool, NG_SWITCH_ADD | NG_SWITCH_FINE, (modifiers & NG_SHIFT) != 0);
    tool = ng_tool_with(tool, NG_SWITCH_HIDES_TOOLS, state->hides_tool_brushes);
    if (state->snaps == (drags && (modifiers & NG_CTRL) != 0))
        tool.snap = (ng_snap){0};
    if (drags)
        tool.typed = ng_typed_read(ng_text_of(state->typed.text), self->hold.handle);
    if (ng_editor_state_activity(state) != NG_WHEN_PLACING)
        return tool;
    tool.skip = length_of_hidden(state);
    if (!state->has_set_reach)
        tool.reach = reach_to_cursor(state, tool.skip);
    return tool;
}

/// In an orthographic view, handles have their size only from one distance.
static ng_dvec eye_in_use(const ng_editor_state *state, const ng_camera *camera, ng_ray ray)
{
    const ng_player *self = ng_client_self(state->client);
    const ng_world *world = ng_client_scene(state->client)->world;
    if (camera->zoom == 0 || ng_world_widget(world, self->number) == NULL ||
        ng_editor_state_activity(state) == NG_WHEN_PLACING)
        return ray.origin;
    const ng_point pivot = ng_selection_gizmo_of(world, self, state->tool.handles).frame.pivot;
    const ng_dvec eye = ng_camera_eye_for(camera, ng_point_vector(pivot));
    return ng_ray_at(ray, ng_dot(ng_sub(eye, ray.origin), ray.direction));
}

ng_brush_mouse ng_editor_state_brush_mouse(const ng_editor_state *state)
{
    const ng_camera camera = ng_editor_state_camera(state);
    const ng_ray ray = ng_editor_state_ray(state);
    const uint32_t modifiers = ng_editor_state_modifiers(state);
    const ng_input_state input = {camera.zoom > 0 ? ng_ortho_view(&state->ortho)
                                                  : ng_fly_camera_view(&state->fly_camera),
                                  ng_aim_from(ray.direction),
                                  ng_camera_widget_scale(camera.height),
                                  tool_in_use(state),
                                  {.is_on = ng_editor_state_is_walking(state)}};
    return (ng_brush_mouse){ng_client_session_of(state->client),
                            camera,
                            ng_editor_state_aim(state),
                            {ng_point_from(eye_in_use(state, &camera, ray)), input},
                            state->snaps != ((modifiers & NG_CTRL) != 0) ? state->tool.snap.distance : 0,
                            (modifiers & NG_SHIFT) != 0,
                            (modifiers & NG_CTRL) != 0,
                            ng_text_of(state->typed.text)};
}

void ng_editor_state_steer(const ng_editor_state *state)
{
    ng_filter *filter = ng_client_session_filter(ng_client_session_of(state->client));
    filter->has_cut = ng_editor_state_is_ortho(state);
    filter->cut = ng_ortho_cut(&state->ortho);
    const ng_brush_mouse mouse = ng_editor_state_brush_mouse(state);
    ng_controls controls = mouse.controls;
    controls.input.tool = ng_brush_tools_apply(&state->brushes, &mouse);
    ng_client_steer(state->client, &controls);
}

void ng_editor_state_act(const ng_editor_state *state, ng_action_type action)
{
    ng_editor_state_steer(state);
    ng_client_act(state->client, action);
}

void ng_editor_state_submit(const ng_editor_state *state, ng_action action)
{
    ng_editor_state_steer(state);
    ng_client_session_submit(ng_client_session_of(state->client), action);
}

static void select_ortho_box(const ng_editor_state *state)
{
    ng_client_session *session = ng_client_session_of(state->client);
    const ng_dvec corner = ng_editor_state_ray(state).origin;
    ng_found_props found;
    const ng_world *world = ng_client_session_filtered(session);
    if (state->brushes.is_on)
        ng_ortho_brush_box(&state->ortho, world, state->box_corner, corner,
                           ng_tool_matters(tool_in_use(state)), &found);
    else
        ng_ortho_box(&state->ortho, world, state->box_corner, corner, &found);
    if (found.count > 0 && ng_distance(state->box_corner, corner) * state->ortho.zoom > SMALLEST_BOX)
        ng_client_session_select(
            session, (ng_editor_state_modifiers(state) & NG_SHIFT) != 0 ? NG_CHOICE_ADD : NG_CHOICE_REPLACE,
            &found);
}

void ng_editor_state_end_press(ng_editor_state *state, ng_action_type action)
{
    if (!state->pressed)
        return;
    const bool had_box = ng_client_self(state->client)->status.marquee.is_open;
    const ng_brush_mouse mouse = ng_editor_state_brush_mouse(state);
    const bool is_click = action == NG_ACTION_RELEASE && ng_brush_tools_is_click(&state->brushes, &mouse);
    ng_editor_state_act(state, is_click ? NG_ACTION_CANCEL : action);
    if (is_click)
        ng_select_one(mouse.session, ng_thing_under(&mouse), mouse.has_shift);
    if (had_box && action == NG_ACTION_RELEASE && ng_editor_state_is_ortho(state))
        select_ortho_box(state);
    state->pressed = false;
    state->spent_modifiers = 0;
    state->typed = (ng_name){{0}};
}

void ng_editor_state_end_frame(ng_editor_state *state)
{
    state->scroll = 0;
    if (!state->shows_help)
        state->status_message.text[0] = '\0';
}
