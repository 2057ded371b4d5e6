// IPv4 addresses and UDP sockets.
#pragma once

#include "shared/base/error.h"

#include <enet/enet.h>

#define NG_SOCKET_BUFFER (4 << 20)

typedef struct ng_address_text {
    char text[24];
} ng_address_text;

/// Reads HOST, or HOST:PORT if `may_have_port`; otherwise the address keeps its port.
bool ng_address_parse(const char *text, bool may_have_port, ENetAddress *address, ng_error *error);
ng_address_text ng_address_format(ENetAddress address);
bool ng_address_is_loopback(ENetAddress address);

/// A UDP socket bound to `*address`, whose port, if it is 0, becomes the system's choice.
bool ng_socket_open(ENetSocket *socket, ENetAddress *address, ng_error *error);

/// The same for a socket that exists, or that could not be made.
bool ng_socket_bind(ENetSocket socket, ENetAddress *address, ng_error *error);
