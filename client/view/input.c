#include "client/view/input.h"

#include <string.h>

#define DEGREES_PER_PIXEL 0.18
#define FIRST_SPEED 320.0
#define SLOWEST 10.0
#define FASTEST 5000.0
#define SPRINT 3.0
#define WHEEL_SPEED_FACTOR 1.25
#define WHEEL_YAW 15.0
#define FINE_WHEEL_YAW 1.0

// As the time that it would take to fly as far.
#define WHEEL_STEP_SECONDS 0.12
#define PAN_PIXEL_SECONDS 0.0012

/// Far enough to place on anything in a large room.
#define REACH 1024

/// A frame that took longer was a stall, and should not fling the camera.
#define LONGEST_FRAME 0.25

ng_input ng_input_make(ng_client *client, double width, double height)
{
    const ng_controls controls = ng_client_controls(client);
    return (ng_input){.client = client,
                      .width = width,
                      .height = height,
                      .eye = ng_point_vector(controls.eye),
                      .yaw = ng_degrees(controls.stance.view.yaw),
                      .pitch = ng_degrees(controls.stance.view.pitch),
                      .speed = FIRST_SPEED,
                      .tool.reach = REACH,
                      .cursor = {width / 2, height / 2},
                      .shows_keys = true};
}

static ng_camera camera_of(const ng_input *input)
{
    return ng_camera_make(ng_point_from(input->eye), ng_view_from(input->yaw, input->pitch), input->width,
                          input->height);
}

static void steer(const ng_input *input)
{
    const ng_camera camera = camera_of(input);
    const ng_stance stance = {ng_view_from(input->yaw, input->pitch),
                              ng_aim_from(ng_camera_direction(&camera, input->cursor)),
                              ng_camera_widget_scale(camera.height), input->tool};
    ng_client_steer(input->client, &(ng_controls){ng_point_from(input->eye), stance});
}

/// Each action takes the ray of its own moment, however many fall in one frame.
static void act(const ng_input *input, ng_action_type action)
{
    steer(input);
    ng_client_act(input->client, action);
}

static void fly(ng_input *input, ng_dvec direction, double seconds)
{
    const bool sprints = input->keys[SDL_SCANCODE_LSHIFT] || input->keys[SDL_SCANCODE_RSHIFT];
    if (ng_client_is_paused(input->client))
        return;
    input->eye = ng_along(input->eye, direction, input->speed * seconds * (sprints ? SPRINT : 1));
    for (int i = 0; i < 3; i++)
        input->eye.axis[i] = ng_clamp(input->eye.axis[i], -NG_WORLD_LIMIT, NG_WORLD_LIMIT);
}

static void release(ng_input *input)
{
    if (input->pressed)
        act(input, NG_ACTION_RELEASE);
    input->pressed = false;
}

static ng_palette palette_of(const ng_input *input)
{
    return ng_palette_lay_out(ng_client_scene(input->client)->world->level, input->width, input->height);
}

int ng_input_hovered_slot(const ng_input *input)
{
    const ng_palette palette = palette_of(input);
    return input->pressed || input->looking ? NG_NO_SLOT : ng_palette_slot_at(&palette, input->cursor);
}

static void choose_tool(ng_input *input, int slot)
{
    if (slot < palette_of(input).slots)
        input->tool = ng_palette_choose(input->tool, slot);
}

static void point_at(ng_input *input, int x, int y)
{
    if (!input->looking) // while it is, the cursor stays where it was
        input->cursor = (ng_screen_point){x + 0.5, y + 0.5};
}

static void press(ng_input *input)
{
    release(input);
    const int slot = ng_input_hovered_slot(input);
    if (slot != NG_NO_SLOT) {
        choose_tool(input, slot);
        return;
    }
    input->pressed = true;
    act(input, NG_ACTION_PRESS);
}

static void take_button(ng_input *input, const SDL_MouseButtonEvent *event)
{
    const bool down = event->type == SDL_MOUSEBUTTONDOWN;
    point_at(input, event->x, event->y);
    if (event->button == SDL_BUTTON_LEFT)
        (down ? press : release)(input);
    else if (event->button == SDL_BUTTON_RIGHT)
        input->looking = down;
    else if (event->button == SDL_BUTTON_MIDDLE)
        input->panning = down;
}

static void take_motion(ng_input *input, const SDL_MouseMotionEvent *event)
{
    if ((event->state & SDL_BUTTON_LMASK) == 0) // it came up where the window could not see
        release(input);
    point_at(input, event->x, event->y);
    if (input->looking && !ng_client_is_paused(input->client)) {
        input->yaw = fmod(input->yaw - event->xrel * DEGREES_PER_PIXEL, 360);
        input->pitch = ng_clamp(input->pitch - event->yrel * DEGREES_PER_PIXEL, -90, 90);
    } else if (input->panning) {
        const ng_basis basis = camera_of(input).basis;
        fly(input, ng_to_world(&basis, ng_dv(0, event->xrel, event->yrel)), PAN_PIXEL_SECONDS);
    }
}

static void take_wheel(ng_input *input, int notches)
{
    const bool is_fine = input->keys[SDL_SCANCODE_LSHIFT] || input->keys[SDL_SCANCODE_RSHIFT];
    const ng_camera camera = camera_of(input);
    if (input->looking)
        input->speed = ng_clamp(input->speed * pow(WHEEL_SPEED_FACTOR, notches), SLOWEST, FASTEST);
    else if (input->tool.mode == NG_TOOL_PLACE)
        input->tool.yaw =
            ng_heading_from(ng_degrees(input->tool.yaw) + notches * (is_fine ? FINE_WHEEL_YAW : WHEEL_YAW));
    else
        fly(input, ng_camera_direction(&camera, input->cursor), notches * WHEEL_STEP_SECONDS);
}

/// Backs out of one thing at a time.
static void escape(ng_input *input)
{
    if (input->tool.mode == NG_TOOL_PLACE && ng_client_self(input->client)->held == NG_HANDLE_NONE)
        choose_tool(input, 0);
    else
        act(input, input->pressed ? NG_ACTION_CANCEL : NG_ACTION_DESELECT);
    input->pressed = false;
}

static void take_key(ng_input *input, const SDL_KeyboardEvent *event)
{
    const SDL_Scancode place = event->keysym.scancode;
    input->keys[place] = event->type == SDL_KEYDOWN;
    if (event->type != SDL_KEYDOWN || event->repeat)
        return;
    // The digits go by their place, since some layouts need Shift to type them.
    if (place >= SDL_SCANCODE_1 && place <= SDL_SCANCODE_0)
        choose_tool(input, (int)(place - SDL_SCANCODE_1));
    else if (event->keysym.sym == SDLK_ESCAPE)
        escape(input);
    else if (event->keysym.sym == SDLK_F1)
        input->shows_keys = !input->shows_keys;
}

void ng_input_let_go(ng_input *input)
{
    release(input);
    input->looking = input->panning = false;
    memset(input->keys, 0, sizeof(input->keys));
}

void ng_input_handle(ng_input *input, const SDL_Event *event)
{
    if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP)
        take_button(input, &event->button);
    else if (event->type == SDL_MOUSEMOTION)
        take_motion(input, &event->motion);
    else if (event->type == SDL_MOUSEWHEEL)
        take_wheel(input, event->wheel.y);
    else if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        take_key(input, &event->key);
    else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
        ng_input_let_go(input);
}

static double key_axis(const ng_input *input, SDL_Scancode positive, SDL_Scancode negative)
{
    return input->keys[positive] - input->keys[negative];
}

void ng_input_advance(ng_input *input, double seconds)
{
    const ng_basis basis = camera_of(input).basis;
    const ng_dvec level = ng_dv(key_axis(input, SDL_SCANCODE_W, SDL_SCANCODE_S),
                                key_axis(input, SDL_SCANCODE_A, SDL_SCANCODE_D), 0);
    const ng_dvec way =
        ng_add(ng_to_world(&basis, level), ng_dv(0, 0, key_axis(input, SDL_SCANCODE_E, SDL_SCANCODE_Q)));
    fly(input, ng_normalize(way), ng_min(seconds, LONGEST_FRAME));
    steer(input);
}
