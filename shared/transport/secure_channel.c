#include "shared/transport/secure_channel.h"

#include <sodium.h>
#include <string.h>

#define TAG_SIZE crypto_aead_chacha20poly1305_IETF_ABYTES
#define HEADER_SIZE (NG_SEAL_OVERHEAD - TAG_SIZE)

/// The header's low bit is set, and the rest is this much of the number.
#define NUMBER_SPAN (UINT64_C(1) << (8 * HEADER_SIZE - 1))

typedef enum greeting_type {
    KNOCK = 2,
    ANSWER = 4,
} greeting_type;

/// A knock has the same size, so that nobody can make the server send more than it was sent.
typedef struct greeting {
    uint8_t type;
    ng_key passing;
    ng_key lasting;        // of the server
    uint8_t tag[TAG_SIZE]; // of all the above, as datagram 0
} greeting;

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

bool ng_packet_is_sealed(const uint8_t *bytes, size_t size)
{
    return size > 0 && (bytes[0] & 1) != 0;
}

static void make_passing_key(ng_seal *seal)
{
    ng_key seed = ng_key_random();
    seal->passing = ng_key_pair_from(&seed);
    sodium_memzero(&seed, sizeof(seed));
}

/// The passing keys make it fresh and keep it secret afterwards; the lasting key proves the server.
static void take_keys(ng_seal *seal, exchange *passing, exchange *lasting)
{
    seal->receive_key = ng_key_hash(&passing->receive, &lasting->receive, NG_KEY_SIZE);
    seal->send_key = ng_key_hash(&passing->send, &lasting->send, NG_KEY_SIZE);
    sodium_memzero(passing, sizeof(*passing));
    sodium_memzero(lasting, sizeof(*lasting));
}

static void finish_handshake(ng_seal *seal, const ng_key *client_passing, const ng_key *server_passing,
                             const ng_key *server_key)
{
    const ng_key passing[] = {*client_passing, *server_passing};
    seal->channel = (ng_password_channel){*server_key, ng_key_hash(server_key, passing, sizeof(passing))};
    sodium_memzero(&seal->passing.secret_key, NG_KEY_SIZE);
    seal->is_ready = true;
    seal->seen[0] = 1; // number 0 belongs to the answer
}

static bool read_greeting(const uint8_t *bytes, size_t size, greeting_type type, greeting *out)
{
    if (size != sizeof(*out) || bytes[0] != type)
        return false;
    memcpy(out, bytes, size);
    return true;
}

static void write_greeting(const greeting *written, ng_packet *packet)
{
    packet->size = sizeof(*written);
    memcpy(packet->bytes, written, sizeof(*written));
}

void ng_seal_knock(ng_seal *seal, ng_packet *knock)
{
    if (!ng_key_is_set(&seal->passing.public_key))
        make_passing_key(seal);
    write_greeting(&(greeting){.type = KNOCK, .passing = seal->passing.public_key}, knock);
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

bool ng_seal_answer(ng_seal *seal, const ng_key_pair *server, const uint8_t *bytes, size_t size,
                    ng_packet *answer)
{
    greeting knock;
    if (!read_greeting(bytes, size, KNOCK, &knock))
        return false;
    if (!ng_key_is_set(&seal->passing.public_key)) { // a connection costs at most one exchange
        exchange passing;
        exchange lasting;
        make_passing_key(seal);
        seal->caller = knock.passing;
        if (!exchange_as_server(&seal->passing, &knock.passing, &passing) ||
            !exchange_as_server(server, &knock.passing, &lasting))
            return false;
        take_keys(seal, &passing, &lasting);
        finish_handshake(seal, &knock.passing, &seal->passing.public_key, &server->public_key);
    }
    if (!seal->is_ready || !ng_key_equal(&knock.passing, &seal->caller))
        return false;
    greeting reply = {ANSWER, seal->passing.public_key, .lasting = server->public_key};
    crypto_aead_chacha20poly1305_ietf_encrypt(reply.tag, NULL, NULL, 0, &reply.type, offsetof(greeting, tag),
                                              NULL, nonce_of(0).bytes, seal->send_key.bytes);
    write_greeting(&reply, answer);
    return true;
}

bool ng_seal_accept(ng_seal *seal, const uint8_t *bytes, size_t size, ng_key *server_key)
{
    greeting answer;
    exchange passing;
    exchange lasting;
    if (seal->is_ready || !ng_key_is_set(&seal->passing.public_key) ||
        !read_greeting(bytes, size, ANSWER, &answer) ||
        !exchange_as_client(&seal->passing, &answer.passing, &passing) ||
        !exchange_as_client(&seal->passing, &answer.lasting, &lasting))
        return false;
    take_keys(seal, &passing, &lasting);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(NULL, NULL, NULL, answer.tag, TAG_SIZE, &answer.type,
                                                  offsetof(greeting, tag), nonce_of(0).bytes,
                                                  seal->receive_key.bytes) != 0)
        return false;
    finish_handshake(seal, &seal->passing.public_key, &answer.passing, &answer.lasting);
    *server_key = answer.lasting;
    return true;
}

void ng_seal_wrap(ng_seal *seal, const ng_datagram *message, ng_packet *packet)
{
    const uint64_t number = ++seal->sent;
    for (size_t i = 0; i < HEADER_SIZE; i++)
        packet->bytes[i] = (uint8_t)((number << 1 | 1) >> 8 * i);
    crypto_aead_chacha20poly1305_ietf_encrypt(packet->bytes + HEADER_SIZE, NULL, message->bytes,
                                              message->size, NULL, 0, NULL, nonce_of(number).bytes,
                                              seal->send_key.bytes);
    packet->size = message->size + NG_SEAL_OVERHEAD;
}

/// The one with these low bits that is nearest the newest.
static uint64_t whole_number(const ng_seal *seal, const uint8_t *header)
{
    uint64_t low = 0;
    for (size_t i = 0; i < HEADER_SIZE; i++)
        low |= (uint64_t)header[i] << 8 * i;
    const uint64_t least = seal->newest > NUMBER_SPAN / 2 ? seal->newest - NUMBER_SPAN / 2 : 0;
    return least + ((low >> 1) - least) % NUMBER_SPAN;
}

static uint64_t *seen_word(ng_seal *seal, uint64_t number)
{
    return &seal->seen[number % NG_REPLAY_WINDOW / 64];
}

static bool take_number(ng_seal *seal, uint64_t number)
{
    for (uint64_t next = seal->newest + 1; next <= number && next <= seal->newest + NG_REPLAY_WINDOW; next++)
        *seen_word(seal, next) &= ~(UINT64_C(1) << next % 64);
    seal->newest = number > seal->newest ? number : seal->newest;
    const uint64_t bit = UINT64_C(1) << number % 64;
    if (seal->newest - number >= NG_REPLAY_WINDOW || (*seen_word(seal, number) & bit) != 0)
        return false;
    *seen_word(seal, number) |= bit;
    return true;
}

ng_opening ng_seal_open(ng_seal *seal, const uint8_t *bytes, size_t size, ng_datagram *message)
{
    if (!seal->is_ready || size < NG_SEAL_OVERHEAD || size > NG_MAX_PACKET_SIZE ||
        !ng_packet_is_sealed(bytes, size))
        return NG_FORGED;
    const uint64_t number = whole_number(seal, bytes);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(message->bytes, NULL, NULL, bytes + HEADER_SIZE,
                                                  size - HEADER_SIZE, NULL, 0, nonce_of(number).bytes,
                                                  seal->receive_key.bytes) != 0)
        return NG_FORGED;
    message->size = size - NG_SEAL_OVERHEAD;
    return take_number(seal, number) ? NG_OPENED : NG_REPLAYED;
}

void ng_seal_wipe(ng_seal *seal)
{
    sodium_memzero(seal, sizeof(*seal));
}
