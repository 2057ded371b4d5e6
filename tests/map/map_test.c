#include "shared/map/load.h"
#include "tests/fuzz/targets.h"
#include "tests/support/check.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"

TestSuite(map, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define QUAKE " 0 0 0 1 1\n"
#define VALVE " [ 1 0 0 0 ] [ 0 -1 0 3.8147e-006 ] -0 1 1\n"

/// From -8 -16 -32 to 64 32 16.
#define OPEN_BRUSH(texture)                                                                    \
    "( -8 0 0 ) ( -8 1 0 ) ( -8 0 1 ) " texture "( 64 0 0 ) ( 64 0 1 ) ( 64 1 0 ) " texture    \
    "( 0 -16 0 ) ( 0 -16 1 ) ( 1 -16 0 ) " texture "( 0 32 0 ) ( 1 32 0 ) ( 0 32 1 ) " texture \
    "( 0 0 -32 ) ( 1 0 -32 ) ( 0 1 -32 ) " texture
#define BRUSH(texture) "{\n" OPEN_BRUSH(texture) "( 0 0 16 ) ( 0 1 16 ) ( 1 0 16 ) " texture "}\n"
#define PLAIN_MAP WORLD(BRUSH("stone" QUAKE))

static ng_level *load(ng_map_info *info)
{
    ng_error error;
    ng_level *level = ng_level_load((ng_level_files){"a.map"}, info, &error);
    CHECK(level != NULL, "%s", error.message);
    return level;
}

static void assert_reads_as_one_brush(const char *bytes, size_t size)
{
    write_bytes("a.map", bytes, size);
    ng_map_info info;
    ng_level *level = load(&info);
    cr_assert(info.entities == 1 && info.brushes == 1 && info.warnings.count == 0 &&
              level->brushes.count == 1);
    assert_near(info.bounds.low, ng_dv(-8, -16, -32), 0);
    assert_near(info.bounds.high, ng_dv(64, 32, 16), 0);
    ng_warnings_free(&info.warnings);
    ng_level_destroy(level);
}

Test(map, dialects_and_oddities_of_real_files_are_read)
{
    const char *const sources[] = {
        PLAIN_MAP,
        WORLD(BRUSH("stone" VALVE)),
        WORLD(BRUSH("e1u1/stone 0 0 0 1 1 134217728 0 0\n")),
        WORLD(BRUSH("{char_0" QUAKE)),
        "/* two\nlines */ " WORLD(
            "\"wad\" \"c:\\q\\\" // my \"wads\"\n\"a\" \"d:\\\" \"b\" \"\\\"x\\\" \"\n" BRUSH("stone" QUAKE)),
        WORLD("\"message\" \"two\nlines\"\n" BRUSH("stone 0 0 -nan(ind) 1 1 0 0 0 255 255 255\n")),
        WORLD(BRUSH("\"two words\"" VALVE)),
        WORLD(BRUSH("sign(2) 0 0 0 nan -1.#IND //TX1\n")),
        "// Game: Quake\n; QuArK\n" WORLD("// brush 0\n" BRUSH("stone" QUAKE)) "// no newline",
        WORLD("\"wad\" \"C:\\quake\\\"\n\"message \" \"a \\\"}\\\" \x1B\xE9 // {\"\n" BRUSH("stone" QUAKE)),
        WORLD("{\n" OPEN_BRUSH("a" QUAKE) OPEN_BRUSH("b" QUAKE) "(0 0 16)(0 1 16)(1 0 16) c" QUAKE "}"),
    };
    for (size_t i = 0; i < NG_COUNT(sources); i++)
        assert_reads_as_one_brush(sources[i], strlen(sources[i]));
}

/// With a byte-order mark, the given line ending, and `wide` bytes to a character.
static void assert_encoding_reads(const char *mark, const char *line_end, bool wide, bool big_endian)
{
    ng_bytes bytes = {0};
    ng_bytes_append(&bytes, mark, strlen(mark));
    for (const char *next = "// a comment\n" PLAIN_MAP; *next != '\0'; next++) {
        const char single[] = {*next, '\0'};
        for (const char *c = *next == '\n' ? line_end : single; *c != '\0'; c++)
            ng_bytes_append(&bytes, (const char[]){'\0', *c, '\0'} + !big_endian, wide ? 2 : 1);
    }
    assert_reads_as_one_brush((const char *)bytes.items, bytes.count);
    free(bytes.items);
}

Test(map, any_line_ending_and_encoding_reads_the_same)
{
    assert_encoding_reads("", "\r\n", false, false);
    assert_encoding_reads("", "\r", false, false);
    assert_encoding_reads("\xEF\xBB\xBF", " \t\n\n", false, false);
    assert_encoding_reads("\xFF\xFE", "\r\n", true, false);
    assert_encoding_reads("\xFE\xFF", "\n", true, true);
}

Test(map, only_what_a_player_would_call_solid_stops_a_ray)
{
    const struct {
        const char *source;
        bool is_solid, is_drawn;
    } cases[] = {
        {ENTITY("func_door", BRUSH("stone" QUAKE)), true, true},
        {WORLD(BRUSH("{grate" QUAKE)), true, true},
        {WORLD(BRUSH("eclipse" QUAKE)), true, true},
        {WORLD(BRUSH("*WATER0" QUAKE)), false, true},
        {WORLD(BRUSH("e1u1/pond 0 0 0 1 1 32 0 0\n")), false, true},
        {WORLD(BRUSH("CLIP" QUAKE)), false, false},
        {WORLD(BRUSH("sky4" QUAKE)), false, false},
        {WORLD(BRUSH("hint" QUAKE)), false, false},
        {ENTITY("Trigger_Once", BRUSH("stone" QUAKE)), false, false},
        {ENTITY("func_illusionary", BRUSH("stone" QUAKE)), false, false},
        {WORLD(BRUSH("common/caulk 0 0 0 1 1 0 4 0\n")), true, true},
        {WORLD(BRUSH("Common/WeapClip" QUAKE)), false, false},
        {WORLD(BRUSH("common/nodraw" QUAKE)), false, false},
        {WORLD(BRUSH("liquids/pool" QUAKE)), false, true},
        {WORLD(BRUSH("e1u1/water_pipe 0 0 0 1 1 1 0 0\n")), true, true},
        {ENTITY("func_static", "\"solid\" \"0\"\n" BRUSH("stone" QUAKE)), false, false},
    };
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        write_text("a.map", cases[i].source);
        ng_level *level = load(NULL);
        const double fall = ng_level_trace(level, (ng_ray){ng_dv(0, 0, 100), ng_dv(0, 0, -1)}, 500, false);
        cr_assert(fall == (cases[i].is_solid ? 84 : 500) && level->brushes.count == cases[i].is_drawn,
                  "case %zu", i);
        ng_level_destroy(level);
    }
}

/// The height of whatever is under this point.
static double ground_of(const char *source, double x, double y)
{
    write_text("a.map", source);
    ng_level *level = load(NULL);
    const double fall = ng_level_trace(level, (ng_ray){ng_dv(x, y, 500), ng_dv(0, 0, -1)}, 1000, false);
    ng_level_destroy(level);
    return 500 - fall;
}

#define NO_GROUND (-500)

Test(map, each_dialect_is_known_by_its_content_alone)
{
    for (size_t i = 0; i < NG_COUNT(sample_maps); i++) {
        cr_assert_eq(ground_of(sample_maps[i].text, 0, 0), 0);
        ng_map_info info;
        ng_level *level = load(&info);
        cr_assert(info.dialect == sample_maps[i].dialect && info.entities == 2 && info.brushes == 1 &&
                      level->initial_props.count == 1 && info.warnings.count == 0,
                  "dialect %zu", i);
        assert_near(info.bounds.low, ng_dv(-256, -256, -16), 0);
        ng_level_destroy(level);
    }
}

Test(map, sources_tools_and_hidden_solids_are_not_walls)
{
#define FUNC_BRUSH(solidity) \
    "entity\n{\n\"classname\" \"func_brush\"\n\"Solidity\" \"" solidity "\"\n" VMF_SLAB("brick", "") "}\n"
    cr_assert_eq(ground_of(VMF(VMF_SLAB("TOOLS/TOOLSNODRAW", ""), ""), 0, 0), 0);
    cr_assert_eq(ground_of(VMF("", FUNC_BRUSH("2")), 0, 0), 0);
    const char *const open[] = {VMF(VMF_SLAB("TOOLS/TOOLSSKYBOX", ""), ""),
                                VMF(VMF_SLAB("tools/toolsplayerclip", ""), ""),
                                VMF("hidden\n{\n" VMF_SLAB("brick", "") "}\n", ""),
                                VMF("", "hidden\n{\n" FUNC_BRUSH("2") "}\n"), VMF("", FUNC_BRUSH("1"))};
    for (size_t i = 0; i < NG_COUNT(open); i++)
        cr_assert_eq(ground_of(open[i], 0, 0), NO_GROUND, "case %zu", i);
}

Test(map, a_doom_3_entitys_brushes_follow_its_origin_and_its_turn)
{
#define TURNED(keys) "Version 2\n" ENTITY("func_static", "\"origin\" \"1000 0 30\"\n" keys DOOM_SLAB("\"a\""))
    // The slab reaches 64 along its own y, and 256 the other way.
    const char *const maps[] = {TURNED("\"angle\" \"90\"\n"),
                                TURNED("\"rotation\" \"0 1 0 -1 0 0 0 0 1\"\n")};
    for (size_t i = 0; i < NG_COUNT(maps); i++)
        cr_assert(ground_of(maps[i], 1250, 0) == 30 && ground_of(maps[i], 940, 0) == 30 &&
                  ground_of(maps[i], 930, 0) == NO_GROUND);
}

Test(map, a_patch_is_solid_within_a_unit_of_its_curve)
{
    for (int x = 601; x < 800; x += 7) {
        const double along = (x - 600) / 200.0;
        cr_assert_float_eq(ground_of(WORLD(ARCH("base/arch")), x, 13), 200 * along * (1 - along), 1, "at %d",
                           x);
    }
    cr_assert_eq(ground_of(WORLD(ARCH("common/clip")), 700, 0), NO_GROUND);
}

#define ROWS(name, first, second, third) \
    name "\n{\n\"row0\" \"" first "\"\n\"row1\" \"" second "\"\n\"row2\" \"" third "\"\n}\n"
#define UP "0 0 1 0 0 1 0 0 1"
#define TERRAIN                                                                                             \
    VMF(VMF_SLAB(                                                                                           \
            "grass",                                                                                        \
            "dispinfo\n{\n\"power\" \"1\"\n\"startposition\" \"[256 -256 0]\"\n\"elevation\" \"2\"\n" ROWS( \
                "normals", UP, UP, UP) ROWS("distances", "0 10 0", "30 80 0", "0 0 0")                      \
                ROWS("offsets", "-1.#IND -nan(ind)", "", "0 0 0 0 0 0 0 0 -50") "}\n"),                     \
        "")

Test(map, a_displacement_takes_the_place_of_its_brush)
{
    // Clockwise from above, its rows run from the start towards -x, and its columns towards +y.
    const double cases[][3] = {{0, 0, 82},      {0, -256, 32},    {256, 0, 12},
                               {128, -128, 42}, {-128, -128, 42}, {-256, 256, -48}};
    for (size_t i = 0; i < NG_COUNT(cases); i++)
        cr_assert_float_eq(ground_of(TERRAIN, cases[i][0] * 0.9999, cases[i][1] * 0.9999), cases[i][2], 0.02,
                           "case %zu", i);
}

Test(map, what_cannot_be_shown_is_a_warning_with_its_line)
{
#define POINT(name, key, value) \
    "entity\n{\n\"classname\" \"" name "\"\n\"" key "\" \"" value "\"\n" LIGHT_ORIGIN "}\n"
    write_text("a.map",
               VMF("",
                   POINT("func_instance", "file", "gone.vmf") POINT("prop_static", "model", "a.mdl")
                       POINT("func_instance", "file",
                             "GONE.VMF") "entity\n{\n\"classname\" \"light\"\n\"origin\" \"1,5 0 0\"\n}\n"));
    ng_map_info info;
    ng_level *level = load(&info);
    cr_assert(level->initial_props.count == 3 && info.warnings.count == 2);
    assert_mentions(info.warnings.items[0], "a.map:10: the instance 'gone.vmf' is not loaded");
    assert_mentions(info.warnings.items[1], "a.map:28: this entity is not shown");
    ng_warnings_free(&info.warnings);
    ng_level_destroy(level);
}

Test(map, past_a_limit_it_is_refused)
{
    const char *const cases[][3] = {
        {"world\n{\n", "a\n{\n", "deeper than the limit of 64"},
        {"{\n{\n", "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) a 0 0 0 1 1\n",
         "a.map:2: this brush has more than the limit of 512 faces"},
        {"{\n{\npatchDef2\n{\na\n( 99999 3 0 0 0 )", "", "a.map:6: a patch has from 1 to the limit of 255"}};
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        ng_buffer text = {0};
        for (int part = 0; part < 1000; part++)
            ng_buffer_add(&text, ng_text_of(cases[i][part > 0]));
        ng_error error;
        cr_assert_null(ng_level_parse("a.map", ng_buffer_text(&text), NULL, &error));
        assert_mentions(error.message, cases[i][2]);
        free(text.items);
    }
}

Test(map, a_brush_with_no_volume_is_a_warning_with_its_line)
{
    write_text("a.map", WORLD(BRUSH("stone" QUAKE) "{\n" OPEN_BRUSH("stone" QUAKE) "}\n{\n}\n"));
    ng_map_info info;
    ng_level *level = load(&info);
    cr_assert(info.brushes == 3 && level->brushes.count == 1 && info.warnings.count == 2);
    assert_mentions(info.warnings.items[0], "a.map:11: this brush encloses no volume");
    ng_warnings_free(&info.warnings);
    ng_level_destroy(level);
}

Test(map, players_start_at_the_player_start_or_else_with_the_map_in_view)
{
    write_text("a.map", PLAIN_MAP ENTITY("info_player_start", "\"origin\" \"8 4 40\"\n\"angle\" \"-90\"\n"));
    ng_level *level = load(NULL);
    assert_near(ng_point_vector(level->start_eye), ng_dv(8, 4, 62), 0);
    cr_assert_eq(ng_degrees(level->start_view.yaw), 270);
    ng_level_destroy(level);
    write_text("a.map", PLAIN_MAP);
    level = load(NULL);
    const ng_ray sight = {ng_point_vector(level->start_eye), ng_view_basis(level->start_view).axis[0]};
    const double distance = ng_level_trace(level, sight, 1000, false);
    cr_assert(distance > 16 && distance < 200, "%g", distance);
    ng_level_destroy(level);
}

Test(map, a_fault_is_named_with_its_line)
{
    const char *const cases[][2] = {
        {"", "a.map:1: the map is empty"},
        {"hello", "a.map:1: expected the '{'"},
        {"{\n\"classname\" \"world\n}", "a.map:2: a closing quote is missing"},
        {"{\n\"classname\"\n}", "a.map:3: expected the key's value"},
        {"{\n{\n( 0 0 zero )", "a.map:3: expected a coordinate, but found 'zero'"},
        {"{\n{\n( 0 0 1e30 )", "a.map:3: a coordinate is beyond"},
        {WORLD(BRUSH("stone 0 0 0 1\n")), "a.map:5: expected a number of the texture's alignment"},
        {"{\n" BRUSH("stone" QUAKE), "the file ends early"},
        {"{\n{\nterrainDef\n", "a.map:3: expected a face, brushDef"},
        {"{\n{\npatchDef2\n{\n", "a.map:5: the file ends early"},
        {"versioninfo\n{\n", "a.map:3: the file ends early; the block that opens on line 2"},
        {"world\n{\norigin\" \"0 0 0\"\n}", "a.map:3: expected a key and its value in quotes"},
        {"/* a\n*/ /* b\n{\n}", "a.map:2: expected the '{'"},
        {"versioninfo\n{\n}\n", "a.map:1: the map is empty"},
        {"world\r{\rsolid\r{\rside\r{\r\"plane\" \"(0 0 0) (1 x 0)\"",
         "a.map:7: expected a coordinate, but found 'x'"},
        {"IBSP.", "a.map:1: this is a binary file, a compiled .bsp"},
    };
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        ng_error error;
        cr_assert_null(ng_level_parse("a.map", ng_text_of(cases[i][0]), NULL, &error));
        assert_mentions(error.message, cases[i][1]);
    }
}

static size_t count_read_after_damage(const char *whole, int (*target)(const uint8_t *, size_t),
                                      ng_random *random)
{
    const size_t before = fuzz_inputs_read;
    for (int i = 0; i < 400; i++) {
        char *source = ng_text_copy(ng_text_of(whole));
        for (int damage = 0; damage <= i % 3; damage++)
            source[random_below(random, strlen(whole))] = "{}()[]\"\\/;-.e0199 \n@"[random_below(random, 21)];
        target((const uint8_t *)source, i % 10 == 0 ? random_below(random, strlen(whole)) : strlen(whole));
        free(source);
    }
    return fuzz_inputs_read - before;
}

Test(map, damaged_files_are_refused_with_a_line_or_else_read_and_exported_whole)
{
    ng_random random = {.seed = 11};
    for (size_t i = 0; i <= NG_COUNT(sample_maps) + 1; i++) {
        const char *others[] = {TERRAIN, sample_fgd};
        const char *whole =
            i < NG_COUNT(sample_maps) ? sample_maps[i].text : others[i - NG_COUNT(sample_maps)];
        const size_t read =
            count_read_after_damage(whole, whole == sample_fgd ? fuzz_fgd : fuzz_map, &random);
        cr_assert(read > 20 && read < 390, "file %zu: %zu were read", i, read);
    }
}

Test(map, the_tool_reports_and_places)
{
    write_text("a.map", PLAIN_MAP);
    process info = process_start(ARGS(MAP_PROGRAM, "info", "a.map", "--json"));
    json_t *report = process_json(&info);
    char *bounds = json_dumps(json_object_get(report, "bounds"), 0);
    cr_assert_str_eq(bounds, "[[-8, -16, -32], [64, 32, 16]]");
    cr_assert_eq(json_integer_value(json_object_get(report, "brushes")), 1);
    free(bounds);
    json_decref(report);

    write_text("stdin", "20.5 0 90 0 0 -5 4 4 4 30\r\n\n900 0 0 1 0 0 4 4 4 0\n1 2 3\n");
    process place = process_run(ARGS(MAP_PROGRAM, "place", "a.map"));
    cr_assert_str_eq(place.out, "{\"placed\": true, \"position\": [20.5, 0, 20]}\n"
                                "{\"placed\": false, \"reason\": \"no floor within reach\"}\n");
    assert_mentions(place.err, "stdin:4: a query is ten numbers");
    cr_assert_eq(place.status, 1);
    process_free(&place);
}
