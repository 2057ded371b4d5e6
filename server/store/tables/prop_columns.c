#include "server/store/tables/prop_columns.h"

#include "shared/base/buffer.h"
#include "shared/base/hash.h"
#include "shared/sim/world/prop_fields.h"

#define KIND_COLUMNS 2

/// What the column "is_class" holds.
enum {
    OF_CATALOGUE = 0,
    POINT_ENTITY = 1,
    BRUSH_ENTITY = 2, // the kinds of this and the next two have no name
    DELETED_ORIGINAL = 3,
    BRUSH = 4,
};

/// Whether the field has one column of its own.
static bool is_plain(const ng_prop_field *field)
{
    return field->offset != offsetof(ng_prop, kind) && field->part != NG_PART_HOLDER;
}

static int column_count(void)
{
    int count = KIND_COLUMNS;
    NG_EACH_PROP_FIELD (field)
        count += is_plain(field);
    return count;
}

/// A column has its field's name, but for these prefixes, which are shortened.
static void print_column(ng_buffer *sql, const char *prefix, const char *name)
{
    static const char *const shortened[][2] = {
        {"position.", ""}, {"rotation.", "q"}, {"growth.", "g"}, {"parent.", "parent_"}, {"", ""}};
    size_t i = 0;
    while (strncmp(name, shortened[i][0], strlen(shortened[i][0])) != 0)
        i++;
    ng_buffer_print(sql, ",%s%s%s", prefix, shortened[i][1], name + strlen(shortened[i][0]));
}

static void print_list(ng_buffer *sql, char letter)
{
    if (letter == 'v') {
        for (int i = 0; i < column_count(); i++)
            ng_buffer_add(sql, ng_text_of(i > 0 ? ",?" : "?"));
        return;
    }
    const char *prefix = letter == 'o' ? "old_" : "";
    ng_buffer_print(sql, "%skind,%sis_class", prefix, prefix);
    for (size_t i = 0; i < NG_PROP_FIELD_COUNT; i++)
        if (is_plain(&ng_prop_fields[i]))
            print_column(sql, prefix, ng_prop_fields[i].name);
}

sqlite3_stmt *ng_prop_columns_prepare(ng_database *db, const char *sql)
{
    ng_buffer whole = {0};
    for (const char *mark = strchr(sql, '@'); mark != NULL; mark = strchr(sql, '@')) {
        ng_buffer_add(&whole, (ng_text){sql, (size_t)(mark - sql)});
        print_list(&whole, mark[1]);
        sql = mark + 2;
    }
    ng_buffer_add(&whole, ng_text_of(sql));
    sqlite3_stmt *statement = ng_database_prepare(db, whole.items);
    free(whole.items);
    return statement;
}

ng_prop_columns ng_prop_columns_make(ng_prop_rows rows)
{
    return (ng_prop_columns){rows, ng_blob_rows_make(rows.db, rows.blobs), NG_TABLE_OF(int32_t)};
}

void ng_prop_columns_free(ng_prop_columns *columns)
{
    ng_blob_rows_free(&columns->blob_rows);
    ng_table_free(&columns->kinds);
}

void ng_bind_id(sqlite3_stmt *statement, int first, ng_id id)
{
    sqlite3_bind_int64(statement, first, id.creator);
    sqlite3_bind_int64(statement, first + 1, id.serial);
}

static void bind_fields(ng_prop_columns *columns, sqlite3_stmt *statement, int first, const ng_prop *prop)
{
    const ng_kind *kind = prop->kind != NG_NO_KIND ? ng_prop_kind(columns->rows.level, prop) : NULL;
    if (ng_prop_is_of_brushes(prop)) {
        sqlite3_bind_text(statement, first, "", -1, SQLITE_STATIC);
        sqlite3_bind_int(statement, first + 1, BRUSH_ENTITY + prop->kind - NG_BRUSH_ENTITY_KIND);
    } else {
        sqlite3_bind_text(statement, first, kind != NULL ? kind->name.text : NULL, -1, SQLITE_STATIC);
        sqlite3_bind_int(statement, first + 1,
                         kind != NULL && ng_kind_is_entity(kind) ? POINT_ENTITY : OF_CATALOGUE);
    }
    int next = first + KIND_COLUMNS;
    NG_EACH_PROP_FIELD (field) {
        int64_t value = ng_prop_get(prop, field);
        if (field->type == NG_FIELD_BLOB)
            value = ng_blob_rows_write(&columns->blob_rows, (ng_blob_id)value);
        if (is_plain(field))
            sqlite3_bind_int64(statement, next++, value);
    }
}

void ng_bind_prop(ng_prop_columns *columns, sqlite3_stmt *statement, int first, const ng_prop *prop)
{
    ng_bind_id(statement, first, prop->id);
    bind_fields(columns, statement, first + 2, prop);
}

void ng_bind_change(ng_prop_columns *columns, sqlite3_stmt *statement, int first, const ng_change *change)
{
    ng_bind_id(statement, first, change->after.id);
    bind_fields(columns, statement, first + 2, &change->before);
    bind_fields(columns, statement, first + 2 + column_count(), &change->after);
}

/// NULL if the catalogue lacks it.
static const int32_t *find_kind(ng_prop_columns *columns, const char *name, int sort)
{
    static const int32_t of_brushes[] = {NG_BRUSH_ENTITY_KIND, NG_DELETED_KIND, NG_SINGLE_BRUSH_KIND};
    if (sort >= BRUSH_ENTITY && sort <= BRUSH)
        return &of_brushes[sort - BRUSH_ENTITY];
    const ng_level *level = columns->rows.level;
    for (size_t i = columns->kinds.count == 0 ? level->kinds.count : 0; i-- > 0;) {
        const ng_kind *kind = &level->kinds.items[i];
        *(int32_t *)ng_table_put(&columns->kinds, ng_hash_text(ng_kind_is_entity(kind), kind->name.text)) =
            (int32_t)i;
    }
    return ng_table_find(&columns->kinds, ng_hash_text(sort != OF_CATALOGUE, name));
}

static ng_row_fault read_field(ng_prop_columns *columns, const ng_prop_field *field, int64_t value,
                               ng_prop *prop)
{
    if (field->type == NG_FIELD_BLOB) {
        ng_blob_id id = 0;
        if (!ng_blob_rows_read(&columns->blob_rows, value, &id))
            return NG_ROW_COLLISION;
        value = (int64_t)id;
    } else if (field->type == NG_FIELD_UINT32 ? value < 0 || value > UINT32_MAX
                                              : value < field->least || value > field->most) {
        return NG_ROW_OUT_OF_RANGE;
    }
    ng_prop_set(prop, field, value);
    return NG_ROW_SOUND;
}

static ng_row_fault read_fields(ng_prop_columns *columns, sqlite3_stmt *row, int first, ng_prop *prop)
{
    const int64_t parts[] = {sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1)};
    *prop = (ng_prop){{(uint32_t)parts[0], (uint32_t)parts[1]}, .kind = NG_NO_KIND};
    if (prop->id.creator != parts[0] || prop->id.serial != parts[1] || !ng_id_is_set(prop->id))
        return NG_ROW_BAD_ID;
    const char *name = (const char *)sqlite3_column_text(row, first);
    if (name == NULL)
        return NG_ROW_SOUND;
    const int32_t *kind = find_kind(columns, name, sqlite3_column_int(row, first + 1));
    if (kind == NULL)
        return NG_ROW_UNKNOWN_KIND;
    prop->kind = *kind;
    int next = first + KIND_COLUMNS;
    NG_EACH_PROP_FIELD (field) {
        const ng_row_fault fault = is_plain(field)
                                       ? read_field(columns, field, sqlite3_column_int64(row, next++), prop)
                                       : NG_ROW_SOUND;
        if (fault != NG_ROW_SOUND)
            return fault;
    }
    if (prop->data != 0 && !ng_kind_accepts_data(ng_prop_kind(columns->rows.level, prop),
                                                 ng_blobs_get(columns->rows.blobs, prop->data)))
        return NG_ROW_BAD_DATA;
    // Its kind may have been replaced by one with no control.
    const ng_limits limits = ng_control_limits(columns->rows.level, prop);
    prop->travel = prop->travel < limits.least || prop->travel > limits.most ? 0 : prop->travel;
    return NG_ROW_SOUND;
}

ng_row_fault ng_read_prop(ng_prop_columns *columns, sqlite3_stmt *row, int first, bool is_strict,
                          ng_prop *prop)
{
    static const char *const damage[] = {[NG_ROW_BAD_ID] = "a prop has an impossible id",
                                         [NG_ROW_OUT_OF_RANGE] = "a prop has an impossible pose",
                                         [NG_ROW_BAD_DATA] = "a prop has impossible data",
                                         [NG_ROW_COLLISION] = NULL};
    const ng_row_fault fault = read_fields(columns, row, first, prop);
    if (is_strict && fault == NG_ROW_UNKNOWN_KIND)
        ng_database_refuse(columns->rows.db,
                           "it has a prop of the kind '%s', which this world's catalogue lacks",
                           ng_text_excerpt(ng_text_of((const char *)sqlite3_column_text(row, first))).text);
    else if (is_strict && damage[fault] != NULL)
        ng_database_fail_as_damaged(columns->rows.db, damage[fault]);
    return fault;
}

ng_row_fault ng_read_change(ng_prop_columns *columns, sqlite3_stmt *row, int first, bool is_strict,
                            ng_change *change)
{
    const ng_row_fault fault = ng_read_prop(columns, row, first, is_strict, &change->before);
    return fault != NG_ROW_SOUND
               ? fault
               : ng_read_prop(columns, row, first + column_count(), is_strict, &change->after);
}
