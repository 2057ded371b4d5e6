#include "shared/sim/step.h"

#include "shared/base/hash.h"
#include "shared/sim/cursor.h"

#include <assert.h>

typedef struct step {
    ng_world *world;
    uint32_t number;
    ng_events *events;
} step;

static ng_player current(const step *s)
{
    return *ng_world_player(s->world, s->number);
}

static void record(const step *s, ng_event event)
{
    const bool applied = ng_world_apply(s->world, &event);
    assert(applied);
    if (applied && s->events != NULL)
        NG_PUSH(*s->events, event);
}

static uint32_t digest(uint32_t outcome, ng_event_type type, const ng_prop *prop)
{
    uint64_t hash = ng_hash(outcome, type);
    if (prop != NULL)
        hash = ng_hash(hash, ng_pose_hash(ng_id_key(prop->id), prop->pose));
    return (uint32_t)hash;
}

/// Records an event of the player's own, and folds its result into the outcome.
static void emit(const step *s, ng_event event)
{
    event.player = s->number;
    event.tick = current(s).status.tick;
    record(s, event);
    ng_player player = current(s);
    const ng_id subject = event.type == NG_EVENT_SPAWN ? event.prop : player.selection;
    // Where a selected prop is may be news from someone else, and no part of this player's guess.
    const ng_prop named = {.id = subject};
    const ng_prop *prop = event.type == NG_EVENT_SELECT ? &named : ng_world_prop(s->world, subject);
    player.status.outcome = digest(player.status.outcome, event.type, prop);
    ng_world_put_player(s->world, &player);
}

static void refuse(const step *s, ng_refusal reason, uint32_t detail)
{
    ng_player player = current(s);
    player.status.notice = (ng_notice){player.status.notice.count + 1, reason, detail};
    ng_world_put_player(s->world, &player);
}

static void set_drag(const step *s, ng_handle handle, ng_drag drag)
{
    ng_widget widget = *ng_world_widget(s->world, s->number, handle);
    widget.drag = drag;
    ng_world_put_widget(s->world, widget);
}

static void select_prop(const step *s, ng_id prop)
{
    if (!ng_id_equal(current(s).selection, prop))
        emit(s, (ng_event){.type = NG_EVENT_SELECT, .prop = prop});
}

static void press_to_select(const step *s, ng_pick expected)
{
    const ng_player player = current(s);
    const ng_prop *named = ng_world_prop(s->world, expected.prop);
    if (named != NULL && named->holder != 0) {
        const uint32_t holder = named->holder;
        if (expected.handle == NG_HANDLE_NONE)
            select_prop(s, expected.prop);
        refuse(s, NG_REFUSED_HELD, holder);
        return;
    }
    const ng_cursor_hit hit = ng_cursor_pick(s->world, &player);
    if (!ng_id_equal(hit.pick.prop, expected.prop) || hit.pick.handle != expected.handle) {
        refuse(s, NG_REFUSED_CHANGED, 0);
    } else if (hit.pick.handle == NG_HANDLE_NONE) {
        select_prop(s, hit.pick.prop);
    } else {
        emit(s, (ng_event){
                    .type = NG_EVENT_GRAB, .handle = hit.pick.handle, .grab = player.status.last_command});
        set_drag(s, hit.pick.handle, hit.drag);
    }
}

static void press_to_place(const step *s)
{
    ng_player player = current(s);
    const ng_ghost ghost = ng_cursor_ghost(s->world, &player.status);
    const ng_tool tool = player.status.stance.tool;
    // A refusal uses up the id too, so that one wrong guess does not rename every later prop.
    const ng_id id = {s->number, player.status.next_serial++};
    ng_world_put_player(s->world, &player);
    if (ghost.verdict != NG_PLACED)
        refuse(s, NG_REFUSED_NO_PLACE, ghost.verdict);
    else if (s->world->props.count >= NG_MAX_PROPS || ng_world_prop(s->world, id) != NULL)
        refuse(s, NG_REFUSED_WORLD_FULL, 0);
    else
        emit(s, (ng_event){.type = NG_EVENT_SPAWN,
                           .prop = id,
                           .kind = tool.kind,
                           .pose = {ghost.position, ng_tool_rotation(tool)}});
}

static void cancel_hold(const step *s)
{
    if (current(s).held != NG_HANDLE_NONE)
        emit(s, (ng_event){.type = NG_EVENT_CANCEL});
}

static void act(const step *s, const ng_action *action)
{
    const ng_player player = current(s);
    const ng_widget *held = ng_world_widget(s->world, s->number, player.held);
    if (action->type == NG_ACTION_PRESS && held == NULL) {
        if (player.status.stance.tool.mode == NG_TOOL_PLACE)
            press_to_place(s);
        else
            press_to_select(s, action->expected);
    } else if (action->type == NG_ACTION_RELEASE && held != NULL) {
        emit(s, (ng_event){.type = NG_EVENT_RELEASE, .amount = held->drag.amount});
    } else if (action->type == NG_ACTION_CANCEL) {
        cancel_hold(s);
    } else if (action->type == NG_ACTION_DESELECT) {
        cancel_hold(s);
        select_prop(s, (ng_id){0});
    }
}

static void take_stance(const step *s, const ng_command *command)
{
    ng_player player = current(s);
    ng_status *status = &player.status;
    status->last_command++;
    status->tick = command->tick;
    status->stance = command->stance;
    if ((size_t)status->stance.tool.kind >= s->world->level->kinds.count)
        status->stance.tool.kind = 0;
    status->eye = command->action.type == NG_ACTION_GOTO ? command->action.destination
                                                         : ng_point_add(status->eye, command->move);
    ng_world_put_player(s->world, &player);
}

static void follow_cursor(const step *s)
{
    const ng_player player = current(s);
    const ng_widget *held = ng_world_widget(s->world, s->number, player.held);
    if (held == NULL)
        return;
    const ng_dvec grabbed_at = ng_point_vector(ng_world_prop(s->world, held->target)->pose.position);
    const ng_gaze gaze =
        ng_handle_gaze(held->handle, grabbed_at, ng_point_vector(player.status.eye), &player.status.stance);
    set_drag(s, held->handle, ng_handle_describe(held->handle)->kind->drag(&gaze, held->drag));
}

static void update_ghost(const step *s)
{
    ng_player player = current(s);
    player.status.ghost = ng_cursor_ghost(s->world, &player.status);
    ng_world_put_player(s->world, &player);
}

static void join(const step *s, const ng_action *action)
{
    record(s, (ng_event){.type = NG_EVENT_JOIN, .player = s->number, .name = *action->join.name});
    ng_player player = current(s);
    player.status.next_serial = action->join.next_serial;
    ng_world_put_player(s->world, &player);
}

void ng_step(ng_world *world, uint32_t player, const ng_command *command, ng_events *events)
{
    const step s = {world, player, events};
    const ng_action *action = &command->action;
    switch (action->type) {
    case NG_ACTION_JOIN:
        join(&s, action);
        break;
    case NG_ACTION_LEAVE:
        cancel_hold(&s);
        record(&s, (ng_event){.type = NG_EVENT_LEAVE, .player = player});
        break;
    case NG_ACTION_EVICT:
        cancel_hold(&s);
        refuse(&s, NG_REFUSED_EVICTED, 0);
        break;
    case NG_ACTION_SPAWN:
        record(&s, (ng_event){.type = NG_EVENT_SPAWN,
                              .prop = {player, action->spawn.serial},
                              .kind = action->spawn.kind,
                              .pose = action->spawn.pose});
        break;
    default:
        take_stance(&s, command);
        follow_cursor(&s);
        act(&s, action);
        update_ghost(&s);
    }
}
