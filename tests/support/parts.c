#include "tests/support/parts.h"

#include "shared/session/replicate/history_download.h"
#include "shared/sim/edit/action.h"
#include "shared/sim/edit/step.h"
#include "shared/sim/world/player_state.h"
#include "tests/support/levels.h"

ng_blob_id with_part(ng_blobs *blobs, ng_blob_id id, const char *name, const char *value)
{
    const ng_blob_part part = {ng_text_of(name), value != NULL ? ng_text_of(value) : (ng_text){0}};
    CHECK(ng_blobs_set(blobs, &id, part), "'%s' was not set", name);
    return id;
}

/// The hash takes eight bytes at a time, so the second eight can cancel a difference in the first.
ng_blob_id add_colliding_blobs(ng_blobs *first, ng_blobs *second)
{
    const uint64_t head = 0x0114006100000000U; // a part "a" with a value of 20 bytes
    const uint64_t increment = 0x9e3779b97f4a7c15U;
    const uint64_t words[2][3] = {
        {htobe64(head), 0},
        {htobe64(head + 1), htobe64((ng_hash(0, head) + increment) ^ (ng_hash(0, head + 1) + increment))}};
    ng_blob_id ids[2];
    cr_assert(ng_blobs_add(first, (ng_blob){(const uint8_t *)words[0], sizeof(words[0])}, &ids[0]) &&
              ng_blobs_add(second, (ng_blob){(const uint8_t *)words[1], sizeof(words[1])}, &ids[1]));
    cr_assert_eq(ids[0], ids[1]);
    return ids[0];
}

bool has_exactly_its_blobs(const ng_world *world)
{
    ng_blobs used = {0};
    size_t missing = 0;
    for (size_t i = 0; i < world->props.count; i++)
        missing += !ng_blobs_copy(&used, &world->blobs, ng_world_prop_at(world, i)->data);
    for (size_t i = 0; i < world->last_editors_by_id.count; i++) {
        const ng_last_editors *last = ng_table_at(&world->last_editors_by_id, i);
        missing += !ng_blobs_copy(&used, &world->blobs, last->part_editors);
    }
    for (size_t i = 0; i < world->undo_steps.count; i++) {
        const ng_undo_step *step = *(const ng_undo_step **)ng_table_at(&world->undo_steps, i);
        for (size_t j = 0; j < step->count; j++)
            missing += !ng_blobs_copy(&used, &world->blobs, step->changes[j].before.data) ||
                       !ng_blobs_copy(&used, &world->blobs, step->changes[j].after.data);
    }
    const bool is_exact = missing == 0 && used.size == world->blobs.size;
    ng_blobs_free(&used);
    return is_exact;
}

room room_open(uint32_t props)
{
    room r = {floor_level()};
    for (uint32_t player = 0; player <= ROOM_PLAYERS; player++) {
        r.worlds[player] = ng_world_create(r.level);
        r.worlds[player]->undo_owner = player;
        const ng_action join = {NG_ACTION_JOIN, .join = {&(ng_name){"p"}, 1}};
        if (player > 0)
            ng_step(r.worlds[0], player, &(ng_command){.action = join}, &r.events);
    }
    for (uint32_t serial = 1; serial <= props; serial++) {
        const ng_prop prop = {{0, serial}, .pose = {{0, (int32_t)serial * 4096, 0}, NG_NO_ROTATION}};
        ng_step(r.worlds[0], 0, &(ng_command){.action = ng_spawn_action(&prop)}, &r.events);
    }
    room_send(&r);
    return r;
}

void room_close(room *r)
{
    for (size_t i = 0; i < NG_COUNT(r->worlds); i++)
        ng_world_destroy(r->worlds[i]);
    ng_events_free(&r->events);
    ng_level_destroy(r->level);
}

static void receive(const room *r, uint32_t player, const ng_bytes *bytes)
{
    ng_world *world = r->worlds[player];
    ng_events events = {0};
    CHECK(ng_events_read(&events, bytes->items, bytes->count), "the events were not read");
    NG_EACH (const ng_event, event, events)
        CHECK(ng_world_apply(world, event), "player %u refused an event of type %d", player, event->type);
    ng_events_free(&events);
    const ng_player_state own = ng_world_player_state(r->worlds[0], player);
    ng_world_put_player_state(world, player, &own);
    CHECK(world->hash == r->worlds[0]->hash, "player %u has another world", player);
    CHECK(has_exactly_its_blobs(world), "player %u has the wrong blobs", player);
}

size_t room_send(room *r)
{
    ng_bytes bytes = {0};
    NG_EACH (const ng_event, event, r->events)
        ng_event_write(*event, &bytes);
    ng_events_clear(&r->events);
    CHECK(has_exactly_its_blobs(r->worlds[0]), "the server has the wrong blobs");
    for (uint32_t player = 1; player <= ROOM_PLAYERS; player++)
        receive(r, player, &bytes);
    free(bytes.items);
    return bytes.count;
}

void room_rejoin(room *r, uint32_t player)
{
    ng_world_destroy(r->worlds[player]);
    r->worlds[player] = ng_world_create(r->level);
    r->worlds[player]->undo_owner = player;
    ng_bytes baseline = ng_world_write_events(r->worlds[0]);
    ng_history_download download = {0};
    CHECK(
        ng_history_download_advance(&download, r->worlds[0], player, &(ng_bytes){0}, 0, &(size_t){SIZE_MAX}),
        "the history is not whole");
    ng_bytes_append(&baseline, download.bytes.items, download.bytes.count);
    receive(r, player, &baseline);
    free(baseline.items);
    free(download.bytes.items);
}

void step_set_part(const ng_step_context *context, ng_ids ids, const char *name, const char *value)
{
    ng_blobs made = {.outer = &context->world->blobs};
    ng_prop *props = ng_alloc(ids.count, sizeof(*props));
    size_t count = 0;
    for (size_t i = 0; i < ids.count; i++) {
        const ng_prop *old = ng_world_prop(context->world, ids.items[i]);
        props[count] = *old;
        props[count].data = with_part(&made, old->data, name, value);
        count += props[count].data != old->data;
    }
    if (count > 0)
        ng_step_edit(context, NG_EDIT_NEW, (ng_props){props, count, &made});
    free(props);
    ng_blobs_free(&made);
}

ng_command room_command(const room *r, uint32_t player, ng_action_type type)
{
    const ng_world *world = r->worlds[player];
    return (ng_command){.input = ng_world_player(world, player)->status.input,
                        .action = {type, .subject = ng_step_subject(world, player, type)}};
}

void step_grab(const ng_step_context *context, ng_ids ids)
{
    ng_step_select(context, NG_CHOICE_REPLACE, ids);
    ng_step_emit(context,
                 (ng_event){NG_EVENT_GRAB, .handle = NG_HANDLE_MOVE_X, .gizmo_frame.axes = NG_NO_ROTATION});
}

void step_release(const ng_step_context *context, int32_t steps)
{
    ng_step_emit(context, (ng_event){NG_EVENT_RELEASE, .delta = {{steps}}});
}
