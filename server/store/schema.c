#include "server/store/schema.h"

#include "shared/base/memory.h"

#include <stdio.h>
#include <sys/stat.h>

#define APPLICATION_ID 0x4E475A4D // "NGZM"

// A released step never changes: add another, and a fixture of the new version to tests/worlds/.
static const char *const steps[] = {
    "CREATE TABLE level (id INTEGER PRIMARY KEY CHECK (id = 1), bytes BLOB NOT NULL);"
    "CREATE TABLE counters (id INTEGER PRIMARY KEY CHECK (id = 1), host_serial INTEGER NOT NULL,"
    " highest_forgotten INTEGER NOT NULL, last_turn INTEGER NOT NULL);"
    "CREATE TABLE players (number INTEGER PRIMARY KEY, next_serial INTEGER NOT NULL, token BLOB NOT NULL,"
    " name TEXT NOT NULL, turn INTEGER NOT NULL);"
    "CREATE TABLE bans (token BLOB NOT NULL, address INTEGER NOT NULL, name TEXT NOT NULL);"
    "CREATE TABLE checkpoints (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, time INTEGER NOT NULL);"
    "CREATE TABLE props (checkpoint INTEGER NOT NULL, creator INTEGER NOT NULL, serial INTEGER NOT NULL,"
    " kind TEXT NOT NULL, is_class, x, y, z, qx, qy, qz, qw, gx, gy, gz, travel, entity,"
    " PRIMARY KEY (checkpoint, creator, serial)) WITHOUT ROWID;"
    "CREATE TABLE edits (id INTEGER PRIMARY KEY, time INTEGER NOT NULL, player INTEGER NOT NULL,"
    " creator INTEGER NOT NULL, serial INTEGER NOT NULL,"
    " old_kind TEXT, old_is_class, old_x, old_y, old_z, old_qx, old_qy, old_qz, old_qw,"
    " old_gx, old_gy, old_gz, old_travel, old_entity,"
    " kind TEXT, is_class, x, y, z, qx, qy, qz, qw, gx, gy, gz, travel, entity);",
};

const ng_migrations ng_world_migrations = {steps, NG_COUNT(steps)};

/// Asked after SQLite has taken back any transaction that a crash left half done.
static bool is_empty(const ng_database *db)
{
    struct stat facts;
    return stat(sqlite3_db_filename(db->handle, "main"), &facts) == 0 && facts.st_size == 0;
}

bool ng_schema_version(ng_database *db, const ng_migrations *migrations, size_t *version)
{
    const int64_t application = ng_database_number(db, "PRAGMA application_id", 0);
    const int64_t found = ng_database_number(db, "PRAGMA user_version", 0);
    *version = (size_t)found;
    const bool is_foreign =
        db->code == SQLITE_NOTADB ||
        (ng_database_is_ok(db) && (application != APPLICATION_ID || found < 1) && !is_empty(db));
    if (is_foreign) {
        db->code = SQLITE_OK;
        return ng_database_refuse(
            db, "not a netgizmo world, so it is left as it is; name another file, or open a map with --map");
    }
    return *version <= migrations->count
               ? ng_database_is_ok(db)
               : ng_database_refuse(db,
                                    "a world of format version %zu, and this program reads up to version "
                                    "%zu; open it with a newer netgizmo",
                                    *version, migrations->count);
}

bool ng_schema_migrate(ng_database *db, const ng_migrations *migrations, size_t from)
{
    if (from == migrations->count)
        return ng_database_is_ok(db);
    for (size_t step = from; step < migrations->count; step++)
        ng_database_run(db, migrations->steps[step]);
    char marks[96];
    snprintf(marks, sizeof(marks), "PRAGMA application_id = %d; PRAGMA user_version = %zu", APPLICATION_ID,
             migrations->count);
    return ng_database_run(db, marks);
}
