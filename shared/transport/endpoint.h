// ENet, set up to carry unsequenced datagrams and nothing else. ENet makes and ends the connections; order,
// retransmission, liveness and pacing are ours.
#pragma once

#include "shared/transport/secure_channel.h"
#include "shared/transport/wildcard.h"

#define NG_DEFAULT_PORT 27717

/// Sent with the request to connect, above the protocol's version.
#define NG_GREETING 0x4E470000U

/// Why a connection ends. It is the high half of the disconnection's data; the low half is a detail.
typedef enum ng_disconnect_reason {
    NG_DISCONNECT_LEFT,
    NG_DISCONNECT_FULL,    // the detail is the limit
    NG_DISCONNECT_VERSION, // the detail is the server's
    NG_DISCONNECT_SHUTDOWN,
    NG_DISCONNECT_SILENT,
    NG_DISCONNECT_BEHIND,
    NG_DISCONNECT_FORGOTTEN,  // the session that the hello names is over
    NG_DISCONNECT_PASSWORD,   // the detail says whether one was given
    NG_DISCONNECT_LOCKED_OUT, // the detail is for how many seconds more
    NG_DISCONNECT_CROWDED,    // the detail is the limit for one address
    NG_DISCONNECT_HASTY,      // that address calls too often
    NG_DISCONNECT_KICKED,
    NG_DISCONNECT_BANNED,
} ng_disconnect_reason;

typedef struct ng_endpoint {
    ENetAddress address;
    NG_ARRAY(ENetHost *)
    hosts;                 // one; or on 0.0.0.0, one for each address of this machine that has been called
    ng_wildcard *wildcard; // only on 0.0.0.0
    size_t peers;          // of each host, and the size of the outbox
    size_t turn, events_in_turn; // of the host that is being read
    uint64_t malformed;          // datagrams dropped because they made no sense
    size_t next_to_give_way;
    ng_packet *outbox; // what ENet is yet to send, which saves an allocation and a copy for each
    size_t unsent;
} ng_endpoint;

/// Of UDP payload.
typedef struct ng_traffic {
    uint64_t bytes_in, bytes_out, datagrams_in, datagrams_out;
} ng_traffic;

bool ng_endpoint_open(ng_endpoint *endpoint, ENetAddress address, size_t peers, ng_error *error);
void ng_endpoint_close(ng_endpoint *endpoint);

/// It can be read when something has arrived.
int ng_endpoint_descriptor(const ng_endpoint *endpoint);

/// Whether it has no connection, in any state.
bool ng_endpoint_is_quiet(const ng_endpoint *endpoint);

/// Since the last call.
ng_traffic ng_endpoint_take_traffic(ng_endpoint *endpoint);

/// False when nothing more has arrived. The caller destroys a received packet.
bool ng_endpoint_poll(ng_endpoint *endpoint, ENetEvent *event);

/// Not from 0.0.0.0. NULL only if the endpoint has no free peer. It keeps trying until the peer is reset.
ENetPeer *ng_endpoint_connect(ng_endpoint *endpoint, ENetAddress address, uint32_t version);

/// ENet's own pings time out on a bad link, and its throttle drops datagrams on a good one.
void ng_peer_leave_liveness_to_us(ENetPeer *peer);

/// Queues the message for the next flush, and returns its size. Its counts are lowered to what fitted.
size_t ng_endpoint_send(ng_endpoint *endpoint, ENetPeer *peer, ng_secure_channel *secure_channel,
                        ng_message *message);
void ng_endpoint_flush(ng_endpoint *endpoint);

void ng_peer_send_packet(ENetPeer *peer, const ng_packet *packet);
void ng_peer_disconnect(ENetPeer *peer, ng_disconnect_reason reason, uint32_t detail);
