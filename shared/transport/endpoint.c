#include "shared/transport/endpoint.h"

#include "shared/transport/wildcard.h"

#include <assert.h>
#include <enet/enet.h>
#include <string.h>
#include <zlib.h>

/// The high half of the data in a request to connect. The low half is the protocol's version.
#define MAGIC 0x4E470000U

#define HANDSHAKE_RETRY_MS 200
#define HANDSHAKE_LIMIT_MS 15000
#define NEVER_MS UINT32_MAX
#define CHECKSUM_SIZE 4U

/// Only encrypted packets are this long.
#define LONG_PACKET 256

/// No path carries more, and ENet sends less.
#define LONGEST_DATAGRAM 1500

/// Beyond this, the host of an address that nobody is connected to is closed.
#define MOST_HOSTS 32

/// So that a flood on one address does not keep the others from being read.
#define MOST_EVENTS_IN_TURN 256

/// Each call reads up to 256 datagrams. The limit keeps a flood from starving everything else.
#define MOST_SERVICE_CALLS 64

struct ng_endpoint {
    ng_address address;
    NG_ARRAY(ENetHost *) hosts; // one for each socket
    ng_wildcard *wildcard;      // only on 0.0.0.0, or while it is open to the network
    uint16_t wildcard_port;
    size_t peers;                // of each host, and the size of the outbox
    size_t turn, events_in_turn; // of the host that is being read
    size_t next_to_evict;
    ENetPacket *received; // that the last event points into
    ng_packet *outbox;    // what ENet is yet to send, which saves an allocation and a copy for each
    size_t unsent;
    ng_traffic traffic;
};

struct ng_peer {
    ENetPeer enet;
};

/// ENet gives its intercept hook no context.
static _Thread_local ng_endpoint *serviced;

/// With no peer free ENet would ignore a request to connect, so forged requests from made-up addresses, which
/// never finish the handshake, could shut everyone out. The unfinished ones are reset in turn.
static void make_room_for_connection(ENetHost *host)
{
    for (const ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++)
        if (peer->state == ENET_PEER_STATE_DISCONNECTED)
            return;
    for (size_t tried = 0; tried < host->peerCount; tried++) {
        ENetPeer *peer = &host->peers[serviced->next_to_evict++ % host->peerCount];
        if (peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT ||
            peer->state == ENET_PEER_STATE_DISCONNECTING) {
            enet_peer_reset(peer);
            return;
        }
    }
}

/// From a datagram's first byte.
static size_t header_size(const uint8_t *bytes)
{
    return (bytes[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME ? 4 : 2) + CHECKSUM_SIZE;
}

/// Lets through requests to connect, and what comes from the peer that it names. ENet would drop the
/// rest too, but without counting them.
static int drop_noise(ENetHost *host, ENetEvent *event)
{
    (void)event;
    const uint8_t *bytes = host->receivedData;
    const size_t size = host->receivedDataLength;
    if (size > LONGEST_DATAGRAM) {
        serviced->traffic.noise++;
        return 1;
    }
    const unsigned header = size >= 2 ? (unsigned)bytes[0] << 8 | bytes[1] : 0;
    const unsigned peer = header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    const size_t start = size >= 2 ? header_size(bytes) : 2;
    const bool is_request = peer == ENET_PROTOCOL_MAXIMUM_PEER_ID &&
                            size >= start + sizeof(ENetProtocolConnect) &&
                            (bytes[start] & ENET_PROTOCOL_COMMAND_MASK) == ENET_PROTOCOL_COMMAND_CONNECT;
    const bool is_known = size >= start + sizeof(ENetProtocolCommandHeader) && peer < host->peerCount &&
                          host->peers[peer].address.host == host->receivedAddress.host &&
                          host->peers[peer].address.port == host->receivedAddress.port;
    if (is_request)
        make_room_for_connection(host);
    serviced->traffic.noise += !is_request && !is_known;
    return !is_request && !is_known;
}

/// Of a datagram that is one long packet and nothing else, the size of ENet's headers; otherwise `size`.
static size_t checksummed_size(const ENetBuffer *buffers, size_t count, size_t size)
{
    uint8_t front[4 + CHECKSUM_SIZE + sizeof(ENetProtocolSendUnsequenced)];
    if (size < LONG_PACKET)
        return size;
    for (size_t i = 0, taken = 0; i < count && taken < sizeof(front); taken += buffers[i++].dataLength)
        memcpy(front + taken, buffers[i].data,
               buffers[i].dataLength < sizeof(front) - taken ? buffers[i].dataLength : sizeof(front) - taken);
    const size_t start = header_size(front);
    ENetProtocolSendUnsequenced command;
    memcpy(&command, front + start, sizeof(command));
    const bool is_alone =
        (command.header.command & ENET_PROTOCOL_COMMAND_MASK) == ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED &&
        start + sizeof(command) + ENET_NET_TO_HOST_16(command.dataLength) == size;
    return is_alone ? start + sizeof(command) : size;
}

/// UDP's own checksum is weak and optional, and one wrong bit in ENet's header can mean "disconnect". What is
/// encrypted has a better one.
static enet_uint32 checksum(const ENetBuffer *buffers, size_t count)
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += buffers[i].dataLength;
    uLong sum = 0;
    for (size_t i = 0, left = checksummed_size(buffers, count, size); left > 0; i++) {
        const size_t length = buffers[i].dataLength < left ? buffers[i].dataLength : left;
        sum = crc32_z(sum, buffers[i].data, length);
        left -= length;
    }
    return ENET_HOST_TO_NET_32((enet_uint32)sum);
}

static bool add_host(ng_endpoint *endpoint, ng_address *address, ng_error *error)
{
    ENetHost *host = enet_host_create(NULL, endpoint->peers, 1, 0, 0);
    if (host == NULL) // which this reports, with the cause
        return ng_socket_bind(NG_NO_SOCKET, address, error);
    if (endpoint->wildcard != NULL ? !ng_wildcard_bind(endpoint->wildcard, host->socket, address, error)
                                   : !ng_socket_bind(host->socket, address, error)) {
        enet_host_destroy(host);
        return false;
    }
    host->address = (ENetAddress){address->host, address->port};
    host->intercept = drop_noise;
    host->checksum = checksum;
    host->maximumPacketSize = NG_MAX_PACKET_SIZE;
    host->maximumWaitingData = (size_t)256 * NG_MAX_PACKET_SIZE;
    NG_PUSH(endpoint->hosts, host);
    return true;
}

ng_endpoint *ng_endpoint_open(ng_address address, size_t peers, ng_error *error)
{
    enet_initialize();
    ng_endpoint *endpoint = ng_alloc(1, sizeof(*endpoint));
    *endpoint = (ng_endpoint){.address = address, .peers = peers};
    if (address.host == NG_ANY_HOST)
        endpoint->wildcard = ng_wildcard_open(&endpoint->address, error);
    else
        add_host(endpoint, &endpoint->address, error);
    if (endpoint->wildcard == NULL && endpoint->hosts.count == 0) {
        free(endpoint);
        return NULL;
    }
    endpoint->wildcard_port = endpoint->address.port;
    endpoint->outbox = ng_alloc(peers, sizeof(ng_packet));
    return endpoint;
}

void ng_endpoint_close(ng_endpoint *endpoint)
{
    if (endpoint == NULL)
        return;
    enet_packet_destroy(endpoint->received);
    NG_EACH (ENetHost *, host, endpoint->hosts)
        enet_host_destroy(*host);
    free(endpoint->hosts.items);
    ng_wildcard_close(endpoint->wildcard);
    free(endpoint->outbox);
    free(endpoint);
}

bool ng_endpoint_open_to_network(ng_endpoint *endpoint, uint16_t *port, ng_error *error)
{
    assert(endpoint->wildcard == NULL);
    ng_address everywhere = {NG_ANY_HOST, *port};
    ng_wildcard *wildcard = ng_wildcard_open(&everywhere, error);
    if (wildcard == NULL || !ng_wildcard_watch(wildcard, endpoint->hosts.items[0]->socket, error)) {
        ng_wildcard_close(wildcard);
        return false;
    }
    endpoint->wildcard = wildcard;
    endpoint->wildcard_port = *port = everywhere.port;
    return true;
}

void ng_endpoint_close_to_network(ng_endpoint *endpoint)
{
    ng_endpoint_flush(endpoint);
    while (endpoint->hosts.count > 1)
        enet_host_destroy(endpoint->hosts.items[--endpoint->hosts.count]);
    ng_wildcard_close(endpoint->wildcard);
    endpoint->wildcard = NULL;
}

bool ng_endpoint_is_from_network(const ng_endpoint *endpoint, const ng_peer *peer)
{
    return peer->enet.host != endpoint->hosts.items[0];
}

ng_address ng_endpoint_address(const ng_endpoint *endpoint)
{
    return endpoint->address;
}

int ng_endpoint_descriptor(const ng_endpoint *endpoint)
{
    return endpoint->wildcard != NULL ? ng_wildcard_descriptor(endpoint->wildcard)
                                      : endpoint->hosts.items[0]->socket;
}

static bool is_quiet(const ENetHost *host)
{
    for (size_t i = 0; i < host->peerCount; i++)
        if (host->peers[i].state != ENET_PEER_STATE_DISCONNECTED)
            return false;
    return true;
}

bool ng_endpoint_is_quiet(const ng_endpoint *endpoint)
{
    NG_EACH (ENetHost *const, host, endpoint->hosts)
        if (!is_quiet(*host))
            return false;
    return true;
}

/// ENet's own totals are 32 bits wide, so they are reset.
static void count_traffic(ng_endpoint *endpoint)
{
    for (size_t i = 0; i < endpoint->hosts.count; i++) {
        ENetHost *host = endpoint->hosts.items[i];
        endpoint->traffic.bytes_in += host->totalReceivedData;
        endpoint->traffic.bytes_out += host->totalSentData;
        endpoint->traffic.datagrams_in += host->totalReceivedPackets;
        endpoint->traffic.datagrams_out += host->totalSentPackets;
        host->totalReceivedData = host->totalReceivedPackets = 0;
        host->totalSentData = host->totalSentPackets = 0;
    }
}

ng_traffic ng_endpoint_traffic(const ng_endpoint *endpoint)
{
    ng_traffic traffic = endpoint->traffic;
    traffic.sockets = endpoint->hosts.count;
    return traffic;
}

static bool has_host_at(const ng_endpoint *endpoint, uint32_t address)
{
    NG_EACH (ENetHost *const, host, endpoint->hosts)
        if ((*host)->address.host == address && (*host)->address.port == endpoint->wildcard_port)
            return true;
    return false;
}

static bool make_room_for_host(ng_endpoint *endpoint)
{
    const size_t kept = endpoint->address.host != NG_ANY_HOST; // the one that it was opened on
    for (size_t i = kept; i < endpoint->hosts.count && endpoint->hosts.count == MOST_HOSTS; i++) {
        if (is_quiet(endpoint->hosts.items[i])) {
            enet_host_destroy(endpoint->hosts.items[i]);
            endpoint->hosts.items[i] = endpoint->hosts.items[--endpoint->hosts.count];
        }
    }
    return endpoint->hosts.count < MOST_HOSTS;
}

/// The datagram that reveals an address is lost, but ENet repeats a request to connect until it is answered.
static void listen_on_new_addresses(ng_endpoint *endpoint)
{
    ng_address called = {.port = endpoint->wildcard_port};
    ng_error unused; // the next datagram to that address tries again
    for (int i = 0; i < MOST_HOSTS && ng_wildcard_take_address(endpoint->wildcard, &called.host); i++)
        if (!has_host_at(endpoint, called.host) && make_room_for_host(endpoint))
            add_host(endpoint, &called, &unused);
}

/// ENet's own pings time out on a bad link, and its throttle drops datagrams on a good one.
static void disable_pings_and_throttle(ENetPeer *peer)
{
    enet_peer_timeout(peer, 0, NEVER_MS, NEVER_MS);
    enet_peer_ping_interval(peer, NEVER_MS);
    peer->packetThrottle = ENET_PEER_PACKET_THROTTLE_SCALE;
    peer->packetThrottleDeceleration = 0;
}

/// ENet doubles its wait after each loss, so a few in a row would make a join take half a minute.
static void hurry_handshake(ENetPeer *peer)
{
    if (peer->state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT)
        enet_peer_timeout(peer, 0, HANDSHAKE_LIMIT_MS, HANDSHAKE_LIMIT_MS);
    if (peer->state == ENET_PEER_STATE_CONNECTED || enet_list_empty(&peer->sentReliableCommands))
        return;
    ENetOutgoingCommand *command = enet_list_front(&peer->sentReliableCommands);
    command->roundTripTimeout = HANDSHAKE_RETRY_MS;
    peer->nextTimeout = command->sentTime + HANDSHAKE_RETRY_MS;
}

static bool service(ENetHost *host, ENetEvent *event)
{
    int result = 0;
    for (int calls = 0; result == 0 && calls < MOST_SERVICE_CALLS; calls++) {
        const uint32_t received = host->totalReceivedPackets;
        result = enet_host_service(host, event, 0);
        if (host->totalReceivedPackets - received < 256)
            break;
    }
    // Nobody's bandwidth is limited, and telling every peer so would use the reliable channel.
    host->recalculateBandwidthLimits = 0;
    for (size_t i = 0; result <= 0 && i < host->peerCount; i++)
        hurry_handshake(&host->peers[i]);
    return result > 0;
}

static ng_peer_event take_event(ng_endpoint *endpoint, const ENetEvent *event)
{
    ng_peer *peer = (ng_peer *)event->peer;
    const uint32_t low = event->data & UINT16_MAX;
    if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        endpoint->received = event->packet;
        return (ng_peer_event){NG_PEER_PACKET, peer, .bytes = event->packet->data,
                               .size = event->packet->dataLength};
    }
    if (event->type == ENET_EVENT_TYPE_DISCONNECT)
        return (ng_peer_event){NG_PEER_DISCONNECTED, peer, .reason = event->data >> 16, .detail = low};
    disable_pings_and_throttle(event->peer);
    return (ng_peer_event){NG_PEER_CONNECTED, peer, .version = event->data == (MAGIC | low) ? low : 0};
}

bool ng_endpoint_poll(ng_endpoint *endpoint, ng_peer_event *event)
{
    enet_packet_destroy(endpoint->received);
    endpoint->received = NULL;
    ENetEvent next;
    bool happened = false;
    serviced = endpoint;
    for (size_t tried = 0; !happened && tried < endpoint->hosts.count; tried++) {
        happened = service(endpoint->hosts.items[endpoint->turn % endpoint->hosts.count], &next);
        if (!happened || ++endpoint->events_in_turn == MOST_EVENTS_IN_TURN) {
            endpoint->turn++;
            endpoint->events_in_turn = 0;
        }
    }
    serviced = NULL;
    if (happened) {
        *event = take_event(endpoint, &next);
        return true;
    }
    count_traffic(endpoint);
    if (endpoint->wildcard != NULL)
        listen_on_new_addresses(endpoint);
    return false;
}

ng_peer *ng_endpoint_connect(ng_endpoint *endpoint, ng_address address, uint32_t version)
{
    ENetPeer *peer = enet_host_connect(endpoint->hosts.items[0], &(ENetAddress){address.host, address.port},
                                       1, MAGIC | version);
    if (peer != NULL) // not the throttle yet: the server's answer must match it
        enet_peer_timeout(peer, 0, NEVER_MS, NEVER_MS);
    return (ng_peer *)peer;
}

static void queue(ng_peer *peer, const ng_packet *packet, uint32_t flags)
{
    ENetPacket *queued =
        enet_packet_create(packet->bytes, packet->size, ENET_PACKET_FLAG_UNSEQUENCED | flags);
    if (queued != NULL && enet_peer_send(&peer->enet, 0, queued) < 0)
        enet_packet_destroy(queued);
}

void ng_peer_send_packet(ng_peer *peer, const ng_packet *packet)
{
    queue(peer, packet, 0);
}

/// If the socket fails, ENet may send a packet after its place has been used again. Its receiver then drops
/// it, as it is encrypted for someone else or has been seen.
void ng_endpoint_flush(ng_endpoint *endpoint)
{
    NG_EACH (ENetHost *, host, endpoint->hosts)
        enet_host_flush(*host);
    endpoint->unsent = 0;
    count_traffic(endpoint);
}

void ng_endpoint_send(ng_endpoint *endpoint, ng_peer *peer, ng_secure_channel *secure_channel,
                      const ng_datagram *datagram)
{
    if (endpoint->unsent == endpoint->peers)
        ng_endpoint_flush(endpoint);
    ng_packet *packet = &endpoint->outbox[endpoint->unsent++];
    ng_secure_channel_encrypt(secure_channel, datagram, packet);
    queue(peer, packet, ENET_PACKET_FLAG_NO_ALLOCATE);
}

ng_address ng_peer_address(const ng_peer *peer)
{
    return (ng_address){peer->enet.address.host, peer->enet.address.port};
}

void *ng_peer_context(const ng_peer *peer)
{
    return peer->enet.data;
}

void ng_peer_set_context(ng_peer *peer, void *context)
{
    peer->enet.data = context;
}

void ng_peer_disconnect(ng_peer *peer, ng_disconnect_reason reason, uint32_t detail)
{
    enet_peer_timeout(&peer->enet, 0, HANDSHAKE_LIMIT_MS, HANDSHAKE_LIMIT_MS);
    enet_peer_disconnect(&peer->enet, (uint32_t)reason << 16 | detail);
}

void ng_peer_disconnect_now(ng_peer *peer)
{
    enet_peer_disconnect_now(&peer->enet, 0);
}

void ng_peer_reset(ng_peer *peer)
{
    enet_peer_reset(&peer->enet);
}
