#include "server/store/authors.h"

#include "shared/sim/keys/key_parts.h"

static ng_text set_value(const ng_blobs *blobs, const ng_prop *prop, const char *key)
{
    ng_key_part part;
    if (!ng_key_part_find(ng_blobs_get(blobs, prop->data), ng_text_of(key), &part))
        return (ng_text){0};
    return part.key.value.start != NULL ? part.key.value : ng_text_of("\""); // which no value can be
}

static bool concerns(const ng_conflict *conflict, const ng_change *change, const ng_blobs *blobs)
{
    if (strcmp(conflict->part, NG_WHOLE_THING) == 0)
        return true;
    if (strcmp(conflict->part, "key") == 0)
        return !ng_blob_values_equal(set_value(blobs, &change->before, conflict->name),
                                     set_value(blobs, &change->after, conflict->name));
    return ng_changes_only_data(&change->before, &change->after) == (conflict->name != NULL);
}

static void name_author(ng_conflict *conflict, ng_database *db, uint32_t player)
{
    sqlite3_stmt *row = ng_database_prepare(db, "SELECT name FROM players WHERE number = ?");
    sqlite3_bind_int64(row, 1, player);
    if (ng_database_step(db, row)) {
        conflict->player = player;
        conflict->player_name = ng_row_name(row, 0);
    }
    sqlite3_finalize(row);
}

void ng_conflicts_find_authors(ng_conflicts *conflicts, ng_prop_rows rows, const ng_edits *edits)
{
    ng_table firsts = NG_TABLE_OF(size_t);
    for (size_t i = conflicts->count; i-- > 0;)
        *(size_t *)ng_table_put(&firsts, ng_id_key(conflicts->items[i].id)) = i;
    NG_EACH (const ng_edit, edit, *edits) {
        const ng_id id = edit->change.after.id;
        const size_t *first = edit->player != 0 ? ng_table_find(&firsts, ng_id_key(id)) : NULL;
        for (size_t i = first != NULL ? *first : conflicts->count;
             i < conflicts->count && ng_id_equal(conflicts->items[i].id, id); i++)
            if (conflicts->items[i].player == 0 && concerns(&conflicts->items[i], &edit->change, rows.blobs))
                name_author(&conflicts->items[i], rows.db, edit->player);
    }
    ng_table_free(&firsts);
}
