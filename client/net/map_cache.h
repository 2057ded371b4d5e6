// Levels as servers have sent them, by their digests, so that a rejoin need not fetch the map again. The last
// is kept in memory, and the large ones in the user's cache folder. If that fails, the map is fetched.
#pragma once

#include "shared/base/buffer.h"
#include "shared/session/predict/inbox.h"
#include "shared/transport/keys.h"

/// All zero is empty, and keeps nothing on the disk.
typedef struct ng_map_cache {
    bool uses_disk;
    ng_key digest;
    ng_buffer bytes;
} ng_map_cache;

void ng_map_cache_free(ng_map_cache *cache);

/// If it is found, `bytes` has it.
bool ng_map_cache_find(ng_map_cache *cache, const ng_key *digest);
void ng_map_cache_keep(ng_map_cache *cache, const uint8_t *bytes, size_t size);

/// Decodes levels for a session, and keeps them in the cache, which must outlive the result.
ng_level_source ng_map_cache_levels(ng_map_cache *cache);
