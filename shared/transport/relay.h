// Puts a simulated link between a client and its server. The relay is inside the client's process, below
// ENet, so the faults hit every datagram, the handshake included.
#pragma once

#include "shared/net/channel/link.h"
#include "shared/transport/socket.h"

typedef struct ng_relay {
    ng_link link;
    int inner, outer; // sockets: towards the client, on loopback, and towards the server
    ng_address client, server;
    ng_address inner_address, outer_address; // the client connects to the first
} ng_relay;

/// One that is not open yet, but may be closed.
ng_relay ng_relay_make(ng_link_faults faults, uint64_t seed);

/// Set `client` and `server` first. Close the relay even if this fails.
bool ng_relay_open(ng_relay *relay, ng_error *error);
void ng_relay_close(ng_relay *relay);

/// Takes in what has arrived from either side, and passes on what is due.
void ng_relay_pump(ng_relay *relay, ng_time now);
