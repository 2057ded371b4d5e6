#include "shared/sim/edit/step.h"

#include "shared/base/hash.h"
#include "shared/sim/brushes/brush_limit.h"
#include "shared/sim/edit/drag_delta.h"
#include "shared/sim/edit/key_drag.h"
#include "shared/sim/events/bone_drag.h"
#include "shared/sim/fields/field_drag.h"
#include "shared/sim/fields/put.h"
#include "shared/sim/move/walking.h"
#include "shared/sim/parents/hierarchy.h"
#include "shared/sim/place/ghost.h"

#include <string.h>

static uint32_t other_holder(const ng_world *world, uint32_t player, ng_id id)
{
    const uint32_t holder = ng_world_prop_or_none(world, id).holder;
    return holder != player ? holder : 0;
}

/// NULL unless the target is an undo or redo step, and there is one.
static const ng_undo_step *target_step(const ng_world *world, uint32_t player, ng_action_target target)
{
    uint32_t number = 0;
    if (target != NG_TARGET_UNDO_STEP && target != NG_TARGET_REDO_STEP)
        return NULL;
    return ng_history_next(world, player, target == NG_TARGET_UNDO_STEP ? NG_EDIT_UNDO : NG_EDIT_REDO,
                           &number);
}

static bool is_on_selection(ng_pick pick)
{
    return pick.handle != NG_HANDLE_NONE && pick.handle <= NG_HANDLE_LAST_OF_SELECTION &&
           ng_part_grab_type(pick.part) != NG_GRAB_TEXTURE;
}

/// For a put, or a press on a field's widget.
static uint32_t field_blocker(const ng_world *world, uint32_t player, const ng_action *action)
{
    const ng_pick pick = action->expected;
    if (action->type == NG_ACTION_PRESS)
        return ng_field_holder(world, player, pick.prop,
                               ng_field_widget_mask(ng_field_widget_of(world, pick.prop, pick.part)));
    ng_put put;
    return ng_put_read(ng_action_text(action, 0), &put) ? ng_put_holder(world, player, &put) : 0;
}

uint32_t ng_step_blocker(const ng_world *world, uint32_t player, const ng_action *action)
{
    const ng_action_target target = ng_actions[action->type]->target;
    uint32_t holder = 0;
    if (ng_actions[action->type]->ignores_holders)
        return 0;
    if (ng_action_is_put(action->type) ||
        (action->type == NG_ACTION_PRESS && ng_part_is_field(action->expected.part)))
        return field_blocker(world, player, action);
    if (action->type == NG_ACTION_PRESS && ng_part_is_key(action->expected.part))
        return ng_key_holder(world, player, ng_selection_of(world, player), action->expected.part);
    if (action->type == NG_ACTION_PRESS && ng_part_is_bone(action->expected.part))
        holder = ng_limb_holder(world, player, action->expected);
    if (target == NG_TARGET_SELECTION || (target == NG_TARGET_PICK && is_on_selection(action->expected))) {
        const ng_ids selection = ng_selection_with_members(world, player);
        for (size_t i = 0; i < selection.count && holder == 0; i++)
            holder = other_holder(world, player, selection.items[i]);
    } else if (target == NG_TARGET_PICK) {
        const bool only_selects =
            action->type == NG_ACTION_PRESS && action->expected.handle == NG_HANDLE_NONE;
        holder = (only_selects ? other_holder : ng_subtree_holder)(world, player, action->expected.prop);
    } else {
        const ng_undo_step *step = target_step(world, player, target);
        for (size_t i = 0; step != NULL && i < step->count && holder == 0; i++)
            if (!ng_changes_only_data(&step->changes[i].before, &step->changes[i].after))
                holder = ng_subtree_holder(world, player, step->changes[i].after.id);
    }
    return holder;
}

/// By what the change started from and which parts it touches. A step is then still the same step if its
/// result was mispredicted, or another player had changed some other part.
static uint64_t digest_change(const ng_world *world, const ng_change *change)
{
    if (!ng_changes_only_data(&change->before, &change->after))
        return ng_prop_hash_but_data(world->level, change->before);
    uint64_t hash = ng_id_key(change->after.id);
    ng_bytes patch = {0};
    ng_blob touched = ng_blob_diff(ng_blobs_get(&world->blobs, change->before.data),
                                   ng_blobs_get(&world->blobs, change->after.data), &patch);
    for (ng_blob_part part; ng_blob_next(&touched, &part);)
        hash = ng_hash_bytes(hash, part.name.start, part.name.length);
    ng_free(patch.items);
    return hash;
}

static ng_ids edited_by(const ng_world *world, uint32_t player, ng_action_type action)
{
    return (ng_actions[action]->takes_members ? ng_selection_with_members : ng_selection_of)(world, player);
}

ng_subject ng_step_subject(const ng_world *world, uint32_t player, ng_action_type action)
{
    uint64_t hash = 0;
    size_t count = 0;
    if (ng_actions[action]->target == NG_TARGET_SELECTION) {
        for (const ng_ids selection = ng_selection_of(world, player); count < selection.count; count++)
            hash = ng_hash(hash, ng_id_key(selection.items[count]));
        count = (size_t)ng_min((double)edited_by(world, player, action).count, NG_MAX_EDIT);
    } else {
        const ng_undo_step *step = target_step(world, player, ng_actions[action]->target);
        for (; step != NULL && count < step->count; count++)
            hash = ng_hash(hash, digest_change(world, &step->changes[count]));
    }
    return (ng_subject){(uint32_t)hash | 1, (uint32_t)count};
}

/// If the server refused an earlier click or edit, the selection or the undo step is not the one that the
/// player saw.
static bool has_other_subject(const ng_step_context *context, const ng_action *action)
{
    return ng_action_has_subject(action->type) && action->subject.digest != 0 &&
           action->subject.digest != ng_step_subject(context->world, context->number, action->type).digest;
}

/// Whether no hold and no change of subject is in the action's way. If one is, the player is told.
static bool may_run(const ng_step_context *context, const ng_action *action)
{
    const uint32_t holder = ng_step_blocker(context->world, context->number, action);
    if (ng_is_holding(ng_world_player(context->world, context->number)))
        ng_step_refuse(context, NG_REFUSED_BUSY, 0);
    else if (has_other_subject(context, action))
        ng_step_refuse(context, NG_REFUSED_CHANGED, 0);
    else if (holder != 0)
        ng_step_refuse(context, NG_REFUSED_HELD, holder);
    else
        return true;
    return false;
}

static void edit_selection(const ng_step_context *context, const ng_action *action)
{
    const ng_ids selection = edited_by(context->world, context->number, action->type);
    const ng_refusal refusal = selection.count == 0 || ng_actions[action->type]->takes_members
                                   ? ng_selection_check_size(context->world, context->number)
                                   : NG_REFUSED_NOTHING;
    if (refusal != NG_REFUSED_NOTHING) {
        ng_step_refuse(context, refusal, 0);
        return;
    }
    ng_prop *props = ng_pool_take(&context->world->pool, selection.count * sizeof(*props));
    for (size_t i = 0; i < selection.count; i++)
        props[i] = *ng_world_prop(context->world, selection.items[i]);
    ng_actions[action->type]->edit(context, action, props, selection.count);
    ng_pool_give(&context->world->pool, props);
}

/// No cursor meets it, but a command can name any prop.
static bool names_server_data(const ng_world *world, const ng_action *action)
{
    const ng_prop *prop = ng_actions[action->type]->target == NG_TARGET_PICK
                              ? ng_world_prop(world, action->expected.prop)
                              : NULL;
    return prop != NULL && ng_kind_is_server_data(ng_prop_kind(world->level, prop));
}

static void run_player_action(const ng_step_context *context, const ng_action *action)
{
    const ng_action_ops *ops = ng_actions[action->type];
    if (context->world->level->host != NULL && !ng_action_suits_games(action->type)) {
        ng_step_refuse(context, NG_REFUSED_INVALID_EDIT, 0);
    } else if (names_server_data(context->world, action)) {
        ng_step_refuse(context, NG_REFUSED_SERVER_DATA, 0);
    } else if (ops->issuer == NG_ISSUER_EDITOR &&
               ng_world_player(context->world, context->number)->status.is_viewer) {
        ng_step_refuse(context, NG_REFUSED_VIEWER, 0);
    } else if (!ops->runs_in_drag && !may_run(context, action)) {
        if (ops->refused != NULL)
            ops->refused(context, action);
    } else if (ops->edit != NULL) {
        edit_selection(context, action);
    } else if (ops->run != NULL) {
        ops->run(context, action);
    }
}

static void take_input(const ng_step_context *context, const ng_command *command)
{
    ng_player player = ng_step_player(context);
    ng_status *status = &player.status;
    const bool was_fine = ng_tool_has(status->input.tool, NG_SWITCH_FINE);
    status->last_command++;
    status->tick = command->tick;
    ng_status_move(context->world, status, command);
    status->input = command->input;
    if ((size_t)status->input.tool.kind >= context->world->level->kinds.count)
        status->input.tool.kind = 0;
    if (ng_is_dragging(&player))
        player.hold = ng_hold_limit_to_brushes(context->world, &player,
                                               ng_hold_follow(context->world, &player, was_fine));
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

void ng_step_but_ghost(ng_world *world, uint32_t player, const ng_command *command, ng_events *events)
{
    const ng_step_context context = {world, player, events};
    const ng_action *action = &command->action;
    if (ng_action_is_of_host(action->type)) {
        ng_actions[action->type]->run(&context, action);
    } else {
        take_input(&context, command);
        run_player_action(&context, action);
        if (command->input.walk.is_on && action->type != NG_ACTION_NONE)
            ng_world_free_walker(world, player);
    }
}

void ng_step(ng_world *world, uint32_t player, const ng_command *command, ng_events *events)
{
    ng_step_but_ghost(world, player, command, events);
    if (!ng_action_is_of_host(command->action.type))
        ng_step_ghost(world, player);
}
