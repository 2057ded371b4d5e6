// Files in the user's cache folder, each named by the hash of its bytes. Nothing is lost if any of this
// fails.
#pragma once

#include "shared/base/buffer.h"
#include "shared/transport/keys.h"

/// Set the first three, and leave the last zero.
typedef struct ng_disk_cache {
    const char *folder; // under netgizmo's
    uint64_t most_bytes;
    size_t most_files;
    uint64_t spare_bytes; // that may be stored before the folder is looked through again
} ng_disk_cache;

/// Replaces `bytes`. False if there is no such file, or it is not what its name says.
bool ng_disk_cache_load(const ng_disk_cache *cache, const ng_key *hash, ng_buffer *bytes);

/// The files that have been unused for longest make room for it. One that would fill the cache is not stored.
void ng_disk_cache_store(ng_disk_cache *cache, const ng_key *hash, ng_text bytes);
