// What each game makes of a brush, and what a map may cost to load.
#include "shared/map/load.h"
#include "shared/map/parse/curves.h"
#include "shared/map/parse/parse.h"
#include "tests/support/check.h"
#include "tests/support/maps.h"

TestSuite(solids, .timeout = TIME_LIMIT);

#define PLAIN(texture) "{\n" SLAB(texture " 0 0 0 1 1\n") "}\n"
#define FLAGGED(texture, flags) "{\n" SLAB(texture " 0 0 0 1 1 " flags " 0\n") "}\n"
#define VALVE(texture) "{\n" SLAB(texture " [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1\n") "}\n"
#define KEY(name, value) "\"" name "\" \"" value "\"\n"
#define HALF_LIFE WORLD(KEY("wad", "\\\\valve\\\\HalfLife.wad"))

enum {
    NO_MATTER = -1
};

typedef struct matter_case {
    int matter;
    const char *source;
} matter_case;

static ng_level *parse(const char *source)
{
    ng_error error;
    ng_level *level = ng_level_parse("a.map", ng_text_of(source), NULL, &error);
    CHECK(level != NULL, "%s", error.message);
    return level;
}

static void assert_matters(const matter_case *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        ng_level *level = parse(cases[i].source);
        const ng_brush *brush = level->brushes.count > 0 ? level->brushes.items : level->clips.items;
        cr_assert_leq(level->brushes.count + level->clips.count, 1, "case %zu", i);
        cr_assert_eq(brush != NULL ? (int)brush->matter : NO_MATTER, cases[i].matter, "case %zu", i);
        ng_level_destroy(level);
    }
}

Test(solids, clips_and_skies_stop_the_bodies_that_they_name)
{
    const matter_case cases[] = {
        {NG_MATTER_CLIP, WORLD(PLAIN("clip"))},
        {NG_MATTER_CLIP, WORLD(PLAIN("sky1"))},
        {NG_MATTER_CLIP, WORLD(VALVE("ClipHull2"))},
        {NG_MATTER_CLIP, ENTITY("func_wall", PLAIN("clip"))},
        {NO_MATTER, ENTITY("trigger_once", PLAIN("clip"))},
        {NG_MATTER_MONSTER_CLIP, ENTITY("func_monsterclip", VALVE("AAATRIGGER"))},
        {NG_MATTER_CLIP, WORLD(FLAGGED("e1u1/clip", "196608 0"))},
        {NG_MATTER_PLAYER_CLIP, WORLD(FLAGGED("e1u1/clip", "65536 0"))},
        {NG_MATTER_MONSTER_CLIP, WORLD(FLAGGED("e1u1/stone", "131072 0"))},
        {NG_MATTER_MONSTER_CLIP, WORLD(PLAIN("e1u1/clip_mon"))},
        {NG_MATTER_CLIP, WORLD(FLAGGED("e1u1/clouds", "0 4"))},
        {NG_MATTER_CLIP, WORLD(FLAGGED("common/weapclip", "0 0"))},
        {NG_MATTER_MONSTER_CLIP, WORLD(FLAGGED("common/botclip", "0 0"))},
        {NG_MATTER_CLIP, WORLD(FLAGGED("Skies/dusk", "0 0"))},
        {NG_MATTER_CLIP, "Version 2\n" WORLD(DOOM_SLAB("\"textures/skies/red/dusk\""))},
        {NG_MATTER_PLAYER_CLIP, "Version 2\n" WORLD(DOOM_SLAB("\"textures/common/player_clip\""))},
        {NO_MATTER, "Version 2\n" WORLD(DOOM_SLAB("\"textures/common/moveable_clip\""))},
        {NG_MATTER_MONSTER_CLIP, VMF(VMF_SLAB("TOOLS/TOOLSNPCCLIP", ""), "")},
        {NG_MATTER_CLIP, VMF(VMF_SLAB("TOOLS/TOOLSINVISIBLE", ""), "")},
        {NO_MATTER, VMF("hidden\n{\n" VMF_SLAB("TOOLS/TOOLSCLIP", "") "}\n", "")},
    };
    assert_matters(cases, NG_COUNT(cases));
}

Test(solids, half_life_has_contents_and_passable_entities_but_a_quake_key_door_is_solid)
{
    const matter_case cases[] = {
        {NG_MATTER_LIQUID, WORLD(VALVE("CONTENTWATER"))},
        {NO_MATTER, WORLD(VALVE("contentempty"))},
        {NG_MATTER_SOLID, WORLD(VALVE("NULL"))},
        {NG_MATTER_SOLID, WORLD(PLAIN("skip"))},
        {NO_MATTER, WORLD(PLAIN("e1u1/skip"))},
        {NO_MATTER, ENTITY("func_detail", KEY("zhlt_noclip", "1") VALVE("stone"))},
        {NG_MATTER_SOLID, ENTITY("func_detail", KEY("zhlt_noclip", "0") VALVE("stone"))},
        {NO_MATTER, HALF_LIFE ENTITY("func_door", KEY("spawnflags", "264") VALVE("stone"))},
        {NO_MATTER,
         "// Game: Half-Life\n" ENTITY("func_door_rotating", KEY("spawnflags", "8") VALVE("stone"))},
        {NG_MATTER_SOLID, HALF_LIFE ENTITY("func_door", KEY("spawnflags", "256") VALVE("stone"))},
        {NG_MATTER_SOLID,
         WORLD(KEY("wad", "base.wad")) ENTITY("func_door", KEY("spawnflags", "8") VALVE("stone"))},
        {NG_MATTER_SOLID, ENTITY("func_door", KEY("spawnflags", "8") FLAGGED("e1u1/stone", "0 0"))},
        {NG_MATTER_LIQUID, ENTITY("func_door", KEY("skin", "-3") VALVE("stone"))},
        {NO_MATTER, ENTITY("func_door", KEY("skin", "-1") VALVE("stone"))},
    };
    assert_matters(cases, NG_COUNT(cases));
}

#define LAYER(id, more) KEY("_tb_type", "_tb_layer") KEY("_tb_id", id) more
#define GROUP(id, more) ENTITY("func_group", KEY("_tb_type", "_tb_group") KEY("_tb_id", id) more)
#define OMIT KEY("_tb_layer_omit_from_export", "1")

Test(solids, an_omitted_layer_takes_all_that_is_in_it_and_a_hidden_one_takes_nothing)
{
    const matter_case cases[] = {
        {NO_MATTER, WORLD("") ENTITY("func_group", LAYER("1", OMIT PLAIN("stone")))},
        {NG_MATTER_SOLID,
         WORLD("") ENTITY("func_group", LAYER("1", KEY("_tb_layer_hidden", "1") PLAIN("stone")))},
        {NO_MATTER,
         WORLD("") ENTITY("func_wall", KEY("_tb_group", "3") PLAIN("stone")) GROUP("3", KEY("_tb_group", "2"))
             GROUP("2", KEY("_tb_layer", "1")) ENTITY("func_group", LAYER("1", OMIT))},
        {NG_MATTER_SOLID,
         WORLD("") ENTITY("func_group", LAYER("1", OMIT)) ENTITY("func_wall", PLAIN("stone"))},
        {NO_MATTER, WORLD(OMIT) ENTITY("func_wall", PLAIN("stone"))},
        {NG_MATTER_SOLID, WORLD(OMIT) ENTITY("func_group", LAYER("1", PLAIN("stone")))},
        {NG_MATTER_SOLID,
         WORLD(OMIT) GROUP("2", KEY("_tb_group", "3") PLAIN("stone")) GROUP("3", KEY("_tb_group", "2"))},
    };
    assert_matters(cases, NG_COUNT(cases));
}

Test(solids, a_point_entity_in_an_omitted_layer_keeps_its_number)
{
    ng_level *level = parse(WORLD("") ENTITY("func_group", LAYER("1", OMIT)) ENTITY(
        "light", KEY("_tb_layer", "1") LIGHT_ORIGIN) ENTITY("a", LIGHT_ORIGIN));
    cr_assert(level->initial_props.count == 2 && level->initial_props.items[1].entity == 4);
    ng_level_destroy(level);
}

Test(solids, a_doom_3_patch_turns_about_its_entitys_origin_and_is_not_moved_by_it)
{
#define ARCH_IN(keys) "Version 2\n" ENTITY("func_static", KEY("origin", "500 0 30") keys ARCH("\"a\""))
    const char *const maps[] = {ARCH_IN(KEY("rotation", "0 1 0 -1 0 0 0 0 1")), ARCH_IN(KEY("angle", "90"))};
    for (size_t i = 0; i < NG_COUNT(maps); i++) {
        ng_level *level = parse(maps[i]);
        assert_near(ng_level_bounds(level).low, ng_dv(436, 100, 0), 0.1);
        assert_near(ng_level_bounds(level).high, ng_dv(564, 300, 50), 0.1);
        ng_level_destroy(level);
    }
}

Test(solids, a_quote_after_a_backslash_ends_a_value_only_where_the_map_can_go_on)
{
    const char *const cases[][2] = {
        {WORLD(KEY("a", "he said\n\\\"go\\\"\nand went") KEY("b", "c")), "he said\n\\\"go\\\"\nand went"},
        {WORLD(KEY("a", "\\\"go\\\"\r\n") KEY("b", "c")), "\\\"go\\\"\r\n"},
        {WORLD(KEY("a", "\\\"\n// \\\"\n\\\"x") KEY("b", "c")), "\\\"\n// \\\"\n\\\"x"},
        {WORLD(KEY("a", "c:\\") "// why\n" KEY("b", "c")), "c:\\"},
        {WORLD(KEY("b", "c") KEY("a", "c:\\") PLAIN("stone")), "c:\\"},
        {VMF(KEY("b", "c") KEY("a", "c:\\") VMF_SLAB("brick", ""), ""), "c:\\"},
    };
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        ng_map map;
        ng_error error;
        CHECK(ng_map_parse(&map, "a.map", ng_text_of(cases[i][0]), &error), "case %zu: %s", i, error.message);
        cr_assert(ng_text_is(ng_map_find_key(&map, map.entities.items, "a")->value, cases[i][1]), "case %zu",
                  i);
        cr_assert(ng_text_is(ng_map_value(&map, map.entities.items, "b"), "c"), "case %zu", i);
        ng_map_free(&map);
    }
}

Test(solids, a_level_patch_has_its_top_at_its_own_height_whichever_way_it_faces)
{
#define ROW(x, y) "( ( " x " -" y " 32 0 0 ) ( " x " 0 32 0 0 ) ( " x " " y " 32 0 0 ) )\n"
#define SHEET(first, last)                                                                                  \
    WORLD("{\npatchDef2\n{\na/b\n( 3 3 0 0 0 )\n(\n" ROW(first, "9") ROW("0", "9") ROW(last, "9") ")\n}\n}" \
                                                                                                  "\n")
    const char *const maps[] = {SHEET("-9", "9"), SHEET("9", "-9")};
    for (size_t i = 0; i < NG_COUNT(maps); i++) {
        ng_level *level = parse(maps[i]);
        cr_assert_eq(ng_level_trace(level, (ng_ray){ng_dv(1, 2, 100), ng_dv(0, 0, -1)}, 500, false), 68);
        ng_level_destroy(level);
    }
}

static void assert_refused(ng_buffer *text, const char *message)
{
    ng_error error;
    cr_assert_null(ng_level_parse("a.map", ng_buffer_text(text), NULL, &error));
    assert_mentions(error.message, message);
    free(text->items);
}

/// With every piece as curved as can be.
static void add_crumpled_patch(ng_buffer *text, int size)
{
    ng_buffer_print(text, "{\npatchDef2\n{\na/b\n( %d %d 0 0 0 )\n(\n", size, size);
    for (int i = 0; i < size * size; i++)
        ng_buffer_print(text, "%s( %d %d %d 0 0 )%s", i % size == 0 ? "( " : "", i / size * 64, i % size * 64,
                        (i / size % 2 + i % size % 2) * 500, (i + 1) % size == 0 ? " )\n" : " ");
    ng_buffer_print(text, ")\n}\n}\n");
}

Test(solids, a_patch_is_cut_at_most_8_times_a_piece_and_256_times_in_all)
{
    const size_t cases[][2] = {{3, 8}, {65, 256}, {255, 254}};
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        ng_buffer text = {0};
        ng_buffer_print(&text, "{\n");
        add_crumpled_patch(&text, (int)cases[i][0]);
        ng_buffer_print(&text, "}\n");
        ng_map map;
        ng_error error;
        CHECK(ng_map_parse(&map, "a.map", ng_buffer_text(&text), &error), "%s", error.message);
        cr_assert_eq(ng_patch_triangle_count(&map, map.patches.items), 2 * cases[i][1] * cases[i][1]);
        ng_map_free(&map);
        free(text.items);
    }
}

Test(solids, too_many_triangles_are_refused_in_patches_and_in_displacements)
{
    ng_buffer patches = {0};
    ng_buffer_print(&patches, "{\n");
    for (int i = 0; i < 16; i++)
        add_crumpled_patch(&patches, 65);
    ng_buffer_print(&patches, "}\n");
    assert_refused(&patches, "a.map:1: the map has more than the limit of 2000000 brushes and triangles");
    ng_buffer terrain = {0};
    ng_buffer_print(&terrain, "world\n{\n");
    for (int i = 0; i < 5000; i++)
        ng_buffer_print(&terrain, "solid { side { dispinfo { \"power\" \"4\" } } }\n");
    assert_refused(&terrain, "a.map:3909: the map has more than the limit of 2000000");
}

Test(solids, a_class_past_the_limit_of_kinds_is_refused_by_name)
{
    ng_level *empty = parse(ENTITY("func_group", ""));
    ng_buffer text = {0};
    const size_t built_in = (size_t)ng_level_find_kind(empty, ng_text_of(NG_OTHER_CLASS)); // which gives way
    for (size_t i = built_in; i < NG_MAX_KINDS; i++)
        ng_buffer_print(&text, "{ \"classname\" \"c%zu\" \"origin\" \"0 0 0\" }\n", i);
    ng_level *full = parse(text.items);
    cr_assert_eq(full->initial_props.count, NG_MAX_KINDS - built_in);
    ng_buffer_print(&text, ENTITY("straw", LIGHT_ORIGIN));
    assert_refused(&text, "the class 'straw' takes the catalogue past its limit of 65535 kinds");
    ng_level_destroy(full);
    ng_level_destroy(empty);
}
