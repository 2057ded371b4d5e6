#include "shared/map/load.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

TestSuite(map, .timeout = 180, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define QUAKE " 0 0 0 1 1\n"
#define VALVE " [ 1 0 0 0 ] [ 0 -1 0 3.8147e-006 ] -0 1 1\n"

/// From -8 -16 -32 to 64 32 16.
#define OPEN_BRUSH(texture)                                                                    \
    "( -8 0 0 ) ( -8 1 0 ) ( -8 0 1 ) " texture "( 64 0 0 ) ( 64 0 1 ) ( 64 1 0 ) " texture    \
    "( 0 -16 0 ) ( 0 -16 1 ) ( 1 -16 0 ) " texture "( 0 32 0 ) ( 1 32 0 ) ( 0 32 1 ) " texture \
    "( 0 0 -32 ) ( 1 0 -32 ) ( 0 1 -32 ) " texture
#define BRUSH(texture) "{\n" OPEN_BRUSH(texture) "( 0 0 16 ) ( 0 1 16 ) ( 1 0 16 ) " texture "}\n"
#define ENTITY(name, body) "{\n\"classname\" \"" name "\"\n" body "}\n"
#define WORLD(body) ENTITY("worldspawn", body)
#define PLAIN_MAP WORLD(BRUSH("stone" QUAKE))

static ng_level *load(ng_map_info *info)
{
    ng_error error;
    ng_level *level = ng_level_load("a.map", info, &error);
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
    ng_map_info_free(&info);
    ng_level_destroy(level);
}

Test(map, dialects_and_oddities_of_real_files_are_read)
{
    const char *const sources[] = {
        PLAIN_MAP,
        WORLD(BRUSH("stone" VALVE)),
        WORLD(BRUSH("e1u1/stone 0 0 0 1 1 134217728 0 0\n")),
        WORLD(BRUSH("{char_0" QUAKE)),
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

Test(map, a_brush_with_no_volume_is_a_warning_with_its_line)
{
    write_text("a.map", WORLD(BRUSH("stone" QUAKE) "{\n" OPEN_BRUSH("stone" QUAKE) "}\n{\n}\n"));
    ng_map_info info;
    ng_level *level = load(&info);
    cr_assert(info.brushes == 3 && level->brushes.count == 1 && info.warnings.count == 2);
    assert_mentions(info.warnings.items[0], "a.map:11: this brush encloses no volume");
    ng_map_info_free(&info);
    ng_level_destroy(level);
}

Test(map, players_start_at_the_player_start_or_over_the_floor)
{
    write_text("a.map", PLAIN_MAP ENTITY("info_player_start", "\"origin\" \"8 4 40\"\n\"angle\" \"-90\"\n"));
    ng_level *level = load(NULL);
    assert_near(ng_point_vector(level->start_eye), ng_dv(8, 4, 62), 0);
    cr_assert_eq(ng_degrees(level->start_view.yaw), 270);
    ng_level_destroy(level);
    write_text("a.map", PLAIN_MAP);
    level = load(NULL);
    assert_near(ng_point_vector(level->start_eye), ng_dv(28, 8, 80), 2);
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
        {"{\n{\npatchDef2\n", "a.map:3: 'patchDef2' starts a curved patch"},
        {"versioninfo\n{", "VMF"},
    };
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        ng_error error;
        cr_assert_null(ng_level_parse("a.map", cases[i][0], NULL, &error));
        assert_mentions(error.message, cases[i][1]);
    }
}

Test(map, damaged_maps_are_read_or_refused_with_a_line)
{
    static const char whole[] = WORLD(BRUSH("stone" VALVE) BRUSH("*water" QUAKE));
    ng_random random = {.seed = 11};
    int refused = 0;
    for (int i = 0; i < 4000; i++) {
        char source[sizeof(whole)];
        memcpy(source, whole, sizeof(whole));
        for (int damage = 0; damage <= i % 3; damage++)
            source[random_below(&random, sizeof(whole) - 1)] =
                "{}()[]\"\\/;-.e0199 \n"[random_below(&random, 20)];
        ng_error error;
        ng_map_info info = {0};
        ng_level *level = ng_level_parse("a.map", source, &info, &error);
        CHECK(level != NULL || strncmp(error.message, "a.map:", 6) == 0, "%s", error.message);
        refused += level == NULL;
        ng_level_destroy(level);
        ng_map_info_free(&info);
    }
    cr_assert(refused > 1000 && refused < 3900, "%d", refused);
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
