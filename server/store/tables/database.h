// SQLite, with a sticky error: after one, further calls do nothing until the transaction ends.
#pragma once

#include "shared/base/error.h"
#include "shared/base/text.h"

#include <sqlite3.h>

typedef struct ng_database {
    sqlite3 *handle;
    const char *path; // for messages; borrowed
    int code;         // of the first failure...
    int cause;        // ...and the errno behind it
    ng_error error;
} ng_database;

/// Opens a file that exists, or a database in memory if `file` is NULL. Close it even if this fails.
bool ng_database_open(ng_database *db, const char *file, const char *path);
void ng_database_close(ng_database *db);

static inline bool ng_database_is_ok(const ng_database *db)
{
    return db->code == SQLITE_OK;
}

/// Whether the failure lies in what the file holds, and not in the disk or another program's lock.
static inline bool ng_database_has_bad_contents(const ng_database *db)
{
    return db->code == SQLITE_ERROR || db->code == SQLITE_CORRUPT || db->code == SQLITE_NOTADB;
}

/// Whether the absolute path that it was opened at no longer leads to it. SQLite then refuses to write.
bool ng_database_has_moved(const ng_database *db);

/// Notes a result of SQLite's. False if this or anything before it has failed.
bool ng_database_check(ng_database *db, int result);

/// Sets an error of our own. The message gets the path in front.
bool ng_database_refuse(ng_database *db, const char *format, ...) NG_PRINTF(2);
bool ng_database_fail_as_damaged(ng_database *db, const char *what);

/// Makes the failure of `other`, or its lack of one, that of `db`.
bool ng_database_take_result(ng_database *db, const ng_database *other);

/// Reads the whole file, for damage that SQLite can see.
bool ng_database_check_pages(ng_database *db);

bool ng_database_run(ng_database *db, const char *sql);

/// NULL after a failure, which SQLite's own functions take as well. The caller finalises it.
sqlite3_stmt *ng_database_prepare(ng_database *db, const char *sql);

/// True for each row. After the last, the statement is ready to be bound again.
bool ng_database_step(ng_database *db, sqlite3_stmt *statement);

/// Runs a statement with one number for its `?1`, if it has one. Returns the first value, or 0.
int64_t ng_database_number(ng_database *db, const char *sql, int64_t argument);

ng_name ng_row_name(sqlite3_stmt *row, int column);

/// Beginning forgets an earlier failure. Ending commits, or takes everything back if anything failed.
void ng_database_begin(ng_database *db);
bool ng_database_end(ng_database *db);

/// Replaces what `db` holds with a copy of `source`, or takes over the failure of `source`.
bool ng_database_load(ng_database *db, const ng_database *source);

/// Writes a whole copy that only its owner can read, or else nothing.
bool ng_database_copy_to(ng_database *db, const char *path);
