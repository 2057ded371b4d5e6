#include "client/editor/editor_state.h"

#include "client/editor/lab.h"
#include "client/view/camera_jumps.h"
#include "shared/map/workshop.h"
#include "shared/sim/edit/drag_delta.h"

#include <stdio.h>

/// Far enough to place on anything in a large room.
#define FIRST_REACH 1024

ng_editor_state ng_editor_state_make(ng_client *client, double width, double height)
{
    ng_editor_state state = {
        .client = client,
        .width = width,
        .height = height,
        .tool = {.reach = FIRST_REACH,
                 .snap = {16 * NG_STEPS_PER_UNIT, 15 * NG_STEPS_PER_DEGREE, NG_SCALE_ONE / 4}},
        .snaps = !ng_level_is_workshop(ng_client_scene(client)->world->level),
        .first_faults = ng_client_link(client)->faults,
        .cursor = {width / 2, height / 2}};
    const ng_controls controls = ng_client_controls(client);
    ng_fly_camera_jump(&state.fly_camera, controls.eye, controls.input.view);
    return state;
}

void ng_editor_state_read_client(ng_editor_state *state)
{
    const ng_controls controls = ng_client_controls(state->client);
    const ng_snap steps = state->tool.snap;
    ng_fly_camera_jump(&state->fly_camera, controls.eye, controls.input.view);
    state->tool = controls.input.tool;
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

bool ng_editor_state_steers(const ng_editor_state *state)
{
    return state->looking || state->is_first_person;
}

ng_moment ng_editor_state_moment(const ng_editor_state *state)
{
    const ng_player *self = ng_client_self(state->client);
    if (ng_is_dragging(self))
        return NG_WHEN_DRAGGING;
    if (ng_is_carrying(self) || state->tool.mode == NG_TOOL_PLACE)
        return NG_WHEN_PLACING;
    return ng_world_widget(ng_client_scene(state->client)->world, self->number) != NULL ? NG_WHEN_SELECTED
                                                                                        : NG_WHEN_IDLE;
}

ng_camera ng_editor_state_camera(const ng_editor_state *state)
{
    return ng_camera_make(ng_point_from(state->fly_camera.eye), ng_fly_camera_view(&state->fly_camera),
                          state->width, state->height);
}

ng_screen_point ng_editor_state_aim(const ng_editor_state *state)
{
    return state->is_first_person ? (ng_screen_point){state->width / 2, state->height / 2} : state->cursor;
}

const ng_hotspot *ng_editor_state_hotspot(const ng_editor_state *state)
{
    if (state->hotspots == NULL || state->pressed || state->orbiting || ng_editor_state_steers(state))
        return NULL;
    for (size_t i = state->hotspots->count; i-- > 0;)
        if (ng_rect_contains(state->hotspots->items[i].rect, state->cursor))
            return &state->hotspots->items[i];
    return NULL;
}

static ng_tool tool_in_use(const ng_editor_state *state)
{
    const uint32_t modifiers = ng_editor_state_modifiers(state);
    const ng_player *self = ng_client_self(state->client);
    const bool drags = ng_is_dragging(self);
    ng_tool tool = ng_tool_with(state->tool, NG_SWITCH_ADD | NG_SWITCH_FINE, (modifiers & NG_SHIFT) != 0);
    if (state->snaps == (drags && (modifiers & NG_CTRL) != 0))
        tool.snap = (ng_snap){0};
    if (drags)
        tool.typed = ng_typed_read(ng_text_of(state->typed.text), self->hold.handle);
    return tool;
}

void ng_editor_state_steer(const ng_editor_state *state)
{
    const ng_camera camera = ng_editor_state_camera(state);
    const ng_input_state input = {ng_fly_camera_view(&state->fly_camera),
                                  ng_aim_from(ng_camera_direction(&camera, ng_editor_state_aim(state))),
                                  ng_camera_widget_scale(camera.height), tool_in_use(state)};
    ng_client_steer(state->client, &(ng_controls){ng_point_from(state->fly_camera.eye), input});
}

void ng_editor_state_act(const ng_editor_state *state, ng_action_type action)
{
    ng_editor_state_steer(state);
    ng_client_act(state->client, action);
}

void ng_editor_state_end_press(ng_editor_state *state, ng_action_type action)
{
    if (state->pressed)
        ng_editor_state_act(state, action);
    state->pressed = false;
    state->typed = (ng_name){{0}};
}

/// One thing at a time.
static void back_out(ng_editor_state *state)
{
    const ng_moment moment = ng_editor_state_moment(state);
    if (state->shows_help)
        state->shows_help = false;
    else if (state->pressed && moment != NG_WHEN_PLACING)
        ng_editor_state_end_press(state, NG_ACTION_CANCEL);
    else if (ng_is_holding(ng_client_self(state->client)))
        ng_editor_state_act(state, NG_ACTION_CANCEL);
    else if (moment == NG_WHEN_PLACING)
        state->tool.mode = NG_TOOL_SELECT;
    else if (moment == NG_WHEN_SELECTED)
        ng_editor_state_act(state, NG_ACTION_DESELECT);
    else
        state->is_first_person = false;
}

/// Choosing another tool puts back what is carried.
static void choose_tool(ng_editor_state *state, ng_tool_mode mode)
{
    if (ng_is_carrying(ng_client_self(state->client)))
        ng_editor_state_act(state, NG_ACTION_CANCEL);
    state->tool.mode = mode;
}

static void choose_kind(ng_editor_state *state, ng_ui_action ui_action)
{
    const int32_t count = (int32_t)ng_client_scene(state->client)->world->level->kinds.count;
    const int32_t step = state->tool.mode == NG_TOOL_PLACE ? ui_action.argument : 0;
    const int32_t kind =
        ui_action.type == NG_UI_KIND ? ui_action.argument : (state->tool.kind + step + count) % count;
    state->search.is_open = false;
    if (kind < count) {
        choose_tool(state, NG_TOOL_PLACE);
        state->tool.kind = kind;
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

static void change_step(ng_editor_state *state, ng_ui_action ui_action)
{
    static const double distances[] = {0.25, 0.5, 1, 2, 4, 8, 16, 32, 64, 128};
    static const double angles[] = {1, 5, 10, 15, 22.5, 30, 45, 90};
    static const double scales[] = {0.05, 0.1, 0.25, 0.5, 1};
    ng_snap *snap = &state->tool.snap;
    if (ui_action.type == NG_UI_GRID)
        snap->distance =
            cycled(snap->distance, ui_action.argument, distances, NG_COUNT(distances), NG_STEPS_PER_UNIT);
    else if (ui_action.type == NG_UI_ANGLE)
        snap->angle = cycled(snap->angle, ui_action.argument, angles, NG_COUNT(angles), NG_STEPS_PER_DEGREE);
    else
        snap->scale = cycled(snap->scale, ui_action.argument, scales, NG_COUNT(scales), NG_SCALE_ONE);
    state->snaps = true;
}

static void jump(ng_editor_state *state, ng_ui_action ui_action)
{
    ng_editor_state_steer(state);
    if (ui_action.type == NG_UI_VISIT)
        state->last_visited = ui_action.argument != 0
                                  ? (uint32_t)ui_action.argument
                                  : ng_scene_next_player(ng_client_scene(state->client), state->last_visited);
    const char *why_not = ui_action.type == NG_UI_VISIT
                              ? ng_camera_jump_to_player(state->client, state->last_visited)
                              : ng_camera_jump_to_selection(state->client);
    snprintf(state->status_message.text, sizeof(state->status_message.text), "%s",
             why_not != NULL ? why_not : "");
    const ng_controls controls = ng_client_controls(state->client);
    ng_fly_camera_jump(&state->fly_camera, controls.eye, controls.input.view);
}

static void apply_ui_action(ng_editor_state *state, ng_action_type action)
{
    ng_editor_state_act(state, action);
    if (action == NG_ACTION_DUPLICATE) // nothing looks any different; a refusal takes this one's place
        state->status_message = (ng_sentence){"Duplicated: the copy is selected, right on its original"};
    if (action == NG_ACTION_DUPLICATE || action == NG_ACTION_SELECT_ALL) // so that the handles show
        state->tool.mode = NG_TOOL_SELECT;
}

static void pick_up(ng_editor_state *state)
{
    ng_editor_state_steer(state);
    ng_client_session_pick_up(ng_client_session_of(state->client), ng_editor_state_hotspot(state) == NULL);
    state->tool.yaw = ng_client_controls(state->client).input.tool.yaw;
}

/// The orders that only change a setting.
static void change_setting(ng_editor_state *state, ng_ui_action ui_action)
{
    const ng_switch which = (ng_switch)ui_action.argument;
    if (ui_action.type == NG_UI_SWITCH)
        state->tool = ng_tool_with(state->tool, which, !ng_tool_has(state->tool, which));
    else if (ui_action.type == NG_UI_SNAP)
        state->snaps = !state->snaps;
    else if (ui_action.type == NG_UI_FIRST_PERSON)
        state->is_first_person ^= !state->pressed; // in mid-drag, the ray would jump
    else if (ui_action.type == NG_UI_HELP)
        state->shows_help = !state->shows_help;
    else if (ui_action.type == NG_UI_SCROLL)
        state->scroll += ui_action.argument;
    else if (ui_action.type == NG_UI_SEARCH)
        state->search = (ng_search){.is_open = !state->search.is_open};
    else if (ui_action.type == NG_UI_SAVE || ui_action.type == NG_UI_COPY)
        state->export_action = ui_action.type;
}

void ng_editor_state_apply(ng_editor_state *state, ng_ui_action ui_action)
{
    switch (ui_action.type) {
    case NG_UI_ACT:
        apply_ui_action(state, (ng_action_type)ui_action.argument);
        break;
    case NG_UI_HANDLES:
        state->tool.handles = (ng_handle_set)ui_action.argument;
        choose_tool(state, NG_TOOL_SELECT);
        break;
    case NG_UI_NEXT_HANDLES:
        state->tool.handles =
            (state->tool.handles + (state->tool.mode == NG_TOOL_SELECT)) % (NG_HANDLES_SCALE + 1);
        choose_tool(state, NG_TOOL_SELECT);
        break;
    case NG_UI_KIND:
    case NG_UI_NEXT_KIND:
        choose_kind(state, ui_action);
        break;
    case NG_UI_GRID:
    case NG_UI_ANGLE:
    case NG_UI_SCALE_STEP:
        change_step(state, ui_action);
        break;
    case NG_UI_PICK_UP:
        pick_up(state);
        break;
    case NG_UI_APPLY:
        ng_editor_state_end_press(state, NG_ACTION_RELEASE);
        break;
    case NG_UI_BACK_OUT:
        back_out(state);
        break;
    case NG_UI_FOCUS:
    case NG_UI_VISIT:
        jump(state, ui_action);
        break;
    default:
        (ng_is_lab_action(ui_action.type) ? ng_lab_apply : change_setting)(state, ui_action);
    }
}
