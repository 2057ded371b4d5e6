#include "shared/net/endpoint.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

#define HANDSHAKE_RETRY_MS 200
#define HANDSHAKE_LIMIT_MS 15000
#define NEVER_MS UINT32_MAX
#define CHECKSUM_SIZE 4U

/// Only sealed ones are this long.
#define LONG_PACKET 256

/// Each call reads up to 256 datagrams. The limit keeps a flood from starving everything else.
#define MOST_SERVICE_CALLS 64

/// ENet gives its intercept hook no context.
static _Thread_local ng_endpoint *serviced;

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

static bool fail_to_listen(ENetAddress address, int cause, ng_error *error)
{
    return ng_fail(error, "cannot listen on %s: %s", ng_address_format(address).text,
                   cause == EADDRINUSE ? "the port is already in use" : strerror(cause));
}

bool ng_socket_open(ENetSocket *socket, ENetAddress *address, ng_error *error)
{
    *socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (*socket == ENET_SOCKET_NULL || enet_socket_bind(*socket, address) < 0 ||
        enet_socket_get_address(*socket, address) < 0)
        return fail_to_listen(*address, errno, error);
    enet_socket_set_option(*socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(*socket, ENET_SOCKOPT_RCVBUF, NG_SOCKET_BUFFER);
    return true;
}

/// With no peer free ENet would ignore a call, so forged calls from made-up addresses, which never finish
/// the handshake, could shut everyone out. The unfinished ones give way in turn.
static void make_room_for_call(ENetHost *host)
{
    for (const ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++)
        if (peer->state == ENET_PEER_STATE_DISCONNECTED)
            return;
    for (size_t tried = 0; tried < host->peerCount; tried++) {
        ENetPeer *peer = &host->peers[serviced->next_to_give_way++ % host->peerCount];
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
    const unsigned header = size >= 2 ? (unsigned)bytes[0] << 8 | bytes[1] : 0;
    const unsigned peer = header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
    const size_t start = size >= 2 ? header_size(bytes) : 2;
    const bool is_call = peer == ENET_PROTOCOL_MAXIMUM_PEER_ID &&
                         size >= start + sizeof(ENetProtocolConnect) &&
                         (bytes[start] & ENET_PROTOCOL_COMMAND_MASK) == ENET_PROTOCOL_COMMAND_CONNECT;
    const bool is_known = size >= start + sizeof(ENetProtocolCommandHeader) && peer < host->peerCount &&
                          host->peers[peer].address.host == host->receivedAddress.host &&
                          host->peers[peer].address.port == host->receivedAddress.port;
    if (is_call)
        make_room_for_call(host);
    serviced->malformed += !is_call && !is_known;
    return !is_call && !is_known;
}

/// Of a datagram that is one long packet and nothing else, the size of ENet's headers; otherwise `size`.
static size_t unsealed_part(const ENetBuffer *buffers, size_t count, size_t size)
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
/// sealed has a better one.
static enet_uint32 checksum(const ENetBuffer *buffers, size_t count)
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += buffers[i].dataLength;
    uLong sum = 0;
    for (size_t i = 0, left = unsealed_part(buffers, count, size); left > 0; i++) {
        const size_t length = buffers[i].dataLength < left ? buffers[i].dataLength : left;
        sum = crc32_z(sum, buffers[i].data, length);
        left -= length;
    }
    return ENET_HOST_TO_NET_32((enet_uint32)sum);
}

bool ng_endpoint_open(ng_endpoint *endpoint, ENetAddress address, size_t peers, ng_error *error)
{
    enet_initialize();
    *endpoint = (ng_endpoint){.host = enet_host_create(&address, peers, 1, 0, 0)};
    if (endpoint->host == NULL)
        return fail_to_listen(address, errno, error);
    endpoint->outbox_size = peers;
    endpoint->outbox = ng_alloc(peers, sizeof(ng_packet));
    endpoint->host->intercept = drop_noise;
    endpoint->host->checksum = checksum;
    endpoint->host->maximumPacketSize = NG_MAX_PACKET_SIZE;
    endpoint->host->maximumWaitingData = (size_t)256 * NG_MAX_PACKET_SIZE;
    enet_socket_set_option(endpoint->host->socket, ENET_SOCKOPT_RCVBUF, NG_SOCKET_BUFFER);
    return true;
}

void ng_endpoint_close(ng_endpoint *endpoint)
{
    if (endpoint->host != NULL)
        enet_host_destroy(endpoint->host);
    free(endpoint->outbox);
    endpoint->host = NULL;
    endpoint->outbox = NULL;
}

void ng_peer_leave_liveness_to_us(ENetPeer *peer)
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

static bool service(ng_endpoint *endpoint, ENetEvent *event)
{
    for (int calls = 0; calls < MOST_SERVICE_CALLS; calls++) {
        const uint32_t received = endpoint->host->totalReceivedPackets;
        errno = 0;
        const int result = enet_host_service(endpoint->host, event, 0);
        if (result > 0)
            return true;
        // A datagram too long for ENet's buffer is reported as a failure with no cause.
        const bool oversized = result < 0 && errno == 0;
        endpoint->malformed += oversized;
        if (!oversized && endpoint->host->totalReceivedPackets - received < 256)
            break;
    }
    return false;
}

bool ng_endpoint_poll(ng_endpoint *endpoint, ENetEvent *event)
{
    serviced = endpoint;
    const bool happened = service(endpoint, event);
    serviced = NULL;
    // Nobody's bandwidth is limited, and telling every peer so would use the reliable channel.
    endpoint->host->recalculateBandwidthLimits = 0;
    if (happened && event->type == ENET_EVENT_TYPE_CONNECT)
        ng_peer_leave_liveness_to_us(event->peer);
    for (size_t i = 0; !happened && i < endpoint->host->peerCount; i++)
        hurry_handshake(&endpoint->host->peers[i]);
    return happened;
}

ENetPeer *ng_endpoint_connect(ng_endpoint *endpoint, ENetAddress address, uint32_t version)
{
    ENetPeer *peer = enet_host_connect(endpoint->host, &address, 1, NG_GREETING | version);
    if (peer != NULL) // not the throttle yet: the server's answer must match it
        enet_peer_timeout(peer, 0, NEVER_MS, NEVER_MS);
    return peer;
}

static void queue(ENetPeer *peer, const ng_packet *packet, uint32_t flags)
{
    ENetPacket *queued =
        enet_packet_create(packet->bytes, packet->size, ENET_PACKET_FLAG_UNSEQUENCED | flags);
    if (queued != NULL && enet_peer_send(peer, 0, queued) < 0)
        enet_packet_destroy(queued);
}

void ng_peer_send_packet(ENetPeer *peer, const ng_packet *packet)
{
    queue(peer, packet, 0);
}

/// If the socket fails, ENet may send a packet after its place has been used again. Its receiver then drops
/// it, as it is sealed for someone else or has been seen.
void ng_endpoint_flush(ng_endpoint *endpoint)
{
    enet_host_flush(endpoint->host);
    endpoint->unsent = 0;
}

size_t ng_endpoint_send(ng_endpoint *endpoint, ENetPeer *peer, ng_seal *seal, ng_message *message)
{
    if (endpoint->unsent == endpoint->outbox_size)
        ng_endpoint_flush(endpoint);
    ng_packet *packet = &endpoint->outbox[endpoint->unsent++];
    ng_datagram datagram;
    ng_message_write(message, &datagram);
    ng_seal_wrap(seal, &datagram, packet);
    queue(peer, packet, ENET_PACKET_FLAG_NO_ALLOCATE);
    return datagram.size;
}

void ng_peer_dismiss(ENetPeer *peer, ng_farewell reason, uint32_t detail)
{
    enet_peer_timeout(peer, 0, HANDSHAKE_LIMIT_MS, HANDSHAKE_LIMIT_MS);
    enet_peer_disconnect(peer, (uint32_t)reason << 16 | detail);
}
