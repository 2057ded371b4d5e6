// netgizmo-ctl reload, on a real server.
#include "server/map_file.h"
#include "shared/map/load.h"
#include "tests/support/editing.h"
#include "tests/support/hosts.h"
#include "tests/support/maps.h"

#include <sys/stat.h>

HOSTING_SUITE(reload);

#define AT(class, origin, keys) ENTITY(class, KEY("origin", origin) keys)
#define LIGHT(keys) AT("light", "100 0 8", keys)
#define ANA "player ana\ngoto -90 -160 120\n"
#define RAISE "grab move-z\ntype 64\n"

static server_process serve(const char *entities)
{
    write_floor_map("a.map", entities);
    return server_start("--map", "a.map", "--world", "w.db");
}

/// Forced, so that it does not wait for the file to settle.
static json_t *reload_to(const char *entities)
{
    write_floor_map("a.map", entities);
    return ctl("reload", "--force");
}

static bool is_exported(const char *part)
{
    json_decref(ctl("export", "out.map", "--overwrite"));
    const ng_buffer text = contents_of("out.map");
    const bool is_there = strstr(text.items, part) != NULL;
    free(text.items);
    return is_there;
}

#define assert_exported(part) cr_assert(is_exported(part), "the export lacks %s", part)

/// Takes the answer.
static void assert_conflicts(json_t *answer, const char *const *messages)
{
    const json_t *conflicts = json_object_get(answer, "conflicts");
    size_t count = 0;
    for (; messages[count] != NULL; count++) {
        const char *found = json_string_value(json_object_get(json_array_get(conflicts, count), "message"));
        cr_assert_str_eq(found != NULL ? found : "", messages[count]);
    }
    char *whole = json_dumps(answer, 0);
    cr_assert_eq(json_array_size(conflicts), count, "%s", whole);
    free(whole);
    json_decref(answer);
}

static void merge_keys_and_restore(server_process *server)
{
    bot_check(server, ANA "select class light\nset a 2\nset b 2\n");
    bot_check(server, "player bo\nselect class light\nset d 2\n");
    assert_conflicts(reload_to(AT("item", "0 0 8", "") LIGHT(KEY("a", "1") KEY("b", "3") KEY("c", "3"))),
                     ARGS("light at 100 0 8, key \"b\": the file's \"3\" replaces ana's \"2\""));
    assert_logged(server, "conflict: light at 100 0 8, key \"b\"");
    assert_exported(AT("item", "0 0 8", "") LIGHT(KEY("a", "2") KEY("b", "3") KEY("c", "3") KEY("d", "2")));
    json_decref(ctl("restore", "before-reload-1"));
    assert_exported(AT("item", "0 0 8", "") LIGHT(KEY("a", "2") KEY("b", "2") KEY("c", "3") KEY("d", "2")));
    json_decref(ctl("restore", "before-last-change"));
    bot_check(server, "player bo\nundo\n");
    assert_exported(LIGHT(KEY("a", "2") KEY("b", "3") KEY("c", "3")));
}

Test(reload, keys_merge_one_by_one_and_the_file_outlasts_a_kill)
{
    server_process server = serve(LIGHT(KEY("a", "1") KEY("b", "1") KEY("c", "1")));
    merge_keys_and_restore(&server);
    const uint64_t hash = hash_in(ctl("status"));
    server_kill(&server);
    server = server_start("--map", "a.map", "--world", "w.db");
    cr_assert_eq(hash_in(ctl("status")), hash);
    server_stop(&server);
}

Test(reload, it_does_as_much_where_nothing_is_saved)
{
    write_floor_map("a.map", LIGHT(KEY("a", "1") KEY("b", "1") KEY("c", "1")));
    server_process server = server_start("--map", "a.map", "--no-save");
    merge_keys_and_restore(&server);
    server_stop(&server);
}

Test(reload, the_checkpoint_has_our_side_of_moves_and_removals)
{
    server_process server =
        serve(AT("a", "0 0 8", "") AT("b", "50 0 8", "") AT("c", "100 0 8", "") AT("d", "150 0 8", ""));
    bot_check(&server, ANA "select class a\n" RAISE "select class b\nset k 1\nselect class c\ndelete\n");
    assert_conflicts(
        reload_to(AT("a", "0 9 8", KEY("k", "1")) AT("c", "100 0 8", KEY("k", "1")) AT("d", "150 9 8", "")),
        ARGS("a at 0 0 72, position: the file's 0 9 8 replaces ana's 0 0 72",
             "b at 50 0 8: the file's removal replaces ana's change",
             "c at 100 0 8: the file's change replaces ana's removal"));
    assert_exported(AT("a", "0 9 8", KEY("k", "1")));
    assert_same_file("out.map", "a.map");
    json_decref(ctl("restore", "before-reload-1"));
    assert_exported(AT("a", "0 0 72", KEY("k", "1")) AT("d", "150 9 8", ""));
    assert_exported(KEY("origin", "50 0 8") KEY("k", "1"));
    server_stop(&server);
}

Test(reload, and_of_brush_entities)
{
#define DOOR(name, keys, cube) ENTITY("func_" name, KEY("targetname", name) keys cube)
    server_process server = serve(DOOR("a", "", CUBE("0", "32")) DOOR("b", "", CUBE("64", "96"))
                                      DOOR("c", "", CUBE("128", "160")));
    bot_check(&server, ANA "select class func_a\n" RAISE
                           "select class func_b\nset k 1\nselect class func_c\ndelete\n");
    assert_conflicts(
        reload_to(DOOR("a", "", CUBE("-64", "-32")) DOOR("c", KEY("k", "1"), CUBE("128", "160"))),
        ARGS("func_a at 16 16 80, position: the file's -48 16 16 replaces ana's 16 16 80",
             "func_b at 80 16 16: the file's removal replaces ana's change",
             "func_c at 144 16 16: the file's change replaces ana's removal"));
    assert_exported("func_c");
    assert_same_file("out.map", "a.map");
    json_decref(ctl("restore", "before-reload-1"));
    assert_exported("( 0 0 64 ) ( 0 1 64 ) ( 0 0 65 )");
    assert_exported(KEY("targetname", "b") KEY("k", "1"));
    cr_assert_not(is_exported("func_c"));
    server_stop(&server);
}

Test(reload, and_of_single_brushes_which_are_not_counted_as_props)
{
#define GROUP(cubes) ENTITY("func_group", cubes)
    server_process server = serve(GROUP(CUBE("0", "32") CUBE("64", "96")));
    json_decref(ctl("checkpoint", "first"));
    bot_check(&server,
              ANA "tool brush\naim 16 16 32\nclick\ntexture ours\naim 80 16 32\nclick\ntexture kept\n");
    assert_conflicts(reload_to(GROUP(CUBE("128", "160") CUBE("64", "96") CUBE("0", "48"))),
                     ARGS("brush at 16 16 16: the file's change replaces ana's change"));
    assert_logged(&server, "carried 0 props and edits");
    assert_logged(&server, "kept the edits of 1 brush, of which");
    cr_assert(is_exported("kept") && !is_exported("ours"));
    assert_succeeds(ARGS(CTL_PROGRAM, "restore", "before-reload-1"), "changed 0 props and 1 brush;");
    cr_assert(is_exported("kept") && is_exported("ours") && is_exported("( 160 0 0 )"));
    cr_assert_eq(number_in(ctl("revert", "ana"), "brushes"), 2);
    cr_assert(!is_exported("kept") && !is_exported("ours"));
    cr_assert_eq(number_in(ctl("restore", "first"), "changed"), 0);
    cr_assert(is_exported("( 48 0 0 )"));
    assert_same_file("out.map", "a.map");
    server_stop(&server);
}

Test(reload, a_piece_of_the_last_cut_that_is_deleted_from_its_export_stays_deleted)
{
    server_process server = serve("");
    bot_check(&server,
              ANA "tool brush\naim 0 0 0\ndraw 32 32 0 32\ntexture a\ncut 16 0 0 16 0 32 16 32 32\n");
    write_floor_map("a.map", GROUP(CUBE("16", "32")));
    json_decref(ctl("reload", "--force"));
    assert_exported("( 16 0 0 )");
    assert_same_file("out.map", "a.map");
    server_stop(&server);
}

Test(reload, and_so_does_the_only_brush_if_the_export_is_saved_in_place)
{
    if (!has_extended_attributes())
        cr_skip_test("this file system has no extended attributes");
    server_process server = serve("");
    bot_check(&server, ANA "tool brush\naim 0 0 0\ndraw 32 32 0 32\ntexture exported\n");
    json_decref(ctl("export", "b.map"));
    bot_check(&server, ANA "tool brush\naim 64 0 0\ndraw 96 32 0 32\ntexture later\n");
    write_floor_map("b.map", LIGHT(""));
    cr_assert_eq(number_in(ctl("reload", "b.map", "--force"), "conflicts"), 0);
    assert_logged(&server, "has lost 1 exported brush,");
    cr_assert(is_exported("later") && !is_exported("exported"));
    server_stop(&server);
}

Test(reload, a_value_from_before_the_last_reload_is_the_files_change)
{
    server_process server = serve(LIGHT(KEY("a", "1")) AT("item", "0 0 8", ""));
    bot_check(&server, ANA "select class light\nset a 2\nset b 2\n");
    cr_assert_eq(number_in(reload_to(LIGHT(KEY("a", "3")) AT("item", "0 9 8", "")), "conflicts"), 1);
    cr_assert_eq(number_in(reload_to(LIGHT(KEY("a", "2")) AT("item", "0 0 8", "")), "conflicts"), 0);
    cr_assert_eq(number_in(reload_to(LIGHT(KEY("a", "2")) AT("item", "0 9 8", "")), "conflicts"), 0);
    assert_exported(LIGHT(KEY("a", "2") KEY("b", "2")) AT("item", "0 9 8", ""));
    server_stop(&server);
}

Test(reload, an_edited_export_from_another_folder_doubles_nothing_and_the_same_flags_open_it)
{
    write_floor_map("a.map", "");
    server_process server = server_start("--map", "a.map");
    bot_check(&server, PLACES_AT("ana", "0"));
    mkdir("there", 0700);
    json_decref(ctl("export", "there/b.map"));
    bot_check(&server, PLACES_AT("ana", "80"));
    assert_succeeds(ARGS("sh", "-c", "cd there && printf '%s' \"$1\" >> b.map && \"$0\" reload b.map",
                         CTL_PROGRAM, LIGHT("")),
                    "merged b.map, with no conflict");
    cr_assert_eq(number_in(ctl("status"), "props"), 3);
    server_kill(&server);
    server = server_start("--map", "a.map");
    cr_assert_eq(number_in(ctl("status"), "props"), 3);
    assert_succeeds(ARGS(CTL_PROGRAM, "reload", "--force"), "b.map has not changed");
    server_stop(&server);
}

Test(reload, a_bad_file_changes_nothing)
{
    server_process server = serve(LIGHT("") LIGHT(""));
    const uint64_t hash = hash_in(ctl("status"));
    write_floor_map("a.map", "{\n\"classname\" \"li");
    assert_fails(ARGS(CTL_PROGRAM, "reload", "--force"), 1, "a.map:");
    write_floor_map("a.map", "");
    assert_fails(ARGS(CTL_PROGRAM, "reload"), 1, "looks cut off");
    assert_fails(ARGS(CTL_PROGRAM, "reload", "."), 1, "is not a plain file");
    remove("a.map");
    assert_fails(ARGS(CTL_PROGRAM, "reload"), 1, "No such file");
    cr_assert_eq(hash_in(ctl("status")), hash);
    server_stop(&server);
}

static void assert_read_as(const char *known, const char *text, ng_map_state expected)
{
    ng_error error = {""};
    ng_buffer bytes = {0};
    ng_level *level = ng_level_parse("a.map", ng_text_of(known), NULL, &error);
    write_text("a.map", text);
    cr_assert_eq(ng_map_file_read("a.map", level, &bytes, &error), expected, "%s\n%s", text, error.message);
    free(bytes.items);
    ng_level_destroy(level);
}

Test(reload, a_file_that_parses_may_yet_be_cut_off)
{
#define FLOOR WORLD(CUBE("0", "32"))
    const char *known = FLOOR "// entity 1\n" LIGHT("") "// entity 2\n" LIGHT("");
    assert_read_as(known, known, NG_MAP_UNCHANGED);
    assert_read_as(known, FLOOR "// entity 1\n" LIGHT(""), NG_MAP_WHOLE);
    assert_read_as(known, FLOOR, NG_MAP_SUSPECT);
    assert_read_as(known, FLOOR LIGHT(KEY("a", "1")) "// entity 2\n", NG_MAP_SUSPECT);
    assert_read_as(known, LIGHT(""), NG_MAP_SUSPECT);
    assert_read_as(known, "", NG_MAP_BROKEN);
    const char *vmf = VMF(VMF_SLAB("a", ""), "");
    char *cut = ng_text_copy((ng_text){vmf, strlen(vmf) - strlen("cameras\n{\n}\n")});
    assert_read_as(vmf, cut, NG_MAP_SUSPECT);
    free(cut);
    FILE *writer = fopen("a.map", "a");
    assert_read_as(known, FLOOR LIGHT(KEY("a", "1")), NG_MAP_SUSPECT);
    fclose(writer);
}
