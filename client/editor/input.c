#include "client/editor/input.h"

#include "client/editor/lab.h"
#include "shared/sim/world/collision.h"

#include <string.h>

#define SPRINT 3.0
#define WHEEL_YAW 15.0
#define FINE_WHEEL_YAW 1.0
#define WHEEL_REACH_FACTOR 1.189207115 // four notches double it
#define SHORTEST_REACH 32
#define ORBIT_RANGE 2048.0

/// As the time that it would take to fly as far.
#define WHEEL_STEP_SECONDS 0.12

/// A frame that took longer was a stall, and should not fling the camera.
#define LONGEST_FRAME 0.25

static bool holds(const ng_desk *desk, ng_modifier modifier)
{
    return (ng_desk_modifiers(desk) & modifier) != 0;
}

static void fly(ng_desk *desk, ng_dvec direction, double seconds)
{
    if (!ng_client_is_paused(desk->client))
        ng_flight_move(&desk->flight, direction,
                       seconds * (holds(desk, NG_SHIFT) && !desk->pressed ? SPRINT : 1));
}

static void point_at(ng_desk *desk, int x, int y)
{
    if (!ng_desk_steers(desk)) // while it does, the cursor stays where it was
        desk->cursor = (ng_screen_point){x + 0.5, y + 0.5};
}

static ng_ray aim_ray(const ng_desk *desk)
{
    const ng_camera camera = ng_desk_camera(desk);
    return (ng_ray){camera.eye, ng_camera_direction(&camera, ng_desk_aim(desk))};
}

/// Round the selection, or else round what the cursor is on.
static void start_orbit(ng_desk *desk)
{
    const ng_scene *scene = ng_client_scene(desk->client);
    const ng_widget *widget = ng_world_widget(scene->world, scene->player);
    const ng_ray ray = aim_ray(desk);
    desk->orbiting = true;
    desk->orbit_centre =
        widget != NULL
            ? ng_point_vector(widget->seat.pivot)
            : ng_ray_at(ray, ng_world_collision(scene->world).trace(scene->world, ray, ORBIT_RANGE));
}

static void release(ng_desk *desk)
{
    ng_desk_let_go(desk, NG_ACTION_RELEASE);
    desk->orbiting = false;
}

static void press(ng_desk *desk)
{
    release(desk);
    const ng_hotspot *hotspot = ng_desk_hotspot(desk);
    if (hotspot != NULL) {
        ng_desk_obey(desk, hotspot->order);
    } else if (desk->keys[SDL_SCANCODE_LALT]) {
        start_orbit(desk);
    } else {
        desk->pressed = true;
        desk->search.is_open = false;
        ng_desk_act(desk, NG_ACTION_PRESS);
    }
}

static void take_button(ng_desk *desk, const SDL_MouseButtonEvent *event)
{
    const bool down = event->type == SDL_MOUSEBUTTONDOWN;
    point_at(desk, event->x, event->y);
    if (event->button == SDL_BUTTON_LEFT)
        (down ? press : release)(desk);
    else if (event->button == SDL_BUTTON_RIGHT && down && desk->pressed)
        ng_desk_let_go(desk, NG_ACTION_CANCEL);
    else if (event->button == SDL_BUTTON_RIGHT)
        desk->looking = down;
    else if (event->button == SDL_BUTTON_MIDDLE)
        desk->panning = down;
}

static void take_motion(ng_desk *desk, const SDL_MouseMotionEvent *event)
{
    if ((event->state & SDL_BUTTON_LMASK) == 0) // it came up where the window could not see
        release(desk);
    point_at(desk, event->x, event->y);
    if (ng_client_is_paused(desk->client))
        return;
    if (desk->orbiting)
        ng_flight_orbit(&desk->flight, desk->orbit_centre, event->xrel, event->yrel);
    else if (desk->panning)
        ng_flight_pan(&desk->flight, event->xrel, event->yrel);
    else if (ng_desk_steers(desk))
        ng_flight_look(&desk->flight, event->xrel, event->yrel);
}

static void adjust_ghost(ng_desk *desk, int notches)
{
    ng_tool *tool = &desk->tool;
    const double coarse = desk->snaps ? ng_degrees(tool->snap.angle) : WHEEL_YAW;
    if (holds(desk, NG_CTRL))
        tool->reach = ng_round(ng_max(tool->reach * pow(WHEEL_REACH_FACTOR, notches), SHORTEST_REACH),
                               NG_LONGEST_REACH);
    else
        tool->yaw = ng_heading_from(ng_degrees(tool->yaw) +
                                    notches * (holds(desk, NG_SHIFT) ? FINE_WHEEL_YAW : coarse));
}

static void take_wheel(ng_desk *desk, int notches)
{
    const ng_hotspot *hotspot = ng_desk_hotspot(desk);
    if (desk->shows_help ||
        (hotspot != NULL && (hotspot->order.type == NG_ORDER_KIND || hotspot->order.type == NG_ORDER_SCROLL)))
        desk->scroll -= notches;
    else if (desk->looking)
        ng_flight_change_speed(&desk->flight, notches);
    else if (ng_desk_moment(desk) == NG_WHEN_PLACING)
        adjust_ghost(desk, notches);
    else
        fly(desk, aim_ray(desk).direction, notches * WHEEL_STEP_SECONDS);
}

static bool can_type(const ng_desk *desk)
{
    return desk->pressed && ng_desk_moment(desk) == NG_WHEN_DRAGGING;
}

static void take_text(ng_desk *desk, const char *text)
{
    ng_name *field = desk->search.is_open ? &desk->search.text : &desk->typed;
    if ((desk->search.is_open || can_type(desk)) && !desk->ignores_text &&
        strlen(field->text) + strlen(text) < sizeof(field->text))
        SDL_strlcat(field->text, text, sizeof(field->text));
    desk->search.choice = 0;
}

static void erase_last(ng_name *field)
{
    size_t length = strlen(field->text);
    while (length > 0 && (field->text[--length] & 0xC0) == 0x80)
        continue;
    field->text[length] = '\0';
}

static void take_search_key(ng_desk *desk, SDL_Keycode key)
{
    const ng_search_results results =
        ng_search_run(&desk->search, ng_client_scene(desk->client)->world->level);
    if (key == SDLK_BACKSPACE)
        erase_last(&desk->search.text);
    else if (key == SDLK_UP || key == SDLK_DOWN)
        desk->search.choice += key == SDLK_DOWN ? 1 : -1;
    else if ((key == SDLK_RETURN || key == SDLK_KP_ENTER) && results.count > 0)
        ng_desk_obey(desk, (ng_order){NG_ORDER_KIND, results.kinds[results.chosen]});
    else if (key == SDLK_ESCAPE)
        desk->search.is_open = false;
}

/// During a drag, keys type its value, but for those that still make sense.
static bool interrupts_typing(const ng_desk *desk, const ng_binding *binding)
{
    const ng_order_type type = binding->order.type;
    const bool has_begun = desk->typed.text[0] != '\0';
    return type == NG_ORDER_FLY || type == NG_ORDER_APPLY || type == NG_ORDER_BACK_OUT ||
           type == NG_ORDER_ACT || ng_lab_takes(type) ||
           (!has_begun && type >= NG_ORDER_GRID && type <= NG_ORDER_SNAP);
}

/// Not at a refused undo: the next would skip the step before its message could be read.
static bool repeats(const ng_desk *desk, ng_order order)
{
    const bool retraces =
        order.type == NG_ORDER_ACT && (order.argument == NG_ACTION_UNDO || order.argument == NG_ACTION_REDO);
    return order.type == NG_ORDER_NEXT_KIND ||
           (retraces && ng_client_self(desk->client)->status.blocked_step == 0);
}

static void take_key_down(ng_desk *desk, const SDL_KeyboardEvent *event)
{
    const ng_binding *binding =
        ng_binding_for_key(event->keysym, ng_desk_modifiers(desk), ng_desk_steers(desk));
    desk->ignores_text = false;
    if (desk->search.is_open) {
        take_search_key(desk, event->keysym.sym);
    } else if (can_type(desk) && event->keysym.sym == SDLK_BACKSPACE) {
        erase_last(&desk->typed);
    } else if (can_type(desk) && event->keysym.sym == SDLK_TAB) {
        take_text(desk, " ");
    } else if (binding != NULL && (!can_type(desk) || interrupts_typing(desk, binding))) {
        desk->ignores_text = true;
        if (!event->repeat || repeats(desk, binding->order))
            ng_desk_obey(desk, binding->order);
    }
}

static void take_key(ng_desk *desk, const SDL_KeyboardEvent *event)
{
    const SDL_Scancode place = event->keysym.scancode;
    // Fine control starts from where the cursor is at this moment, and not at the last tick.
    if ((place == SDL_SCANCODE_LSHIFT || place == SDL_SCANCODE_RSHIFT) && !event->repeat && desk->pressed)
        ng_desk_act(desk, NG_ACTION_NONE);
    desk->keys[place] = event->type == SDL_KEYDOWN;
    if (event->type == SDL_KEYDOWN)
        take_key_down(desk, event);
}

void ng_input_let_go(ng_desk *desk)
{
    release(desk);
    desk->looking = desk->panning = false;
    memset(desk->keys, 0, sizeof(desk->keys));
}

void ng_input_handle(ng_desk *desk, const SDL_Event *event)
{
    if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP)
        take_button(desk, &event->button);
    else if (event->type == SDL_MOUSEMOTION)
        take_motion(desk, &event->motion);
    else if (event->type == SDL_MOUSEWHEEL)
        take_wheel(desk, event->wheel.y);
    else if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        take_key(desk, &event->key);
    else if (event->type == SDL_TEXTINPUT)
        take_text(desk, event->text.text);
    else if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
        ng_input_let_go(desk);
}

void ng_input_advance(ng_desk *desk, double seconds)
{
    ng_dvec keys = ng_dv(0, 0, 0);
    for (const ng_binding *row = ng_bindings; row < ng_bindings + ng_binding_count; row++)
        if (row->order.type == NG_ORDER_FLY && desk->keys[row->place] && !desk->search.is_open &&
            ng_binding_for_key((SDL_Keysym){.scancode = row->place}, ng_desk_modifiers(desk),
                               ng_desk_steers(desk)) == row)
            keys.axis[abs(row->order.argument) - 1] += row->order.argument > 0 ? 1 : -1;
    const ng_basis basis = ng_desk_camera(desk).basis;
    const ng_dvec way = ng_add(ng_to_world(&basis, ng_dv(keys.x, keys.y, 0)), ng_dv(0, 0, keys.z));
    fly(desk, ng_normalize(way), ng_min(seconds, LONGEST_FRAME));
    ng_desk_steer(desk);
}
