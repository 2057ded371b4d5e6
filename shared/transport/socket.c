#include "shared/transport/socket.h"

#include <enet/enet.h>
#include <errno.h>
#include <linux/filter.h>
#include <string.h>

_Static_assert(NG_LONGEST_RECEIVED == ENET_PROTOCOL_MAXIMUM_MTU, "the size of ENet's buffer");

/// The system cuts a longer datagram down to what ENet's buffer holds. Otherwise ENet 1.3.17 would report it
/// as a failure, and 1.3.18 would drop it with no way to count it.
static void shorten_long_datagrams(int socket)
{
    struct sock_filter keep = BPF_STMT(BPF_RET | BPF_K, NG_LONGEST_RECEIVED);
    const struct sock_fprog filter = {1, &keep};
    setsockopt(socket, SOL_SOCKET, SO_ATTACH_FILTER, &filter, sizeof(filter));
}

bool ng_socket_bind(int socket, ng_address *address, ng_error *error)
{
    ENetAddress bound = {address->host, address->port};
    if (socket == NG_NO_SOCKET || enet_socket_bind(socket, &bound) < 0 ||
        enet_socket_get_address(socket, &bound) < 0)
        return ng_fail(error, "cannot listen on %s: %s", ng_address_format(*address).text,
                       errno == EADDRINUSE ? "the port is already in use" : strerror(errno));
    *address = (ng_address){bound.host, bound.port};
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, NG_SOCKET_BUFFER);
    shorten_long_datagrams(socket);
    return true;
}

bool ng_socket_open(int *socket, ng_address *address, ng_error *error)
{
    *socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    return ng_socket_bind(*socket, address, error);
}

void ng_socket_close(int socket)
{
    enet_socket_destroy(socket);
}

bool ng_socket_send(int socket, ng_address to, const void *bytes, size_t size)
{
    const ENetBuffer buffer = {.data = (void *)bytes, .dataLength = size};
    return enet_socket_send(socket, &(ENetAddress){to.host, to.port}, &buffer, 1) == (int)size;
}

size_t ng_socket_receive(int socket, ng_address *from, void *bytes, size_t room)
{
    ENetAddress sender = {0};
    const int size =
        enet_socket_receive(socket, &sender, &(ENetBuffer){.data = bytes, .dataLength = room}, 1);
    *from = (ng_address){sender.host, sender.port};
    return size > 0 ? (size_t)size : 0;
}
