#include "client/net/map_cache.h"

#include "client/net/disk_cache.h"
#include "shared/map/level_codec.h"

#include <string.h>

/// A smaller level has arrived before the server could hear that it is cached.
#define SMALLEST_KEPT 32768
#define MOST_KEPT 16

void ng_map_cache_free(ng_map_cache *cache)
{
    free(cache->bytes.items);
}

static ng_disk_cache disk_cache(void)
{
    return (ng_disk_cache){"maps", UINT64_MAX, .most_files = MOST_KEPT};
}

bool ng_map_cache_find(ng_map_cache *cache, const ng_key *digest)
{
    const ng_disk_cache disk = disk_cache();
    if (cache->uses_disk && !ng_key_equal(&cache->digest, digest))
        cache->digest = ng_disk_cache_load(&disk, digest, &cache->bytes) ? *digest : (ng_key){{0}};
    return ng_key_is_set(digest) && ng_key_equal(&cache->digest, digest);
}

void ng_map_cache_keep(ng_map_cache *cache, const uint8_t *bytes, size_t size)
{
    const ng_key digest = ng_level_digest(bytes, size);
    if (ng_key_equal(&cache->digest, &digest))
        return;
    cache->digest = digest;
    cache->bytes.count = 0;
    ng_buffer_add(&cache->bytes, (ng_text){(const char *)bytes, size});
    ng_disk_cache disk = disk_cache();
    if (cache->uses_disk && size >= SMALLEST_KEPT)
        ng_disk_cache_store(&disk, &digest, ng_buffer_text(&cache->bytes));
}

static ng_level *decode_and_keep(void *cache, const uint8_t *bytes, size_t size)
{
    ng_level *level = ng_level_decode(bytes, size);
    if (level != NULL)
        ng_map_cache_keep(cache, bytes, size);
    return level;
}

static const uint8_t *find_cached(void *context, const ng_welcome *welcome)
{
    ng_map_cache *cache = context;
    ng_key digest;
    memcpy(digest.bytes, welcome->level_digest, NG_DIGEST_SIZE);
    const bool is_cached = ng_map_cache_find(cache, &digest) && cache->bytes.count == welcome->level_size;
    return is_cached ? (const uint8_t *)cache->bytes.items : NULL;
}

ng_level_source ng_map_cache_levels(ng_map_cache *cache)
{
    return (ng_level_source){cache, decode_and_keep, find_cached};
}
