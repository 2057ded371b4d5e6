// ENet, set up to carry unsequenced datagrams and nothing else. ENet makes and ends the connections; order,
// retransmission, liveness and pacing are ours.
#pragma once

#include "shared/transport/address.h"
#include "shared/transport/secure_channel.h"

#define NG_DEFAULT_PORT 27717

/// Why a connection ends. A detail of 16 bits goes with it.
typedef enum ng_disconnect_reason {
    NG_DISCONNECT_LEFT,
    NG_DISCONNECT_FULL,    // the detail is the limit
    NG_DISCONNECT_VERSION, // the detail is the server's
    NG_DISCONNECT_SHUTDOWN,
    NG_DISCONNECT_SILENT,
    NG_DISCONNECT_BEHIND,
    NG_DISCONNECT_FORGOTTEN,     // the session that the hello names is over
    NG_DISCONNECT_PASSWORD,      // the detail says whether one was given
    NG_DISCONNECT_LOCKED_OUT,    // the detail is for how many seconds more
    NG_DISCONNECT_ADDRESS_LIMIT, // the detail is the limit for one address
    NG_DISCONNECT_RATE_LIMIT,    // that address connects too often
    NG_DISCONNECT_KICKED,
    NG_DISCONNECT_BANNED,
} ng_disconnect_reason;

typedef struct ng_endpoint ng_endpoint;

/// One connection. It belongs to its endpoint, and is gone once it has been reset or disconnected.
typedef struct ng_peer ng_peer;

typedef enum ng_peer_event_type {
    NG_PEER_CONNECTED,
    NG_PEER_PACKET,
    NG_PEER_DISCONNECTED,
} ng_peer_event_type;

typedef struct ng_peer_event {
    ng_peer_event_type type;
    ng_peer *peer;
    uint32_t version;     // of the protocol that a peer who connects to us claims; 0 if it is not ours at all
    const uint8_t *bytes; // of a packet, until the next poll
    size_t size;
    ng_disconnect_reason reason;
    uint32_t detail;
} ng_peer_event;

/// Since the endpoint was opened.
typedef struct ng_traffic {
    uint64_t bytes_in, bytes_out; // of UDP payload
    uint64_t datagrams_in, datagrams_out;
    uint64_t noise; // datagrams that were dropped as belonging to no connection
    size_t sockets; // one; or on 0.0.0.0, one for each address of this machine that is in use
} ng_traffic;

/// NULL on failure.
ng_endpoint *ng_endpoint_open(ng_address address, size_t peers, ng_error *error);

/// `endpoint` may be NULL.
void ng_endpoint_close(ng_endpoint *endpoint);

/// Makes an endpoint that is on one address listen on 0.0.0.0 too, at another port; 0 becomes the system's
/// choice. This and the next change its descriptor.
bool ng_endpoint_open_to_network(ng_endpoint *endpoint, uint16_t *port, ng_error *error);

/// Undoes that, after a flush. The peers that came that way are gone, with no event.
void ng_endpoint_close_to_network(ng_endpoint *endpoint);
bool ng_endpoint_is_from_network(const ng_endpoint *endpoint, const ng_peer *peer);

/// With the port that the system chose.
ng_address ng_endpoint_address(const ng_endpoint *endpoint);

/// It can be read when something has arrived.
int ng_endpoint_descriptor(const ng_endpoint *endpoint);

/// Whether it has no connection, in any state.
bool ng_endpoint_is_quiet(const ng_endpoint *endpoint);

/// As of the last flush, or poll that found nothing.
ng_traffic ng_endpoint_traffic(const ng_endpoint *endpoint);

/// False when nothing more has arrived.
bool ng_endpoint_poll(ng_endpoint *endpoint, ng_peer_event *event);

/// Not from 0.0.0.0. NULL only if the endpoint has no free peer. It keeps trying until the peer is reset.
ng_peer *ng_endpoint_connect(ng_endpoint *endpoint, ng_address address, uint32_t version);

/// Encrypts the datagram, and queues it for the next flush.
void ng_endpoint_send(ng_endpoint *endpoint, ng_peer *peer, ng_secure_channel *secure_channel,
                      const ng_datagram *datagram);
void ng_endpoint_flush(ng_endpoint *endpoint);

ng_address ng_peer_address(const ng_peer *peer);

/// The owner's own pointer, which it must set back to NULL before the peer goes.
void *ng_peer_context(const ng_peer *peer);
void ng_peer_set_context(ng_peer *peer, void *context);

/// Queues the packet as it is, for the handshake.
void ng_peer_send_packet(ng_peer *peer, const ng_packet *packet);

/// Tells the other side until it answers, and then gives NG_PEER_DISCONNECTED.
void ng_peer_disconnect(ng_peer *peer, ng_disconnect_reason reason, uint32_t detail);

/// Tells the other side once, and gives no event.
void ng_peer_disconnect_now(ng_peer *peer);

/// Forgets the connection without a word.
void ng_peer_reset(ng_peer *peer);
