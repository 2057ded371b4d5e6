// New, empty maps, made and opened by the real programs.
#include "shared/map/blank_map.h"
#include "shared/map/export/export.h"
#include "shared/map/parse/parse.h"
#include "shared/os/file.h"
#include "tests/assets/samples.h"
#include "tests/support/loading.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"
#include "tests/support/rig.h"

#include <sys/stat.h>
#include <unistd.h>

TestSuite(new_map, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

static void assert_reads_as(ng_text text, ng_game game, ng_dialect dialect, bool has_faces)
{
    ng_map map;
    ng_error error;
    CHECK(ng_map_parse(&map, "a", text, &error), "%s", error.message);
    cr_assert(map.game == game && map.dialect == dialect && (map.faces.count > 0) == has_faces,
              "game %d and %s in:\n%s", map.game, ng_dialect_name(map.dialect), text.start);
    ng_map_free(&map);
}

Test(new_map, each_is_read_as_its_game_and_exports_in_its_dialect)
{
    const ng_dialect dialects[NG_BLANK_MAP_COUNT] = {NG_VALVE_220, NG_VALVE_220, NG_QUAKE_2,
                                                     NG_QUAKE_2,   NG_DOOM_3,    NG_VMF};
    for (size_t i = 0; i < NG_BLANK_MAP_COUNT; i++) {
        const ng_blank_map *blank = &ng_blank_maps[i];
        char path[32];
        snprintf(path, sizeof(path), "%s%s", blank->name, blank->ending);
        assert_succeeds(ARGS(MAP_PROGRAM, "new", path, "--for", blank->name), "");
        ng_level *level = load_level((ng_level_files){.map = path}, NULL);
        assert_reads_as(ng_buffer_text(&level->source), blank->game, dialects[i], false);
        cr_assert(kind_named(level, "info_player_start")->has_size &&
                  ng_kind_is_entity(kind_named(level, "light")));
        cr_assert_not_null(ng_class_defs_find(&level->class_defs, ng_text_of("func_door")));

        rig r = rig_play_on(level, "prop crate 0 0 16\nplayer ana\ngoto -60 -60 120\ntool place light\naim 0 "
                                   "0 32\nclick\nexpect props 2");
        ng_buffer out = {0};
        ng_export_map(rig_world(&r, 0), &out);
        assert_reads_as(ng_buffer_text(&out), blank->game, dialects[i], true);
        write_text(path, out.items);
        level = load_level((ng_level_files){.map = path}, NULL);
        cr_assert(level->initial_props.count == 2 && kind_named(level, "info_player_start")->has_size);
        ng_level_destroy(level);
        free(out.items);
        rig_free(&r);
    }
}

Test(new_map, a_map_with_no_faces_has_the_syntax_that_it_declares)
{
    assert_reads_as(ng_text_of(WORLD("")), NG_GAME_QUAKE, NG_QUAKE, false);
    assert_reads_as(ng_text_of(WORLD("\"mapversion\" \"220\"\n")), NG_GAME_QUAKE, NG_VALVE_220, false);
    assert_reads_as(ng_text_of("// Game: Quake\r\n// Format: Standard\r\n" WORLD("")), NG_GAME_QUAKE,
                    NG_QUAKE, false);
    assert_reads_as(ng_text_of("// Game: Quake 2\n// Format: Quake2 (Valve)\n" WORLD("")), NG_GAME_QUAKE_2,
                    NG_QUAKE_2_VALVE_220, false);
    assert_reads_as(ng_text_of("// Format: Valve\n" WORLD("{\n" SLAB("a 0 0 0 1 1\n") "}\n")), NG_GAME_QUAKE,
                    NG_QUAKE, true);
}

Test(new_map, a_bare_worldspawn_starts_above_the_ground_looking_at_the_origin)
{
    write_text("a.map", WORLD(""));
    ng_level *level = load_level((ng_level_files){.map = "a.map"}, NULL);
    const ng_dvec eye = ng_point_vector(level->start_eye);
    cr_assert_gt(eye.z, 64);
    cr_assert_lt(ng_length(ng_along(eye, ng_view_basis(level->start_view).axis[0], ng_length(eye))), 1);
    kind_named(level, "light");
    ng_level_destroy(level);
    write_text("s.scn", "map a.map\nplayer ana\nwait 2\nexpect props 0");
    assert_succeeds(ARGS(LAGSIM_PROGRAM, "s.scn"), "Converged");
    assert_succeeds(ARGS(MAP_PROGRAM, "info", "a.map"), "start     -256 -256 256");
}

static void write_wad(const char *path, const char *const *names)
{
    const ng_bytes wad = sample_wad(2, 0, names);
    write_bytes(path, wad.items, wad.count);
    free(wad.items);
}

Test(new_map, it_names_the_wads_that_have_textures_by_their_whole_paths)
{
    mkdir("wads", 0700);
    mkdir("a;b", 0700);
    write_wad("wads/b.wad", ARGS("brick"));
    write_wad("wads/A.WAD", ARGS("moss"));
    write_wad("wads/gfx.wad", (const char *[]){NULL});
    write_wad("a;b/c.wad", ARGS("moss"));
    write_wad("last.wad", ARGS("brick"));
    assert_succeeds(ARGS(MAP_PROGRAM, "new", "a.map", "--game", "wads", "--game", "last.wad"), "");
    assert_succeeds(ARGS(MAP_PROGRAM, "new", "b.map", "--game", "wads", "--for", "quake3"), "");
    ng_error error;
    char *here = realpath(".", NULL);
    char *texts[] = {ng_file_read_text("a.map", &error), ng_file_read_text("b.map", &error)};
    ng_buffer key = {0};
    ng_buffer_print(&key, "\"wad\" \"%s/wads/A.WAD;%s/wads/b.wad;%s/last.wad\"\n", here, here, here);
    cr_assert(strstr(texts[0], key.items) != NULL && strstr(texts[1], "wad") == NULL, "%s", texts[0]);
    assert_fails(ARGS(MAP_PROGRAM, "new", "c.map", "--game", "a;b"), 1, "semicolon");
    cr_assert_not(ng_file_exists("c.map"));
    free(key.items);
    free(texts[0]);
    free(texts[1]);
    free(here);
}

Test(new_map, it_replaces_nothing_and_a_failure_leaves_nothing)
{
    write_text("a.map", "mine");
    cr_assert_eq(symlink("nowhere.map", "link.map"), 0);
    assert_fails(ARGS(MAP_PROGRAM, "new", "a.map"), 1, "a.map exists already");
    assert_fails(ARGS(MAP_PROGRAM, "new", "link.map"), 1, "link.map exists already");
    cr_assert(ng_file_occupant("a.map", "mine") == NG_OCCUPANT_MARKED && !ng_file_exists("nowhere.map"));
    assert_fails(ARGS(MAP_PROGRAM, "new", "b.map", "--game", "gone"), 1, "no such game folder");
    assert_fails(ARGS(MAP_PROGRAM, "new", "b.map", "--for", "source"), 2, "must end in .vmf");
    assert_fails(ARGS(MAP_PROGRAM, "new", "b.map", "--for", "doom"), 2, NG_BLANK_MAP_NAMES);
    assert_fails(ARGS(MAP_PROGRAM, "new", "b"), 2, "must end in .map or .vmf");
    cr_assert_not(ng_file_exists("b.map"));
#ifdef EDITOR_PROGRAM
    assert_fails(ARGS(EDITOR_PROGRAM, "--new", "a.map"), 1, "a.map exists already");
    assert_fails(ARGS(EDITOR_PROGRAM, "--new", "b.map", "a.map"), 2, "only one of");
#endif
}
