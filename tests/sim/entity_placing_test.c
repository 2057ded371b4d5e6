// Point entities, placed and dropped so that the game accepts them, and what they are to other props.
#include "shared/map/load.h"
#include "shared/sim/place/drop.h"
#include "shared/sim/place/ghost.h"
#include "tests/support/levels.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"
#include "tests/support/rig.h"
#include "tools/lagsim/lodging.h"

TestSuite(entity_placing, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define AT(class, origin) ENTITY(class, "\"origin\" \"" origin "\"\n")
#define PLACING(kind) "player a\ngoto -40 -120 110\ntool place " kind "\n"
#define DROP_ALL "player a\nselect all\ndrop\n"

static const char definitions[] = "@PointClass size(0 0 0, 32 32 56) = item_shells []\n"
                                  "@PointClass size(-16 -16 -24, 16 16 40) = monster_knight []\n"
                                  "@PointClass size(-32 -32 -24, 32 32 64) = monster_ogre []\n"
                                  "@PointClass size(-32 -32 -24, 32 32 40) = monster_dog []\n"
                                  "@PointClass size(-16 -16 -24, 16 16 32) = info_player_start []\n"
                                  "@PointClass size(-12 -12 0, 20 20 30) = mod_barrel []\n"
                                  "@PointClass size(-8 -8 -8, 8 8 8) = light []\n"
                                  "@PointClass size(-16 -16 -16, 16 16 16) = path_corner []\n";

static ng_level *load_map(ng_map_builder *map, const char *entities, bool has_definitions)
{
    ng_map_builder_finish(map);
    ng_buffer_print(map, "%s", entities);
    write_text("a.map", map->items);
    free(map->items);
    write_text("a.fgd", definitions);
    ng_error error;
    ng_level *level =
        ng_level_load((ng_level_files){"a.map", .fgd = {has_definitions ? "a.fgd" : NULL}}, NULL, &error);
    CHECK(level != NULL, "%s", error.message);
    return level;
}

/// A wall whose face is at x = 100.5, and west of -100 a ceiling at 50.
static ng_level *room(const char *entities, bool has_definitions)
{
    ng_map_builder map = floor_map();
    ng_map_builder_add_box(&map, ng_dv(100.5, -500, 0), ng_dv(116, 500, 200), "wall");
    ng_map_builder_add_box(&map, ng_dv(-300, -500, 50), ng_dv(-100, 500, 58), "ceiling");
    return load_map(&map, entities, has_definitions);
}

static void check_on(ng_level *level, const char *scenario)
{
    rig r = rig_play_on(level, scenario);
    rig_free(&r);
}

static void check_placed(ng_level *level, const char *scenario, ng_dvec expected)
{
    rig r = rig_play_on(level, scenario);
    assert_near(rig_position(&r, FIRST_PLACED), expected, 0);
    rig_free(&r);
}

Test(entity_placing, a_marker_is_no_obstacle_and_holds_nothing_up)
{
    const char *const markers[] = {AT("light", "0 0 20"), AT("path_corner", "0 0 16"), AT("thing", "0 0 8")};
    for (size_t i = 0; i < NG_COUNT(markers); i++) {
        check_placed(room(markers[i], true), PLACING("crate") "aim 0 0 0\nclick", ng_dv(0, 0, 16));
        check_on(
            room(markers[i], true),
            "prop crate 0 0 150\nplayer a\ngoto -40 -120 200\naim 0 0 150\nclick\ndrop\nexpect prop 0 0 16");
    }
    check_placed(room(AT("monster_ogre", "0 0 24"), true), PLACING("light") "aim 0 0 0\nclick",
                 ng_dv(0, 0, 8));
}

Test(entity_placing, a_prop_that_is_aimed_or_dropped_at_a_body_ends_on_the_floor_beside_it)
{
    check_placed(room(AT("monster_ogre", "0 0 24"), true), PLACING("book") "aim 5 0 0\nclick",
                 ng_dv(38, 0, 5.5));
    check_placed(room(AT("mod_barrel", "0 0 0"), true), PLACING("block") "aim 0 -3 0\nclick",
                 ng_dv(0, -46, 32));
    check_on(
        room(AT("monster_knight", "0 0 24"), true),
        "prop crate 4 0 150\nprop crate 4 0 182\nprop crate 4 0 214\nprop book 0 0 260\nplayer a\ngoto 0 "
        "-400 200\n"
        "select all\nadd on\naim 0 -16 10\nclick\nadd off\nexpect selected 4\ndrop\nexpect prop 34 0 16\n"
        "expect prop 34 0 48\nexpect prop 34 0 80\nexpect prop 30 0 101.5\nexpect prop 0 0 24");
}

Test(entity_placing, its_box_is_unturned_and_clear_of_the_wall_and_its_origin_is_whole)
{
    check_placed(room("", true), PLACING("item_shells") "aim 100 0.3 0\nclick", ng_dv(66, -16, 0));
    check_placed(room("", true), PLACING("item_shells") "yaw 135\naim 100 0.3 0\nclick", ng_dv(66, -16, 0));
    check_placed(room("", true), PLACING("light") "mount on\naim 100.5 0 70\nclick", ng_dv(90, 0, 70));
    check_on(room(AT("item_shells", "68.5 0.25 90"), true), DROP_ALL "expect prop 66 0 0");
    check_on(room(AT("monster_knight", "0 0 24") AT("monster_knight", "4 0 200"), true),
             DROP_ALL "expect prop 0 0 24\nexpect prop 34 0 24");
}

Test(entity_placing, a_turned_entity_is_picked_where_the_games_box_is)
{
    check_on(room(ENTITY("item_shells", "\"origin\" \"0 0 0\"\n\"angle\" \"180\"\n"), true),
             "player a\ngoto 0 0 400\naim -16 -12 0\nclick\nexpect selected 0\naim 16 12 56\nclick\nexpect "
             "selected 1");
}

Test(entity_placing, one_that_has_no_room_below_stays_and_says_so)
{
    rig r = rig_play_on(room(AT("item_shells", "-220 0 1"), true), DROP_ALL "expect prop -220 0 1");
    assert_mentions(rig_told(&r, 0), "no room");
    rig_free(&r);
}

static ng_level *clipped(const char *texture, double height, const char *entities)
{
    ng_map_builder map = floor_map();
    ng_map_builder_add_box(&map, ng_dv(-64, -64, 0), ng_dv(64, 64, height), texture);
    return load_map(&map, entities, true);
}

Test(entity_placing, clips_stop_the_bodies_that_they_are_for)
{
    const struct {
        const char *texture, *kind;
        ng_dvec at;
    } cases[] = {{"clip", "monster_knight", {{82, 0, 24}}},
                 {"clip", "info_player_start", {{82, 0, 24}}},
                 {"clip", "item_shells", {{66, -16, 0}}},
                 {"clip", "light", {{20, 0, 8}}},
                 {"clip", "crate", {{20, 0, 16}}},
                 {"common/monsterclip", "monster_knight", {{82, 0, 24}}},
                 {"common/monsterclip", "info_player_start", {{20, 0, 24}}},
                 {"common/playerclip", "monster_knight", {{20, 0, 24}}},
                 {"common/playerclip", "info_player_start", {{82, 0, 24}}}};
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        char scenario[128];
        snprintf(scenario, sizeof(scenario), PLACING("%s") "aim 20 0 0\nclick", cases[i].kind);
        check_placed(clipped(cases[i].texture, 48, ""), scenario, cases[i].at);
    }
    check_on(clipped("clip", 48, AT("info_player_start", "0 0 200")),
             "prop crate 40 40 200\n" DROP_ALL "expect prop 0 0 72\nexpect prop 40 40 16");
}

#define OWN_ENTITIES             \
    AT("monster_a", "0 300 24")  \
    AT("monster_a", "50 300 24") \
    AT("monster_a", "0 200 140") AT("item_b", "0 400 0") AT("thing", "50 400 40") AT("light", "50 200 90")

Test(entity_placing, with_no_definitions_a_class_stands_as_the_maps_own_do)
{
    check_placed(room(OWN_ENTITIES, false), PLACING("monster_a") "aim 100 0 0\nclick", ng_dv(82, 0, 24));
    check_placed(room(OWN_ENTITIES, false), PLACING("item_b") "aim 0 0 0\nclick", ng_dv(0, 0, 0));
    check_placed(room(OWN_ENTITIES, false), PLACING("thing") "aim 0 0 0\nclick", ng_dv(0, 0, 40));
    check_placed(room(OWN_ENTITIES, false), PLACING("light") "aim 0 0 0\nclick", ng_dv(0, 0, 90));
    check_placed(room(OWN_ENTITIES, false), "player a\ngoto -40 0 30\ntool place light\naim -200 0 0\nclick",
                 ng_dv(-200, 0, 40));
    check_placed(room(OWN_ENTITIES, true), PLACING("light") "aim 0 0 0\nclick", ng_dv(0, 0, 8));
    check_on(room(OWN_ENTITIES, false),
             DROP_ALL "expect prop 0 200 24\nexpect prop 50 200 8\nexpect prop 50 400 40");
}

Test(entity_placing, with_no_definitions_a_monster_still_keeps_its_usual_room)
{
    check_placed(room(AT("monster_a", "0 0 24"), false), PLACING("book") "aim 20 0 0\nclick",
                 ng_dv(22, 0, 5.5));
}

static ng_level *platform(const char *entities)
{
    ng_map_builder map = floor_map();
    ng_map_builder_add_box(&map, ng_dv(-64, -64, 0), ng_dv(64, 64, 40), "platform");
    ng_map_builder_add_box(&map, ng_dv(-300, -500, 70), ng_dv(-100, 500, 78), "ceiling");
    return load_map(&map, entities, true);
}

Test(entity_placing, a_monster_has_ground_under_each_corner_and_an_item_need_not)
{
    check_placed(platform(""), PLACING("monster_knight") "aim 60 0 40\nclick", ng_dv(47, 0, 64));
    check_placed(platform(""), PLACING("monster_knight") "aim 60 -60 40\nclick", ng_dv(47, -47, 64));
    check_placed(platform(""), PLACING("monster_knight") "snap 16 0\naim 60 0 40\nclick", ng_dv(32, 0, 64));
    check_placed(platform(""), PLACING("item_shells") "aim 60 0 40\nclick", ng_dv(44, -16, 40));
    check_on(platform(AT("monster_knight", "70 0 200")), DROP_ALL "expect prop 47 0 64");
}

Test(entity_placing, a_wide_monster_needs_the_headroom_of_quakes_larger_hull)
{
    const char *const from_below = "player a\ngoto 0 200 40\ntool place %s\naim -110 200 0\nclick";
    char scenario[128];
    snprintf(scenario, sizeof(scenario), from_below, "monster_knight");
    check_placed(platform(""), scenario, ng_dv(-110, 200, 24));
    snprintf(scenario, sizeof(scenario), from_below, "monster_dog");
    check_placed(platform(""), scenario, ng_dv(-66, 200, 24));
}

/// A brush entity from -64 -64 0 to 64 64 32, and a path corner 300 along X from its lowest corner.
static ng_level *with_mover(const char *keys)
{
    ng_map_builder map = floor_map();
    ng_buffer_print(&map, "}\n{\n%s", keys);
    ng_map_builder_add_box(&map, ng_dv(-64, -64, 0), ng_dv(64, 64, 32), "metal");
    return load_map(
        &map,
        ENTITY("path_corner", "\"targetname\" \"p\"\n\"origin\" \"236 -64 0\"\n\"target\" \"q\"\n")
            ENTITY("path_corner", "\"targetname\" \"q\"\n\"origin\" \"236 500 0\"\n"),
        true);
}

#define TRAIN "\"classname\" \"func_train\"\n\"target\" \"p\"\n"
#define DOOR(flags) "\"classname\" \"func_door\"\n\"angle\" \"90\"\n\"spawnflags\" \"" flags "\"\n"
#define FROM_ABOVE(kind, aim) "player a\ngoto 100 0 200\nreach 600\ntool place " kind "\naim " aim "\nclick"

Test(entity_placing, it_keeps_out_of_where_a_mover_starts_and_off_where_it_is_built)
{
    check_placed(with_mover(TRAIN), FROM_ABOVE("monster_knight", "260 0 0"), ng_dv(218, 0, 24));
    check_placed(with_mover(TRAIN), FROM_ABOVE("monster_knight", "40 0 32"), ng_dv(82, 0, 24));
    check_placed(with_mover(TRAIN), FROM_ABOVE("monster_knight", "300 100 0"), ng_dv(300, 132, 24));
    check_placed(with_mover(TRAIN "\"targetname\" \"t\"\n"), FROM_ABOVE("monster_knight", "300 100 0"),
                 ng_dv(300, 100, 24));
    check_placed(with_mover(TRAIN), FROM_ABOVE("crate", "40 0 32"), ng_dv(40, 0, 48));
    check_placed(with_mover(DOOR("1")), FROM_ABOVE("monster_knight", "0 170 0"), ng_dv(0, 202, 24));
    check_placed(with_mover(DOOR("0")), FROM_ABOVE("monster_knight", "0 170 0"), ng_dv(0, 170, 24));
    check_placed(with_mover("\"classname\" \"func_plat\"\n"), FROM_ABOVE("info_player_start", "0 0 32"),
                 ng_dv(0, 0, 56));
    check_placed(with_mover("\"classname\" \"func_plat\"\n"), FROM_ABOVE("monster_knight", "40 0 32"),
                 ng_dv(82, 0, 24));
    check_placed(with_mover("\"classname\" \"func_plat\"\n\"height\" \"400\"\n"),
                 FROM_ABOVE("info_player_start", "40 0 32"), ng_dv(82, 0, 24));
}

Test(entity_placing, a_wall_that_a_skill_level_leaves_out_holds_no_body_up_and_gives_no_footing)
{
    const char *const wall = "\"classname\" \"func_wall\"\n\"spawnflags\" \"1024\"\n";
    check_placed(with_mover(wall), FROM_ABOVE("item_shells", "40 0 32"), ng_dv(66, -16, 0));
    ng_map_builder map = floor_map();
    ng_map_builder_add_box(&map, ng_dv(64, -64, 0), ng_dv(200, 64, 40), "ledge");
    ng_buffer_print(&map, "}\n{\n%s", wall);
    ng_map_builder_add_box(&map, ng_dv(-64, -64, 0), ng_dv(64, 64, 32), "metal");
    check_placed(load_map(&map, "", true), FROM_ABOVE("monster_knight", "68 0 40"), ng_dv(81, 0, 64));
}

Test(entity_placing, a_snapped_entity_has_its_box_on_the_grid)
{
    check_placed(room("", true), PLACING("mod_barrel") "snap 16 0\naim 3 35 0\nclick", ng_dv(-4, 28, 0));
    check_placed(room("", true), PLACING("item_shells") "snap 16 0\naim 100 15 0\nclick", ng_dv(64, 0, 0));
}

static ng_level *crooked_level(ng_random *random)
{
    ng_map_builder map = floor_map();
    for (int i = 0; i < 30; i++) {
        ng_dvec low = random_vector(random, 300);
        low.z = -1;
        const ng_dvec high = ng_add(low, ng_add(random_vector(random, 50), ng_dv(70, 70, 70)));
        if (i % 3 != 0)
            ng_map_builder_add_wall(&map, low, high, ng_random_range(random, 1, 12),
                                    i % 3 == 1 ? "wall" : "clip");
        else
            ng_map_builder_add_ramp(&map, low, ng_dv(high.x + 80, high.y, high.z / 2), 0, "ramp");
    }
    return load_map(&map, "", true);
}

/// By the declared size alone, and by a test of overlap that shares no code with the placer.
static void check_as_the_game_would(const ng_level *level, const ng_prop *prop)
{
    const ng_dvec origin = ng_point_vector(prop->pose.position);
    CHECK(fmod(origin.x, 1) == 0 && fmod(origin.y, 1) == 0 && fmod(origin.z, 1) == 0, "not whole");
    ng_bounds box = ng_bounds_moved(ng_prop_kind(level, prop)->bounds, origin);
    box = (ng_bounds){ng_sub(box.low, ng_dv(2, 2, 0)), ng_add(box.high, ng_dv(2, 2, 2))};
    ng_hull *hull = NULL;
    ng_hull_create_box(box, &hull);
    bool has_floor = false;
    for (size_t i = 0; i < level->brushes.count + level->clips.count; i++) {
        const ng_body solid = {.hull = i < level->brushes.count
                                           ? level->brushes.items[i].hull
                                           : level->clips.items[i - level->brushes.count].hull};
        if (!ng_bounds_meet(ng_bounds_grown(box, 4), solid.hull->bounds))
            continue;
        CHECK(ng_overlap_on_every_axis(&(ng_body){.hull = hull}, &solid) < 0.01, "in a wall at %g %g %g",
              origin.x, origin.y, origin.z);
        has_floor =
            has_floor || ng_overlap_on_every_axis(&(ng_body){hull, .origin = ng_dv(0, 0, -3)}, &solid) > 0;
    }
    CHECK(has_floor, "in the air at %g %g %g", origin.x, origin.y, origin.z);
    ng_hull_destroy(hull);
}

Test(entity_placing, among_crooked_walls_every_placed_or_dropped_entity_would_work)
{
    const char *const classes[] = {"item_shells", "monster_knight", "monster_ogre", "info_player_start"};
    ng_random random = {.seed = 52};
    ng_level *level = crooked_level(&random);
    ng_world *world = ng_world_create(level);
    int placed = 0;
    int dropped = 0;
    for (int i = 0; i < 600; i++) {
        const ng_tool tool = {NG_TOOL_PLACE, ng_level_find_kind(level, ng_text_of(classes[i % 4])),
                              (int32_t)random_below(&random, (uint64_t)NG_FULL_TURN), 512,
                              .snap.distance = i % 3 * 8 * NG_STEPS_PER_UNIT};
        ng_dvec eye = random_vector(&random, 300);
        eye.z = 200;
        const ng_aim aim = ng_aim_from(ng_add(random_vector(&random, 0.5), ng_dv(0, 0, -1)));
        const ng_player player = {1,
                                  .status = {.eye = ng_point_from(eye), .input = {.aim = aim, .tool = tool}}};
        const ng_ghost ghost = ng_ghost_find(world, &player);
        ng_prop prop = ng_ghost_prop(world, &player, ghost);
        placed += ghost.verdict == NG_PLACED;
        if (ghost.verdict == NG_PLACED)
            check_as_the_game_would(level, &prop);
        prop.id = FIRST_PROP;
        prop.pose.position = player.status.eye;
        ng_world_put_prop(world, prop);
        if (ng_drop(world, &prop, 1) == NG_PLACED) {
            check_as_the_game_would(level, &prop);
            dropped++;
        }
        ng_world_put_prop(world, (ng_prop){FIRST_PROP, .kind = NG_NO_KIND});
    }
    cr_assert(placed > 570 && dropped > 570, "%d placed, %d dropped", placed, dropped);
    ng_world_destroy(world);
    ng_level_destroy(level);
}
