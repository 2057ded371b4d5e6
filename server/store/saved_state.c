#include "server/store/saved_state.h"

#include "server/store/tables/world_rows.h"
#include "shared/map/compile/source.h"
#include "shared/net/protocol/reliable_messages.h"

#include <time.h>

/// The changes are packed too once they take this many bytes, and half as many as the rest.
#define LEAST_REPACKED 65536

/// In order of id. The caller frees the items.
static ng_prop_list unpack(const ng_saved_state *saved_state)
{
    ng_prop_list props = {0};
    ng_events events = {0};
    for (size_t used = 0; used < saved_state->packed.count; ng_events_clear(&events)) {
        used += ng_event_read(&events, saved_state->packed.items + used, saved_state->packed.count - used);
        const ng_props some = events.items[0].props;
        for (size_t i = 0; i < some.count; i++)
            if (ng_table_find(&saved_state->recent, ng_id_key(some.items[i].id)) == NULL)
                NG_PUSH(props, some.items[i]);
    }
    ng_events_free(&events);
    for (size_t i = 0; i < saved_state->recent.count; i++) {
        const ng_prop *prop = ng_table_at(&saved_state->recent, i);
        if (prop->kind != NG_NO_KIND)
            NG_PUSH(props, *prop);
    }
    NG_SORT(props, ng_id_compare);
    return props;
}

static ng_bytes pack(const ng_prop_list *props)
{
    ng_bytes packed = {0};
    for (size_t first = 0; first < props->count; first += NG_MAX_SELECTION) {
        const size_t left = props->count - first;
        const ng_props some = {props->items + first, left < NG_MAX_SELECTION ? left : NG_MAX_SELECTION};
        ng_event_write((ng_event){NG_EVENT_EDIT, .props = some}, &packed);
    }
    return packed;
}

static void repack_if_due(ng_saved_state *saved_state)
{
    const size_t size = saved_state->recent.count * sizeof(ng_prop);
    if (size < LEAST_REPACKED || size < saved_state->packed.count / 2)
        return;
    const ng_prop_list props = unpack(saved_state);
    free(saved_state->packed.items);
    ng_table_free(&saved_state->recent);
    saved_state->packed = pack(&props);
    free(props.items);
}

static void put_member(ng_saved_state *saved_state, const ng_member *member)
{
    if (ng_key_is_set(&member->token))
        *(ng_member *)ng_table_put(&saved_state->members, member->number) = *member;
    else
        ng_table_remove(&saved_state->members, member->number);
}

ng_saved_state ng_saved_state_of(const ng_contents *contents)
{
    ng_saved_state saved_state = {pack(&contents->props), NG_TABLE_OF(ng_prop), NG_TABLE_OF(ng_member),
                                  .counters = contents->counters};
    NG_EACH (const ng_member, member, contents->members)
        put_member(&saved_state, member);
    ng_bans_copy(&saved_state.bans, &contents->bans);
    return saved_state;
}

void ng_saved_state_free(ng_saved_state *saved_state)
{
    free(saved_state->packed.items);
    ng_table_free(&saved_state->recent);
    ng_table_free(&saved_state->members);
    free(saved_state->bans.items);
}

void ng_saved_state_apply(ng_saved_state *saved_state, const ng_batch *batch)
{
    for (size_t i = 0; i < batch->props.count; i++)
        *(ng_prop *)ng_table_put(&saved_state->recent, batch->props.keys[i]) =
            ((const ng_change *)ng_table_at(&batch->props, i))->after;
    repack_if_due(saved_state);
    for (size_t i = 0; i < batch->members.count; i++)
        put_member(saved_state, ng_table_at(&batch->members, i));
    if (batch->has_bans)
        ng_bans_copy(&saved_state->bans, &batch->bans);
    saved_state->counters = batch->counters;
}

static bool has_same_props(const ng_saved_state *saved_state, ng_prop_list *props)
{
    const ng_prop_list own = unpack(saved_state);
    NG_SORT(*props, ng_id_compare);
    bool is_same = own.count == props->count;
    for (size_t i = 0; is_same && i < own.count; i++)
        is_same = ng_prop_equal(&own.items[i], &props->items[i]);
    free(own.items);
    return is_same;
}

/// The last turn stands for the members, since it grows whenever one of them changes.
static bool has_same_people(const ng_saved_state *saved_state, const ng_contents *contents)
{
    bool is_same = contents->counters.last_turn == saved_state->counters.last_turn &&
                   contents->bans.count == saved_state->bans.count;
    for (size_t i = 0; is_same && i < saved_state->bans.count; i++)
        is_same = contents->bans.items[i].host == saved_state->bans.items[i].host &&
                  ng_key_equal(&contents->bans.items[i].token, &saved_state->bans.items[i].token);
    return is_same;
}

bool ng_saved_state_check(const ng_saved_state *saved_state, ng_prop_rows rows)
{
    ng_contents contents = {0};
    ng_level *level = ng_world_rows_read_level(rows.db);
    const bool is_same =
        level != NULL && ng_level_has_same_map(level, rows.level) && ng_world_rows_read(rows, &contents) &&
        has_same_props(saved_state, &contents.props) && has_same_people(saved_state, &contents);
    ng_level_destroy(level);
    ng_contents_free(&contents);
    return is_same || ng_database_refuse(rows.db, "it holds another world");
}

bool ng_saved_state_write(const ng_saved_state *saved_state, ng_prop_rows rows)
{
    const ng_prop_list props = unpack(saved_state);
    const ng_batch people = {.members = saved_state->members,
                             .has_bans = true,
                             .bans = saved_state->bans,
                             .counters = saved_state->counters};
    const bool is_written = ng_world_rows_create(rows, &props, &saved_state->counters) &&
                            ng_world_rows_write_batch(rows, &people) &&
                            ng_prop_rows_note_lost_edits(rows.db, NG_EVERY_PLAYER, time(NULL));
    free(props.items);
    return is_written;
}
