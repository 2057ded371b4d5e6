// A whole world as rows. Each function is for within a transaction.
#pragma once

#include "server/store/tables/prop_rows.h"

/// As ng_database_begin() and ng_database_end(), for a transaction that changes a world. It deletes the blobs
/// that are no longer used.
void ng_world_rows_begin(ng_database *db);
bool ng_world_rows_end(ng_database *db);

/// NULL on failure.
ng_level *ng_world_rows_read_level(ng_database *db);

/// Only the level's title and source, from a file of any version. NULL on failure.
ng_level *ng_world_rows_read_map(ng_database *db);

/// Writes nothing if it is as the file has it.
bool ng_world_rows_write_level(ng_database *db, const ng_level *level);

/// In an empty database.
bool ng_world_rows_create(ng_database *db, const ng_level *level, const ng_contents *contents);

/// The same, with no props yet, for a world whose earlier edits are lost.
bool ng_world_rows_create_without_log(ng_database *db, const ng_level *level);

/// For a world that has just been migrated from that version. Version 2 stored a brush entity that was moved,
/// copied or deleted without its brushes, and this refuses such a world.
bool ng_world_rows_check_migrated(ng_database *db, const ng_level *level, size_t version);

bool ng_world_rows_read(ng_database *db, const ng_level *level, ng_contents *contents);
bool ng_world_rows_write_batch(ng_database *db, const ng_level *level, const ng_batch *batch);

/// What the last carry-over or reload has left for the next, and for the next start.
typedef struct ng_last_merge {
    size_t later_edits; // how many of the log's are newer than it
    char *map;          // the whole path of a reloaded map, or NULL; the caller frees it
    uint64_t flag_hash; // of the file that --map named then, which that map has replaced; or 0
} ng_last_merge;

/// All the log's edits are later if there has been none.
ng_last_merge ng_world_rows_read_last_merge(ng_database *db);

/// Once the merge has rewritten the log.
bool ng_world_rows_note_merge(ng_database *db, const char *map, uint64_t flag_hash);

/// A random number that each batch replaces.
int64_t ng_world_rows_commit_id(ng_database *db);

/// Reads the whole file. False if it is damaged, or its live props or its bans have another hash.
bool ng_world_rows_check(ng_database *db, const ng_level *level, uint64_t world_hash, uint64_t bans_hash);
