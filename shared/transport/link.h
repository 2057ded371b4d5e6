// A client's link to its server, with whatever faults are asked for. It is a relay inside the
// client's process, below ENet, so the faults hit every datagram, the handshake included.
#pragma once

#include "shared/base/hash.h"
#include "shared/net/channel/faults.h"
#include "shared/transport/endpoint.h"

typedef struct ng_delayed {
    ng_time due;
    bool upwards;
    ng_bytes bytes;
} ng_delayed;

typedef struct ng_way {
    uint64_t bytes;     // as sent, with 28 for each datagram's IP and UDP headers
    bool is_losing;     // in a burst
    ng_time busy_until; // when the cap will have passed all that waits at it
} ng_way;

typedef struct ng_link {
    ng_link_faults faults; // these two may be changed at any time
    ng_time cut_until;
    ng_way up, down;
    ng_time longest_wait;              // at a cap
    ENetSocket inner, outer;           // towards the client, on loopback, and towards the server
    ENetAddress client, relay, server; // the client connects to `relay`
    ng_random random;
    NG_ARRAY(ng_delayed) queue; // soonest first
} ng_link;

/// Set `faults`, `client`, `server` and `random` first, and both sockets to ENET_SOCKET_NULL. Close the link
/// even if this fails.
bool ng_link_open(ng_link *link, ng_error *error);
void ng_link_close(ng_link *link);

/// Takes in what has arrived from either side, and passes on what is due.
void ng_link_pump(ng_link *link, ng_time now);

ENetAddress ng_loopback_address(void);

/// 0 over no time.
double ng_kbits_per_second(uint64_t bytes, ng_time span);
