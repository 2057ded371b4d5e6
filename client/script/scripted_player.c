#include "client/script/scripted_player.h"

#include "client/brushes/paste_tool.h"
#include "client/script/expect.h"
#include "client/script/scripted_brushes.h"
#include "client/view/camera_jumps.h"
#include "shared/math/trig.h"
#include "shared/sim/move/player_move.h"

#include <string.h>

/// A slow frame is caught up with; after a longer stall, the timeline goes on from where it was.
#define LONGEST_CATCH_UP (NG_TICKS_PER_SECOND * 5 / 4)

#define MOST_WARNINGS 10

void ng_scripted_player_start(ng_scripted_player *player, ng_client *client, ng_time now)
{
    player->mouse = ng_scripted_mouse_make(client);
    // Aligned with the client's own ticks, or its motion would look uneven to other players.
    player->epoch = ng_client_epoch(client);
    player->ticks_played = ng_time_to_ticks(now - player->epoch);
}

static const ng_scene *scene_of(const ng_scripted_player *player)
{
    return ng_client_scene(player->mouse.client);
}

static void log_line(const ng_scripted_player *player, const ng_instruction *instruction, const char *what,
                     const char *why)
{
    if (player->log != NULL)
        fprintf(player->log, "%s:%u: %s: %s%s\n", player->scenario->path, instruction->line,
                player->timeline->player.text, what, why);
}

static void warn(ng_scripted_player *player, const ng_instruction *instruction, const char *what,
                 const char *why)
{
    if (why != NULL && player->warnings++ < MOST_WARNINGS)
        log_line(player, instruction, what, why);
}

/// From the script's axes to the world's. The start's heading is rounded to a quarter turn, so that a drag
/// still follows an arrow.
static ng_dvec offset_of(const ng_scripted_player *player, ng_dvec offset)
{
    const int32_t quarter = NG_FULL_TURN / 4;
    const int32_t yaw = (scene_of(player)->world->level->start_view.yaw + quarter / 2) / quarter * quarter;
    const ng_basis basis = ng_view_basis((ng_view){.yaw = yaw});
    return player->from_start ? ng_to_world(&basis, offset) : offset;
}

static ng_dvec point_of(const ng_scripted_player *player, ng_dvec point)
{
    const ng_dvec start = ng_point_vector(scene_of(player)->world->level->start_eye);
    return player->from_start ? ng_add(start, offset_of(player, point)) : point;
}

static ng_dvec last_placed(const ng_scripted_player *player)
{
    const ng_player *self = ng_client_self(player->mouse.client);
    const ng_prop *prop =
        ng_world_prop(scene_of(player)->world, (ng_id){self->number, self->status.next_serial - 1});
    return prop != NULL ? ng_scene_prop_pose(scene_of(player), prop).position : player->mouse.point;
}

static void glide(ng_scripted_player *player, const ng_instruction *instruction)
{
    ng_scripted_mouse *mouse = &player->mouse;
    const bool turns = instruction->verb == NG_VERB_TURN;
    if (player->elapsed == 0)
        player->glide_from = turns ? ng_dv(ng_degrees(mouse->drag.amount), 0, 0) : mouse->point;
    const double fraction = instruction->count > 1 ? (player->elapsed + 1.0) / instruction->count : 1;
    if (turns) {
        if (ng_scripted_mouse_holds_disc(mouse))
            ng_scripted_mouse_turn_to(mouse, player->glide_from.x + instruction->numbers.x * fraction);
        else if (player->elapsed == 0)
            warn(player, instruction, "warning: cannot turn: ", "no disc is held");
        return;
    }
    ng_dvec goal = point_of(player, instruction->numbers);
    if (instruction->verb == NG_VERB_DRAG)
        goal = ng_add(player->glide_from,
                      ng_scripted_mouse_drag_offset(mouse, offset_of(player, instruction->numbers)));
    else if (instruction->verb == NG_VERB_AIM_PLACED)
        goal = last_placed(player);
    ng_scripted_mouse_aim(mouse, fraction < 1 ? ng_lerp(player->glide_from, goal, fraction) : goal,
                          instruction->count > 1);
}

static ng_tool changed_tool(const ng_scripted_player *player, const ng_instruction *instruction)
{
    const ng_dvec numbers = instruction->numbers;
    ng_tool tool = ng_scripted_mouse_tool(&player->mouse);
    switch (instruction->verb) {
    case NG_VERB_SWITCH:
        return ng_tool_with(tool, instruction->subject, instruction->is_on);
    case NG_VERB_SNAP:
        tool.snap.distance = ng_round(numbers.x * NG_STEPS_PER_UNIT, INT32_MAX);
        tool.snap.angle = ng_round(numbers.y * NG_STEPS_PER_DEGREE, INT32_MAX);
        return ng_tool_with(tool, NG_SWITCH_ABSOLUTE, instruction->is_on);
    case NG_VERB_SNAP_SCALE:
        tool.snap.scale = ng_round(numbers.x * NG_SCALE_ONE, INT32_MAX);
        break;
    case NG_VERB_YAW:
        tool.yaw = ng_heading_from(numbers.x);
        break;
    case NG_VERB_REACH:
        tool.reach = ng_round(numbers.x, NG_LONGEST_REACH);
        break;
    case NG_VERB_HANDLES:
        tool.handles = instruction->subject;
        tool.mode = tool.mode == NG_TOOL_PLACE ? NG_TOOL_SELECT : tool.mode;
        break;
    case NG_VERB_TOOL_PLACE:
        tool.kind = ng_instruction_kind(instruction, scene_of(player)->world->level);
        tool.mode = NG_TOOL_PLACE;
        break;
    default:
        tool.mode = instruction->subject;
    }
    return tool;
}

static bool expectation_holds(const ng_scripted_player *player, const ng_instruction *instruction,
                              ng_error *failure)
{
    switch (instruction->verb) {
    case NG_VERB_EXPECT_PROP:
        return ng_expect_prop(scene_of(player), point_of(player, instruction->numbers), failure);
    case NG_VERB_EXPECT_PROPS:
        return ng_expect_props(scene_of(player), instruction->count, failure);
    case NG_VERB_EXPECT_SELECTED:
        return ng_expect_selected(scene_of(player), instruction->count, failure);
    default:
        return ng_expect_corrections(player->mouse.client, instruction->count, failure);
    }
}

static void expect(ng_scripted_player *player, const ng_instruction *instruction)
{
    ng_error failure;
    if (!expectation_holds(player, instruction, &failure)) {
        player->failures++;
        log_line(player, instruction, failure.message, "");
    }
}

static void draw_box(ng_scripted_player *player, const ng_instruction *instruction)
{
    if (player->elapsed == 0)
        ng_scripted_mouse_press(&player->mouse);
    glide(player, instruction);
    if (player->elapsed + 1 >= instruction->count)
        ng_scripted_mouse_act(&player->mouse, NG_ACTION_RELEASE);
}

static void change_view(ng_scripted_player *player, const ng_instruction *instruction)
{
    ng_scripted_mouse *mouse = &player->mouse;
    if (instruction->verb == NG_VERB_FIRST_PERSON) {
        mouse->is_first_person = instruction->is_on;
        ng_scripted_mouse_aim(mouse, mouse->point, false);
        return;
    }
    const ng_player *visited = ng_world_player_named(scene_of(player)->world, instruction->text.text);
    const char *why_not = NULL;
    if (instruction->verb == NG_VERB_FOCUS)
        why_not = ng_camera_jump_to_selection(mouse->client);
    else if (instruction->verb == NG_VERB_FOCUS_PING)
        why_not = ng_camera_jump_to_ping(mouse->client, NULL);
    else
        why_not = ng_camera_jump_to_player(mouse->client, visited != NULL ? visited->number : 0);
    warn(player, instruction, "warning: ", why_not);
    ng_scripted_mouse_follow_view(mouse);
}

static void inject_fault(ng_scripted_player *player, const ng_instruction *instruction, ng_time now)
{
    ng_link *link = ng_client_link(player->mouse.client);
    const ng_dvec numbers = instruction->numbers;
    switch (instruction->verb) {
    case NG_VERB_OUTAGE:
        link->cut_until = now + ng_ticks_to_time(instruction->count);
        break;
    case NG_VERB_FREEZE:
        player->frozen_until = player->epoch + ng_ticks_to_time(player->ticks_played + instruction->count);
        player->ticks_played += instruction->count - (instruction->count > 0);
        break;
    case NG_VERB_FAULT:
        *ng_fault_value(&link->faults, &ng_faults[instruction->subject]) = numbers.x;
        break;
    case NG_VERB_RESTART:
    case NG_VERB_RELOAD:
        if (player->can_restart_server)
            *(instruction->verb == NG_VERB_RESTART ? &player->restart : &player->reload) = instruction;
        else
            warn(player, instruction, "warning: ",
                 instruction->verb == NG_VERB_RESTART ? "only the simulator can restart its server"
                                                      : "only the simulator can reload; use netgizmo-ctl");
        break;
    case NG_VERB_FPS:
        player->machine.faults.frames_per_second = numbers.x;
        break;
    case NG_VERB_DRIFT:
        player->machine.faults.drift_percent = numbers.x;
        break;
    default:
        link->faults.rtt_ms = numbers.x;
        link->faults.jitter_ms = numbers.y;
        link->faults.loss_percent = numbers.z;
    }
}

/// The points of a cut are in the script's own coordinates.
static ng_action with_points_in_world(const ng_scripted_player *player, ng_action action)
{
    for (int32_t *at = action.arguments.values; at < action.arguments.values + 9; at += 3) {
        const ng_point point =
            ng_point_from(point_of(player, ng_point_vector((ng_point){at[0], at[1], at[2]})));
        memcpy(at, &point, sizeof(point));
    }
    return action;
}

static void act(ng_scripted_player *player, ng_action action)
{
    if (action.type == NG_ACTION_TEXTURE)
        player->texture = ng_action_text(&action, 0);
    if (action.type == NG_ACTION_CUT || action.type == NG_ACTION_TRIM)
        action = with_points_in_world(player, action);
    if (ng_action_parameter_count(action.type) > 0)
        ng_client_session_submit(ng_client_session_of(player->mouse.client), action);
    else
        ng_scripted_mouse_act(&player->mouse, action.type);
}

static void paste(ng_scripted_player *player, const ng_instruction *instruction)
{
    const ng_scenario_file *file = &player->scenario->files.items[instruction->subject];
    ng_sentence message;
    if (ng_paste_submit(ng_client_session_of(player->mouse.client), file->path, ng_buffer_text(&file->bytes),
                        NULL, &message))
        return;
    player->last_notice = message;
    warn(player, instruction, "warning: ", message.text);
}

static void edit_brushes(ng_scripted_player *player, const ng_instruction *instruction)
{
    ng_scripted_mouse *mouse = &player->mouse;
    switch (instruction->verb) {
    case NG_VERB_GRAB_PART:
        warn(player, instruction,
             "warning: cannot grab that: ", ng_scripted_mouse_grab_part(mouse, instruction->subject));
        break;
    case NG_VERB_GRAB_TEXTURE:
        warn(player, instruction,
             "warning: cannot grab a texture: ", ng_scripted_mouse_grab_texture(mouse, instruction->subject));
        break;
    case NG_VERB_DRAW:
        warn(player, instruction, "warning: cannot draw: ",
             ng_scripted_mouse_draw(mouse, point_of(player, instruction->numbers), instruction->height,
                                    player->texture));
        break;
    default:
        paste(player, instruction);
    }
}

/// The verbs that take one tick.
static void perform_once(ng_scripted_player *player, const ng_instruction *instruction, ng_time now)
{
    ng_scripted_mouse *mouse = &player->mouse;
    switch (instruction->verb) {
    case NG_VERB_GOTO:
        ng_scripted_mouse_go_to(mouse, point_of(player, instruction->numbers));
        break;
    case NG_VERB_PRESS:
        ng_scripted_mouse_press(mouse);
        break;
    case NG_VERB_CLICK:
        ng_scripted_mouse_press(mouse);
        ng_scripted_mouse_act(mouse, NG_ACTION_RELEASE);
        break;
    case NG_VERB_ACT:
        act(player, instruction->action);
        break;
    case NG_VERB_GRAB_PART:
    case NG_VERB_GRAB_TEXTURE:
    case NG_VERB_DRAW:
    case NG_VERB_PASTE:
        edit_brushes(player, instruction);
        break;
    case NG_VERB_GRAB:
        warn(player, instruction,
             "warning: cannot grab that handle: ", ng_scripted_mouse_grab(mouse, instruction->subject));
        break;
    case NG_VERB_GRAB_KEY:
        warn(player, instruction, "warning: cannot grab that key: ",
             ng_scripted_mouse_grab_key(mouse, ng_text_of(instruction->text.text), instruction->subject));
        break;
    case NG_VERB_TARGET:
        ng_scripted_mouse_link(mouse, point_of(player, instruction->numbers), instruction->text.text);
        break;
    case NG_VERB_ATTACH:
        ng_scripted_mouse_attach(mouse, point_of(player, instruction->numbers));
        break;
    case NG_VERB_GRAB_CONTROL:
        warn(player, instruction, "warning: cannot grab a control: ", ng_scripted_mouse_grab_control(mouse));
        break;
    case NG_VERB_TYPE:
        warn(player, instruction,
             "warning: cannot type: ", ng_scripted_mouse_type(mouse, instruction->text.text));
        break;
    case NG_VERB_FOCUS:
    case NG_VERB_FOCUS_PING:
    case NG_VERB_VISIT:
    case NG_VERB_FIRST_PERSON:
        change_view(player, instruction);
        break;
    case NG_VERB_LINK:
    case NG_VERB_FAULT:
    case NG_VERB_FPS:
    case NG_VERB_DRIFT:
    case NG_VERB_OUTAGE:
    case NG_VERB_FREEZE:
    case NG_VERB_RESTART:
    case NG_VERB_RELOAD:
        inject_fault(player, instruction, now);
        break;
    case NG_VERB_EXPECT_CORRECTIONS:
    case NG_VERB_EXPECT_PROP:
    case NG_VERB_EXPECT_PROPS:
    case NG_VERB_EXPECT_SELECTED:
        expect(player, instruction);
        break;
    default:
        ng_scripted_mouse_set_tool(mouse, changed_tool(player, instruction));
    }
}

/// Plays one tick of the instruction, and returns how many it takes in all.
static uint32_t perform(ng_scripted_player *player, const ng_instruction *instruction, ng_time now)
{
    switch (instruction->verb) {
    case NG_VERB_AIM:
    case NG_VERB_AIM_PLACED:
    case NG_VERB_DRAG:
    case NG_VERB_TURN:
        glide(player, instruction);
        return instruction->count;
    case NG_VERB_BOX:
        draw_box(player, instruction);
        return instruction->count;
    case NG_VERB_WALK:
        ng_scripted_mouse_set_walking(&player->mouse, instruction->is_on);
        return 1;
    case NG_VERB_RUN:
    case NG_VERB_JUMP:
        if (player->elapsed == 0 && !ng_client_controls(player->mouse.client).input.walk.is_on)
            warn(player, instruction, "warning: ", "only a walker runs or jumps; put 'walk on' first");
        return instruction->count;
    case NG_VERB_WAIT:
        return instruction->count;
    default:
        perform_once(player, instruction, now);
        return 1;
    }
}

/// Whether the instruction takes no time, in which case it has been dealt with.
static bool run_if_instant(ng_scripted_player *player, const ng_instruction *instruction)
{
    if (ng_instruction_takes_time(instruction))
        return false;
    if (instruction->verb == NG_VERB_REPEAT && instruction->count > 0)
        player->repeats_left[player->depth++] = instruction->count;
    else if (instruction->verb == NG_VERB_END && --player->repeats_left[player->depth - 1] == 0)
        player->depth--;
    else if (instruction->verb == NG_VERB_REPEAT || instruction->verb == NG_VERB_END)
        player->next = instruction->partner;
    else if (instruction->verb != NG_VERB_WAIT)
        player->from_start = instruction->verb == NG_VERB_ORIGIN_START;
    player->next++;
    return true;
}

static const ng_instruction *next_timed(ng_scripted_player *player)
{
    const ng_instructions *instructions = &player->timeline->instructions;
    while (player->next < instructions->count)
        if (!run_if_instant(player, &instructions->items[player->next]))
            return &instructions->items[player->next];
    return NULL;
}

/// Without prediction, a person too must wait to see the last action before aiming the next.
static bool must_wait(const ng_scripted_player *player, const ng_instruction *instruction)
{
    const ng_verb verb = instruction->verb;
    const bool presses =
        verb == NG_VERB_PRESS || verb == NG_VERB_CLICK || (verb == NG_VERB_BOX && player->elapsed == 0);
    const bool needs_sight =
        verb == NG_VERB_GRAB || verb == NG_VERB_GRAB_KEY || verb == NG_VERB_GRAB_CONTROL ||
        verb == NG_VERB_GRAB_PART || verb == NG_VERB_GRAB_TEXTURE || verb == NG_VERB_DRAW ||
        verb == NG_VERB_TARGET || verb == NG_VERB_ATTACH || verb == NG_VERB_AIM_PLACED ||
        verb == NG_VERB_FOCUS ||
        (verb == NG_VERB_ACT && ng_actions[instruction->action.type]->target == NG_TARGET_PICK) ||
        (presses && ng_scripted_mouse_tool(&player->mouse).mode != NG_TOOL_PLACE);
    if (ng_client_is_paused(player->mouse.client) || !player->waits_for_server)
        return ng_client_is_paused(player->mouse.client);
    const ng_client_stats stats = ng_client_statistics(player->mouse.client);
    if (ng_client_controls(player->mouse.client).input.walk.is_on) // whose eye only the server knows
        return (needs_sight || presses || verb == NG_VERB_WALK || verb == NG_VERB_AIM) &&
               player->elapsed == 0 && stats.unconfirmed > 0;
    return needs_sight && stats.unconfirmed_actions > 0;
}

static ng_walk_input keys_of(const ng_scripted_player *player, const ng_instruction *instruction)
{
    const ng_dvec way = offset_of(player, instruction->numbers);
    if (instruction->verb != NG_VERB_RUN || instruction->count == 0 || ng_length(way) == 0)
        return (ng_walk_input){.jumps = instruction->verb == NG_VERB_JUMP};
    return (ng_walk_input){.runs = true, .heading = ng_heading_from(ng_atan2_degrees(way.y, way.x))};
}

/// A walker who is in motion when the timeline ends stays as of its last tick. One at rest still falls if
/// someone takes the floor away.
static void play_after_end(ng_scripted_player *player)
{
    const ng_status *status = &ng_client_self(player->mouse.client)->status;
    player->has_rested = player->has_rested || ng_walker_is_at_rest(&status->walker);
    if (player->has_rested && !player->waits_for_server)
        ng_scripted_mouse_walk(&player->mouse, (ng_walk_input){0});
}

static void play_tick(ng_scripted_player *player, ng_time now)
{
    const ng_instruction *instruction = next_timed(player);
    if (instruction == NULL)
        play_after_end(player);
    if (instruction == NULL || must_wait(player, instruction))
        return;
    const uint32_t duration = perform(player, instruction, now);
    if (++player->elapsed >= duration) {
        player->elapsed = 0;
        player->next++;
    }
    if (!ng_scripted_mouse_walk(&player->mouse, keys_of(player, instruction)))
        ng_client_act(player->mouse.client, NG_ACTION_NONE);
}

static void log_rejoin(ng_scripted_player *player)
{
    const ng_client_stats stats = ng_client_statistics(player->mouse.client);
    if (stats.rejoins == player->seen_rejoins)
        return;
    player->seen_rejoins = stats.rejoins;
    player->mouse.handle = NG_HANDLE_NONE;
    if (player->log != NULL)
        fprintf(player->log, "%s: %s\n", player->timeline->player.text, stats.last_rejoin);
}

void ng_scripted_player_update(ng_scripted_player *player, ng_time now)
{
    log_rejoin(player);
    const int64_t due = ng_time_to_ticks(now - player->epoch) + 1;
    if (due - player->ticks_played > LONGEST_CATCH_UP)
        player->ticks_played = due - LONGEST_CATCH_UP;
    for (; player->ticks_played < due; player->ticks_played++) {
        play_tick(player, now);
        if (player->ticks_played + 1 < due) // each tick sees the last one drawn, however slow the frames
            ng_client_present(player->mouse.client);
    }
    ng_notice_take(scene_of(player)->world, ng_client_self(player->mouse.client), &player->seen_notice,
                   &player->last_notice);
    const ng_chat *chat = ng_client_session_chat(ng_client_session_of(player->mouse.client));
    if (chat->refusals != player->seen_chat_refusals)
        ng_text_printable(ng_text_of(chat->last_refusal.text), player->last_notice.text,
                          sizeof(player->last_notice.text));
    player->seen_chat_refusals = chat->refusals;
}

bool ng_scripted_player_is_done(const ng_scripted_player *player, ng_time now)
{
    return player->next == player->timeline->instructions.count && !ng_scripted_player_is_frozen(player, now);
}
