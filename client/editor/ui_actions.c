#include "client/editor/ui_actions.h"

#include "client/editor/brush_actions.h"
#include "client/editor/categories.h"
#include "client/editor/lab.h"
#include "client/editor/launch_actions.h"
#include "client/editor/linking.h"
#include "client/editor/teamwork.h"
#include "client/editor/visibility.h"
#include "client/editor/window.h"
#include "client/view/camera_jumps.h"
#include "shared/sim/events/bone_drag.h"
#include "shared/sim/world/collision.h"

#include <stdio.h>

/// How far off the ghost is when it is first held in mid-air, unless half way to the cursor is nearer.
#define MID_AIR_REACH 192

/// Ends only the innermost thing that is open or under way.
static void back_out(ng_editor_state *state)
{
    const ng_activity activity = ng_editor_state_activity(state);
    if (state->shows_help)
        state->shows_help = false;
    else if (state->pressed && activity != NG_WHEN_PLACING)
        ng_editor_state_end_press(state, NG_ACTION_CANCEL);
    else if (ng_is_holding(ng_client_self(state->client)))
        ng_editor_state_act(state, NG_ACTION_CANCEL);
    else if (ng_brush_tools_cancel(&state->brushes))
        state->typed = (ng_name){""};
    else if (activity == NG_WHEN_PLACING || state->brushes.tool != NG_BRUSH_SELECT)
        ng_editor_state_use_handles(state);
    else if (activity == NG_WHEN_LINKING)
        ng_editor_state_stop_linking(state);
    else if (ng_posed_model(ng_client_scene(state->client)->world, ng_client_self(state->client)) != NULL)
        ng_editor_state_act(state, NG_ACTION_BONE);
    else if (activity == NG_WHEN_SELECTED)
        ng_editor_state_act(state, NG_ACTION_DESELECT);
    else
        state->is_first_person = false;
}

static void choose_kind(ng_editor_state *state, ng_ui_action ui_action)
{
    ng_categories all = ng_categories_make(ng_client_scene(state->client)->world->level);
    int32_t kind = ui_action.argument;
    if (ui_action.type == NG_UI_NTH_KIND)
        kind = ng_category_kind(&all, state->category, (size_t)ui_action.argument);
    else if (ui_action.type == NG_UI_NEXT_KIND)
        kind = ng_categories_step(&all, &state->category, state->tool.kind,
                                  state->tool.mode == NG_TOOL_PLACE ? ui_action.argument : 0);
    state->search.is_open = false;
    if (ng_categories_find(&all, kind, &state->category)) {
        if (kind != state->tool.kind || ng_is_carrying(ng_client_self(state->client)))
            ng_editor_state_reset_ghost(state);
        ng_editor_state_use_handles(state);
        state->tool.mode = NG_TOOL_PLACE;
        state->tool.kind = kind;
    }
    ng_categories_free(&all);
}

static void zoom(ng_editor_state *state, int32_t direction)
{
    const double next =
        ng_clamp(round(4 * state->scale + direction) / 4, NG_LEAST_UI_SCALE, NG_MOST_UI_SCALE);
    state->wanted_scale = direction != 0 ? next : 0;
    state->scale = direction != 0 ? next : state->scale;
}

/// The next of `steps` from `value`, in the direction `direction`, wrapping at the ends.
static int32_t next_step(int32_t value, int32_t direction, const double *steps, size_t count, double unit)
{
    size_t index = 0;
    while (index + 1 < count && steps[index] * unit < value - 0.5)
        index++;
    return ng_round(steps[(index + (direction > 0 ? 1 : count - 1)) % count] * unit, INT32_MAX);
}

static void change_step(ng_editor_state *state, ng_ui_action ui_action)
{
    static const double distances[] = {0.25, 0.5, 1, 2, 4, 8, 16, 32, 64, 128};
    static const double angles[] = {1, 5, 10, 15, 22.5, 30, 45, 90};
    static const double scales[] = {0.05, 0.1, 0.25, 0.5, 1};
    ng_snap *snap = &state->tool.snap;
    if (ui_action.type == NG_UI_GRID)
        snap->distance =
            next_step(snap->distance, ui_action.argument, distances, NG_COUNT(distances), NG_STEPS_PER_UNIT);
    else if (ui_action.type == NG_UI_ANGLE)
        snap->angle =
            next_step(snap->angle, ui_action.argument, angles, NG_COUNT(angles), NG_STEPS_PER_DEGREE);
    else
        snap->scale = next_step(snap->scale, ui_action.argument, scales, NG_COUNT(scales), NG_SCALE_ONE);
    state->snaps = true;
}

/// False if there is nothing to frame.
static bool frame_in_ortho(ng_editor_state *state)
{
    const ng_world *world = ng_client_session_filtered(ng_client_session_of(state->client));
    const ng_widget *widget = ng_world_widget(world, ng_client_self(state->client)->number);
    if (widget == NULL || widget->freedom == NG_FIXED)
        return false;
    ng_ortho_frame(&state->ortho, world, widget, state->height);
    return true;
}

/// With nothing selected, the cut goes through the camera.
static void change_projection(ng_editor_state *state, ng_projection projection)
{
    ng_ortho *ortho = &state->ortho;
    if (state->pressed || state->brushes.draw.stage != NG_DRAW_IDLE) // the ray would jump
        return;
    if (!ng_editor_state_is_ortho(state))
        *ortho = (ng_ortho){.centre = state->fly_camera.eye, .zoom = ortho->zoom > 0 ? ortho->zoom : 1};
    ortho->projection = projection != ortho->projection ? projection : NG_PERSPECTIVE;
    if (ng_editor_state_is_ortho(state)) {
        frame_in_ortho(state);
        state->is_first_person = false;
    }
    ng_editor_state_steer(state);
}

/// Returns NULL, or why the camera stays.
static const char *jump_client(ng_editor_state *state, ng_ui_action ui_action)
{
    const ng_chat *chat = ng_client_session_chat(ng_client_session_of(state->client));
    const size_t line = (size_t)ui_action.argument - 1;
    if (ui_action.type == NG_UI_FOLLOW_LEAK)
        return ng_camera_jump_along_leak(
            state->client, state->launcher != NULL ? &state->launcher->leaks.leak : NULL, ui_action.argument);
    if (ui_action.type == NG_UI_GO_TO_PING)
        return ng_camera_jump_to_ping(state->client,
                                      line < ng_chat_count(chat) ? ng_chat_line_at(chat, line) : NULL);
    return ui_action.type == NG_UI_VISIT ? ng_camera_jump_to_player(state->client, state->last_visited)
                                         : ng_camera_jump_to_selection(state->client);
}

static void jump(ng_editor_state *state, ng_ui_action ui_action)
{
    if (ng_editor_state_is_ortho(state) &&
        (state->pressed || (ui_action.type == NG_UI_FOCUS && frame_in_ortho(state))))
        return;
    const ng_projection projection = state->ortho.projection;
    state->ortho.projection = NG_PERSPECTIVE;
    ng_editor_state_steer(state);
    if (ui_action.type == NG_UI_VISIT)
        state->last_visited = ui_action.argument != 0
                                  ? (uint32_t)ui_action.argument
                                  : ng_scene_next_player(ng_client_scene(state->client), state->last_visited);
    const char *why_not = jump_client(state, ui_action);
    snprintf(state->status_message.text, sizeof(state->status_message.text), "%s",
             why_not != NULL ? why_not : "");
    const ng_controls controls = ng_client_controls(state->client);
    ng_fly_camera_jump(&state->fly_camera, controls.eye, controls.input.view);
    state->walks = state->walks && why_not != NULL;
    state->ortho.projection = why_not != NULL ? projection : NG_PERSPECTIVE;
}

/// It is shown and unlocked first, or it could not be selected.
static void reveal(ng_editor_state *state, ng_ids ids)
{
    ng_filter_put(ng_client_session_filter(ng_client_session_of(state->client)), ids, NG_UNSEEN | NG_LOCKED,
                  false);
    ng_editor_state_stop_linking(state);
    ng_visibility_apply(state, (ng_ui_action){NG_UI_SELECT, NG_CHOICE_REPLACE}, "", ids);
    jump(state, (ng_ui_action){NG_UI_FOCUS, 0});
}

static void attach_listed(ng_editor_state *state, ng_ids ids)
{
    const ng_id parent = ids.items[--ids.count];
    if (ids.count > 0 &&
        ng_world_filter_flags(ng_client_session_filtered(ng_client_session_of(state->client)),
                              ids.items[0]) != 0) {
        state->status_message = (ng_sentence){"What is hidden or locked cannot be attached"};
        return;
    }
    if (ids.count > 0)
        ng_visibility_apply(state, (ng_ui_action){NG_UI_SELECT, NG_CHOICE_REPLACE}, "", ids);
    ng_attach_selection(state, parent, NULL);
}

static void send_action(ng_editor_state *state, ng_action_type action)
{
    ng_editor_state_steer(state);
    if (action == NG_ACTION_SELECT_ALL && state->brushes.is_on)
        ng_select_all_brushes(ng_client_session_of(state->client));
    else
        ng_client_act(state->client, action);
    if (action == NG_ACTION_DUPLICATE) // the screen does not change; a refusal replaces this message
        state->status_message = (ng_sentence){"Duplicated: the copy is selected, right on its original"};
    if ((action == NG_ACTION_DUPLICATE || action == NG_ACTION_SELECT_ALL) &&
        !ng_is_holding(ng_client_self(state->client)))
        ng_editor_state_use_handles(state);
}

static void switch_mid_air(ng_editor_state *state)
{
    const double distance = ng_world_trace_solids(ng_client_scene(state->client)->world,
                                                  ng_editor_state_ray(state), 2 * MID_AIR_REACH);
    const int32_t yaw = state->tool.yaw;
    const bool is_on = !ng_tool_has(state->tool, NG_SWITCH_MID_AIR);
    ng_editor_state_reset_ghost(state);
    state->tool = ng_tool_with(state->tool, NG_SWITCH_MID_AIR, is_on);
    state->tool.yaw = yaw;
    state->tool.reach = is_on ? ng_round(ng_max(distance / 2, 1), MID_AIR_REACH) : state->tool.reach;
    state->has_set_reach = is_on;
}

static void pick_up(ng_editor_state *state)
{
    ng_brush_tools_cancel(&state->brushes);
    ng_editor_state_steer(state);
    ng_client_session_pick_up(ng_client_session_of(state->client), !state->is_on_panel);
    state->tool.yaw = ng_client_controls(state->client).input.tool.yaw;
}

/// It applies a drag, a new brush or a cut, and otherwise opens the chat.
static void take_enter(ng_editor_state *state)
{
    const ng_brush_mouse mouse = ng_editor_state_brush_mouse(state);
    ng_editor_state_steer(state);
    if (!state->pressed && !ng_brush_tools_finish(&state->brushes, &mouse))
        ng_teamwork_apply(state, (ng_ui_action){NG_UI_CHAT, 1}, NULL);
    ng_editor_state_end_press(state, NG_ACTION_RELEASE);
}

/// From an orthographic view, it goes back to the camera.
static void switch_walking(ng_editor_state *state)
{
    const bool walks = !ng_editor_state_is_walking(state);
    if (ng_editor_state_is_ortho(state))
        change_projection(state, NG_PERSPECTIVE);
    state->walks = walks;
}

/// The actions that only change a setting.
static void change_setting(ng_editor_state *state, ng_ui_action ui_action)
{
    const ng_switch which = (ng_switch)ui_action.argument;
    if (ui_action.type == NG_UI_SWITCH && which == NG_SWITCH_MID_AIR)
        switch_mid_air(state);
    else if (ui_action.type == NG_UI_PROJECTION)
        change_projection(state, (ng_projection)ui_action.argument);
    else if (ng_is_visibility_action(ui_action.type))
        ng_visibility_apply(state, ui_action, "", (ng_ids){0});
    else if (ui_action.type == NG_UI_SWITCH)
        state->tool = ng_tool_with(state->tool, which, !ng_tool_has(state->tool, which));
    else if (ui_action.type == NG_UI_SNAP)
        state->snaps = !state->snaps;
    else if (ui_action.type == NG_UI_FIRST_PERSON)
        state->is_first_person ^=
            !state->pressed && !ng_editor_state_is_ortho(state); // in mid-drag, the ray would jump
    else if (ui_action.type == NG_UI_WALK)
        switch_walking(state);
    else if (ui_action.type == NG_UI_JUMP)
        state->has_tapped_jump = true;
    else if (ui_action.type == NG_UI_TOOL_BRUSHES)
        state->hides_tool_brushes = !state->hides_tool_brushes;
    else if (ui_action.type == NG_UI_SMOOTH_TEXTURES)
        state->has_smooth_textures = !state->has_smooth_textures;
    else if (ui_action.type == NG_UI_HELP)
        state->shows_help = !state->shows_help;
    else if (ui_action.type == NG_UI_SCROLL)
        state->scroll += ui_action.argument;
    else if (ui_action.type == NG_UI_SEARCH)
        state->search = (ng_search){.is_open = !state->search.is_open};
    else if (ui_action.type == NG_UI_SEARCH_CHOICE)
        state->search.choice += ui_action.argument;
    else if (ui_action.type == NG_UI_CATEGORY)
        state->category = (size_t)ui_action.argument;
    else if (ui_action.type == NG_UI_ZOOM)
        zoom(state, ui_action.argument);
    else if (ui_action.type == NG_UI_PASTE &&
             (state->keys[SDL_SCANCODE_LALT] || state->keys[SDL_SCANCODE_RALT]))
        state->export_action = NG_UI_PASTE_IN_PLACE;
    else if (ui_action.type >= NG_UI_SAVE && ui_action.type <= NG_UI_PASTE_IN_PLACE)
        state->export_action = ui_action.type;
}

void ng_ui_action_apply(ng_editor_state *state, ng_ui_action ui_action)
{
    switch (ui_action.type) {
    case NG_UI_ACT:
        send_action(state, (ng_action_type)ui_action.argument);
        break;
    case NG_UI_HANDLES:
        state->tool.handles = (ng_handle_set)ui_action.argument;
        ng_editor_state_use_handles(state);
        break;
    case NG_UI_NEXT_HANDLES:
        state->tool.handles =
            (state->tool.handles + ng_editor_state_shows_handles(state)) % (NG_HANDLES_SCALE + 1);
        ng_editor_state_use_handles(state);
        break;
    case NG_UI_KIND:
    case NG_UI_NTH_KIND:
    case NG_UI_NEXT_KIND:
        choose_kind(state, ui_action);
        break;
    case NG_UI_GRID:
    case NG_UI_ANGLE:
    case NG_UI_SCALE_STEP:
        change_step(state, ui_action);
        break;
    case NG_UI_LAUNCH:
        ng_launch_action_apply(state, (ng_launch_action)ui_action.argument, "");
        break;
    case NG_UI_HISTORY:
        ng_teamwork_apply(state, ui_action, NULL);
        break;
    case NG_UI_PICK_UP:
        pick_up(state);
        break;
    case NG_UI_LINK:
        ng_linking_toggle(state, NULL);
        break;
    case NG_UI_ATTACH:
        ng_attaching_toggle(state);
        break;
    case NG_UI_LINK_VIEW:
        state->link_view = (ng_link_view)ui_action.argument;
        break;
    case NG_UI_PROBLEMS:
        state->shows_problems = !state->shows_problems;
        break;
    case NG_UI_DISMISS_LEAK:
        if (state->launcher != NULL)
            ng_leak_watch_dismiss(&state->launcher->leaks);
        break;
    case NG_UI_APPLY:
        take_enter(state);
        break;
    case NG_UI_BACK_OUT:
        back_out(state);
        break;
    case NG_UI_FOCUS:
    case NG_UI_VISIT:
    case NG_UI_GO_TO_PING:
    case NG_UI_FOLLOW_LEAK:
        jump(state, ui_action);
        break;
    default:
        if (ng_is_brush_action(ui_action.type))
            ng_brush_action_apply(state, ui_action, NULL);
        else
            (ng_is_lab_action(ui_action.type) ? ng_lab_apply : change_setting)(state, ui_action);
    }
}

void ng_ui_request_apply(ng_editor_state *state, const ng_ui_request *request)
{
    if (request->command.type != NG_ACTION_NONE)
        ng_editor_state_submit(state, request->command);
    else if (request->ui_action.type == NG_UI_SEARCH_FOR)
        state->search = (ng_search){state->search.is_open, ng_name_from(ng_text_of(request->text)), 0};
    else if (ng_is_visibility_action(request->ui_action.type))
        ng_visibility_apply(state, request->ui_action, request->text,
                            (ng_ids){request->ids.items, request->ids.count});
    else if (request->ui_action.type == NG_UI_LAUNCH && request->text != NULL)
        ng_launch_action_apply(state, (ng_launch_action)request->ui_action.argument, request->text);
    else if (request->ui_action.type == NG_UI_LINK)
        ng_linking_toggle(state, request->text);
    else if (request->ui_action.type == NG_UI_ATTACH && request->ids.count > 0)
        attach_listed(state, (ng_ids){request->ids.items, request->ids.count});
    else if (request->ui_action.type == NG_UI_REVEAL)
        reveal(state, (ng_ids){request->ids.items, request->ids.count});
    else if (ng_is_teamwork_action(request->ui_action.type))
        ng_teamwork_apply(state, request->ui_action, request->text);
    else if (ng_is_brush_action(request->ui_action.type))
        ng_brush_action_apply(state, request->ui_action, request->text);
    else if (request->ui_action.type == NG_UI_TELL)
        snprintf(state->status_message.text, sizeof(state->status_message.text), "%s", request->text);
    else
        ng_ui_action_apply(state, request->ui_action);
}
