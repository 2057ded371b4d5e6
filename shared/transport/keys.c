#include "shared/transport/keys.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define BASE64 sodium_base64_VARIANT_URLSAFE_NO_PADDING

_Static_assert(crypto_kx_PUBLICKEYBYTES == NG_KEY_SIZE && crypto_kx_SEEDBYTES == NG_KEY_SIZE,
               "one size of key");
_Static_assert(sizeof(ng_key_text) == sodium_base64_ENCODED_LEN(NG_KEY_SIZE, BASE64), "room for a key");

/// Calls after the first do nothing.
static void start_sodium(void)
{
    if (sodium_init() < 0)
        abort();
}

ng_key ng_key_random(void)
{
    ng_key key;
    start_sodium();
    randombytes_buf(key.bytes, sizeof(key.bytes));
    return key;
}

uint64_t ng_secret_number(void)
{
    uint64_t number = 0;
    start_sodium();
    randombytes_buf(&number, sizeof(number));
    return number;
}

ng_key_pair ng_key_pair_from(const ng_key *seed)
{
    ng_key_pair pair;
    start_sodium();
    crypto_kx_seed_keypair(pair.public_key.bytes, pair.secret_key.bytes, seed->bytes);
    return pair;
}

ng_key ng_key_hash(const ng_key *key, const void *data, size_t size)
{
    ng_key hash;
    start_sodium();
    crypto_generichash(hash.bytes, NG_KEY_SIZE, data, size, key->bytes, NG_KEY_SIZE);
    return hash;
}

ng_key ng_user_token(const ng_key *identity, const ng_key *server_key, const char *name)
{
    const ng_key for_server = ng_key_hash(identity, server_key, sizeof(*server_key));
    return ng_key_hash(&for_server, name, strlen(name));
}

bool ng_key_equal(const ng_key *a, const ng_key *b)
{
    return sodium_memcmp(a->bytes, b->bytes, NG_KEY_SIZE) == 0;
}

bool ng_key_is_set(const ng_key *key)
{
    return !sodium_is_zero(key->bytes, NG_KEY_SIZE);
}

ng_key_text ng_key_format(const ng_key *key)
{
    ng_key_text out;
    sodium_bin2base64(out.text, sizeof(out.text), key->bytes, NG_KEY_SIZE, BASE64);
    return out;
}

bool ng_key_parse(ng_text text, ng_key *key)
{
    size_t size = 0;
    return sodium_base642bin(key->bytes, NG_KEY_SIZE, text.start, text.length, NULL, &size, NULL, BASE64) ==
               0 &&
           size == NG_KEY_SIZE && ng_key_is_set(key);
}
