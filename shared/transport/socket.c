#include "shared/transport/socket.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"

#include <errno.h>
#include <linux/filter.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static bool parse_port(ng_text text, uint16_t *port)
{
    double number = 0;
    if (!ng_text_to_number(text, &number) || number < 1 || number > UINT16_MAX || number != floor(number))
        return false;
    *port = (uint16_t)number;
    return true;
}

bool ng_address_parse(const char *text, bool may_have_port, ENetAddress *address, ng_error *error)
{
    const char *colon = strchr(text, ':');
    if (colon != strrchr(text, ':'))
        return ng_fail(error, "'%s' is not an IPv4 address or a host name; ENet has no IPv6", text);
    if (colon != NULL && !may_have_port)
        return ng_fail(error, "'%s' has a port, which belongs in --port", text);
    if (colon != NULL && !parse_port(ng_text_of(colon + 1), &address->port))
        return ng_fail(error, "the port in '%s' must be a number from 1 to 65535", text);
    char *host = ng_text_copy((ng_text){text, strcspn(text, ":")});
    const bool found =
        enet_address_set_host_ip(address, host) == 0 || enet_address_set_host(address, host) == 0;
    if (!found)
        ng_fail(error, "cannot find a host named '%s'", host);
    free(host);
    return found;
}

ng_address_text ng_address_format(ENetAddress address)
{
    const uint8_t *ip = (const uint8_t *)&address.host;
    ng_address_text out;
    snprintf(out.text, sizeof(out.text), "%u.%u.%u.%u:%u", ip[0], ip[1], ip[2], ip[3], address.port);
    return out;
}

bool ng_address_is_loopback(ENetAddress address)
{
    return ENET_NET_TO_HOST_32(address.host) >> 24 == 127;
}

/// The system cuts a longer datagram down to what ENet's buffer holds. Otherwise ENet 1.3.17 would report it
/// as a failure, and 1.3.18 would drop it with no way to count it.
static void shorten_long_datagrams(ENetSocket socket)
{
    struct sock_filter keep = BPF_STMT(BPF_RET | BPF_K, ENET_PROTOCOL_MAXIMUM_MTU);
    const struct sock_fprog filter = {1, &keep};
    setsockopt(socket, SOL_SOCKET, SO_ATTACH_FILTER, &filter, sizeof(filter));
}

bool ng_socket_bind(ENetSocket socket, ENetAddress *address, ng_error *error)
{
    if (socket == ENET_SOCKET_NULL || enet_socket_bind(socket, address) < 0 ||
        enet_socket_get_address(socket, address) < 0)
        return ng_fail(error, "cannot listen on %s: %s", ng_address_format(*address).text,
                       errno == EADDRINUSE ? "the port is already in use" : strerror(errno));
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, NG_SOCKET_BUFFER);
    shorten_long_datagrams(socket);
    return true;
}

bool ng_socket_open(ENetSocket *socket, ENetAddress *address, ng_error *error)
{
    *socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    return ng_socket_bind(*socket, address, error);
}
