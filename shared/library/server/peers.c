#include "shared/library/server/peers.h"

#include "shared/base/hash.h"

/// In one update. A client asks again, so the rest are dropped.
#define MOST_REPLIES 256

/// Longer than any datagram is on its way.
#define ENDED_PEER_LIFE (30 * NG_SECOND)
#define MOST_ENDED_PEERS 4096

/// Of events that a client has yet to acknowledge, in bytes.
#define LONGEST_PEER_LAG ((uint64_t)64 << 20)

/// A client may go on from another address once its own has been quiet for this long.
#define QUIET_BEFORE_MOVE NG_SECOND

ng_session_peer *ng_peers_find(const ng_table *peers, uint64_t key)
{
    ng_session_peer *const *found = ng_table_find(peers, key);
    return found != NULL ? *found : NULL;
}

ng_session_peer *ng_peers_join(ng_session_server *server, uint64_t connection, const ng_host_address *address,
                               ng_join_desc desc)
{
    ng_session_peer *peer = ng_alloc(1, sizeof(*peer));
    *peer = (ng_session_peer){server, connection, *address, .player = desc.player};
    desc.context = peer;
    peer->client = ng_replicator_join(server->replicator, &desc);
    *(ng_session_peer **)ng_table_put(&server->peers, connection) = peer;
    *(ng_session_peer **)ng_table_put(&server->present, peer->player) = peer;
    return peer;
}

static void remove_peers_player(ng_session_peer *peer)
{
    ng_replicator_leave(peer->server->replicator, peer->client);
    ng_table_remove(&peer->server->present, peer->player);
    peer->client = NULL;
}

static void free_peer(ng_session_peer *peer)
{
    ng_free(peer->farewell);
    ng_free(peer);
}

void ng_peers_forget(ng_session_peer *peer)
{
    if (peer->client != NULL)
        remove_peers_player(peer);
    ng_table_remove(&peer->server->peers, peer->connection);
    free_peer(peer);
}

void ng_peers_free(ng_session_server *server)
{
    for (size_t i = 0; i < server->peers.count; i++)
        free_peer(*(ng_session_peer **)ng_table_at(&server->peers, i));
    ng_table_free(&server->peers);
    ng_table_free(&server->present);
    ng_free(server->replies.items);
}

static void send_to_address(const ng_session_server *server, const ng_host_address *address,
                            uint64_t connection, const ng_datagram *message)
{
    uint8_t sealed[NG_LONGEST_DATAGRAM];
    const bool is_sealed = server->game != NULL;
    const size_t size =
        is_sealed ? ng_envelope_seal((ng_envelope){connection, message->bytes, message->size}, sealed)
                  : message->size;
    server->desc.send(server->send_context, address->bytes, address->size,
                      is_sealed ? sealed : message->bytes, size);
}

void ng_peers_send(void *context, const ng_datagram *datagram)
{
    const ng_session_peer *peer = context;
    send_to_address(peer->server, &peer->address, peer->connection, datagram);
}

static void queue_reply(ng_session_server *server, const ng_host_address *to, uint64_t connection,
                        const ng_datagram *message)
{
    if (server->replies.count < MOST_REPLIES)
        NG_PUSH(server->replies, (ng_greeting_reply){connection, *to, *message});
}

static NG_LARGE_FRAME void queue_goodbye(ng_session_server *server, const ng_host_address *to,
                                         uint64_t connection, const char *reason)
{
    ng_datagram message;
    ng_goodbye_write(reason, &message);
    queue_reply(server, to, connection, &message);
}

void ng_peers_end(ng_session_peer *peer, const char *reason)
{
    ng_session_server *server = peer->server;
    const ng_player *player = ng_world_player(ng_replicator_world(server->replicator), peer->player);
    ng_event_queue_push(&server->events,
                        (ng_session_event){NG_PLAYER_LEFT, peer->player, .text = player->name.text});
    remove_peers_player(peer);
    // Nobody has that number again, so nobody could use its undo steps.
    ng_replicator_act(server->replicator,
                      (ng_action){NG_ACTION_HISTORY, .history = &(ng_history_part){.player = peer->player}});
    peer->ended_at = server->tick.now;
    peer->farewell = ng_text_copy(ng_text_of(reason));
    queue_goodbye(server, &peer->address, peer->connection, reason);
}

/// Tickets start from the time, so that those of a server which has restarted are others.
static uint32_t next_ticket(ng_session_server *server)
{
    server->last_ticket =
        server->last_ticket != 0 ? server->last_ticket + 1 : (uint32_t)ng_hash(0, (uint64_t)server->tick.now);
    server->last_ticket += server->last_ticket == 0;
    return server->last_ticket;
}

/// Nothing is kept for a client until it has come back with a ticket.
static NG_LARGE_FRAME bool take_hello(ng_session_server *server, const ng_host_address *from,
                                      ng_envelope envelope)
{
    ng_hello hello;
    ng_datagram refusal;
    if (!ng_hello_read(server->game, envelope, &hello, &refusal))
        return false;
    if (refusal.size > 0) {
        queue_reply(server, from, envelope.connection, &refusal);
    } else if (server->present.count >= server->desc.max_players || server->last_player >= INT32_MAX) {
        queue_goodbye(server, from, envelope.connection, "the server is full");
    } else if ((envelope.connection & NG_TICKET_BITS) == 0) {
        queue_reply(server, from, envelope.connection | next_ticket(server),
                    &(ng_datagram){1, {NG_GREETING_TICKET}});
    } else {
        const ng_join_desc desc = {++server->last_player, hello.name, 1, .timestamps = hello.timestamps};
        ng_peers_join(server, envelope.connection, from, desc);
        ng_event_queue_push(&server->events,
                            (ng_session_event){NG_PLAYER_JOINED, desc.player, .text = hello.name.text});
    }
    return true;
}

static ng_time peer_silence(const ng_session_peer *peer)
{
    return peer->server->tick.now - ng_remote_client_downlink(peer->client)->heard_at;
}

static bool take_from_player(ng_session_peer *peer, const ng_host_address *from, ng_envelope envelope)
{
    ng_replicator *replicator = peer->server->replicator;
    const bool has_moved =
        from->size != peer->address.size || memcmp(from->bytes, peer->address.bytes, from->size) != 0;
    if (has_moved && peer_silence(peer) < QUIET_BEFORE_MOVE)
        return true;
    if (envelope.bytes[0] == NG_GREETING_HELLO)
        ng_replicator_hear_hello(replicator, peer->client, false);
    else if (envelope.bytes[0] == NG_GREETING_GOODBYE)
        ng_peers_end(peer, "you have left");
    else if (!ng_replicator_receive(replicator, peer->client, envelope.bytes, envelope.size))
        return false;
    if (has_moved)
        peer->address = *from;
    return true;
}

bool ng_peers_receive(ng_session_server *server, const ng_host_address *from, ng_envelope envelope)
{
    ng_session_peer *peer = ng_peers_find(&server->peers, envelope.connection);
    const uint8_t type = envelope.bytes[0];
    if (peer != NULL && peer->client != NULL)
        return take_from_player(peer, from, envelope);
    if (peer == NULL && type == NG_GREETING_HELLO)
        return take_hello(server, from, envelope);
    // A server's goodbye has a reason. It is never answered, so two servers cannot keep each other talking.
    if (type != NG_GREETING_GOODBYE || envelope.size == 1)
        queue_goodbye(server, from, envelope.connection,
                      peer != NULL ? peer->farewell : "the server has restarted, or has dropped you");
    return true;
}

void ng_peers_update(ng_session_server *server)
{
    for (size_t i = server->peers.count; i-- > 0;) {
        ng_session_peer *peer = *(ng_session_peer **)ng_table_at(&server->peers, i);
        const bool has_too_many = server->peers.count - server->present.count > MOST_ENDED_PEERS;
        if (peer->client == NULL && (has_too_many || server->tick.now - peer->ended_at > ENDED_PEER_LIFE))
            ng_peers_forget(peer);
        else if (peer->client != NULL && peer_silence(peer) > server->timeout)
            ng_peers_end(peer, "timed out: the server has not heard from you");
        else if (peer->client != NULL &&
                 ng_downlink_lag(ng_remote_client_downlink(peer->client)) > LONGEST_PEER_LAG)
            ng_peers_end(peer, "you have fallen too far behind the server");
    }
    NG_EACH (const ng_greeting_reply, reply, server->replies)
        send_to_address(server, &reply->address, reply->connection, &reply->message);
    server->replies.count = 0;
}
