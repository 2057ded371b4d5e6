// Brush entities that have been moved, turned, copied, deleted or given keys, as the export writes them.
#include "shared/map/export/export.h"
#include "shared/map/export/export_match.h"
#include "shared/map/parse/parse.h"
#include "shared/sim/keys/motion.h"
#include "tests/support/check.h"
#include "tests/support/editing.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"

TestSuite(brush_export, .init = enter_scratch_folder, .fini = leave_scratch_folder, .timeout = TIME_LIMIT);

#define DOOR ((ng_id){NG_MAP_CREATOR, 2})
#define NO_CHANGE ng_dv(0, 0, 0)
#define QUARTER_TURN ng_dv(0, 0, 90)

#define BRUSH(rest) "{\n" SLAB(rest) "}\n"
#define CLASSIC BRUSH("wood 5 -3 30 0.5 2\n")
#define MAP_OF(door) WORLD(CLASSIC) door
#define AXES "\"uaxis\" \"[1 0.5 0.25 7] 0.25\"\n\"vaxis\" \"[0 -1 0.5 -9] 0.5\"\n"
#define DISPLACEMENT                                                                                \
    AXES "dispinfo\n{\n\"power\" \"2\"\n\"startposition\" \"[-256 -256 0]\"\n\"elevation\" \"2\"\n" \
         "normals\n{\n\"row0\" \"0 0.6 0.8 1 0 0\"\n}\ndistances\n{\n\"row0\" \"40 9\"\n}\n"        \
         "offsets\n{\n\"row1\" \"3 4 5\"\n}\n}\n"
#define SOURCE_DOOR(keys, top) \
    VMF("", SOURCE_ENTITY("func_door", KEY("id", "9") keys VMF_SLAB("wood/a", top)))
#define DOOM_DOOR(keys)     \
    "Version 2\n" WORLD("") \
        ENTITY("func_door", KEY("name", "d") KEY("model", "d") keys DOOM_SLAB("\"a/b\"") ARCH("\"a/b\""))

static const char *const maps[] = {
    MAP_OF(ENTITY("func_door", CLASSIC)),
    WORLD("") ENTITY("func_door", BRUSH("wood [ 1 0.5 0.25 7 ] [ 0 -1 0.5 -9 ] 0 0.5 2\n")),
    WORLD("") ENTITY("func_door", BRUSH("e1u1/wood 5 -3 30 0.5 2 1 0 0\n")),
    WORLD("") ENTITY("func_door", BRUSH("base/wood 5 -3 30 0.5 0.5 0 0 0\n") ARCH("base/wood")),
    WORLD("") ENTITY("func_door",
                     "{\nbrushDef\n{\n" SLAB("( ( 0.01 0.002 3 ) ( 0 0.02 -1 ) ) base/a 0 0 0\n") "}\n}\n"),
    DOOM_DOOR(KEY("origin", "8 16 24")),
    DOOM_DOOR(KEY("origin", "8 16 24") KEY("rotation", "0 1 0 -1 0 0 0 0 1")),
    DOOM_DOOR(KEY("angle", "30")),
    SOURCE_DOOR("", AXES),
    SOURCE_DOOR("", DISPLACEMENT),
};

static char *exported(const editing *e)
{
    return export_without_marks(e->world);
}

static ng_map parsed(const char *text)
{
    ng_map map;
    ng_error error;
    cr_assert(ng_map_parse(&map, "", ng_text_of(text), &error), "%s", error.message);
    return map;
}

/// A Doom 3 face's texture goes by the space of its entity.
static double texel(const ng_map *map, ng_map_face face, ng_dvec point, int axis)
{
    if (map->dialect == NG_DOOM_3) {
        const ng_keys keys = ng_map_keys(map, &map->entities.items[1]);
        const ng_basis axes = ng_keys_axes(map->game, keys);
        point = ng_to_local(&axes, ng_sub(point, ng_point_vector(ng_keys_pose(map->game, keys).position)));
        face.plane.normal = ng_to_local(&axes, face.plane.normal);
    }
    const ng_alignment a = ng_face_style_read(map, &face, ng_dv(0, 0, 0)).alignment;
    return ng_dot(a.axes[axis], point) / a.scales[axis] + a.offsets[axis];
}

static void check_faces(const ng_map *old, const ng_map *now, const ng_motion *motion, bool is_lock_exact)
{
    ng_random random = {.seed = 1};
    for (size_t i = old->brushes.items[old->entities.items[1].brushes.first].faces.first;
         i < old->faces.count; i++) {
        const ng_map_face *face = &old->faces.items[i];
        const ng_dvec near = random_vector(&random, 200);
        const ng_dvec point = ng_along(near, face->plane.normal, -ng_plane_height(face->plane, near));
        const ng_dvec moved = ng_motion_point(motion, point);
        cr_assert(fabs(ng_plane_height(now->faces.items[i].plane, moved)) < 0.01, "%s", now->text.start);
        const bool has_texture = ng_face_style_read(old, face, NO_CHANGE).form != NG_ALIGNMENT_UNREADABLE;
        for (int axis = 0; axis < 2 && has_texture && is_lock_exact; axis++)
            cr_assert(fabs(texel(old, *face, point, axis) - texel(now, now->faces.items[i], moved, axis)) <
                          0.01,
                      "face %zu of %s", i, now->text.start);
    }
}

static void check_motion(const char *source, ng_dvec move, ng_dvec turn, bool is_square)
{
    editing e = editing_start(source, NULL);
    const ng_pose before = ng_world_prop(e.world, DOOR)->pose;
    editing_move(&e, DOOR, move, turn);
    const ng_motion motion = ng_motion_between(before, ng_world_prop(e.world, DOOR)->pose);
    char *text = exported(&e);
    ng_map old = parsed(source);
    ng_map now = parsed(text);
    // Five numbers cannot hold the shear that a slanted face needs.
    check_faces(&old, &now, &motion, is_square || old.has_axes || old.dialect >= NG_QUAKE_3_BRUSHDEF);
    for (size_t i = 0; i < old.points.count; i++)
        assert_near(
            now.points.items[i],
            (old.dialect == NG_VMF ? ng_motion_direction : ng_motion_point)(&motion, old.points.items[i]),
            0.02);
    for (size_t i = 0; i < old.displacements.count; i++)
        assert_near(now.displacements.items[i].start,
                    ng_motion_point(&motion, old.displacements.items[i].start), 0.001);
    for (size_t i = 0; i < now.faces.count && is_square && strstr(source, "\"30\"") == NULL; i++)
        cr_assert_eq(now.faces.items[i].plane.distance, round(now.faces.items[i].plane.distance), "%s", text);
    cr_assert(ng_map_is_export_of(&now, &old, e.world), "%s", text);
    ng_map_free(&old);
    ng_map_free(&now);
    free(text);
    free(editing_finish(&e));
}

Test(brush_export, faces_patches_and_displacements_follow_with_their_textures_locked)
{
    for (size_t i = 0; i < NG_COUNT(maps); i++) {
        check_motion(maps[i], ng_dv(24, -8, 40), NO_CHANGE, true);
        check_motion(maps[i], ng_dv(24, -8, 40), QUARTER_TURN, true);
        check_motion(maps[i], NO_CHANGE, ng_dv(90, 0, 180), true);
        check_motion(maps[i], ng_dv(0.25, 3, 1), ng_dv(10, 20, 33), false);
    }
}

Test(brush_export, a_move_and_its_reverse_leave_no_row_and_the_same_bytes)
{
    for (size_t i = 0; i < NG_COUNT(maps); i++) {
        editing e = editing_start(maps[i], NULL);
        editing_move(&e, DOOR, ng_dv(5, 6, 7), NO_CHANGE);
        cr_assert_neq(e.world->hash, 0);
        editing_move(&e, DOOR, ng_dv(-5, -6, -7), NO_CHANGE);
        cr_assert(e.world->hash == 0 && e.world->props.count == 0);
        editing_move(&e, DOOR, NO_CHANGE, ng_dv(0, 0, 17));
        editing_move(&e, DOOR, NO_CHANGE, ng_dv(0, 0, -17));
        char *text = editing_finish(&e);
        cr_assert_str_eq(text, maps[i]);
        free(text);
    }
}

static void check_turned_keys(const char *map, const char *keys)
{
    editing e = editing_start(map, NULL);
    editing_move(&e, DOOR, ng_dv(8, 0, 0), QUARTER_TURN);
    char *text = editing_finish(&e);
    assert_mentions(text, keys);
    free(text);
}

#define CHECK_TURN(name, before, after) \
    check_turned_keys(MAP_OF(ENTITY(name, before CLASSIC)), KEY("classname", name) after "{")

Test(brush_export, directions_and_origins_follow_but_nothing_is_turned_twice)
{
    CHECK_TURN("func_door", KEY("angle", "180"), KEY("angle", "270"));
    CHECK_TURN("func_door", KEY("angle", "-1"), KEY("angle", "-1"));
    CHECK_TURN("func_door", KEY("angle", "-2"), KEY("angle", "-2"));
    CHECK_TURN("func_door", "", KEY("angle", "90"));
    CHECK_TURN("func_wall", "", "");
    CHECK_TURN("func_wall", KEY("origin", "0 0 0"), KEY("origin", "0 0 0"));
    CHECK_TURN("func_rotating", KEY("angle", "45") KEY("origin", "10 0 3"),
               KEY("angle", "45") KEY("origin", "8 10 3"));
    CHECK_TURN("trigger_once", KEY("angle", "0"), KEY("angle", "0"));
    CHECK_TURN("trigger_push", KEY("angle", "270"), KEY("angle", "360"));
    check_turned_keys(
        SOURCE_DOOR(KEY("angles", "0 0 0") KEY("movedir", "0 90 0") KEY("origin", "0 0 0"), AXES),
        KEY("angles", "0 0 0") KEY("movedir", "0 180 0") KEY("origin", "8 0 0"));
}

Test(brush_export, a_doom_3_move_changes_the_origin_and_no_plane)
{
    editing e = editing_start(maps[5], NULL);
    editing_move(&e, DOOR, ng_dv(8, 0, 0), NO_CHANGE);
    char *text = editing_finish(&e);
    assert_mentions(text, KEY("origin", "16 16 24") DOOM_SLAB("\"a/b\""));
    free(text);
}

Test(brush_export, a_copy_is_whole_and_has_ids_and_names_of_its_own)
{
    const char *const sources[] = {maps[0], maps[5], maps[9]};
    for (size_t i = 0; i < NG_COUNT(sources); i++) {
        editing e = editing_start(sources[i], NULL);
        editing_select(&e, (ng_ids){&DOOR, 1});
        cr_assert_eq(editing_act(&e, NG_ACTION_DUPLICATE), NG_REFUSED_NOTHING);
        cr_assert_eq(ng_world_prop_count(e.world), 0);
        char *text = editing_finish(&e);
        ng_map map = parsed(text);
        cr_assert_eq(map.entities.count, 3);
        const ng_map_entity *copy = &map.entities.items[2];
        cr_assert(copy->brushes.count == 1 && copy->patches.count == copy[-1].patches.count);
        for (uint32_t j = 0; j < 6 && map.dialect == NG_VMF; j++)
            cr_assert_eq(map.faces.items[6 + j].id, 12 + j, "%s", text);
        if (map.dialect == NG_DOOM_3)
            assert_mentions(text, KEY("name", "netgizmo_1") KEY("model", "netgizmo_1"));
        ng_map_free(&map);
        free(text);
    }
}

Test(brush_export, keys_and_deletions_change_only_their_lines)
{
    static const char source[] = WORLD(KEY("message", "a") CLASSIC)
        ENTITY("func_door", KEY("speed", "1") CLASSIC) ENTITY("trigger_once", CLASSIC);
    editing e = editing_start(source, NULL);
    editing_select(&e, (ng_ids){&(ng_id){NG_MAP_CREATOR, 1}, 1});
    cr_assert_eq(editing_set(&e, "message", "b"), NG_REFUSED_NOTHING);
    cr_assert_eq(editing_set(&e, "classname", "func_wall"), NG_REFUSED_WORLDSPAWN);
    cr_assert_eq(editing_act(&e, NG_ACTION_DELETE), NG_REFUSED_WORLDSPAWN);
    cr_assert_eq(editing_act(&e, NG_ACTION_DUPLICATE), NG_REFUSED_WORLDSPAWN);
    editing_select(&e, (ng_ids){&DOOR, 1});
    cr_assert_eq(editing_set(&e, "classname", "worldspawn"), NG_REFUSED_BRUSH_CLASS);
    cr_assert_eq(editing_set(&e, "classname", "func_button"), NG_REFUSED_NOTHING);
    cr_assert_eq(editing_set(&e, "speed", NULL), NG_REFUSED_NOTHING);
    editing_select(&e, (ng_ids){&(ng_id){NG_MAP_CREATOR, 3}, 1});
    cr_assert_eq(editing_act(&e, NG_ACTION_DELETE), NG_REFUSED_NOTHING);
    char *text = exported(&e);
    cr_assert_str_eq(text, WORLD(KEY("message", "b") CLASSIC) ENTITY("func_button", CLASSIC));

    ng_map old = parsed(source);
    ng_map now = parsed(text);
    editing untouched = editing_start(source, NULL);
    cr_assert(ng_map_is_export_of(&now, &old, e.world) && ng_map_is_export_of(&now, &old, NULL));
    cr_assert(!ng_map_is_export_of(&now, &old, untouched.world));
    ng_map_free(&old);
    ng_map_free(&now);
    free(text);
    free(editing_finish(&untouched));

    for (int i = 0; i < 4; i++)
        cr_assert_eq(editing_act(&e, NG_ACTION_UNDO), NG_REFUSED_NOTHING);
    cr_assert_eq(e.world->props.count, 0);
    text = editing_finish(&e);
    cr_assert_str_eq(text, source);
    free(text);
}

Test(brush_export, groups_are_no_entities_and_one_that_is_emptied_goes)
{
    editing e =
        editing_start(WORLD(CLASSIC) ENTITY("func_group", KEY("_tb_type", "_tb_group") KEY("_tb_id", "1"))
                          ENTITY("func_detail", KEY("_tb_group", "1") CLASSIC) ENTITY("func_group", CLASSIC),
                      NULL);
    cr_assert_null(ng_world_prop(e.world, (ng_id){NG_MAP_CREATOR, 2}));
    cr_assert_null(ng_world_prop(e.world, (ng_id){NG_MAP_CREATOR, 4}));
    editing_select(&e, (ng_ids){&(ng_id){NG_MAP_CREATOR, 3}, 1});
    cr_assert_eq(editing_act(&e, NG_ACTION_DELETE), NG_REFUSED_NOTHING);
    char *text = editing_finish(&e);
    cr_assert_str_eq(text, WORLD(CLASSIC) ENTITY("func_group", CLASSIC));
    free(text);
}

Test(brush_export, a_door_that_is_tipped_moves_up_or_down_and_the_reverse)
{
    const char *const cases[][2] = {
        {KEY("angle", "90"), KEY("angle", "-1")},   {KEY("angle", "270"), KEY("angle", "-2")},
        {KEY("angle", "-1"), KEY("angle", "270")},  {KEY("angle", "-2"), KEY("angle", "90")},
        {KEY("angle", "180"), KEY("angle", "180")}, {KEY("angles", "0 -2 0"), KEY("angles", "0 90 0")}};
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        ng_buffer map = {0};
        ng_buffer_print(&map, MAP_OF(ENTITY("func_door", "%s" CLASSIC)), cases[i][0]);
        editing e = editing_start(map.items, NULL);
        editing_move(&e, DOOR, NO_CHANGE, ng_dv(90, 0, 0));
        char *text = editing_finish(&e);
        assert_mentions(text, cases[i][1]);
        free(text);
        free(map.items);
    }
}

Test(brush_export, a_wall_at_45_degrees_is_projected_as_its_written_points_say)
{
    static const char source[] = MAP_OF(ENTITY("func_door", BRUSH("wood 5 -3 0 2 2\n")));
    ng_map old = parsed(source);
    int along_y = 0;
    for (int i = 0; i < 8; i++) {
        editing e = editing_start(source, NULL);
        const ng_pose before = ng_world_prop(e.world, DOOR)->pose;
        editing_move(&e, DOOR, ng_dv(300 * i, 3 * i, 0), ng_dv(0, 0, 45 + 90 * i));
        const ng_motion motion = ng_motion_between(before, ng_world_prop(e.world, DOOR)->pose);
        char *text = editing_finish(&e);
        ng_map now = parsed(text);
        check_faces(&old, &now, &motion, true);
        for (size_t wall = 7; wall < 11; wall++) {
            const ng_map_face *face = &now.faces.items[wall];
            const bool is_along_y = fabs(face->plane.normal.y) > fabs(face->plane.normal.x);
            cr_assert_eq(ng_face_style_read(&now, face, NO_CHANGE).alignment.axes[0].y == 0, is_along_y);
            along_y += is_along_y;
        }
        ng_map_free(&now);
        free(text);
    }
    cr_assert_gt(along_y, 0, "rounding broke no tie");
    ng_map_free(&old);
}
