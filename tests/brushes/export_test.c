// Which bytes of a map an edit of its brushes changes, and where the brushes go.
#include "shared/export/export_file.h"
#include "shared/map/export/export.h"
#include "shared/map/export/export_match.h"
#include "shared/map/load.h"
#include "shared/map/parse/parse.h"
#include "tests/support/check.h"
#include "tests/support/editing.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"

TestSuite(solid_export, .init = enter_scratch_folder, .fini = leave_scratch_folder, .timeout = TIME_LIMIT);

#define SOLID(number) ((ng_id){NG_BRUSH_CREATOR, number})
#define STONE "stone 0 0 0 1 1\n"
#define BRUSH(rest) "{\n" SLAB(rest) "}\n"
#define FLOOR BRUSH(STONE)
#define UP ((ng_plane){{{0, 0, 1}}, 0})

static editing start(const char *map, ng_id selected)
{
    editing e = editing_start(map, NULL);
    editing_select(&e, (ng_ids){&selected, ng_id_is_set(selected)});
    return e;
}

#define RUN(e, type, words) \
    cr_assert_eq(editing_command(e, NG_ACTION_##type, "%s", words), NG_REFUSED_NOTHING)
#define A_BOX "0 2 8 0 0 0 32 32 32 drawn"
#define ACROSS_X "64 0 0 64 0 1 64 1 0" // a cut that keeps what is west of x = 64 in the brush's place

static void drag(editing *e, ng_brush_drag how)
{
    cr_assert_eq(editing_drag(e, &how), NG_REFUSED_NOTHING);
}

static void drag_face(editing *e, ng_plane plane, double distance)
{
    drag(e, (ng_brush_drag){NG_GRAB_FACE, .plane = plane,
                            .affine = ng_affine_move(ng_scale(plane.normal, distance))});
}

static void drag_corner(editing *e, ng_dvec corner, ng_dvec shift)
{
    drag(e, (ng_brush_drag){NG_GRAB_CORNER, .corners = {corner}, .corner_count = 1,
                            .affine = ng_affine_move(shift)});
}

static void drag_whole(editing *e, ng_affine affine)
{
    drag(e, (ng_brush_drag){NG_GRAB_WHOLE, .locks = true, .affine = affine});
}

static void assert_export(editing *e, const char *expected)
{
    char *text = editing_finish(e);
    cr_assert_str_eq(text, expected, "the export is:\n%s", text);
    free(text);
}

/// That the export is the map with the first `old` replaced.
static void assert_change(editing *e, const char *map, const char *old, const char *now)
{
    const char *at = strstr(map, old);
    cr_assert_not_null(at);
    ng_buffer expected = {0};
    ng_buffer_print(&expected, "%.*s%s%s", (int)(at - map), map, now, at + strlen(old));
    assert_export(e, expected.items);
    free(expected.items);
}

static ng_map parsed(const char *text)
{
    ng_map map;
    ng_error error;
    cr_assert(ng_map_parse(&map, "", ng_text_of(text), &error), "%s", error.message);
    return map;
}

/// How many solids each entity of the export has, as in "1 0 2". It frees the editing.
static void assert_solids(editing *e, const char *counts, const char *part)
{
    char *text = editing_finish(e);
    ng_map map = parsed(text);
    ng_buffer found = {0};
    NG_EACH (const ng_map_entity, entity, map.entities)
        ng_buffer_print(&found, "%s%u", found.count > 0 ? " " : "",
                        entity->brushes.count + entity->patches.count);
    cr_assert_str_eq(found.items, counts, "%s in\n%s", found.items, text);
    assert_mentions(text, part);
    free(found.items);
    ng_map_free(&map);
    free(text);
}

Test(solid_export, a_dragged_face_changes_only_its_plane_and_its_way_back_nothing)
{
    for (size_t i = 0; i < NG_COUNT(sample_maps); i++) {
        const char *map = sample_maps[i].text;
        editing e = start(map, SOLID(1));
        drag_face(&e, UP, 8);
        if (i == NG_DOOM_3)
            assert_change(&e, map, "( 0 0 1 0 )", "( 0 0 1 -8 )");
        else if (i == NG_VMF)
            assert_change(&e, map, "(0 0 0) (0 1 0) (1 0 0)", "(0 0 8) (0 1 8) (1 0 8)");
        else
            assert_change(&e, map, "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 )", "( 0 0 8 ) ( 0 1 8 ) ( 1 0 8 )");

        e = start(map, SOLID(1));
        drag_face(&e, UP, 8);
        drag_face(&e, (ng_plane){UP.normal, 8}, -8);
        if (i != NG_VALVE_220 && i != NG_QUAKE_2_VALVE_220) { // whose walls' axes would be fitted anew
            drag_corner(&e, ng_dv(256, -256, 0), ng_dv(9, -7, 20));
            drag_corner(&e, ng_dv(265, -263, 20), ng_dv(-9, 7, -20));
        }
        for (int turn = 0; turn < 12; turn++)
            drag_whole(&e, ng_affine_turn(ng_dv(3, 5, 0), ng_unit_axis(2), 30));
        RUN(&e, MIRROR, "0");
        RUN(&e, MIRROR, "0");
        cr_assert_neq(e.world->props.count, e.level->initial_props.count);
        assert_export(&e, map);
    }
}

Test(solid_export, a_painted_face_changes_only_its_name_and_keeps_its_odd_numbers)
{
    static const char map[] = WORLD(
        "{\r\n" SLAB("stone\t-0  1e1 0 0 1.000 // mine\r\n") "( 0 0 99 ) ( 0 1 99 ) ( 1 0 99 ) " STONE "}\n");
    editing e = start(map, SOLID(1));
    RUN(&e, PAINT, "4294967294:1 1 oak");
    assert_change(&e, map, "stone", "oak");
}

Test(solid_export, a_face_that_has_gone_or_never_touched_the_brush_is_removed_and_a_new_one_is_added)
{
    editing e = start(WORLD("{\n" SLAB(STONE) "( 0 0 4 ) ( 0 1 4 ) ( 1 0 4 ) " STONE "}\n"), SOLID(1));
    RUN(&e, TRIM, ACROSS_X);
    assert_change(&e, WORLD(FLOOR),
                  "( 256 0 0 ) ( 256 0 1 ) ( 256 1 0 ) " STONE "( 0 -256 0 ) ( 0 -256 1 ) ( 1 -256 0 ) " STONE
                  "( 0 256 0 ) ( 1 256 0 ) ( 0 256 1 ) " STONE "( 0 0 -16 ) ( 1 0 -16 ) ( 0 1 -16 ) " STONE,
                  "( 0 -256 0 ) ( 0 -256 1 ) ( 1 -256 0 ) " STONE "( 0 256 0 ) ( 1 256 0 ) ( 0 256 1 ) " STONE
                  "( 0 0 -16 ) ( 1 0 -16 ) ( 0 1 -16 ) " STONE "( 64 0 0 ) ( 64 0 1 ) ( 64 1 0 ) " STONE);
}

Test(solid_export, a_deleted_solid_takes_its_number_and_no_other_comment)
{
    editing e = start(WORLD("// brush 0\r\n" FLOOR "// the roof\n" FLOOR "  // brush 2\n  " FLOOR
                            "// brush 3\n" ARCH("a/b")),
                      SOLID(1));
    editing_delete(&e, SOLID(1));
    editing_delete(&e, SOLID(2));
    editing_delete(&e, SOLID(4));
    assert_export(&e, WORLD("// the roof\n  // brush 2\n  " FLOOR));
}

Test(solid_export, points_are_whole_where_the_plane_allows_and_otherwise_far_apart)
{
    editing e = start(WORLD(FLOOR), SOLID(1));
    drag_whole(&e, ng_affine_move(ng_dv(0.25, 0, 8)));
    char *text = export_without_marks(e.world);
    assert_mentions(text, "( -255.75 0 8 ) ( -255.75 1 8 ) ( -255.75 0 9 )");
    cr_assert_null(strstr(text, "( 0.25"), "%s", text);
    free(text);
    drag_whole(&e, ng_affine_turn(ng_dv(3000, 0, 0), ng_unit_axis(2), 17));
    text = editing_finish(&e);
    ng_map map = parsed(text);
    NG_EACH (const ng_map_face, face, map.faces) { // as a compiler that reads floats has it
        ng_dvec points[3];
        cr_assert(ng_face_points_read(&map, face, points));
        for (int i = 0; i < 9; i++)
            points[i / 3].axis[i % 3] = (float)points[i / 3].axis[i % 3];
        cr_assert_lt(ng_distance(ng_plane_through(points).normal, face->plane.normal), 1e-6, "%s", text);
    }
    ng_map_free(&map);
    free(text);
}

Test(solid_export, a_map_with_no_faces_gets_the_lines_of_its_dialect)
{
    const char *const cases[][2] = {
        {WORLD(""), " drawn 0 0 0 1 1\n"},
        {ENTITY("light", LIGHT_ORIGIN), "{\n" KEY("classname", "worldspawn") "{\n( "},
        {WORLD(KEY("mapversion", "220")), " drawn [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1\n"},
        {"// Game: Hexen 2\n" WORLD(""), " drawn 0 0 0 1 1 0\n"},
        {"// Game: Quake 2\n" WORLD(""), " drawn 0 0 0 1 1 0 0 0\n"},
        {"// Game: Quake 3\n" WORLD(""), " drawn 0 0 0 0.5 0.5 0 0 0\n"},
        {"Version 2\n" WORLD(""), "( 0 0 1 -32 ) " MATRIX "\"drawn\" 0 0 0\n"},
        {VMF("", ""), "\t\t\t" KEY("uaxis", "[1 0 0 0] 0.25")},
        {"{\"classname\" \"worldspawn\"}", "\"worldspawn\"\n{\n( "},
    };
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        editing e = start(cases[i][0], (ng_id){0});
        RUN(&e, ADD_BRUSH, A_BOX);
        assert_solids(&e, i == 1 ? "1 0" : "1", cases[i][1]);
    }
}

#define GROUP(id, more) ENTITY("func_group", KEY("_tb_type", "_tb_group") KEY("_tb_id", id) more)
#define LAYER(id, more) ENTITY("func_group", KEY("_tb_type", "_tb_layer") KEY("_tb_id", id) more)

Test(solid_export, a_brush_is_in_its_entity_or_else_where_its_solid_was)
{
    static const char map[] = WORLD(FLOOR) LAYER("1", FLOOR) ENTITY("func_group", FLOOR)
        ENTITY("func_wall", KEY("_tb_layer", "1") FLOOR);
    const struct {
        uint32_t solid;
        ng_action_type type;
        const char *words, *counts, *part;
    } cases[] = {
        {2, NG_ACTION_CUT, ACROSS_X, "1 2 1 1", ""},
        {3, NG_ACTION_DUPLICATE, "", "1 1 2 1", ""},
        {4, NG_ACTION_HOLLOW, "2", "1 1 1 6", ""},
        {2, NG_ACTION_ADD_BRUSH, A_BOX, "2 1 1 1", ""},
        {1, NG_ACTION_DELETE, "", "0 1 1 1", ""},
        {3, NG_ACTION_DELETE, "", "1 1 1", "func_wall"},
        {4, NG_ACTION_MAKE, "worldspawn", "1 2 1", ""},
        {1, NG_ACTION_MAKE, "func_door", "0 1 1 1 1", ENTITY("func_door", FLOOR)},
        {2, NG_ACTION_MAKE, "func_door", "1 0 1 1 1", ENTITY("func_door", KEY("_tb_layer", "1") FLOOR)},
    };
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        editing e = start(map, SOLID(cases[i].solid));
        cr_assert_eq(editing_command(&e, cases[i].type, "%s", cases[i].words), NG_REFUSED_NOTHING);
        assert_solids(&e, cases[i].counts, cases[i].part);
    }
    editing e = start(WORLD(KEY("_tb_layer_omit_from_export", "1")) LAYER("1", ""), (ng_id){0});
    RUN(&e, ADD_BRUSH, A_BOX);
    assert_solids(&e, "0 1", "");
}

Test(solid_export, the_brushes_of_an_entity_that_has_gone_are_the_worlds_and_one_with_none_is_absent)
{
    editing e = start(WORLD("") ENTITY("func_wall", FLOOR) ENTITY("func_door", FLOOR), (ng_id){0});
    ng_world_put_prop(e.world, ng_deleted_prop(e.level, (ng_id){NG_MAP_CREATOR, 2}));
    ng_world_put_prop(e.world, ng_deleted_prop(e.level, SOLID(2)));
    assert_export(&e, WORLD(FLOOR));
}

Test(solid_export, a_made_entity_has_what_its_game_needs_and_does_not_count_in_the_digest)
{
    editing e = start(sample_maps[NG_DOOM_3].text, (ng_id){0});
    RUN(&e, ADD_BRUSH, A_BOX);
    RUN(&e, MAKE, "func_door");
    ng_buffer text = {0};
    ng_export_map(e.world, &text);
    assert_mentions(text.items, "( 0 0 1 -16 )");
    assert_mentions(text.items, " 0\"\n{\nbrushDef3");
    free(text.items);
    assert_solids(&e, "1 0 1",
                  KEY("classname", "func_door") KEY("name", "netgizmo_5") KEY("origin", "16 16 16")
                      KEY("model", "netgizmo_5"));

    e = start(sample_maps[NG_VMF].text, SOLID(1));
    RUN(&e, MAKE, "func_door");
    assert_solids(&e, "0 0 1",
                  "\t" KEY("classname", "func_door") "\t" KEY("id", "41") "\tsolid\n{\n" KEY("id", "2"));
}

Test(solid_export, what_is_hidden_in_an_entity_moves_with_it_and_a_new_solid_is_not_hidden)
{
    editing e =
        start(VMF("", SOURCE_ENTITY("func_door", VMF_SLAB("a", "") "hidden\n{\n" VMF_SLAB("b", "") "}\n")),
              SOLID(1));
    cr_assert_eq(editing_act(&e, NG_ACTION_DUPLICATE), NG_REFUSED_NOTHING);
    editing_move(&e, (ng_id){NG_MAP_CREATOR, 2}, ng_dv(0, 0, 8), ng_dv(0, 0, 0));
    char *text = editing_finish(&e);
    ng_map map = parsed(text);
    cr_assert_eq(map.brushes.count, 3);
    for (size_t i = 0; i < 3; i++)
        cr_assert(map.brushes.items[i].is_hidden == (i == 1) &&
                  ng_map_faces(&map, &map.brushes.items[i])->plane.distance == 8);
    ng_map_free(&map);
    free(text);
}

#define OWN_KEYS KEY("uaxis", "[1 0 0 0] 0.25") KEY("vaxis", "[0 -1 0 0] 0.25") KEY("mine", "1")
#define CORNERS(z)                                                                              \
    "vertices_plus\n{\n" KEY("v", "-256 256 " z) KEY("v", "256 256 " z) KEY("v", "256 -256 " z) \
        KEY("v", "-256 -256 " z) "}\n"
#define OVERLAY(sides)                                                                          \
    SOURCE_ENTITY("info_overlay",                                                               \
                  KEY("origin", "60 0 0") KEY("sides", sides) KEY("BasisOrigin", "60 0 0")      \
                      KEY("BasisU", "1 0 0") KEY("BasisV", "0 1 0") KEY("BasisNormal", "0 0 1") \
                          KEY("uv0", "-16 -16 0") KEY("uv2", "16 16 0"))

Test(solid_export, a_side_keeps_its_id_and_its_blocks_and_its_listed_corners_stay_true)
{
    static const char map[] = VMF(VMF_SLAB("a", OWN_KEYS CORNERS("0")), OVERLAY("7"));
    editing e = start(map, SOLID(1));
    drag_face(&e, UP, 8);
    assert_solids(&e, "1 0", VMF_SIDE("(0 0 8) (0 1 8) (1 0 8)", "a", OWN_KEYS CORNERS("8")));

    e = start(map, SOLID(1));
    RUN(&e, TRIM, "200 256 0 200 256 -1 256 200 0");
    assert_solids(&e, "1 0", VMF_SIDE("(0 0 0) (0 1 0) (1 0 0)", "a", OWN_KEYS));
}

Test(solid_export, an_overlay_lies_on_the_pieces_of_its_face_and_on_a_brush_that_is_drawn)
{
    static const char map[] = VMF(VMF_SLAB("a", ""), OVERLAY("7"));
    for (int is_cut = 0; is_cut < 2; is_cut++) {
        editing e = start(map, SOLID(1));
        if (is_cut) {
            RUN(&e, CUT, ACROSS_X);
        } else {
            RUN(&e, ADD_BRUSH, "0 2 8 0 -64 0 128 64 100 drawn");
            editing_move(&e, fixture_id(1), ng_dv(0, 0, 100), ng_dv(0, 0, 0));
        }
        char *text = editing_finish(&e);
        ng_map file = parsed(text);
        const ng_map_face *top = ng_map_faces(&file, &file.brushes.items[1]);
        while (top->plane.normal.z != 1)
            top++;
        char expected[64];
        snprintf(expected, sizeof(expected), KEY("sides", "%s%u"), is_cut ? "7 " : "", top->id);
        assert_mentions(text, expected);
        ng_map_free(&file);
        free(text);
    }
}

#define LINK(x) \
    KEY("_tb_linked_group_id", "{a}") KEY("_tb_transformation", "1 0 0 " x " 0 1 0 0 0 0 1 0 0 0 0 1")
#define TWINS WORLD("") GROUP("1", LINK("0") FLOOR FLOOR) GROUP("2", LINK("0") FLOOR FLOOR)
#define UNLINKED KEY("_tb_id", "1") "{"
#define LINKED KEY("_tb_id", "1") LINK("0")

Test(solid_export, a_linked_group_stays_linked_only_while_it_is_like_the_others)
{
    editing e = start(TWINS, SOLID(1));
    RUN(&e, TEXTURE, "oak");
    assert_solids(&e, "0 2 2", UNLINKED);

    e = start(TWINS, SOLID(1));
    RUN(&e, TEXTURE, "oak");
    RUN(&e, TEXTURE, "stone");
    assert_export(&e, TWINS);

    e = start(TWINS, SOLID(1));
    cr_assert_eq(editing_act(&e, NG_ACTION_DUPLICATE), NG_REFUSED_NOTHING);
    assert_solids(&e, "1 2 2", LINKED);

    e = start(TWINS, SOLID(1));
    editing_select(&e, (ng_ids){(const ng_id[]){SOLID(1), SOLID(3)}, 2});
    RUN(&e, CUT, ACROSS_X);
    assert_solids(&e, "0 3 3", KEY("_tb_id", "2") LINK("0"));

    e = start(TWINS, SOLID(1));
    editing_select(&e, (ng_ids){(const ng_id[]){SOLID(1), SOLID(2)}, 2});
    drag_whole(&e, ng_affine_turn(ng_dv(8, 0, 0), ng_unit_axis(2), 90));
    assert_solids(&e, "0 2 2", KEY("_tb_transformation", "0 -1 0 8 1 0 0 -8 0 0 1 0 0 0 0 1"));
}

Test(solid_export, a_group_goes_with_its_last_brush_unless_that_is_still_in_it_as_an_entity)
{
    editing e = start(WORLD("") GROUP("1", FLOOR), SOLID(1));
    RUN(&e, MAKE, "func_wall");
    assert_export(&e, WORLD("") GROUP("1", "") ENTITY("func_wall", KEY("_tb_group", "1") FLOOR));

    e = start(WORLD("") GROUP("1", "// brush 0\n" FLOOR), SOLID(1));
    editing_delete(&e, SOLID(1));
    assert_export(&e, WORLD(""));
}

static bool is_export_of(const char *text, const editing *e)
{
    ng_map file = parsed(text);
    ng_map source = parsed(e->level->source.items);
    const bool is_export = ng_map_is_export_of(&file, &source, e->world);
    ng_map_free(&file);
    ng_map_free(&source);
    return is_export;
}

static bool is_export_once_changed(const char *text, const editing *e, const char *old, const char *now)
{
    const char *at = strstr(text, old);
    cr_assert_not_null(at, "%s in\n%s", old, text);
    ng_buffer changed = {0};
    ng_buffer_print(&changed, "%.*s%s%s", (int)(at - text), text, now, at + strlen(old));
    const bool is_export = is_export_of(changed.items, e);
    free(changed.items);
    return is_export;
}

Test(solid_export, the_guard_knows_the_worlds_own_brushes_and_no_others)
{
    editing e = start(WORLD(FLOOR BRUSH("grass 0 0 0 1 1\n") ARCH("a/b"))
                          ENTITY("func_wall", BRUSH("oak 0 0 0 1 1\n")),
                      SOLID(1));
    drag_face(&e, UP, 8);
    editing_select(&e, (ng_ids){&SOLID(3), 1});
    RUN(&e, SET_POSITION, "1 100");
    RUN(&e, ADD_BRUSH, A_BOX);
    RUN(&e, MAKE, "func_door");
    ng_buffer text = {0};
    ng_export_map(e.world, &text);
    RUN(&e, HOLLOW, "2");
    cr_assert(is_export_of(text.items, &e));
    const char *const changes[][2] = {
        {"( 0 0 8 ) ( 0 1 8 ) ( 1 0 8 )", "( 0 0 9 ) ( 0 1 9 ) ( 1 0 9 )"},
        {"stone 0 0", "stone 1 0"},
        {"drawn", "other"},
        {"grass 0 0 0", "grass 0 0 5"},
        {"( 700 100 100 ", "( 700 100 90 "},
        {BRUSH("grass 0 0 0 1 1\n"), ""},
        {BRUSH("grass 0 0 0 1 1\n"), BRUSH("grass 0 0 0 1 1\n") BRUSH("grass 0 0 0 1 1\n")},
        {"}\n{\n" KEY("classname", "func_wall"), ""},
    };
    for (size_t i = 0; i < NG_COUNT(changes); i++)
        cr_assert_not(is_export_once_changed(text.items, &e, changes[i][0], changes[i][1]), "change %zu", i);
    while (editing_act(&e, NG_ACTION_UNDO) == NG_REFUSED_NOTHING)
        cr_assert(is_export_of(text.items, &e));
    free(text.items);
    free(editing_finish(&e));
}

Test(solid_export, an_export_of_a_new_map_is_replaced_after_its_brushes_have_been_undone_for_good)
{
    if (!has_extended_attributes())
        cr_skip_test("this file system has no extended attributes");
    editing e = start(WORLD(""), (ng_id){0});
    const ng_export_target target = {"out.map", .source = "edited.map"};
    ng_error error;
    RUN(&e, ADD_BRUSH, A_BOX);
    cr_assert(ng_export_save(e.world, target, &error), "%s", error.message);
    cr_assert_eq(editing_act(&e, NG_ACTION_UNDO), NG_REFUSED_NOTHING);
    RUN(&e, ADD_BRUSH, "1 2 8 0 0 0 64 32 32 other");
    cr_assert(ng_export_check(e.level, target, &error) && ng_export_save(e.world, target, &error), "%s",
              error.message);
    write_text("out.map", WORLD(FLOOR));
    cr_assert_not(ng_export_save(e.world, target, &error));
    free(editing_finish(&e));
}

Test(solid_export, the_clipboard_has_loose_brushes_in_a_worldspawn_and_others_in_their_entity)
{
    editing e = start(WORLD(KEY("wad", "a") FLOOR)
                          ENTITY("func_door", KEY("speed", "5") FLOOR BRUSH("oak 0 0 0 1 1\n")),
                      SOLID(1));
    ng_buffer text = {0};
    ng_export_props(e.world, (ng_ids){(const ng_id[]){SOLID(3), SOLID(1)}, 2}, &text);
    cr_assert_str_eq(text.items,
                     WORLD(FLOOR) ENTITY("func_door", KEY("speed", "5") BRUSH("oak 0 0 0 1 1\n")));
    free(text.items);
    free(editing_finish(&e));
}

/// Of the text as a map.
static ng_bounds bounds_of(ng_buffer text, size_t entities, ng_dialect dialect)
{
    ng_error error;
    ng_map_info info;
    ng_level *level = ng_level_parse("a.map", ng_buffer_text(&text), &info, &error);
    cr_assert_not_null(level, "%s in\n%s", error.message, text.items);
    cr_assert(info.entities == entities && info.warnings.count == 0 && info.dialect == dialect, "%s",
              text.items);
    ng_level_destroy(level);
    free(text.items);
    return info.bounds;
}

Test(solid_export, brushes_are_copied_for_trenchbroom_and_saved_as_a_prefab_where_they_are)
{
    const ng_dialect pasted[] = {[NG_QUAKE_3_BRUSHDEF] = NG_QUAKE_2_VALVE_220, NG_VALVE_220, NG_VALVE_220};
    for (ng_dialect dialect = NG_QUAKE_3_BRUSHDEF; dialect <= NG_VMF; dialect++) {
        editing e = start(sample_maps[dialect].text, SOLID(1));
        RUN(&e, ADD_BRUSH, "0 2 8 0 0 0 32 32 500 drawn");
        RUN(&e, MAKE, "func_door");
        const ng_id ids[] = {ng_selection_of(e.world, EDITING_PLAYER).items[0], SOLID(1)};
        ng_buffer copy = {0};
        ng_buffer prefab = {0};
        ng_export_props(e.world, (ng_ids){ids, 2}, &copy);
        ng_export_prefab(e.world, (ng_ids){ids, 2}, &prefab);
        const ng_bounds found[] = {bounds_of(copy, 2, pasted[dialect]), bounds_of(prefab, 2, dialect)};
        for (size_t i = 0; i < NG_COUNT(found); i++)
            cr_assert(found[i].low.z == -16 && found[i].high.z == 500);
        free(editing_finish(&e));
    }
}
