#include "shared/transport/secure_channel.h"

#include <sodium.h>
#include <string.h>

#define TAG_SIZE crypto_aead_chacha20poly1305_IETF_ABYTES
#define HEADER_SIZE (NG_SECURE_CHANNEL_OVERHEAD - TAG_SIZE)

/// The header's low bit is set, and the rest is this much of the number.
#define NUMBER_SPAN (UINT64_C(1) << (8 * HEADER_SIZE - 1))

typedef enum handshake_type {
    REQUEST = 2,
    ANSWER = 4,
} handshake_type;

/// A handshake request has the same size, so that nobody can make the server send more than it was sent.
typedef struct handshake_packet {
    uint8_t type;
    ng_key ephemeral;
    ng_key permanent;      // of the server
    uint8_t tag[TAG_SIZE]; // of all the above, as datagram 0
} handshake_packet;

typedef struct nonce {
    uint8_t bytes[crypto_aead_chacha20poly1305_IETF_NPUBBYTES];
} nonce;

/// What one crypto_kx gives.
typedef struct exchange {
    ng_key receive, send;
} exchange;

static nonce nonce_of(uint64_t number)
{
    nonce made = {{0}};
    for (size_t i = 0; i < sizeof(number); i++)
        made.bytes[i] = (uint8_t)(number >> 8 * i);
    return made;
}

bool ng_packet_is_encrypted(const uint8_t *bytes, size_t size)
{
    return size > 0 && (bytes[0] & 1) != 0;
}

static void make_ephemeral_key(ng_secure_channel *secure_channel)
{
    ng_key seed = ng_key_random();
    secure_channel->ephemeral = ng_key_pair_from(&seed);
    sodium_memzero(&seed, sizeof(seed));
}

/// The ephemeral keys make it fresh and keep it secret afterwards; the permanent key proves the server.
static void take_keys(ng_secure_channel *secure_channel, exchange *ephemeral, exchange *permanent)
{
    secure_channel->receive_key = ng_key_hash(&ephemeral->receive, &permanent->receive, NG_KEY_SIZE);
    secure_channel->send_key = ng_key_hash(&ephemeral->send, &permanent->send, NG_KEY_SIZE);
    sodium_memzero(ephemeral, sizeof(*ephemeral));
    sodium_memzero(permanent, sizeof(*permanent));
}

static void finish_handshake(ng_secure_channel *secure_channel, const ng_key *client_ephemeral,
                             const ng_key *server_ephemeral, const ng_key *server_key)
{
    const ng_key ephemeral[] = {*client_ephemeral, *server_ephemeral};
    secure_channel->channel =
        (ng_password_channel){*server_key, ng_key_hash(server_key, ephemeral, sizeof(ephemeral))};
    sodium_memzero(&secure_channel->ephemeral.secret_key, NG_KEY_SIZE);
    secure_channel->is_ready = true;
    secure_channel->seen[0] = 1; // number 0 belongs to the answer
}

static bool read_handshake(const uint8_t *bytes, size_t size, handshake_type type, handshake_packet *out)
{
    if (size != sizeof(*out) || bytes[0] != type)
        return false;
    memcpy(out, bytes, size);
    return true;
}

static void write_handshake(const handshake_packet *written, ng_packet *packet)
{
    packet->size = sizeof(*written);
    memcpy(packet->bytes, written, sizeof(*written));
}

void ng_secure_channel_request(ng_secure_channel *secure_channel, ng_packet *handshake)
{
    if (!ng_key_is_set(&secure_channel->ephemeral.public_key))
        make_ephemeral_key(secure_channel);
    write_handshake(&(handshake_packet){.type = REQUEST, .ephemeral = secure_channel->ephemeral.public_key},
                    handshake);
}

static bool exchange_as_server(const ng_key_pair *own, const ng_key *client, exchange *keys)
{
    return crypto_kx_server_session_keys(keys->receive.bytes, keys->send.bytes, own->public_key.bytes,
                                         own->secret_key.bytes, client->bytes) == 0;
}

static bool exchange_as_client(const ng_key_pair *own, const ng_key *server, exchange *keys)
{
    return crypto_kx_client_session_keys(keys->receive.bytes, keys->send.bytes, own->public_key.bytes,
                                         own->secret_key.bytes, server->bytes) == 0;
}

bool ng_secure_channel_answer(ng_secure_channel *secure_channel, const ng_key_pair *server,
                              const uint8_t *bytes, size_t size, ng_packet *answer)
{
    handshake_packet handshake;
    if (!read_handshake(bytes, size, REQUEST, &handshake))
        return false;
    if (!ng_key_is_set(&secure_channel->ephemeral.public_key)) { // a connection costs at most one exchange
        exchange ephemeral;
        exchange permanent;
        make_ephemeral_key(secure_channel);
        secure_channel->client_key = handshake.ephemeral;
        if (!exchange_as_server(&secure_channel->ephemeral, &handshake.ephemeral, &ephemeral) ||
            !exchange_as_server(server, &handshake.ephemeral, &permanent))
            return false;
        take_keys(secure_channel, &ephemeral, &permanent);
        finish_handshake(secure_channel, &handshake.ephemeral, &secure_channel->ephemeral.public_key,
                         &server->public_key);
    }
    if (!secure_channel->is_ready || !ng_key_equal(&handshake.ephemeral, &secure_channel->client_key))
        return false;
    handshake_packet reply = {ANSWER, secure_channel->ephemeral.public_key, .permanent = server->public_key};
    crypto_aead_chacha20poly1305_ietf_encrypt(reply.tag, NULL, NULL, 0, &reply.type,
                                              offsetof(handshake_packet, tag), NULL, nonce_of(0).bytes,
                                              secure_channel->send_key.bytes);
    write_handshake(&reply, answer);
    return true;
}

bool ng_secure_channel_accept(ng_secure_channel *secure_channel, const uint8_t *bytes, size_t size,
                              ng_key *server_key)
{
    handshake_packet answer;
    exchange ephemeral;
    exchange permanent;
    if (secure_channel->is_ready || !ng_key_is_set(&secure_channel->ephemeral.public_key) ||
        !read_handshake(bytes, size, ANSWER, &answer) ||
        !exchange_as_client(&secure_channel->ephemeral, &answer.ephemeral, &ephemeral) ||
        !exchange_as_client(&secure_channel->ephemeral, &answer.permanent, &permanent))
        return false;
    take_keys(secure_channel, &ephemeral, &permanent);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(NULL, NULL, NULL, answer.tag, TAG_SIZE, &answer.type,
                                                  offsetof(handshake_packet, tag), nonce_of(0).bytes,
                                                  secure_channel->receive_key.bytes) != 0)
        return false;
    finish_handshake(secure_channel, &secure_channel->ephemeral.public_key, &answer.ephemeral,
                     &answer.permanent);
    *server_key = answer.permanent;
    return true;
}

void ng_secure_channel_encrypt(ng_secure_channel *secure_channel, const ng_datagram *message,
                               ng_packet *packet)
{
    const uint64_t number = ++secure_channel->sent;
    for (size_t i = 0; i < HEADER_SIZE; i++)
        packet->bytes[i] = (uint8_t)((number << 1 | 1) >> 8 * i);
    crypto_aead_chacha20poly1305_ietf_encrypt(packet->bytes + HEADER_SIZE, NULL, message->bytes,
                                              message->size, NULL, 0, NULL, nonce_of(number).bytes,
                                              secure_channel->send_key.bytes);
    packet->size = message->size + NG_SECURE_CHANNEL_OVERHEAD;
}

/// The one with these low bits that is nearest the newest.
static uint64_t whole_number(const ng_secure_channel *secure_channel, const uint8_t *header)
{
    uint64_t low = 0;
    for (size_t i = 0; i < HEADER_SIZE; i++)
        low |= (uint64_t)header[i] << 8 * i;
    const uint64_t least =
        secure_channel->newest > NUMBER_SPAN / 2 ? secure_channel->newest - NUMBER_SPAN / 2 : 0;
    return least + ((low >> 1) - least) % NUMBER_SPAN;
}

static uint64_t *seen_word(ng_secure_channel *secure_channel, uint64_t number)
{
    return &secure_channel->seen[number % NG_REPLAY_WINDOW / 64];
}

static bool take_number(ng_secure_channel *secure_channel, uint64_t number)
{
    for (uint64_t next = secure_channel->newest + 1;
         next <= number && next <= secure_channel->newest + NG_REPLAY_WINDOW; next++)
        *seen_word(secure_channel, next) &= ~(UINT64_C(1) << next % 64);
    secure_channel->newest = number > secure_channel->newest ? number : secure_channel->newest;
    const uint64_t bit = UINT64_C(1) << number % 64;
    if (secure_channel->newest - number >= NG_REPLAY_WINDOW ||
        (*seen_word(secure_channel, number) & bit) != 0)
        return false;
    *seen_word(secure_channel, number) |= bit;
    return true;
}

ng_decryption ng_secure_channel_decrypt(ng_secure_channel *secure_channel, const uint8_t *bytes, size_t size,
                                        ng_datagram *message)
{
    if (!secure_channel->is_ready || size < NG_SECURE_CHANNEL_OVERHEAD || size > NG_MAX_PACKET_SIZE ||
        !ng_packet_is_encrypted(bytes, size))
        return NG_FORGED;
    const uint64_t number = whole_number(secure_channel, bytes);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(message->bytes, NULL, NULL, bytes + HEADER_SIZE,
                                                  size - HEADER_SIZE, NULL, 0, nonce_of(number).bytes,
                                                  secure_channel->receive_key.bytes) != 0)
        return NG_FORGED;
    message->size = size - NG_SECURE_CHANNEL_OVERHEAD;
    return take_number(secure_channel, number) ? NG_DECRYPTED : NG_REPLAYED;
}

void ng_secure_channel_wipe(ng_secure_channel *secure_channel)
{
    sodium_memzero(secure_channel, sizeof(*secure_channel));
}
