// An ENet host, set up to carry unsequenced datagrams and nothing else. ENet makes and ends the
// connections; order, retransmission, liveness and pacing are ours.
#pragma once

#include "shared/base/error.h"
#include "shared/net/seal.h"

#include <enet/enet.h>

#define NG_DEFAULT_PORT 27717
#define NG_SOCKET_BUFFER (4 << 20)

/// Sent with the request to connect, above the protocol's version.
#define NG_GREETING 0x4E470000U

/// Why a connection ends. It is the high half of the disconnection's data; the low half is a detail.
typedef enum ng_farewell {
    NG_FAREWELL_LEFT,
    NG_FAREWELL_FULL,    // the detail is the limit
    NG_FAREWELL_VERSION, // the detail is the server's
    NG_FAREWELL_SHUTDOWN,
    NG_FAREWELL_SILENT,
    NG_FAREWELL_BEHIND,
    NG_FAREWELL_FORGOTTEN,  // the session that the hello names is over
    NG_FAREWELL_PASSWORD,   // the detail says whether one was given
    NG_FAREWELL_LOCKED_OUT, // the detail is for how many seconds more
    NG_FAREWELL_CROWDED,    // the detail is the limit for one address
    NG_FAREWELL_HASTY,      // that address calls too often
    NG_FAREWELL_KICKED,
    NG_FAREWELL_BANNED,
} ng_farewell;

typedef struct ng_endpoint {
    ENetHost *host;
    uint64_t malformed; // datagrams dropped because they made no sense
    size_t next_to_give_way;
    ng_packet *outbox; // what ENet is yet to send, which saves an allocation and a copy for each
    size_t unsent, outbox_size;
} ng_endpoint;

typedef struct ng_address_text {
    char text[24];
} ng_address_text;

/// Reads HOST, or HOST:PORT if `may_have_port`; otherwise the address keeps its port.
bool ng_address_parse(const char *text, bool may_have_port, ENetAddress *address, ng_error *error);
ng_address_text ng_address_format(ENetAddress address);
bool ng_address_is_loopback(ENetAddress address);

/// A UDP socket bound to `*address`, whose port, if it is 0, becomes the system's choice.
bool ng_socket_open(ENetSocket *socket, ENetAddress *address, ng_error *error);

bool ng_endpoint_open(ng_endpoint *endpoint, ENetAddress address, size_t peers, ng_error *error);
void ng_endpoint_close(ng_endpoint *endpoint);

/// False when nothing more has arrived. The caller destroys a received packet.
bool ng_endpoint_poll(ng_endpoint *endpoint, ENetEvent *event);

/// NULL only if the endpoint has no free peer. It keeps trying until the peer is reset.
ENetPeer *ng_endpoint_connect(ng_endpoint *endpoint, ENetAddress address, uint32_t version);

/// ENet's own pings time out on a bad link, and its throttle drops datagrams on a good one.
void ng_peer_leave_liveness_to_us(ENetPeer *peer);

/// Queues the message for the next flush, and returns its size. Its counts are lowered to what fitted.
size_t ng_endpoint_send(ng_endpoint *endpoint, ENetPeer *peer, ng_seal *seal, ng_message *message);
void ng_endpoint_flush(ng_endpoint *endpoint);

void ng_peer_send_packet(ENetPeer *peer, const ng_packet *packet);
void ng_peer_dismiss(ENetPeer *peer, ng_farewell reason, uint32_t detail);
