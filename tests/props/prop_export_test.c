// What a placed prop is in each game: its textures, its faces' syntax, and how its door or lift moves.
#include "shared/base/hash.h"
#include "shared/map/export/export.h"
#include "shared/map/load.h"
#include "shared/map/parse/face_style.h"
#include "shared/map/parse/parse.h"
#include "shared/os/file.h"
#include "tests/support/check.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"

#include <sys/stat.h>

TestSuite(prop_export, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define BRUSH(rest) "{\n" SLAB(rest "\n") "}\n"
#define AXES " [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1"
#define QUAKE sample_maps[NG_QUAKE].text
#define QUAKE_2 sample_maps[NG_QUAKE_2].text
#define SOURCE sample_maps[NG_VMF].text
#define HALF_LIFE WORLD("\"wad\" \"halflife.wad\"\n" BRUSH("stone" AXES))
#define HEXEN_2 WORLD(BRUSH("stone 0 0 0 1 1 -1"))

typedef struct scene {
    ng_level *level;
    ng_world *world;
    ng_prop prop; // the map's last initial prop
} scene;

/// Frees `source`.
static scene open_scene(char *source)
{
    ng_error error;
    scene s = {.level = ng_level_parse("a.map", ng_text_of(source), NULL, &error)};
    CHECK(s.level != NULL, "%s in:\n%s", error.message, source);
    s.world = ng_world_create(s.level);
    for (uint32_t i = 0; i < s.level->initial_props.count; i++) {
        s.prop = s.level->initial_props.items[i];
        ng_world_put_prop(s.world, s.prop);
    }
    free(source);
    return s;
}

/// Returns its export.
static char *close_scene(scene *s)
{
    ng_buffer out = {0};
    ng_export_map(s->world, &out);
    ng_world_destroy(s->world);
    ng_level_destroy(s->level);
    return out.items;
}

static ng_pose pose_at(ng_dvec position, ng_dvec angles)
{
    return (ng_pose){ng_point_from(position), .rotation = ng_rotation_from_angles(angles)};
}

static ng_pose facing(double yaw)
{
    return pose_at(ng_dv(100, 200, 48), ng_dv(0, 0, yaw));
}

static char *placed(const char *source, const char *kind, ng_pose pose, int32_t travel)
{
    scene s = open_scene(ng_text_copy(ng_text_of(source)));
    ng_world_put_prop(
        s.world, (ng_prop){{1, 1}, ng_level_find_kind(s.level, ng_text_of(kind)), pose, .travel = travel});
    return close_scene(&s);
}

/// The last prop, or a copy of it. Frees `source`.
static char *moved(char *source, ng_pose pose, bool is_copy)
{
    scene s = open_scene(source);
    s.prop.pose = pose;
    s.prop.id = is_copy ? (ng_id){1, 1} : s.prop.id;
    ng_world_put_prop(s.world, s.prop);
    return close_scene(&s);
}

/// Replaces `old` wherever it follows `after`. Frees `text`.
static char *edited(char *text, const char *after, const char *old, const char *new)
{
    const char *rest = strstr(text, after);
    CHECK(rest != NULL && strstr(rest, old) != NULL, "no '%s' in:\n%s", old, text);
    ng_buffer out = {0};
    ng_buffer_add(&out, (ng_text){text, (size_t)(rest - text)});
    for (const char *found; (found = strstr(rest, old)) != NULL; rest = found + strlen(old))
        ng_buffer_print(&out, "%.*s%s", (int)(found - rest), rest, new);
    ng_buffer_add(&out, ng_text_of(rest));
    free(text);
    return out.items;
}

static size_t count_of(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)) != NULL; text++)
        count++;
    return count;
}

static ng_map parsed(const char *text)
{
    ng_map map;
    ng_error error;
    CHECK(ng_map_parse(&map, "a.map", ng_text_of(text), &error), "%s in:\n%s", error.message, text);
    return map;
}

Test(prop_export, a_crate_is_detail_with_the_commonest_visible_texture_in_the_maps_own_syntax)
{
#define TWICE(rest) BRUSH(rest) BRUSH(rest)
    const char *const cases[][3] = {
        {WORLD(TWICE("NULL 0 0 0 1 1") TWICE("skip 0 0 0 1 1") BRUSH("oak 3 4 5 2 2")), "\"func_detail\"",
         ") oak 0 0 0 1 1\n"},
        {WORLD(BRUSH("oak 0 0 0 1 1")) ENTITY("trigger_once", TWICE("elm 0 0 0 1 1")), "\"func_detail\"",
         ") oak 0 0 0 1 1\n"},
        {WORLD(BRUSH("glass 0 0 0 1 1") TWICE("__TB_empty 0 0 0 1 1")), "\"func_detail\"",
         ") glass 0 0 0 1 1\n"},
        {WORLD(BRUSH("elm" AXES) TWICE("\"My Wall/2 b\"" AXES)), "\"func_detail\"", ") \"My Wall/2 b\" [ "},
        {HALF_LIFE, "\"func_detail\"\n\"zhlt_detaillevel\" \"1\"", ") stone [ "},
        {HEXEN_2, "\"func_detail\"", ") stone 0 0 0 1 1 -1\n"},
        {WORLD(BRUSH("e1u1/oak 0 0 0 1 1")), "\"func_group\"", ") e1u1/oak 0 0 0 1 1 134217728 0 0\n"},
        {WORLD(TWICE("a/b 0 0 0 1 1 0 128 0") BRUSH("a/oak 0 0 0 1 1 1 2 3 9 8 7")), "\"func_group\"",
         ") a/oak 0 0 0 1 1 134217728 0 0 9 8 7\n"},
        {WORLD(TWICE("skies/dusk 0 0 0 0.5 0.5 0 0 0") BRUSH("a/oak 0 0 0 0.5 0.5 0 0 0")), "\"func_group\"",
         ") a/oak 0 0 0 0.5 0.5 134217728 0 0\n"},
        {sample_maps[NG_QUAKE_3_BRUSHDEF].text, "\"func_group\"", MATRIX "base/stone 134217728 0 0\n"},
        {sample_maps[NG_DOOM_3].text, "\"func_static\"", MATRIX "\"textures/stone\" 0 0 0\n"},
        {SOURCE, "\"func_detail\"", "\"material\" \"BRICK/WALL\"\n"},
    };
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        char *text = placed(cases[i][0], "crate", facing(0), 0);
        assert_mentions(text, cases[i][1]);
        cr_assert_eq(count_of(strstr(text, "_netgizmo"), cases[i][2]), 6, "%s", text);
        free(text);
    }
}

static size_t count_whole_faces(const char *text)
{
    ng_map map = parsed(text);
    size_t count = 0;
    for (size_t i = 6; i < map.faces.count; i++) // after the floor's
        count += memchr(map.faces.items[i].text.start, '.', map.faces.items[i].text.length) == NULL;
    ng_map_free(&map);
    return count;
}

Test(prop_export, a_face_is_on_whole_numbers_if_its_plane_has_any)
{
    const struct {
        const char *kind;
        ng_dvec position, angles;
        size_t whole;
    } cases[] = {{"crate", {{3000, -7, 16}}, {{90, 0, 270}}, 6}, {"table", {{5, 5, 16}}, {{0, 0, 90}}, 30},
                 {"crate", {{0.25, 0, 16}}, {{0, 0, 0}}, 4},     {"crate", {{0, 0, 16}}, {{0, 0, 33}}, 2},
                 {"ramp", {{1, 0.5, 16}}, {{0, 0, 0}}, 3},       {"ramp", {{0.5, 0, 16.25}}, {{0, 0, 0}}, 3}};
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        const ng_pose pose = pose_at(cases[i].position, cases[i].angles);
        char *text = placed(QUAKE, cases[i].kind, pose, 0);
        cr_assert_eq(count_whole_faces(text), cases[i].whole, "%s", text);
        scene s = open_scene(text);
        cr_assert(ng_pose_equal(s.prop.pose, pose), "case %zu", i);
        free(close_scene(&s));
    }
}

#define K(name, value) "\"" name "\" \"" value "\"\n"

Test(prop_export, a_door_a_drawer_and_a_lift_are_the_movers_that_the_game_has_and_come_back)
{
    const struct {
        const char *source, *kind;
        ng_dvec angles;
        int32_t travel;
        const char *keys;
    } cases[] = {
        {QUAKE, "door", {{0, 0, 90}}, 7000, "\"func_door\"\n" K("angle", "0") K("lip", "1")},
        {QUAKE, "drawer", {{0, 0, 180}}, 0, "\"func_door\"\n" K("angle", "180") K("lip", "6")},
        {QUAKE, "drawer", {{0, 0, 135}}, 15 * 64, K("angle", "135") K("lip", "-15")},
        {QUAKE, "lift", {{0, 0, 30}}, 64, "\"func_plat\"\n" K("height", "88")},
        {QUAKE, "lift", {{180, 0, 0}}, 0, "\"func_door\"\n" K("angle", "-2") K("lip", "-84")},
        {QUAKE, "drawer", {{0, 30, 0}}, 0, K("angles", "30 0 0")},
        {HEXEN_2, "door", {{0, 0, 0}}, 0, "\"func_door_rotating\"\n" K("flags", "90")},
        {HALF_LIFE,
         "door",
         {{0, 0, 0}},
         -7000,
         K("distance", "70") K("speed", "100") K("wait", "4") K("spawnflags", "18")},
        {QUAKE_2,
         "door",
         {{0, 90, 0}},
         0,
         "\"func_door_rotating\"\n" K("distance", "90") K("spawnflags", "64")},
        {QUAKE_2, "door", {{0, 20, 0}}, 0, "\"func_door\"\n" K("angle", "270") K("lip", "2")},
        {sample_maps[NG_QUAKE_3].text, "door", {{0, 0, 0}}, 0, "\"func_door\"\n" K("angle", "270")},
        {sample_maps[NG_DOOM_3].text,
         "door",
         {{0, 0, 0}},
         0,
         K("movedir", "270") K("lip", "2") K("name", "netgizmo_6") K("model", "netgizmo_6")},
        {SOURCE, "door", {{0, 0, 0}}, 0, K("spawnflags", "1280") "\t" K("origin", "100 176 46")},
        {SOURCE,
         "lift",
         {{0, 0, 0}},
         60 * 64,
         "\"func_door\"\n\t" K("movedir", "-90 0 0") "\t" K("lip", "-56")},
    };
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        const ng_pose pose = pose_at(ng_dv(100, 200, 48), cases[i].angles);
        char *text = placed(cases[i].source, cases[i].kind, pose, cases[i].travel);
        assert_mentions(text, cases[i].keys);
        scene s = open_scene(text);
        cr_assert(ng_pose_equal(s.prop.pose, pose) && s.prop.travel == cases[i].travel, "case %zu", i);
        ng_world_put_prop(s.world, (ng_prop){s.prop.id, .kind = NG_NO_KIND});
        text = close_scene(&s);
        cr_assert_str_eq(text, cases[i].source);
        free(text);
    }
}

/// Of the last brush, once the marks are gone.
static ng_bounds last_brush_bounds(char *text)
{
    scene s = open_scene(edited(text, "", "_netgizmo", "_other"));
    const ng_bounds bounds = s.level->brushes.items[s.level->brushes.count - 1].hull->bounds;
    free(close_scene(&s));
    return bounds;
}

Test(prop_export, a_platform_is_drawn_raised_a_drawer_shut_and_an_origin_brush_at_the_hinge)
{
    assert_near(last_brush_bounds(placed(QUAKE, "lift", facing(0), 0)).low, ng_dv(78, 172, 86), 0);
    assert_near(last_brush_bounds(placed(QUAKE, "drawer", facing(0), 20 * 64)).high, ng_dv(114, 215.5, 63.5),
                0);
    char *door = placed(QUAKE_2, "door", facing(90), 0);
    door = edited(door, "", "e1u1/origin 0 0 0 1 1 16777216 0 0", "e1u1/oak 0 0 0 1 1");
    assert_near(ng_bounds_centre(last_brush_bounds(door)), ng_dv(124, 200, 46), 0);
}

Test(prop_export, moving_a_door_gives_what_placing_it_there_would_and_keeps_the_mappers_keys)
{
    const ng_pose poses[] = {facing(0), facing(90), pose_at(ng_dv(9, 9, 99), ng_dv(0, 20, 0)), facing(45)};
    for (size_t i = 0; i < 2 * NG_COUNT(sample_maps); i++) {
        const char *source = sample_maps[i / 2].text;
        const char *kind = i % 2 == 0 ? "door" : "lift";
        char *text = edited(placed(source, kind, poses[0], 0), "", "\"_netgizmo_part",
                            K("dmg", "9") "\"_netgizmo_part");
        for (size_t j = 1; j < NG_COUNT(poses); j++) {
            text = moved(text, poses[j], false);
            char *fresh = placed(source, kind, poses[j], 0);
            ng_map maps[] = {parsed(text), parsed(fresh)};
            const ng_map_entity *movers[] = {&maps[0].entities.items[3], &maps[1].entities.items[3]};
            cr_assert(maps[0].faces.count == maps[1].faces.count &&
                          movers[0]->keys.count == movers[1]->keys.count + 1,
                      "%s", text);
            for (uint32_t k = 0; k < movers[1]->keys.count; k++) {
                const ng_map_key key = maps[1].keys.items[movers[1]->keys.first + k];
                cr_assert_eq(ng_text_hash(ng_map_value(&maps[0], movers[0], ng_text_excerpt(key.name).text)),
                             ng_text_hash(key.value), "%s", text);
            }
            assert_mentions(text, K("dmg", "9"));
            ng_map_free(&maps[0]);
            ng_map_free(&maps[1]);
            free(fresh);
        }
        free(text);
    }
}

Test(prop_export, frames_and_movers_are_paired_by_place_whatever_their_order)
{
    char *here = placed(WORLD(""), "lift", facing(0), 0);
    char *there = placed(WORLD(""), "lift", pose_at(ng_dv(0, 0, 48), ng_dv(0, 0, 0)), 0);
    there = edited(there, "", "0 0 48 0 0 0 1", "100 200 48 0 0 0 1"); // as a map editor's copy has it
    ng_map maps[] = {parsed(here), parsed(there)};
    const ng_text order[] = {maps[1].entities.items[2].text, maps[0].entities.items[1].text,
                             maps[0].entities.items[2].text, maps[1].entities.items[1].text};
    for (size_t count = 3; count <= 4; count++) {
        ng_buffer text = {0};
        for (size_t i = 0; i < count; i++)
            ng_buffer_add(&text, order[i]);
        scene s = open_scene(text.items);
        cr_assert(s.level->initial_props.count == count - 2 && s.level->brushes.count == 4 - count);
        cr_assert(s.level->movers.items[0].frame == 2 && s.level->movers.items[0].mover == 3);
        assert_near(ng_point_vector(s.prop.pose.position), count == 3 ? ng_dv(100, 200, 48) : ng_dv(0, 0, 48),
                    0);
        free(close_scene(&s));
    }
    ng_map_free(&maps[0]);
    ng_map_free(&maps[1]);
    free(here);
    free(there);
}

Test(prop_export, a_door_that_is_one_group_of_brushes_is_a_prop_and_becomes_a_working_door_when_moved)
{
    char *text = edited(placed(QUAKE, "door", facing(0), 0), "", "func_detail", "func_group");
    text = edited(text, "",
                  "}\n{\n" K("classname", "func_door") K("angle", "270") K("lip", "1")
                      K("_netgizmo_part", "door 100 200 48 0 0 0 1 1 1 1 0"),
                  "");
    text = edited(text, "", "\"_netgizmo_kind", K("_tb_layer", "7") "\"_netgizmo_kind");
    text = moved(edited(text, "_netgizmo", "stone", "oak"), facing(90), false);
    cr_assert_eq(count_of(text, K("_tb_layer", "7")), 2);
    cr_assert(count_of(text, "func_detail") == 1 && count_of(text, "func_door") == 1 &&
                  count_of(text, ") oak ") == 30,
              "%s", text);
    scene s = open_scene(text);
    cr_assert(ng_pose_equal(s.prop.pose, facing(90)) && s.level->movers.count == 1);
    free(close_scene(&s));
}

/// At a point of one of the last six faces, given in the prop's own axes.
static double texture_coordinate(const char *text, ng_pose pose, int face, int axis)
{
    ng_map map = parsed(text);
    const ng_basis basis = ng_rotation_basis(pose.rotation);
    ng_dvec local = ng_dv(3, -5, 11);
    local.axis[face % 3] = face < 3 ? 16 : -16;
    const ng_dvec origin = ng_point_vector(pose.position);
    const ng_face_style style = ng_face_style_read(&map, &map.faces.items[map.faces.count - 6 + (size_t)face],
                                                   map.dialect == NG_DOOM_3 ? origin : ng_dv(0, 0, 0));
    cr_assert(style.form != NG_ALIGNMENT_UNREADABLE && ng_text_contains(style.texture, "oak"), "%s", text);
    ng_map_free(&map);
    const ng_alignment *a = &style.alignment;
    return ng_dot(a->axes[axis], ng_add(origin, ng_to_world(&basis, local))) / a->scales[axis] +
           a->offsets[axis];
}

Test(prop_export, a_retextured_crate_keeps_its_textures_locked_when_it_is_moved_turned_or_copied)
{
    ng_random random = {.seed = 5};
    for (size_t i = 0; i < 8 * NG_COUNT(sample_maps); i++) {
        const sample_map *sample = &sample_maps[i % NG_COUNT(sample_maps)];
        const bool can_shear = sample->dialect % 2 == 1 || sample->dialect == NG_DOOM_3;
        ng_dvec angles;
        for (int axis = 0; axis < 3; axis++)
            angles.axis[axis] =
                can_shear ? ng_random_range(&random, -180, 180) : 90.0 * (double)random_below(&random, 4);
        const ng_pose pose = pose_at(ng_dv(ng_random_range(&random, -900, 900), 7, 300), angles);
        char *before = edited(placed(sample->text, "crate", facing(0), 0), "_netgizmo_kind",
                              sample->dialect == NG_VMF ? "WALL" : "stone", "oak");
        if (!can_shear)
            before = edited(before, "_netgizmo_kind", "oak 0 0 0 ", "oak 5 -3 30 -");
        char *after = moved(ng_text_copy(ng_text_of(before)), pose, i / NG_COUNT(sample_maps) % 2 == 0);
        for (int k = 0; k < 12; k++)
            cr_assert_float_eq(texture_coordinate(after, pose, k / 2, k % 2),
                               texture_coordinate(before, facing(0), k / 2, k % 2),
                               sample->dialect == NG_QUAKE_3_BRUSHDEF || sample->dialect == NG_DOOM_3 ? 1e-4
                                                                                                      : 0.01,
                               "%s", after);
        free(before);
        free(after);
    }
}

Test(prop_export, a_face_keeps_its_own_texture_and_flags_however_an_editor_has_ordered_them)
{
#define TOP "( 0 0 32 ) ( 0 1 32 ) ( 1 0 32 ) \"e1u1/the lid\" 4 8 0 2 2 134217728 1 300\n"
#define SIDES(rest)                                                                         \
    "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) " rest "( 0 16 0 ) ( 1 16 0 ) ( 0 16 1 ) " rest          \
    "( -16 0 0 ) ( -16 1 0 ) ( -16 0 1 ) " rest "( 0 -16 0 ) ( 0 -16 1 ) ( 1 -16 0 ) " rest \
    "( 16 0 0 ) ( 16 0 1 ) ( 16 1 0 ) " rest
    const char *source = WORLD("")
        ENTITY("func_wall", K("_netgizmo_kind", "crate")
                                K("_netgizmo_pose", "0 0 16 0 0 0 1 1 1 1 0") "// why\n{\n" TOP SIDES(
                                    "e1u1/side 0 0 -nan(ind) 1 1\n") "}\n");
    char *text = moved(ng_text_copy(ng_text_of(source)), pose_at(ng_dv(64, 0, 26), ng_dv(0, 0, 0)), false);
    assert_mentions(text, "42 ) \"e1u1/the lid\" -28 8 0 2 2 134217728 1 300\n");
    cr_assert(count_of(text, ") e1u1/side 0 0 0 1 1\n") == 5 && count_of(text, "func_wall") == 1 &&
                  count_of(text, "// why") == 1,
              "%s", text);
    free(text);
}

Test(prop_export, a_vmf_prop_keeps_its_ids_when_moved_and_its_copy_has_new_ones)
{
    char *text = moved(moved(placed(SOURCE, "crate", facing(0), 0), facing(10), false), facing(20), true);
    for (int id = 41; id <= 57; id++) {
        char key[32];
        snprintf(key, sizeof(key), "\"id\" \"%d\"", id);
        cr_assert_eq(count_of(text, key), id < 57, "%s", key);
    }
    free(text);
}

Test(prop_export, both_entities_of_a_new_door_go_in_a_layer_that_is_compiled)
{
    const char *source = WORLD(K("_tb_layer_omit_from_export", "1"))
        ENTITY("func_group", K("_tb_type", "_tb_layer") K("_tb_id", "7") BRUSH("stone 0 0 0 1 1"));
    char *text = placed(source, "door", facing(0), 0);
    cr_assert_eq(count_of(text, K("_tb_layer", "7")), 2, "%s", text);
    free(text);
}

Test(prop_export, a_designers_prop_keeps_a_quoted_texture_and_is_never_invisible)
{
    mkdir("props", 0777);
    write_text("props/seen.map", WORLD(BRUSH("\"old oak\" 0 0 0 1 1")));
    write_text("props/unseen.map", WORLD(BRUSH("NULL 0 0 0 1 1")));
    write_text("a.map", QUAKE);
    write_text("a.scn", "map a.map\nprop seen 0 0 300\nprop unseen 0 0 400\nplayer a");
    assert_succeeds(ARGS(LAGSIM_PROGRAM, "a.scn", "--props", "props", "--export", "b.map"), "");
    ng_buffer text = {0};
    ng_error error;
    CHECK(ng_file_read("b.map", &text, &error), "%s", error.message);
    cr_assert(count_of(text.items, ") \"old oak\" 0") == 6 && count_of(text.items, ") stone 0") == 12, "%s",
              text.items);
    free(text.items);
}

Test(prop_export, a_damaged_export_whose_prop_still_loads_can_be_moved_and_copied)
{
    ng_random random = {.seed = 3};
    size_t kept = 0;
    for (size_t i = 0; i < 100 * NG_COUNT(sample_maps); i++) {
        char *text = placed(sample_maps[i % NG_COUNT(sample_maps)].text, "door", facing(0), 0);
        char *marked = strstr(text, "_netgizmo_pose");
        for (int damage = 0; damage < 2; damage++)
            marked[random_below(&random, strlen(marked))] =
                "{}()[]\"\\/;-.e0199 \nx"[random_below(&random, 20)];
        ng_error error;
        ng_map_info info;
        ng_level *level = ng_level_parse("a.map", ng_text_of(text), &info, &error);
        if (level != NULL && level->movers.count == 1) {
            scene s = open_scene(moved(moved(text, facing(30), false), facing(60), true));
            cr_assert(s.level->movers.count == 2 && ng_pose_equal(s.prop.pose, facing(60)), "case %zu", i);
            text = close_scene(&s);
            kept++;
        }
        ng_warnings_free(&info.warnings);
        ng_level_destroy(level);
        free(text);
    }
    cr_assert_gt(kept, 40);
}
