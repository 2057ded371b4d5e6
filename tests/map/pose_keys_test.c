// Keys that hold a direction or a point of the world follow their entity.
#include "shared/base/hash.h"
#include "tests/support/editing.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"
#include "tests/support/rig.h"

TestSuite(pose_keys, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define QUAKE_MAP WORLD("") "{\n"
#define DOOM_MAP "Version 2\n" WORLD("") "{\n"
#define SOURCE_MAP "world\n{\n" KEY("classname", "worldspawn") "}\nentity\n{\n"

// clang-format off
#define X(degrees) {{degrees, 0, 0}}
#define Y(degrees) {{0, degrees, 0}}
#define Z(degrees) {{0, 0, degrees}}
// clang-format on

/// An entity at 0 0 64 has the keys `before`. Once it is turned, and moved along X, it has those `after`.
typedef struct key_case {
    const char *map, *class, *before, *after;
    ng_dvec turn;
    int move;
    const char *declared; // the keys in its class's definition, if it has one
} key_case;

static editing start_case(const key_case *c)
{
    ng_buffer map = {0};
    ng_buffer fgd = {0};
    ng_buffer_print(&map, "%s" KEY("classname", "%s") KEY("origin", "0 0 64") "%s}\n", c->map, c->class,
                    c->before);
    if (c->declared != NULL)
        ng_buffer_print(&fgd, "@PointClass = %s [ %s ]", c->class, c->declared);
    const editing e = editing_start(map.items, fgd.items);
    free(map.items);
    free(fgd.items);
    return e;
}

/// Each holds for the entity itself, and for a copy.
static void assert_cases(const key_case *cases, size_t count)
{
    for (size_t i = 0; i < 2 * count; i++) {
        const key_case *c = &cases[i / 2];
        editing e = start_case(c);
        editing_move(&e, i % 2 == 0 ? FIRST_PROP : editing_copy(&e, FIRST_PROP), ng_dv(c->move, 0, 0),
                     c->turn);
        char *text = editing_finish(&e);
        char *identity = i % 2 == 0 ? NULL : strstr(text, *c->map == 'V' ? "\"name\"" : "\"id\"");
        if (identity != NULL)
            memmove(identity, strchr(identity, '\n') + 1, strlen(strchr(identity, '\n')));
        ng_buffer expected = {0};
        ng_buffer_print(&expected, KEY("origin", "%d 0 64") "%s}\n", c->move, c->after);
        cr_expect_str_eq(text + strlen(text) - expected.count, expected.items, "case %zu gave:\n%s", i / 2,
                         text);
        free(expected.items);
        free(text);
    }
}

Test(pose_keys, up_and_down_stay_so_unless_the_entity_is_tipped)
{
    const key_case cases[] = {
        {QUAKE_MAP, "trap", KEY("angle", "-2"), KEY("angle", "-2"), Z(90)},
        {QUAKE_MAP, "trap", KEY("angle", "-1.0"), KEY("angle", "-1.0"), Z(-45), 8, "angles(string)"},
        {QUAKE_MAP, "trap", KEY("angles", "0 -1 0"), KEY("angles", "0 -1 0"), Z(90)},
        {QUAKE_MAP, "trap", KEY("angle", "0"), KEY("angle", "359"), Z(-1)},
        {DOOM_MAP, "mover", KEY("movedir", "-2"), KEY("movedir", "-2") KEY("angle", "30"), Z(30)},
        {DOOM_MAP, "mover", KEY("movedir", "-2"), KEY("movedir", "-1") KEY("rotation", "1 0 0 0 -1 0 0 0 -1"),
         X(180)},
        {SOURCE_MAP, "old", KEY("angle", "-1"), KEY("angle", "-1"), Z(90)},
        {SOURCE_MAP, "old", KEY("angle", "-1"), KEY("angle", "0") KEY("angles", "0 0 0"), Y(90)},
    };
    assert_cases(cases, NG_COUNT(cases));
}

Test(pose_keys, every_direction_turns_and_keeps_the_numbers_that_do_not_change)
{
    const key_case cases[] = {
        {QUAKE_MAP, "monster", KEY("angles", "0 270 0") KEY("angle", "270"),
         KEY("angles", "0 0 0") KEY("angle", "0"), Z(90)},
        {QUAKE_MAP, "monster", KEY("angle", "10") KEY("Angle", "10"), KEY("angle", "15") KEY("Angle", "15"),
         Z(5)},
        {QUAKE_MAP, "model", KEY("angles", "120.0  10 -0"), KEY("angles", "120.0  43.3 -0"), Z(33.3)},
        {QUAKE_MAP, "model", KEY("angles", "90 10 20"), KEY("angles", "90 100 20"), Z(90)},
        {QUAKE_MAP, "camera", KEY("mangle", "20 10 0") KEY("angle", "10"),
         KEY("mangle", "20 40 0") KEY("angle", "40"), Z(30)},
        {QUAKE_MAP, "light", KEY("mangle", "10 -45 0") KEY("angle", "25"),
         KEY("mangle", "40 -45 0") KEY("angle", "25"), Z(30)},
        {QUAKE_MAP, "fan", KEY("movedir", "2 0 1.0") KEY("angle", "0"),
         KEY("movedir", "0 2 1.0") KEY("angle", "90"), Z(90)},
        {QUAKE_MAP, "gun", KEY("angle", "0") KEY("aim", "45") KEY("size", "45"),
         KEY("angle", "90") KEY("aim", "135") KEY("size", "45"), Z(90), 0, "aim(angle) size(integer)"},
        {DOOM_MAP, "model", KEY("rotation", "1 0 0 0 1 0 0 0 1") KEY("angle", "0"),
         KEY("rotation", "0 1 0 -1 0 0 0 0 1") KEY("angle", "90"), Z(90)},
        {DOOM_MAP, "light", KEY("angle", "0") KEY("light_target", "9 0 0"),
         KEY("angle", "90") KEY("light_target", "9 0 0"), Z(90), 8},
        {SOURCE_MAP, "pusher", KEY("angles", "0 0 0") KEY("movedir", "-90 0 0"),
         KEY("angles", "30 0 0") KEY("movedir", "-60 0 0"), Y(30)},
        {SOURCE_MAP, "pusher", KEY("angles", "0 0 0") KEY("jet", "0 10 0"),
         KEY("angles", "0 90 0") KEY("jet", "0 100 0"), Z(90), 0, "jet(angle)"},
        {SOURCE_MAP, "light_dynamic", KEY("angles", "0 0 0"), KEY("angles", "-30 0 0") KEY("pitch", "-30"),
         Y(30)},
        {SOURCE_MAP, "light_dynamic", KEY("pitch", "-45"), KEY("pitch", "-45") KEY("angles", "-45 20 0"),
         Z(20)},
        {SOURCE_MAP, "env_sun", KEY("angles", "0 0 0") KEY("pitch", "-45"),
         KEY("angles", "-55 0 0") KEY("pitch", "-55"), Y(10)},
    };
    assert_cases(cases, NG_COUNT(cases));
}

Test(pose_keys, an_entity_with_no_heading_gets_the_key_that_its_class_reads)
{
    const key_case cases[] = {
        {QUAKE_MAP, "bus", "", KEY("angles", "0 90 0"), Z(90), 0, "angles(string)"},
        {QUAKE_MAP, "bus", "", "", Z(0), 8, "angles(string)"},
        {QUAKE_MAP, "bus", KEY("angles", ""), KEY("angles", "0 90 0"), Z(90), 0, "angles(string)"},
        {QUAKE_MAP, "bus", KEY("angle", "5"), KEY("angle", "95"), Z(90), 0, "angles(string)"},
        {QUAKE_MAP, "camera", "", KEY("mangle", "0 90 0"), Z(90), 0, "mangle(string)"},
        {QUAKE_MAP, "info_intermission", "", KEY("mangle", "0 90 0"), Z(90)},
        {QUAKE_MAP, "info_intermission", KEY("angle", "5"), KEY("angle", "95") KEY("mangle", "0 95 0"),
         Z(90)},
        {QUAKE_MAP, "light", "", KEY("angle", "90"), Z(90), 0, "mangle(string)"},
    };
    assert_cases(cases, NG_COUNT(cases));
}

Test(pose_keys, points_of_the_world_go_along_and_offsets_stay)
{
    const key_case cases[] = {
        {SOURCE_MAP, "phys_hinge", KEY("hingeaxis", "0 0.0 128"), KEY("hingeaxis", "128 0.0 128"), Z(0), 128},
        {SOURCE_MAP, "rope", KEY("far", "1000 0 64") KEY("maxs", "8 8 8"),
         KEY("far", "8 1000 64") KEY("maxs", "8 8 8") KEY("angles", "0 90 0"), Z(90), 8,
         "far(vecline) maxs(vector)"},
        {SOURCE_MAP, "door", KEY("axis", "0 0 0, 0 0 100"),
         KEY("axis", "0 64 64, 0 -36 64") KEY("angles", "0 0 90"), X(90), 0, "axis(axis)"},
        {SOURCE_MAP, "fan", KEY("axis", "0 0 1"), KEY("axis", "0 0 1"), Z(0), 8, "axis(vector)"},
        {SOURCE_MAP, "func_useableladder", KEY("point0", "0 0 8") KEY("point1", "0.3 0 120"),
         KEY("point0", "16 0 8") KEY("point1", "16.3 0 120"), Z(0), 16, "point0(vector) point1(vector)"},
        {SOURCE_MAP, "phys_hinge", KEY("hingeaxis", "none"), KEY("hingeaxis", "none"), Z(0), 8},
        {QUAKE_MAP, "beam", KEY("end", "1 2 3") KEY("axis", "1 2 3"),
         KEY("end", "9 2 3") KEY("axis", "1 2 3"), Z(0), 8, "end(origin)"},
        {DOOM_MAP, "func_splinemover", KEY("curve_Nurbs", "2 ( 0 0 64 10 0 64 )"),
         KEY("curve_Nurbs", "2 ( 8 0 64 8 10 64 )") KEY("angle", "90"), Z(90), 8},
    };
    assert_cases(cases, NG_COUNT(cases));
}

Test(pose_keys, a_new_entity_has_the_keys_that_its_class_declares)
{
    const char *const fgd = "@PointClass = hinge [ angles(angle) tip(vecline) push(angle) mass(float) ]";
    const char *const cases[][2] = {
        {WORLD(""), KEY("origin", "1 2 3") KEY("angles", "0 90 0") "}"},
        {VMF("", ""), KEY("origin", "1 2 3") "\t" KEY("angles", "0 90 0") "\t" KEY("tip", "1 2 3") "\t" KEY(
                          "push", "0 90 0") "}"}};
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        editing e = editing_start(cases[i][0], fgd);
        editing_move(&e, editing_place(&e, "hinge"), ng_dv(1, 2, 3), ng_dv(0, 0, 90));
        char *text = editing_finish(&e);
        assert_mentions(text, cases[i][1]);
        free(text);
    }
}

Test(pose_keys, a_client_exports_by_definitions_that_only_the_server_was_given)
{
    editing e = start_case(&(key_case){SOURCE_MAP, "rope", KEY("far", "5 5 5"), .declared = "far(vecline)"});
    ng_world_destroy(e.world);
    rig r = rig_play_on(e.level, "player a\ngoto -90 -160 120\nselect all\ngrab move-x\ntype 10");
    char *text = export_without_marks(rig_world(&r, 0));
    assert_mentions(text, KEY("far", "15 5 5"));
    free(text);
    rig_free(&r);
}

Test(pose_keys, after_any_turns_the_export_opens_with_the_same_pose)
{
    const key_case cases[] = {
        {QUAKE_MAP, "a", KEY("angles", "20 30 40")}, {QUAKE_MAP, "light", KEY("target", "t")},
        {DOOM_MAP, "a", KEY("angle", "30")},         {DOOM_MAP, "a", ""},
        {SOURCE_MAP, "a", KEY("angles", "90 30 0")}, {SOURCE_MAP, "light_spot", KEY("pitch", "-90")}};
    ng_random random = {.seed = 5};
    for (size_t round = 0; round < 300; round++) {
        editing e = start_case(&cases[round % NG_COUNT(cases)]);
        for (size_t turns = 0; turns <= round % 5; turns++) {
            const int axis =
                *cases[round % NG_COUNT(cases)].map == '{' ? 2 : (int)(ng_random_bits(&random) % 3);
            const double degrees = round % 4 == 0 ? 90 : ng_random_range(&random, -180, 180);
            editing_move(&e, FIRST_PROP, ng_dv(1, 2, 3), ng_scale(ng_unit_axis(axis), degrees));
        }
        const ng_basis axes = ng_rotation_basis(ng_world_prop(e.world, FIRST_PROP)->pose.rotation);
        char *text = editing_finish(&e);
        e = editing_start(text, NULL);
        for (int i = 0; i < 3; i++)
            assert_near(ng_rotation_basis(e.level->initial_props.items[0].pose.rotation).axis[i],
                        axes.axis[i], 2e-4);
        free(editing_finish(&e));
        free(text);
    }
}

// clang-format off
#define SIDE(id, plane) "side\n{\n" KEY("id", id) KEY("plane", plane) KEY("material", "WALL") "}\n"
/// A floor tile from `west` to `east`, whose top at z = 0 has the id `top`, and whose east side `wall`.
#define TILE(west, east, top, wall) "solid\n{\n"                              \
    SIDE(top, "(0 0 0) (0 1 0) (1 0 0)")                                      \
    SIDE("3", "(" west " 0 0) (" west " 1 0) (" west " 0 1)")                 \
    SIDE(wall, "(" east " 0 0) (" east " 0 1) (" east " 1 0)")                \
    SIDE("4", "(0 -256 0) (0 -256 1) (1 -256 0)")                             \
    SIDE("5", "(0 256 0) (1 256 0) (0 256 1)")                                \
    SIDE("6", "(0 0 -64) (1 0 -64) (0 1 -64)") "}\n"
// clang-format on

Test(pose_keys, an_overlay_names_the_faces_that_it_lies_on)
{
    const char *const map =
        VMF(TILE("-128", "128", "10", "11") TILE("128", "256", "20", "21"),
            SOURCE_ENTITY("info_overlay",
                          KEY("origin", "0 0 0") KEY("sides", "10 99") KEY("BasisOrigin", "0 0 0")
                              KEY("BasisU", "1 0 0") KEY("BasisV", "0 1 0") KEY("BasisNormal", "0 0 1")
                                  KEY("uv0", "-16 -16 0") KEY("uv2", "16 16 0")));
    const struct {
        ng_dvec move, turn;
        const char *sides;
    } cases[] = {{X(112), Z(0), "10 99"},
                 {X(120), Z(0), "10 20"},
                 {{{200, 0, 10}}, Z(0), "20"},
                 {X(2000), Z(0), "10 99"},
                 {{{256, 0, -32}}, Y(90), "21"}};
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        editing e = editing_start(map, NULL);
        editing_move(&e, FIRST_PROP, cases[i].move, cases[i].turn);
        char *text = editing_finish(&e);
        char expected[64];
        snprintf(expected, sizeof(expected), KEY("sides", "%s"), cases[i].sides);
        assert_mentions(text, expected);
        free(text);
    }
}
