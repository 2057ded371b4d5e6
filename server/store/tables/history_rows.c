#include "server/store/tables/history_rows.h"

#define PUT_NUMBERS "INSERT OR REPLACE INTO histories VALUES (?, ?, ?, ?)"
#define PUT_CHANGE                                                                         \
    "INSERT OR REPLACE INTO undo_steps (player, step, creator, serial, " NG_CHANGE_COLUMNS \
    ") VALUES (?,?,?,?," NG_CHANGE_VALUES ")"

// Most edits leave a prop's editors as they were, and then no page is written.
#define PUT_EDITORS                                                                                      \
    "INSERT INTO last_editors VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (creator, serial) "                \
    "DO UPDATE SET last = ?3, previous = ?4, part_editors = ?5 WHERE (last, previous, part_editors) != " \
    "(?3, ?4, ?5)"

#define GET_NUMBERS                                                                            \
    "SELECT player, oldest, done, next FROM histories JOIN players ON number = player WHERE "  \
    "player BETWEEN 1 AND 0xFFFFFFFF AND oldest BETWEEN 0 AND done AND next BETWEEN done AND " \
    "0xFFFFFFFF ORDER BY turn DESC"
#define GET_CHANGES                                                                                   \
    "SELECT creator, serial, step, last, previous, part_editors, " NG_CHANGE_COLUMNS                  \
    " FROM undo_steps LEFT JOIN last_editors USING (creator, serial) WHERE player = ? AND step >= ? " \
    "AND step < ? ORDER BY step, creator, serial"

static uint32_t column_number(sqlite3_stmt *row, int column)
{
    return (uint32_t)sqlite3_column_int64(row, column);
}

static uint32_t column_editor(sqlite3_stmt *row, int column)
{
    return sqlite3_column_type(row, column) != SQLITE_NULL ? column_number(row, column) : NG_UNKNOWN_EDITOR;
}

/// Appends one player's changes, and stops once the array has more than the limit for all players.
static void read_changes(ng_prop_columns *columns, sqlite3_stmt *row, ng_saved_history history,
                         ng_saved_histories *histories)
{
    sqlite3_reset(row);
    sqlite3_bind_int64(row, 1, history.player);
    sqlite3_bind_int64(row, 2, history.steps.oldest);
    sqlite3_bind_int64(row, 3, history.steps.end);
    size_t step_start = histories->changes.count;
    int64_t step = -1;
    bool is_sound = true;
    while (histories->changes.count <= NG_MOST_ABSENT_CHANGES && ng_database_step(columns->rows.db, row)) {
        if (sqlite3_column_int64(row, 2) != step) {
            step = sqlite3_column_int64(row, 2);
            step_start = histories->changes.count;
            is_sound = true;
        }
        ng_saved_change saved = {history.player, (uint32_t)step,
                                 .editors = {column_editor(row, 3), column_editor(row, 4)}};
        is_sound = is_sound && ng_read_change(columns, row, 6, false, &saved.change) == NG_ROW_SOUND &&
                   ng_blob_rows_read(&columns->blob_rows, sqlite3_column_int64(row, 5), &saved.part_editors);
        if (!is_sound)
            histories->changes.count = step_start;
        else if (!ng_prop_equal(&saved.change.before, &saved.change.after))
            NG_PUSH(histories->changes, saved);
    }
}

static bool has_more_rows(ng_database *db, const ng_saved_histories *histories)
{
    return ng_database_number(db, "SELECT count(*) FROM histories", 0) > (int64_t)histories->players.count ||
           ng_database_number(db, "SELECT count(*) FROM undo_steps", 0) > (int64_t)histories->changes.count;
}

bool ng_history_rows_read(ng_prop_rows rows, ng_saved_histories *histories)
{
    ng_prop_columns columns = ng_prop_columns_make(rows);
    sqlite3_stmt *numbers = ng_database_prepare(rows.db, GET_NUMBERS);
    sqlite3_stmt *changes = ng_prop_columns_prepare(rows.db, GET_CHANGES);
    while (ng_database_step(rows.db, numbers)) {
        const ng_saved_history history = {
            column_number(numbers, 0),
            {column_number(numbers, 1), column_number(numbers, 2), column_number(numbers, 3)}};
        const size_t count_before = histories->changes.count;
        read_changes(&columns, changes, history, histories);
        if (histories->changes.count > NG_MOST_ABSENT_CHANGES) {
            histories->changes.count = count_before;
            break;
        }
        NG_PUSH(histories->players, history);
    }
    sqlite3_finalize(numbers);
    sqlite3_finalize(changes);
    ng_prop_columns_free(&columns);
    return has_more_rows(rows.db, histories) ? ng_history_rows_replace(rows, histories)
                                             : ng_database_is_ok(rows.db);
}

static void put_numbers(ng_database *db, sqlite3_stmt *put, uint32_t player, ng_step_numbers steps)
{
    sqlite3_bind_int64(put, 1, player);
    sqlite3_bind_int64(put, 2, steps.oldest);
    sqlite3_bind_int64(put, 3, steps.done);
    sqlite3_bind_int64(put, 4, steps.end);
    ng_database_step(db, put);
}

static void bind_step(sqlite3_stmt *statement, uint64_t key)
{
    sqlite3_bind_int64(statement, 1, ng_step_key_player(key));
    sqlite3_bind_int64(statement, 2, (uint32_t)key);
}

static void put_change(ng_prop_columns *columns, sqlite3_stmt *put, uint64_t step_key,
                       const ng_change *change)
{
    bind_step(put, step_key);
    ng_bind_change(columns, put, 3, change);
    ng_database_step(columns->rows.db, put);
}

static void put_editors(ng_prop_columns *columns, sqlite3_stmt *put, ng_id id, const uint32_t editors[2],
                        ng_blob_id part_editors)
{
    ng_bind_id(put, 1, id);
    sqlite3_bind_int64(put, 3, editors[0]);
    sqlite3_bind_int64(put, 4, editors[1]);
    sqlite3_bind_int64(put, 5, ng_blob_rows_write(&columns->blob_rows, part_editors));
    ng_database_step(columns->rows.db, put);
}

bool ng_history_rows_replace(ng_prop_rows rows, const ng_saved_histories *histories)
{
    ng_database_run(rows.db, "DELETE FROM histories; DELETE FROM undo_steps; DELETE FROM last_editors");
    ng_prop_columns columns = ng_prop_columns_make(rows);
    sqlite3_stmt *numbers = ng_database_prepare(rows.db, PUT_NUMBERS);
    sqlite3_stmt *change = ng_prop_columns_prepare(rows.db, PUT_CHANGE);
    sqlite3_stmt *editors = ng_database_prepare(rows.db, PUT_EDITORS);
    NG_EACH (const ng_saved_history, history, histories->players)
        put_numbers(rows.db, numbers, history->player, history->steps);
    NG_EACH (const ng_saved_change, saved, histories->changes) {
        put_change(&columns, change, ng_step_key(saved->player, saved->step), &saved->change);
        put_editors(&columns, editors, saved->change.after.id, saved->editors, saved->part_editors);
    }
    sqlite3_finalize(numbers);
    sqlite3_finalize(change);
    sqlite3_finalize(editors);
    ng_prop_columns_free(&columns);
    return ng_database_is_ok(rows.db);
}

static void write_numbers(ng_database *db, const ng_table *numbers)
{
    sqlite3_stmt *put = ng_database_prepare(db, PUT_NUMBERS);
    for (size_t i = 0; i < numbers->count; i++) {
        const uint32_t player = (uint32_t)numbers->keys[i];
        const ng_step_numbers *steps = ng_table_at(numbers, i);
        if (ng_step_numbers_are_set(*steps))
            put_numbers(db, put, player, *steps);
        else
            ng_database_number(db, "DELETE FROM histories WHERE player = ?", player);
    }
    sqlite3_finalize(put);
}

static void write_steps(ng_prop_columns *columns, const ng_history_batch *batch)
{
    const ng_prop_rows rows = columns->rows;
    sqlite3_stmt *put = ng_prop_columns_prepare(rows.db, PUT_CHANGE);
    sqlite3_stmt *take = ng_database_prepare(rows.db, "DELETE FROM undo_steps WHERE player = ? AND step = ?");
    for (size_t i = 0; i < batch->steps.count; i++) {
        const ng_pending_step *step = ng_table_at(&batch->steps, i);
        bind_step(take, batch->steps.keys[i]);
        ng_database_step(rows.db, take);
        for (size_t change = step->first; change < step->first + step->count; change++)
            put_change(columns, put, batch->steps.keys[i], &batch->changes.items[change]);
    }
    sqlite3_finalize(put);
    sqlite3_finalize(take);
}

static void write_last_editors(ng_prop_columns *columns, const ng_table *last_editors_by_id)
{
    ng_database *db = columns->rows.db;
    sqlite3_stmt *put = ng_database_prepare(db, PUT_EDITORS);
    sqlite3_stmt *take = ng_database_prepare(db, "DELETE FROM last_editors WHERE creator = ? AND serial = ?");
    for (size_t i = 0; i < last_editors_by_id->count; i++) {
        const ng_id id = ng_id_from_key(last_editors_by_id->keys[i]);
        const ng_pending_last_editors *pending = ng_table_at(last_editors_by_id, i);
        if (pending->last_editors.mentions > 0) {
            put_editors(columns, put, id, pending->last_editors.editors, pending->last_editors.part_editors);
        } else {
            ng_bind_id(take, 1, id);
            ng_database_step(db, take);
        }
    }
    sqlite3_finalize(put);
    sqlite3_finalize(take);
}

bool ng_history_rows_write_batch(ng_prop_rows rows, const ng_history_batch *batch)
{
    write_numbers(rows.db, &batch->numbers);
    ng_prop_columns columns = ng_prop_columns_make(rows);
    write_steps(&columns, batch);
    write_last_editors(&columns, &batch->last_editors_by_id);
    ng_prop_columns_free(&columns);
    return ng_database_is_ok(rows.db);
}
