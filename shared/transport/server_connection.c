#include "shared/transport/server_connection.h"

/// Ten times what a client sends, with room for all that it sends while the server is held up.
#define PACKET_RATE ((ng_rate){.per_second = 300, .burst = 600})

static ng_packet_outcome answer_handshake(ng_server_connection *connection, const ng_peer_event *packet,
                                          ng_time now)
{
    if (!connection->is_established && !ng_bucket_take(&connection->packets, PACKET_RATE, now))
        return NG_PACKET_OVER_RATE;
    ng_packet answer;
    if (!ng_secure_channel_answer(&connection->secure_channel, connection->server_keys, packet->bytes,
                                  packet->size, &answer))
        return NG_PACKET_MALFORMED;
    if (!connection->is_established)
        ng_peer_send_packet(connection->peer, &answer);
    return NG_PACKET_HANDSHAKE;
}

ng_packet_outcome ng_server_connection_receive(ng_server_connection *connection, const ng_peer_event *packet,
                                               ng_time now, ng_datagram *datagram)
{
    if (!ng_packet_is_encrypted(packet->bytes, packet->size))
        return answer_handshake(connection, packet, now);
    const ng_decryption decryption =
        ng_secure_channel_decrypt(&connection->secure_channel, packet->bytes, packet->size, datagram);
    if (decryption != NG_DECRYPTED)
        return decryption == NG_REPLAYED ? NG_PACKET_REPLAYED : NG_PACKET_MALFORMED;
    // Only what is authentic counts against the rate, or a forger could use it up.
    return ng_bucket_take(&connection->packets, PACKET_RATE, now) ? NG_PACKET_DATAGRAM : NG_PACKET_OVER_RATE;
}

void ng_server_connection_send(ng_server_connection *connection, const ng_datagram *datagram)
{
    ng_endpoint_send(connection->endpoint, connection->peer, &connection->secure_channel, datagram);
}
