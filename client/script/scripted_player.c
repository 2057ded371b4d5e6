#include "client/script/scripted_player.h"

#include "client/net/viewpoint.h"
#include "client/script/expect.h"

/// A slow frame is caught up with; after a longer stall, the timeline goes on from where it was.
#define LONGEST_CATCH_UP (NG_TICKS_PER_SECOND * 5 / 4)

#define MOST_WARNINGS 10

void ng_puppet_start(ng_puppet *puppet, ng_client *client, ng_time now)
{
    puppet->hand = ng_hand_make(client);
    // On the client's own ticks: a timeline that beat against them would look uneven to the others.
    puppet->epoch = ng_client_epoch(client);
    puppet->ticks_played = ng_time_to_ticks(now - puppet->epoch);
}

static const ng_scene *scene_of(const ng_puppet *puppet)
{
    return ng_client_scene(puppet->hand.client);
}

static void tell(const ng_puppet *puppet, const ng_instruction *instruction, const char *what,
                 const char *why)
{
    if (puppet->log != NULL)
        fprintf(puppet->log, "%s:%u: %s: %s%s\n", puppet->scenario->path, instruction->line,
                puppet->timeline->player.text, what, why);
}

static void warn(ng_puppet *puppet, const ng_instruction *instruction, const char *what, const char *why)
{
    if (why != NULL && puppet->warnings++ < MOST_WARNINGS)
        tell(puppet, instruction, what, why);
}

/// From the script's axes to the world's. Those of the start turn by quarters, so arrows stay useful.
static ng_dvec offset_of(const ng_puppet *puppet, ng_dvec offset)
{
    const int32_t quarter = NG_FULL_TURN / 4;
    const int32_t yaw = (scene_of(puppet)->world->level->start_view.yaw + quarter / 2) / quarter * quarter;
    const ng_basis basis = ng_view_basis((ng_view){.yaw = yaw});
    return puppet->from_start ? ng_to_world(&basis, offset) : offset;
}

static ng_dvec point_of(const ng_puppet *puppet, ng_dvec point)
{
    const ng_dvec start = ng_point_vector(scene_of(puppet)->world->level->start_eye);
    return puppet->from_start ? ng_add(start, offset_of(puppet, point)) : point;
}

static ng_dvec last_placed(const ng_puppet *puppet)
{
    const ng_player *self = ng_client_self(puppet->hand.client);
    const ng_prop *prop =
        ng_world_prop(scene_of(puppet)->world, (ng_id){self->number, self->status.next_serial - 1});
    return prop != NULL ? ng_scene_prop_pose(scene_of(puppet), prop).position : puppet->hand.point;
}

static void glide(ng_puppet *puppet, const ng_instruction *instruction)
{
    ng_hand *hand = &puppet->hand;
    const bool turns = instruction->verb == NG_VERB_TURN;
    if (puppet->elapsed == 0)
        puppet->glide_from = turns ? ng_dv(ng_degrees(hand->drag.amount), 0, 0) : hand->point;
    const double fraction = instruction->count > 1 ? (puppet->elapsed + 1.0) / instruction->count : 1;
    if (turns) {
        if (ng_hand_holds_disc(hand))
            ng_hand_turn_to(hand, puppet->glide_from.x + instruction->numbers.x * fraction);
        else if (puppet->elapsed == 0)
            warn(puppet, instruction, "warning: cannot turn: ", "no disc is held");
        return;
    }
    ng_dvec goal = point_of(puppet, instruction->numbers);
    if (instruction->verb == NG_VERB_DRAG)
        goal = ng_add(puppet->glide_from, offset_of(puppet, instruction->numbers));
    else if (instruction->verb == NG_VERB_AIM_PLACED)
        goal = last_placed(puppet);
    ng_hand_aim(hand, fraction < 1 ? ng_lerp(puppet->glide_from, goal, fraction) : goal,
                instruction->count > 1);
}

static ng_tool changed_tool(const ng_puppet *puppet, const ng_instruction *instruction)
{
    const ng_dvec numbers = instruction->numbers;
    ng_tool tool = ng_hand_tool(&puppet->hand);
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
        tool.mode = NG_TOOL_SELECT;
        break;
    case NG_VERB_TOOL_PLACE:
        tool.kind = ng_instruction_kind(instruction, scene_of(puppet)->world->level);
        tool.mode = NG_TOOL_PLACE;
        break;
    default:
        tool.mode = NG_TOOL_SELECT;
    }
    return tool;
}

static bool holds(const ng_puppet *puppet, const ng_instruction *instruction, ng_error *failure)
{
    switch (instruction->verb) {
    case NG_VERB_EXPECT_PROP:
        return ng_expect_prop(scene_of(puppet), point_of(puppet, instruction->numbers), failure);
    case NG_VERB_EXPECT_PROPS:
        return ng_expect_props(scene_of(puppet), instruction->count, failure);
    case NG_VERB_EXPECT_SELECTED:
        return ng_expect_selected(scene_of(puppet), instruction->count, failure);
    default:
        return ng_expect_corrections(puppet->hand.client, instruction->count, failure);
    }
}

static void expect(ng_puppet *puppet, const ng_instruction *instruction)
{
    ng_error failure;
    if (!holds(puppet, instruction, &failure)) {
        puppet->failures++;
        tell(puppet, instruction, failure.message, "");
    }
}

static void draw_box(ng_puppet *puppet, const ng_instruction *instruction)
{
    if (puppet->elapsed == 0)
        ng_hand_press(&puppet->hand);
    glide(puppet, instruction);
    if (puppet->elapsed + 1 >= instruction->count)
        ng_hand_act(&puppet->hand, NG_ACTION_RELEASE);
}

static void change_view(ng_puppet *puppet, const ng_instruction *instruction)
{
    ng_hand *hand = &puppet->hand;
    if (instruction->verb == NG_VERB_FIRST_PERSON) {
        hand->is_first_person = instruction->is_on;
        ng_hand_aim(hand, hand->point, false);
        return;
    }
    const ng_player *visited = ng_world_player_named(scene_of(puppet)->world, instruction->text.text);
    const char *why_not = instruction->verb == NG_VERB_FOCUS
                              ? ng_viewpoint_focus(hand->client)
                              : ng_viewpoint_visit(hand->client, visited != NULL ? visited->number : 0);
    warn(puppet, instruction, "warning: ", why_not);
    ng_hand_follow_view(hand);
}

static void make_trouble(ng_puppet *puppet, const ng_instruction *instruction, ng_time now)
{
    ng_link *link = ng_client_link(puppet->hand.client);
    const ng_dvec numbers = instruction->numbers;
    switch (instruction->verb) {
    case NG_VERB_OUTAGE:
        link->cut_until = now + ng_ticks_to_time(instruction->count);
        break;
    case NG_VERB_FREEZE:
        puppet->frozen_until = puppet->epoch + ng_ticks_to_time(puppet->ticks_played + instruction->count);
        puppet->ticks_played += instruction->count - (instruction->count > 0);
        break;
    case NG_VERB_FAULT:
        *ng_fault_value(&link->faults, &ng_faults[instruction->subject]) = numbers.x;
        break;
    case NG_VERB_RESTART:
        if (puppet->can_restart_server)
            puppet->restart = instruction;
        else
            warn(puppet, instruction, "warning: ", "only the simulator can restart its server");
        break;
    case NG_VERB_FPS:
        puppet->machine.faults.frames_per_second = numbers.x;
        break;
    case NG_VERB_DRIFT:
        puppet->machine.faults.drift_percent = numbers.x;
        break;
    default:
        link->faults.rtt_ms = numbers.x;
        link->faults.jitter_ms = numbers.y;
        link->faults.loss_percent = numbers.z;
    }
}

/// The verbs that take one tick.
static void perform_once(ng_puppet *puppet, const ng_instruction *instruction, ng_time now)
{
    ng_hand *hand = &puppet->hand;
    switch (instruction->verb) {
    case NG_VERB_GOTO:
        ng_hand_go_to(hand, point_of(puppet, instruction->numbers));
        break;
    case NG_VERB_PRESS:
        ng_hand_press(hand);
        break;
    case NG_VERB_CLICK:
        ng_hand_press(hand);
        ng_hand_act(hand, NG_ACTION_RELEASE);
        break;
    case NG_VERB_ACT:
        ng_hand_act(hand, instruction->subject);
        break;
    case NG_VERB_GRAB:
        warn(puppet, instruction,
             "warning: cannot grab that handle: ", ng_hand_grab(hand, instruction->subject));
        break;
    case NG_VERB_GRAB_CONTROL:
        warn(puppet, instruction, "warning: cannot grab a control: ", ng_hand_grab_control(hand));
        break;
    case NG_VERB_TYPE:
        warn(puppet, instruction, "warning: cannot type: ", ng_hand_type(hand, instruction->text.text));
        break;
    case NG_VERB_FOCUS:
    case NG_VERB_VISIT:
    case NG_VERB_FIRST_PERSON:
        change_view(puppet, instruction);
        break;
    case NG_VERB_LINK:
    case NG_VERB_FAULT:
    case NG_VERB_FPS:
    case NG_VERB_DRIFT:
    case NG_VERB_OUTAGE:
    case NG_VERB_FREEZE:
    case NG_VERB_RESTART:
        make_trouble(puppet, instruction, now);
        break;
    case NG_VERB_EXPECT_CORRECTIONS:
    case NG_VERB_EXPECT_PROP:
    case NG_VERB_EXPECT_PROPS:
    case NG_VERB_EXPECT_SELECTED:
        expect(puppet, instruction);
        break;
    default:
        ng_hand_set_tool(hand, changed_tool(puppet, instruction));
    }
}

/// Plays one tick of the instruction, and returns how many it takes in all.
static uint32_t perform(ng_puppet *puppet, const ng_instruction *instruction, ng_time now)
{
    switch (instruction->verb) {
    case NG_VERB_AIM:
    case NG_VERB_AIM_PLACED:
    case NG_VERB_DRAG:
    case NG_VERB_TURN:
        glide(puppet, instruction);
        return instruction->count;
    case NG_VERB_BOX:
        draw_box(puppet, instruction);
        return instruction->count;
    case NG_VERB_WAIT:
        return instruction->count;
    default:
        perform_once(puppet, instruction, now);
        return 1;
    }
}

/// Whether the instruction takes no time, in which case it has been dealt with.
static bool pass_timeless(ng_puppet *puppet, const ng_instruction *instruction)
{
    if (ng_instruction_takes_time(instruction))
        return false;
    if (instruction->verb == NG_VERB_REPEAT && instruction->count > 0)
        puppet->repeats_left[puppet->depth++] = instruction->count;
    else if (instruction->verb == NG_VERB_END && --puppet->repeats_left[puppet->depth - 1] == 0)
        puppet->depth--;
    else if (instruction->verb == NG_VERB_REPEAT || instruction->verb == NG_VERB_END)
        puppet->next = instruction->partner;
    else if (instruction->verb != NG_VERB_WAIT)
        puppet->from_start = instruction->verb == NG_VERB_ORIGIN_START;
    puppet->next++;
    return true;
}

static const ng_instruction *next_timed(ng_puppet *puppet)
{
    const ng_instructions *instructions = &puppet->timeline->instructions;
    while (puppet->next < instructions->count)
        if (!pass_timeless(puppet, &instructions->items[puppet->next]))
            return &instructions->items[puppet->next];
    return NULL;
}

/// Without prediction, a person too must wait to see the last action before aiming the next.
static bool must_wait(const ng_puppet *puppet, const ng_instruction *instruction)
{
    const ng_verb verb = instruction->verb;
    const bool presses =
        verb == NG_VERB_PRESS || verb == NG_VERB_CLICK || (verb == NG_VERB_BOX && puppet->elapsed == 0);
    const bool needs_sight = verb == NG_VERB_GRAB || verb == NG_VERB_GRAB_CONTROL ||
                             verb == NG_VERB_AIM_PLACED || verb == NG_VERB_FOCUS ||
                             (verb == NG_VERB_ACT && instruction->subject == NG_ACTION_PICK_UP) ||
                             (presses && ng_hand_tool(&puppet->hand).mode == NG_TOOL_SELECT);
    return ng_client_is_paused(puppet->hand.client) ||
           (puppet->waits_for_server && needs_sight &&
            ng_client_statistics(puppet->hand.client).unconfirmed_actions > 0);
}

static void play_tick(ng_puppet *puppet, ng_time now)
{
    const ng_instruction *instruction = next_timed(puppet);
    if (instruction == NULL || must_wait(puppet, instruction))
        return;
    const uint32_t duration = perform(puppet, instruction, now);
    if (++puppet->elapsed >= duration) {
        puppet->elapsed = 0;
        puppet->next++;
    }
    ng_client_act(puppet->hand.client, NG_ACTION_NONE);
}

static void tell_of_rejoin(ng_puppet *puppet)
{
    const ng_client_stats stats = ng_client_statistics(puppet->hand.client);
    if (stats.rejoins == puppet->seen_rejoins)
        return;
    puppet->seen_rejoins = stats.rejoins;
    puppet->hand.handle = NG_HANDLE_NONE;
    if (puppet->log != NULL)
        fprintf(puppet->log, "%s: %s\n", puppet->timeline->player.text, stats.last_rejoin);
}

void ng_puppet_update(ng_puppet *puppet, ng_time now)
{
    tell_of_rejoin(puppet);
    const int64_t due = ng_time_to_ticks(now - puppet->epoch) + 1;
    if (due - puppet->ticks_played > LONGEST_CATCH_UP)
        puppet->ticks_played = due - LONGEST_CATCH_UP;
    for (; puppet->ticks_played < due; puppet->ticks_played++) {
        play_tick(puppet, now);
        if (puppet->ticks_played + 1 < due) // each tick sees the last one drawn, however slow the frames
            ng_client_present(puppet->hand.client);
    }
    ng_notice_take(scene_of(puppet)->world, ng_client_self(puppet->hand.client), &puppet->seen_notice,
                   &puppet->last_notice);
}

bool ng_puppet_is_done(const ng_puppet *puppet, ng_time now)
{
    return puppet->next == puppet->timeline->instructions.count && !ng_puppet_is_frozen(puppet, now);
}
