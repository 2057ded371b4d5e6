// Listening on every address of the machine.
//
// A socket on 0.0.0.0 answers from whichever address the route prefers, and a client that sent to another
// one, or its router, drops the answer. ENet cannot be told otherwise. So this socket only finds out which
// addresses are sent to. Each of those then gets a socket of its own on the same port, which the system
// prefers from then on.
#pragma once

#include "shared/transport/socket.h"

typedef struct ng_wildcard ng_wildcard;

/// A port of 0 becomes the system's choice. NULL on failure.
ng_wildcard *ng_wildcard_open(ng_address *address, ng_error *error);
void ng_wildcard_close(ng_wildcard *wildcard);

/// Discards a datagram that came to an address with no socket, and gives that address. False if there is
/// none.
bool ng_wildcard_take_address(const ng_wildcard *wildcard, uint32_t *address);

/// As ng_socket_bind(), for one address at the wildcard's port.
bool ng_wildcard_bind(const ng_wildcard *wildcard, int socket, ng_address *address, ng_error *error);

bool ng_wildcard_watch(const ng_wildcard *wildcard, int socket, ng_error *error);

/// It can be read when the wildcard can, or any socket that it has bound or watches.
int ng_wildcard_descriptor(const ng_wildcard *wildcard);
