#include "server/store/tables/world_rows.h"

#include "server/store/tables/checkpoints.h"
#include "server/store/tables/history_rows.h"
#include "server/store/tables/schema.h"
#include "shared/map/level_codec.h"

#include <arpa/inet.h>
#include <string.h>
#include <time.h>

void ng_world_rows_begin(ng_database *db)
{
    ng_database_begin(db);
    ng_blob_rows_track(db);
}

bool ng_world_rows_end(ng_database *db)
{
    ng_blob_rows_collect(db);
    return ng_database_end(db);
}

static ng_level *read_level(ng_database *db, ng_level_reader *decode)
{
    sqlite3_stmt *row = ng_database_prepare(db, "SELECT bytes FROM level");
    ng_level *level = NULL;
    if (ng_database_step(db, row)) {
        const uint8_t *bytes = sqlite3_column_blob(row, 0);
        level = decode(bytes, (size_t)sqlite3_column_bytes(row, 0));
    }
    sqlite3_finalize(row);
    if (level == NULL)
        ng_database_fail_as_damaged(db, "its map cannot be read");
    return level;
}

ng_level *ng_world_rows_read_level(ng_database *db)
{
    return read_level(db, ng_level_decode);
}

ng_level *ng_world_rows_read_map(ng_database *db)
{
    return read_level(db, ng_level_decode_map);
}

bool ng_world_rows_write_level(ng_database *db, const ng_level *level)
{
    const ng_bytes bytes = ng_level_encode(level);
    sqlite3_stmt *put = ng_database_prepare(
        db, "INSERT INTO level VALUES (1, ?1) ON CONFLICT (id) DO UPDATE SET bytes = ?1 WHERE bytes != ?1");
    ng_database_check(db, sqlite3_bind_blob64(put, 1, bytes.items, bytes.count, SQLITE_STATIC));
    ng_database_step(db, put);
    sqlite3_finalize(put);
    free(bytes.items);
    return ng_database_is_ok(db);
}

static ng_key row_key(sqlite3_stmt *row, int column)
{
    ng_key key = {{0}};
    const void *bytes = sqlite3_column_blob(row, column);
    if (sqlite3_column_bytes(row, column) == NG_KEY_SIZE)
        memcpy(key.bytes, bytes, NG_KEY_SIZE);
    return key;
}

static uint32_t row_count(sqlite3_stmt *row, int column)
{
    return (uint32_t)sqlite3_column_int64(row, column);
}

static void read_members_and_bans(ng_database *db, ng_contents *contents)
{
    sqlite3_stmt *row = ng_database_prepare(
        db,
        "SELECT number, next_serial, token, name, turn FROM players WHERE number BETWEEN 1 AND 0xFFFFFFFF");
    while (ng_database_step(db, row))
        NG_PUSH(contents->members, (ng_member){row_count(row, 0), row_count(row, 1), row_key(row, 2),
                                               ng_row_name(row, 3), (uint64_t)sqlite3_column_int64(row, 4)});
    sqlite3_finalize(row);
    row = ng_database_prepare(db, "SELECT token, address, name FROM bans");
    while (ng_database_step(db, row))
        NG_PUSH(contents->bans, (ng_ban){row_key(row, 0), htonl(row_count(row, 1)), ng_row_name(row, 2)});
    sqlite3_finalize(row);
}

bool ng_world_rows_read(ng_database *db, const ng_level *level, ng_contents *contents)
{
    sqlite3_stmt *row =
        ng_database_prepare(db, "SELECT host_serial, highest_forgotten, last_turn FROM counters WHERE "
                                "highest_forgotten BETWEEN 0 AND 0x7FFFFFFF");
    if (ng_database_step(db, row))
        contents->counters =
            (ng_counters){row_count(row, 0), row_count(row, 1), (uint64_t)sqlite3_column_int64(row, 2)};
    else
        ng_database_fail_as_damaged(db, "its counters are missing");
    sqlite3_finalize(row);
    read_members_and_bans(db, contents);
    ng_prop_rows_read((ng_prop_rows){db, level, &contents->blobs}, NG_LIVE_PROPS, &contents->props);
    NG_EACH (const ng_prop, prop, contents->props)
        if (!ng_level_allows(level, prop))
            ng_database_fail_as_damaged(db, "it has a brush entity that its map lacks");
    return ng_database_is_ok(db);
}

#define BRUSH_ENTITIES_IN(table) \
    "SELECT creator, serial, x, y, z, is_class = 3 OR qx OR qy OR qz FROM " table " WHERE is_class > 1"

bool ng_world_rows_check_migrated(ng_database *db, const ng_level *level, size_t version)
{
    if (version != 2)
        return ng_database_is_ok(db);
    sqlite3_stmt *row = ng_database_prepare(db, BRUSH_ENTITIES_IN("props") " UNION " BRUSH_ENTITIES_IN(
                                                    "edits") " UNION " BRUSH_ENTITIES_IN("undo_steps"));
    while (ng_database_step(db, row)) {
        const ng_prop *original = ng_level_original(level, (ng_id){row_count(row, 0), row_count(row, 1)});
        const ng_point position = {sqlite3_column_int(row, 2), sqlite3_column_int(row, 3),
                                   sqlite3_column_int(row, 4)};
        if (original == NULL || !ng_point_equal(position, original->pose.position) ||
            sqlite3_column_int(row, 5) != 0)
            ng_database_refuse(
                db,
                "a world of format version 2, which no release wrote, in which a brush entity was "
                "moved, copied or deleted; export it with the program that saved it, and open the export");
    }
    sqlite3_finalize(row);
    return ng_database_is_ok(db);
}

static bool write_counters(ng_database *db, const ng_counters *counters)
{
    sqlite3_stmt *put =
        ng_database_prepare(db, "INSERT OR REPLACE INTO counters VALUES (1, ?, ?, ?, random())");
    sqlite3_bind_int64(put, 1, counters->host_serial);
    sqlite3_bind_int64(put, 2, counters->highest_forgotten);
    sqlite3_bind_int64(put, 3, (int64_t)counters->last_turn);
    ng_database_step(db, put);
    sqlite3_finalize(put);
    return ng_database_is_ok(db);
}

bool ng_world_rows_create(ng_database *db, const ng_level *level, const ng_contents *contents)
{
    ng_schema_migrate(db, &ng_world_migrations, 0);
    ng_world_rows_write_level(db, level);
    write_counters(db, &contents->counters);
    return ng_prop_rows_replace((ng_prop_rows){db, level, &(ng_blobs){.outer = &contents->blobs}},
                                NG_LIVE_PROPS, &contents->props);
}

bool ng_world_rows_create_without_log(ng_database *db, const ng_level *level)
{
    return ng_world_rows_create(db, level, &(ng_contents){0}) &&
           ng_prop_rows_note_lost_edits(db, NG_EVERY_PLAYER, time(NULL));
}

ng_last_merge ng_world_rows_read_last_merge(ng_database *db)
{
    ng_last_merge last = {
        .later_edits = (size_t)ng_database_number(
            db, "SELECT count(*) FROM edits WHERE id > coalesce((SELECT last_edit FROM last_merge), 0)", 0)};
    sqlite3_stmt *row = ng_database_prepare(db, "SELECT map, flag_hash FROM last_merge");
    const char *map = ng_database_step(db, row) ? (const char *)sqlite3_column_text(row, 0) : NULL;
    if (map != NULL) {
        last.map = ng_text_copy(ng_text_of(map));
        last.flag_hash = (uint64_t)sqlite3_column_int64(row, 1);
    }
    sqlite3_finalize(row);
    return last;
}

bool ng_world_rows_note_merge(ng_database *db, const char *map, uint64_t flag_hash)
{
    sqlite3_stmt *put = ng_database_prepare(
        db, "INSERT OR REPLACE INTO last_merge VALUES (1, coalesce((SELECT max(id) FROM edits), 0), ?, ?)");
    sqlite3_bind_text(put, 1, map, -1, SQLITE_STATIC);
    sqlite3_bind_int64(put, 2, (int64_t)flag_hash);
    ng_database_step(db, put);
    sqlite3_finalize(put);
    return ng_database_is_ok(db);
}

int64_t ng_world_rows_commit_id(ng_database *db)
{
    return ng_database_number(db, "SELECT commit_id FROM counters", 0);
}

bool ng_world_rows_check(ng_database *db, const ng_level *level, uint64_t world_hash, uint64_t bans_hash)
{
    ng_contents contents = {0};
    const bool is_sound = ng_database_check_pages(db) && ng_world_rows_read(db, level, &contents) &&
                          ng_prop_list_hash(level, &contents.props) == world_hash &&
                          ng_bans_hash(&contents.bans) == bans_hash;
    ng_contents_free(&contents);
    return is_sound;
}

static void write_members(ng_database *db, const ng_table *members)
{
    sqlite3_stmt *put = ng_database_prepare(db, "INSERT OR REPLACE INTO players VALUES (?, ?, ?, ?, ?)");
    for (size_t i = 0; i < members->count; i++) {
        const ng_member *member = ng_table_at(members, i);
        if (!ng_key_is_set(&member->token)) {
            ng_database_number(db, "DELETE FROM players WHERE number = ?", member->number);
            continue;
        }
        sqlite3_bind_int64(put, 1, member->number);
        sqlite3_bind_int64(put, 2, member->next_serial);
        sqlite3_bind_blob(put, 3, member->token.bytes, NG_KEY_SIZE, SQLITE_STATIC);
        sqlite3_bind_text(put, 4, member->name.text, -1, SQLITE_STATIC);
        sqlite3_bind_int64(put, 5, (int64_t)member->turn);
        ng_database_step(db, put);
    }
    sqlite3_finalize(put);
}

static void write_bans(ng_database *db, const ng_bans *bans)
{
    ng_database_run(db, "DELETE FROM bans");
    sqlite3_stmt *put = ng_database_prepare(db, "INSERT INTO bans VALUES (?, ?, ?)");
    NG_EACH (const ng_ban, ban, *bans) {
        sqlite3_bind_blob(put, 1, ban->token.bytes, NG_KEY_SIZE, SQLITE_STATIC);
        sqlite3_bind_int64(put, 2, ntohl(ban->host));
        sqlite3_bind_text(put, 3, ban->name.text, -1, SQLITE_STATIC);
        ng_database_step(db, put);
    }
    sqlite3_finalize(put);
}

bool ng_world_rows_write_batch(ng_database *db, const ng_level *level, const ng_batch *batch)
{
    const ng_prop_rows rows = {db, level, &(ng_blobs){.outer = &batch->blobs}};
    ng_prop_rows_write_batch(rows, batch);
    ng_history_rows_write_batch(rows, &batch->histories);
    write_members(db, &batch->members);
    if (batch->has_bans)
        write_bans(db, &batch->bans);
    if (batch->safety_time != 0)
        ng_checkpoints_make_safety(rows, &batch->safety, batch->safety_time);
    return write_counters(db, &batch->counters);
}
