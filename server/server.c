#include "server/commands.h"
#include "server/feeds.h"
#include "server/roster.h"
#include "server/snapshots.h"
#include "shared/net/level_codec.h"
#include "shared/os/entropy.h"

#include <inttypes.h>
#include <stdarg.h>

/// Connections beyond the limit, so that a full server can say so.
#define SPARE_PEERS 32
#define HELLO_LIMIT (15 * NG_SECOND)
#define LONGEST_LAG ((uint64_t)16 << 20)
#define MOST_EVENTS_PER_UPDATE 16384
#define BUSY_WAIT_MS 2
#define EMPTY_WAIT_MS 50

static void say(const ng_server *server, const char *format, ...) NG_PRINTF(2);

static void say(const ng_server *server, const char *format, ...)
{
    if (server->desc.log == NULL)
        return;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(server->desc.log, format, arguments);
    va_end(arguments);
    fputc('\n', server->desc.log);
}

ng_server *ng_server_create(const ng_server_desc *desc, ng_error *error)
{
    ng_server *server = ng_alloc(1, sizeof(*server));
    *server =
        (ng_server){.desc = *desc, .next_serials = NG_TABLE_OF(uint32_t), .run = (uint32_t)ng_entropy()};
    if (desc->max_players == 0)
        server->desc.max_players = NG_DEFAULT_MAX_PLAYERS;
    ENetAddress address = {.port = desc->port};
    if (!ng_address_parse(desc->bind != NULL ? desc->bind : "127.0.0.1", false, &address, error) ||
        !ng_endpoint_open(&server->endpoint, address, server->desc.max_players + SPARE_PEERS, error)) {
        free(server);
        return NULL;
    }
    server->world = ng_world_create(desc->level);
    server->level_bytes = ng_level_encode(desc->level);
    NG_EACH (const ng_fixture, fixture, desc->level->fixtures)
        ng_server_spawn(server, *fixture);
    return server;
}

static void free_session(ng_session *session)
{
    session->peer->data = NULL;
    free(session->state.items);
    ng_feed_sender_free(&session->feed);
    ng_table_free(&session->acquaintances);
    free(session);
}

void ng_server_destroy(ng_server *server)
{
    if (server == NULL)
        return;
    NG_EACH (ng_session *, session, server->sessions)
        free_session(*session);
    ng_endpoint_close(&server->endpoint);
    ng_world_destroy(server->world);
    ng_table_free(&server->next_serials);
    free(server->sessions.items);
    free(server->level_bytes.items);
    free(server->log.bytes.items);
    ng_trace_free(&server->trace);
    free(server);
}

void ng_session_send(ng_session *session, ng_message *message, ng_time now)
{
    ng_flow_spend(&session->trip.valve, ng_peer_send(session->peer, message), now);
}

ng_session *ng_server_session(const ng_server *server, uint32_t player)
{
    NG_EACH (ng_session *const, session, server->sessions)
        if ((*session)->player == player)
            return *session;
    return NULL;
}

static void refuse(const ng_server *server, ENetPeer *peer, ng_farewell reason, uint32_t detail,
                   const char *why)
{
    say(server, "refused %s: %s", ng_address_format(peer->address).text, why);
    ng_peer_dismiss(peer, reason, detail);
}

static void admit(ng_server *server, ENetPeer *peer, uint32_t greeting)
{
    if (greeting != (NG_GREETING | NG_PROTOCOL_VERSION)) {
        refuse(server, peer, NG_FAREWELL_VERSION, NG_PROTOCOL_VERSION, "another protocol version");
    } else if (server->closing) {
        refuse(server, peer, NG_FAREWELL_SHUTDOWN, 0, "shutting down");
    } else {
        ng_session *session = ng_alloc(1, sizeof(*session));
        *session = (ng_session){.peer = peer,
                                .heard_at = server->now,
                                .next_snapshot = server->desc.first_count,
                                .snapshot_at = server->now - NG_SECOND,
                                .acquaintances = NG_TABLE_OF(ng_acquaintance)};
        peer->data = session;
        NG_PUSH(server->sessions, session);
    }
}

static const char *name_of(const ng_server *server, const ng_session *session)
{
    return ng_world_player(server->world, session->player)->name.text;
}

static void end_session(ng_server *server, ng_session *session, const char *how)
{
    if (session->player != 0) {
        say(server, "%s %s", name_of(server, session), how);
        ng_roster_leave(server, session);
    }
    size_t index = 0;
    while (server->sessions.items[index] != session)
        index++;
    server->sessions.items[index] = server->sessions.items[--server->sessions.count];
    free_session(session);
}

static void dismiss(ng_server *server, ng_session *session, ng_farewell reason, const char *how)
{
    ng_peer_dismiss(session->peer, reason, 0);
    end_session(server, session, how);
}

static bool take_upload(ng_server *server, ng_session *session, const ng_upload *upload)
{
    if (session->player == 0 || !ng_feeds_acknowledge(server, session, &upload->feed) ||
        (upload->has_snapshot && !ng_snapshots_acknowledge(session, upload->snapshot)))
        return false;
    session->heard_at = server->now;
    ng_round_trip_hear(&session->trip, upload->stamps, server->now);
    ng_snapshots_note_ping(session, server->now);
    ng_server_run_upload(server, session, upload);
    return true;
}

static ng_session *find_session(const ng_server *server, uint64_t secret)
{
    NG_EACH (ng_session *const, session, server->sessions)
        if ((*session)->player != 0 && (*session)->secret == secret)
            return *session;
    return NULL;
}

/// The old session takes the caller's connection, and the caller's own session ends with the old one.
static void resume(ng_server *server, ng_session *old, ng_session *caller)
{
    ENetPeer *abandoned = old->peer;
    old->peer = caller->peer;
    old->peer->data = old;
    old->heard_at = server->now;
    old->has_news = true;
    caller->peer = abandoned;
    end_session(server, caller, NULL);
    enet_peer_reset(abandoned);
    say(server, "%s is back, from %s", name_of(server, old), ng_address_format(old->peer->address).text);
}

static void take_hello(ng_server *server, ng_session *session, const ng_hello *hello)
{
    ng_session *old = find_session(server, hello->session);
    if (old != NULL) {
        resume(server, old, session);
    } else if (hello->resumes) {
        dismiss(server, session, NG_FAREWELL_FORGOTTEN, NULL);
    } else if (server->world->players.count >= server->desc.max_players) {
        refuse(server, session->peer, NG_FAREWELL_FULL, server->desc.max_players, "the server is full");
        end_session(server, session, NULL);
    } else {
        session->secret = hello->session;
        ng_round_trip_hear(&session->trip, hello->stamps, server->now);
        ng_roster_join(server, session, hello);
        ng_feeds_start(server, session);
        say(server, "%s joined from %s", name_of(server, session),
            ng_address_format(session->peer->address).text);
    }
}

static bool take_packet(ng_server *server, ng_session *session, const ENetPacket *packet)
{
    ng_message message;
    if (!ng_message_read(&message, packet->data, packet->dataLength))
        return false;
    ng_flow_count(&session->trip.gauge, packet->dataLength);
    if (message.type == NG_MESSAGE_UPLOAD)
        return take_upload(server, session, &message.upload);
    if (message.type != NG_MESSAGE_HELLO)
        return false;
    session->heard_at = server->now;
    if (session->player == 0)
        take_hello(server, session, &message.hello);
    return true;
}

static void receive(ng_server *server)
{
    ENetEvent event;
    for (int i = 0; i < MOST_EVENTS_PER_UPDATE && ng_endpoint_poll(&server->endpoint, &event); i++) {
        ng_session *session = event.peer->data;
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            admit(server, event.peer, event.data);
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            server->endpoint.malformed += session != NULL && !take_packet(server, session, event.packet);
            enet_packet_destroy(event.packet);
        } else if (session != NULL) {
            end_session(server, session, "left");
        }
    }
}

static void drop_lost_sessions(ng_server *server)
{
    for (size_t i = server->sessions.count; i-- > 0;) {
        ng_session *session = server->sessions.items[i];
        if (server->now - session->heard_at > (session->player != 0 ? NG_SILENCE_LIMIT : HELLO_LIMIT))
            dismiss(server, session, NG_FAREWELL_SILENT, "timed out");
        else if (session->player != 0 && ng_feeds_lag(server, session) > LONGEST_LAG)
            dismiss(server, session, NG_FAREWELL_BEHIND, "fell too far behind");
    }
}

static void report_malformed(ng_server *server)
{
    if (server->endpoint.malformed == server->reported_malformed ||
        !ng_bucket_take(&server->malformed_reports, (ng_rate){.per_second = 1, .burst = 1}, server->now))
        return;
    server->reported_malformed = server->endpoint.malformed;
    say(server, "malformed packets dropped so far: %" PRIu64, server->reported_malformed);
}

void ng_server_update(ng_server *server, ng_time now)
{
    server->now = now;
    receive(server);
    drop_lost_sessions(server);
    NG_EACH (ng_session *, session, server->sessions) {
        if ((*session)->player != 0) {
            ng_feeds_send(server, *session);
            ng_snapshots_send(server, *session);
        }
    }
    enet_host_flush(server->endpoint.host);
    ng_feeds_trim_log(server);
    report_malformed(server);
}

void ng_server_wait(const ng_server *server)
{
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
    enet_socket_wait(server->endpoint.host->socket, &condition,
                     server->sessions.count > 0 ? BUSY_WAIT_MS : EMPTY_WAIT_MS);
}

void ng_server_spawn(ng_server *server, ng_fixture fixture)
{
    ng_server_run(server, 0,
                  &(ng_command){.action = {NG_ACTION_SPAWN, .spawn = {{0, ++server->host_serial}, fixture}}});
}

void ng_server_dismiss_all(ng_server *server)
{
    server->closing = true;
    while (server->sessions.count > 0)
        dismiss(server, server->sessions.items[0], NG_FAREWELL_SHUTDOWN, "was disconnected");
}

bool ng_server_is_quiet(const ng_server *server)
{
    const ENetHost *host = server->endpoint.host;
    for (size_t i = 0; i < host->peerCount; i++)
        if (host->peers[i].state != ENET_PEER_STATE_DISCONNECTED)
            return false;
    return true;
}

ENetAddress ng_server_address(const ng_server *server)
{
    return server->endpoint.host->address;
}

const ng_world *ng_server_world(const ng_server *server)
{
    return server->world;
}

ng_server_stats ng_server_statistics(const ng_server *server)
{
    return (ng_server_stats){server->commands, server->endpoint.malformed, server->run,
                             server->log.bytes.count};
}
