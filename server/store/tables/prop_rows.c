#include "server/store/tables/prop_rows.h"

#include "shared/base/hash.h"
#include "shared/sim/world/world.h"

#include <string.h>

#define COLUMN_COUNT 15

#define PUT_PROP                                                                   \
    "INSERT OR REPLACE INTO props (checkpoint, creator, serial, " NG_PROP_COLUMNS( \
        "") ") VALUES (?,?,?," NG_PROP_PLACES ")"
#define PUT_EDIT                                                           \
    "INSERT INTO edits (time, player, creator, serial, " NG_CHANGE_COLUMNS \
    ") VALUES (?,?,?,?," NG_CHANGE_PLACES ")"
#define KEEP_LATEST " ON CONFLICT (player) DO UPDATE SET time = max(time, excluded.time)"
#define IS_TOO_OLD "id <= (SELECT max(id) FROM edits) - ?"

#define WITHIN(member, least, most)            \
    {                                          \
        offsetof(ng_prop, member), least, most \
    }

/// The columns after the kind's two.
static const struct {
    size_t offset;
    int32_t least, most;
} numbers[] = {
    WITHIN(pose.position.x, -NG_POINT_LIMIT, NG_POINT_LIMIT),
    WITHIN(pose.position.y, -NG_POINT_LIMIT, NG_POINT_LIMIT),
    WITHIN(pose.position.z, -NG_POINT_LIMIT, NG_POINT_LIMIT),
    WITHIN(pose.rotation.x, -NG_ROTATION_ONE, NG_ROTATION_ONE),
    WITHIN(pose.rotation.y, -NG_ROTATION_ONE, NG_ROTATION_ONE),
    WITHIN(pose.rotation.z, -NG_ROTATION_ONE, NG_ROTATION_ONE),
    WITHIN(pose.rotation.w, 0, NG_ROTATION_ONE),
    WITHIN(pose.growth.x, NG_LEAST_GROWTH, NG_LARGEST_GROWTH),
    WITHIN(pose.growth.y, NG_LEAST_GROWTH, NG_LARGEST_GROWTH),
    WITHIN(pose.growth.z, NG_LEAST_GROWTH, NG_LARGEST_GROWTH),
    WITHIN(travel, -NG_POINT_LIMIT, NG_POINT_LIMIT),
    WITHIN(entity, 0, INT32_MAX),
    WITHIN(batch, 0, INT32_MAX),
};

_Static_assert(2 + NG_COUNT(numbers) == COLUMN_COUNT, "a column for each");

void ng_prop_rows_bind_id(sqlite3_stmt *statement, int first, ng_id id)
{
    sqlite3_bind_int64(statement, first, id.creator);
    sqlite3_bind_int64(statement, first + 1, id.serial);
}

static void bind_prop(const ng_level *level, sqlite3_stmt *statement, int first, const ng_prop *prop)
{
    const ng_kind *kind = prop->kind != NG_NO_KIND ? ng_prop_kind(level, prop) : NULL;
    sqlite3_bind_text(statement, first, kind != NULL ? kind->name.text : NULL, -1, SQLITE_STATIC);
    sqlite3_bind_int(statement, first + 1, kind != NULL && ng_kind_is_entity(kind));
    for (int i = 0; i < (int)NG_COUNT(numbers); i++) {
        int32_t value = 0;
        memcpy(&value, (const char *)prop + numbers[i].offset, sizeof(value));
        sqlite3_bind_int(statement, first + 2 + i, value);
    }
}

void ng_prop_rows_bind_change(ng_prop_rows rows, sqlite3_stmt *statement, int first, const ng_change *change)
{
    ng_prop_rows_bind_id(statement, first, change->after.id);
    bind_prop(rows.level, statement, first + 2, &change->before);
    bind_prop(rows.level, statement, first + 2 + COLUMN_COUNT, &change->after);
}

static uint64_t kind_key(const char *name, bool is_class)
{
    return ng_hash_text(is_class, name);
}

ng_prop_reader ng_prop_reader_make(ng_prop_rows rows)
{
    ng_table kinds = NG_TABLE_OF(int32_t);
    for (size_t i = rows.level->kinds.count; i-- > 0;) {
        const ng_kind *kind = &rows.level->kinds.items[i];
        *(int32_t *)ng_table_put(&kinds, kind_key(kind->name.text, ng_kind_is_entity(kind))) = (int32_t)i;
    }
    return (ng_prop_reader){rows, kinds};
}

void ng_prop_reader_free(ng_prop_reader *reader)
{
    ng_table_free(&reader->kinds);
}

typedef enum row_fault {
    FAULT_NONE,
    FAULT_ID,
    FAULT_KIND,
    FAULT_POSE,
} row_fault;

/// The row starts with the id.
static row_fault try_prop(const ng_prop_reader *reader, sqlite3_stmt *row, int first, ng_prop *prop)
{
    const int64_t parts[] = {sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1)};
    *prop = (ng_prop){{(uint32_t)parts[0], (uint32_t)parts[1]}, .kind = NG_NO_KIND};
    if (prop->id.creator != parts[0] || prop->id.serial != parts[1] || !ng_id_is_set(prop->id))
        return FAULT_ID;
    const char *name = (const char *)sqlite3_column_text(row, first);
    if (name == NULL)
        return FAULT_NONE;
    const int32_t *kind =
        ng_table_find(&reader->kinds, kind_key(name, sqlite3_column_int(row, first + 1) != 0));
    if (kind == NULL)
        return FAULT_KIND;
    prop->kind = *kind;
    for (int i = 0; i < (int)NG_COUNT(numbers); i++) {
        const int64_t value = sqlite3_column_int64(row, first + 2 + i);
        if (value < numbers[i].least || value > numbers[i].most)
            return FAULT_POSE;
        memcpy((char *)prop + numbers[i].offset, &(int32_t){(int32_t)value}, sizeof(int32_t));
    }
    // Its kind may have been replaced by one with no control.
    const ng_limits limits = ng_control_limits(reader->rows.level, prop);
    prop->travel = prop->travel < limits.least || prop->travel > limits.most ? 0 : prop->travel;
    return FAULT_NONE;
}

bool ng_prop_reader_try_change(const ng_prop_reader *reader, sqlite3_stmt *row, int first, ng_change *change)
{
    return try_prop(reader, row, first, &change->before) == FAULT_NONE &&
           try_prop(reader, row, first + COLUMN_COUNT, &change->after) == FAULT_NONE;
}

static ng_prop read_prop(const ng_prop_reader *reader, sqlite3_stmt *row, int first)
{
    ng_prop prop;
    const row_fault fault = try_prop(reader, row, first, &prop);
    if (fault == FAULT_KIND)
        ng_database_refuse(reader->rows.db,
                           "it has a prop of the kind '%s', which this world's catalogue lacks",
                           ng_text_excerpt(ng_text_of((const char *)sqlite3_column_text(row, first))).text);
    else if (fault != FAULT_NONE)
        ng_database_fail_as_damaged(reader->rows.db, fault == FAULT_ID ? "a prop has an impossible id"
                                                                       : "a prop has an impossible pose");
    return prop;
}

bool ng_prop_rows_read(ng_prop_rows rows, int64_t checkpoint, ng_prop_list *props)
{
    ng_prop_reader reader = ng_prop_reader_make(rows);
    sqlite3_stmt *row =
        ng_database_prepare(rows.db, "SELECT creator, serial, " NG_PROP_COLUMNS(
                                         "") " FROM props WHERE checkpoint = ? ORDER BY creator, serial");
    sqlite3_bind_int64(row, 1, checkpoint);
    while (ng_database_step(rows.db, row)) {
        NG_PUSH(*props, read_prop(&reader, row, 2));
        if (props->count > NG_MAX_PROPS || props->items[props->count - 1].kind == NG_NO_KIND)
            ng_database_fail_as_damaged(rows.db, "it has too many props, or one of no kind");
    }
    sqlite3_finalize(row);
    ng_prop_reader_free(&reader);
    return ng_database_is_ok(rows.db);
}

static void put_prop(ng_prop_rows rows, sqlite3_stmt *put, int64_t checkpoint, const ng_prop *prop)
{
    sqlite3_bind_int64(put, 1, checkpoint);
    ng_prop_rows_bind_id(put, 2, prop->id);
    bind_prop(rows.level, put, 4, prop);
    ng_database_step(rows.db, put);
}

bool ng_prop_rows_replace(ng_prop_rows rows, int64_t checkpoint, const ng_prop_list *props)
{
    ng_database_number(rows.db, "DELETE FROM props WHERE checkpoint = ?", checkpoint);
    sqlite3_stmt *put = ng_database_prepare(rows.db, PUT_PROP);
    NG_EACH (const ng_prop, prop, *props)
        put_prop(rows, put, checkpoint, prop);
    sqlite3_finalize(put);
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
    sqlite3_stmt *put = ng_database_prepare(rows.db, PUT_EDIT);
    NG_EACH (const ng_edit, edit, *edits) {
        sqlite3_bind_int64(put, 1, edit->time);
        sqlite3_bind_int64(put, 2, edit->player);
        ng_prop_rows_bind_change(rows, put, 3, &edit->change);
        ng_database_step(rows.db, put);
    }
    sqlite3_finalize(put);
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
        NG_REMEMBERED_EDITS);
    ng_database_number(rows.db, "DELETE FROM edits WHERE " IS_TOO_OLD, NG_REMEMBERED_EDITS);
}

bool ng_prop_rows_write_batch(ng_prop_rows rows, const ng_batch *batch)
{
    sqlite3_stmt *put = ng_database_prepare(rows.db, PUT_PROP);
    sqlite3_stmt *take =
        ng_database_prepare(rows.db, "DELETE FROM props WHERE checkpoint = 0 AND creator = ? AND serial = ?");
    for (size_t i = 0; i < batch->props.count; i++) {
        const ng_prop *prop = &((const ng_change *)ng_table_at(&batch->props, i))->after;
        if (prop->kind != NG_NO_KIND) {
            put_prop(rows, put, NG_LIVE_PROPS, prop);
        } else {
            ng_prop_rows_bind_id(take, 1, prop->id);
            ng_database_step(rows.db, take);
        }
    }
    sqlite3_finalize(put);
    sqlite3_finalize(take);
    write_edits(rows, batch);
    return ng_database_is_ok(rows.db);
}

bool ng_prop_rows_read_edits(ng_prop_rows rows, uint32_t player, int64_t since, ng_edits *edits)
{
    ng_prop_reader reader = ng_prop_reader_make(rows);
    sqlite3_stmt *row =
        ng_database_prepare(rows.db, "SELECT creator, serial, time, player, " NG_CHANGE_COLUMNS
                                     " FROM edits WHERE ? IN (player, 0) AND time >= ? ORDER BY id DESC");
    sqlite3_bind_int64(row, 1, player);
    sqlite3_bind_int64(row, 2, since);
    while (ng_database_step(rows.db, row)) {
        const ng_change change = {read_prop(&reader, row, 4), read_prop(&reader, row, 4 + COLUMN_COUNT)};
        NG_PUSH(*edits,
                (ng_edit){sqlite3_column_int64(row, 2), (uint32_t)sqlite3_column_int64(row, 3), change});
    }
    sqlite3_finalize(row);
    ng_prop_reader_free(&reader);
    return ng_database_is_ok(rows.db);
}
