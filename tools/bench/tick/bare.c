#include "tools/bench/tick/bare.h"

#include "shared/base/memory.h"
#include "shared/transport/socket.h"
#include "tools/bench/bench.h"

#include <enet/enet.h>

/// Of ENet's own, for one unsequenced packet.
#define HEADER_SIZE 10

struct ng_bare {
    ENetHost *host;
    NG_ARRAY(ENetHost *) clients;
    size_t next_sender, next_receiver;
    uint64_t to_send, size; // in the tick under way
    double work;
};

/// As the server's endpoint does.
static void disable_pings_and_throttle(ENetPeer *peer)
{
    enet_peer_timeout(peer, 0, UINT32_MAX, UINT32_MAX);
    enet_peer_ping_interval(peer, UINT32_MAX);
    peer->packetThrottle = ENET_PEER_PACKET_THROTTLE_SCALE;
    peer->packetThrottleDeceleration = 0;
}

static void drain(ENetHost *host)
{
    ENetEvent event;
    uint32_t read = 0;
    do {
        read = host->totalReceivedPackets;
        while (enet_host_service(host, &event, 0) > 0) {
            if (event.type == ENET_EVENT_TYPE_RECEIVE)
                enet_packet_destroy(event.packet);
            else if (event.type == ENET_EVENT_TYPE_CONNECT)
                disable_pings_and_throttle(event.peer);
        }
    } while (host->totalReceivedPackets - read >= 256); // one call reads no more
    host->recalculateBandwidthLimits = 0;
}

static bool add_client(ng_bare *bare)
{
    const ENetAddress loopback = {.host = ng_loopback_address().host};
    ENetHost *client = enet_host_create(&loopback, 1, 1, 0, 0);
    if (client == NULL)
        return false;
    NG_PUSH(bare->clients, client);
    enet_host_connect(client, &bare->host->address, 1, 0);
    for (int round = 0; round < 4; round++) {
        drain(client);
        drain(bare->host);
    }
    return bare->host->connectedPeers == bare->clients.count;
}

ng_bare *ng_bare_create(size_t clients, ng_error *error)
{
    const ENetAddress loopback = {.host = ng_loopback_address().host};
    ng_bare *bare = ng_alloc(1, sizeof(*bare));
    bare->host = enet_host_create(&loopback, clients, 1, 0, 0);
    bool is_ready = bare->host != NULL;
    if (is_ready)
        enet_socket_set_option(bare->host->socket, ENET_SOCKOPT_RCVBUF, NG_SOCKET_BUFFER);
    while (is_ready && bare->clients.count < clients)
        is_ready = add_client(bare);
    if (is_ready)
        return bare;
    ng_fail(error, "cannot connect %zu bare ENet clients", clients);
    ng_bare_destroy(bare);
    return NULL;
}

void ng_bare_destroy(ng_bare *bare)
{
    if (bare == NULL)
        return;
    NG_EACH (ENetHost *, client, bare->clients)
        enet_host_destroy(*client);
    if (bare->host != NULL)
        enet_host_destroy(bare->host);
    free(bare->clients.items);
    free(bare);
}

/// As one datagram, of that size in all.
static void send_one(ENetPeer *peer, uint64_t size)
{
    static const uint8_t payload[ENET_PROTOCOL_MAXIMUM_MTU];
    const size_t length = size > HEADER_SIZE ? (size_t)size - HEADER_SIZE : 1;
    enet_peer_send(peer, 0, enet_packet_create(payload, length, ENET_PACKET_FLAG_UNSEQUENCED));
}

static void run_host(void *context)
{
    ng_bare *bare = context;
    const size_t clients = bare->clients.count;
    const double start = ng_bench_work();
    drain(bare->host);
    for (uint64_t i = 0; i < bare->to_send; i++) {
        send_one(&bare->host->peers[bare->next_receiver++ % clients], bare->size);
        if ((i + 1) % clients == 0) // or ENet would put two in one datagram
            enet_host_flush(bare->host);
    }
    enet_host_flush(bare->host);
    bare->work = ng_bench_work() - start;
}

double ng_bare_match(ng_bare *bare, ng_host_core *core, const ng_server_stats *before,
                     const ng_server_stats *after)
{
    const uint64_t in = after->datagrams_in - before->datagrams_in;
    ENetHost *host = bare->host;
    host->totalReceivedPackets = host->totalSentPackets = 0;
    for (uint64_t i = 0; i < in; i++) {
        ENetHost *client = bare->clients.items[bare->next_sender++ % bare->clients.count];
        send_one(client->peers, (after->bytes_in - before->bytes_in) / in);
        enet_host_flush(client);
    }
    bare->to_send = after->datagrams_out - before->datagrams_out;
    bare->size = bare->to_send > 0 ? (after->bytes_out - before->bytes_out) / bare->to_send : 0;
    ng_host_core_run(core, run_host, bare);
    NG_EACH (ENetHost *, client, bare->clients)
        drain(*client);
    return host->totalReceivedPackets == in && host->totalSentPackets == bare->to_send ? bare->work : -1;
}
