// The commands that only the server issues.
#include "shared/sim/edit/action.h"
#include "shared/sim/events/resumed_player.h"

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

/// It logs no events, since every client is then sent the whole world. What the world cannot take is left
/// out.
static void resume(const ng_step_context *context, const ng_action *action)
{
    const ng_resumed_player *resumed = action->resumed;
    const ng_hold *hold = &resumed->player_state.hold;
    const uint32_t number = context->number;
    ng_world *world = context->world;
    ng_world_apply(world, &(ng_event){NG_EVENT_JOIN, number, .name = resumed->name});
    ng_selection_change(world, number, NG_CHOICE_REPLACE, resumed->selection);
    if (ng_is_selected(world, number, resumed->lead))
        ng_selection_change(world, number, NG_CHOICE_ADD, (ng_ids){&resumed->lead, 1});
    if (resumed->keeps_pivot)
        ng_selection_set_pivot(world, number, resumed->pivot);
    if (hold->handle != NG_HANDLE_NONE)
        ng_world_apply(world, &(ng_event){NG_EVENT_GRAB, number, .handle = hold->handle, .grab = hold->grab,
                                          .gizmo_frame = resumed->gizmo_frame, .control = resumed->control,
                                          .part = resumed->part});
    ng_world_put_player_state(world, number, &resumed->player_state);
}

const ng_action_ops ng_join_action = {"join", NG_ISSUER_HOST, .run = join};
const ng_action_ops ng_leave_action = {"leave", NG_ISSUER_HOST, .run = leave};
const ng_action_ops ng_evict_action = {"evict", NG_ISSUER_HOST, .run = evict};
const ng_action_ops ng_spawn_prop_action = {"spawn", NG_ISSUER_HOST, .run = spawn};
const ng_action_ops ng_history_action = {"history", NG_ISSUER_HOST, .run = load_history};
const ng_action_ops ng_resume_action = {"resume", NG_ISSUER_HOST, .run = resume};
