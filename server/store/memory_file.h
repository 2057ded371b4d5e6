// What a server that saves nothing has in place of a world file, so that it can reload its map: the latest
// edits, and from the first reload on a database in memory, which keeps the checkpoints that reloads make.
#pragma once

#include "server/store/tables/batch.h"
#include "server/store/world_file.h"

/// Between two reloads. It keeps from half as many up to this many.
#define NG_MOST_EDITS_IN_MEMORY 16384

/// All zero is a new one.
typedef struct ng_memory_file {
    ng_world_file file; // has only its database and its level, which is borrowed
    ng_edits edits;     // that the database lacks, oldest first
    ng_blobs blobs;     // of those
} ng_memory_file;

void ng_memory_file_free(ng_memory_file *memory);

static inline bool ng_memory_file_is_open(const ng_memory_file *memory)
{
    return memory->file.level != NULL;
}

void ng_memory_file_log(ng_memory_file *memory, const ng_edit *edit, const ng_blobs *blobs);

/// Brings the database up to date. `batch` has the whole world of that level, and is given the edits. If this
/// fails, the database says why.
bool ng_memory_file_write(ng_memory_file *memory, const ng_level *level, ng_batch *batch);

/// As ng_batch_set_safety(). It does nothing until the database is open.
void ng_memory_file_set_safety(ng_memory_file *memory, const ng_world *world, int64_t time);
