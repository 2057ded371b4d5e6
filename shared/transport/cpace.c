#include "shared/transport/cpace.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

#define DOMAIN "CPaceRistretto255"
#define HASH_BLOCK_SIZE 128

/// The draft writes lengths in LEB128, which is one byte up to here.
#define LONGEST_FIELD 127

_Static_assert(crypto_core_ristretto255_BYTES == NG_KEY_SIZE &&
                   crypto_core_ristretto255_SCALARBYTES == NG_KEY_SIZE &&
                   crypto_auth_hmacsha512256_BYTES == NG_KEY_SIZE &&
                   crypto_hash_sha512_BYTES == NG_CPACE_KEY_SIZE,
               "the sizes of the cipher suite");

/// Input for a hash or a tag. The longest has seven fields.
typedef struct fields {
    size_t size;
    uint8_t bytes[7 * (1 + LONGEST_FIELD)];
} fields;

static void add_bytes(fields *out, ng_text text)
{
    assert(text.length <= LONGEST_FIELD);
    if (text.length > 0)
        memcpy(out->bytes + out->size, text.start, text.length);
    out->size += text.length;
}

static void add_field(fields *out, ng_text text)
{
    out->bytes[out->size++] = (uint8_t)text.length;
    add_bytes(out, text);
}

static void add_message(fields *out, const ng_cpace_message *message)
{
    add_field(out, ng_key_bytes(&message->share));
    add_field(out, message->data);
}

static void hash_and_wipe(fields *input, uint8_t hash[crypto_hash_sha512_BYTES])
{
    crypto_hash_sha512(hash, input->bytes, input->size);
    sodium_memzero(input, sizeof(*input));
}

ng_key ng_cpace_random_scalar(void)
{
    ng_key scalar = ng_key_random();
    scalar.bytes[NG_KEY_SIZE - 1] &= 0x0F; // the group's order has 252 bits below its highest
    return scalar;
}

static void find_generator(const ng_cpace_inputs *inputs, ng_key *generator)
{
    static const char zeros[HASH_BLOCK_SIZE];
    fields input = {0};
    add_field(&input, ng_text_of(DOMAIN));
    add_field(&input, inputs->password);
    // The padding gives the password a block of the hash that nothing from the network shares.
    add_field(&input, (ng_text){zeros, input.size < HASH_BLOCK_SIZE ? HASH_BLOCK_SIZE - 1 - input.size : 0});
    add_field(&input, inputs->channel);
    add_field(&input, inputs->session);
    uint8_t hash[crypto_hash_sha512_BYTES];
    hash_and_wipe(&input, hash);
    crypto_core_ristretto255_from_hash(generator->bytes, hash);
    sodium_memzero(hash, sizeof(hash));
}

/// None, which is how the neutral element is written, if `point` is not valid.
static ng_key multiply(const ng_key *scalar, const ng_key *point)
{
    ng_key product;
    // libsodium 1.0.18 ignores the highest bit, which is clear in every valid point.
    const bool is_valid = point->bytes[NG_KEY_SIZE - 1] < 0x80 &&
                          crypto_scalarmult_ristretto255(product.bytes, scalar->bytes, point->bytes) == 0;
    return is_valid ? product : (ng_key){{0}};
}

ng_key ng_cpace_share(const ng_cpace_inputs *inputs, const ng_key *scalar)
{
    ng_key generator;
    find_generator(inputs, &generator);
    const ng_key share = multiply(scalar, &generator);
    sodium_memzero(&generator, sizeof(generator));
    return share;
}

static ng_key tag_of(const uint8_t key[crypto_hash_sha512_BYTES], const ng_cpace_message *message)
{
    fields input = {0};
    add_message(&input, message);
    ng_key tag;
    crypto_auth_hmacsha512256_state state;
    crypto_auth_hmacsha512256_init(&state, key, crypto_hash_sha512_BYTES);
    crypto_auth_hmacsha512256_update(&state, input.bytes, input.size);
    crypto_auth_hmacsha512256_final(&state, tag.bytes);
    sodium_memzero(&state, sizeof(state));
    return tag;
}

/// As in the draft's section on key confirmation.
static void make_tags(ng_text session, const ng_cpace_transcript *transcript, ng_cpace_result *result)
{
    fields input = {0};
    add_bytes(&input, ng_text_of("CPaceMac"));
    add_bytes(&input, session);
    add_bytes(&input, (ng_text){(const char *)result->key, sizeof(result->key)});
    uint8_t key[crypto_hash_sha512_BYTES];
    hash_and_wipe(&input, key);
    result->initiator_tag = tag_of(key, &transcript->initiator);
    result->responder_tag = tag_of(key, &transcript->responder);
    sodium_memzero(key, sizeof(key));
}

bool ng_cpace_finish(ng_text session, const ng_key *scalar, bool is_initiator,
                     const ng_cpace_transcript *transcript, ng_cpace_result *result)
{
    ng_key secret =
        multiply(scalar, is_initiator ? &transcript->responder.share : &transcript->initiator.share);
    if (!ng_key_is_set(&secret))
        return false;
    fields input = {0};
    add_field(&input, ng_text_of(DOMAIN "_ISK"));
    add_field(&input, session);
    add_field(&input, ng_key_bytes(&secret));
    add_message(&input, &transcript->initiator);
    add_message(&input, &transcript->responder);
    hash_and_wipe(&input, result->key);
    sodium_memzero(&secret, sizeof(secret));
    make_tags(session, transcript, result);
    return true;
}
