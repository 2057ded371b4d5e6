// Linking and the list of problems, by scenario and by mouse, through real clients on bad links.
#include "client/script/report.h"
#include "client/view/step_words.h"
#include "shared/map/load.h"
#include "shared/map/map_builder.h"
#include "shared/sim/events/selection.h"
#include "shared/sim/keys/point_entity.h"
#include "shared/sim/world/originals.h"
#include "tests/editor/screen.h"
#include "tests/support/editing.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"
#include "tests/support/rig.h"

static const char definitions[] = "@SolidClass = func_door []\n"
                                  "@SolidClass = trigger_once [ killtarget(target_destination) ]\n"
                                  "@PointClass size(-16 -16 -24, 16 16 40) = monster_ogre []\n"
                                  "@PointClass size(0 0 0, 32 32 56) = item_shells []\n"
                                  "@PointClass = light []\n@PointClass = info_null []\n";

#define TRIGGER ((ng_id){NG_MAP_CREATOR, 2})
#define DOOR ((ng_id){NG_MAP_CREATOR, 3})
#define AT(class, origin) ENTITY(class, KEY("origin", origin))
#define LOOK "goto -200 0 40\n"

static rig game;
static ng_editor_state state;
static screen *shown;

/// A room of 512 units, in which the door is behind the trigger as seen from LOOK. An open one has only a
/// floor.
static ng_level *room_with(const char *entities, bool is_open)
{
    ng_map_builder map = ng_map_builder_begin();
    for (int side = 0; side < (is_open ? 1 : 6); side++) {
        ng_bounds box = {ng_dv(-272, -272, -16), ng_dv(272, 272, 272)};
        const int axis = 2 - side / 2;
        *(side % 2 == 0 ? &box.high.axis[axis] : &box.low.axis[axis]) =
            side % 2 == 0 ? box.low.axis[axis] + 16 : 256;
        ng_map_builder_add_box(&map, box.low, box.high, side == 1 ? "sky1" : "stone");
    }
    ng_map_builder_finish(&map);
    ng_buffer_print(&map, "{\n" KEY("classname", "trigger_once"));
    ng_map_builder_add_box(&map, ng_dv(0, -16, 0), ng_dv(32, 16, 64), "trigger");
    ng_map_builder_finish(&map);
    ng_buffer_print(&map, "{\n" KEY("classname", "func_door"));
    ng_map_builder_add_box(&map, ng_dv(100, -16, 0), ng_dv(108, 16, 64), "door");
    ng_map_builder_finish(&map);
    ng_buffer_print(&map, AT("monster_ogre", "100 -80 24") AT("monster_ogre", "100 80 24") "%s", entities);
    write_text("a.map", map.items);
    write_text("a.fgd", definitions);
    free(map.items);
    ng_error error;
    ng_level *level = ng_level_load((ng_level_files){"a.map", .fgd = {"a.fgd"}}, NULL, &error);
    cr_assert_not_null(level, "%s", error.message);
    return level;
}

static void stop(void)
{
    if (shown != NULL)
        screen_close(shown);
    rig_free(&game);
    leave_scratch_folder();
}

TestSuite(linking, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = stop);

static void assert_key(ng_id id, const char *key, const char *expected)
{
    const ng_world *world = rig_world(&game, 0);
    const ng_point_entity entity = ng_point_entity_of(world->level, &world->blobs, ng_world_prop(world, id));
    ng_key_list list = ng_point_entity_keys(&entity);
    cr_assert_str_eq(ng_name_from(ng_keys_value(ng_key_list_view(&list), key)).text, expected);
    ng_key_list_free(&list);
}

Test(linking, a_trigger_opens_the_door_behind_it_and_wakes_a_monster)
{
    game = rig_play_on(room_with("", false),
                       "check invariants\nplayer a\n" LOOK "aim 0 0 32\nclick\ntarget 100 0 32\n"
                       "target 100 -80 24\ntarget 100 80 24 killtarget\nundo\nredo\n");
    assert_key(TRIGGER, "target", "door1");
    assert_key(DOOR, "targetname", "door1");
    assert_key(FIRST_PROP, "targetname", "door1");
    assert_key(TRIGGER, "killtarget", "ogre2");
    assert_key(SECOND_PROP, "targetname", "ogre2");
}

Test(linking, two_players_who_link_at_once_are_not_corrected)
{
    game = rig_play_on(room_with("", false),
                       "check invariants\nplayer a\n" LOOK "select class trigger_once\ntarget 100 80 24\n"
                       "player b\n" LOOK "select class func_door\ntarget 100 -80 24\n");
    assert_key(TRIGGER, "target", "ogre2");
    assert_key(SECOND_PROP, "targetname", "ogre2");
    assert_key(DOOR, "target", "ogre1");
    assert_key(FIRST_PROP, "targetname", "ogre1");
}

Test(linking, nor_is_a_link_lost_when_they_link_from_one_trigger)
{
    game = rig_start((rig_desc){"check invariants\nplayer a\n" LOOK
                                "select class trigger_once\ntarget 100 80 24\n"
                                "player b\n" LOOK "select class trigger_once\ntarget 100 -80 24\n",
                                {200, 0, 0, 0},
                                .level = room_with("", false)});
    rig_finish(&game);
    ng_link_graph graph = {0};
    ng_link_graph_update(&graph, rig_server_world(&game), 0);
    cr_assert_eq(graph.lines.count, 2);
    ng_link_graph_free(&graph);
}

static void open_editor(ng_level *level, const char *scenario)
{
    game = rig_start((rig_desc){scenario, {500, 50, 25, 0}, .level = level});
    ng_simulation_run(game.sim);
    state = ng_editor_state_make(rig_actor(&game, 0)->client, 1280, 900);
    shown = screen_open(&state);
}

static void click_at(ng_dvec point)
{
    const ng_camera camera = ng_editor_state_camera(&state);
    screen_click(shown, ng_camera_project(&camera, point));
}

Test(linking, a_key_or_a_button_waits_for_a_click_until_escape)
{
    open_editor(room_with("", false), "player a\n" LOOK "first-person on\naim 0 0 32\nclick\n");
    screen_key(shown, SDLK_c, 0);
    cr_assert_not_null(screen_find(shown, "choose the target or the parent"));
    screen_key(shown, SDLK_ESCAPE, 0);
    cr_assert_eq(ng_editor_state_activity(&state), NG_WHEN_SELECTED);
    screen_click(shown, screen_middle_of(shown, "Link"));
    click_at(ng_dv(100, 0, 150));
    cr_assert_eq(ng_editor_state_activity(&state), NG_WHEN_LINKING, "a miss goes on waiting");
    click_at(ng_dv(100, 0, 32));
    assert_key(TRIGGER, "target", "door1");
    cr_assert_eq(ng_editor_state_activity(&state), NG_WHEN_SELECTED);
    const ng_rect pick = screen_beside(shown, "killtarget", 0)->rect;
    screen_click(shown, (ng_screen_point){pick.left + 2, pick.top + 2});
    click_at(ng_dv(100, -80, 24));
    assert_key(TRIGGER, "killtarget", "ogre1");
    screen_key(shown, SDLK_c, 0);
    click_at(ng_dv(100, -80, 24));
    assert_mentions(state.status_message.text, "replaces the link to door1");
}

static const ng_problem_list *find_problems(void)
{
    ng_hud *hud = &shown->panels.hud;
    do {
        ng_link_graph_update(&hud->links, rig_world(&game, 0), 0);
        ng_problems_update(&hud->problems, rig_world(&game, 0), &hud->links);
    } while (hud->problems.is_under_way);
    return &hud->problems.list;
}

#define AT_SURFACES AT("light", "256 0 100") AT("info_null", "260 0 100") AT("item_shells", "-256 -256 0")
#define HARMLESS AT_SURFACES AT("light", "104 0 32") AT("monster_ogre", "0 200 20")

Test(linking, problems_are_listed_and_a_click_goes_to_one)
{
    open_editor(room_with(HARMLESS AT("item_shells", "240 0 0") AT("light", "0 264 100")
                              AT("light", "400 0 100") AT("lamp_post", "0 100 8")
                                  ENTITY("light", KEY("origin", "0 0 200") KEY("target", "gone")),
                          false),
                "player a\n" LOOK);
    const ng_map_problem expected[] = {{NG_PROBLEM_BROKEN_LINK, {0, 12}},
                                       {NG_PROBLEM_IN_WALL, {0, 8}},
                                       {NG_PROBLEM_IN_WALL, {0, 9}},
                                       {NG_PROBLEM_OUTSIDE, {0, 10}},
                                       {NG_PROBLEM_UNKNOWN_CLASS, {0, 11}}};
    const ng_problem_list *list = find_problems();
    cr_assert_eq(list->count, NG_COUNT(expected));
    for (size_t i = 0; i < list->count; i++)
        cr_assert(list->items[i].type == expected[i].type &&
                      ng_id_equal(list->items[i].entity, expected[i].entity),
                  "%zu", i);
    screen_click(shown, screen_middle_of(shown, "Problems: 5"));
    screen_click(shown, screen_middle_of(shown, "outside the map"));
    cr_assert(ng_is_selected(rig_world(&game, 0), ng_client_self(state.client)->number, (ng_id){0, 10}));
    cr_assert_lt(ng_distance(state.fly_camera.eye, ng_dv(400, 0, 100)), 100);
    screen_key(shown, SDLK_DELETE, 0);
    cr_assert_eq(find_problems()->count, 4);
}

Test(linking, in_an_open_map_only_what_is_off_the_floor_is_outside)
{
    open_editor(room_with(AT("light", "0 0 900") AT("light", "0 300 40"), true), "player a\n" LOOK);
    cr_assert_eq(find_problems()->count, 1);
    cr_assert_eq(find_problems()->items[0].entity.serial, 4);
}

Test(linking, a_named_door_that_nothing_fires_is_a_problem)
{
    open_editor(room_with("", false), "player a\n" LOOK "select class trigger_once\ntarget 100 0 32\n");
    cr_assert_eq(find_problems()->count, 0);
    screen_key(shown, SDLK_DELETE, 0);
    cr_assert_eq(find_problems()->count, 1);
    const ng_map_problem *problem = find_problems()->items;
    cr_assert(problem->type == NG_PROBLEM_UNFIRED_DOOR && ng_id_equal(problem->entity, DOOR));
}

Test(linking, the_history_words_a_link_and_the_report_has_the_brush_entities)
{
    open_editor(room_with("", false), "player a\n" LOOK "select class trigger_once\ntarget 100 0 32\n");
    ng_step_list list = {0};
    ng_step_list_update(&list, rig_world(&game, 0), 1);
    cr_assert_str_eq(list.steps.items[0].words.text, "Linked trigger_once to door1");
    ng_step_list_free(&list);
    json_t *entities = ng_report_brush_entities(rig_world(&game, 0));
    cr_assert_eq(json_array_size(entities), 2);
    const json_t *keys = json_object_get(json_array_get(entities, 1), "keys");
    cr_assert_str_eq(json_string_value(json_object_get(keys, "targetname")), "door1");
    json_decref(entities);
}
