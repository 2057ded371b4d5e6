#include "shared/sim/edit/step.h"

#include "shared/base/hash.h"
#include "shared/sim/edit/clicks.h"
#include "shared/sim/edit/drag_delta.h"
#include "shared/sim/edit/edits.h"
#include "shared/sim/place/ghost.h"

#include <string.h>

static uint32_t other_holder(const ng_world *world, uint32_t player, ng_id id)
{
    const uint32_t holder = ng_world_prop_or_none(world, id).holder;
    return holder != player ? holder : 0;
}

static ng_edit_cause cause_of(ng_action_type action)
{
    return action == NG_ACTION_UNDO ? NG_EDIT_UNDO : NG_EDIT_REDO;
}

static bool needs_selection(const ng_action *action)
{
    if (action->type == NG_ACTION_PRESS)
        return action->expected.handle != NG_HANDLE_NONE &&
               action->expected.handle <= NG_HANDLE_LAST_OF_SELECTION;
    return action->type == NG_ACTION_DELETE || action->type == NG_ACTION_DUPLICATE ||
           action->type == NG_ACTION_DROP;
}

/// A press that would take a handle has to name it, or it does nothing.
static bool is_forbidden(const ng_player *player, const ng_action *action)
{
    if (!player->status.is_viewer)
        return false;
    if (action->type == NG_ACTION_PRESS)
        return ng_has_ghost(player) || action->expected.handle != NG_HANDLE_NONE;
    return action->type >= NG_ACTION_PICK_UP;
}

uint32_t ng_step_blocker(const ng_world *world, uint32_t player, const ng_action *action)
{
    uint32_t holder = 0;
    if (needs_selection(action)) {
        const ng_ids selection = ng_selection_of(world, player);
        for (size_t i = 0; i < selection.count && holder == 0; i++)
            holder = other_holder(world, player, selection.items[i]);
    } else if (action->type == NG_ACTION_UNDO || action->type == NG_ACTION_REDO) {
        uint32_t number = 0;
        const ng_undo_step *step = ng_history_next(world, player, cause_of(action->type), &number);
        for (size_t i = 0; step != NULL && i < step->count && holder == 0; i++)
            holder = other_holder(world, player, step->changes[i].after.id);
    } else if (ng_action_has_pick(action->type)) {
        holder = other_holder(world, player, action->expected.prop);
    }
    return holder;
}

ng_subject ng_step_subject(const ng_world *world, uint32_t player, ng_action_type action)
{
    uint64_t hash = 0;
    size_t count = 0;
    if (needs_selection(&(ng_action){.type = action})) {
        for (const ng_ids selection = ng_selection_of(world, player); count < selection.count; count++)
            hash = ng_hash(hash, ng_id_key(selection.items[count]));
    } else {
        // By how it began, so that a step whose result was mispredicted is still the same step.
        uint32_t number = 0;
        const ng_undo_step *step = ng_history_next(world, player, cause_of(action), &number);
        for (; step != NULL && count < step->count; count++)
            hash = ng_hash(hash, ng_prop_hash(world->level, &step->changes[count].before));
    }
    return (ng_subject){(uint32_t)hash | 1, (uint32_t)count};
}

/// After a click or an edit that the server refused, a key would otherwise act on something else.
static bool is_mistaken(const ng_step_context *context, const ng_action *action)
{
    return ng_action_has_subject(action->type) && action->subject.digest != 0 &&
           action->subject.digest != ng_step_subject(context->world, context->number, action->type).digest;
}

static void refuse_edit(const ng_step_context *context, const ng_action *action, ng_refusal reason,
                        uint32_t detail)
{
    if (action->type == NG_ACTION_DUPLICATE)
        ng_step_take_ids(context, action->subject.count);
    ng_step_refuse(context, reason, detail);
}

static void back_out(const ng_step_context *context, bool deselects)
{
    ng_step_cancel(context);
    if (deselects)
        ng_step_select(context, NG_CHOICE_REPLACE, (ng_ids){0});
    ng_status status = ng_step_player(context).status;
    status.marquee = (ng_marquee){0};
    ng_step_set_status(context, &status);
}

/// The actions that need a free hand.
static void edit(const ng_step_context *context, const ng_action *action)
{
    const uint32_t holder = ng_step_blocker(context->world, context->number, action);
    if (ng_is_holding(ng_world_player(context->world, context->number)))
        refuse_edit(context, action, NG_REFUSED_BUSY, 0);
    else if (is_mistaken(context, action))
        refuse_edit(context, action, NG_REFUSED_CHANGED, 0);
    else if (holder != 0)
        refuse_edit(context, action, NG_REFUSED_HELD, holder);
    else if (action->type == NG_ACTION_SELECT_ALL)
        ng_step_select_all(context);
    else if (action->type == NG_ACTION_PICK_UP)
        ng_step_pick_up(context, action->expected.prop);
    else if (needs_selection(action))
        ng_step_on_selection(context, action->type);
    else
        ng_step_undo_or_redo(context, cause_of(action->type));
}

static void act(const ng_step_context *context, const ng_action *action)
{
    if (is_forbidden(ng_world_player(context->world, context->number), action)) {
        ng_step_refuse(context, NG_REFUSED_VIEWER, 0);
        return;
    }
    switch (action->type) {
    case NG_ACTION_NONE:
    case NG_ACTION_GOTO:
        break;
    case NG_ACTION_PRESS:
        ng_step_press(context, action);
        break;
    case NG_ACTION_RELEASE:
        ng_step_release(context);
        break;
    case NG_ACTION_CANCEL:
    case NG_ACTION_DESELECT:
        back_out(context, action->type == NG_ACTION_DESELECT);
        break;
    default:
        edit(context, action);
    }
}

static void take_input(const ng_step_context *context, const ng_command *command)
{
    ng_player player = ng_step_player(context);
    ng_status *status = &player.status;
    const bool was_fine = ng_tool_has(status->input.tool, NG_SWITCH_FINE);
    status->last_command++;
    status->tick = command->tick;
    status->input = command->input;
    if ((size_t)status->input.tool.kind >= context->world->level->kinds.count)
        status->input.tool.kind = 0;
    status->eye = command->action.type == NG_ACTION_GOTO ? command->action.destination
                                                         : ng_point_add(status->eye, command->move);
    if (ng_is_dragging(&player))
        player.hold = ng_hold_follow(context->world, &player, was_fine);
    ng_world_put_player(context->world, &player);
}

void ng_step_ghost(ng_world *world, uint32_t player)
{
    const ng_player *known = ng_world_player(world, player);
    const ng_ghost ghost = ng_ghost_find(world, known);
    if (memcmp(&ghost, &known->status.ghost, sizeof(ghost)) == 0)
        return;
    ng_player changed = *known;
    changed.status.ghost = ghost;
    ng_world_put_player(world, &changed);
}

static void join(const ng_step_context *context, const ng_action *action)
{
    ng_step_record(context,
                   &(ng_event){.type = NG_EVENT_JOIN, .player = context->number, .name = *action->join.name});
    ng_status status = ng_step_player(context).status;
    status.next_serial = action->join.next_serial;
    status.last_command = action->join.last_command;
    status.is_viewer = action->join.is_viewer;
    ng_step_set_status(context, &status);
}

static void evict(const ng_step_context *context)
{
    ng_step_cancel(context);
    ng_step_refuse(context, NG_REFUSED_EVICTED, 0);
    ng_status status = ng_step_player(context).status;
    status.evictions++;
    ng_step_set_status(context, &status);
}

static void spawn(const ng_step_context *context, const ng_action *action)
{
    const ng_prop prop = ng_prop_from_initial(action->spawn.initial_prop, action->spawn.id);
    ng_step_record(context, &(ng_event){NG_EVENT_EDIT, .props = {&prop, 1}});
}

void ng_step_but_ghost(ng_world *world, uint32_t player, const ng_command *command, ng_events *events)
{
    const ng_step_context context = {world, player, events};
    const ng_action *action = &command->action;
    switch (action->type) {
    case NG_ACTION_JOIN:
        join(&context, action);
        break;
    case NG_ACTION_LEAVE:
        ng_step_cancel(&context);
        ng_step_record(&context, &(ng_event){.type = NG_EVENT_LEAVE, .player = player});
        break;
    case NG_ACTION_EVICT:
        evict(&context);
        break;
    case NG_ACTION_SPAWN:
        spawn(&context, action);
        break;
    case NG_ACTION_HISTORY:
        ng_history_part_apply(world, action->history);
        break;
    default:
        take_input(&context, command);
        act(&context, action);
    }
}

void ng_step(ng_world *world, uint32_t player, const ng_command *command, ng_events *events)
{
    ng_step_but_ghost(world, player, command, events);
    if (command->action.type <= NG_ACTION_LAST_OF_PLAYER)
        ng_step_ghost(world, player);
}
