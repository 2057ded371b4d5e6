#include "client/editor/input.h"

#include "client/editor/lab.h"
#include "client/editor/linking.h"
#include "client/editor/ui_actions.h"
#include "client/view/vantage.h"
#include "shared/math/trig.h"
#include "shared/sim/edit/action.h"
#include "shared/sim/world/collision.h"

#include <string.h>

#define SPRINT 3.0
#define WHEEL_YAW 15.0
#define FINE_WHEEL_YAW 1.0
#define WHEEL_REACH_FACTOR 1.189207115 // four notches double it
#define SHORTEST_REACH 32
#define ORBIT_RANGE 2048.0

// In an orthographic view.
#define WHEEL_ZOOM_FACTOR 1.25
#define WHEEL_CUT_STEP 16.0
#define ARROW_PAN_SPEED 600.0 // on the screen

/// One notch of the wheel moves as far as flying for this long.
#define WHEEL_STEP_SECONDS 0.12

/// A frame that took longer was a stall, and should not fling the camera.
#define LONGEST_FRAME 0.25

static bool is_held(const ng_editor_state *state, ng_modifier modifier)
{
    return (ng_editor_state_modifiers(state) & modifier) != 0;
}

static ng_steering steering_of(const ng_editor_state *state)
{
    if (ng_editor_state_is_walking(state))
        return NG_STEERING_WALK;
    return ng_editor_state_has_mouse_look(state) ? NG_STEERING_FLY : NG_STEERING_NONE;
}

static void fly(ng_editor_state *state, ng_dvec direction, double seconds)
{
    if (!ng_client_is_paused(state->client) && !state->walks)
        ng_fly_camera_move(&state->fly_camera, direction,
                           seconds * (is_held(state, NG_SHIFT) && !state->pressed ? SPRINT : 1));
}

static void point_at(ng_editor_state *state, int x, int y)
{
    if (!ng_editor_state_has_mouse_look(state)) // during mouse look, the cursor stays where it was
        state->cursor = ng_editor_state_point(state, x, y);
}

/// Orbits the selection, or else the point under the cursor.
static void start_orbit(ng_editor_state *state)
{
    const ng_scene *scene = ng_client_scene(state->client);
    const ng_widget *widget = ng_world_widget(scene->world, scene->player);
    const ng_ray ray = ng_editor_state_ray(state);
    state->orbiting = true;
    state->orbit_centre =
        widget != NULL
            ? ng_point_vector(widget->gizmo_frame.pivot)
            : ng_ray_at(ray, ng_world_collision(scene->world).trace(scene->world, ray, ORBIT_RANGE));
}

/// Brings the client, and a brush that is being drawn or cut, up to the cursor.
static ng_brush_mouse follow_cursor(ng_editor_state *state)
{
    if (!state->pressed && state->brushes.draw.stage != NG_DRAW_HEIGHT)
        state->typed = (ng_name){""};
    ng_editor_state_steer(state);
    const ng_brush_mouse mouse = ng_editor_state_brush_mouse(state);
    ng_brush_tools_follow(&state->brushes, &mouse);
    return mouse;
}

static void release(ng_editor_state *state)
{
    if (state->brushes.is_pressed) {
        const ng_brush_mouse mouse = follow_cursor(state);
        ng_brush_tools_release(&state->brushes, &mouse);
    }
    ng_editor_state_end_press(state, NG_ACTION_RELEASE);
    state->orbiting = false;
}

/// False if there is none under the cursor.
static bool choose_joint(const ng_editor_state *state, const ng_brush_mouse *mouse)
{
    const ng_controls controls = ng_client_controls(state->client);
    const ng_joint_id found =
        ng_editor_state_joint(state, ng_client_session_hover(mouse->session, &controls).pick);
    if (found.joint == NG_ROOT_BONE)
        return false;
    const ng_world *world = ng_client_scene(state->client)->world;
    const ng_skeleton *skeleton = ng_prop_kind(world->level, ng_world_prop(world, found.model))->skeleton;
    const ng_text name = ng_text_of(skeleton->bones.items[found.joint].name.text);
    if (ng_world_widget(world, ng_client_self(state->client)->number)->count > 1)
        ng_select_one(mouse->session, found.model, false);
    ng_action action;
    ng_error error;
    if (ng_action_parse(NG_ACTION_BONE, &name, &action, &error)) {
        ng_editor_state_submit(state, action);
        ng_action_free(&action);
    }
    return true;
}

static void press_in_world(ng_editor_state *state, bool is_double)
{
    const ng_brush_mouse mouse = follow_cursor(state);
    const bool grabs_face = ng_brush_tools_shift_grabs(&state->brushes, &mouse);
    state->search.is_open = false;
    if (choose_joint(state, &mouse) || ng_brush_tools_press(&state->brushes, &mouse, is_double))
        return;
    state->pressed = true;
    state->box_corner = ng_editor_state_ray(state).origin;
    ng_editor_state_act(state, NG_ACTION_PRESS);
    state->spent_modifiers = grabs_face ? ng_editor_state_modifiers(state) : 0;
    if (ng_editor_state_activity(state) == NG_WHEN_IDLE && !ng_editor_state_is_ortho(state) &&
        ng_is_in_wall(ng_client_session_filtered(mouse.session), ng_editor_state_ray(state).origin))
        state->status_message =
            (ng_sentence){"The camera is inside a wall. Fly out of it with the arrow keys"};
}

static void press(ng_editor_state *state, bool is_double)
{
    release(state);
    if (state->keys[SDL_SCANCODE_LALT] && !ng_editor_state_is_ortho(state)) {
        start_orbit(state);
    } else if (ng_editor_state_activity(state) == NG_WHEN_LINKING) {
        ng_linking_click(state);
    } else {
        press_in_world(state, is_double);
    }
}

static void take_button(ng_editor_state *state, const SDL_MouseButtonEvent *event)
{
    const bool down = event->type == SDL_MOUSEBUTTONDOWN;
    point_at(state, event->x, event->y);
    state->teamwork.is_chatting = state->teamwork.is_chatting && !down;
    if (event->button == SDL_BUTTON_LEFT && down)
        press(state, event->clicks == 2);
    else if (event->button == SDL_BUTTON_LEFT)
        release(state);
    else if (event->button == SDL_BUTTON_RIGHT && down && state->brushes.is_pressed)
        ng_brush_tools_cancel(&state->brushes);
    else if (event->button == SDL_BUTTON_RIGHT && down && state->pressed)
        ng_editor_state_end_press(state, NG_ACTION_CANCEL);
    else if (event->button == SDL_BUTTON_RIGHT)
        state->looking = down;
    else if (event->button == SDL_BUTTON_MIDDLE)
        state->panning = down;
}

static void take_motion(ng_editor_state *state, const SDL_MouseMotionEvent *event)
{
    if ((event->state & SDL_BUTTON_LMASK) == 0) // it came up where the window could not see
        release(state);
    point_at(state, event->x, event->y);
    if (ng_client_is_paused(state->client))
        return;
    if (!ng_editor_state_is_ortho(state) && (state->orbiting || state->panning)) // these leave the ground
        state->walks = false;
    if (ng_editor_state_is_ortho(state) && (state->panning || state->looking))
        ng_ortho_move(&state->ortho,
                      ng_scale(ng_dv(0, event->xrel, event->yrel), 1 / state->scale / state->ortho.zoom));
    else if (state->orbiting)
        ng_fly_camera_orbit(&state->fly_camera, state->orbit_centre, event->xrel, event->yrel);
    else if (state->panning)
        ng_fly_camera_pan(&state->fly_camera, event->xrel, event->yrel);
    else if (ng_editor_state_has_mouse_look(state))
        ng_fly_camera_look(&state->fly_camera, event->xrel, event->yrel);
}

static void adjust_ghost(ng_editor_state *state, int notches)
{
    ng_tool *tool = &state->tool;
    const double coarse = state->snaps ? ng_degrees(tool->snap.angle) : WHEEL_YAW;
    state->has_set_reach = state->has_set_reach || is_held(state, NG_CTRL);
    if (is_held(state, NG_CTRL))
        tool->reach = ng_round(ng_max(tool->reach * pow(WHEEL_REACH_FACTOR, notches), SHORTEST_REACH),
                               NG_LONGEST_REACH);
    else
        tool->yaw = ng_heading_from(ng_degrees(tool->yaw) +
                                    notches * (is_held(state, NG_SHIFT) ? FINE_WHEEL_YAW : coarse));
}

static void take_wheel(ng_editor_state *state, int notches)
{
    const bool is_ortho = ng_editor_state_is_ortho(state);
    if (state->looking && !is_ortho)
        ng_fly_camera_change_speed(&state->fly_camera, notches);
    else if (ng_editor_state_activity(state) == NG_WHEN_PLACING && !state->looking)
        adjust_ghost(state, notches);
    else if (is_ortho && is_held(state, NG_SHIFT))
        ng_ortho_move(&state->ortho, ng_dv(notches * WHEEL_CUT_STEP, 0, 0));
    else if (is_ortho)
        ng_ortho_zoom(&state->ortho, pow(WHEEL_ZOOM_FACTOR, notches), ng_editor_state_ray(state).origin);
    else
        fly(state, ng_editor_state_ray(state).direction, notches * WHEEL_STEP_SECONDS);
}

static bool can_type(const ng_editor_state *state)
{
    return (state->pressed && ng_editor_state_activity(state) == NG_WHEN_DRAGGING) ||
           state->brushes.draw.stage == NG_DRAW_HEIGHT;
}

static void take_text(ng_editor_state *state, const char *text)
{
    ng_name *field = &state->typed;
    if (can_type(state) && !state->ignores_text && strlen(field->text) + strlen(text) < sizeof(field->text))
        SDL_strlcat(field->text, text, sizeof(field->text));
}

static void erase_last(ng_name *field)
{
    size_t length = strlen(field->text);
    while (length > 0 && (field->text[--length] & 0xC0) == 0x80)
        continue;
    field->text[length] = '\0';
}

/// During a drag, keys type its value, except for these.
static bool interrupts_typing(const ng_editor_state *state, const ng_binding *binding)
{
    const ng_ui_action_type type = binding->ui_action.type;
    const bool has_begun = state->typed.text[0] != '\0';
    const bool is_sign =
        binding->key == SDLK_MINUS || binding->key == SDLK_PLUS || binding->key == SDLK_EQUALS;
    return type == NG_UI_FLY || type == NG_UI_APPLY || type == NG_UI_BACK_OUT || type == NG_UI_ACT ||
           ng_is_lab_action(type) || (!has_begun && type == NG_UI_JUMP) ||
           (!has_begun && !is_sign && type >= NG_UI_GRID && type <= NG_UI_SNAP);
}

/// Key repeat stops at a refused undo, since the next would skip the step before its message could be read.
static bool repeats(const ng_editor_state *state, ng_ui_action ui_action)
{
    const bool is_undo_or_redo = ui_action.type == NG_UI_ACT && (ui_action.argument == NG_ACTION_UNDO ||
                                                                 ui_action.argument == NG_ACTION_REDO);
    return ui_action.type == NG_UI_NEXT_KIND || ui_action.type == NG_UI_FOLLOW_LEAK ||
           ui_action.type == NG_UI_SIDES ||
           (is_undo_or_redo && ng_client_self(state->client)->status.blocked_step == 0);
}

static void take_key_down(ng_editor_state *state, const SDL_KeyboardEvent *event)
{
    const ng_binding *binding =
        ng_binding_for_key(event->keysym, ng_editor_state_modifiers(state), steering_of(state));
    state->ignores_text = false;
    if (can_type(state) && event->keysym.sym == SDLK_BACKSPACE) {
        erase_last(&state->typed);
    } else if (can_type(state) && event->keysym.sym == SDLK_TAB) {
        take_text(state, " ");
    } else if (binding != NULL && (!can_type(state) || interrupts_typing(state, binding))) {
        state->ignores_text = true;
        if (!event->repeat || repeats(state, binding->ui_action))
            ng_ui_action_apply(state, binding->ui_action);
    }
}

static bool is_modifier_place(SDL_Keycode place)
{
    return place >= SDL_SCANCODE_LCTRL && place <= SDL_SCANCODE_RGUI;
}

bool ng_is_modifier_key(SDL_Keysym key)
{
    return (key.sym & SDLK_SCANCODE_MASK) != 0 && is_modifier_place(key.sym & ~SDLK_SCANCODE_MASK);
}

/// A modifier goes by what the layout makes of it: Caps Lock may be Ctrl, and Ctrl Caps Lock.
static SDL_Scancode place_of(SDL_Keysym key)
{
    if (ng_is_modifier_key(key))
        return (SDL_Scancode)(key.sym & ~SDLK_SCANCODE_MASK);
    return is_modifier_place((SDL_Keycode)key.scancode) ? SDL_SCANCODE_UNKNOWN : key.scancode;
}

static void take_key(ng_editor_state *state, const SDL_KeyboardEvent *event)
{
    const SDL_Scancode place = place_of(event->keysym);
    // Fine control starts from where the cursor is at this moment, and not at the last tick.
    if ((place == SDL_SCANCODE_LSHIFT || place == SDL_SCANCODE_RSHIFT) && !event->repeat && state->pressed)
        ng_editor_state_act(state, NG_ACTION_NONE);
    state->keys[place] = event->type == SDL_KEYDOWN;
    state->spent_modifiers &= ng_editor_state_modifiers(state);
    if (event->type == SDL_KEYDOWN)
        take_key_down(state, event);
}

void ng_input_release_all(ng_editor_state *state)
{
    release(state);
    state->looking = state->panning = false;
    memset(state->keys, 0, sizeof(state->keys));
}

void ng_input_handle(ng_editor_state *state, const SDL_Event *event)
{
    if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP)
        take_button(state, &event->button);
    else if (event->type == SDL_MOUSEMOTION)
        take_motion(state, &event->motion);
    else if (event->type == SDL_MOUSEWHEEL)
        take_wheel(state, event->wheel.y);
    else if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        take_key(state, &event->key);
    else if (event->type == SDL_TEXTINPUT)
        take_text(state, event->text.text);
    else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
        ng_input_release_all(state);
}

/// `keys` are forward and left. The client says where the camera then is.
static void walk(ng_editor_state *state, ng_dvec keys)
{
    const bool runs = keys.x != 0 || keys.y != 0;
    const ng_walk_input input = {
        .runs = runs,
        .jumps = state->has_tapped_jump || (state->keys[SDL_SCANCODE_SPACE] && state->typed.text[0] == '\0'),
        .heading = runs ? ng_heading_from(state->fly_camera.yaw + ng_atan2_degrees(keys.y, keys.x)) : 0};
    ng_editor_state_steer(state);
    if (ng_client_session_walk(ng_client_session_of(state->client), input))
        state->has_tapped_jump = false;
    state->fly_camera.eye = ng_point_vector(ng_client_controls(state->client).eye);
}

void ng_input_advance(ng_editor_state *state, double seconds)
{
    ng_linking_update(state);
    ng_dvec keys = ng_dv(0, 0, 0);
    NG_EACH (const ng_binding, row, ng_bindings())
        if (row->ui_action.type == NG_UI_FLY && state->keys[row->place] &&
            ng_binding_for_key((SDL_Keysym){.scancode = row->place}, ng_editor_state_modifiers(state),
                               steering_of(state)) == row)
            keys.axis[abs(row->ui_action.argument) - 1] += row->ui_action.argument > 0 ? 1 : -1;
    const ng_basis basis = ng_editor_state_camera(state).basis;
    const ng_dvec way = ng_add(ng_to_world(&basis, ng_dv(keys.x, keys.y, 0)), ng_dv(0, 0, keys.z));
    seconds = ng_min(seconds, LONGEST_FRAME);
    if (ng_editor_state_is_ortho(state))
        ng_ortho_move(&state->ortho,
                      ng_scale(ng_dv(0, keys.y, keys.x), seconds * ARROW_PAN_SPEED / state->ortho.zoom));
    else if (state->walks)
        walk(state, keys);
    else
        fly(state, ng_normalize(way), seconds);
    follow_cursor(state);
}
