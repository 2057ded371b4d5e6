// A prop as columns of a row, one for each of ng_prop_fields but the holder. The kind takes two, its name and
// whether it is a class, so the catalogue may change.
#pragma once

#include "server/store/tables/blob_rows.h"
#include "shared/sim/world/prop.h"

/// Where props are read and written.
typedef struct ng_prop_rows {
    ng_database *db;
    const ng_level *level; // in which kinds are looked up
    ng_blobs *blobs;       // has the data of props that are written, and gets that of those that are read
} ng_prop_rows;

/// In SQL for ng_prop_columns_prepare(), these stand for lists of columns, and of as many parameters.
#define NG_PROP_COLUMNS "@c"
#define NG_PROP_VALUES "@v"
#define NG_CHANGE_COLUMNS "@o,@c"
#define NG_CHANGE_VALUES "@v,@v"

sqlite3_stmt *ng_prop_columns_prepare(ng_database *db, const char *sql);

/// For one run of reads, or one of writes.
typedef struct ng_prop_columns {
    ng_prop_rows rows;
    ng_blob_rows blob_rows;
    ng_table kinds; // by name; filled at the first read
} ng_prop_columns;

ng_prop_columns ng_prop_columns_make(ng_prop_rows rows);
void ng_prop_columns_free(ng_prop_columns *columns);

/// These bind parameters from `first` on: the creator, the serial, and then the columns.
void ng_bind_id(sqlite3_stmt *statement, int first, ng_id id);
void ng_bind_prop(ng_prop_columns *columns, sqlite3_stmt *statement, int first, const ng_prop *prop);
void ng_bind_change(ng_prop_columns *columns, sqlite3_stmt *statement, int first, const ng_change *change);

typedef enum ng_row_fault {
    NG_ROW_SOUND,
    NG_ROW_BAD_ID,
    NG_ROW_UNKNOWN_KIND,
    NG_ROW_OUT_OF_RANGE,
    NG_ROW_BAD_DATA,  // that its kind cannot have
    NG_ROW_COLLISION, // its data has the hash of other data that has been read
} ng_row_fault;

/// These read a row that starts with the id, and has the columns from `first` on. A damaged blob fails the
/// database. So does any other fault but a collision, if `is_strict`.
ng_row_fault ng_read_prop(ng_prop_columns *columns, sqlite3_stmt *row, int first, bool is_strict,
                          ng_prop *prop);
ng_row_fault ng_read_change(ng_prop_columns *columns, sqlite3_stmt *row, int first, bool is_strict,
                            ng_change *change);
