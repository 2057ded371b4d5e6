#include "client/net/disk_cache.h"

#include "shared/os/file.h"
#include "shared/os/folders.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/// A file counts as at least this many bytes, as it takes on the disk.
#define BLOCK 4096

/// One part in so many is cleared at a time, so that the folder is not looked through for each file.
#define SPARE_SHARE 32

typedef struct cached_file {
    ng_key hash;
    struct timespec used_at;
    uint64_t size;
} cached_file;

typedef NG_ARRAY(cached_file) cached_files;

/// With no hash, the folder's path. NULL on failure.
static char *path_of(const ng_disk_cache *cache, const ng_key *hash)
{
    ng_buffer name = {0};
    ng_buffer_print(&name, "%s/%s", cache->folder, hash != NULL ? ng_key_format(hash).text : "");
    ng_error unused;
    char *path = ng_cache_path(name.items, &unused);
    free(name.items);
    return path;
}

bool ng_disk_cache_load(const ng_disk_cache *cache, const ng_key *hash, ng_buffer *bytes)
{
    char *path = path_of(cache, hash);
    ng_error unused;
    bytes->count = 0;
    const bool is_read = path != NULL && ng_file_read(path, bytes, &unused);
    const ng_key found = ng_key_hash(&(ng_key){{0}}, ng_buffer_text(bytes).start, bytes->count);
    if (is_read)
        utimensat(AT_FDCWD, path, NULL, 0);
    free(path);
    return is_read && ng_key_equal(&found, hash);
}

static uint64_t in_blocks(uint64_t size)
{
    return (size / BLOCK + 1) * BLOCK;
}

static int newest_first(const void *a, const void *b)
{
    const struct timespec *first = &((const cached_file *)a)->used_at;
    const struct timespec *second = &((const cached_file *)b)->used_at;
    if (first->tv_sec != second->tv_sec)
        return first->tv_sec > second->tv_sec ? -1 : 1;
    return (first->tv_nsec < second->tv_nsec) - (first->tv_nsec > second->tv_nsec);
}

static cached_files list_files(DIR *folder)
{
    cached_files files = {0};
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        struct stat facts;
        ng_key hash;
        if (ng_key_parse(ng_text_of(entry->d_name), &hash) &&
            fstatat(dirfd(folder), entry->d_name, &facts, 0) == 0)
            NG_PUSH(files, (cached_file){hash, facts.st_mtim, in_blocks((uint64_t)facts.st_size)});
    }
    NG_SORT(files, newest_first);
    return files;
}

/// For one more file, and as many after it as fit in a small share of the limit.
static void make_room(ng_disk_cache *cache, uint64_t size)
{
    char *path = path_of(cache, NULL);
    DIR *folder = path != NULL ? opendir(path) : NULL;
    free(path);
    if (folder == NULL)
        return;
    const size_t more_files = cache->most_files / SPARE_SHARE;
    const uint64_t share = cache->most_bytes / SPARE_SHARE;
    cache->spare_bytes = size + (share < more_files * BLOCK ? share : more_files * BLOCK);
    const cached_files files = list_files(folder);
    uint64_t total = cache->spare_bytes;
    for (size_t i = 0; i < files.count; i++) {
        total += files.items[i].size;
        if (total > cache->most_bytes || i + more_files + 2 > cache->most_files)
            unlinkat(dirfd(folder), ng_key_format(&files.items[i].hash).text, 0);
    }
    free(files.items);
    closedir(folder);
}

/// It is not synced, since a file that a crash has damaged fails its hash.
void ng_disk_cache_store(ng_disk_cache *cache, const ng_key *hash, ng_text bytes)
{
    const uint64_t size = in_blocks(bytes.length);
    if (size > cache->most_bytes - cache->most_bytes / SPARE_SHARE)
        return;
    if (cache->spare_bytes < size)
        make_room(cache, size);
    char *path = cache->spare_bytes >= size ? path_of(cache, hash) : NULL;
    FILE *file = path != NULL ? fopen(path, "wbe") : NULL;
    if (file != NULL) {
        cache->spare_bytes -= size;
        fwrite(bytes.start, 1, bytes.length, file);
        fclose(file);
    }
    free(path);
}
