// The commands that only the server issues.
#include "shared/sim/edit/action.h"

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

static void leave(const ng_step_context *context, const ng_action *action)
{
    (void)action;
    ng_step_cancel(context);
    ng_step_record(context, &(ng_event){.type = NG_EVENT_LEAVE, .player = context->number});
}

/// Ends the player's hold as if it were cancelled.
static void evict(const ng_step_context *context, const ng_action *action)
{
    (void)action;
    ng_step_cancel(context);
    ng_step_refuse(context, NG_REFUSED_EVICTED, 0);
    ng_status status = ng_step_player(context).status;
    status.evictions++;
    ng_step_set_status(context, &status);
}

static void spawn(const ng_step_context *context, const ng_action *action)
{
    ng_step_record(context, &(ng_event){NG_EVENT_EDIT, .props = ng_spawned_props(action)});
}

/// Loads or forgets the undo history of a player who is away.
static void load_history(const ng_step_context *context, const ng_action *action)
{
    ng_history_part_apply(context->world, action->history);
}

const ng_action_ops ng_join_action = {"join", NG_ISSUER_HOST, .run = join};
const ng_action_ops ng_leave_action = {"leave", NG_ISSUER_HOST, .run = leave};
const ng_action_ops ng_evict_action = {"evict", NG_ISSUER_HOST, .run = evict};
const ng_action_ops ng_spawn_prop_action = {"spawn", NG_ISSUER_HOST, .run = spawn};
const ng_action_ops ng_history_action = {"history", NG_ISSUER_HOST, .run = load_history};
