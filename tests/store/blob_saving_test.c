// An entity's keys in the world file: saved, undone, restored, reverted, rescued, collected and damaged.
#include "server/server.h"
#include "server/store/tables/world_rows.h"
#include "server/store/world_file.h"
#include "tests/support/hosts.h"
#include "tests/support/levels.h"

HOSTING_SUITE(blob_saving);

#define LIGHTS(name) "player " name "\nselect class light\n"
#define RAISES "goto 0 -150 110\ngrab move-z\ntype 32\n"

static server_process serve_lights(void)
{
    write_floor_map("floor.map", ENTITY_AT("light", "0 0 8") ENTITY_AT("light", "64 0 8"));
    return server_start("--map", "floor.map", "--world", "w.db");
}

static int64_t query(const char *sql)
{
    ng_database db;
    ng_database_open(&db, "w.db", "w.db");
    const int64_t number = ng_database_number(&db, sql, 0);
    cr_assert(ng_database_is_ok(&db), "%s", db.error.message);
    ng_database_close(&db);
    return number;
}

#define BLOBS_WITH(text) query("SELECT count(*) FROM blobs WHERE instr(bytes, CAST('" text "' AS BLOB))")

/// How often the export has this text. It comes from the running server, or else from w.db.
static size_t exported(const char *text)
{
    json_decref(ctl("export", "out.map", "--world", "w.db"));
    const ng_buffer map = contents_of("out.map");
    size_t count = 0;
    for (size_t at = 0; at + strlen(text) <= map.count; at++)
        count += memcmp(map.items + at, text, strlen(text)) == 0;
    free(map.items);
    return count;
}

Test(blob_saving, keys_and_their_undo_survive_kill_9)
{
    server_process server = serve_lights();
    bot_check(&server, LIGHTS("ana") "set message first\nset message second\nset wait 3\nundo");
    bot_check(&server, LIGHTS("bo") "set style 5");
    const uint64_t hash = hash_in(ctl("status"));
    server_kill(&server);
    cr_assert(exported("\"message\" \"second\"") == 2 && exported("\"style\" \"5\"") == 2);
    cr_assert_eq(BLOBS_WITH("first"), 1, "two props, the log and undo steps share it");
    server = serve_lights();
    cr_assert_eq(hash_in(ctl("status")), hash);
    bot_check(&server, "player ana\nredo");
    cr_assert_eq(exported("\"wait\" \"3\""), 2);
    bot_check(&server, "player ana\nundo\nundo");
    cr_assert(exported("\"message\" \"first\"") == 2 && exported("\"style\" \"5\"") == 2 &&
              exported("\"wait\"") == 0);
    server_stop(&server);
}

Test(blob_saving, the_last_editor_of_each_key_survives_a_restart)
{
    server_process server = serve_lights();
    bot_check(&server, LIGHTS("ana") "set message ana");
    bot_check(&server, LIGHTS("bo") "set message bo");
    bot_check(&server, LIGHTS("cy") "set style 5");
    server_kill(&server);
    const ng_id id = {0, 1};
    ng_world_file file;
    ng_error error;
    cr_assert(ng_world_file_open(&file, &(ng_world_file_desc){.path = "w.db"}, &error), "%s", error.message);
    ng_server *loaded = ng_server_create(&(ng_server_desc){file.level, .contents = &file.contents}, &error);
    cr_assert_eq(ng_last_other_editor(ng_server_world(loaded), 1, id, ng_text_of("message")), 2);
    cr_assert_eq(ng_last_other_editor(ng_server_world(loaded), 1, id, ng_text_of("style")), 3);
    ng_server_destroy(loaded);
    ng_world_file_close(&file);
}

Test(blob_saving, checkpoints_and_backups_bring_keys_back)
{
    server_process server = serve_lights();
    bot_check(&server, LIGHTS("ana") "set message kept");
    json_decref(ctl("checkpoint", "one"));
    server_stop(&server);
    copy_file("w.db", "copy.db");
    const char *const sources[] = {"one", "copy.db"};
    for (size_t i = 0; i < NG_COUNT(sources); i++) {
        server = serve_lights();
        bot_check(&server, LIGHTS("ana") "set message later");
        server_stop(&server);
        query("DELETE FROM histories"); // so that the live world lacks the blob
        server = serve_lights();
        cr_assert_eq(number_in(ctl("restore", sources[i]), "changed"), 2);
        cr_assert_eq(exported("\"message\" \"kept\""), 2);
        json_decref(ctl("restore", "before-last-change"));
        cr_assert_eq(exported("\"message\" \"later\""), 2);
        json_decref(ctl("restore", "before-last-change"));
        server_kill(&server);
        cr_assert_eq(exported("\"message\" \"kept\""), 2);
    }
}

Test(blob_saving, a_blob_is_deleted_with_the_last_row_that_refers_to_it)
{
    server_process server = serve_lights();
    bot_check(&server, LIGHTS("ana") "set message logged\nundo\nset message kept");
    json_decref(ctl("checkpoint", "one"));
    bot_check(&server, LIGHTS("ana") "undo\nset message undoable\nset message live");
    server_stop(&server);
    cr_assert_eq(BLOBS_WITH("logged"), 1);
    // The next edit pushes all the others out of the log.
    query("UPDATE edits SET id = 300000 WHERE id = (SELECT max(id) FROM edits)");
    server = serve_lights();
    bot_check(&server, PLACES_AT("bo", "200"));
    cr_assert(BLOBS_WITH("logged") == 0 && BLOBS_WITH("kept") == 1);
    json_decref(ctl("forget", "one"));
    cr_assert(BLOBS_WITH("kept") == 0 && BLOBS_WITH("undoable") == 1 && BLOBS_WITH("live") == 1);
    server_stop(&server);
}

Test(blob_saving, a_revert_keeps_the_keys_and_moves_of_others)
{
    server_process server = serve_lights();
    bot_check(&server, LIGHTS("ana") "set style 1");
    bot_check(&server, LIGHTS("mal") "set message bad\nset style 2\nset wait 9\nset message worse");
    bot_check(&server, LIGHTS("bo") "set delay 4\nset wait 7\n" RAISES);
    json_t *answer = ctl("revert", "mal");
    cr_assert(number_in(json_incref(answer), "changed") == 2 && number_in(answer, "left") == 2);
    cr_assert(exported("\"message\"") == 0 && exported("\"style\" \"1\"") == 2);
    cr_assert(exported("\"delay\" \"4\"") == 2 && exported("\"wait\" \"7\"") == 2 &&
              exported(" 0 40\"") == 2);
    server_stop(&server);
}

Test(blob_saving, a_revert_of_a_move_or_a_deletion_keeps_the_keys_of_others)
{
    server_process server = serve_lights();
    bot_check(&server, LIGHTS("mal") RAISES);
    bot_check(&server, LIGHTS("ana") "set style 1");
    bot_check(&server, LIGHTS("mal") "delete");
    cr_assert_eq(number_in(ctl("revert", "mal"), "left"), 0);
    cr_assert(exported("\"style\" \"1\"") == 2 && exported(" 0 8\"") == 2);
    server_stop(&server);
}

Test(blob_saving, a_revert_does_not_remove_a_prop_that_someone_else_has_given_a_key)
{
    server_process server = serve_lights();
    bot_check(&server, "player mal\ngoto 200 -150 110\ntool place light\naim 200 0 0\nclick");
    bot_check(&server, LIGHTS("ana") "set style 1");
    cr_assert_eq(number_in(ctl("revert", "mal"), "left"), 1);
    cr_assert_eq(exported("\"style\" \"1\""), 3);
    server_stop(&server);
}

Test(blob_saving, the_rescue_copy_of_an_overwritten_file_has_the_keys)
{
    server_process server = serve_lights();
    bot_check(&server, LIGHTS("ana") "set message first\nset message second");
    write_text("w.db", "overwritten");
    process_stop(&server.process);
    process_free(&server.process);
    cr_assert_eq(rename("w.db.rescue", "w.db"), 0);
    server = serve_lights();
    cr_assert_eq(exported("\"message\" \"second\""), 2);
    bot_check(&server, "player ana\nundo");
    cr_assert_eq(exported("\"message\" \"first\""), 2);
    server_stop(&server);
}

#define DAMAGES(text)                                                                                  \
    {                                                                                                  \
        {"DELETE FROM blobs WHERE instr(bytes, CAST('" text "' AS BLOB))", "data is missing"},         \
        {                                                                                              \
            "UPDATE blobs SET bytes = CAST(substr(bytes, 1, length(bytes) - 1) || 'X' AS BLOB) WHERE " \
            "instr(bytes, CAST('" text "' AS BLOB))",                                                  \
                "does not match its hash"                                                              \
        }                                                                                              \
    }

Test(blob_saving, a_start_with_a_damaged_blob_is_refused_and_leaves_the_file_alone)
{
    server_process server = serve_lights();
    bot_check(&server, LIGHTS("ana") "set message undoable\nset message live");
    server_stop(&server);
    copy_file("w.db", "sound.db");
    const char *const damages[][2][2] = {DAMAGES("live"), DAMAGES("undoable")};
    for (size_t i = 0; i < 4; i++) {
        copy_file("sound.db", "w.db");
        query(damages[i / 2][i % 2][0]);
        copy_file("w.db", "damaged.db");
        assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--world", "w.db"), 1, damages[i / 2][i % 2][1]);
        assert_same_file("w.db", "damaged.db");
    }
    cr_assert_eq(exported("\"message\" \"live\""), 2, "an export needs no undo step");
}

Test(blob_saving, a_restore_or_a_revert_with_a_damaged_blob_is_refused_and_changes_nothing)
{
    server_process server = serve_lights();
    bot_check(&server, LIGHTS("ana") "set message old");
    json_decref(ctl("checkpoint", "one"));
    bot_check(&server, LIGHTS("ana") "undo\nset message live");
    server_stop(&server);
    copy_file("w.db", "sound.db");
    const char *const damages[][2] = DAMAGES("old");
    for (size_t i = 0; i < NG_COUNT(damages); i++) {
        copy_file("sound.db", "w.db");
        query(damages[i][0]);
        server = serve_lights();
        assert_fails(ARGS(CTL_PROGRAM, "restore", "one"), 1, damages[i][1]);
        assert_fails(ARGS(CTL_PROGRAM, "revert", "ana"), 1, damages[i][1]);
        cr_assert_eq(exported("\"message\" \"live\""), 2);
        bot_check(&server, LIGHTS("ana") "set message old");
        server_kill(&server);
        cr_assert_eq(exported("\"message\" \"old\""), 2, "the damaged row is not used again");
    }
}

static ng_blob_id numbered_blob(ng_blobs *blobs, int number, size_t size)
{
    char value[8000] = {0};
    snprintf(value, sizeof(value), "%d", number);
    ng_blob_id id = 0;
    cr_assert(ng_blobs_set(blobs, &id, (ng_blob_part){ng_text_of("key"), {value, size}}));
    return id;
}

Test(blob_saving, a_batch_that_waits_keeps_the_blobs_that_it_needs_and_few_others)
{
    ng_batch waiting = ng_batch_make();
    ng_batch next = ng_batch_make();
    ng_blobs blobs = {0};
    ng_blob_id ids[2000];
    for (int i = 0; i < (int)NG_COUNT(ids); i++) {
        ids[i] = numbered_blob(&blobs, i, 8000);
        const ng_change change = {{.id = {0, 1}}, {{0, 1}, .data = ids[i]}};
        next.revision = (uint64_t)i + 1;
        ng_batch_add_edit(&next, &(ng_edit){0, i % 100 == 0, change}, &blobs); // only a player's is logged
        ng_batch_merge(&waiting, &next);
    }
    for (size_t i = 0; i < NG_COUNT(ids); i += 100)
        cr_assert(ng_blob_equal(ng_blobs_get(&waiting.blobs, ids[i]), ng_blobs_get(&blobs, ids[i])));
    cr_assert(ng_blobs_has(&waiting.blobs, ids[NG_COUNT(ids) - 1]));
    cr_assert_lt(waiting.blobs.size, blobs.size / 10);
    ng_batch_free(&waiting);
    ng_batch_free(&next);
    ng_blobs_free(&blobs);
}

static int count_step(void *steps)
{
    ++*(int *)steps;
    return 0;
}

/// SQLite's steps for a commit that replaces one blob, in a world where each prop has its own.
static int steps_to_replace_a_blob(const ng_level *level, int props)
{
    ng_contents contents = {0};
    for (int i = 1; i <= props; i++)
        NG_PUSH(contents.props, (ng_prop){{0, (uint32_t)i}, .data = numbered_blob(&contents.blobs, i, 8)});
    ng_change change = {contents.props.items[0], contents.props.items[0]};
    change.after.data = numbered_blob(&contents.blobs, 0, 8);
    ng_batch batch = ng_batch_make();
    ng_batch_add_edit(&batch, &(ng_edit){.change = change}, &contents.blobs);
    ng_database db;
    int steps = 0;
    cr_assert(ng_database_open(&db, NULL, "memory") && ng_world_rows_create(&db, level, &contents));
    ng_world_rows_begin(&db);
    sqlite3_progress_handler(db.handle, 1, count_step, &steps);
    ng_world_rows_write_batch(&db, level, &batch);
    cr_assert(ng_world_rows_end(&db), "%s", db.error.message);
    sqlite3_progress_handler(db.handle, 0, NULL, NULL);
    cr_assert_eq(ng_database_number(&db, "SELECT count(*) FROM blobs", 0), props);
    cr_assert_eq(ng_database_number(&db, "SELECT min(id) FROM blobs", 0), 2);
    ng_database_close(&db);
    ng_batch_free(&batch);
    ng_contents_free(&contents);
    return steps;
}

Test(blob_saving, replacing_a_blob_costs_the_same_in_a_large_world)
{
    ng_level *level = floor_level();
    const int steps = steps_to_replace_a_blob(level, 10);
    cr_assert(steps > 0 && steps_to_replace_a_blob(level, 5000) == steps);
    ng_level_destroy(level);
}
