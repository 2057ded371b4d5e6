#include "shared/sim/event.h"

static bool join(ng_world *world, const ng_event *event)
{
    if (event->player == 0 || ng_world_player(world, event->player) != NULL)
        return false;
    const ng_view view = world->level->start_view;
    const ng_stance stance = {.view = view,
                              .aim = ng_aim_from(ng_view_basis(view).axis[0]),
                              .widget_scale = NG_WIDGET_SCALE_ONE / 8,
                              .tool.reach = NG_DEFAULT_REACH};
    ng_world_put_player(world, &(ng_player){.number = event->player,
                                            .name = event->name,
                                            .status = {.eye = world->level->start_eye, .stance = stance}});
    return true;
}

static bool spawn(ng_world *world, const ng_event *event)
{
    if (!ng_id_is_set(event->prop) || ng_world_prop(world, event->prop) != NULL || event->kind < 0 ||
        (size_t)event->kind >= world->level->kinds.count)
        return false;
    ng_world_put_prop(world, (ng_prop){.id = event->prop, .kind = event->kind, .pose = event->pose});
    return true;
}

static bool select_prop(ng_world *world, ng_player player, ng_id prop)
{
    if (player.held != NG_HANDLE_NONE || (ng_id_is_set(prop) && ng_world_prop(world, prop) == NULL))
        return false;
    NG_EACH_HANDLE (handle) {
        if (ng_id_is_set(prop))
            ng_world_put_widget(world, (ng_widget){.owner = player.number, .handle = handle, .target = prop});
        else
            ng_world_remove_widget(world, player.number, handle);
    }
    player.selection = prop;
    ng_world_put_player(world, &player);
    return true;
}

/// Hands the selected prop, at `pose`, to `handle`; NG_HANDLE_NONE lets go of it.
static void set_hold(ng_world *world, ng_player player, ng_handle handle, uint32_t grab, ng_pose pose)
{
    const bool held = handle != NG_HANDLE_NONE;
    ng_prop prop = *ng_world_prop(world, player.selection);
    prop.pose = pose;
    prop.holder = held ? player.number : 0;
    ng_world_put_prop(world, prop);
    ng_world_put_widget(world, (ng_widget){.owner = player.number,
                                           .handle = held ? handle : player.held,
                                           .target = prop.id,
                                           .held = held,
                                           .grab = grab});
    player.held = handle;
    ng_world_put_player(world, &player);
}

static bool grab(ng_world *world, ng_player player, const ng_event *event)
{
    const ng_prop *prop = ng_world_prop(world, player.selection);
    if (prop == NULL || prop->holder != 0 || ng_world_widget(world, player.number, event->handle) == NULL)
        return false;
    set_hold(world, player, event->handle, event->grab, prop->pose);
    return true;
}

static bool let_go(ng_world *world, ng_player player, int32_t amount)
{
    if (player.held == NG_HANDLE_NONE)
        return false;
    const ng_pose pose = ng_handle_apply(player.held, amount, ng_world_prop(world, player.selection)->pose);
    set_hold(world, player, NG_HANDLE_NONE, 0, pose);
    return true;
}

static bool leave(ng_world *world, ng_player player)
{
    if (!select_prop(world, player, (ng_id){0}))
        return false;
    ng_world_remove_player(world, player.number);
    return true;
}

bool ng_world_apply(ng_world *world, const ng_event *event)
{
    const ng_player *player = ng_world_player(world, event->player);
    switch (event->type) {
    case NG_EVENT_JOIN:
        return join(world, event);
    case NG_EVENT_SPAWN:
        return spawn(world, event);
    case NG_EVENT_LEAVE:
        return player != NULL && leave(world, *player);
    case NG_EVENT_SELECT:
        return player != NULL && select_prop(world, *player, event->prop);
    case NG_EVENT_GRAB:
        return player != NULL && grab(world, *player, event);
    case NG_EVENT_RELEASE:
        return player != NULL && let_go(world, *player, event->amount);
    case NG_EVENT_CANCEL:
        return player != NULL && let_go(world, *player, 0);
    default:
        return false;
    }
}

void ng_world_describe(const ng_world *world, ng_events *events)
{
    for (size_t i = 0; i < world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(world, i);
        NG_PUSH(*events,
                (ng_event){.type = NG_EVENT_SPAWN, .prop = prop->id, .kind = prop->kind, .pose = prop->pose});
    }
    for (size_t i = 0; i < world->players.count; i++) {
        const ng_player *player = ng_world_player_at(world, i);
        const uint32_t number = player->number;
        const uint32_t tick = player->status.tick;
        NG_PUSH(*events, (ng_event){NG_EVENT_JOIN, number, tick, .name = player->name});
        if (ng_id_is_set(player->selection))
            NG_PUSH(*events, (ng_event){NG_EVENT_SELECT, number, tick, .prop = player->selection});
        if (player->held != NG_HANDLE_NONE)
            NG_PUSH(*events, (ng_event){NG_EVENT_GRAB, number, tick, .handle = player->held,
                                        .grab = ng_world_widget(world, number, player->held)->grab});
    }
}
