#include "shared/sim/edit/step_context.h"

#include "shared/base/hash.h"
#include "shared/sim/events/hold.h"

#include <assert.h>

ng_player ng_step_player(const ng_step_context *context)
{
    return *ng_world_player(context->world, context->number);
}

void ng_step_set_status(const ng_step_context *context, const ng_status *status)
{
    ng_player player = ng_step_player(context);
    player.status = *status;
    ng_world_put_player(context->world, &player);
}

void ng_step_record(const ng_step_context *context, const ng_event *event)
{
    if (context->events != NULL) // first, since applying it may free the lists that it points to
        ng_events_add(context->events, event);
    const bool applied = ng_world_apply(context->world, event);
    assert(applied);
    (void)applied;
}

/// Where a prop that is only selected stands may be news from someone else, and is no part of it.
static uint32_t digest(const ng_world *world, const ng_player *player, const ng_event *event)
{
    uint64_t hash = ng_hash(player->status.outcome, event->type);
    for (size_t i = 0; i < event->ids.count; i++)
        hash = ng_hash(hash, ng_id_key(event->ids.items[i]));
    for (size_t i = 0; i < event->props.count; i++)
        hash = ng_hash(hash, ng_prop_hash(world->level, &event->props.items[i]));
    const ng_ids held = ng_held_by(world, player);
    for (size_t i = 0; i < held.count; i++) {
        const ng_prop live = ng_world_live(world, ng_world_prop(world, held.items[i]));
        hash = ng_hash(hash, ng_prop_hash(world->level, &live));
    }
    return (uint32_t)hash;
}

void ng_step_emit(const ng_step_context *context, ng_event event)
{
    ng_player player = ng_step_player(context);
    event.player = context->number;
    event.tick = player.status.tick;
    player.status.outcome = digest(context->world, &player, &event);
    if (event.type == NG_EVENT_RELEASE || event.type == NG_EVENT_EDIT)
        player.status.blocked_step = 0;
    ng_world_put_player(context->world, &player);
    ng_step_record(context, &event);
}

void ng_step_refuse(const ng_step_context *context, ng_refusal reason, uint32_t detail)
{
    ng_status status = ng_step_player(context).status;
    status.notice = (ng_notice){status.notice.count + 1, reason, detail};
    ng_step_set_status(context, &status);
}

void ng_step_select(const ng_step_context *context, ng_choice choice, ng_ids ids)
{
    const ng_ids old = ng_selection_of(context->world, context->number);
    const bool is_same =
        choice == NG_CHOICE_REPLACE
            ? ids.count == old.count &&
                  (ids.count == 0 || (ids.count == 1 && ng_id_equal(ids.items[0], old.items[0])))
            : ids.count == 0;
    if (!is_same)
        ng_step_emit(context, (ng_event){NG_EVENT_SELECT, .ids = ids, .choice = choice});
}

bool ng_step_edit(const ng_step_context *context, ng_edit_cause cause, ng_props props)
{
    size_t count = context->world->props.count;
    for (size_t i = 0; i < props.count; i++)
        count +=
            props.items[i].kind != NG_NO_KIND && ng_world_prop(context->world, props.items[i].id) == NULL;
    if (count > NG_MAX_PROPS || !ng_world_can_commit(context->world, props)) {
        ng_step_refuse(context, NG_REFUSED_WORLD_FULL, 0);
        return false;
    }
    ng_step_emit(context, (ng_event){NG_EVENT_EDIT, .props = props, .cause = cause});
    return true;
}

ng_id ng_step_take_ids(const ng_step_context *context, size_t count)
{
    ng_status status = ng_step_player(context).status;
    const ng_id first = {context->number, status.next_serial};
    // The count stops at its limit, where wrapping would bring old ids round again.
    const bool has_room = UINT32_MAX - status.next_serial >= count;
    status.next_serial += has_room ? (uint32_t)count : 0;
    ng_step_set_status(context, &status);
    return has_room ? first : (ng_id){0};
}

void ng_step_cancel(const ng_step_context *context)
{
    if (ng_is_holding(ng_world_player(context->world, context->number)))
        ng_step_emit(context, (ng_event){.type = NG_EVENT_CANCEL});
}
