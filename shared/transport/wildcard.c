#include "shared/transport/wildcard.h"

#include "shared/base/memory.h"

#include <enet/enet.h>
#include <errno.h>
#include <string.h>
#include <sys/epoll.h>

struct ng_wildcard {
    int socket;
    int epoll;
};

bool ng_wildcard_watch(const ng_wildcard *wildcard, int socket, ng_error *error)
{
    return (wildcard->epoll >= 0 && epoll_ctl(wildcard->epoll, EPOLL_CTL_ADD, socket,
                                              &(struct epoll_event){.events = EPOLLIN}) == 0) ||
           ng_fail(error, "cannot wait on a socket: %s", strerror(errno));
}

ng_wildcard *ng_wildcard_open(ng_address *address, ng_error *error)
{
    ng_wildcard *wildcard = ng_alloc(1, sizeof(*wildcard));
    wildcard->epoll = epoll_create1(EPOLL_CLOEXEC);
    if (!ng_socket_open(&wildcard->socket, address, error) ||
        !ng_wildcard_watch(wildcard, wildcard->socket, error)) {
        ng_wildcard_close(wildcard);
        return NULL;
    }
    setsockopt(wildcard->socket, IPPROTO_IP, IP_PKTINFO, &(int){1}, sizeof(int));
    return wildcard;
}

void ng_wildcard_close(ng_wildcard *wildcard)
{
    if (wildcard == NULL)
        return;
    ng_socket_close(wildcard->socket);
    if (wildcard->epoll >= 0)
        close(wildcard->epoll);
    free(wildcard);
}

bool ng_wildcard_take_address(const ng_wildcard *wildcard, uint32_t *address)
{
    struct in_pktinfo info;
    _Alignas(struct cmsghdr) uint8_t control[CMSG_SPACE(sizeof(info))];
    struct msghdr message = {.msg_control = control, .msg_controllen = sizeof(control)};
    const struct cmsghdr *header =
        recvmsg(wildcard->socket, &message, 0) >= 0 ? CMSG_FIRSTHDR(&message) : NULL;
    if (header == NULL)
        return false;
    memcpy(&info, CMSG_DATA(header), sizeof(info));
    *address = info.ipi_spec_dst.s_addr;
    return *address != NG_ANY_HOST;
}

/// The port is shared only for this moment, so that no other program can bind it too.
bool ng_wildcard_bind(const ng_wildcard *wildcard, int socket, ng_address *address, ng_error *error)
{
    enet_socket_set_option(wildcard->socket, ENET_SOCKOPT_REUSEADDR, 1);
    enet_socket_set_option(socket, ENET_SOCKOPT_REUSEADDR, 1);
    const bool is_bound = ng_socket_bind(socket, address, error);
    enet_socket_set_option(socket, ENET_SOCKOPT_REUSEADDR, 0);
    enet_socket_set_option(wildcard->socket, ENET_SOCKOPT_REUSEADDR, 0);
    return is_bound && ng_wildcard_watch(wildcard, socket, error);
}

int ng_wildcard_descriptor(const ng_wildcard *wildcard)
{
    return wildcard->epoll;
}
