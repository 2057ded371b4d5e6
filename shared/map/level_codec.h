// A level as the server sends it: its bytes, compressed.
#pragma once

#include "shared/sim/world/level.h"
#include "shared/transport/keys.h"

typedef ng_level *ng_level_reader(const uint8_t *bytes, size_t size);

/// The caller frees the result's items.
ng_bytes ng_level_encode(const ng_level *level);

/// NULL if the bytes are not a valid level.
ng_level *ng_level_decode(const uint8_t *bytes, size_t size);

/// As ng_level_read_map().
ng_level *ng_level_decode_map(const uint8_t *bytes, size_t size);

/// A cryptographic hash of those bytes, which names them in a client's cache.
ng_key ng_level_digest(const uint8_t *bytes, size_t size);
