#include "server/admission/token.h"

#include <string.h>

// The tokens of a user's windows differ only in their last bytes.
#define WINDOW_BYTES 4
#define USER_BYTES (NG_KEY_SIZE - WINDOW_BYTES)

ng_key ng_token_of_window(const ng_key *user, uint32_t window)
{
    ng_key token = *user;
    for (size_t i = 0; i < WINDOW_BYTES; i++)
        token.bytes[USER_BYTES + i] ^= (uint8_t)(window >> (8 * i));
    return token;
}

bool ng_tokens_are_of_one_user(const ng_key *a, const ng_key *b)
{
    return memcmp(a->bytes, b->bytes, USER_BYTES) == 0;
}
