// Camera jumps, the ghost in the window, hiding and locking, the outliner, and orthographic views: through
// the editor's input and a real client, at 500 ms and 25% loss.
#include "client/editor/input.h"
#include "client/editor/ui_actions.h"
#include "client/view/vantage.h"
#include "shared/sim/edit/id_list.h"
#include "tests/editor/screen.h"
#include "tests/support/levels.h"
#include "tests/support/rig.h"
#include "tools/lagsim/network.h"

SUITE(views);

#define THREE_CRATES ONE_CRATE "prop crate 0 100 16\nprop crate 100 100 16\n"
#define IN_A_ROW "player a\ngoto 0 -200 16\naim 0 0 16\n"
#define THIRD_PROP ((ng_id){0, 3})

static rig played;
static ng_editor_state state;
static screen *shown;

static const ng_world *world(void)
{
    return ng_client_scene(state.client)->world;
}

static void start(ng_level *level, const char *scenario)
{
    played = rig_start((rig_desc){scenario, {.rtt_ms = 500, .loss_percent = 25}, .level = level});
    ng_simulation_run(played.sim);
    state = ng_editor_state_make(rig_actor(&played, 0)->client, 1280, 720);
    state.snaps = false;
    shown = screen_open(&state);
    ng_input_advance(&state, 0);
}

static void next_frame(void)
{
    ng_input_advance(&state, 0);
    ng_client_present(state.client);
    ng_server_update(played.sim->server, played.sim->now);
    played.sim->now += NG_SECOND / 60;
    ng_network_set_time(played.sim->now);
    ng_client_receive(state.client, played.sim->now);
}

/// The server must come to the selection that the player saw at once.
static ng_ids settled_selection(void)
{
    const size_t seen = ng_selection_of(world(), 1).count;
    do
        next_frame();
    while (ng_client_statistics(state.client).unconfirmed > 0);
    cr_assert_eq(ng_client_statistics(state.client).mispredictions, 0);
    cr_assert_eq(ng_selection_of(rig_server_world(&played), 1).count, seen);
    return ng_selection_of(rig_server_world(&played), 1);
}

static bool is_only_selected(ng_id id)
{
    const ng_ids selection = settled_selection();
    return selection.count == 1 && ng_id_equal(selection.items[0], id);
}

static void stop(void)
{
    settled_selection();
    screen_close(shown);
    rig_free(&played);
}

static void ask(ng_ui_action_type type, int32_t argument)
{
    ng_ui_action_apply(&state, (ng_ui_action){type, argument});
}

static ng_screen_point at(double x, double y, double z)
{
    const ng_camera camera = ng_editor_state_camera(&state);
    return ng_camera_project(&camera, ng_dv(x, y, z));
}

static void drag(ng_screen_point from, ng_screen_point to)
{
    screen_button(shown, SDL_MOUSEBUTTONDOWN, from);
    screen_move(shown, to, SDL_BUTTON_LMASK);
    next_frame();
    screen_button(shown, SDL_MOUSEBUTTONUP, to);
}

static void choose(const char *kind)
{
    ask(NG_UI_KIND, ng_level_find_kind(world()->level, ng_text_of(kind)));
}

/// Two rooms of 256 by 256 by 128, whose walls are two brushes thick, from x = -128 and from x = 256.
static ng_level *two_rooms(const char *entities)
{
    ng_map_builder map = floor_map();
    for (int i = 0; i < 2 * 2 * 5; i++) {
        const int axis = i % 5 / 2;
        const int side = i % 5 % 2 == 0 ? 1 : -1;
        const ng_dvec middle = ng_dv(i < 10 ? 0 : 384, 0, 64);
        ng_dvec half = ng_dv(160, 160, 96);
        half.axis[axis] = 8;
        const ng_dvec centre =
            ng_along(middle, ng_unit_axis(axis), side * ((axis == 2 ? 72 : 136) + i / 5 % 2 * 16));
        ng_map_builder_add_box(&map, ng_sub(centre, half), ng_add(centre, half), "wall");
    }
    ng_buffer_add(&map, ng_text_of(entities));
    return finish_level(&map);
}

static bool is_in_a_room(ng_dvec eye)
{
    return (fabs(eye.x) < 127.5 || fabs(eye.x - 384) < 127.5) && fabs(eye.y) < 127.5 && eye.z > 0.5 &&
           eye.z < 127.5;
}

Test(views, jumps_end_in_the_open_and_inside_a_room)
{
    // One crate is sunk in a wall, and the middle of the other two is between the rooms.
    start(two_rooms(""), "prop crate 0 134 64\nprop crate 0 0 16\nprop crate 384 0 16\nplayer a\n");
    for (int turn = 0; turn < 24; turn++) {
        ng_found_props found = turn % 2 == 0 ? (ng_found_props){1, .ids = {FIRST_PROP}}
                                             : (ng_found_props){2, .ids = {SECOND_PROP, THIRD_PROP}};
        ng_client_session_select(ng_client_session_of(state.client), NG_CHOICE_REPLACE, &found);
        const ng_view view = ng_view_from(turn * 15, turn % 3 * 40 - 40);
        ng_fly_camera_jump(&state.fly_camera, ng_point_from(ng_dv(0, 900, 500)), view);
        ask(NG_UI_FOCUS, 0);
        CHECK(is_in_a_room(state.fly_camera.eye), "focus %d", turn);
        const ng_vantage other = {ng_dv(0, 120 + turn, 64), view};
        CHECK(is_in_a_room(ng_vantage_behind(world(), other).eye), "visit %d", turn);
    }
    ask(NG_UI_BACK_OUT, 0);
    state.fly_camera.eye = ng_dv(0, -150, 100);
    screen_click(shown, (ng_screen_point){640, 300});
    cr_assert_not_null(strstr(state.status_message.text, "inside a wall"));
    stop();
}

Test(views, the_ghost_reaches_a_far_floor_and_a_new_kind_starts_unturned)
{
    start(NULL, "player a\ngoto -1500 0 900\naim 0 0 0\n");
    choose("chair");
    screen_move(shown, at(1500, 0, 0), 0);
    screen_send(shown, (SDL_Event){.wheel = {SDL_MOUSEWHEEL, .y = 3}});
    cr_assert_eq(state.tool.yaw, 45 * NG_STEPS_PER_DEGREE);
    choose("chair");
    cr_assert_eq(state.tool.yaw, 45 * NG_STEPS_PER_DEGREE);
    choose("crate");
    screen_click(shown, at(1500, 0, 0));
    settled_selection();
    cr_assert_lt(ng_distance(rig_position(&played, FIRST_PLACED), ng_dv(1500, 0, 16)), 24);
    cr_assert_eq(rig_server_pose(&played, FIRST_PLACED).rotation.z, 0);
    stop();
}

Test(views, in_mid_air_the_ghost_stays_at_its_reach_or_before_a_wall)
{
    start(two_rooms(""), "player a\ngoto -100 0 80\naim 0 0 80\n");
    choose("crate");
    ask(NG_UI_SWITCH, NG_SWITCH_MID_AIR);
    screen_click(shown, at(0, 0, 80));
    state.tool.reach = 1000;
    screen_click(shown, at(128, 100, 80));
    settled_selection();
    cr_assert_lt(ng_distance(rig_position(&played, FIRST_PLACED), ng_dv(14, 0, 80)), 1);
    const ng_dvec second = rig_position(&played, (ng_id){1, 2});
    cr_assert(second.x <= 112 && second.x > 107 && fabs(second.z - 80) < 1, "%g %g", second.x, second.z);
    stop();
}

Test(views, a_modifier_is_what_the_layout_makes_it)
{
    start(NULL, THREE_CRATES IN_A_ROW);
    const SDL_Keysym keys[] = {{SDL_SCANCODE_LCTRL, SDLK_CAPSLOCK}, {SDL_SCANCODE_CAPSLOCK, SDLK_LCTRL}};
    for (size_t i = 0; i < NG_COUNT(keys); i++) {
        screen_send(shown, (SDL_Event){.key = {SDL_KEYDOWN, .keysym = keys[i]}});
        screen_send(shown, (SDL_Event){.key = {SDL_KEYDOWN, .keysym = {SDL_SCANCODE_A, SDLK_a}}});
        screen_send(shown, (SDL_Event){.key = {SDL_KEYUP, .keysym = keys[i]}});
        cr_assert_eq(settled_selection().count, 3 * i);
        cr_assert_eq(ng_editor_state_modifiers(&state), 0);
    }
    stop();
}

Test(views, what_is_hidden_or_locked_is_never_selected)
{
    for (ng_ui_action_type type = NG_UI_HIDE; type <= NG_UI_LOCK; type++) {
        start(NULL, THREE_CRATES IN_A_ROW);
        screen_click(shown, at(0, 0, 16));
        drag(at(36, 0, 16), at(38, 0, 16));
        ask(type, 1);
        cr_assert_eq(settled_selection().count, 0);
        ask(NG_UI_ACT, NG_ACTION_UNDO);
        cr_assert_eq(settled_selection().count, 0);
        screen_click(shown, at(0, 0, 16));
        cr_assert(is_only_selected(SECOND_PROP), "the click goes through to the crate behind");
        drag(at(0, 100, 60), at(0, 100, 80));
        ask(NG_UI_BACK_OUT, 0);
        cr_assert_eq(settled_selection().count, 0);
        cr_assert_float_eq(rig_position(&played, SECOND_PROP).z, 36, 1);
        drag(at(-60, 0, 70), at(120, 0, -10));
        cr_assert_eq(settled_selection().count, 2);
        ask(NG_UI_BACK_OUT, 0);
        ask(NG_UI_ACT, NG_ACTION_SELECT_ALL);
        cr_assert(settled_selection().count == 2 && !ng_is_selected(world(), 1, FIRST_PROP));
        ask(type, 0);
        ask(NG_UI_ACT, NG_ACTION_SELECT_ALL);
        cr_assert_eq(settled_selection().count, 3);
        stop();
    }
}

Test(views, isolating_ends_with_what_was_hidden_still_hidden)
{
    start(NULL, THREE_CRATES IN_A_ROW);
    screen_click(shown, at(0, 0, 16));
    ask(NG_UI_HIDE, 1);
    screen_click(shown, at(100, 100, 16));
    ask(NG_UI_ISOLATE, 0);
    ask(NG_UI_ACT, NG_ACTION_SELECT_ALL);
    cr_assert(is_only_selected(THIRD_PROP));
    ask(NG_UI_ISOLATE, 0);
    ask(NG_UI_ACT, NG_ACTION_SELECT_ALL);
    cr_assert_eq(settled_selection().count, 2);
    stop();
}

Test(views, a_scattered_selection_takes_several_commands_and_stops_at_the_limit)
{
    ng_buffer scenario = {0};
    for (int i = 0; i < 2400; i++)
        ng_buffer_print(&scenario, "prop crate %d %d 16\n", i % 50 * 40, i / 50 * 40);
    ng_buffer_print(&scenario, "player a\n");
    start(NULL, scenario.items);
    free(scenario.items);
    ng_filter *filter = ng_client_session_filter(ng_client_session_of(state.client));
    for (uint32_t serial = 2; serial <= 2400; serial += 2)
        ng_filter_put(filter, (ng_ids){&(ng_id){0, serial}, 1}, NG_HIDDEN, true);
    ask(NG_UI_ACT, NG_ACTION_SELECT_ALL);
    const ng_ids selection = settled_selection();
    cr_assert_eq(selection.count, NG_MAX_SELECTION);
    cr_assert_eq(ng_client_self(state.client)->status.notice.reason, NG_REFUSED_SELECTION_FULL);
    for (size_t i = 0; i < selection.count; i++)
        CHECK(selection.items[i].serial % 2 == 1, "%zu", i);
    stop();
}

Test(views, lists_of_ids_are_read_strictly)
{
    ng_found_props list;
    cr_assert(ng_id_list_read(ng_text_of("7 4294967295:9-11 2"), &list) && list.count == 5 &&
              !list.is_cut_short);
    cr_assert(ng_id_equal(list.ids[0], (ng_id){0, 7}) && ng_id_equal(list.ids[4], (ng_id){UINT32_MAX, 2}));
    cr_assert(ng_id_list_read(ng_text_of("0-4294967295"), &list) && list.is_cut_short);
    const char *const bad[] = {"x", "1:", ":1", "3-2", "1-", "1:2:3", "4294967296", "-1", "1.5"};
    for (size_t i = 0; i < NG_COUNT(bad); i++)
        CHECK(!ng_id_list_read(ng_text_of(bad[i]), &list), "%s", bad[i]);
    rig_check(THREE_CRATES
              "player a\nselect ids \"1-2 2 9\"\nselect also 3\ndeselect ids 0:1\ndelete\nexpect props 1\n");
}

#define NEXT_ENTITY(name) "}\n{\n\"classname\" \"" name "\"\n"
#define TB(type, id, name)    \
    NEXT_ENTITY("func_group") \
    "\"_tb_type\" \"_tb_" type "\"\n\"_tb_id\" \"" id "\"\n\"_tb_name\" \"" name "\"\n"
#define LIGHT(x) NEXT_ENTITY("light") "\"origin\" \"" x " 0 64\"\n"

Test(views, a_hidden_door_is_seen_through_and_a_deleted_one_cannot_be_named)
{
    ng_map_builder map = floor_map();
    ng_buffer_add(&map, ng_text_of(NEXT_ENTITY("func_door")));
    ng_map_builder_add_box(&map, ng_dv(-64, -64, 0), ng_dv(64, -56, 96), "door");
    start(finish_level(&map), ONE_CRATE IN_A_ROW);
    screen_click(shown, at(0, 0, 16));
    const ng_id door = settled_selection().items[0];
    cr_assert_eq(door.creator, NG_MAP_CREATOR);
    ask(NG_UI_HIDE, 1);
    screen_click(shown, at(0, 0, 16));
    cr_assert(is_only_selected(FIRST_PROP));
    for (int turn = 0; turn < 2; turn++) {
        ng_client_session_select(ng_client_session_of(state.client), NG_CHOICE_REPLACE,
                                 &(ng_found_props){1, .ids = {door}});
        cr_assert_eq(settled_selection().count, turn == 0);
        ask(NG_UI_ACT, NG_ACTION_DELETE);
    }
    stop();
}

Test(views, the_outliner_lists_finds_selects_and_hides)
{
    start(two_rooms(
              TB("group", "2", "Lamp") "\"_tb_layer\" \"1\"\n" TB("layer", "1", "Cellar")
                  TB("group", "3", "Ring") "\"_tb_group\" \"3\"\n" LIGHT("0") "\"_tb_group\" \"2\"\n" LIGHT(
                      "32") "\"_tb_layer\" \"1\"\n" LIGHT("64") "\"_tb_group\" \"3\"\n\"targetname\" "
                                                                "\"porch\"\n"),
          ONE_CRATE "player a\n");
    screen_key(shown, SDLK_o, 0);
    screen_click(shown, screen_middle_of(shown, "Layers"));
    cr_assert_str_eq(screen_beside(shown, "Cellar", 0)->text, "2");
    screen_click(shown, screen_middle_of(shown, "Cellar"));
    cr_assert_eq(settled_selection().count, 2);
    const ng_rect count = screen_beside(shown, "Cellar", 0)->rect;
    screen_click(shown, (ng_screen_point){count.left + count.width + 16, count.top + count.height / 2});
    cr_assert_eq(settled_selection().count, 0, "hiding deselects");
    screen_click(shown, screen_middle_of(shown, "Search classes and names"));
    screen_type(shown, "LIGHT por");
    cr_assert(screen_find(shown, "1 found") && screen_find(shown, "Ring") && !screen_find(shown, "Cellar"));
    screen_click(shown, screen_middle_of(shown, "Classes"));
    screen_click(shown, screen_middle_of(shown, "porch"));
    cr_assert(is_only_selected(THIRD_PROP));
    ask(NG_UI_ACT, NG_ACTION_DELETE);
    cr_assert_not_null(screen_find(shown, "0 found"));
    stop();
}

Test(views, orthographic_views_pick_drag_box_and_place_past_the_cut)
{
    for (ng_projection projection = NG_TOP; projection <= NG_SIDE; projection++) {
        start(two_rooms(""),
              ONE_CRATE "prop crate -80 80 16\nprop crate 0 0 200\nplayer a\ngoto 100 -100 100\n");
        ask(NG_UI_PROJECTION, (int32_t)projection);
        screen_click(shown, at(0, 0, 16));
        cr_assert(is_only_selected(FIRST_PROP), "view %d", projection);
        const double x = projection != NG_SIDE;
        drag(at(70 * x, 70 * (1 - x), 16), at(30 * x, 30 * (1 - x), 16));
        settled_selection();
        cr_assert_lt(ng_distance(rig_position(&played, FIRST_PROP), ng_dv(-40 * x, -40 * (1 - x), 16)), 1);
        ask(NG_UI_BACK_OUT, 0);
        drag(at(-120, -120, 120), at(120, 120, 2));
        cr_assert_eq(settled_selection().count, 2, "view %d", projection);
        choose("crate");
        screen_click(shown, at(70, -90, 10));
        settled_selection();
        const ng_dvec placed = rig_position(&played, FIRST_PLACED);
        cr_assert(placed.z == 16 && (x > 0 ? fabs(placed.x - 70) : fabs(placed.y + 90)) < 1, "view %d",
                  projection);
        stop();
    }
}
