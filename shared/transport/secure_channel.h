// Encrypts and authenticates one connection's messages. docs/security.md describes the handshake.
#pragma once

#include "shared/net/protocol/messages.h"
#include "shared/transport/password.h"

/// A datagram's number, and its tag.
#define NG_SECURE_CHANNEL_OVERHEAD (3 + 16)
#define NG_MAX_PACKET_SIZE (NG_MAX_MESSAGE_SIZE + NG_SECURE_CHANNEL_OVERHEAD)
#define NG_REPLAY_WINDOW 1024

typedef struct ng_packet {
    size_t size;
    uint8_t bytes[NG_MAX_PACKET_SIZE];
} ng_packet;

/// All zero is a new one.
typedef struct ng_secure_channel {
    bool is_ready;
    ng_key send_key, receive_key;
    uint64_t sent, newest; // the numbers start at 1
    uint64_t seen[NG_REPLAY_WINDOW / 64];
    ng_key_pair ephemeral;       // the key of this handshake, whose secret half is wiped once it is over
    ng_key client_key;           // on the server, the client's ephemeral key
    ng_password_channel channel; // the same on both sides, once it is ready
} ng_secure_channel;

typedef enum ng_decryption {
    NG_DECRYPTED,
    NG_REPLAYED, // or too old to tell
    NG_FORGED,
} ng_decryption;

bool ng_packet_is_encrypted(const uint8_t *bytes, size_t size);

/// The client's first packet, which it repeats until it is answered.
void ng_secure_channel_request(ng_secure_channel *secure_channel, ng_packet *handshake);

/// The server's answer, the same each time. False if this is no handshake request, or another than the first.
bool ng_secure_channel_answer(ng_secure_channel *secure_channel, const ng_key_pair *server,
                              const uint8_t *bytes, size_t size, ng_packet *answer);

/// False unless the answer was made for our handshake request by the holder of the key that it names.
bool ng_secure_channel_accept(ng_secure_channel *secure_channel, const uint8_t *bytes, size_t size,
                              ng_key *server_key);

/// The secure channel must be ready.
void ng_secure_channel_encrypt(ng_secure_channel *secure_channel, const ng_datagram *message,
                               ng_packet *packet);
ng_decryption ng_secure_channel_decrypt(ng_secure_channel *secure_channel, const uint8_t *bytes, size_t size,
                                        ng_datagram *message);

void ng_secure_channel_wipe(ng_secure_channel *secure_channel);
