#include "server/store/tables/schema.h"

#include "shared/base/memory.h"

#include <stdio.h>
#include <sys/stat.h>

#define APPLICATION_ID 0x4E475A4D // "NGZM"

/// The index finds whether a blob is still referred to, and costs nothing for rows that have none.
#define ADD_BLOB_COLUMN(table, column)                                        \
    "ALTER TABLE " table " ADD COLUMN " column " INTEGER NOT NULL DEFAULT 0;" \
    "CREATE INDEX " table "_" column " ON " table " (" column ") WHERE " column " != 0;"

#define ADD_PARENT_COLUMNS(table, prefix)                                                   \
    "ALTER TABLE " table " ADD COLUMN " prefix "parent_creator INTEGER NOT NULL DEFAULT 0;" \
    "ALTER TABLE " table " ADD COLUMN " prefix "parent_serial INTEGER NOT NULL DEFAULT 0;"

// A released step never changes: add another, and a file of the new version to tests/worlds/.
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

    "ALTER TABLE counters ADD COLUMN commit_id; UPDATE counters SET commit_id = random();"
    "ALTER TABLE props ADD COLUMN batch DEFAULT 0;"
    "ALTER TABLE edits ADD COLUMN old_batch DEFAULT 0;"
    "ALTER TABLE edits ADD COLUMN batch DEFAULT 0;"
    "CREATE TABLE histories (player INTEGER PRIMARY KEY, oldest INTEGER NOT NULL, done INTEGER NOT NULL,"
    " next INTEGER NOT NULL);"
    "CREATE TABLE undo_steps (player INTEGER NOT NULL, step INTEGER NOT NULL,"
    " creator INTEGER NOT NULL, serial INTEGER NOT NULL,"
    " old_kind TEXT, old_is_class, old_x, old_y, old_z, old_qx, old_qy, old_qz, old_qw,"
    " old_gx, old_gy, old_gz, old_travel, old_entity, old_batch,"
    " kind TEXT, is_class, x, y, z, qx, qy, qz, qw, gx, gy, gz, travel, entity, batch,"
    " PRIMARY KEY (player, step, creator, serial)) WITHOUT ROWID;"
    "CREATE TABLE last_editors (creator INTEGER NOT NULL, serial INTEGER NOT NULL, last INTEGER NOT NULL,"
    " previous INTEGER NOT NULL, PRIMARY KEY (creator, serial)) WITHOUT ROWID;"
    // The time of each player's last edit that has left the log. Player 0 stands for everyone.
    "CREATE TABLE lost_edits (player INTEGER PRIMARY KEY, time INTEGER NOT NULL);"
    // Each turn logged at least one edit, and the first had the id 1.
    "INSERT INTO lost_edits SELECT 0, coalesce((SELECT min(time) FROM edits), CAST(strftime('%s') AS "
    "INTEGER))"
    " FROM counters WHERE last_turn > (SELECT count(*) FROM edits) OR (SELECT min(id) FROM edits) > 1;"
    // Version 1 has no undo steps, so they are rebuilt from its log, in which an undo is one more edit. A
    // command logged up to 1,000 props in order of id, in one second, and added, removed or changed them all.
    "WITH marked AS (SELECT id, player, coalesce(player != lag(player) OVER log OR time != lag(time) OVER log"
    "  OR (creator, serial) <= (lag(creator) OVER log, lag(serial) OVER log)"
    "  OR (old_kind IS NULL) != lag(old_kind IS NULL) OVER log"
    "  OR (kind IS NULL) != lag(kind IS NULL) OVER log, 1) AS is_first FROM edits WINDOW log AS (ORDER BY "
    "id)),"
    " grouped AS (SELECT id, player, max(id * is_first) OVER (ORDER BY id) AS first FROM marked),"
    " split AS (SELECT id, player, id - (id - first) % 1000 AS first FROM grouped),"
    " numbered AS (SELECT id, dense_rank() OVER (PARTITION BY player ORDER BY first) - 1 AS step,"
    "  dense_rank() OVER newest AS steps_since, count(*) OVER newest AS changes_since FROM split"
    "  WINDOW newest AS (PARTITION BY player ORDER BY first DESC))"
    " INSERT INTO undo_steps SELECT player, step, creator, serial,"
    " old_kind, old_is_class, old_x, old_y, old_z, old_qx, old_qy, old_qz, old_qw,"
    " old_gx, old_gy, old_gz, old_travel, old_entity, old_batch,"
    " kind, is_class, x, y, z, qx, qy, qz, qw, gx, gy, gz, travel, entity, batch"
    " FROM numbered JOIN edits USING (id) WHERE steps_since <= 4096 AND changes_since <= 65536;"
    "INSERT INTO histories SELECT player, min(step), max(step) + 1, max(step) + 1 FROM undo_steps"
    " GROUP BY player;"
    "WITH editors AS (SELECT creator, serial, player,"
    "  row_number() OVER (PARTITION BY creator, serial ORDER BY max(id) DESC) AS place FROM edits"
    "  WHERE (creator, serial) IN (SELECT creator, serial FROM undo_steps) GROUP BY creator, serial, player)"
    " INSERT INTO last_editors SELECT creator, serial, max(player * (place = 1)), max(player * (place = 2))"
    " FROM editors GROUP BY creator, serial;"
    // A column that refers to a blob has its row's id, or 0. An id is never used twice.
    "CREATE TABLE blobs (id INTEGER PRIMARY KEY AUTOINCREMENT, hash INTEGER NOT NULL, bytes BLOB NOT NULL);"
    "CREATE INDEX blobs_hash ON blobs (hash);" ADD_BLOB_COLUMN("props", "data")
        ADD_BLOB_COLUMN("edits", "old_data") ADD_BLOB_COLUMN("edits", "data")
            ADD_BLOB_COLUMN("undo_steps", "old_data") ADD_BLOB_COLUMN("undo_steps", "data")
                ADD_BLOB_COLUMN("last_editors", "part_editors"),

    "ALTER TABLE edits ADD COLUMN continues INTEGER NOT NULL DEFAULT 0;"
    // Its row is an ng_last_merge.
    "CREATE TABLE last_merge (id INTEGER PRIMARY KEY CHECK (id = 1), last_edit INTEGER NOT NULL, map TEXT,"
    " flag_hash INTEGER NOT NULL);" ADD_PARENT_COLUMNS("props", "") ADD_PARENT_COLUMNS("edits", "old_")
        ADD_PARENT_COLUMNS("edits", "") ADD_PARENT_COLUMNS("undo_steps", "old_")
            ADD_PARENT_COLUMNS("undo_steps", ""),
};

const ng_migrations ng_world_migrations = {steps, NG_COUNT(steps)};

/// Asked after SQLite has taken back any transaction that a crash left half done.
static bool is_empty(const ng_database *db)
{
    struct stat status;
    return stat(sqlite3_db_filename(db->handle, "main"), &status) == 0 && status.st_size == 0;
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
