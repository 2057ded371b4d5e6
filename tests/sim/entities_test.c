// Point entities as props, and the catalogues that a host can add.
#include "shared/sim/events/handles.h"
#include "tests/support/loading.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"
#include "tests/support/rig.h"

#include <sys/stat.h>

TestSuite(entities, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define FLOOR WORLD("{\n" SLAB("stone 0 0 0 1 1\n") "}\n")

Test(entities, each_dialects_way_of_turning_is_read)
{
    const struct {
        const char *text;
        ng_dvec forward;
    } cases[] = {
        {FLOOR ENTITY("item", LIGHT_ORIGIN "\"ANGLE\" \"90\"\n"), {{0, 1, 0}}},
        {FLOOR ENTITY("item", LIGHT_ORIGIN "\"angle\" \"-1\"\n"), {{1, 0, 0}}},
        {FLOOR ENTITY("item", LIGHT_ORIGIN "\"angles\" \"90 0 0\"\n"), {{0, 0, -1}}},
        {FLOOR ENTITY("light", LIGHT_ORIGIN "\"mangle\" \"180 -45 0\"\n"), {{-1, 0, 0}}},
        {FLOOR ENTITY("info_intermission", LIGHT_ORIGIN "\"mangle\" \"20 270 0\"\n"), {{0, -1, 0}}},
        {"Version 2\n" ENTITY("func_static", LIGHT_ORIGIN "\"rotation\" \"0 0 2 0 2 0 -2 0 0\"\n"),
         {{0, 0, 1}}},
        {VMF("", "entity\n{\n\"classname\" \"a\"\n\"angles\" \"-90 0 0\"\n" LIGHT_ORIGIN "}\n"), {{0, 0, 1}}},
    };
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        write_text("a.map", cases[i].text);
        ng_level *level = load_level((ng_level_files){"a.map"}, NULL);
        cr_assert_eq(level->initial_props.count, 1, "case %zu", i);
        assert_near(ng_point_vector(level->initial_props.items[0].pose.position), ng_dv(10, 20.5, 40), 0);
        assert_near(ng_rotation_basis(level->initial_props.items[0].pose.rotation).axis[0], cases[i].forward,
                    1e-5);
        ng_level_destroy(level);
    }
}

Test(entities, they_offer_only_the_handles_that_their_dialect_can_store)
{
    for (ng_dialect dialect = NG_QUAKE; dialect <= NG_VMF; dialect++) {
        write_text("a.map", sample_maps[dialect].text);
        rig r = rig_play_on(load_level((ng_level_files){"a.map"}, NULL), "player a\nselect all");
        const ng_widget *widget = ng_world_widget(rig_server_world(&r), 1);
        cr_assert(ng_handle_is_offered(NG_HANDLE_ROTATE_Z, NG_HANDLES_ROTATE, widget) &&
                  !ng_handle_is_offered(NG_HANDLE_SCALE, NG_HANDLES_SCALE, widget));
        cr_assert_eq(ng_handle_is_offered(NG_HANDLE_ROTATE_X, NG_HANDLES_ROTATE, widget),
                     dialect >= NG_DOOM_3);
        rig_free(&r);
    }
}

Test(entities, in_a_group_one_that_cannot_tilt_or_grow_only_moves)
{
    write_text("a.map", sample_maps[NG_QUAKE].text);
    rig r =
        rig_play_on(load_level((ng_level_files){"a.map"}, NULL), ONE_CRATE
                    "player a\ngoto -90 -160 120\nselect all\ngrab rotate-x\ntype 90\ngrab scale\ntype 2");
    const ng_pose light = rig_server_pose(&r, FIRST_PROP);
    cr_assert(ng_pose_equal(light, (ng_pose){light.position, NG_NO_ROTATION}));
    cr_assert_float_eq(ng_distance(rig_position(&r, FIRST_PROP), rig_position(&r, SECOND_PROP)),
                       2 * ng_length(ng_dv(10, 20.5, 24)), 0.05);
    rig_free(&r);
}

Test(entities, an_fgd_gives_sizes_and_colours_through_bases_and_includes)
{
    mkdir("game", 0777);
    write_text("game/base.fgd", sample_fgd);
    write_text("game/mod.fgd",
               "@include \"..\\game\\base.fgd\"\n@include \"mod.fgd\"\r\n@include "
               "\"gone.fgd\"\n@PointClass base(monster_ogre) base(Plain) = boss [ s : \"sound\\\" : \"x\" ]\n"
               "@OverrideClass color(0 0.5 1) = boss []");
    ng_map_info info;
    ng_level *level = load_level((ng_level_files){.fgd = {"game/mod.fgd"}}, &info);
    assert_near(kind_named(level, "monster_knight")->bounds.high, ng_dv(16, 16, 40), 0);
    assert_near(kind_named(level, "boss")->bounds.high, ng_dv(32, 32, 64), 0);
    assert_near(kind_named(level, "info_player_start")->bounds.low, ng_dv(-16, -16, -24), 0);
    assert_near(kind_named(level, "light")->bounds.high, ng_dv(5, 10, 15), 0);
    cr_assert_eq(kind_named(level, "monster_knight")->hulls.items[0]->sides[2].colour, 0xDC0000);
    cr_assert_eq(kind_named(level, "boss")->hulls.items[0]->sides[2].colour, 0x0080FF);
    cr_assert(ng_level_find_kind(level, ng_text_of("func_door")) == NG_NO_KIND && info.warnings.count == 1);
    assert_mentions(info.warnings.items[0], "game/mod.fgd:3: cannot read the included file: game/gone.fgd");
    ng_warnings_free(&info.warnings);
    ng_level_destroy(level);
}

Test(entities, a_broken_fgd_is_refused_with_its_line)
{
    const char *const cases[][2] = {
        {"\n@PointClass = a [\n x(string)", "a.fgd:2: the file ends before this bracket"},
        {"@PointClass = a : \"oops []", "a.fgd:1: the file ends before this quote"},
        {"@PointClass size(1 1 1)\n@PointClass = b []", "a.fgd:1: this class has no '= name'"},
        {FLOOR, "a.fgd:1: expected the '@'"},
        {"", "a.fgd:1: it defines no classes"}};
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        write_text("a.fgd", cases[i][0]);
        ng_error error;
        cr_assert_null(ng_level_load((ng_level_files){.fgd = {"a.fgd"}}, NULL, &error));
        assert_mentions(error.message, cases[i][1]);
    }
}

Test(entities, the_ghost_rests_the_box_on_the_floor_even_from_inside_the_player_start)
{
    write_text("a.fgd", sample_fgd);
    write_text("a.map", FLOOR ENTITY("info_player_start", "\"origin\" \"0 0 24\"\n"));
    rig r = rig_play_on(
        load_level((ng_level_files){"a.map", {"a.fgd"}}, NULL),
        "player a\ntool place monster_ogre\naim 100 0 0\nclick\nexpect prop 100 0 24\nexpect props 2");
    rig_free(&r);
}

Test(entities, each_map_in_a_folder_is_a_kind_that_clients_are_sent)
{
    mkdir("props", 0777);
    write_text("props/My Slab.MAP", sample_maps[NG_QUAKE].text);
    write_text("props/table.vmf", sample_maps[NG_VMF].text);
    write_text("props/crate.map", sample_maps[NG_QUAKE].text);
    write_text("props/notes.txt", "not a map");
    write_text("a.map", FLOOR);
    ng_map_info info;
    rig r =
        rig_play_on(load_level((ng_level_files){"a.map", .props = "props"}, &info),
                    "player a\ngoto 0 0 100\ntool place \"my slab\"\naim 0 0 0\nclick\nexpect prop 0 0 8");
    assert_near(kind_named(rig_world(&r, 0)->level, "table")->bounds.high, ng_dv(256, 256, 8), 1e-9);
    assert_near(kind_named(r.level, "crate")->bounds.high, ng_dv(16, 16, 16), 0);
    assert_mentions(info.warnings.items[0], "props/crate.map:1: the crate is always the built-in one");
    ng_warnings_free(&info.warnings);
    rig_free(&r);

    write_text("props/empty.map", ENTITY("worldspawn", ""));
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--props", "props"), 1,
                 "props/empty.map:1: it has no solid brush");
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--props", "gone"), 1, "gone: No such file");
}
