// The server's end of one connection: it answers the handshake, decrypts, and limits the rate of packets.
#pragma once

#include "shared/net/channel/bucket.h"
#include "shared/transport/endpoint.h"

/// Set the first three, and leave the rest zero.
typedef struct ng_server_connection {
    ng_endpoint *endpoint;
    ng_peer *peer;
    const ng_key_pair *server_keys;
    bool is_established; // for the owner to set, after which handshakes go unanswered
    ng_secure_channel secure_channel;
    ng_bucket packets;
} ng_server_connection;

typedef enum ng_packet_outcome {
    NG_PACKET_DATAGRAM,
    NG_PACKET_HANDSHAKE,
    NG_PACKET_MALFORMED,
    NG_PACKET_REPLAYED,
    NG_PACKET_OVER_RATE,
} ng_packet_outcome;

/// Fills in the datagram if the result is NG_PACKET_DATAGRAM.
ng_packet_outcome ng_server_connection_receive(ng_server_connection *connection, const ng_peer_event *packet,
                                               ng_time now, ng_datagram *datagram);

void ng_server_connection_send(ng_server_connection *connection, const ng_datagram *datagram);
