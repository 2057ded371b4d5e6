#include "server/sessions.h"

#include "server/assets/asset_answers.h"
#include "server/histories.h"
#include "shared/os/logging.h"
#include "shared/transport/server_connection.h"

#define HELLO_LIMIT (15 * NG_SECOND)
#define LONGEST_LAG ((uint64_t)16 << 20)
#define MOST_EVENTS_PER_UPDATE 16384

/// So that strangers cannot fill the disk through the log.
#define REFUSAL_LINES ((ng_rate){.per_second = 1, .burst = 30})

typedef struct session {
    ng_server_connection connection;
    ng_applicant applicant;
    uint64_t secret; // by which the client can resume it
    ng_key token;
    ng_time since; // when it connected, or its password exchange began; then when it joined
    uint32_t player;
    bool is_owner;
    ng_remote_client *client; // NULL until it has joined
    ng_asset_answers answers;
} session;

struct ng_sessions {
    ng_sessions_desc desc;
    ng_replicator *replicator; // the session server's
    NG_ARRAY(session *) all;
    ng_bucket refusal_lines;
    ng_sessions_stats stats;
    ng_time now;
};

ng_sessions *ng_sessions_create(const ng_sessions_desc *desc)
{
    ng_sessions *sessions = ng_alloc(1, sizeof(*sessions));
    sessions->desc = *desc;
    sessions->replicator = ng_session_server_replicator(desc->server);
    return sessions;
}

void ng_sessions_send(void *context, const void *address, size_t address_size, const void *bytes, size_t size)
{
    (void)context;
    void *connection = NULL;
    memcpy(&connection, address, address_size);
    ng_datagram datagram;
    ng_datagram_fill(&datagram, bytes, size);
    ng_server_connection_send(connection, &datagram);
}

static void free_session(const ng_sessions *sessions, session *s)
{
    ng_asset_answers_end(&s->answers, sessions->desc.assets);
    ng_peer_set_context(s->connection.peer, NULL);
    ng_secure_channel_wipe(&s->connection.secure_channel);
    ng_password_wipe(&s->applicant.exchange);
    free(s);
}

void ng_sessions_destroy(ng_sessions *sessions)
{
    NG_EACH (session *, s, sessions->all)
        free_session(sessions, *s);
    free(sessions->all.items);
    free(sessions);
}

ng_sessions_stats ng_sessions_statistics(const ng_sessions *sessions)
{
    ng_sessions_stats stats = sessions->stats;
    stats.count = sessions->all.count;
    return stats;
}

static session *session_of(const ng_sessions *sessions, uint32_t player)
{
    NG_EACH (session *const, s, sessions->all)
        if ((*s)->client != NULL && (*s)->player == player)
            return *s;
    return NULL;
}

bool ng_sessions_find(const ng_sessions *sessions, uint32_t player, ng_session_info *info)
{
    const session *s = session_of(sessions, player);
    if (s != NULL)
        *info = (ng_session_info){s->applicant.address, s->token, s->since, s->client, s->is_owner};
    return s != NULL;
}

static ng_time heard_at(const session *s)
{
    return s->client != NULL ? ng_remote_client_downlink(s->client)->heard_at : s->since;
}

static ng_quoted name_of(const ng_sessions *sessions, const session *s)
{
    return ng_quote(ng_world_player(ng_replicator_world(sessions->replicator), s->player)->name.text);
}

/// `how` follows the player's name in the log.
static void end_session(ng_sessions *sessions, session *s, const char *how)
{
    const ng_sessions_desc *desc = &sessions->desc;
    if (s->client != NULL) {
        ng_log_line(desc->log, NG_INFO, "%s %s", name_of(sessions, s).text, how);
        ng_session_server_dismiss(desc->server, s->player);
        ng_roster_leave(desc->roster, s->player);
        ng_histories_trim(sessions->replicator, desc->roster);
    } else {
        ng_admission_note_end(desc->admission, &s->applicant, sessions->now);
    }
    size_t index = 0;
    while (sessions->all.items[index] != s)
        index++;
    sessions->all.items[index] = sessions->all.items[--sessions->all.count];
    free_session(sessions, s);
}

static void disconnect(ng_sessions *sessions, session *s, ng_disconnect_reason reason, const char *how)
{
    ng_peer_disconnect(s->connection.peer, reason, 0);
    end_session(sessions, s, how);
}

bool ng_sessions_kick(ng_sessions *sessions, uint32_t player)
{
    session *s = session_of(sessions, player);
    if (s == NULL)
        return false;
    disconnect(sessions, s, NG_DISCONNECT_KICKED, "was kicked");
    return true;
}

void ng_sessions_disconnect_banned(ng_sessions *sessions)
{
    for (size_t i = sessions->all.count; i-- > 0;) {
        session *s = sessions->all.items[i];
        if (ng_admission_is_banned(sessions->desc.admission, s->applicant.address.host, &s->token))
            disconnect(sessions, s, NG_DISCONNECT_BANNED, "was banned");
    }
}

void ng_sessions_disconnect_network(ng_sessions *sessions)
{
    for (size_t i = sessions->all.count; i-- > 0;) {
        session *s = sessions->all.items[i];
        if (ng_endpoint_is_from_network(sessions->desc.endpoint, s->connection.peer))
            disconnect(sessions, s, NG_DISCONNECT_SHUTDOWN, "was told that the invitation is over");
    }
}

void ng_sessions_disconnect_all(ng_sessions *sessions)
{
    while (sessions->all.count > 0)
        disconnect(sessions, sessions->all.items[0], NG_DISCONNECT_SHUTDOWN, "was told of the shutdown");
}

static void refuse(ng_sessions *sessions, ng_peer *peer, ng_rejection rejection)
{
    sessions->stats.refused++;
    if (ng_bucket_take(&sessions->refusal_lines, REFUSAL_LINES, sessions->now))
        ng_log_line(sessions->desc.log, NG_WARNING, "refused %s: %s",
                    ng_address_format(ng_peer_address(peer)).text, rejection.why);
    ng_peer_disconnect(peer, rejection.reason, rejection.detail);
}

/// Ends a session that has no player yet, if it is rejected. Returns whether it goes on.
static bool passes(ng_sessions *sessions, session *s, ng_rejection rejection)
{
    if (rejection.why == NULL)
        return true;
    refuse(sessions, s->connection.peer, rejection);
    end_session(sessions, s, NULL);
    return false;
}

static ng_occupancy occupancy_for(const ng_sessions *sessions, ng_address address)
{
    ng_occupancy occupancy = {0};
    NG_EACH (session *const, s, sessions->all) {
        const bool is_there = (*s)->applicant.address.host == address.host;
        occupancy.players += (*s)->client != NULL;
        occupancy.players_at_address += is_there && (*s)->client != NULL;
        occupancy.connections_at_address += is_there;
    }
    return occupancy;
}

static void take_connection(ng_sessions *sessions, ng_peer *peer, uint32_t version)
{
    const ng_address address = ng_peer_address(peer);
    const ng_rejection rejection = ng_admission_check_connection(
        sessions->desc.admission, address, version, occupancy_for(sessions, address), sessions->now);
    if (rejection.why != NULL) {
        refuse(sessions, peer, rejection);
        return;
    }
    session *s = ng_alloc(1, sizeof(*s));
    *s = (session){
        .connection = {.endpoint = sessions->desc.endpoint, .peer = peer, .server_keys = sessions->desc.keys},
        .applicant.address = address,
        .since = sessions->now};
    ng_peer_set_context(peer, s);
    NG_PUSH(sessions->all, s);
}

static void send_login_message(session *s, ng_login_message message)
{
    const ng_datagram datagram = ng_login_message_write(message);
    ng_server_connection_send(&s->connection, &datagram);
}

static void take_offer(ng_sessions *sessions, session *s, const ng_offer *offer)
{
    ng_admission *admission = sessions->desc.admission;
    const bool needs_password = ng_admission_needs_password(admission);
    if (needs_password && !s->applicant.exchange.has_reply) {
        if (!ng_admission_take_exchange(admission, sessions->now) ||
            !passes(sessions, s,
                    ng_admission_check_offer(admission, &s->applicant, &s->connection.secure_channel.channel,
                                             offer, sessions->now)))
            return;
        s->since = sessions->now;
    }
    send_login_message(s, (ng_login_message){NG_LOGIN_MESSAGE_REPLY,
                                             .reply = {needs_password, s->applicant.exchange.reply}});
}

/// Sent for each request to join, since the client takes nothing else until it has one.
static void confirm_password(session *s)
{
    if (ng_key_is_set(&s->applicant.confirmation))
        send_login_message(
            s, (ng_login_message){NG_LOGIN_MESSAGE_CONFIRMATION, .confirmation = s->applicant.confirmation});
}

static bool passes_password(ng_sessions *sessions, session *s, const ng_join_request *request, ng_role *role)
{
    return passes(
        sessions, s,
        ng_admission_check_password(sessions->desc.admission, &s->applicant, request, role, sessions->now));
}

/// The old session takes the new one's connection, and the new session ends with the old connection.
static void resume(ng_sessions *sessions, session *old, session *fresh, const ng_join_request *request)
{
    // The session's secret is enough, but proofs get a confirmation, so they count as a guess.
    ng_role unused;
    if (request->has_proofs && !passes_password(sessions, fresh, request, &unused))
        return;
    ng_peer *abandoned = old->connection.peer;
    old->connection = fresh->connection;
    old->connection.is_established = true;
    old->applicant = fresh->applicant;
    ng_peer_set_context(old->connection.peer, old);
    fresh->connection.peer = abandoned;
    end_session(sessions, fresh, NULL);
    ng_peer_reset(abandoned);
    ng_replicator_hear_hello(sessions->replicator, old->client, true);
    confirm_password(old);
    ng_log_line(sessions->desc.log, NG_INFO, "%s is back, from %s", name_of(sessions, old).text,
                ng_address_format(old->applicant.address).text);
}

static bool is_player_of(const session *s, const ng_key *token)
{
    return s->client != NULL && ng_key_equal(&s->token, token);
}

static bool is_silent(const ng_sessions *sessions, const session *s)
{
    return sessions->now - heard_at(s) > NG_CLIENT_SILENCE;
}

/// A user whose editor has crashed gets their own name and number back, and not a second pair.
static void end_abandoned(ng_sessions *sessions, const ng_key *token)
{
    for (size_t i = sessions->all.count; i-- > 0;) {
        session *s = sessions->all.items[i];
        if (is_silent(sessions, s) && is_player_of(s, token))
            disconnect(sessions, s, NG_DISCONNECT_FORGOTTEN, "has started afresh");
    }
}

/// Whether a player of the same user has not spoken since this session connected. Until it does, or has been
/// silent for long enough, it may be another window or an editor that has just crashed.
static bool may_have_crashed(const ng_sessions *sessions, const session *fresh)
{
    NG_EACH (session *const, s, sessions->all)
        if (heard_at(*s) < fresh->since && !is_silent(sessions, *s) && is_player_of(*s, &fresh->token))
            return true;
    return false;
}

static void join(ng_sessions *sessions, session *s, const ng_join_request *request)
{
    const ng_sessions_desc *desc = &sessions->desc;
    const ng_address address = s->applicant.address;
    ng_role role;
    end_abandoned(sessions, &s->token);
    if (!passes_password(sessions, s, request, &role) ||
        !passes(
            sessions, s,
            ng_admission_check_player(desc->admission, address, &s->token, occupancy_for(sessions, address))))
        return;
    confirm_password(s);
    const bool is_viewer = role == NG_ROLE_VIEWER || request->only_views;
    const ng_member who =
        ng_roster_enter(desc->roster, ng_replicator_world(sessions->replicator), &request->hello, &s->token);
    const ng_key owners_token =
        ng_user_token(&desc->owner, &desc->keys->public_key, request->hello.name.text);
    s->is_owner = ng_key_is_set(&desc->owner) && ng_key_equal(&request->token, &owners_token);
    s->player = who.number;
    s->since = sessions->now;
    s->connection.is_established = true;
    s->client = ng_session_server_admit(desc->server, &(void *){&s->connection}, sizeof(void *),
                                        &(ng_join_desc){who.number, who.name, who.next_serial, is_viewer,
                                                        .timestamps = request->hello.timestamps});
    sessions->stats.joins++;
    ng_log_line(desc->log, NG_INFO, "%s joined from %s as player %u%s", name_of(sessions, s).text,
                ng_address_format(address).text, s->player, is_viewer ? ", a viewer" : "");
}

static session *find_resumable(const ng_sessions *sessions, const session *fresh)
{
    NG_EACH (session *const, s, sessions->all)
        if ((*s)->secret == fresh->secret && is_player_of(*s, &fresh->token))
            return *s;
    return NULL;
}

/// The client repeats its request until it is answered.
static void take_join_request(ng_sessions *sessions, session *s, const ng_join_request *request)
{
    if (s->client != NULL) {
        ng_replicator_hear_hello(sessions->replicator, s->client, false);
        confirm_password(s);
        return;
    }
    s->secret = request->hello.session;
    s->token = ng_key_hash(&request->token, "", 0);
    session *old = find_resumable(sessions, s);
    if (old != NULL)
        resume(sessions, old, s, request);
    else if (request->hello.resumes)
        disconnect(sessions, s, NG_DISCONNECT_FORGOTTEN, NULL);
    else if (!may_have_crashed(sessions, s))
        join(sessions, s, request);
}

/// False if it is malformed.
static bool take_datagram(ng_sessions *sessions, session *s, const ng_datagram *datagram)
{
    if (!ng_datagram_is_for_login(datagram))
        return ng_session_server_receive(sessions->desc.server, &(void *){&s->connection}, sizeof(void *),
                                         datagram->bytes, datagram->size,
                                         ng_time_to_seconds(sessions->now)) == NG_OK;
    ng_login_message message;
    if (!ng_login_message_read(&message, datagram))
        return false;
    if (message.type == NG_LOGIN_MESSAGE_JOIN)
        take_join_request(sessions, s, &message.join);
    else if (message.type == NG_LOGIN_MESSAGE_OFFER && s->client == NULL)
        take_offer(sessions, s, &message.offer);
    return message.type == NG_LOGIN_MESSAGE_JOIN || message.type == NG_LOGIN_MESSAGE_OFFER;
}

static void take_packet(ng_sessions *sessions, session *s, const ng_peer_event *packet)
{
    ng_datagram datagram;
    ng_packet_outcome outcome =
        ng_server_connection_receive(&s->connection, packet, sessions->now, &datagram);
    if (outcome == NG_PACKET_DATAGRAM && !take_datagram(sessions, s, &datagram))
        outcome = NG_PACKET_MALFORMED;
    sessions->stats.malformed += outcome == NG_PACKET_MALFORMED;
    sessions->stats.replayed += outcome == NG_PACKET_REPLAYED;
    sessions->stats.excess += outcome == NG_PACKET_OVER_RATE;
}

/// Connections that never ask to join must not use up the room of those that would.
static void drop_oldest_applicant(ng_sessions *sessions)
{
    session *oldest = NULL;
    NG_EACH (session *, s, sessions->all)
        if ((*s)->client == NULL && (oldest == NULL || (*s)->since < oldest->since))
            oldest = *s;
    if (oldest != NULL)
        disconnect(sessions, oldest, NG_DISCONNECT_SILENT, NULL);
}

static void drop_lost(ng_sessions *sessions)
{
    for (size_t i = sessions->all.count; i-- > 0;) {
        session *s = sessions->all.items[i];
        if (sessions->now - heard_at(s) > (s->client != NULL ? NG_SILENCE_LIMIT : HELLO_LIMIT))
            disconnect(sessions, s, NG_DISCONNECT_SILENT, "timed out");
        else if (s->client != NULL && ng_downlink_lag(ng_remote_client_downlink(s->client)) > LONGEST_LAG)
            disconnect(sessions, s, NG_DISCONNECT_BEHIND, "fell too far behind");
    }
    while (sessions->all.count > sessions->desc.admission->rules.max_players + NG_SPARE_PEERS / 2)
        drop_oldest_applicant(sessions);
}

void ng_sessions_update(ng_sessions *sessions, ng_time now)
{
    sessions->now = now;
    ng_peer_event event;
    for (int i = 0; i < MOST_EVENTS_PER_UPDATE && ng_endpoint_poll(sessions->desc.endpoint, &event); i++) {
        session *s = ng_peer_context(event.peer);
        if (event.type == NG_PEER_CONNECTED)
            take_connection(sessions, event.peer, event.version);
        else if (s != NULL && event.type == NG_PEER_PACKET)
            take_packet(sessions, s, &event);
        else if (s != NULL)
            end_session(sessions, s, "left");
    }
    drop_lost(sessions);
    NG_EACH (session *, s, sessions->all)
        if ((*s)->client != NULL)
            ng_asset_answers_update(&(*s)->answers, sessions->desc.assets,
                                    ng_remote_client_bulk((*s)->client));
}
