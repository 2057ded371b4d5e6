// World files: the format that stays readable, what is refused, and carrying work over to a new map.
#include "server/store/schema.h"
#include "shared/map/load.h"
#include "shared/os/file.h"
#include "tests/support/hosts.h"

HOSTING_SUITE(world_file);

#define ENTITY_AT(class, origin) "{\n\"classname\" \"" class "\"\n\"origin\" \"" origin "\"\n}\n"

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
    assert_same_file("offline.map", WORLDS "/version-1.map");
    assert_same_file("w.db", WORLDS "/version-1.db");
    server_process server = server_start("--world", "w.db");
    cr_assert_eq(hash_in(ctl("status")), 0xbbf2df79fb4d3596);
    json_decref(ctl("export", "online.map"));
    assert_same_file("online.map", WORLDS "/version-1.map");
    assert_succeeds(ARGS(CTL_PROGRAM, "players"), "\"zo\xC3\xAB\"");
    assert_succeeds(ARGS(CTL_PROGRAM, "bans"), "192.0.2.7");
    cr_assert_eq(number_in(ctl("revert", "2", "--minutes", "1e7"), "changed"), 2);
    json_decref(ctl("restore", "first draft"));
    cr_assert_eq(hash_in(ctl("status")), 0xe52df9e484053944);
    bot_check(&server, "player new\ngoto 0 -150 110\ntool place plinth\naim 60 -60 0\nclick\nexpect props 6");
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
        "w.db", "format version 99, and this program reads up to version 2; open it with a newer");
    copy_file(WORLDS "/version-1.db", "w.db");
    run_sql("w.db", "UPDATE props SET x = 1e12");
    assert_refused_untouched("w.db", "damaged (a prop has an impossible pose); move it aside");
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

#define MOVES(x, by) "tool select\naim " x " 0 8\nclick\ngrab move-z\ntype " by "\n"

static void build_on_first_map(void)
{
    write_floor_map("a.map", ENTITY_AT("light", "100 0 8") ENTITY_AT("light", "-100 0 8")
                                 ENTITY_AT("item", "-50 0 8") ENTITY_AT("item", "50 0 8"));
    server_process server = server_start("--map", "a.map", "--world", "w.db");
    bot_check(&server, PLACES_AT("ana", "0") MOVES("100", "10")
                           MOVES("-100", "20") "aim -50 0 8\nclick\ndelete\nexpect props 4");
    json_decref(ctl("checkpoint", "one"));
    server_stop(&server);
}

Test(world_file, a_changed_map_is_refused_until_the_work_is_carried_over)
{
    build_on_first_map();
    // Its author has added one entity in front, removed a light that was moved, and moved an item.
    write_floor_map("a.map", ENTITY_AT("monster", "0 99 8") ENTITY_AT("item", "-50 0 8")
                                 ENTITY_AT("light", "100 0 8") ENTITY_AT("item", "55 0 8"));
    copy_file("w.db", "before");
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--map", "a.map", "--world", "w.db"), 1,
                 "another version of the map than a.map (it was made from a.map). Add --carry-over");
    assert_same_file("w.db", "before");
    server_process server = server_start("--map", "a.map", "--world", "w.db", "--carry-over");
    assert_logged(&server,
                  "carried 2 props and edits over to a.map, which had 0 of them already; dropped 1 edits");
    const char *expected = "player ana\nexpect props 4\nexpect prop 0 0 16\nexpect prop 100 0 18\nexpect "
                           "prop 0 99 8\nexpect prop 55 0 8\n";
    bot_check(&server, expected);
    bot_check(&server, PLACES_AT("ana", "200") "expect props 5");
    cr_assert_eq(number_in(ctl("restore", "one"), "changed"), 1);
    server_stop(&server);
    server = server_start("--map", "a.map", "--world", "w.db");
    bot_check(&server, expected);
    server_stop(&server);
    json_decref(ctl("export", "old.map", "--world", "w.db.before-carry-over"));
    assert_succeeds(ARGS("cat", "old.map"), "\"-100 0 28\"");
}

Test(world_file, carrying_over_to_its_own_export_doubles_nothing)
{
    build_on_first_map();
    assert_fails(ARGS(CTL_PROGRAM, "export", "a.map", "--world", "w.db"), 1, "add --overwrite");
    assert_fails(ARGS(CTL_PROGRAM, "export", "w.db", "--world", "w.db"), 1, "is the world file");
    json_decref(ctl("export", "a.map", "--world", "w.db", "--overwrite"));
    server_process server = server_start("--map", "a.map", "--world", "w.db", "--carry-over");
    assert_logged(&server, "which had 3 of them already; dropped 0");
    json_decref(ctl("export", "again.map"));
    assert_same_file("again.map", "a.map");
    server_stop(&server);
}

#define SELECTS(point) "tool select\naim " point "\nclick\nexpect selected 1\n"
#define TYPES(handle, value) "grab " handle "\ntype " value "\n"
#define ANA "player ana\ngoto 0 -150 110\n"

/// Exports the world as ex.map between the two scenarios, and as late.map after them.
static void edit_around_an_export(const char *before, const char *after)
{
    write_floor_map("a.map", ENTITY_AT("light", "100 0 8"));
    server_process server = server_start("--map", "a.map", "--world", "w.db");
    bot_check(&server, before);
    json_decref(ctl("export", "ex.map"));
    bot_check(&server, after);
    json_decref(ctl("export", "late.map"));
    server_stop(&server);
}

static bool has_fixture(const ng_level *level, const ng_fixture *wanted)
{
    NG_EACH (const ng_fixture, fixture, level->fixtures)
        if (fixture->kind == wanted->kind && ng_pose_equal(fixture->pose, wanted->pose) &&
            fixture->travel == wanted->travel)
            return true;
    return false;
}

static void assert_carried_over_as(const char *map, const char *logged)
{
    server_process server = server_start("--map", "ex.map", "--world", "w.db", "--carry-over");
    json_decref(ctl("export", "carried.map"));
    ng_error error;
    ng_level *expected = ng_level_load((ng_level_files){map}, NULL, &error);
    ng_level *carried = ng_level_load((ng_level_files){"carried.map"}, NULL, &error);
    cr_assert_eq(carried->fixtures.count, expected->fixtures.count);
    NG_EACH (const ng_fixture, fixture, expected->fixtures)
        cr_assert(has_fixture(carried, fixture), "a %s differs",
                  expected->kinds.items[fixture->kind].name.text);
    ng_level_destroy(expected);
    ng_level_destroy(carried);
    assert_logged(&server, logged);
    server_stop(&server);
}

Test(world_file, what_is_turned_scaled_or_opened_after_an_export_is_carried_over_to_it)
{
    edit_around_an_export(
        PLACES_AT("ana", "0") "aim -60 0 0\nclick\ntool place door\naim 0 120 0\nclick\n" MOVES("100", "10"),
        ANA SELECTS("0 0 16") TYPES("rotate-z", "45") SELECTS("-60 0 16") TYPES("scale-z", "2")
            SELECTS("100 0 18") TYPES("rotate-z", "90") "deselect\naim 0 120 40\n" TYPES("control", "70"));
    assert_carried_over_as("late.map",
                           "dropped 0 edits to entities that it has moved, turned or removed; 4 of");
}

Test(world_file, what_is_moved_deleted_or_put_back_after_an_export_is_carried_over_to_it)
{
    edit_around_an_export(PLACES_AT("ana", "0") "aim -60 0 0\nclick\n" MOVES("100", "10"),
                          ANA SELECTS("0 0 16") TYPES("move-x", "40")
                              SELECTS("-60 0 16") "delete\n" SELECTS("100 0 18") TYPES("move-z", "-10"));
    assert_carried_over_as("late.map",
                           "dropped 0 edits to entities that it has moved, turned or removed; 3 of");
}

Test(world_file, an_entity_that_comes_back_after_an_export_is_counted_as_dropped)
{
    edit_around_an_export(ANA SELECTS("100 0 8") "delete", ANA);
    server_process server = server_start("--world", "w.db");
    json_decref(ctl("revert", "ana"));
    server_stop(&server);
    assert_carried_over_as("ex.map", "dropped 1 edits");
}

Test(world_file, an_entity_that_is_turned_in_an_export_stays_as_the_map_has_it)
{
    edit_around_an_export(ANA MOVES("100", "10"), ANA);
    write_floor_map("ex.map", "{\n\"classname\" \"light\"\n\"origin\" \"100 0 18\"\n\"angle\" \"90\"\n}\n");
    assert_carried_over_as("ex.map", "dropped 1 edits");
}

static void replace_in_export(const char *old, const char *new)
{
    ng_buffer map = contents_of("ex.map");
    char *found = strstr(map.items, old);
    cr_assert(found != NULL && strlen(old) == strlen(new), "%s", old);
    memcpy(found, new, strlen(old));
    write_bytes("ex.map", map.items, map.count);
    free(map.items);
}

/// A map editor changes a prop's brushes and leaves its keys, so this takes one world's brushes, and gives
/// them the keys of another's.
static void carry_over_to_stray(const char *in_editor, const char *its_pose, const char *here)
{
    char before[256];
    snprintf(before, sizeof(before), PLACES_AT("ana", "0") SELECTS("0 0 16") "%s", in_editor);
    edit_around_an_export(before, ANA);
    replace_in_export(its_pose, "\"0 0 16 0 0 0 1 1 1 1");
    cr_assert(remove("w.db") == 0 && remove("w.db.backup-1") == 0);
    server_process server = server_start("--map", "a.map", "--world", "w.db");
    bot_check(&server, PLACES_AT("ana", "0"));
    bot_check(&server, here);
    server_stop(&server);
    assert_carried_over_as("ex.map", "has 1 prop moved or reshaped since an export");
}

Test(world_file, a_prop_that_a_map_editor_has_moved_in_an_export_is_not_doubled)
{
    carry_over_to_stray(TYPES("move-x", "9"), "\"9 0 16 0 0 0 1 1 1 1", ANA);
}

Test(world_file, nor_is_one_that_it_has_reshaped_and_that_has_moved_on_here)
{
    carry_over_to_stray(TYPES("scale-x", "2"), "\"0 0 16 0 0 0 1 2 1 1",
                        ANA SELECTS("0 0 16") TYPES("move-x", "50"));
}

static void assert_carries_over(const char *map, int64_t props, const char *logged)
{
    server_process server = server_start("--map", map, "--world", "w.db", "--carry-over");
    cr_assert_eq(number_in(ctl("status"), "props"), props, "to %s", map);
    assert_logged(&server, logged);
    server_stop(&server);
}

Test(world_file, exported_props_outlast_a_return_to_the_bare_map_and_the_log_counts_what_a_map_lacks)
{
    edit_around_an_export(PLACES_AT("ana", "0"), PLACES_AT("ana", "-60"));
    assert_carries_over("ex.map", 3, "kept 1 prop that ex.map lacks");
    assert_carries_over("a.map", 3, "carried 2 props and edits over to a.map");
    assert_carries_over("late.map", 3, "which had 2 of them already");
    assert_carries_over("ex.map", 2, "has moved or removed 1 prop that the old map had");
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
