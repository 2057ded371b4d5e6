#include "server/store/tables/checkpoints.h"

#include <stdio.h>

bool ng_checkpoint_name_check(ng_text name, ng_error *error)
{
    return (name.length > 0 && name.length < sizeof(ng_name) && ng_text_is_printable(name) &&
            !ng_text_contains(name, "/")) ||
           ng_fail(error, "a checkpoint's name is 1 to %zu bytes of printable UTF-8, with no slash",
                   sizeof(ng_name) - 1);
}

int64_t ng_checkpoints_count(ng_database *db)
{
    return ng_database_number(db, "SELECT count(*) FROM checkpoints", 0);
}

/// Brush entities are not counted as props.
bool ng_checkpoints_list(ng_database *db, ng_checkpoints *list)
{
    sqlite3_stmt *row = ng_database_prepare(
        db, "SELECT id, time, (SELECT count(*) FROM props WHERE checkpoint = id AND is_class < 2), name "
            "FROM checkpoints WHERE id > 0 ORDER BY id");
    while (ng_database_step(db, row))
        NG_PUSH(*list, (ng_checkpoint){sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1),
                                       sqlite3_column_int64(row, 2), ng_row_name(row, 3)});
    sqlite3_finalize(row);
    return ng_database_is_ok(db);
}

/// 0 if there is none.
static int64_t find(ng_database *db, const char *name)
{
    sqlite3_stmt *row = ng_database_prepare(db, "SELECT id FROM checkpoints WHERE name = ?");
    sqlite3_bind_text(row, 1, name, -1, SQLITE_STATIC);
    const int64_t id = ng_database_step(db, row) ? sqlite3_column_int64(row, 0) : 0;
    sqlite3_finalize(row);
    return id;
}

static int64_t require(ng_database *db, const char *name)
{
    const int64_t id = find(db, name);
    if (id == 0)
        ng_database_refuse(
            db, "there is no checkpoint '%s', nor a file of that name; 'netgizmo-ctl checkpoints' lists them",
            name);
    return id;
}

/// Returns its id. It has no props yet.
static int64_t add(ng_database *db, const char *name, int64_t time)
{
    sqlite3_stmt *put = ng_database_prepare(db, "INSERT INTO checkpoints (name, time) VALUES (?, ?)");
    sqlite3_bind_text(put, 1, name, -1, SQLITE_STATIC);
    sqlite3_bind_int64(put, 2, time);
    ng_database_step(db, put);
    sqlite3_finalize(put);
    return sqlite3_last_insert_rowid(db->handle);
}

bool ng_checkpoints_make(ng_database *db, const char *name, int64_t time)
{
    if (find(db, name) != 0 || ng_text_is(ng_text_of(name), NG_SAFETY_CHECKPOINT))
        return ng_database_refuse(
            db, "the name '%s' is taken; choose another, or first run 'netgizmo-ctl forget' on it", name);
    if (ng_checkpoints_count(db) >= NG_MOST_CHECKPOINTS)
        return ng_database_refuse(db, "it has the limit of %d checkpoints; run 'netgizmo-ctl forget' on one",
                                  NG_MOST_CHECKPOINTS);
    sqlite3_stmt *copy = ng_prop_columns_prepare(
        db, "INSERT INTO props (checkpoint, creator, serial, " NG_PROP_COLUMNS
            ") SELECT ?, creator, serial, " NG_PROP_COLUMNS " FROM props WHERE checkpoint = 0");
    sqlite3_bind_int64(copy, 1, add(db, name, time));
    ng_database_step(db, copy);
    sqlite3_finalize(copy);
    return ng_database_is_ok(db);
}

bool ng_checkpoints_read(ng_prop_rows rows, const char *name, ng_prop_list *props)
{
    return ng_prop_rows_read(rows, require(rows.db, name), props);
}

bool ng_checkpoints_remove(ng_database *db, const char *name)
{
    const int64_t id = require(db, name);
    ng_database_number(db, "DELETE FROM props WHERE checkpoint = ?", id);
    ng_database_number(db, "DELETE FROM checkpoints WHERE id = ?", id);
    return ng_database_is_ok(db);
}

bool ng_checkpoints_make_safety(ng_prop_rows rows, const ng_prop_list *props, int64_t time)
{
    return (find(rows.db, NG_SAFETY_CHECKPOINT) == 0 ||
            ng_checkpoints_remove(rows.db, NG_SAFETY_CHECKPOINT)) &&
           ng_prop_rows_replace(rows, add(rows.db, NG_SAFETY_CHECKPOINT, time), props);
}

/// The stem and the first number that is free. It fails if there is no room for another checkpoint.
static bool choose_name(ng_database *db, const char *stem, ng_name *name)
{
    if (ng_checkpoints_count(db) >= NG_MOST_CHECKPOINTS)
        return ng_database_refuse(
            db,
            "the world has its limit of %d checkpoints, so delete one to make room for what this replaces",
            NG_MOST_CHECKPOINTS);
    unsigned number = 0;
    do
        snprintf(name->text, sizeof(name->text), "%s-%u", stem, ++number);
    while (find(db, name->text) != 0);
    return ng_database_is_ok(db);
}

bool ng_checkpoints_make_for_reload(ng_prop_rows rows, const ng_prop_list *props, int64_t time, ng_name *name)
{
    return choose_name(rows.db, "before-reload", name) &&
           ng_prop_rows_replace(rows, add(rows.db, name->text, time), props);
}

bool ng_checkpoints_keep_safety(ng_database *db)
{
    const int64_t id = find(db, NG_SAFETY_CHECKPOINT);
    ng_name name;
    if (id == 0 || !choose_name(db, "before-change", &name))
        return ng_database_is_ok(db);
    sqlite3_stmt *update = ng_database_prepare(db, "UPDATE checkpoints SET name = ? WHERE id = ?");
    sqlite3_bind_text(update, 1, name.text, -1, SQLITE_STATIC);
    sqlite3_bind_int64(update, 2, id);
    ng_database_step(db, update);
    sqlite3_finalize(update);
    return ng_database_is_ok(db);
}
