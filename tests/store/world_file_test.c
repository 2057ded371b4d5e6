// World files: the format that stays readable, what is refused, and which one a map gets.
#include "server/store/tables/schema.h"
#include "shared/os/file.h"
#include "tests/support/hosts.h"

HOSTING_SUITE(world_file);

static void run_sql(const char *path, const char *sql)
{
    ng_database db;
    cr_assert(ng_database_open(&db, path, path) && ng_database_run(&db, sql), "%s", db.error.message);
    ng_database_close(&db);
}

Test(world_file, version_1_opens_whole)
{
    copy_file(WORLDS "/version-1.db", "w.db");
    cr_assert_eq(number_in(ctl("export", "offline.map", "--world", "w.db"), "props"), 5);
    assert_same_file("w.db", WORLDS "/version-1.db");
    server_process server = server_start("--world", "w.db");
    cr_assert_eq(hash_in(ctl("status")), 0xbbf2df79fb4d3596);
    json_decref(ctl("export", "online.map"));
    assert_same_file("online.map", "offline.map");
    assert_same_props("online.map", WORLDS "/version-1.map", WORLDS "/version-1.db");
    assert_succeeds(ARGS(CTL_PROGRAM, "players"), "\"zo\xC3\xAB\"");
    assert_succeeds(ARGS(CTL_PROGRAM, "bans"), "192.0.2.7");
    cr_assert_eq(number_in(ctl("revert", "2", "--minutes", "1e7"), "changed"), 2);
    json_decref(ctl("restore", "first draft"));
    cr_assert_eq(hash_in(ctl("status")), 0xe52df9e484053944);
    bot_check(&server, "player new\ngoto 0 -150 110\ntool place plinth\naim 60 -60 0\nclick\nexpect props 6");
    server_stop(&server);
}

Test(world_file, version_2_opens_whole)
{
    copy_file(WORLDS "/version-2.db", "w.db");
    server_process server = server_start("--world", "w.db");
    cr_assert_eq(hash_in(ctl("status")), 0xa16968624d9c3d35);
    cr_assert_eq(number_in(ctl("restore", "first"), "changed"), 1);
    json_decref(ctl("export", "restored.vmf"));
    assert_succeeds(ARGS("cat", "restored.vmf"), "\"hingeaxis\" \"-80 0 40\"");
    json_decref(ctl("restore", "keys"));
    cr_assert_eq(hash_in(ctl("status")), 0x8c8b45338648ceb0);
    json_decref(ctl("export", "keys.vmf"));
    assert_succeeds(ARGS("cat", "keys.vmf"), "\"squadname\" \"gate\"");
    server_stop(&server);
    ng_database db;
    ng_database_open(&db, "w.db", "w.db");
    cr_assert_eq(ng_database_number(&db, "SELECT count(DISTINCT player) FROM undo_steps", 0), 2);
    cr_assert_eq(ng_database_number(&db, "SELECT count(*) FROM undo_steps WHERE data != 0", 0), 3);
    ng_database_close(&db);
}

Test(world_file, version_3_opens_whole)
{
    copy_file(WORLDS "/version-3.db", "w.db");
    server_process server = server_start("--world", "w.db");
    cr_assert_eq(hash_in(ctl("status")), 0xac89eb99a47e91f5);
    json_decref(ctl("export", "now.map"));
    assert_succeeds(ARGS("cat", "now.map"), "\"speed\" \"50\"");
    json_decref(ctl("restore", "before-reload-1"));
    cr_assert_eq(hash_in(ctl("status")), 0xd396b0efead6c232);
    json_decref(ctl("restore", "before-last-change"));
    cr_assert_eq(number_in(ctl("revert", "bo", "--minutes", "1e7"), "brushes"), 1);
    json_decref(ctl("restore", "first"));
    cr_assert_eq(hash_in(ctl("status")), 0xcedd30eb048e8769);
    server_stop(&server);
}

Test(world_file, a_migration_runs_once_or_not_at_all)
{
    copy_file(WORLDS "/version-1.db", "w.db");
    const char *steps[] = {"never run", "ALTER TABLE props ADD COLUMN tint DEFAULT 7", "no such statement"};
    ng_database db;
    size_t version = 0;
    ng_database_open(&db, "w.db", "w.db");
    for (size_t count = 3; count >= 2; count--) {
        ng_database_begin(&db);
        cr_assert(ng_schema_version(&db, &(ng_migrations){steps, count}, &version) && version == 1);
        ng_schema_migrate(&db, &(ng_migrations){steps, count}, version);
        cr_assert_eq(ng_database_end(&db), count == 2);
    }
    cr_assert(ng_schema_version(&db, &(ng_migrations){steps, 2}, &version) && version == 2);
    cr_assert_eq(ng_database_number(&db, "SELECT min(tint) FROM props", 0), 7);
    ng_database_close(&db);
}

static void assert_refused_untouched(const char *path, const char *cause)
{
    copy_file(path, "before");
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--world", path), 1, cause);
    assert_fails(ARGS(CTL_PROGRAM, "export", "out.map", "--world", path), 1, cause);
    assert_same_file(path, "before");
}

Test(world_file, what_is_not_ours_or_newer_or_damaged_is_refused_and_left_alone)
{
    write_floor_map("floor.map", "");
    assert_refused_untouched("floor.map",
                             "floor.map: not a netgizmo world, so it is left as it is; name another");
    write_text("tiny", "\n");
    assert_refused_untouched("tiny", "not a netgizmo world");
    write_text("other.db", "");
    run_sql("other.db", "CREATE TABLE props (x)");
    assert_refused_untouched("other.db", "not a netgizmo world");
    copy_file(WORLDS "/version-1.db", "w.db");
    run_sql("w.db", "PRAGMA user_version = 99");
    assert_refused_untouched(
        "w.db", "format version 99, and this program reads up to version 3; open it with a newer");
    copy_file(WORLDS "/version-1.db", "w.db");
    run_sql("w.db", "UPDATE props SET x = 1e12");
    assert_refused_untouched("w.db", "damaged (a prop has an impossible pose); move it aside");
    copy_file(WORLDS "/version-2.db", "w.db");
    run_sql(
        "w.db",
        "INSERT INTO props (checkpoint, creator, serial, kind, is_class) VALUES (0, 4294967295, 1, '', 3)");
    assert_refused_untouched("w.db", "in which a brush entity was moved, copied or deleted; export it with");
    const ng_buffer whole = contents_of(WORLDS "/version-1.db");
    write_bytes("w.db", whole.items, whole.count / 2);
    free(whole.items);
    assert_refused_untouched("w.db", "damaged");
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--world", "no/folder.db"), 1,
                 "cannot save to no/folder.db: No such file");
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--world", "new.db", "--map", "gone.map"), 1,
                 "gone.map");
    cr_assert_not(ng_file_exists("new.db"));
}

Test(world_file, no_new_world_is_made_beside_the_backups_of_an_old_one)
{
    copy_file(WORLDS "/version-1.db", "w.db.backup-2");
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--world", "w.db"), 1, "copy w.db.backup-2 to its name");
    cr_assert_not(ng_file_exists("w.db"));
    copy_file(WORLDS "/version-1.db", "w.db.backup-1");
    write_text("w.db", "");
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--world", "w.db"), 1, "copy w.db.backup-1 to its name");
    copy_file("w.db.backup-1", "w.db");
    server_process server = server_start("--world", "w.db");
    cr_assert_eq(number_in(ctl("status"), "props"), 5);
    server_stop(&server);
}

Test(world_file, a_second_server_is_refused_and_a_failed_start_keeps_the_recording)
{
    server_process server = server_start("--world", "w.db", "--record", "r.ngr");
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--world", "./w.db"), 1,
                 "is in use by another server or editor; join that one");
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--no-save", "--record", "r.ngr"), 1,
                 "something else is using it");
    const uint64_t hash = hash_in(bot_play(&server, PLACES_AT("ana", "0"), NULL, NULL));
    server_stop(&server);
    assert_fails(ARGS(SERVER_PROGRAM, "--bind", "127.0.0.1:5", "--no-save", "--record", "r.ngr"), 1,
                 "belongs in --port");
    cr_assert_eq(hash_in(run_json(ARGS(LAGSIM_PROGRAM, "--replay", "r.ngr", "--json"))), hash);
}

Test(world_file, the_recording_of_a_crash_outlasts_the_restart_and_can_be_exported)
{
    server_process server = server_start("--no-save", "--record", "r.ngr");
    bot_check(&server, PLACES_AT("ana", "0") "wait 150");
    json_decref(ctl("export", "before.map"));
    server_kill(&server);
    for (int run = 0; run < 2; run++) {
        server = server_start("--no-save", "--record", "r.ngr");
        if (run == 0)
            assert_logged(&server, "is kept as r.ngr.unfinished-1");
        server_stop(&server);
    }
    cr_assert_not(ng_file_exists("r.ngr.unfinished-2"));
    assert_fails(ARGS(LAGSIM_PROGRAM, "--replay", "r.ngr.unfinished-1", "--export", "after.map"), 1,
                 "it ends early");
    assert_same_file("after.map", "before.map");
}

Test(world_file, a_first_start_that_fails_leaves_no_world)
{
    server_process server = server_start("--world", "w.db");
    assert_fails(ARGS(SERVER_PROGRAM, "--port", server.port, "--world", "new.db"), 1, server.port);
    cr_assert_not(ng_file_exists("new.db"));
    server_stop(&server);
}

Test(world_file, the_usual_file_follows_its_map_only_while_nobody_has_edited_it)
{
    for (int version = 0; version < 2; version++) {
        write_floor_map("a.map", version == 0 ? "" : ENTITY_AT("light", "99 0 8"));
        server_process server = server_start("--map", "a.map");
        bot_check(&server, version == 0 ? "player a\nexpect props 0" : PLACES_AT("a", "0") "expect props 2");
        server_stop(&server);
    }
    write_floor_map("a.map", "");
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--map", "a.map"), 1, "Add --carry-over");
}

Test(world_file, a_new_catalogue_adds_to_the_stored_one)
{
    copy_file(WORLDS "/version-1.db", "w.db");
    write_text("game.fgd", "@PointClass size(-16 -16 0, 16 16 56) = ITEM_HEALTH []\n@PointClass = Light "
                           "[]\n@PointClass = torch []\n");
    for (int run = 0; run < 2; run++) {
        server_process server = server_start("--world", "w.db", run == 0 ? "--fgd" : NULL, "game.fgd");
        cr_assert_eq(hash_in(bot_play(&server, "player a\ntool place torch\ntool place plinth", NULL, NULL)),
                     0xbbf2df79fb4d3596);
        server_stop(&server);
    }
}
