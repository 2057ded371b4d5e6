#include "server/sessions.h"

#include "server/admission/admission.h"
#include "server/client_streams.h"
#include "server/commands.h"
#include "server/roster.h"
#include "server/snapshots.h"

#define HELLO_LIMIT (15 * NG_SECOND)
#define LONGEST_LAG ((uint64_t)16 << 20)
#define MOST_EVENTS_PER_UPDATE 16384

/// A live client speaks twice a second.
#define ABANDONED (2 * NG_SECOND)

/// Ten times what a client sends, with room for all that it sends while the server is held up.
#define PACKET_BUDGET ((ng_rate){.per_second = 300, .burst = 600})

#define LEAST_EXCHANGES_PER_SECOND 200

/// So that strangers cannot fill the disk through the log.
#define REFUSAL_LINES ((ng_rate){.per_second = 1, .burst = 30})

ng_session *ng_server_session(const ng_server *server, uint32_t player)
{
    NG_EACH (ng_session *const, session, server->sessions)
        if ((*session)->player == player)
            return *session;
    return NULL;
}

static size_t send_datagram(ng_server *server, ng_session *session, const ng_datagram *datagram)
{
    ng_endpoint_send(server->endpoint, session->peer, &session->secure_channel, datagram);
    ng_flow_spend(&session->trip.valve, datagram->size, server->now);
    return datagram->size;
}

size_t ng_session_send(ng_server *server, ng_session *session, ng_message *message)
{
    ng_datagram datagram;
    ng_message_write(message, &datagram);
    return send_datagram(server, session, &datagram);
}

static void send_login_message(ng_server *server, ng_session *session, ng_login_message message)
{
    const ng_datagram datagram = ng_login_message_write(message);
    send_datagram(server, session, &datagram);
}

void ng_session_free(ng_server *server, ng_session *session)
{
    ng_peer_set_context(session->peer, NULL);
    ng_secure_channel_wipe(&session->secure_channel);
    ng_password_wipe(&session->login.exchange);
    ng_baseline_release(&server->baseline, session->baseline);
    free(session->history.bytes.items);
    ng_reliable_sender_free(&session->reliable);
    ng_client_interest_free(&session->client_interest);
    free(session);
}

static ng_quoted name_of(const ng_server *server, const ng_session *session)
{
    return ng_quote(ng_world_player(server->world, session->player)->name.text);
}

static void end_session(ng_server *server, ng_session *session, const char *how)
{
    if (session->player != 0) {
        ng_log_line(server->desc.log, NG_INFO, "%s %s", name_of(server, session).text, how);
        ng_roster_leave(server, session);
        ng_interest_leave(&server->interest, &session->client_interest);
    } else {
        ng_admission_note_end(server, session);
    }
    size_t index = 0;
    while (server->sessions.items[index] != session)
        index++;
    server->sessions.items[index] = server->sessions.items[--server->sessions.count];
    ng_session_free(server, session);
}

void ng_session_disconnect(ng_server *server, ng_session *session, ng_disconnect_reason reason,
                           const char *how)
{
    ng_peer_disconnect(session->peer, reason, 0);
    end_session(server, session, how);
}

static void refuse(ng_server *server, ng_peer *peer, ng_rejection rejection)
{
    server->stats.refused++;
    if (ng_bucket_take(&server->refusal_lines, REFUSAL_LINES, server->now))
        ng_log_line(server->desc.log, NG_WARNING, "refused %s: %s",
                    ng_address_format(ng_peer_address(peer)).text, rejection.why);
    ng_peer_disconnect(peer, rejection.disconnect_reason, rejection.detail);
}

/// Ends a session that has no player yet, if there is a reason to. Returns whether it goes on.
static bool passes(ng_server *server, ng_session *session, ng_rejection rejection)
{
    if (rejection.why == NULL)
        return true;
    refuse(server, session->peer, rejection);
    end_session(server, session, NULL);
    return false;
}

static void admit(ng_server *server, ng_peer *peer, uint32_t version)
{
    const ng_rejection rejection = ng_admission_check_call(server, peer, version);
    if (rejection.why != NULL) {
        refuse(server, peer, rejection);
        return;
    }
    ng_session *session = ng_alloc(1, sizeof(*session));
    *session = (ng_session){.peer = peer,
                            .heard_at = server->now,
                            .next_snapshot = server->desc.first_count,
                            .snapshot_at = server->now - NG_SECOND};
    ng_peer_set_context(peer, session);
    NG_PUSH(server->sessions, session);
}

static ng_session *find_earlier(const ng_server *server, const ng_session *caller)
{
    NG_EACH (ng_session *const, session, server->sessions)
        if ((*session)->player != 0 && (*session)->secret == caller->secret &&
            ng_key_equal(&(*session)->token, &caller->token))
            return *session;
    return NULL;
}

/// Each exchange costs four multiplications on the curve. A full room has to get through before its clients
/// give up. An offer that is passed over comes again after a tenth of a second, and a bot sends those of all
/// its players at once, so the burst covers more than that time.
static ng_rate exchange_budget(const ng_server *server)
{
    const uint32_t players = server->desc.max_players;
    const int64_t rate = players > LEAST_EXCHANGES_PER_SECOND ? players : LEAST_EXCHANGES_PER_SECOND;
    return (ng_rate){.per_second = rate, .burst = rate / 8};
}

static void take_offer(ng_server *server, ng_session *session, const ng_offer *offer)
{
    const ng_password_exchange *exchange = &session->login.exchange;
    const bool needs_password = ng_key_is_set(&server->desc.password);
    if (needs_password && !exchange->has_reply) {
        if (!ng_bucket_take(&server->exchanges, exchange_budget(server), server->now) ||
            !passes(server, session, ng_admission_check_offer(server, session, offer)))
            return;
        session->heard_at = server->now;
    }
    send_login_message(
        server, session,
        (ng_login_message){NG_LOGIN_MESSAGE_REPLY, .reply = {needs_password, exchange->reply}});
}

/// Sent for each hello, since the client takes nothing else until it has one.
static void confirm_password(ng_server *server, ng_session *session)
{
    if (ng_key_is_set(&session->login.confirmation))
        send_login_message(
            server, session,
            (ng_login_message){NG_LOGIN_MESSAGE_CONFIRMATION, .confirmation = session->login.confirmation});
}

/// The old session takes the caller's connection, and the caller's own session ends with the old one.
static void resume(ng_server *server, ng_session *old, ng_session *caller, const ng_join_request *join)
{
    // The session's secret is enough, but proofs get a confirmation, so they count as a guess.
    ng_role unused = NG_ROLE_VIEWER;
    if (join->has_proofs && !passes(server, caller, ng_admission_check_proofs(server, caller, join, &unused)))
        return;
    ng_peer *abandoned = old->peer;
    old->peer = caller->peer;
    ng_peer_set_context(old->peer, old);
    old->secure_channel = caller->secure_channel;
    old->login = caller->login;
    old->heard_at = server->now;
    old->has_news = true;
    caller->peer = abandoned;
    end_session(server, caller, NULL);
    ng_peer_reset(abandoned);
    confirm_password(server, old);
    ng_log_line(server->desc.log, NG_INFO, "%s is back, from %s", name_of(server, old).text,
                ng_address_format(ng_peer_address(old->peer)).text);
}

/// A user whose editor has crashed gets their own name and number back, and not a second pair.
static void end_abandoned(ng_server *server, const ng_session *caller)
{
    for (size_t i = server->sessions.count; i-- > 0;) {
        ng_session *session = server->sessions.items[i];
        if (session->player != 0 && server->now - session->heard_at > ABANDONED &&
            ng_key_equal(&session->token, &caller->token))
            ng_session_disconnect(server, session, NG_DISCONNECT_FORGOTTEN, "has started afresh");
    }
}

/// Whether a player of the caller's token has not spoken since the caller connected. Until it does, or has
/// been silent for long enough, it may be another window or an editor that has just crashed.
static bool may_have_crashed(const ng_server *server, const ng_session *caller)
{
    NG_EACH (ng_session *const, session, server->sessions)
        if ((*session)->player != 0 && (*session)->heard_at < caller->heard_at &&
            server->now - (*session)->heard_at <= ABANDONED &&
            ng_key_equal(&(*session)->token, &caller->token))
            return true;
    return false;
}

static void start_playing(ng_server *server, ng_session *session, const ng_join_request *join)
{
    bool is_viewer = false;
    end_abandoned(server, session);
    if (!passes(server, session, ng_admission_check_hello(server, session, join, &is_viewer)))
        return;
    confirm_password(server, session);
    session->heard_at = session->joined_at = server->now;
    ng_round_trip_hear(&session->trip, join->hello.stamps, server->now);
    ng_roster_join(server, session, &join->hello, is_viewer);
    ng_interest_enter(&server->interest, &session->client_interest, session->player);
    ng_snapshots_note_player_state(server, session, false);
    ng_client_streams_start(server, session);
    server->stats.joins++;
    ng_log_line(server->desc.log, NG_INFO, "%s joined from %s as player %u%s", name_of(server, session).text,
                ng_address_format(ng_peer_address(session->peer)).text, session->player,
                is_viewer ? ", a viewer" : "");
}

static void take_hello(ng_server *server, ng_session *session, const ng_join_request *join)
{
    session->secret = join->hello.session;
    session->token = ng_key_hash(&join->token, "", 0);
    ng_session *old = find_earlier(server, session);
    if (old != NULL)
        resume(server, old, session, join);
    else if (join->hello.resumes)
        ng_session_disconnect(server, session, NG_DISCONNECT_FORGOTTEN, NULL);
    else if (!may_have_crashed(server, session)) // the hello is repeated until it is answered
        start_playing(server, session, join);
}

static bool take_upload(ng_server *server, ng_session *session, const ng_upload *upload)
{
    if (!session->has_stream || !ng_client_streams_acknowledge(server, session, &upload->reliable) ||
        (upload->has_snapshot && !ng_snapshots_acknowledge(session, upload->snapshot)))
        return false;
    // A snapshot tells a client that was cut off that the link is back, and it then sends all that was lost.
    session->has_news = session->has_news || server->now - session->heard_at > ABANDONED;
    session->heard_at = server->now;
    ng_round_trip_hear(&session->trip, upload->stamps, server->now);
    session->has_uploaded = true;
    ng_snapshots_note_ping(server, session);
    ng_server_run_upload(server, session, upload);
    return true;
}

static bool take_login_message(ng_server *server, ng_session *session, const ng_datagram *datagram)
{
    ng_login_message message;
    if (!ng_login_message_read(&message, datagram))
        return false;
    if (message.type == NG_LOGIN_MESSAGE_OFFER && session->player == 0) {
        take_offer(server, session, &message.offer);
    } else if (message.type == NG_LOGIN_MESSAGE_JOIN && session->player == 0) {
        take_hello(server, session, &message.join);
    } else if (message.type == NG_LOGIN_MESSAGE_JOIN) {
        session->heard_at = server->now;
        confirm_password(server, session);
    }
    return message.type == NG_LOGIN_MESSAGE_JOIN || message.type == NG_LOGIN_MESSAGE_OFFER;
}

static bool take_message(ng_server *server, ng_session *session, const ng_datagram *datagram)
{
    if (ng_datagram_is_for_login(datagram))
        return take_login_message(server, session, datagram);
    ng_message message;
    if (!ng_message_read(&message, datagram->bytes, datagram->size))
        return false;
    ng_flow_count(&session->trip.gauge, datagram->size);
    return message.type == NG_MESSAGE_UPLOAD && take_upload(server, session, &message.upload);
}

static bool answer_handshake(const ng_server *server, ng_session *session, const ng_peer_event *packet)
{
    ng_packet answer;
    const bool is_handshake = ng_secure_channel_answer(&session->secure_channel, &server->keys, packet->bytes,
                                                       packet->size, &answer);
    if (is_handshake && session->player == 0)
        ng_peer_send_packet(session->peer, &answer);
    return is_handshake;
}

static void take_packet(ng_server *server, ng_session *session, const ng_peer_event *packet)
{
    ng_datagram datagram;
    if (!ng_packet_is_encrypted(packet->bytes, packet->size)) {
        if (session->player == 0 && !ng_bucket_take(&session->packets, PACKET_BUDGET, server->now))
            server->stats.excess++;
        else
            server->stats.malformed += !answer_handshake(server, session, packet);
        return;
    }
    // Only what is authentic counts against the budget, or a forger could spend it.
    const ng_decryption opening =
        ng_secure_channel_decrypt(&session->secure_channel, packet->bytes, packet->size, &datagram);
    if (opening == NG_REPLAYED)
        server->stats.replayed++;
    else if (opening == NG_DECRYPTED && !ng_bucket_take(&session->packets, PACKET_BUDGET, server->now))
        server->stats.excess++;
    else if (opening == NG_FORGED || !take_message(server, session, &datagram))
        server->stats.malformed++;
}

void ng_sessions_receive(ng_server *server)
{
    ng_peer_event event;
    for (int i = 0; i < MOST_EVENTS_PER_UPDATE && ng_endpoint_poll(server->endpoint, &event); i++) {
        ng_session *session = ng_peer_context(event.peer);
        if (event.type == NG_PEER_CONNECTED) {
            admit(server, event.peer, event.version);
        } else if (event.type == NG_PEER_PACKET) {
            if (session != NULL)
                take_packet(server, session, &event);
        } else if (session != NULL) {
            end_session(server, session, "left");
        }
    }
}

/// Connections that say no hello must not use up the room of those that would.
static void drop_oldest_stranger(ng_server *server)
{
    ng_session *oldest = NULL;
    NG_EACH (ng_session *, session, server->sessions)
        if ((*session)->player == 0 && (oldest == NULL || (*session)->heard_at < oldest->heard_at))
            oldest = *session;
    if (oldest != NULL)
        ng_session_disconnect(server, oldest, NG_DISCONNECT_SILENT, NULL);
}

void ng_sessions_drop_lost(ng_server *server)
{
    for (size_t i = server->sessions.count; i-- > 0;) {
        ng_session *session = server->sessions.items[i];
        if (server->now - session->heard_at > (session->player != 0 ? NG_SILENCE_LIMIT : HELLO_LIMIT))
            ng_session_disconnect(server, session, NG_DISCONNECT_SILENT, "timed out");
        else if (session->player != 0 && ng_client_streams_lag(server, session) > LONGEST_LAG)
            ng_session_disconnect(server, session, NG_DISCONNECT_BEHIND, "fell too far behind");
    }
    while (server->sessions.count > server->desc.max_players + NG_SPARE_PEERS / 2)
        drop_oldest_stranger(server);
}
