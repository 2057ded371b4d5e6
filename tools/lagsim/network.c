#include "tools/lagsim/network.h"

#include "shared/base/table.h"

#include <errno.h>
#include <netinet/in.h>
#include <stdbool.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define FIRST_PORT 1024
#define PORTS_BEFORE_REUSE 1024

/// What a system's receive buffer might hold while its reader is suspended.
#define MOST_WAITING 4096

typedef struct datagram {
    uint16_t from;
    ng_bytes bytes;
} datagram;

typedef struct port {
    NG_ARRAY(datagram) waiting;
    size_t read;
    int socket; // negative once it is known to be closed
} port;

typedef struct network {
    ng_time now;
    NG_ARRAY(port) ports;
    size_t next_reused;
    ng_table sockets; // a descriptor's port number
} network;

static _Thread_local network *simulated;

void ng_network_start(ng_time now)
{
    simulated = ng_alloc(1, sizeof(*simulated));
    *simulated = (network){.now = now, .sockets = NG_TABLE_OF(uint16_t)};
}

static void empty(port *open)
{
    for (size_t i = open->read; i < open->waiting.count; i++)
        free(open->waiting.items[i].bytes.items);
    open->read = open->waiting.count = 0;
}

void ng_network_stop(void)
{
    NG_EACH (port, open, simulated->ports) {
        empty(open);
        free(open->waiting.items);
    }
    free(simulated->ports.items);
    ng_table_free(&simulated->sockets);
    free(simulated);
    simulated = NULL;
}

void ng_network_set_time(ng_time now)
{
    simulated->now = now;
}

/// 0 for a socket that is not simulated.
static uint16_t port_number(int socket)
{
    const uint16_t *number = simulated != NULL ? ng_table_find(&simulated->sockets, (uint64_t)socket) : NULL;
    return number != NULL ? *number : 0;
}

static port *find_port(uint16_t number)
{
    const size_t index = (size_t)number - FIRST_PORT;
    return index < simulated->ports.count ? &simulated->ports.items[index] : NULL;
}

/// A closed one is used again only after many others, so that nothing is still being sent to it.
static uint16_t choose_port(void)
{
    const size_t count = simulated->ports.count;
    for (size_t tried = 0; count >= PORTS_BEFORE_REUSE && tried < count; tried++) {
        const uint16_t number = (uint16_t)(FIRST_PORT + simulated->next_reused++ % count);
        const port *old = find_port(number);
        if (old != NULL && old->socket < 0)
            return number;
    }
    NG_PUSH(simulated->ports, (port){0});
    return (uint16_t)(FIRST_PORT + simulated->ports.count - 1);
}

static void write_address(void *out, socklen_t *size, uint16_t number)
{
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(number), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    memcpy(out, &address, sizeof(address));
    *size = sizeof(address);
}

// The system's headers give these functions' parameters reserved names.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

int bind(int socket, const struct sockaddr *address, socklen_t size)
{
    if (simulated == NULL || address->sa_family != AF_INET)
        return (int)syscall(SYS_bind, socket, address, size);
    uint16_t number = ntohs(((const struct sockaddr_in *)address)->sin_port);
    port *closed = find_port(port_number(socket)); // the system has given its descriptor out again
    if (closed != NULL && closed->socket == socket) {
        empty(closed);
        free(closed->waiting.items);
        *closed = (port){.socket = -1};
    }
    if (find_port(number) == NULL) {
        number = choose_port();
    }
    empty(find_port(number)); // of what came while nobody listened
    find_port(number)->socket = socket;
    *(uint16_t *)ng_table_put(&simulated->sockets, (uint64_t)socket) = number;
    return 0;
}

int getsockname(int socket, struct sockaddr *restrict address, socklen_t *restrict size)
{
    if (port_number(socket) == 0)
        return (int)syscall(SYS_getsockname, socket, address, size);
    write_address(address, size, port_number(socket));
    return 0;
}

ssize_t sendmsg(int socket, const struct msghdr *message, int flags)
{
    datagram sent = {.from = port_number(socket)};
    if (sent.from == 0)
        return syscall(SYS_sendmsg, socket, message, flags);
    for (size_t i = 0; i < message->msg_iovlen; i++)
        ng_bytes_append(&sent.bytes, message->msg_iov[i].iov_base, message->msg_iov[i].iov_len);
    port *to = find_port(ntohs(((const struct sockaddr_in *)message->msg_name)->sin_port));
    if (to != NULL && to->socket >= 0 && to->waiting.count - to->read < MOST_WAITING)
        NG_PUSH(to->waiting, sent);
    else
        free(sent.bytes.items);
    return (ssize_t)sent.bytes.count;
}

ssize_t recvmsg(int socket, struct msghdr *message, int flags)
{
    if (port_number(socket) == 0)
        return syscall(SYS_recvmsg, socket, message, flags);
    port *own = find_port(port_number(socket));
    if (own->read == own->waiting.count) {
        own->read = own->waiting.count = 0;
        errno = EWOULDBLOCK;
        return -1;
    }
    const datagram next = own->waiting.items[own->read++];
    const size_t room = message->msg_iov[0].iov_len;
    const size_t size = next.bytes.count < room ? next.bytes.count : room;
    if (size > 0)
        memcpy(message->msg_iov[0].iov_base, next.bytes.items, size);
    message->msg_flags = next.bytes.count > room ? MSG_TRUNC : 0;
    write_address(message->msg_name, &message->msg_namelen, next.from);
    free(next.bytes.items);
    return (ssize_t)size;
}

int gettimeofday(struct timeval *restrict time, void *restrict zone)
{
    (void)zone;
    struct timespec now;
    if (simulated != NULL)
        now = (struct timespec){simulated->now / NG_SECOND, simulated->now % NG_SECOND * 1000};
    else
        clock_gettime(CLOCK_REALTIME, &now);
    *time = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
    return 0;
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
