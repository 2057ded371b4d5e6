// Encrypts and authenticates one connection's messages. docs/security.md describes the handshake.
#pragma once

#include "shared/net/protocol/messages.h"
#include "shared/transport/keys.h"

/// A datagram's number, and its tag.
#define NG_SEAL_OVERHEAD (3 + 16)
#define NG_MAX_PACKET_SIZE (NG_MAX_MESSAGE_SIZE + NG_SEAL_OVERHEAD)
#define NG_REPLAY_WINDOW 1024

typedef struct ng_packet {
    size_t size;
    uint8_t bytes[NG_MAX_PACKET_SIZE];
} ng_packet;

/// All zero is a new one.
typedef struct ng_seal {
    bool is_ready;
    ng_key send_key, receive_key;
    uint64_t sent, newest; // the numbers start at 1
    uint64_t seen[NG_REPLAY_WINDOW / 64];
    ng_key_pair passing;         // the key of this handshake, whose secret half is wiped once it is over
    ng_key caller;               // on the server, the client's passing key
    ng_password_channel channel; // the same on both sides, once it is ready
} ng_seal;

typedef enum ng_opening {
    NG_OPENED,
    NG_REPLAYED, // or too old to tell
    NG_FORGED,
} ng_opening;

bool ng_packet_is_sealed(const uint8_t *bytes, size_t size);

/// The client's first packet, which it repeats until it is answered.
void ng_seal_knock(ng_seal *seal, ng_packet *knock);

/// The server's answer, the same each time. False if this is no knock, or another than the first.
bool ng_seal_answer(ng_seal *seal, const ng_key_pair *server, const uint8_t *bytes, size_t size,
                    ng_packet *answer);

/// False unless the answer was made for our knock by the holder of the key that it names.
bool ng_seal_accept(ng_seal *seal, const uint8_t *bytes, size_t size, ng_key *server_key);

/// The seal must be ready.
void ng_seal_wrap(ng_seal *seal, const ng_datagram *message, ng_packet *packet);
ng_opening ng_seal_open(ng_seal *seal, const uint8_t *bytes, size_t size, ng_datagram *message);

void ng_seal_wipe(ng_seal *seal);
