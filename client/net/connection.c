#include "client/net/connection.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define CONNECT_TIMEOUT (3500 * NG_MILLISECOND)
#define HANDSHAKE_INTERVAL (NG_SECOND / 10)
#define DISCONNECT_TIMEOUT (500 * NG_MILLISECOND)

/// An idle server sends once a second, and some of that may be lost.
#define RECONNECT_AFTER (4 * NG_SECOND)
#define PAUSE_AFTER_DISCONNECT (NG_SECOND / 4)
#define PAUSE_WHEN_REFUSED (3 * NG_SECOND / 2)

/// Long enough for a restart, and short enough that a script notices a server that stays down.
#define REFUSED_TIMEOUT (10 * NG_SECOND)

/// A longer gap between frames was a suspension.
#define LONGEST_FRAME NG_SECOND

static uint32_t claimed_version(const ng_connection *connection)
{
    return connection->desc.protocol_version != 0 ? connection->desc.protocol_version : NG_PROTOCOL_VERSION;
}

static void start_attempt(ng_connection *connection)
{
    connection->attempt = ng_endpoint_connect(connection->endpoint, connection->relay.inner_address,
                                              claimed_version(connection));
}

static void drop_peer(ng_peer **peer)
{
    if (*peer != NULL)
        ng_peer_reset(*peer);
    *peer = NULL;
}

static void wipe_secrets(ng_connection *connection)
{
    ng_secure_channel_wipe(&connection->secure_channel);
    ng_login_end_attempt(&connection->login);
}

bool ng_connection_open(ng_connection *connection, const ng_connection_desc *desc, ng_time now)
{
    *connection = (ng_connection){.desc = *desc,
                                  .state = NG_CONNECTION_FAILED,
                                  .heard_at = now,
                                  .checked_at = now,
                                  .since = now,
                                  .relay = ng_relay_make(desc->faults, desc->seed)};
    connection->desc.address = NULL; // not ours to keep
    connection->login = ng_login_make(&desc->credentials.password);
    ng_relay *relay = &connection->relay;
    relay->server.port = NG_DEFAULT_PORT;
    if (!ng_address_parse(desc->address, true, &relay->server, &connection->error))
        return false;
    connection->endpoint = ng_endpoint_open(ng_loopback_address(), 2, &connection->error);
    if (connection->endpoint == NULL)
        return false;
    if (relay->server.host == NG_ANY_HOST) // what a server that listens everywhere prints
        relay->server.host = ng_loopback_address().host;
    ng_buffer name = {0};
    ng_buffer_print(&name, "%.*s:%u", (int)strcspn(desc->address, ":"), desc->address, relay->server.port);
    connection->name = name.items;
    if (!ng_key_is_set(&desc->credentials.identity))
        connection->desc.credentials.identity = ng_key_random();
    relay->client = ng_endpoint_address(connection->endpoint);
    if (!ng_relay_open(relay, &connection->error))
        return false;
    connection->state = NG_CONNECTION_CONNECTING;
    start_attempt(connection);
    return true;
}

void ng_connection_close(ng_connection *connection)
{
    ng_endpoint_close(connection->endpoint);
    ng_relay_close(&connection->relay);
    wipe_secrets(connection);
    free(connection->name);
}

static void set_error(ng_connection *connection, const char *format, ...) NG_PRINTF(2);

static void set_error(ng_connection *connection, const char *format, ...)
{
    char what[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof(what), format, arguments);
    va_end(arguments);
    ng_fail(&connection->error, "the server at %s %s", ng_address_format(connection->relay.server).text,
            what);
}

void ng_connection_fail(ng_connection *connection, const char *what)
{
    set_error(connection, "%s", what);
    connection->state = NG_CONNECTION_FAILED;
}

static void explain_disconnect_reason(ng_connection *connection, ng_disconnect_reason reason, uint32_t detail)
{
    switch (reason) {
    case NG_DISCONNECT_FULL:
        set_error(connection, "is full: it takes %u player%s", detail, ng_plural(detail));
        break;
    case NG_DISCONNECT_VERSION:
        set_error(connection, "speaks protocol version %u, and this client speaks version %u", detail,
                  claimed_version(connection));
        break;
    case NG_DISCONNECT_SHUTDOWN:
        set_error(connection, "has shut down");
        break;
    case NG_DISCONNECT_PASSWORD:
        connection->needs_password = true;
        set_error(connection, detail != 0
                                  ? "says that the password is wrong"
                                  : "needs a password; put it in a file, and name that with --password-file");
        break;
    case NG_DISCONNECT_LOCKED_OUT:
        set_error(connection, "has had too many wrong passwords from this address; try again in %u s",
                  detail);
        break;
    case NG_DISCONNECT_ADDRESS_LIMIT:
        set_error(connection, "takes %u connection%s from one address, and has them from this one", detail,
                  ng_plural(detail));
        break;
    case NG_DISCONNECT_RATE_LIMIT:
        set_error(connection, "has had too many calls from this address; try again in a moment");
        break;
    case NG_DISCONNECT_KICKED:
        set_error(connection, "has removed you: its host kicked you out");
        break;
    case NG_DISCONNECT_BANNED:
        set_error(connection, "has banned you");
        break;
    default:
        set_error(connection, "closed the connection");
    }
}

/// These refusals are retried, by a client that has been connected before.
static bool is_temporary(ng_disconnect_reason reason)
{
    return reason == NG_DISCONNECT_FULL || reason == NG_DISCONNECT_SHUTDOWN ||
           reason == NG_DISCONNECT_LOCKED_OUT || reason == NG_DISCONNECT_ADDRESS_LIMIT ||
           reason == NG_DISCONNECT_RATE_LIMIT;
}

/// Unless the reason says otherwise, the session may still be there, and the next hello will find out.
static void take_disconnect_reason(ng_connection *connection, ng_disconnect_reason reason, uint32_t detail)
{
    const bool is_dropped =
        reason == NG_DISCONNECT_SILENT || reason == NG_DISCONNECT_BEHIND || reason == NG_DISCONNECT_FORGOTTEN;
    drop_peer(&connection->peer);
    drop_peer(&connection->attempt);
    wipe_secrets(connection);
    connection->has_heard = false;
    connection->lost_session =
        connection->lost_session || reason == NG_DISCONNECT_FORGOTTEN || reason == NG_DISCONNECT_SHUTDOWN;
    if (!is_dropped && !connection->is_refused)
        connection->unanswered = 0;
    connection->is_refused = !is_dropped;
    if (!is_dropped)
        explain_disconnect_reason(connection, reason, detail);
    if (connection->state == NG_CONNECTION_CLOSING)
        connection->state = NG_CONNECTION_CLOSED;
    else if (!is_dropped && !(connection->has_ever_heard && is_temporary(reason)))
        connection->state = NG_CONNECTION_FAILED;
}

static void take_new_peer(ng_connection *connection)
{
    drop_peer(&connection->peer);
    connection->peer = connection->attempt;
    connection->attempt = NULL;
    wipe_secrets(connection);
    connection->handshake_sent_at = connection->since - HANDSHAKE_INTERVAL;
    connection->has_heard = connection->has_sent = false;
    connection->state = NG_CONNECTION_OPEN;
}

static void note_message(ng_connection *connection, ng_time now)
{
    drop_peer(&connection->attempt);
    connection->has_heard = connection->has_ever_heard = true;
    connection->is_refused = false;
    connection->heard_at = connection->since = now;
    connection->unanswered = 0;
}

static void handshake_if_due(ng_connection *connection, ng_time now)
{
    if (connection->state != NG_CONNECTION_OPEN || connection->peer == NULL ||
        connection->secure_channel.is_ready || now - connection->handshake_sent_at < HANDSHAKE_INTERVAL)
        return;
    ng_packet handshake;
    ng_secure_channel_request(&connection->secure_channel, &handshake);
    ng_peer_send_packet(connection->peer, &handshake);
    ng_endpoint_flush(connection->endpoint);
    connection->handshake_sent_at = now;
}

static void drop_untrusted(ng_connection *connection)
{
    ng_peer_disconnect_now(connection->peer);
    connection->peer = NULL;
    wipe_secrets(connection);
    connection->state = NG_CONNECTION_FAILED;
}

/// Once a key has been trusted, no other is accepted for as long as this connection lasts.
static void check_server_key(ng_connection *connection, const ng_key *key)
{
    ng_credentials *credentials = &connection->desc.credentials;
    if (ng_key_equal(key, &connection->server_key))
        return;
    if (credentials->pins == NULL && ng_key_is_set(&connection->server_key))
        credentials->server_key = connection->server_key;
    if (ng_credentials_trust(credentials, connection->name, key, &connection->error)) {
        connection->server_key = *key;
        connection->login.trust = NG_SERVER_UNTESTED;
        return;
    }
    connection->refused_key = *key;
    drop_untrusted(connection);
}

static bool take_password_message(ng_connection *connection, const ng_datagram *datagram, ng_time now)
{
    ng_login_message message;
    if (!ng_login_message_read(&message, datagram))
        return false;
    const bool was_open = connection->login.trust == NG_SERVER_OPEN;
    const ng_login_outcome outcome =
        ng_login_take(&connection->login, &connection->secure_channel.channel, &message);
    if (outcome == NG_LOGIN_FAILED) {
        ng_connection_fail(connection, "has not shown that it knows the password; it may be an impostor");
        drop_untrusted(connection);
    } else if (outcome == NG_LOGIN_REPLIED || outcome == NG_LOGIN_NOT_NEEDED) {
        connection->since = now;
        connection->has_sent = false; // so that the hello goes at once
    }
    if (outcome == NG_LOGIN_NOT_NEEDED && !was_open && connection->desc.credentials.log != NULL)
        fprintf(connection->desc.credentials.log,
                "warning: the server at %s asks for no password; if it should, it may be an impostor\n",
                connection->name);
    return true;
}

/// Returns whether the packet was valid. A late copy of the handshake's answer is, and so is a replay.
static bool take_packet(ng_connection *connection, const ng_peer_event *packet, ng_time now,
                        ng_packet_reader *read, void *context)
{
    if (!ng_packet_is_encrypted(packet->bytes, packet->size)) {
        ng_key key;
        if (!ng_secure_channel_accept(&connection->secure_channel, packet->bytes, packet->size, &key))
            return connection->secure_channel.is_ready;
        connection->since = now;
        check_server_key(connection, &key);
        return true;
    }
    ng_datagram datagram;
    const ng_decryption decryption =
        ng_secure_channel_decrypt(&connection->secure_channel, packet->bytes, packet->size, &datagram);
    if (decryption != NG_DECRYPTED)
        return decryption == NG_REPLAYED;
    if (ng_datagram_is_for_login(&datagram))
        return take_password_message(connection, &datagram, now);
    if (ng_login_awaits_confirmation(&connection->login)) // the confirmation is late, and will be repeated
        return true;
    if (!read(context, datagram.bytes, datagram.size))
        return false;
    note_message(connection, now);
    return true;
}

static void give_up_if_due(ng_connection *connection, ng_time waited)
{
    if (!connection->has_ever_heard && !connection->desc.retries_first_connect && waited > CONNECT_TIMEOUT) {
        ng_fail(&connection->error, "no server answers at %s; is netgizmo-server running there?",
                ng_address_format(connection->relay.server).text);
        connection->is_unanswered = true;
        connection->state = NG_CONNECTION_FAILED;
    }
    if (!connection->has_ever_heard || connection->desc.retries_reconnect)
        return;
    if (!connection->is_refused && connection->unanswered > NG_SILENCE_LIMIT)
        set_error(connection, "has not been heard for %d s", (int)(NG_SILENCE_LIMIT / NG_SECOND));
    if (connection->unanswered > (connection->is_refused ? REFUSED_TIMEOUT : NG_SILENCE_LIMIT))
        connection->state = NG_CONNECTION_FAILED;
}

static void check_deadlines(ng_connection *connection, ng_time now)
{
    const ng_time trip =
        (ng_time)ng_link_faults_longest_trip_ms(&connection->relay.link.faults) * NG_MILLISECOND;
    const ng_time waited = now - connection->since - trip;
    if (now >= connection->relay.link.cut_until && now - connection->checked_at <= LONGEST_FRAME)
        connection->unanswered += now - connection->checked_at;
    connection->checked_at = now;
    if (connection->state == NG_CONNECTION_CLOSING && waited > DISCONNECT_TIMEOUT)
        connection->state = NG_CONNECTION_CLOSED;
    if (connection->state > NG_CONNECTION_OPEN)
        return;
    const ng_time pause = connection->is_refused ? PAUSE_WHEN_REFUSED : PAUSE_AFTER_DISCONNECT;
    if (connection->attempt == NULL && waited > (connection->peer != NULL ? RECONNECT_AFTER : pause))
        start_attempt(connection);
    give_up_if_due(connection, waited);
}

void ng_connection_receive(ng_connection *connection, ng_time now, ng_packet_reader *read, void *context)
{
    if (connection->state >= NG_CONNECTION_CLOSED)
        return;
    ng_relay_pump(&connection->relay, now);
    ng_peer_event event;
    while (connection->state < NG_CONNECTION_CLOSED && ng_endpoint_poll(connection->endpoint, &event)) {
        if (event.type == NG_PEER_PACKET) {
            if (event.peer != connection->peer || !take_packet(connection, &event, now, read, context))
                connection->malformed++;
        } else if (event.peer != connection->peer && event.peer != connection->attempt) {
            ng_peer_reset(event.peer); // an incoming connection, which a client never accepts
        } else {
            connection->since = now;
            if (event.type == NG_PEER_CONNECTED)
                take_new_peer(connection);
            else
                take_disconnect_reason(connection, event.reason, event.detail);
        }
    }
    handshake_if_due(connection, now);
    ng_relay_pump(&connection->relay, now); // for what ENet has just answered
    check_deadlines(connection, now);
}

static void flush(ng_connection *connection, ng_time now)
{
    ng_endpoint_flush(connection->endpoint);
    ng_relay_pump(&connection->relay, now);
}

uint64_t ng_connection_malformed(const ng_connection *connection)
{
    return connection->malformed +
           (connection->endpoint != NULL ? ng_endpoint_traffic(connection->endpoint).noise : 0);
}

void ng_connection_send(ng_connection *connection, const ng_datagram *datagram, ng_time now)
{
    ng_endpoint_send(connection->endpoint, connection->peer, &connection->secure_channel, datagram);
    connection->has_sent = true;
    flush(connection, now);
}

void ng_connection_send_hello(ng_connection *connection, const ng_hello *hello, ng_time now)
{
    const ng_credentials *credentials = &connection->desc.credentials;
    const ng_join_request join = {
        *hello, ng_credentials_token(credentials, &connection->server_key, hello->name.text),
        .only_views = credentials->only_views};
    const ng_datagram datagram = ng_login_message_write(
        ng_login_next_message(&connection->login, &connection->secure_channel.channel, join));
    ng_connection_send(connection, &datagram, now);
}

void ng_connection_leave(ng_connection *connection, ng_time now)
{
    if (connection->state > NG_CONNECTION_OPEN)
        return;
    drop_peer(&connection->attempt);
    connection->state = connection->peer != NULL ? NG_CONNECTION_CLOSING : NG_CONNECTION_CLOSED;
    connection->since = now;
    if (connection->peer != NULL)
        ng_peer_disconnect(connection->peer, NG_DISCONNECT_LEFT, 0);
    flush(connection, now);
}
