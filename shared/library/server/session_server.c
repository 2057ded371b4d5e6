#include "shared/library/server/session_server.h"

#include "shared/base/hash.h"
#include "shared/library/server/peers.h"
#include "shared/library/session/objects.h"
#include "shared/math/problem.h"

#define USUAL_MAX_PLAYERS 64

static ng_session_event_type type_of_change(const ng_change *change)
{
    if (change->before.kind == NG_NO_KIND)
        return NG_OBJECT_ADDED;
    return change->after.kind == NG_NO_KIND ? NG_OBJECT_REMOVED : NG_OBJECT_CHANGED;
}

static uint64_t report_players_changes(void *context, const ng_step_result *result)
{
    ng_session_server *server = context;
    NG_EACH (const ng_change, change, result->changes)
        if (result->player != 0 && !ng_prop_equal(&change->before, &change->after))
            ng_event_queue_push(&server->events, (ng_session_event){type_of_change(change), result->player,
                                                                    .object = ng_id_key(change->after.id)});
    return 0;
}

static ng_problem server_desc_problem(const ng_session_server_desc *desc)
{
    if (desc->send == NULL)
        return ng_missing("desc.send");
    if (desc->max_players > NG_MOST_PLAYERS)
        return ng_out_of_range("desc.max_players", "must be at most 4,000");
    if (!ng_is_zeroed(desc->reserved, sizeof(desc->reserved)))
        return ng_out_of_range("desc.reserved", NG_RULE_ZERO);
    return NG_NO_PROBLEM;
}

ng_result ng_session_server_create(const ng_session_server_desc *desc, ng_session_server **server,
                                   ng_session_error *error)
{
    if (desc == NULL || server == NULL)
        return ng_session_report(error, ng_missing(desc == NULL ? "desc" : "server"));
    ng_host_game *game = NULL;
    ng_time timeout = 0;
    ng_result result = ng_session_report(error, server_desc_problem(desc));
    result = result == NG_OK ? ng_session_take_timeout(desc->timeout, &timeout, error) : result;
    result = result == NG_OK && desc->setup == NULL ? ng_host_game_create(desc->game, &game, error) : result;
    if (result != NG_OK)
        return result;
    ng_session_server *made = ng_alloc(1, sizeof(*made));
    *made = (ng_session_server){*desc,
                                desc->context,
                                game,
                                .tick = {INT64_MIN, 1},
                                .timeout = timeout,
                                .peers = NG_TABLE_OF(ng_session_peer *),
                                .present = NG_TABLE_OF(ng_session_peer *)};
    made->desc.max_players = desc->max_players != 0 ? desc->max_players : USUAL_MAX_PLAYERS;
    if (game != NULL) {
        ng_host_game_set_veto(game, desc->veto, desc->context);
        made->level = ng_host_game_level(game);
    }
    // A game's clients make the level of their own kinds, so it is sent as no bytes.
    ng_replicator_desc replicator =
        desc->setup != NULL
            ? desc->setup->replicator
            : (ng_replicator_desc){made->level, .context = made, .stepped = report_players_changes};
    replicator.send = ng_peers_send;
    made->replicator = ng_replicator_create(&replicator);
    *server = made;
    return NG_OK;
}

void ng_session_server_destroy(ng_session_server *server)
{
    if (server == NULL)
        return;
    ng_replicator_destroy(server->replicator);
    ng_peers_free(server);
    ng_level_destroy(server->level);
    ng_host_game_destroy(server->game);
    ng_event_queue_free(&server->events);
    ng_free(server->unknown.objects.items);
    ng_blobs_free(&server->unknown.blobs);
    ng_free(server->saved.items);
    ng_free(server);
}

const char *ng_session_server_error(const ng_session_server *server)
{
    return server != NULL ? server->error.text : "server must not be NULL";
}

static ng_host_address copy_address(const void *bytes, size_t size)
{
    ng_host_address address = {.size = size};
    if (size > 0)
        memcpy(address.bytes, bytes, size);
    return address;
}

static ng_result enter_server_at(ng_session_server *server, double now)
{
    ng_result result = ng_session_server_enter(server);
    result = result == NG_OK ? ng_session_take_time(now, server->game != NULL ? &server->clock : NULL,
                                                    &server->tick.now, &server->error)
                             : result;
    if (result == NG_OK)
        ng_replicator_begin(server->replicator, server->tick);
    return result;
}

static bool take_client_datagram(ng_session_server *server, const void *address, size_t address_size,
                                 const void *bytes, size_t size)
{
    if (server->game == NULL) {
        const ng_session_peer *peer = ng_peers_find(&server->peers, ng_hash_bytes(0, address, address_size));
        return peer != NULL && ng_replicator_receive(server->replicator, peer->client, bytes, size);
    }
    const ng_host_address from = copy_address(address, address_size);
    ng_envelope envelope;
    return ng_envelope_open(bytes, size, &envelope) && ng_peers_receive(server, &from, envelope);
}

ng_result ng_session_server_receive(ng_session_server *server, const void *address, size_t address_size,
                                    const void *bytes, size_t size, double now)
{
    const ng_result result = enter_server_at(server, now);
    if (result != NG_OK)
        return result;
    if ((address == NULL && address_size > 0) || (bytes == NULL && size > 0))
        return ng_session_report(&server->error, ng_missing(bytes == NULL ? "bytes" : "address"));
    if (address_size > NG_LONGEST_ADDRESS)
        return ng_session_report(&server->error, ng_out_of_range("address_size", "must be at most 128"));
    server->is_busy = true;
    const bool is_valid = take_client_datagram(server, address, address_size, bytes, size);
    server->is_busy = false;
    return is_valid ? NG_OK
                    : ng_session_fail(&server->error, NG_ERROR_ENCODING,
                                      "that datagram is damaged, or is not ours");
}

ng_result ng_session_server_update(ng_session_server *server, double now)
{
    const ng_result result = enter_server_at(server, now);
    if (result != NG_OK)
        return result;
    server->is_busy = true;
    if (server->game != NULL)
        ng_peers_update(server);
    ng_replicator_send(server->replicator, server->saving);
    server->is_busy = false;
    return NG_OK;
}

ng_result ng_session_server_kick(ng_session_server *server, uint32_t player, const char *reason)
{
    const ng_result result = ng_session_server_enter(server);
    if (result != NG_OK)
        return result;
    ng_session_peer *peer = ng_peers_find(&server->present, player);
    if (peer == NULL)
        return ng_session_fail(&server->error, NG_ERROR_NOT_FOUND, "player %u is not here", (unsigned)player);
    ng_peers_end(peer, reason != NULL && reason[0] != '\0' ? reason : "the server has removed you");
    return NG_OK;
}

bool ng_session_server_next_event(ng_session_server *server, ng_session_event *event)
{
    return server != NULL && event != NULL && ng_event_queue_take(&server->events, event);
}

bool ng_session_server_player_at(const ng_session_server *server, size_t index, ng_session_player *player)
{
    if (server == NULL || player == NULL || index >= server->present.count)
        return false;
    const ng_session_peer *peer = *(ng_session_peer **)ng_table_at(&server->present, index);
    const ng_world *world = ng_replicator_world(server->replicator);
    *player = ng_session_player_from(server->game, world, ng_world_player(world, peer->player));
    player->address = peer->address.bytes;
    player->address_size = peer->address.size;
    return true;
}

ng_replicator *ng_session_server_replicator(const ng_session_server *server)
{
    return server->replicator;
}

void ng_session_server_begin(ng_session_server *server, ng_tick tick)
{
    server->tick = tick;
    ng_replicator_begin(server->replicator, tick);
}

void ng_session_server_note_saving(ng_session_server *server, ng_save_status saving)
{
    server->saving = saving;
}

ng_remote_client *ng_session_server_admit(ng_session_server *server, const void *address, size_t address_size,
                                          const ng_join_desc *desc)
{
    const ng_host_address own = copy_address(address, address_size);
    return ng_peers_join(server, ng_hash_bytes(0, address, address_size), &own, *desc)->client;
}

void ng_session_server_dismiss(ng_session_server *server, uint32_t player)
{
    ng_peers_forget(ng_peers_find(&server->present, player));
}
