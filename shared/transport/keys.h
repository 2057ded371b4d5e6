// Keys and secrets, from libsodium.
#pragma once

#include "shared/base/text.h"

#define NG_KEY_SIZE 32

/// All zero is none.
typedef struct ng_key {
    uint8_t bytes[NG_KEY_SIZE];
} ng_key;

typedef struct ng_key_pair {
    ng_key public_key, secret_key;
} ng_key_pair;

/// In unpadded, URL-safe base64.
typedef struct ng_key_text {
    char text[44];
} ng_key_text;

ng_key ng_key_random(void);

/// Nobody else can guess or repeat it.
uint64_t ng_secret_number(void);

ng_key_pair ng_key_pair_from(const ng_key *seed);

/// BLAKE2b of `data`, keyed by `key`, which may be none.
ng_key ng_key_hash(const ng_key *key, const void *data, size_t size);

/// By which a server knows a user again.
ng_key ng_user_token(const ng_key *identity, const ng_key *server_key, const char *name);

/// These take the same time whatever the keys hold.
bool ng_key_equal(const ng_key *a, const ng_key *b);
bool ng_key_is_set(const ng_key *key);

ng_key_text ng_key_format(const ng_key *key);
bool ng_key_parse(ng_text text, ng_key *key);

static inline ng_text ng_key_bytes(const ng_key *key)
{
    return (ng_text){(const char *)key->bytes, NG_KEY_SIZE};
}
