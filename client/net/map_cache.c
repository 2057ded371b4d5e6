#include "client/net/map_cache.h"

#include "shared/map/level_codec.h"
#include "shared/os/file.h"
#include "shared/os/folders.h"

#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/// A smaller level has arrived before the server could hear that it is cached.
#define SMALLEST_KEPT 32768
#define MOST_KEPT 16

void ng_map_cache_free(ng_map_cache *cache)
{
    free(cache->bytes.items);
}

/// With no digest, the folder's path. NULL on failure.
static char *path_of(const ng_key *digest)
{
    ng_buffer name = {0};
    ng_buffer_print(&name, "maps/%s", digest != NULL ? ng_key_format(digest).text : "");
    ng_error unused;
    char *path = ng_cache_path(name.items, &unused);
    free(name.items);
    return path;
}

static void load(ng_map_cache *cache, const ng_key *digest)
{
    char *path = path_of(digest);
    ng_error unused;
    cache->bytes.count = 0;
    cache->digest = (ng_key){{0}};
    if (path != NULL && ng_file_read(path, &cache->bytes, &unused)) {
        cache->digest = ng_level_digest((const uint8_t *)cache->bytes.items, cache->bytes.count);
        utimensat(AT_FDCWD, path, NULL, 0); // so that it is the last to be evicted
    }
    free(path);
}

bool ng_map_cache_find(ng_map_cache *cache, const ng_key *digest)
{
    if (cache->uses_disk && !ng_key_equal(&cache->digest, digest))
        load(cache, digest);
    return ng_key_is_set(digest) && ng_key_equal(&cache->digest, digest);
}

/// Removes the oldest file if the folder is full, and returns whether it did.
static bool evict_oldest(DIR *folder)
{
    size_t count = 0;
    time_t oldest_time = 0;
    ng_key oldest = {{0}};
    rewinddir(folder);
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        struct stat facts;
        ng_key digest;
        if (!ng_key_parse(ng_text_of(entry->d_name), &digest) ||
            fstatat(dirfd(folder), entry->d_name, &facts, 0) != 0)
            continue;
        if (count++ == 0 || facts.st_mtime < oldest_time) {
            oldest = digest;
            oldest_time = facts.st_mtime;
        }
    }
    return count >= MOST_KEPT && unlinkat(dirfd(folder), ng_key_format(&oldest).text, 0) == 0;
}

static void store(const ng_map_cache *cache)
{
    char *folder_path = path_of(NULL);
    char *path = path_of(&cache->digest);
    DIR *folder = folder_path != NULL && path != NULL ? opendir(folder_path) : NULL;
    if (folder != NULL) {
        while (evict_oldest(folder))
            continue;
        ng_error unused;
        ng_file_write(path, ng_buffer_text(&cache->bytes), &unused);
        closedir(folder);
    }
    free(folder_path);
    free(path);
}

void ng_map_cache_keep(ng_map_cache *cache, const uint8_t *bytes, size_t size)
{
    const ng_key digest = ng_level_digest(bytes, size);
    if (ng_key_equal(&cache->digest, &digest))
        return;
    cache->digest = digest;
    cache->bytes.count = 0;
    ng_buffer_add(&cache->bytes, (ng_text){(const char *)bytes, size});
    if (cache->uses_disk && size >= SMALLEST_KEPT)
        store(cache);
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
