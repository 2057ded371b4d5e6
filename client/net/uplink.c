#include "client/net/uplink.h"

#include "shared/os/compression.h"

static void send_hello(void *context, const ng_hello *hello)
{
    ng_connection *connection = context;
    ng_connection_send_hello(connection, hello, connection->checked_at);
}

static void send_datagram(void *context, const ng_datagram *datagram)
{
    ng_connection *connection = context;
    ng_connection_send(connection, datagram, connection->checked_at);
}

ng_uplink ng_connection_uplink(ng_connection *connection)
{
    return (ng_uplink){connection, send_hello, send_datagram, ng_zlib_compress};
}

bool ng_connection_can_send(const ng_connection *connection)
{
    return connection->state == NG_CONNECTION_OPEN && connection->secure_channel.is_ready;
}

bool ng_connection_needs_hello(const ng_connection *connection)
{
    return !connection->has_heard && !connection->has_sent;
}
