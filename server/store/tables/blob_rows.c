#include "server/store/tables/blob_rows.h"

#include "shared/base/buffer.h"
#include "shared/sim/world/prop_fields.h"

ng_blob_rows ng_blob_rows_make(ng_database *db, ng_blobs *blobs)
{
    return (ng_blob_rows){db, blobs, .seen = NG_TABLE_OF(int64_t)};
}

void ng_blob_rows_free(ng_blob_rows *rows)
{
    ng_table_free(&rows->seen);
    sqlite3_finalize(rows->select);
    sqlite3_finalize(rows->insert);
}

/// Returns the row that the statement gives, or 0.
static int64_t run_with_blob(ng_database *db, sqlite3_stmt *statement, ng_blob_id id, ng_blob blob)
{
    sqlite3_bind_int64(statement, 1, (int64_t)id);
    sqlite3_bind_blob(statement, 2, blob.bytes, (int)blob.size, SQLITE_STATIC);
    const int64_t row = ng_database_step(db, statement) ? sqlite3_column_int64(statement, 0) : 0;
    sqlite3_reset(statement);
    return row;
}

int64_t ng_blob_rows_write(ng_blob_rows *rows, ng_blob_id id)
{
    if (id == 0)
        return 0;
    int64_t *row = ng_table_put(&rows->seen, id);
    if (*row != 0)
        return *row;
    if (rows->select == NULL) {
        rows->select = ng_database_prepare(rows->db, "SELECT id FROM blobs WHERE hash = ? AND bytes = ?");
        rows->insert =
            ng_database_prepare(rows->db, "INSERT INTO blobs (hash, bytes) VALUES (?, ?) RETURNING id");
    }
    const ng_blob blob = ng_blobs_get(rows->blobs, id);
    if (blob.size == 0)
        ng_database_refuse(rows->db, "a prop was handed over without its data");
    *row = run_with_blob(rows->db, rows->select, id, blob);
    if (*row == 0)
        *row = run_with_blob(rows->db, rows->insert, id, blob);
    return *row;
}

static bool read_row(ng_blob_rows *rows, int64_t row, ng_blob_id *id)
{
    if (rows->select == NULL)
        rows->select = ng_database_prepare(rows->db, "SELECT hash, bytes FROM blobs WHERE id = ?");
    sqlite3_reset(rows->select);
    sqlite3_bind_int64(rows->select, 1, row);
    if (!ng_database_step(rows->db, rows->select))
        return ng_database_fail_as_damaged(rows->db, "a prop's data is missing");
    const uint8_t *bytes = sqlite3_column_blob(rows->select, 1);
    const ng_blob blob = {bytes, (size_t)sqlite3_column_bytes(rows->select, 1)};
    if (blob.size == 0 || ng_blob_hash(blob) != (ng_blob_id)sqlite3_column_int64(rows->select, 0) ||
        !ng_blob_is_valid(blob))
        return ng_database_fail_as_damaged(rows->db, "a prop's data does not match its hash");
    return ng_blobs_add(rows->blobs, blob, id);
}

bool ng_blob_rows_read(ng_blob_rows *rows, int64_t row, ng_blob_id *id)
{
    *id = 0;
    if (row == 0)
        return true;
    int64_t *seen = ng_table_put(&rows->seen, (uint64_t)row);
    if (*seen == 0 && read_row(rows, row, id))
        *seen = (int64_t)*id;
    *id = (ng_blob_id)*seen;
    return *id != 0;
}

typedef void column_printer(ng_buffer *sql, const char *table, const char *column);

/// For each column that refers to a blob. The schema gives each an index of the rows in which it is not 0.
static void print_references(ng_buffer *sql, column_printer *print)
{
    NG_EACH_PROP_FIELD (field) {
        if (field->type != NG_FIELD_BLOB)
            continue;
        ng_buffer old = {0};
        ng_buffer_print(&old, "old_%s", field->name);
        print(sql, "props", field->name);
        print(sql, "edits", field->name);
        print(sql, "edits", old.items);
        print(sql, "undo_steps", field->name);
        print(sql, "undo_steps", old.items);
        free(old.items);
    }
    print(sql, "last_editors", "part_editors");
}

static void print_triggers(ng_buffer *sql, const char *table, const char *column)
{
    static const char *const events[] = {"DELETE", "UPDATE"};
    for (size_t i = 0; i < NG_COUNT(events); i++)
        ng_buffer_print(sql,
                        "CREATE TEMP TRIGGER %s_%s_%s AFTER %s ON main.%s WHEN old.%s != 0"
                        " BEGIN INSERT INTO released_blobs VALUES (old.%s); END;",
                        events[i], table, column, events[i], table, column, column);
}

/// Temporary triggers belong to the connection, and run although those of a file are disabled. Only recursive
/// ones run for a row that is replaced.
void ng_blob_rows_track(ng_database *db)
{
    if (ng_database_number(db, "SELECT count(*) FROM temp.sqlite_master", 0) > 0)
        return;
    ng_buffer sql = {0};
    ng_buffer_print(&sql, "PRAGMA recursive_triggers = ON; CREATE TEMP TABLE released_blobs (id);");
    print_references(&sql, print_triggers);
    ng_database_run(db, sql.items);
    free(sql.items);
}

static void print_is_unused(ng_buffer *sql, const char *table, const char *column)
{
    ng_buffer_print(sql, " AND NOT EXISTS (SELECT 1 FROM %s WHERE %s = blobs.id AND %s != 0)", table, column,
                    column);
}

void ng_blob_rows_collect(ng_database *db)
{
    if (ng_database_number(db, "SELECT EXISTS (SELECT 1 FROM released_blobs)", 0) == 0)
        return;
    ng_buffer sql = {0};
    ng_buffer_print(&sql, "DELETE FROM blobs WHERE id IN released_blobs");
    print_references(&sql, print_is_unused);
    ng_buffer_print(&sql, "; DELETE FROM released_blobs");
    ng_database_run(db, sql.items);
    free(sql.items);
}
