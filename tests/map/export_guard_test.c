// Which files an export replaces, and which names it takes.
#include "shared/export/export_file.h"
#include "shared/map/load.h"
#include "shared/os/file.h"
#include "tests/support/editing.h"
#include "tests/support/hosts.h"
#include "tests/support/maps.h"
#include "tests/support/rig.h"

#include <unistd.h>

HOSTING_SUITE(export_guard);

#define NO_EDITS "player a\ngoto -90 -160 120\n"
#define THE_LIGHT NO_EDITS "aim 10 20.5 40\nclick\n"
#define A_CRATE NO_EDITS "tool place crate\naim -60 0 0\nclick\n"
#define CHANGED "is another version of this map, or an export that has been changed since"

#define FLOOR "{\n" SLAB("stone 0 0 0 1 1\n") "}\n"
#define OTHER_FLOOR "{\n" SLAB("grass 0 0 0 1 1\n") "}\n"
#define LAMP(keys) ENTITY("light", LIGHT_ORIGIN keys)
#define YARD WORLD(FLOOR) LAMP("\"light\" \"200\"\n")

/// Plays the scenario on the map, and exports. Returns why that was refused, or "".
static const char *export_of(const char *map, const char *scenario, ng_export_target target)
{
    static ng_error error;
    ng_level *level = ng_level_load((ng_level_files){map}, NULL, &error);
    cr_assert_not_null(level, "%s", error.message);
    rig r = rig_play_on(level, scenario);
    const bool is_saved = ng_export_save(rig_world(&r, 0), target, &error);
    rig_free(&r);
    return is_saved ? "" : error.message;
}

/// As a copy, or a file system with no extended attributes, has it.
static void keep_only_contents(const char *path)
{
    copy_file(path, "contents");
    cr_assert_eq(rename("contents", path), 0);
}

static void assert_kept(const char *path, ng_export_target target, const char *cause)
{
    copy_file(path, "before");
    target.path = path;
    assert_mentions(export_of("yard.map", A_CRATE, target), cause);
    assert_same_file(path, "before");
}

Test(export_guard, entities_that_the_first_release_exported_unmarked_are_known_by_the_worlds_own)
{
    const char *const copied = THE_LIGHT "duplicate\nset-position 0 90";
    const ng_export_target target = {.path = "out.map"};
    write_text("yard.map", YARD);
    write_text("out.map", YARD ENTITY("light", "\"origin\" \"90 20.5 40\"\n\"light\" \"300\"\n"));
    assert_mentions(export_of("yard.map", copied, target), CHANGED);
    write_text("out.map", YARD ENTITY("light", "\"origin\" \"90 20.5 40\"\n\"light\" \"200\"\n"));
    assert_mentions(export_of("yard.map", THE_LIGHT "duplicate", target), CHANGED);
    cr_assert_str_eq(export_of("yard.map", copied, target), "");
}

Test(export_guard, an_earlier_export_is_known_by_its_contents_in_every_dialect)
{
    const char *const scenarios[] = {
        A_CRATE "tool place door\nyaw 33\naim 80 -40 0\nclick\ntool place lift\naim -20 -90 0\nclick",
        THE_LIGHT "grab move-x\ntype 8\ngrab rotate-z\ntype 90",
        THE_LIGHT "duplicate",
        THE_LIGHT "delete",
        A_CRATE,
    };
    for (size_t dialect = 0; dialect < NG_COUNT(sample_maps); dialect++) {
        const char *map = dialect == NG_VMF ? "yard.vmf" : "yard.map";
        const char *out = dialect == NG_VMF ? "out.vmf" : "out.map";
        write_text(map, sample_maps[dialect].text);
        remove(out);
        for (size_t i = 0; i < NG_COUNT(scenarios); i++) {
            cr_assert_str_empty(export_of(map, scenarios[i], (ng_export_target){out}),
                                "dialect %zu, export %zu", dialect, i);
            keep_only_contents(out);
        }
    }
}

Test(export_guard, an_export_with_changed_keys_is_known_by_the_values_that_the_world_has_had)
{
    const char *const scenarios[] = {
        THE_LIGHT "set light 300\nset style 2",
        THE_LIGHT "set light 300\nset style 2\nunset style\nset light 400",
        THE_LIGHT "set light 400\nunset light",
        THE_LIGHT "unset light\nset light 500",
    };
    write_text("yard.map", YARD);
    for (size_t i = 0; i < NG_COUNT(scenarios); i++) {
        cr_assert_str_empty(export_of("yard.map", scenarios[i], (ng_export_target){"out.map"}), "export %zu",
                            i);
        keep_only_contents("out.map");
    }
    assert_mentions(export_of("yard.map", THE_LIGHT "set light 600", (ng_export_target){"out.map"}), CHANGED);
}

Test(export_guard, the_opened_map_is_known_by_its_contents_under_any_name)
{
    write_text("yard.map", YARD);
    write_text("windows.map", "\xEF\xBB\xBF" YARD "\r\n");
    cr_assert(link("yard.map", "hard.map") == 0 && symlink("yard.map", "soft.map") == 0);
    const char *const names[] = {"yard.map", "hard.map", "soft.map", "windows.map"};
    for (size_t i = 0; i < NG_COUNT(names); i++)
        assert_kept(names[i], (ng_export_target){0}, "is the map that was opened");
    cr_assert_str_empty(export_of("yard.map", NO_EDITS, (ng_export_target){"hard.map"}));
    assert_kept("hard.map", (ng_export_target){0}, "is the map that was opened");
    cr_assert_str_empty(
        export_of("yard.map", A_CRATE, (ng_export_target){"yard.map", .may_overwrite = true}));
    assert_kept("yard.map", (ng_export_target){0}, "is the map that was opened");
}

Test(export_guard, another_map_or_a_changed_one_is_kept)
{
    const char *const cases[][2] = {
        {WORLD(OTHER_FLOOR) LAMP("\"light\" \"200\"\n"), "is another map"},
        {sample_maps[NG_VMF].text, "is another map"},
        {WORLD(FLOOR FLOOR OTHER_FLOOR), "is another map"},
        {YARD ENTITY("monster_dog", LIGHT_ORIGIN), CHANGED},
        {WORLD(FLOOR) LAMP("\"light\" \"300\"\n"), CHANGED},
        {WORLD("\"wad\" \"new.wad\"\n" FLOOR), CHANGED},
        {"{\n\"classname\" \"worldspawn\"\n{\n( 0 0", "is not a map"},
    };
    write_text("yard.map", YARD);
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        write_text("out.map", cases[i][0]);
        assert_kept("out.map", (ng_export_target){.source = "yard.map"}, cases[i][1]);
        cr_assert_str_empty(
            export_of("yard.map", A_CRATE, (ng_export_target){"out.map", .may_overwrite = true}));
    }
    ng_error error;
    cr_assert(ng_file_append("out.map", ng_text_of(ENTITY("func_wall", FLOOR)), &error));
    assert_kept("out.map", (ng_export_target){.source = "yard.map"}, "add --overwrite");
}

Test(export_guard, the_map_that_the_opened_one_was_exported_from_is_kept)
{
    write_text("first.map", YARD);
    cr_assert_str_empty(export_of("first.map", A_CRATE, (ng_export_target){"yard.map"}));
    assert_kept("first.map", (ng_export_target){.source = "yard.map"}, CHANGED);
}

Test(export_guard, an_export_with_no_edits_can_be_replaced_while_the_source_is_there)
{
    write_text("yard.map", YARD);
    const char *const scenarios[] = {NO_EDITS, NO_EDITS, A_CRATE};
    for (size_t i = 0; i < NG_COUNT(scenarios); i++) {
        cr_assert_str_empty(export_of("yard.map", scenarios[i], (ng_export_target){"out.map", "yard.map"}));
        keep_only_contents("out.map");
    }
    copy_file("yard.map", "renamed.map");
    assert_kept("renamed.map", (ng_export_target){.source = "gone.map"}, "is the map that was opened");
}

Test(export_guard, an_untouched_export_can_be_replaced_after_the_map_has_changed)
{
    if (!has_extended_attributes())
        cr_skip_test("this file system has no extended attributes");
    write_text("yard.map", YARD);
    cr_assert_str_empty(export_of("yard.map", NO_EDITS, (ng_export_target){"out.map"}));
    cr_assert_str_empty(export_of("yard.map", A_CRATE, (ng_export_target){"out.map"}));
    write_text("yard.map", YARD ENTITY("func_wall", OTHER_FLOOR));
    cr_assert_str_empty(export_of("yard.map", A_CRATE, (ng_export_target){"out.map"}));
    write_text("yard.map", WORLD(OTHER_FLOOR));
    assert_kept("out.map", (ng_export_target){0}, "is another map");
}

Test(export_guard, an_export_in_which_an_entity_was_only_moved_is_kept)
{
    if (!has_extended_attributes())
        cr_skip_test("this file system has no extended attributes");
    write_text("yard.map", YARD);
    cr_assert_str_empty(export_of("yard.map", A_CRATE, (ng_export_target){"out.map"}));
    copy_file("yard.map", "renamed.map");
    cr_assert_str_empty(export_of("renamed.map", THE_LIGHT "duplicate", (ng_export_target){"out.map"}));
    ng_buffer text = contents_of("out.map");
    char *origin = strstr(text.items, "\"origin\" \"");
    cr_assert_not_null(origin);
    origin[strlen("\"origin\" \"")] = '7';
    write_text("out.map", text.items);
    free(text.items);
    assert_kept("out.map", (ng_export_target){.source = "yard.map"}, CHANGED);
}

Test(export_guard, the_ending_must_be_that_of_the_format)
{
    const struct {
        const char *map, *out, *wanted;
    } cases[] = {
        {"a.map", "b.vmf", ".map"}, {"a.map", "b.VMF", ".map"}, {"a.map", "b.gltf", ".map"},
        {"a.map", "b.bsp", ".map"}, {"a.vmf", "b.map", ".vmf"}, {"a.vmx", "b.map", ".vmf"},
        {"a.map", "c.MAP", NULL},   {"a.map", "d", NULL},       {"a.map", "e-1.5", NULL},
        {"a.vmf", "f.vmf", NULL},   {"a.vmx", "g.vmx", NULL},
    };
    write_text("a.map", YARD);
    write_text("a.vmf", sample_maps[NG_VMF].text);
    write_text("a.vmx", sample_maps[NG_VMF].text);
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        const char *refusal = export_of(cases[i].map, A_CRATE, (ng_export_target){cases[i].out, NULL, true});
        cr_assert_eq(ng_file_exists(cases[i].out), cases[i].wanted == NULL, "%s: %s", cases[i].out, refusal);
        assert_mentions(refusal, cases[i].wanted != NULL ? cases[i].wanted : "");
    }
}

static void assert_every_program_refuses(const server_process *server, const char *path, const char *cause)
{
    assert_fails(ARGS(LAGSIM_PROGRAM, "a.scn", "--map", "yard.map", "--export", path), 1, cause);
    assert_fails(ARGS(LAGSIM_PROGRAM, "--replay", "a.ngr", "--export", path), 1, cause);
    assert_fails(ARGS(CTL_PROGRAM, "export", path), 1, cause);
    assert_fails(ARGS(CTL_PROGRAM, "export", path, "--world", "stopped.db"), 1, cause);
#ifdef EDITOR_PROGRAM
    assert_fails(ARGS(EDITOR_PROGRAM, "yard.map", "--script", "a.scn", "--size", "64x64", "--export", path),
                 1, cause);
    assert_fails(ARGS(EDITOR_PROGRAM, "--connect", server->address, "--script", "a.scn", "--size", "64x64",
                      "--export", path),
                 1, cause);
#endif
}

Test(export_guard, every_program_that_exports_has_the_same_guards)
{
    setenv("SDL_VIDEODRIVER", "offscreen", true);
    setenv("LSAN_OPTIONS", "detect_leaks=0", true); // graphics drivers leak
    write_text("yard.map", YARD);
    write_text("other.map", WORLD(OTHER_FLOOR));
    copy_file("yard.map", "yard before");
    copy_file("other.map", "other before");
    write_text("a.scn", A_CRATE);
    assert_succeeds(ARGS(LAGSIM_PROGRAM, "a.scn", "--map", "yard.map", "--record", "a.ngr"), "Converged");
    server_process server = server_start("--map", "yard.map", "--world", "stopped.db");
    server_stop(&server);
    server = server_start("--map", "yard.map", "--no-save");
    assert_every_program_refuses(&server, "yard.map", "is the map that was opened");
    assert_every_program_refuses(&server, "other.map", "is another map");
    assert_every_program_refuses(&server, "new.vmf", "end the name with .map");
    assert_same_file("yard.map", "yard before");
    assert_same_file("other.map", "other before");
    cr_assert_not(ng_file_exists("new.vmf"));
    server_stop(&server);
}
