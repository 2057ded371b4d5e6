// The table of blobs. Each is stored once, and other rows refer to it by its row's number, since two blobs
// that are never in the world together may have the same hash. Each function is for within a transaction.
#pragma once

#include "server/store/tables/database.h"
#include "shared/codec/blob.h"

/// For one run of reads, or one of writes. Start with ng_blob_rows_make().
typedef struct ng_blob_rows {
    ng_database *db;
    ng_blobs *blobs; // has those that are written, and gets those that are read
    ng_table seen;   // of int64_t: ids by row when reading, and rows by id when writing
    sqlite3_stmt *select, *insert;
} ng_blob_rows;

ng_blob_rows ng_blob_rows_make(ng_database *db, ng_blobs *blobs);
void ng_blob_rows_free(ng_blob_rows *rows);

/// Returns the blob's row, which is added unless the file has it; 0 for the empty blob.
int64_t ng_blob_rows_write(ng_blob_rows *rows, ng_blob_id id);

/// A missing or altered blob fails the database as damaged. It also returns false, with the database
/// unharmed, if `blobs` has other bytes of the same hash.
bool ng_blob_rows_read(ng_blob_rows *rows, int64_t row, ng_blob_id *id);

/// A transaction that replaces or deletes rows calls the first before it does, and the second before it ends.
/// That deletes the blobs to which only those rows referred.
void ng_blob_rows_track(ng_database *db);
void ng_blob_rows_collect(ng_database *db);
