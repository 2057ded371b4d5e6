#include "client/editor/editor_state.h"

#include "client/editor/lab.h"
#include "client/net/viewpoint.h"
#include "shared/map/workshop.h"
#include "shared/sim/edit/drag_delta.h"

#include <stdio.h>

/// Far enough to place on anything in a large room.
#define FIRST_REACH 1024

ng_desk ng_desk_make(ng_client *client, double width, double height)
{
    ng_desk desk = {.client = client,
                    .width = width,
                    .height = height,
                    .tool = {.reach = FIRST_REACH,
                             .snap = {16 * NG_STEPS_PER_UNIT, 15 * NG_STEPS_PER_DEGREE, NG_SCALE_ONE / 4}},
                    .snaps = !ng_level_is_workshop(ng_client_scene(client)->world->level),
                    .first_faults = ng_client_link(client)->faults,
                    .cursor = {width / 2, height / 2}};
    const ng_controls controls = ng_client_controls(client);
    ng_flight_jump(&desk.flight, controls.eye, controls.stance.view);
    return desk;
}

void ng_desk_mirror(ng_desk *desk)
{
    const ng_controls controls = ng_client_controls(desk->client);
    const ng_snap steps = desk->tool.snap;
    ng_flight_jump(&desk->flight, controls.eye, controls.stance.view);
    desk->tool = controls.stance.tool;
    desk->snaps = desk->tool.snap.distance + desk->tool.snap.angle + desk->tool.snap.scale > 0;
    desk->tool.snap = desk->snaps ? desk->tool.snap : steps;
    desk->cursor = (ng_screen_point){-1, -1};
}

uint32_t ng_desk_modifiers(const ng_desk *desk)
{
    const bool *keys = desk->keys;
    return (keys[SDL_SCANCODE_LCTRL] || keys[SDL_SCANCODE_RCTRL] ? NG_CTRL : 0U) |
           (keys[SDL_SCANCODE_LSHIFT] || keys[SDL_SCANCODE_RSHIFT] ? NG_SHIFT : 0U);
}

bool ng_desk_steers(const ng_desk *desk)
{
    return desk->looking || desk->is_first_person;
}

ng_moment ng_desk_moment(const ng_desk *desk)
{
    const ng_player *self = ng_client_self(desk->client);
    if (ng_is_dragging(self))
        return NG_WHEN_DRAGGING;
    if (ng_is_carrying(self) || desk->tool.mode == NG_TOOL_PLACE)
        return NG_WHEN_PLACING;
    return ng_world_widget(ng_client_scene(desk->client)->world, self->number) != NULL ? NG_WHEN_SELECTED
                                                                                       : NG_WHEN_IDLE;
}

ng_camera ng_desk_camera(const ng_desk *desk)
{
    return ng_camera_make(ng_point_from(desk->flight.eye), ng_flight_view(&desk->flight), desk->width,
                          desk->height);
}

ng_screen_point ng_desk_aim(const ng_desk *desk)
{
    return desk->is_first_person ? (ng_screen_point){desk->width / 2, desk->height / 2} : desk->cursor;
}

const ng_hotspot *ng_desk_hotspot(const ng_desk *desk)
{
    if (desk->hotspots == NULL || desk->pressed || desk->orbiting || ng_desk_steers(desk))
        return NULL;
    for (size_t i = desk->hotspots->count; i-- > 0;)
        if (ng_rect_contains(desk->hotspots->items[i].rect, desk->cursor))
            return &desk->hotspots->items[i];
    return NULL;
}

static ng_tool tool_in_use(const ng_desk *desk)
{
    const uint32_t modifiers = ng_desk_modifiers(desk);
    const ng_player *self = ng_client_self(desk->client);
    const bool drags = ng_is_dragging(self);
    ng_tool tool = ng_tool_with(desk->tool, NG_SWITCH_ADD | NG_SWITCH_FINE, (modifiers & NG_SHIFT) != 0);
    if (desk->snaps == (drags && (modifiers & NG_CTRL) != 0))
        tool.snap = (ng_snap){0};
    if (drags)
        tool.typed = ng_typed_read(ng_text_of(desk->typed.text), self->hold.handle);
    return tool;
}

void ng_desk_steer(const ng_desk *desk)
{
    const ng_camera camera = ng_desk_camera(desk);
    const ng_stance stance = {ng_flight_view(&desk->flight),
                              ng_aim_from(ng_camera_direction(&camera, ng_desk_aim(desk))),
                              ng_camera_widget_scale(camera.height), tool_in_use(desk)};
    ng_client_steer(desk->client, &(ng_controls){ng_point_from(desk->flight.eye), stance});
}

void ng_desk_act(const ng_desk *desk, ng_action_type action)
{
    ng_desk_steer(desk);
    ng_client_act(desk->client, action);
}

void ng_desk_let_go(ng_desk *desk, ng_action_type action)
{
    if (desk->pressed)
        ng_desk_act(desk, action);
    desk->pressed = false;
    desk->typed = (ng_name){{0}};
}

/// One thing at a time.
static void back_out(ng_desk *desk)
{
    const ng_moment moment = ng_desk_moment(desk);
    if (desk->shows_help)
        desk->shows_help = false;
    else if (desk->pressed && moment != NG_WHEN_PLACING)
        ng_desk_let_go(desk, NG_ACTION_CANCEL);
    else if (ng_is_holding(ng_client_self(desk->client)))
        ng_desk_act(desk, NG_ACTION_CANCEL);
    else if (moment == NG_WHEN_PLACING)
        desk->tool.mode = NG_TOOL_SELECT;
    else if (moment == NG_WHEN_SELECTED)
        ng_desk_act(desk, NG_ACTION_DESELECT);
    else
        desk->is_first_person = false;
}

/// Choosing another tool puts back what is carried.
static void choose_tool(ng_desk *desk, ng_tool_mode mode)
{
    if (ng_is_carrying(ng_client_self(desk->client)))
        ng_desk_act(desk, NG_ACTION_CANCEL);
    desk->tool.mode = mode;
}

static void choose_kind(ng_desk *desk, ng_order order)
{
    const int32_t count = (int32_t)ng_client_scene(desk->client)->world->level->kinds.count;
    const int32_t step = desk->tool.mode == NG_TOOL_PLACE ? order.argument : 0;
    const int32_t kind =
        order.type == NG_ORDER_KIND ? order.argument : (desk->tool.kind + step + count) % count;
    desk->search.is_open = false;
    if (kind < count) {
        choose_tool(desk, NG_TOOL_PLACE);
        desk->tool.kind = kind;
    }
}

/// The next of `steps` from `value`, in the direction `way`, round and round.
static int32_t cycled(int32_t value, int32_t way, const double *steps, size_t count, double unit)
{
    size_t index = 0;
    while (index + 1 < count && steps[index] * unit < value - 0.5)
        index++;
    return ng_round(steps[(index + (way > 0 ? 1 : count - 1)) % count] * unit, INT32_MAX);
}

static void change_step(ng_desk *desk, ng_order order)
{
    static const double distances[] = {0.25, 0.5, 1, 2, 4, 8, 16, 32, 64, 128};
    static const double angles[] = {1, 5, 10, 15, 22.5, 30, 45, 90};
    static const double scales[] = {0.05, 0.1, 0.25, 0.5, 1};
    ng_snap *snap = &desk->tool.snap;
    if (order.type == NG_ORDER_GRID)
        snap->distance =
            cycled(snap->distance, order.argument, distances, NG_COUNT(distances), NG_STEPS_PER_UNIT);
    else if (order.type == NG_ORDER_ANGLE)
        snap->angle = cycled(snap->angle, order.argument, angles, NG_COUNT(angles), NG_STEPS_PER_DEGREE);
    else
        snap->scale = cycled(snap->scale, order.argument, scales, NG_COUNT(scales), NG_SCALE_ONE);
    desk->snaps = true;
}

static void jump(ng_desk *desk, ng_order order)
{
    ng_desk_steer(desk);
    if (order.type == NG_ORDER_VISIT)
        desk->last_visited = order.argument != 0
                                 ? (uint32_t)order.argument
                                 : ng_scene_next_player(ng_client_scene(desk->client), desk->last_visited);
    const char *why_not = order.type == NG_ORDER_VISIT ? ng_viewpoint_visit(desk->client, desk->last_visited)
                                                       : ng_viewpoint_focus(desk->client);
    snprintf(desk->remark.text, sizeof(desk->remark.text), "%s", why_not != NULL ? why_not : "");
    const ng_controls controls = ng_client_controls(desk->client);
    ng_flight_jump(&desk->flight, controls.eye, controls.stance.view);
}

static void act_on_order(ng_desk *desk, ng_action_type action)
{
    ng_desk_act(desk, action);
    if (action == NG_ACTION_DUPLICATE) // nothing looks any different; a refusal takes this one's place
        desk->remark = (ng_sentence){"Duplicated: the copy is selected, right on its original"};
    if (action == NG_ACTION_DUPLICATE || action == NG_ACTION_SELECT_ALL) // so that the handles show
        desk->tool.mode = NG_TOOL_SELECT;
}

static void pick_up(ng_desk *desk)
{
    ng_desk_steer(desk);
    ng_client_pick_up(desk->client, ng_desk_hotspot(desk) == NULL);
    desk->tool.yaw = ng_client_controls(desk->client).stance.tool.yaw;
}

/// The orders that only change a setting.
static void change_setting(ng_desk *desk, ng_order order)
{
    const ng_switch which = (ng_switch)order.argument;
    if (order.type == NG_ORDER_SWITCH)
        desk->tool = ng_tool_with(desk->tool, which, !ng_tool_has(desk->tool, which));
    else if (order.type == NG_ORDER_SNAP)
        desk->snaps = !desk->snaps;
    else if (order.type == NG_ORDER_FIRST_PERSON)
        desk->is_first_person ^= !desk->pressed; // in mid-drag, the ray would jump
    else if (order.type == NG_ORDER_HELP)
        desk->shows_help = !desk->shows_help;
    else if (order.type == NG_ORDER_SCROLL)
        desk->scroll += order.argument;
    else if (order.type == NG_ORDER_SEARCH)
        desk->search = (ng_search){.is_open = !desk->search.is_open};
    else if (order.type == NG_ORDER_SAVE || order.type == NG_ORDER_COPY)
        desk->errand = order.type;
}

void ng_desk_obey(ng_desk *desk, ng_order order)
{
    switch (order.type) {
    case NG_ORDER_ACT:
        act_on_order(desk, (ng_action_type)order.argument);
        break;
    case NG_ORDER_HANDLES:
        desk->tool.handles = (ng_handle_set)order.argument;
        choose_tool(desk, NG_TOOL_SELECT);
        break;
    case NG_ORDER_NEXT_HANDLES:
        desk->tool.handles =
            (desk->tool.handles + (desk->tool.mode == NG_TOOL_SELECT)) % (NG_HANDLES_SCALE + 1);
        choose_tool(desk, NG_TOOL_SELECT);
        break;
    case NG_ORDER_KIND:
    case NG_ORDER_NEXT_KIND:
        choose_kind(desk, order);
        break;
    case NG_ORDER_GRID:
    case NG_ORDER_ANGLE:
    case NG_ORDER_SCALE_STEP:
        change_step(desk, order);
        break;
    case NG_ORDER_PICK_UP:
        pick_up(desk);
        break;
    case NG_ORDER_APPLY:
        ng_desk_let_go(desk, NG_ACTION_RELEASE);
        break;
    case NG_ORDER_BACK_OUT:
        back_out(desk);
        break;
    case NG_ORDER_FOCUS:
    case NG_ORDER_VISIT:
        jump(desk, order);
        break;
    default:
        (ng_lab_takes(order.type) ? ng_lab_obey : change_setting)(desk, order);
    }
}
