// UDP sockets that never block.
#pragma once

#include "shared/transport/address.h"

#include <stddef.h>

#define NG_NO_SOCKET (-1)
#define NG_SOCKET_BUFFER (4 << 20)

/// A longer datagram is cut down to this many bytes as it arrives.
#define NG_LONGEST_RECEIVED 4096

/// Bound to `*address`, whose port, if it is 0, becomes the system's choice. Close it even if this fails.
bool ng_socket_open(int *socket, ng_address *address, ng_error *error);

/// The same for a socket that exists, or that could not be made.
bool ng_socket_bind(int socket, ng_address *address, ng_error *error);

/// `socket` may be NG_NO_SOCKET.
void ng_socket_close(int socket);

/// Whether all of it was sent.
bool ng_socket_send(int socket, ng_address to, const void *bytes, size_t size);

/// Returns the datagram's size; 0 if none has arrived.
size_t ng_socket_receive(int socket, ng_address *from, void *bytes, size_t room);
