#include "server/saving.h"

#include <time.h>

void ng_saving_start(ng_server *server)
{
    server->store = server->desc.store;
    server->unsent = ng_batch_make();
}

static void hand_over(ng_server *server)
{
    if (server->store == NULL || server->unsent.revision == 0)
        return;
    server->unsent.counters = server->counters;
    server->unsent.world_hash = server->world->hash;
    ng_store_submit(server->store, &server->unsent);
}

/// NULL if nothing is being saved.
static ng_batch *revise(ng_server *server)
{
    if (server->store == NULL)
        return NULL;
    server->unsent.revision = ++server->revision;
    return &server->unsent;
}

void ng_saving_note_edit(ng_server *server)
{
    const ng_step_result *result = &server->result;
    ng_batch *batch = revise(server);
    if (batch == NULL)
        return;
    const int64_t now = time(NULL);
    NG_EACH (const ng_change, change, result->changes)
        if (!ng_prop_equal(&change->before, &change->after))
            ng_batch_add_edit(batch, &(ng_edit){now, result->player, *change});
}

void ng_saving_log_host_edit(ng_server *server, const ng_change *change)
{
    ng_batch *batch = revise(server);
    if (batch != NULL)
        ng_batch_log_host_edit(batch, &(ng_edit){time(NULL), 0, *change});
}

void ng_saving_note_histories(ng_server *server)
{
    ng_batch *batch = revise(server);
    if (batch != NULL)
        ng_history_batch_add(&batch->histories, &server->result);
}

void ng_saving_note_member(ng_server *server, const ng_member *member)
{
    ng_batch *batch = revise(server);
    if (batch != NULL)
        *(ng_member *)ng_table_put(&batch->members, member->number) = *member;
}

void ng_saving_note_bans(ng_server *server)
{
    ng_batch *batch = revise(server);
    if (batch != NULL)
        ng_batch_set_bans(batch, &server->bans);
}

void ng_saving_note_safety(ng_server *server)
{
    ng_batch *batch = revise(server);
    if (batch == NULL)
        return;
    ng_prop_list props = {0};
    NG_RESERVE(props, server->world->props.count);
    for (; props.count < server->world->props.count; props.count++)
        props.items[props.count] = *ng_world_prop_at(server->world, props.count);
    ng_batch_set_safety(batch, &props, time(NULL));
}

static void hand_over_whole_world(ng_server *server)
{
    ng_batch_add_whole_world(revise(server), server->world, &server->members, &server->bans);
    hand_over(server);
}

void ng_saving_finish(ng_server *server)
{
    hand_over(server);
    if (server->store != NULL && !ng_store_finish(server->store))
        hand_over_whole_world(server);
    ng_batch_free(&server->unsent);
}

void ng_saving_update(ng_server *server)
{
    if (server->store == NULL)
        return;
    hand_over(server);
    server->saved = ng_store_progress(server->store);
    if (server->saved.needs_world)
        hand_over_whole_world(server);
    ng_batch_shrink(&server->unsent);
}

bool ng_saving_is_busy(const ng_server *server)
{
    return server->saved.revision != server->revision && server->saved.trouble == NG_SAVE_OFF;
}

ng_save_state ng_saving_state(const ng_server *server, const ng_session *session)
{
    if (server->store == NULL)
        return NG_SAVE_OFF;
    if (server->saved.trouble != NG_SAVE_OFF)
        return server->saved.trouble;
    if (server->saved.revision == server->revision)
        return NG_SAVE_DONE;
    return session != NULL && session->last_revision <= server->saved.revision ? NG_SAVE_OWN_DONE
                                                                               : NG_SAVE_UNDER_WAY;
}
