#include "shared/net/link.h"

#include <string.h>

#define HEADER_BYTES 28
#define MOST_QUEUED 8192
#define MOST_READS 4096

ENetAddress ng_loopback_address(void)
{
    return (ENetAddress){.host = ENET_HOST_TO_NET_32(0x7F000001U)};
}

bool ng_link_open(ng_link *link, ng_error *error)
{
    // A server on this machine needs no socket that the network can reach.
    const bool is_local = ENET_NET_TO_HOST_32(link->server.host) >> 24 == 127;
    link->relay = is_local ? ng_loopback_address() : (ENetAddress){.host = ENET_HOST_ANY};
    const bool opened = ng_socket_open(&link->socket, &link->relay, error);
    link->relay.host = ng_loopback_address().host;
    return opened;
}

void ng_link_close(ng_link *link)
{
    NG_EACH (ng_delayed, delayed, link->queue)
        free(delayed->bytes.items);
    free(link->queue.items);
    enet_socket_destroy(link->socket);
}

static bool happens(ng_link *link, double percent)
{
    return ng_random_range(&link->random, 0, 100) < percent;
}

static void delay(ng_link *link, ENetAddress to, const ENetBuffer *datagram, ng_time now)
{
    const double delay_ms =
        link->faults.rtt_ms / 2 + ng_random_range(&link->random, 0, link->faults.jitter_ms);
    ng_delayed delayed = {.due = now + (ng_time)(delay_ms * (double)NG_MILLISECOND), .to = to};
    ng_bytes_append(&delayed.bytes, datagram->data, datagram->dataLength);
    NG_PUSH(link->queue, delayed);
    size_t place = link->queue.count - 1;
    for (; place > 0 && link->queue.items[place - 1].due > delayed.due; place--)
        link->queue.items[place] = link->queue.items[place - 1];
    link->queue.items[place] = delayed;
}

static bool same_address(ENetAddress a, ENetAddress b)
{
    return a.host == b.host && a.port == b.port;
}

static void take_in(ng_link *link, ENetAddress from, const ENetBuffer *datagram, ng_time now)
{
    const bool upwards = same_address(from, link->client);
    if (!upwards && !same_address(from, link->server))
        return;
    *(upwards ? &link->bytes_up : &link->bytes_down) += datagram->dataLength + HEADER_BYTES;
    if (now < link->cut_until || link->queue.count >= MOST_QUEUED || happens(link, link->faults.loss_percent))
        return;
    const ENetAddress to = upwards ? link->server : link->client;
    delay(link, to, datagram, now);
    if (happens(link, link->faults.duplicate_percent))
        delay(link, to, datagram, now);
}

static void pass_on(ng_link *link, ng_time now)
{
    size_t due = 0;
    for (; due < link->queue.count && link->queue.items[due].due <= now; due++) {
        const ng_delayed *delayed = &link->queue.items[due];
        const ENetBuffer buffer = {.data = delayed->bytes.items, .dataLength = delayed->bytes.count};
        if (now >= link->cut_until)
            enet_socket_send(link->socket, &delayed->to, &buffer, 1);
        free(delayed->bytes.items);
    }
    NG_DROP_FRONT(link->queue, due);
}

void ng_link_pump(ng_link *link, ng_time now)
{
    uint8_t bytes[ENET_PROTOCOL_MAXIMUM_MTU];
    for (int reads = 0; reads < MOST_READS; reads++) {
        ENetAddress from;
        ENetBuffer buffer = {.data = bytes, .dataLength = sizeof(bytes)};
        const int size = enet_socket_receive(link->socket, &from, &buffer, 1);
        if (size <= 0)
            break;
        buffer.dataLength = (size_t)size;
        take_in(link, from, &buffer, now);
    }
    pass_on(link, now);
}

double ng_kbits_per_second(uint64_t bytes, ng_time span)
{
    return span > 0 ? (double)bytes * 8 / 1000 / ng_time_to_seconds(span) : 0;
}
