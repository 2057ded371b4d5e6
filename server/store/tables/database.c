#include "server/store/tables/database.h"

#include "shared/os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define BUSY_LIMIT_MS 5000

bool ng_database_open(ng_database *db, const char *file, const char *path)
{
    *db = (ng_database){.path = path};
    // A name such as "file:x" must not be taken for a URI.
    ng_buffer name = {0};
    ng_buffer_print(&name, "%s%s", file != NULL && file[0] != '/' ? "./" : "",
                    file != NULL ? file : ":memory:");
    ng_database_check(db, sqlite3_open_v2(name.items, &db->handle, SQLITE_OPEN_READWRITE, NULL));
    free(name.items);
    if (!ng_database_is_ok(db))
        return false;
    sqlite3_busy_timeout(db->handle, BUSY_LIMIT_MS);
    // A world file may come from a stranger.
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(db->handle, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    return true;
}

void ng_database_close(ng_database *db)
{
    sqlite3_close_v2(db->handle);
    db->handle = NULL;
}

bool ng_database_has_moved(const ng_database *db)
{
    int has_moved = 0;
    sqlite3_file_control(db->handle, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    return has_moved != 0;
}

bool ng_database_refuse(ng_database *db, const char *format, ...)
{
    if (!ng_database_is_ok(db))
        return false;
    ng_error what;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what.message, sizeof(what.message), format, arguments);
    va_end(arguments);
    db->code = SQLITE_ERROR;
    return ng_fail(&db->error, "%s: %s", db->path, what.message);
}

bool ng_database_fail_as_damaged(ng_database *db, const char *what)
{
    return ng_database_refuse(db,
                              "damaged (%s); move it aside, and copy a backup to its name; the newest, if "
                              "there is one, is %s.backup-1",
                              what, db->path);
}

bool ng_database_check(ng_database *db, int result)
{
    const int last_errno = errno;
    const int code = result & 0xFF;
    if (!ng_database_is_ok(db) || code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
        return ng_database_is_ok(db);
    const bool is_system_error = code == SQLITE_IOERR || code == SQLITE_CANTOPEN;
    const int noted = is_system_error ? sqlite3_system_errno(db->handle) : 0;
    const int cause = is_system_error && noted == 0 ? last_errno : noted; // it notes none for a commit
    if (code == SQLITE_CORRUPT)
        ng_database_fail_as_damaged(db, sqlite3_errmsg(db->handle));
    else
        ng_database_refuse(db, "%s", cause != 0 ? strerror(cause) : sqlite3_errmsg(db->handle));
    db->code = code;
    db->cause = cause;
    return false;
}

bool ng_database_take_result(ng_database *db, const ng_database *other)
{
    *db = (ng_database){db->handle, db->path, other->code, other->cause, other->error};
    return ng_database_is_ok(db);
}

bool ng_database_check_pages(ng_database *db)
{
    sqlite3_stmt *row = ng_database_prepare(db, "PRAGMA quick_check(1)");
    if (ng_database_step(db, row) && sqlite3_stricmp((const char *)sqlite3_column_text(row, 0), "ok") != 0)
        ng_database_fail_as_damaged(db, "SQLite's check fails");
    sqlite3_finalize(row);
    return ng_database_is_ok(db);
}

bool ng_database_run(ng_database *db, const char *sql)
{
    return ng_database_is_ok(db) && ng_database_check(db, sqlite3_exec(db->handle, sql, NULL, NULL, NULL));
}

sqlite3_stmt *ng_database_prepare(ng_database *db, const char *sql)
{
    sqlite3_stmt *statement = NULL;
    if (ng_database_is_ok(db))
        ng_database_check(db, sqlite3_prepare_v2(db->handle, sql, -1, &statement, NULL));
    return statement;
}

bool ng_database_step(ng_database *db, sqlite3_stmt *statement)
{
    const int result = ng_database_is_ok(db) ? sqlite3_step(statement) : SQLITE_DONE;
    if (result == SQLITE_ROW)
        return true;
    ng_database_check(db, result);
    sqlite3_reset(statement);
    return false;
}

int64_t ng_database_number(ng_database *db, const char *sql, int64_t argument)
{
    sqlite3_stmt *statement = ng_database_prepare(db, sql);
    if (sqlite3_bind_parameter_count(statement) > 0)
        sqlite3_bind_int64(statement, 1, argument);
    const int64_t number = ng_database_step(db, statement) ? sqlite3_column_int64(statement, 0) : 0;
    sqlite3_finalize(statement);
    return number;
}

ng_name ng_row_name(sqlite3_stmt *row, int column)
{
    const char *text = (const char *)sqlite3_column_text(row, column);
    return ng_name_from(ng_text_of(text != NULL ? text : ""));
}

void ng_database_begin(ng_database *db)
{
    db->code = SQLITE_OK;
    ng_database_run(db, "BEGIN");
}

bool ng_database_end(ng_database *db)
{
    if (!ng_database_run(db, "COMMIT") && !sqlite3_get_autocommit(db->handle))
        sqlite3_exec(db->handle, "ROLLBACK", NULL, NULL, NULL);
    return ng_database_is_ok(db);
}

bool ng_database_load(ng_database *db, const ng_database *source)
{
    if (!ng_database_is_ok(source))
        return ng_database_take_result(db, source);
    sqlite3_backup *copy = sqlite3_backup_init(db->handle, "main", source->handle, "main");
    const int result = copy != NULL ? sqlite3_backup_step(copy, -1) : SQLITE_ERROR;
    sqlite3_backup_finish(copy);
    return ng_database_check(db, result);
}

bool ng_database_copy_to(ng_database *db, const char *path)
{
    ng_buffer part = {0};
    ng_buffer_print(&part, "%s%s.part", path[0] != '/' ? "./" : "", path);
    db->code = SQLITE_OK;
    const int file = open(part.items, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (file < 0)
        ng_database_refuse(db, "cannot write %s: %s", path, strerror(errno));
    sqlite3_stmt *copy = ng_database_prepare(db, "VACUUM INTO ?");
    sqlite3_bind_text(copy, 1, part.items, -1, SQLITE_STATIC);
    ng_database_step(db, copy);
    sqlite3_finalize(copy);
    if (ng_database_is_ok(db)) {
        const int cause = fsync(file) != 0 ? errno : ng_file_rename(part.items, path);
        if (cause != 0)
            ng_database_refuse(db, "cannot write %s: %s", path, strerror(cause));
    }
    if (file >= 0)
        close(file);
    unlink(part.items);
    free(part.items);
    return ng_database_is_ok(db);
}
