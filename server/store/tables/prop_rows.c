#include "server/store/tables/prop_rows.h"

#include "shared/sim/world/originals.h"

#define PUT_PROP                                                                  \
    "INSERT OR REPLACE INTO props (checkpoint, creator, serial, " NG_PROP_COLUMNS \
    ") VALUES (?,?,?," NG_PROP_VALUES ")"
#define PUT_EDIT                                                                      \
    "INSERT INTO edits (time, player, continues, creator, serial, " NG_CHANGE_COLUMNS \
    ") VALUES (?,?,?,?,?," NG_CHANGE_VALUES ")"
#define KEEP_LATEST " ON CONFLICT (player) DO UPDATE SET time = max(time, excluded.time)"
#define IS_TOO_OLD "id <= (SELECT max(id) FROM edits) - ?"

bool ng_prop_rows_read(ng_prop_rows rows, int64_t checkpoint, ng_prop_list *props)
{
    ng_prop_columns columns = ng_prop_columns_make(rows);
    sqlite3_stmt *row =
        ng_prop_columns_prepare(rows.db, "SELECT creator, serial, " NG_PROP_COLUMNS
                                         " FROM props WHERE checkpoint = ? ORDER BY creator, serial");
    sqlite3_bind_int64(row, 1, checkpoint);
    while (ng_database_step(rows.db, row)) {
        ng_prop prop;
        if (ng_read_prop(&columns, row, 2, true, &prop) == NG_ROW_COLLISION)
            ng_database_refuse(rows.db, "two props have different data of the same hash");
        NG_PUSH(*props, prop);
        if (props->count > NG_MAX_PROPS || prop.kind == NG_NO_KIND)
            ng_database_fail_as_damaged(rows.db, "it has too many props, or one of no kind");
    }
    sqlite3_finalize(row);
    ng_prop_columns_free(&columns);
    return ng_database_is_ok(rows.db);
}

static void put_prop(ng_prop_columns *columns, sqlite3_stmt *put, int64_t checkpoint, const ng_prop *prop)
{
    sqlite3_bind_int64(put, 1, checkpoint);
    ng_bind_prop(columns, put, 2, prop);
    ng_database_step(columns->rows.db, put);
}

bool ng_prop_rows_replace(ng_prop_rows rows, int64_t checkpoint, const ng_prop_list *props)
{
    ng_database_number(rows.db, "DELETE FROM props WHERE checkpoint = ?", checkpoint);
    ng_prop_columns columns = ng_prop_columns_make(rows);
    sqlite3_stmt *put = ng_prop_columns_prepare(rows.db, PUT_PROP);
    NG_EACH (const ng_prop, prop, *props)
        if (!ng_prop_is_original(rows.level, prop))
            put_prop(&columns, put, checkpoint, prop);
    sqlite3_finalize(put);
    ng_prop_columns_free(&columns);
    return ng_database_is_ok(rows.db);
}

bool ng_prop_rows_note_lost_edits(ng_database *db, uint32_t player, int64_t time)
{
    sqlite3_stmt *put = ng_database_prepare(db, "INSERT INTO lost_edits VALUES (?, ?)" KEEP_LATEST);
    sqlite3_bind_int64(put, 1, player);
    sqlite3_bind_int64(put, 2, time);
    ng_database_step(db, put);
    sqlite3_finalize(put);
    return ng_database_is_ok(db);
}

int64_t ng_prop_rows_last_lost_edit(ng_database *db, uint32_t player)
{
    return ng_database_number(db, "SELECT max(time) FROM lost_edits WHERE player IN (?, 0)", player);
}

static void append_edits(ng_prop_rows rows, const ng_edits *edits)
{
    ng_prop_columns columns = ng_prop_columns_make(rows);
    sqlite3_stmt *put = ng_prop_columns_prepare(rows.db, PUT_EDIT);
    NG_EACH (const ng_edit, edit, *edits) {
        sqlite3_bind_int64(put, 1, edit->time);
        sqlite3_bind_int64(put, 2, edit->player);
        sqlite3_bind_int(put, 3, edit->continues);
        ng_bind_change(&columns, put, 4, &edit->change);
        ng_database_step(rows.db, put);
    }
    sqlite3_finalize(put);
    ng_prop_columns_free(&columns);
}

bool ng_prop_rows_replace_edits(ng_prop_rows rows, const ng_edits *edits)
{
    ng_database_run(rows.db, "DELETE FROM edits");
    append_edits(rows, edits);
    return ng_database_is_ok(rows.db);
}

static void write_edits(ng_prop_rows rows, const ng_batch *batch)
{
    append_edits(rows, &batch->edits);
    for (size_t i = 0; i < batch->dropped_edits.count; i++)
        ng_prop_rows_note_lost_edits(rows.db, (uint32_t)batch->dropped_edits.keys[i],
                                     *(const int64_t *)ng_table_at(&batch->dropped_edits, i));
    ng_database_number(
        rows.db,
        "INSERT INTO lost_edits SELECT player, time FROM edits WHERE player != 0 AND " IS_TOO_OLD KEEP_LATEST,
        NG_MOST_LOGGED_EDITS);
    ng_database_number(rows.db, "DELETE FROM edits WHERE " IS_TOO_OLD, NG_MOST_LOGGED_EDITS);
}

bool ng_prop_rows_write_batch(ng_prop_rows rows, const ng_batch *batch)
{
    ng_prop_columns columns = ng_prop_columns_make(rows);
    sqlite3_stmt *put = ng_prop_columns_prepare(rows.db, PUT_PROP);
    sqlite3_stmt *take =
        ng_database_prepare(rows.db, "DELETE FROM props WHERE checkpoint = 0 AND creator = ? AND serial = ?");
    for (size_t i = 0; i < batch->props.count; i++) {
        const ng_prop *prop = &((const ng_change *)ng_table_at(&batch->props, i))->after;
        if (prop->kind != NG_NO_KIND && !ng_prop_is_original(rows.level, prop)) {
            put_prop(&columns, put, NG_LIVE_PROPS, prop);
        } else {
            ng_bind_id(take, 1, prop->id);
            ng_database_step(rows.db, take);
        }
    }
    sqlite3_finalize(put);
    sqlite3_finalize(take);
    ng_prop_columns_free(&columns);
    write_edits(rows, batch);
    return ng_database_is_ok(rows.db);
}

bool ng_prop_rows_read_edits(ng_prop_rows rows, uint32_t player, int64_t since, ng_edits *edits)
{
    ng_prop_columns columns = ng_prop_columns_make(rows);
    sqlite3_stmt *row =
        ng_prop_columns_prepare(rows.db, "SELECT creator, serial, time, player, continues, " NG_CHANGE_COLUMNS
                                         " FROM edits WHERE ? IN (player, 0) AND time >= ? ORDER BY id DESC");
    sqlite3_bind_int64(row, 1, player);
    sqlite3_bind_int64(row, 2, since);
    while (ng_database_step(rows.db, row)) {
        ng_edit edit = {sqlite3_column_int64(row, 2), (uint32_t)sqlite3_column_int64(row, 3),
                        .continues = sqlite3_column_int(row, 4) != 0};
        if (ng_read_change(&columns, row, 5, true, &edit.change) == NG_ROW_SOUND)
            NG_PUSH(*edits, edit);
    }
    sqlite3_finalize(row);
    ng_prop_columns_free(&columns);
    return ng_database_is_ok(rows.db);
}
