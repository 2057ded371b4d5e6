#include "client/predict/connection.h"

#include <stdarg.h>
#include <stdio.h>

#define CALL_LIMIT (3500 * NG_MILLISECOND)
#define GOODBYE_LIMIT (500 * NG_MILLISECOND)

/// An idle server speaks once a second, and some of that may be lost.
#define CALL_AGAIN_AFTER (4 * NG_SECOND)
#define PAUSE_AFTER_FAREWELL (NG_SECOND / 2)

/// Long enough for a restart, and short enough that a script notices a server that stays down.
#define SHUTDOWN_LIMIT (10 * NG_SECOND)

/// A longer gap between frames was a suspension.
#define LONGEST_FRAME NG_SECOND

static uint32_t claimed_version(const ng_connection *connection)
{
    return connection->desc.protocol_version != 0 ? connection->desc.protocol_version : NG_PROTOCOL_VERSION;
}

static void dial(ng_connection *connection)
{
    connection->call =
        ng_endpoint_connect(&connection->endpoint, connection->link.relay, claimed_version(connection));
}

static void hang_up(ENetPeer **peer)
{
    if (*peer != NULL)
        enet_peer_reset(*peer);
    *peer = NULL;
}

bool ng_connection_open(ng_connection *connection, const ng_connection_desc *desc, ng_time now)
{
    *connection = (ng_connection){.desc = *desc,
                                  .state = NG_CONNECTION_FAILED,
                                  .heard_at = now,
                                  .checked_at = now,
                                  .since = now,
                                  .link = {.faults = desc->faults,
                                           .inner = ENET_SOCKET_NULL,
                                           .outer = ENET_SOCKET_NULL,
                                           .server.port = NG_DEFAULT_PORT,
                                           .random.seed = desc->seed}};
    connection->desc.address = NULL; // not ours to keep
    ng_link *link = &connection->link;
    if (!ng_address_parse(desc->address, true, &link->server, &connection->error) ||
        !ng_endpoint_open(&connection->endpoint, ng_loopback_address(), 2, &connection->error))
        return false;
    if (link->server.host == ENET_HOST_ANY) // what a server that listens everywhere prints
        link->server.host = ng_loopback_address().host;
    link->client = connection->endpoint.host->address;
    if (!ng_link_open(link, &connection->error))
        return false;
    connection->state = NG_CONNECTION_CALLING;
    dial(connection);
    return true;
}

void ng_connection_close(ng_connection *connection)
{
    ng_endpoint_close(&connection->endpoint);
    ng_link_close(&connection->link);
}

void ng_connection_fail(ng_connection *connection, const char *format, ...)
{
    char what[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof(what), format, arguments);
    va_end(arguments);
    ng_fail(&connection->error, "the server at %s %s", ng_address_format(connection->link.server).text, what);
    connection->state = NG_CONNECTION_FAILED;
}

static void explain_farewell(ng_connection *connection, ng_farewell reason, uint32_t detail)
{
    switch (reason) {
    case NG_FAREWELL_FULL:
        ng_connection_fail(connection, "is full: it takes %u player%s", detail, detail == 1 ? "" : "s");
        break;
    case NG_FAREWELL_VERSION:
        ng_connection_fail(connection, "speaks protocol version %u, and this client speaks version %u",
                           detail, claimed_version(connection));
        break;
    case NG_FAREWELL_SHUTDOWN:
        ng_connection_fail(connection, "has shut down");
        break;
    default:
        ng_connection_fail(connection, "closed the connection");
    }
}

static bool is_worth_calling_again(const ng_connection *connection, ng_farewell reason)
{
    if (reason == NG_FAREWELL_FULL || reason == NG_FAREWELL_SHUTDOWN)
        return connection->has_ever_heard;
    return reason == NG_FAREWELL_SILENT || reason == NG_FAREWELL_BEHIND || reason == NG_FAREWELL_FORGOTTEN;
}

static void take_farewell(ng_connection *connection, uint32_t data)
{
    const ng_farewell reason = data >> 16;
    hang_up(&connection->peer);
    hang_up(&connection->call);
    connection->has_heard = false;
    if (connection->state == NG_CONNECTION_CLOSING) {
        connection->state = NG_CONNECTION_CLOSED;
    } else if (is_worth_calling_again(connection, reason)) {
        connection->lost_session = true;
        connection->was_shut_down = reason == NG_FAREWELL_SHUTDOWN;
    } else {
        explain_farewell(connection, reason, data & 0xFFFF);
    }
}

static void take_answer(ng_connection *connection)
{
    hang_up(&connection->peer);
    connection->peer = connection->call;
    connection->call = NULL;
    connection->has_heard = connection->has_spoken = false;
    connection->state = NG_CONNECTION_OPEN;
}

static void note_message(ng_connection *connection, ng_time now)
{
    hang_up(&connection->call);
    connection->has_heard = connection->has_ever_heard = true;
    connection->was_shut_down = false;
    connection->heard_at = connection->since = now;
    connection->unanswered = 0;
}

static void give_up_if_due(ng_connection *connection, ng_time waited)
{
    if (!connection->has_ever_heard && !connection->desc.patient && waited > CALL_LIMIT) {
        ng_fail(&connection->error, "no server answers at %s; is netgizmo-server running there?",
                ng_address_format(connection->link.server).text);
        connection->state = NG_CONNECTION_FAILED;
    }
    if (!connection->has_ever_heard || connection->desc.faithful)
        return;
    if (connection->was_shut_down && connection->unanswered > SHUTDOWN_LIMIT)
        explain_farewell(connection, NG_FAREWELL_SHUTDOWN, 0);
    else if (connection->unanswered > NG_SILENCE_LIMIT)
        ng_connection_fail(connection, "has not been heard for %d s", (int)(NG_SILENCE_LIMIT / NG_SECOND));
}

static void check_deadlines(ng_connection *connection, ng_time now)
{
    const ng_time trip = (ng_time)ng_link_faults_longest_trip_ms(&connection->link.faults) * NG_MILLISECOND;
    const ng_time waited = now - connection->since - trip;
    if (now >= connection->link.cut_until && now - connection->checked_at <= LONGEST_FRAME)
        connection->unanswered += now - connection->checked_at;
    connection->checked_at = now;
    if (connection->state == NG_CONNECTION_CLOSING && waited > GOODBYE_LIMIT)
        connection->state = NG_CONNECTION_CLOSED;
    if (connection->state > NG_CONNECTION_OPEN)
        return;
    if (connection->call == NULL &&
        waited > (connection->peer != NULL ? CALL_AGAIN_AFTER : PAUSE_AFTER_FAREWELL))
        dial(connection);
    give_up_if_due(connection, waited);
}

void ng_connection_receive(ng_connection *connection, ng_time now, ng_packet_reader *read, void *context)
{
    if (connection->state >= NG_CONNECTION_CLOSED)
        return;
    ng_link_pump(&connection->link, now);
    ENetEvent event;
    while (connection->state < NG_CONNECTION_CLOSED && ng_endpoint_poll(&connection->endpoint, &event)) {
        if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            if (event.peer == connection->peer && read(context, event.packet->data, event.packet->dataLength))
                note_message(connection, now);
            else
                connection->endpoint.malformed++;
            enet_packet_destroy(event.packet);
        } else if (event.peer != connection->peer && event.peer != connection->call) {
            enet_peer_reset(event.peer); // somebody has called us
        } else {
            connection->since = now;
            if (event.type == ENET_EVENT_TYPE_CONNECT)
                take_answer(connection);
            else
                take_farewell(connection, event.data);
        }
    }
    ng_link_pump(&connection->link, now); // for what ENet has just answered
    check_deadlines(connection, now);
}

static void flush(ng_connection *connection, ng_time now)
{
    enet_host_flush(connection->endpoint.host);
    ng_link_pump(&connection->link, now);
}

size_t ng_connection_send(ng_connection *connection, ng_message *message, ng_time now)
{
    const size_t size = ng_peer_send(connection->peer, message);
    connection->has_spoken = true;
    flush(connection, now);
    return size;
}

void ng_connection_leave(ng_connection *connection, ng_time now)
{
    if (connection->state > NG_CONNECTION_OPEN)
        return;
    hang_up(&connection->call);
    connection->state = connection->peer != NULL ? NG_CONNECTION_CLOSING : NG_CONNECTION_CLOSED;
    connection->since = now;
    if (connection->peer != NULL)
        ng_peer_dismiss(connection->peer, NG_FAREWELL_LEFT, 0);
    flush(connection, now);
}
