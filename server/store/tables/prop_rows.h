// Props as rows: the live ones, checkpoints of them, and the log of edits. Kinds are stored by name, so
// the catalogue may change. Each function is for within a transaction.
#pragma once

#include "server/store/tables/batch.h"
#include "server/store/tables/database.h"

/// The checkpoint that stands for the world as it is.
#define NG_LIVE_PROPS 0

/// The level that the rows' kinds are looked up in.
typedef struct ng_prop_rows {
    ng_database *db;
    const ng_level *level;
} ng_prop_rows;

#define NG_PROP_COLUMNS(p)                                                                                 \
    p "kind," p "is_class," p "x," p "y," p "z," p "qx," p "qy," p "qz," p "qw," p "gx," p "gy," p "gz," p \
      "travel," p "entity," p "batch"
#define NG_PROP_PLACES "?,?,?,?,?,?,?,?,?,?,?,?,?,?,?"
#define NG_CHANGE_COLUMNS NG_PROP_COLUMNS("old_") "," NG_PROP_COLUMNS("")
#define NG_CHANGE_PLACES NG_PROP_PLACES "," NG_PROP_PLACES

/// These bind parameters from `first` on: the creator and the serial, and for a change then its columns.
void ng_prop_rows_bind_id(sqlite3_stmt *statement, int first, ng_id id);
void ng_prop_rows_bind_change(ng_prop_rows rows, sqlite3_stmt *statement, int first, const ng_change *change);

typedef struct ng_prop_reader {
    ng_prop_rows rows;
    ng_table kinds; // by name
} ng_prop_reader;

ng_prop_reader ng_prop_reader_make(ng_prop_rows rows);
void ng_prop_reader_free(ng_prop_reader *reader);

/// From a row that starts with the id, and has a change's columns from `first` on. False, with the database
/// unharmed, if it could not be in a world.
bool ng_prop_reader_try_change(const ng_prop_reader *reader, sqlite3_stmt *row, int first, ng_change *change);

/// In order of id. Whatever could not be in a world fails as damage.
bool ng_prop_rows_read(ng_prop_rows rows, int64_t checkpoint, ng_prop_list *props);
bool ng_prop_rows_replace(ng_prop_rows rows, int64_t checkpoint, const ng_prop_list *props);

bool ng_prop_rows_write_batch(ng_prop_rows rows, const ng_batch *batch);

#define NG_EVERY_PLAYER 0

/// Newest first.
bool ng_prop_rows_read_edits(ng_prop_rows rows, uint32_t player, int64_t since, ng_edits *edits);

/// Oldest first.
bool ng_prop_rows_replace_edits(ng_prop_rows rows, const ng_edits *edits);

/// Notes that the log lacks edits that the player made at `time` or before.
bool ng_prop_rows_note_lost_edits(ng_database *db, uint32_t player, int64_t time);

/// The time of the last of the player's edits that the log may lack; 0 if it has them all.
int64_t ng_prop_rows_last_lost_edit(ng_database *db, uint32_t player);
