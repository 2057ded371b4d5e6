#include "client/predict/connection.h"

#include <stdarg.h>
#include <stdio.h>

#define CALL_LIMIT (3500 * NG_MILLISECOND)
#define GOODBYE_LIMIT (500 * NG_MILLISECOND)

/// By then the server has given up on a handshake whose last step never reached it.
#define REDIAL_AFTER (20 * NG_SECOND)

static void dial(ng_connection *connection, ng_time now)
{
    const uint32_t claimed = connection->desc.protocol_version;
    connection->peer = ng_endpoint_connect(&connection->endpoint, connection->link.relay,
                                           claimed != 0 ? claimed : NG_PROTOCOL_VERSION);
    connection->state = NG_CONNECTION_CALLING;
    connection->since = now;
}

bool ng_connection_open(ng_connection *connection, const ng_connection_desc *desc, ng_time now)
{
    *connection = (ng_connection){.desc = *desc,
                                  .state = NG_CONNECTION_FAILED,
                                  .link = {.faults = desc->faults,
                                           .socket = ENET_SOCKET_NULL,
                                           .server.port = NG_DEFAULT_PORT,
                                           .random.seed = desc->seed}};
    connection->desc.address = NULL; // not ours to keep
    ng_link *link = &connection->link;
    if (!ng_address_parse(desc->address, true, &link->server, &connection->error) ||
        !ng_endpoint_open(&connection->endpoint, ng_loopback_address(), 1, &connection->error))
        return false;
    if (link->server.host == ENET_HOST_ANY) // what a server that listens everywhere prints
        link->server.host = ng_loopback_address().host;
    link->client = connection->endpoint.host->address;
    if (!ng_link_open(link, &connection->error))
        return false;
    dial(connection, now);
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

static void explain_farewell(ng_connection *connection, uint32_t data)
{
    const uint32_t detail = data & 0xFFFF;
    switch (data >> 16) {
    case NG_FAREWELL_FULL:
        ng_connection_fail(connection, "is full: it takes %u player%s", detail, detail == 1 ? "" : "s");
        break;
    case NG_FAREWELL_VERSION:
        ng_connection_fail(
            connection, "speaks protocol version %u, and this client speaks version %u", detail,
            connection->desc.protocol_version != 0 ? connection->desc.protocol_version : NG_PROTOCOL_VERSION);
        break;
    case NG_FAREWELL_SHUTDOWN:
        ng_connection_fail(connection, "has shut down");
        break;
    case NG_FAREWELL_SILENT:
        ng_connection_fail(connection, "stopped hearing from this client, and dropped it");
        break;
    case NG_FAREWELL_BEHIND:
        ng_connection_fail(connection, "dropped this client, whose link cannot keep up with the edits");
        break;
    default:
        ng_connection_fail(connection, "closed the connection");
    }
}

static void take_event(ng_connection *connection, const ENetEvent *event, ng_time now)
{
    if (event->type == ENET_EVENT_TYPE_CONNECT)
        connection->state = NG_CONNECTION_OPEN;
    else if (connection->state == NG_CONNECTION_CLOSING)
        connection->state = NG_CONNECTION_CLOSED;
    else
        explain_farewell(connection, event->data);
    connection->since = now;
}

static void check_deadlines(ng_connection *connection, ng_time now)
{
    const ng_link_faults faults = connection->link.faults;
    const ng_time waited =
        now - connection->since - (ng_time)(faults.rtt_ms + 2 * faults.jitter_ms) * NG_MILLISECOND;
    const bool is_joining = connection->state <= NG_CONNECTION_OPEN && !connection->has_heard;
    if (connection->state == NG_CONNECTION_CLOSING && waited > GOODBYE_LIMIT) {
        connection->state = NG_CONNECTION_CLOSED;
    } else if (is_joining && !connection->desc.patient && waited > CALL_LIMIT) {
        ng_fail(&connection->error, "no server answers at %s; is netgizmo-server running there?",
                ng_address_format(connection->link.server).text);
        connection->state = NG_CONNECTION_FAILED;
    } else if (is_joining && connection->state == NG_CONNECTION_OPEN && waited > REDIAL_AFTER) {
        enet_peer_reset(connection->peer);
        dial(connection, now);
    } else if (connection->state == NG_CONNECTION_OPEN && waited > NG_SILENCE_LIMIT) {
        ng_connection_fail(connection, "has not been heard for %d s", (int)(NG_SILENCE_LIMIT / NG_SECOND));
    }
}

void ng_connection_receive(ng_connection *connection, ng_time now, ng_packet_reader *read, void *context)
{
    if (connection->state >= NG_CONNECTION_CLOSED)
        return;
    ng_link_pump(&connection->link, now);
    ENetEvent event;
    while (connection->state < NG_CONNECTION_CLOSED && ng_endpoint_poll(&connection->endpoint, &event)) {
        if (event.type != ENET_EVENT_TYPE_RECEIVE) {
            take_event(connection, &event, now);
            continue;
        }
        if (read(context, event.packet->data, event.packet->dataLength)) {
            connection->has_heard = true;
            connection->since = now;
        } else {
            connection->endpoint.malformed++;
        }
        enet_packet_destroy(event.packet);
    }
    ng_link_pump(&connection->link, now); // for what ENet has just answered
    check_deadlines(connection, now);
}

static void flush(ng_connection *connection, ng_time now)
{
    enet_host_flush(connection->endpoint.host);
    ng_link_pump(&connection->link, now);
}

void ng_connection_send(ng_connection *connection, ng_message *message, ng_time now)
{
    ng_peer_send(connection->peer, message);
    flush(connection, now);
}

void ng_connection_leave(ng_connection *connection, ng_time now)
{
    if (connection->state > NG_CONNECTION_OPEN)
        return;
    connection->state =
        connection->state == NG_CONNECTION_OPEN ? NG_CONNECTION_CLOSING : NG_CONNECTION_CLOSED;
    connection->since = now;
    ng_peer_dismiss(connection->peer, NG_FAREWELL_LEFT, 0);
    flush(connection, now);
}
