#include "shared/sim/edit/step_context.h"

#include "shared/base/hash.h"
#include "shared/sim/events/handles.h"
#include "shared/sim/events/hold.h"
#include "shared/sim/parents/hierarchy_edit.h"
#include "shared/sim/world/world_brushes.h"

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
    if (context->events != NULL) { // first, since applying it may free the lists that it points to
        ng_packer packer = {0};
        const ng_event packed = ng_event_packed(context->world, *event, &packer);
        ng_events_add(context->events, &packed);
        ng_packer_free(&packer);
    }
    const bool applied = ng_world_apply(context->world, event);
    assert(applied);
    (void)applied;
}

static uint64_t digest_pose(uint64_t hash, const ng_world *world, ng_prop prop)
{
    return ng_hash(hash, ng_prop_hash_but_data(world->level, prop));
}

static uint64_t digest_edit(uint64_t hash, const ng_world *world, const ng_prop *prop, const ng_blobs *blobs)
{
    const ng_prop *now = prop->kind != NG_NO_KIND ? ng_world_prop(world, prop->id) : NULL;
    if (now == NULL || now->data == prop->data)
        return digest_pose(hash, world, *prop);
    ng_bytes patch = {0};
    ng_blob_diff(ng_blobs_get(&world->blobs, now->data), ng_blobs_get(blobs, prop->data), &patch);
    hash = ng_hash_bytes(ng_hash(hash, ng_id_key(prop->id)), patch.items, patch.count);
    ng_free(patch.items);
    return ng_changes_only_data(now, prop) ? hash : digest_pose(hash, world, *prop);
}

/// Covers only the parts that the event touches: other players may have changed the rest meanwhile.
static uint32_t digest(const ng_world *world, const ng_player *player, const ng_event *event)
{
    uint64_t hash = ng_hash(player->status.outcome, event->type);
    for (size_t i = 0; i < event->ids.count; i++)
        hash = ng_hash(hash, ng_id_key(event->ids.items[i]));
    for (size_t i = 0; i < event->props.count; i++)
        hash = digest_edit(hash, world, &event->props.items[i], ng_world_blobs_or(world, event->props.blobs));
    const ng_ids held = ng_held_by(world, player);
    for (size_t i = 0; i < held.count; i++)
        hash = digest_pose(hash, world, ng_world_live(world, ng_world_prop(world, held.items[i])));
    if (held.count > 0 && !ng_handle_is_control(player->hold.handle) &&
        ng_world_widget(world, player->number)->has_brushes)
        for (size_t i = 0; i < NG_COUNT(player->hold.delta.values);
             i++) // their poses do not show their shapes
            hash = ng_hash(hash, (uint32_t)player->hold.delta.values[i]);
    return (uint32_t)hash;
}

void ng_step_emit(const ng_step_context *context, ng_event event)
{
    ng_player player = ng_step_player(context);
    event.player = context->number;
    event.tick = player.status.tick;
    player.status.outcome = digest(context->world, &player, &event);
    if (event.type == NG_EVENT_SELECT)
        player.status.bone = NG_ROOT_BONE;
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

/// Why the world cannot take these props, if it cannot.
static ng_notice check_edit(const ng_world *world, ng_props props)
{
    if (props.count > NG_MAX_EDIT)
        return (ng_notice){.reason = NG_REFUSED_TOO_MANY_CHILDREN};
    size_t count = world->props.count;
    size_t new_bytes = 0;
    for (size_t i = 0; i < props.count; i++) {
        const ng_prop *prop = &props.items[i];
        const ng_prop *now = ng_world_prop(world, prop->id);
        if (now != NULL && now->holder != 0 && !ng_changes_only_data(now, prop))
            return (ng_notice){.reason = NG_REFUSED_HELD, .detail = now->holder};
        const ng_prop *parent = ng_world_entity_of(world, prop);
        if (parent != NULL && parent->holder != 0)
            return (ng_notice){.reason = NG_REFUSED_HELD, .detail = parent->holder};
        count += prop->kind != NG_NO_KIND && now == NULL;
        new_bytes += ng_blobs_has(&world->blobs, prop->data) ? 0 : ng_blobs_get(props.blobs, prop->data).size;
    }
    if (count > NG_MAX_PROPS)
        return (ng_notice){.reason = NG_REFUSED_WORLD_FULL};
    if (new_bytes > 0 && world->blobs.size + new_bytes > NG_MOST_BLOB_BYTES)
        return (ng_notice){.reason = NG_REFUSED_DATA_FULL, .detail = NG_MOST_BLOB_BYTES >> 20};
    return (ng_notice){.reason =
                           ng_world_can_commit(world, props) ? NG_REFUSED_NOTHING : NG_REFUSED_INVALID_EDIT};
}

bool ng_step_is_vetoed(const ng_step_context *context, ng_edit_cause cause, ng_props props)
{
    const ng_level_host *host = context->world->level->host;
    const uint32_t veto = host != NULL && host->veto != NULL
                              ? host->veto(host->veto_context, context->world, context->number, cause, props)
                              : 0;
    if (veto == 0)
        return false;
    ng_status status = ng_step_player(context).status;
    status.vetoes++;
    status.veto = veto;
    status.vetoed = props.items[0].id;
    ng_step_set_status(context, &status);
    return true;
}

static bool make_edit(const ng_step_context *context, ng_edit_cause cause, ng_props props, ng_notice refusal)
{
    refusal = refusal.reason != NG_REFUSED_NOTHING ? refusal : check_edit(context->world, props);
    if (refusal.reason != NG_REFUSED_NOTHING) {
        ng_step_refuse(context, refusal.reason, refusal.detail);
        return false;
    }
    if (ng_step_is_vetoed(context, cause, props))
        return false;
    ng_step_emit(context, (ng_event){NG_EVENT_EDIT, .props = props, .cause = cause});
    return true;
}

static ng_notice check_hierarchy(const ng_world *world, ng_props props)
{
    const ng_refusal refusal = ng_edit_check_hierarchy(world, props);
    const uint32_t holder = refusal == NG_REFUSED_NOTHING ? ng_edit_hierarchy_holder(world, props) : 0;
    return (ng_notice){.reason = holder != 0 ? NG_REFUSED_HELD : refusal, .detail = holder};
}

bool ng_step_edit(const ng_step_context *context, ng_edit_cause cause, ng_props props)
{
    const ng_world *world = context->world;
    if (!ng_edit_touches_hierarchy(world, props))
        return make_edit(context, cause, props, (ng_notice){0});
    ng_prop_list whole = {0};
    for (size_t i = 0; i < props.count; i++)
        NG_PUSH(whole, props.items[i]);
    ng_blobs blobs = {.outer = ng_world_blobs_or(world, props.blobs)};
    const bool fits = cause != NG_EDIT_NEW || ng_edit_update_attachments(world, &whole, &blobs);
    props = (ng_props){whole.items, whole.count, &blobs};
    const bool is_made =
        make_edit(context, cause, props,
                  fits ? check_hierarchy(world, props) : (ng_notice){.reason = NG_REFUSED_INVALID_EDIT});
    ng_blobs_free(&blobs);
    ng_free(whole.items);
    return is_made;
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

bool ng_step_refuses_worldspawn(const ng_step_context *context, ng_props props)
{
    for (size_t i = 0; i < props.count; i++) {
        if (ng_prop_kind(context->world->level, &props.items[i])->freedom == NG_FIXED) {
            ng_step_refuse(context, NG_REFUSED_WORLDSPAWN, 0);
            return true;
        }
    }
    return false;
}

void ng_step_cancel(const ng_step_context *context)
{
    if (ng_is_holding(ng_world_player(context->world, context->number)))
        ng_step_emit(context, (ng_event){.type = NG_EVENT_CANCEL});
}
