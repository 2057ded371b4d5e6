// Where a host looks for files, and where it does not.
#include "shared/assets/readers/mount.h"
#include "tests/assets/game.h"
#include "tests/support/editing.h"
#include "tests/support/maps.h"

#include <sys/stat.h>
#include <unistd.h>

HOSTING_SUITE(asset_folders);

#define RED 0xFF0000FFU
#define GREEN 0x00FF00FFU
#define BLUE 0x0000FFFFU

/// Lasts until the next call.
static const char *absolute(const char *path)
{
    static char whole[1024];
    char folder[512];
    snprintf(whole, sizeof(whole), "%s/%s", getcwd(folder, sizeof(folder)), path);
    return whole;
}

static const char *list_of(game *g)
{
    return ng_buffer_text(&game_load(g, NG_ASSET_TEXTURE_LIST, "")->text).start;
}

Test(asset_folders, archives_beat_loose_files_and_the_last_game_wins)
{
    save("a/textures/one.png", sample_png(RED));
    save("a/Textures/TWO.PNG", sample_png(RED));
    save("a/textures/three.png", sample_png(RED));
    save("a/PAK0.PAK", sample_pak(MEMBERS({"TEXTURES/One.png", sample_png(GREEN)},
                                          {"textures/four.png", sample_png(GREEN)})));
    save("a/pak1.pk3",
         sample_pk3(MEMBERS({"textures/Four.tga", sample_picture("tga", 1, 1, COLOURS(BLUE))})));
    save("b/three.png", sample_png(BLUE));
    game *g = game_open((ng_level_files){.game = {"a", "b/"}});
    assert_colour(texture_colour(g, "ONE"), GREEN);
    assert_colour(texture_colour(g, "two"), RED);
    assert_colour(texture_colour(g, "three"), BLUE);
    assert_colour(texture_colour(g, "textures/four"), BLUE);
    cr_assert_eq(strcasecmp(list_of(g), "four\none\nthree\ntwo\n"), 0, "%s", list_of(g));
    cr_assert_eq(g->warnings.count, 0);
    game_close(g);
    g = game_open((ng_level_files){.game = {"b", "a", "a"}});
    assert_colour(texture_colour(g, "three"), RED);
    game_close(g);
}

Test(asset_folders, a_later_picture_replaces_a_wads_texture_and_keeps_its_size)
{
    save("wads/a.wad", sample_wad(3, 10, ARGS("WALL")));
    save("wads/textures/wall.png", sample_png(GREEN));
    save("mod/textures/wall.png", sample_png(RED));
    game *g = game_open((ng_level_files){.game = {"wads", "mod"}});
    assert_colour(texture_colour(g, "wall"), RED);
    cr_assert(g->asset.images.items[0].full_width == 16 && g->asset.images.items[0].full_height == 8);
    game_close(g);
    g = game_open((ng_level_files){.game = {"mod", "wads"}});
    assert_colour(texture_colour(g, "wall"), OWN_COLOUR(10));
    game_close(g);
}

Test(asset_folders, the_wads_that_a_map_names_win_in_its_order_wherever_it_was_made)
{
    save("g/pak0.pak", sample_pak(MEMBERS({"gfx/palette.lmp", sample_palette_file()})));
    save("g/gfx/Base.wad", sample_wad(2, 10, ARGS("one", "two", "sixteen_letters_")));
    save("g/a.wad", sample_wad(2, 128, ARGS("two", "{fence")));
    save("g/z.wad", sample_wad(2, 30, ARGS("one", "two", "*three")));
    save_map("a.map", KEY("wad", "C:\\Games\\id1\\gfx\\base.wad; ../../A.WAD;"), ARGS("one"), "");
    game *g = game_open((ng_level_files){"a.map", .game = {"g"}});
    assert_colour(texture_colour(g, "ONE"), GAME_COLOUR(10));
    assert_colour(texture_colour(g, "two"), GAME_COLOUR(128));
    cr_assert_eq(g->asset.images.items[0].alpha_mode, NG_ALPHA_OPAQUE);
    assert_colour(texture_colour(g, "{fence"), GAME_COLOUR(128));
    cr_assert_eq(g->asset.images.items[0].alpha_mode, NG_ALPHA_MASKED);
    cr_assert_str_eq(list_of(g), "*three\none\nsixteen_letters_\ntwo\n{fence\n");
    game_close(g);
}

Test(asset_folders, a_map_inside_its_game_needs_no_flag)
{
    save("quake/id1/gfx/palette.lmp", sample_palette_file());
    save("quake/mod/progs/a.mdl", sample_mdl(0));
    save("quake/mod/photos/b.mdl", sample_mdl(0));
    save("quake/mod/maps/src/textures/own.png", sample_png(RED));
    save("quake/mod/maps/src/photo.png", sample_png(RED));
    save("wads/named.wad", sample_wad(2, 10, ARGS("wall")));
    save("wads/other.wad", sample_wad(2, 10, ARGS("other")));
    save_map("quake/mod/maps/src/a.map", KEY("wad", "../../../../wads/NAMED.wad"), ARGS("wall"), "");
    game *g = game_open((ng_level_files){"quake/mod/maps/src/a.map"});
    assert_colour(texture_colour(g, "wall"), GAME_COLOUR(10));
    assert_colour(texture_colour(g, "own"), RED);
    assert_colour(skin_colour(g, "progs/a.mdl"), GAME_COLOUR(0));
    cr_assert(skin_colour(g, "photos/b.mdl") == 0 && skin_colour(g, "progs/../photos/b.mdl") == 0);
    cr_assert(texture_colour(g, "photo") == 0 && texture_colour(g, "../photo") == 0);
    cr_assert_str_eq(list_of(g), "own\nwall\n");
    game_close(g);
}

Test(asset_folders, quake_2_has_wals_and_skins_by_name)
{
    save("g/pics/colormap.pcx", sample_pcx());
    save("g/textures/e1u1/floor.wal", sample_wal(20));
    save("g/textures/e1u1/floor.png", sample_png(RED));
    save("g/models/a/tris.md2", sample_md2("models/a/skin.pcx", ""));
    save("g/models/a/skin.pcx", sample_pcx());
    save("g/models/b/tris.md2", sample_md2("C:\\work\\skin.pcx", ""));
    save("g/models/b/skin.png", sample_png(GREEN));
    game *g = game_open((ng_level_files){.game = {"g"}});
    assert_colour(texture_colour(g, "E1U1\\floor"), OWN_COLOUR(20));
    assert_colour(skin_colour(g, "models/a/tris.md2"), OWN_COLOUR(200));
    assert_colour(skin_colour(g, "models/b/tris.md2"), GREEN);
    game_close(g);
}

Test(asset_folders, loose_pictures_may_spell_out_quakes_marks)
{
    save("g/textures/star_water.png", sample_png(RED));
    save("g/textures/#lava.png", sample_png(GREEN));
    save("g/textures/plus_0button_fbr.png", sample_png(BLUE));
    game *g = game_open((ng_level_files){.game = {"g"}});
    assert_colour(texture_colour(g, "*water"), RED);
    assert_colour(texture_colour(g, "*lava"), GREEN);
    assert_colour(texture_colour(g, "+0button"), BLUE);
    game_close(g);
}

Test(asset_folders, a_shader_shows_the_first_of_its_pictures_that_exists)
{
    save_text("g/scripts/a.shader",
              "\xEF\xBB\xBFtextures/s/editor\r\n{\r\n{ map textures/blue }\r\nQER_EditorImage "
              "textures/red.tga\r\n}\r\n"
              "// textures/s/light { }\n"
              "textures/s/light { qer_editorimage absent.tga\n q3map_lightimage textures/red.png }\n"
              "textures/s/stage { { map $lightmap } { animMap 5 textures/blue.jpg textures/red } }\n"
              "textures/s/grate { { map textures/holes.tga\n alphaFunc GE128 } }\n"
              "textures/s/shiny { { map textures/holes.tga } }\n"
              "textures/s/nothing { surfaceparm nodraw }\n"
              "redArmor { { map textures/red.tga } }\n");
    save("g/textures/red.png", sample_png(RED));
    save("g/textures/blue.png", sample_png(BLUE));
    save("g/textures/s/editor.png", sample_png(GREEN));
    save("g/textures/holes.tga", sample_picture("tga", 2, 1, COLOURS(0x00FF0010, RED)));
    save("g/models/a.md3", sample_md3("redArmor", "textures/blue.jpg"));
    game *g = game_open((ng_level_files){.game = {"g"}});
    assert_colour(texture_colour(g, "s/editor"), RED);
    assert_colour(texture_colour(g, "s/light"), RED);
    assert_colour(texture_colour(g, "s/stage"), BLUE);
    assert_colour(texture_colour(g, "s/grate"), 0x00FF0010);
    assert_colour(texture_colour(g, "s/shiny"), GREEN);
    assert_colour(skin_colour(g, "models/a.md3"), RED);
    assert_colour(pixel_at(&g->asset.images.items[1], 0, 0), BLUE);
    cr_assert_str_eq(list_of(g), "blue\nholes\nred\ns/editor\ns/grate\ns/light\ns/shiny\ns/stage\n");
    game_close(g);
}

static void make_link(const char *path, const char *target)
{
    cr_assert_eq(symlink(absolute(target), path), 0);
}

/// The game "g", with links to the folder "out" beside it.
static void save_game_with_links(void)
{
    save("out/secret.png", sample_png(RED));
    save("out/secret.mdl", sample_mdl(0));
    save("out/secret.bin", sample_gltf_buffer());
    save("out/secret.wad", sample_wad(3, 0, ARGS("secret")));
    save("out/secret.pak", sample_pak(MEMBERS({"textures/secret.png", sample_png(RED)})));
    save("g/textures/open.png", sample_png(GREEN));
    make_link("g/textures/link.png", "out/secret.png");
    make_link("g/textures/linked", "out");
    make_link("g/link.mdl", "out/secret.mdl");
    make_link("g/link.bin", "out/secret.bin");
    make_link("g/link.wad", "out/secret.wad");
    make_link("g/link.pak", "out/secret.pak");
}

Test(asset_folders, no_name_leads_out_of_the_game)
{
    save_game_with_links();
    save("g/screenshots/shot.png", sample_png(RED));
    save("g/config.cfg", sample_mdl(0));
    game *g = game_open((ng_level_files){.game = {"g"}});
    for (const char *const *name = ARGS("../../out/secret", "..\\..\\out\\secret.png", "link",
                                        "linked/secret", "secret", "../screenshots/shot", "");
         *name != NULL; name++)
        cr_assert_null(game_load(g, NG_ASSET_TEXTURE, *name), "%s", *name);
    for (const char *const *name = ARGS("../out/secret.mdl", "link.mdl", "textures/linked/secret.mdl",
                                        "config.cfg", "textures/linked/../out/secret.mdl");
         *name != NULL; name++)
        cr_assert_null(game_load(g, NG_ASSET_MODEL, *name), "%s", *name);
    cr_assert_null(game_load(g, NG_ASSET_TEXTURE, absolute("out/secret.png")));
    cr_assert_null(game_load(g, NG_ASSET_MODEL, absolute("out/secret.mdl")));
    cr_assert_str_eq(list_of(g), "open\n");
    assert_warned_once(g, "g/link.wad: it is a link out of its folder");
    assert_warned_once(g, "g/link.pak: it is a link out of its folder");
    game_close(g);
}

Test(asset_folders, a_host_may_name_a_link_or_a_single_archive)
{
    save_game_with_links();
    game *g = game_open((ng_level_files){.game = {"g/link.pak"}});
    assert_colour(texture_colour(g, "secret"), RED);
    game_close(g);
    g = game_open((ng_level_files){.game = {"g/link.wad", "g/textures/linked/secret.pak", "g/link.wad"}});
    assert_colour(texture_colour(g, "secret"), OWN_COLOUR(0));
    game_close(g);
}

Test(asset_folders, a_wad_key_does_not_lead_out_of_a_named_game)
{
    save_game_with_links();
    char keys[1200];
    snprintf(keys, sizeof(keys), KEY("wad", "../out/secret.wad;%s;textures/linked/secret.wad;link.wad"),
             absolute("out/secret.wad"));
    save_map("g/a.map", keys, ARGS("secret"), "");
    game *g = game_open((ng_level_files){"g/a.map", .game = {"g"}});
    cr_assert_str_eq(list_of(g), "open\n");
    game_close(g);
}

Test(asset_folders, no_path_in_a_model_or_a_shader_leads_out)
{
    save_game_with_links();
    save("g/config.cfg", sample_gltf_buffer());
    const char *const *buffers = ARGS("../out/secret.bin", "%2E%2E/out/secret.bin", "link.bin", "config.cfg",
                                      absolute("out/secret.bin"));
    for (size_t i = 0; buffers[i] != NULL; i++)
        save((const char[]){'g', '/', (char)('0' + i), '.', 'g', 'l', 't', 'f', '\0'},
             sample_gltf((gltf_desc){buffers[i]}));
    save("g/up.gltf", sample_gltf((gltf_desc){.image = "../out/secret.png"}));
    save("g/root.gltf", sample_gltf((gltf_desc){.image = absolute("out/secret.png")}));
    save("g/up.md3", sample_md3("../out/secret.png", "textures/link.png"));
    save_text("g/scripts/a.shader", "textures/a { qer_editorimage ../out/secret.png }");
    game *g = game_open((ng_level_files){.game = {"g"}});
    for (const char *const *name = ARGS("0.gltf", "1.gltf", "2.gltf", "3.gltf", "4.gltf"); *name != NULL;
         name++) {
        cr_assert_null(game_load(g, NG_ASSET_MODEL, *name), "%s", *name);
        assert_warned_once(g, *name);
    }
    for (const char *const *name = ARGS("up.gltf", "root.gltf", "up.md3"); *name != NULL; name++)
        cr_assert(game_load(g, NG_ASSET_MODEL, *name) != NULL && g->asset.images.count == 0, "%s", *name);
    assert_colour(texture_colour(g, "a"), 0);
    game_close(g);
}

Test(asset_folders, a_damaged_or_huge_file_costs_one_warning)
{
    save_text("g/bad.pak", "PACK but no more");
    save_text("g/bad.pk3", "7z and so on");
    save_text("g/doom.wad", "IWAD12345678");
    save_text("g/textures/bad.png", "\x89PNG and so on");
    save_text("g/bad.mdl", "IDPO");
    save_text("g/huge.mdl", "IDPO");
    save("g/good.wad", sample_wad(2, 3, ARGS("good")));
    cr_assert(truncate("g/huge.mdl", (off_t)(NG_LARGEST_ASSET_FILE_MIB + 1) << 20) == 0);
    cr_assert(mkfifo("g/pipe.pak", 0600) == 0 && mkfifo("g/textures/pipe.png", 0600) == 0);
    game *g = game_open((ng_level_files){.game = {"g"}});
    for (int i = 0; i < 2; i++)
        cr_assert_eq(texture_colour(g, "bad") | texture_colour(g, "pipe") | skin_colour(g, "bad.mdl") |
                         skin_colour(g, "huge.mdl"),
                     0);
    assert_colour(texture_colour(g, "good"), 0x242424FF);
    for (const char *const *part = ARGS(
             "bad.pak: ", "bad.pk3: it is no folder", "pipe.pak: ", "doom.wad: it is a WAD of Doom's",
             "bad.png: ", "bad.mdl: it is cut short", "huge.mdl: it is larger than the limit", "palette.lmp");
         *part != NULL; part++)
        assert_warned_once(g, *part);
    game_close(g);
}

static void assert_tally(json_t *tally, const char *expected)
{
    char *told = json_dumps(tally, JSON_COMPACT);
    cr_assert_str_eq(told, expected, "%s", told);
    free(told);
}

Test(asset_folders, info_counts_distinct_names)
{
    save("g/a.wad", sample_wad(2, 0, ARGS("wall", "unused")));
    save("g/progs/a.mdl", sample_mdl(0));
    save_text("g/progs/bad.mdl", "IDPO");
    save_text("a.fgd", "@PointClass model({ \"path\": \"progs/a.mdl\", \"skin\": style }) = a []");
    save_map("a.map", "", ARGS("wall", "WALL", "gone", "absent", "GONE"),
             ENTITY_AT("a", "0 0 9") ENTITY("a", KEY("origin", "0 0 9") KEY("style", "1"))
                 ENTITY_AT("light", "0 0 9")
                     ENTITY("b", KEY("origin", "0 0 9") KEY("model", "progs/bad.mdl")));
    json_t *info = run_json(ARGS(MAP_PROGRAM, "info", "a.map", "--game", "g", "--fgd", "a.fgd", "--json"));
    assert_tally(json_object_get(info, "textures"), "{\"found\":1,\"missing\":[\"absent\",\"gone\"]}");
    assert_tally(json_object_get(info, "models"), "{\"found\":1,\"missing\":[\"progs/bad.mdl\"]}");
    json_decref(info);
    assert_fails(ARGS(MAP_PROGRAM, "info", "a.map", "--game", "nowhere"), 1, "no such game folder");
}

Test(asset_folders, a_guest_lists_the_textures_and_the_host_logs_what_is_missing)
{
    save_game_with_links();
    save("g/a.wad", sample_wad(3, 0, ARGS("wall", "unused")));
    save_map("a.map", "", ARGS("wall", "gone", "GONE"), "");
    server_process server = server_start("--map", "a.map", "--game", "g");
    write_text("bot.scn", "player a\nselect class worldspawn\nset wad out/secret.wad\n");
    json_decref(run_json(ARGS(BOT_PROGRAM, "--connect", server.address, "bot.scn", "--json")));
    process bot = process_run(ARGS(BOT_PROGRAM, "--connect", server.address, "--list-textures"));
    cr_assert_eq(bot.status, 0, "%s", bot.err);
    cr_assert_str_eq(bot.out, "open\nunused\nwall\n");
    assert_logged(&server, "1 missing texture: gone");
    process_free(&bot);
    server_stop(&server);
}
