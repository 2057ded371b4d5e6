#include "shared/sim/events/event.h"

#include "shared/sim/events/brush_drag.h"
#include "shared/sim/events/hold.h"
#include "shared/sim/parents/hierarchy.h"

#include <string.h>

/// More than any server has, though its host may go past the players' limit.
#define MOST_RECEIVED_BLOB_BYTES (4 * NG_MOST_BLOB_BYTES)

static void *copy_of(ng_pool *pool, const void *items, size_t size)
{
    return size > 0 ? memcpy(ng_pool_take(pool, size), items, size) : NULL;
}

void ng_events_add(ng_events *events, const ng_event *event)
{
    ng_event copy = *event;
    copy.ids.items = copy_of(&events->pool, event->ids.items, event->ids.count * sizeof(ng_id));
    copy.props.items = copy_of(&events->pool, event->props.items, event->props.count * sizeof(ng_prop));
    copy.props.blobs = NULL;
    copy.pack.bytes = copy_of(&events->pool, event->pack.bytes, event->pack.size);
    if (event->type == NG_EVENT_HISTORY) {
        copy.history.changes =
            copy_of(&events->pool, event->history.changes, event->history.count * sizeof(ng_history_change));
        copy.history.blobs = NULL;
    }
    if (event->type == NG_EVENT_POST)
        copy.post.text.start = copy_of(&events->pool, event->post.text.start, event->post.text.length);
    NG_PUSH(*events, copy);
}

void ng_events_clear(ng_events *events)
{
    NG_EACH (ng_event, event, *events) {
        ng_pool_give(&events->pool, event->ids.items);
        ng_pool_give(&events->pool, event->props.items);
        ng_pool_give(&events->pool, event->pack.bytes);
        if (event->type == NG_EVENT_HISTORY)
            ng_pool_give(&events->pool, event->history.changes);
        if (event->type == NG_EVENT_POST)
            ng_pool_give(&events->pool, event->post.text.start);
    }
    events->count = 0;
}

void ng_events_free(ng_events *events)
{
    ng_events_clear(events);
    ng_pool_free(&events->pool);
    ng_free(events->items);
}

/// The prop's data, to patch against; 0 if `blobs` gives that id to other bytes.
static ng_blob_id base_of(const ng_world *world, const ng_blobs *blobs, ng_id id)
{
    const ng_blob_id data = ng_world_prop_or_none(world, id).data;
    return ng_blobs_can_copy(&world->blobs, blobs, data) ? data : 0;
}

static void pack_edit(const ng_world *world, const ng_event *event, ng_packer *packer)
{
    const ng_blobs *blobs = ng_world_blobs_or(world, event->props.blobs);
    bool has_begun = false;
    for (const ng_prop *prop = event->props.items; prop < event->props.items + event->props.count; prop++) {
        const ng_blob_id base = prop->data != 0 ? base_of(world, blobs, prop->id) : 0;
        if (prop->data == base)
            continue;
        // Duplicates have the blobs of the selection.
        const ng_ids selection = has_begun ? (ng_ids){0} : ng_selection_with_members(world, event->player);
        for (size_t i = 0; i < selection.count; i++)
            ng_packer_assume(packer, ng_world_prop(world, selection.items[i])->data);
        has_begun = true;
        ng_packer_add(packer, blobs, prop->data, base);
    }
}

static void pack_history(const ng_world *world, const ng_history_part *part, ng_packer *packer)
{
    const ng_blobs *blobs = ng_world_blobs_or(world, part->blobs);
    for (size_t i = 0; (blobs->size > 0 || blobs->outer != NULL) && i < part->count; i++) {
        const ng_change *change = &part->changes[i].change;
        const ng_blob_id now = base_of(world, blobs, change->after.id);
        ng_packer_add(packer, blobs, change->before.data, now);
        ng_packer_add(packer, blobs, change->after.data, now != 0 ? now : change->before.data);
        ng_packer_add(packer, blobs, part->changes[i].part_editors, 0);
    }
}

ng_event ng_event_packed(const ng_world *world, ng_event event, ng_packer *packer)
{
    if (event.type == NG_EVENT_EDIT && event.props.count > 0)
        pack_edit(world, &event, packer);
    else if (event.type == NG_EVENT_HISTORY)
        pack_history(world, &event.history, packer);
    event.pack = ng_packer_result(packer);
    return event;
}

static bool apply_join(ng_world *world, const ng_event *event)
{
    if (event->player == 0 || ng_world_player(world, event->player) != NULL)
        return false;
    const ng_view view = world->level->start_view;
    const ng_input_state input = {.view = view,
                                  .aim = ng_aim_from(ng_view_basis(view).axis[0]),
                                  .widget_scale = NG_WIDGET_SCALE_ONE / 8,
                                  .tool.reach = NG_DEFAULT_REACH};
    ng_world_put_player(world, &(ng_player){.number = event->player,
                                            .name = event->name,
                                            .status = {.eye = world->level->start_eye, .input = input}});
    return true;
}

static bool apply_leave(ng_world *world, uint32_t player)
{
    ng_world_put_widget(world, player, NULL);
    ng_world_remove_player(world, player);
    return true;
}

static bool can_grab(const ng_world *world, const ng_player *player)
{
    const ng_handle handle = player->hold.handle;
    if (ng_is_dragging_data(player)) // its entity may have been deleted since, which the release finds out
        return handle != NG_HANDLE_NONE && handle != NG_HANDLE_CARRY && ng_id_is_set(player->control);
    const ng_ids targets = ng_hold_targets(world, player);
    const bool is_on_part = ng_part_grab_type(player->part) != NG_GRAB_WHOLE;
    if (handle == NG_HANDLE_NONE || targets.count == 0 ||
        (handle == NG_HANDLE_CARRY && ng_selection_of(world, player->number).count > 1) ||
        targets.count > NG_MAX_EDIT ||
        (ng_handle_is_control(handle) || is_on_part) != ng_id_is_set(player->control) ||
        (is_on_part && handle > NG_HANDLE_LAST_OF_SELECTION))
        return false;
    for (size_t i = 0; i < targets.count; i++) {
        const ng_prop *prop = ng_world_prop(world, targets.items[i]);
        if (prop == NULL || prop->holder != 0 ||
            (ng_handle_is_control(handle) && ng_id_equal(prop->id, player->control) &&
             ng_control_handle(world->level, prop) != handle))
            return false;
    }
    return true;
}

static bool grab(ng_world *world, ng_player player, const ng_event *event)
{
    player.hold = (ng_hold){.handle = event->handle, .grab = event->grab};
    player.gizmo_frame = event->gizmo_frame;
    player.control = event->control;
    player.part = event->part;
    if (!can_grab(world, &player))
        return false;
    const ng_ids targets = ng_hold_targets(world, &player);
    for (size_t i = 0; i < targets.count; i++) {
        ng_prop prop = *ng_world_prop(world, targets.items[i]);
        prop.holder = player.number;
        ng_world_put_prop(world, prop);
    }
    ng_world_put_player(world, &player);
    return true;
}

static ng_prop dragged_prop(const ng_world *world, const ng_player *holder, const ng_brush_drag *drag,
                            ng_prop prop, ng_blobs *blobs)
{
    if (ng_prop_is_brush(&prop)) {
        ng_brush_drag_apply(world, drag, blobs, &prop);
        return prop;
    }
    prop = ng_hold_apply(world->level, holder, prop);
    const ng_prop *parent = ng_world_parent(world, &prop);
    if (parent != NULL)
        ng_attachment_update(world->level, blobs, parent, &prop);
    return prop;
}

/// The children that only follow their parents are no part of the undo step.
static bool end_hold(ng_world *world, ng_player player, ng_drag_delta delta)
{
    player.hold.delta = delta;
    const ng_ids targets = ng_hold_targets(world, &player);
    ng_prop *props = ng_pool_take(&world->pool, targets.count * sizeof(*props));
    const ng_brush_drag drag =
        world->brush_rows > 0 ? ng_brush_drag_of(world, &player) : (ng_brush_drag){.is_still = true};
    ng_blobs blobs = {.outer = &world->blobs};
    size_t count = 0;
    size_t first_child = targets.count; // they fill the end of `props`
    for (size_t i = 0; i < targets.count; i++) {
        const ng_prop *prop = ng_world_prop(world, targets.items[i]);
        if (prop->holder != player.number) // the host has added it to an entity or a parent since
            continue;
        if (ng_held_parent(world, prop) != NULL)
            props[--first_child] = *prop;
        else
            props[count++] = dragged_prop(world, &player, &drag, *prop, &blobs);
    }
    player.hold = (ng_hold){0};
    player.control = (ng_id){0};
    player.part = 0;
    ng_world_put_player(world, &player);
    ng_world_commit(world, player.number, NG_EDIT_NEW, (ng_props){props, count, &blobs});
    for (size_t i = first_child; i < targets.count; i++) {
        ng_prop child = *ng_world_prop(world, props[i].id);
        child.holder = 0;
        ng_world_put_prop(world, child);
    }
    ng_blobs_free(&blobs);
    ng_pool_give(&world->pool, props);
    return true;
}

static bool edit(ng_world *world, const ng_event *event)
{
    if (!ng_world_can_commit(world, event->props))
        return false;
    ng_world_commit(world, event->player, event->cause, event->props);
    return true;
}

static bool apply_history_part(ng_world *world, const ng_history_part *part)
{
    if (!ng_history_part_fits(world, part))
        return false;
    ng_history_part_apply(world, part);
    return true;
}

static bool apply_unpacked(ng_world *world, const ng_event *event)
{
    const ng_player *player = ng_world_player(world, event->player);
    const bool is_holding = player != NULL && ng_is_holding(player);
    const bool is_idle = player != NULL && !is_holding;
    switch (event->type) {
    case NG_EVENT_JOIN:
        return apply_join(world, event);
    case NG_EVENT_LEAVE:
        return is_idle && apply_leave(world, event->player);
    case NG_EVENT_SELECT:
        return is_idle && ng_selection_change(world, event->player, event->choice, event->ids);
    case NG_EVENT_GRAB:
        return is_idle && grab(world, *player, event);
    case NG_EVENT_RELEASE:
        return is_holding && end_hold(world, *player, event->delta);
    case NG_EVENT_CANCEL:
        return is_holding && end_hold(world, *player, (ng_drag_delta){{0}});
    case NG_EVENT_EDIT:
        return (is_idle || event->player == 0) && edit(world, event);
    case NG_EVENT_PIVOT:
        return is_idle && ng_selection_set_pivot(world, event->player, event->gizmo_frame.pivot);
    case NG_EVENT_HISTORY:
        return player != NULL && event->history.player == event->player &&
               apply_history_part(world, &event->history);
    default:
        return event->type == NG_EVENT_POST;
    }
}

bool ng_world_unpack(const ng_world *world, ng_pack pack, ng_blobs *blobs)
{
    blobs->outer = &world->blobs;
    return world->blobs.size <= MOST_RECEIVED_BLOB_BYTES && ng_unpack(pack, blobs);
}

bool ng_world_apply(ng_world *world, const ng_event *event)
{
    if (event->pack.size == 0)
        return apply_unpacked(world, event);
    ng_blobs blobs = {0};
    ng_event unpacked = *event;
    *(event->type == NG_EVENT_HISTORY ? &unpacked.history.blobs : &unpacked.props.blobs) = &blobs;
    const bool is_applied = ng_world_unpack(world, event->pack, &blobs) && apply_unpacked(world, &unpacked);
    ng_blobs_free(&blobs);
    return is_applied;
}

void ng_describe_props(ng_props props, ng_event_listener *listener, void *context)
{
    ng_packer packer = {0};
    for (size_t i = 0, last = 0; i < props.count; i++) {
        if (props.items[i].data == 0)
            continue;
        ng_packer_add(&packer, props.blobs, props.items[i].data, last < i ? props.items[last].data : 0);
        last = i;
    }
    listener(context, &(ng_event){NG_EVENT_EDIT, .props = props, .pack = ng_packer_result(&packer)});
    ng_packer_free(&packer);
}

void ng_world_describe_props(const ng_world *world, size_t first, size_t end, ng_event_listener *listener,
                             void *context)
{
    ng_prop *props =
        ng_alloc(end - first < NG_MAX_SELECTION ? end - first : NG_MAX_SELECTION, sizeof(*props));
    while (first < end) {
        size_t count = 0;
        bool is_in_order = true;
        for (; count < NG_MAX_SELECTION && first < end; count++) {
            props[count] = *ng_world_prop_at(world, first++);
            is_in_order =
                is_in_order && (count == 0 || ng_id_key(props[count - 1].id) < ng_id_key(props[count].id));
        }
        if (!is_in_order)
            qsort(props, count, sizeof(*props), ng_id_compare);
        ng_describe_props((ng_props){props, count, &world->blobs}, listener, context);
    }
    ng_free(props);
}

void ng_world_describe_players(const ng_world *world, ng_event_listener *listener, void *context)
{
    for (size_t i = 0; i < world->players.count; i++) {
        const ng_player *player = ng_world_player_at(world, i);
        const ng_widget *widget = ng_world_widget(world, player->number);
        const uint32_t number = player->number;
        const uint32_t tick = player->status.tick;
        listener(context, &(ng_event){NG_EVENT_JOIN, number, tick, .name = player->name});
        if (widget != NULL) {
            listener(context,
                     &(ng_event){NG_EVENT_SELECT, number, tick, .ids = {widget->targets, widget->count}});
            listener(context,
                     &(ng_event){NG_EVENT_SELECT, number, tick, {&widget->lead, 1}, .choice = NG_CHOICE_ADD});
            listener(context, &(ng_event){NG_EVENT_PIVOT, number, tick,
                                          .gizmo_frame.pivot = widget->gizmo_frame.pivot});
        }
        if (ng_is_holding(player))
            listener(context, &(ng_event){NG_EVENT_GRAB, number, tick, .handle = player->hold.handle,
                                          .grab = player->hold.grab, .gizmo_frame = player->gizmo_frame,
                                          .control = player->control, .part = player->part});
    }
}
