#include "shared/transport/relay.h"

#define MOST_READS 4096

ng_relay ng_relay_make(ng_link_faults faults, uint64_t seed)
{
    return (ng_relay){{faults, .random.seed = seed}, .inner = NG_NO_SOCKET, .outer = NG_NO_SOCKET};
}

bool ng_relay_open(ng_relay *relay, ng_error *error)
{
    relay->inner_address = ng_loopback_address();
    // A server on this machine needs no socket that the network can reach.
    relay->outer_address =
        ng_address_is_loopback(relay->server) ? ng_loopback_address() : (ng_address){.host = NG_ANY_HOST};
    return ng_socket_open(&relay->inner, &relay->inner_address, error) &&
           ng_socket_open(&relay->outer, &relay->outer_address, error);
}

void ng_relay_close(ng_relay *relay)
{
    ng_link_free(&relay->link);
    ng_socket_close(relay->inner);
    ng_socket_close(relay->outer);
}

static void read_socket(ng_relay *relay, bool upwards, ng_time now)
{
    const ng_address expected = upwards ? relay->client : relay->server;
    uint8_t bytes[NG_LONGEST_RECEIVED];
    for (int reads = 0; reads < MOST_READS; reads++) {
        ng_address from;
        const size_t size =
            ng_socket_receive(upwards ? relay->inner : relay->outer, &from, bytes, sizeof(bytes));
        if (size == 0)
            break;
        if (from.host == expected.host && from.port == expected.port)
            ng_link_send(&relay->link, upwards, bytes, size, now);
    }
}

static void pass_on(void *context, bool upwards, const uint8_t *bytes, size_t size)
{
    const ng_relay *relay = context;
    ng_socket_send(upwards ? relay->outer : relay->inner, upwards ? relay->server : relay->client, bytes,
                   size);
}

void ng_relay_pump(ng_relay *relay, ng_time now)
{
    read_socket(relay, true, now);
    read_socket(relay, false, now);
    ng_link_deliver(&relay->link, now, pass_on, relay);
}
