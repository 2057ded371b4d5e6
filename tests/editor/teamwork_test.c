// The chat field, pings and the history panel, as a user works them.
#include "client/view/ping_spot.h"
#include "client/view/step_words.h"
#include "shared/map/load.h"
#include "tests/editor/screen.h"
#include "tests/support/editing.h"
#include "tests/support/hosts.h"
#include "tests/support/maps.h"
#include "tests/support/rig.h"

HOSTING_SUITE(teamwork);

#define LIGHTS                                                        \
    WORLD("{\n" SLAB("stone 0 0 0 1 1\n") "}\n")                      \
    ENTITY("light", KEY("origin", "0 0 16") KEY("light", "200"))      \
    ENTITY("light", KEY("origin", "100 0 16") KEY("spawnflags", "1")) \
    ENTITY("item", KEY("origin", "-100 0 16"))

static rig played;
static ng_editor_state state;
static screen *shown;

/// Plays the scenario on a slow link, and then gives the first player the panels.
static void start(const char *scenario)
{
    ng_error error;
    ng_level *level = ng_level_parse("a.map", ng_text_of(LIGHTS), NULL, &error);
    played = rig_start((rig_desc){scenario, {500, 0, 0, 0}, .level = level});
    rig_finish(&played);
    state = ng_editor_state_make(rig_actor(&played, 0)->client, 1280, 720);
    shown = screen_open(&state);
}

static void stop(void)
{
    screen_close(shown);
    rig_free(&played);
}

static const ng_chat *chat(void)
{
    return ng_client_session_chat(ng_client_session_of(state.client));
}

static ng_step_numbers steps(void)
{
    return ng_world_history(rig_world(&played, 0), 1).steps;
}

static void click_on(const char *text)
{
    screen_move(shown, (ng_screen_point){640, 360}, 0); // a tooltip may have the same text
    screen_click(shown, screen_middle_of(shown, text));
}

Test(teamwork, the_chat_field_takes_the_keys_and_keeps_what_was_not_sent)
{
    start("player a\nplayer b\nsay hello ## there");
    screen_key(shown, SDLK_RETURN, 0);
    cr_assert_not_null(screen_find(shown, "hello ## there"));
    cr_assert_eq(screen_find(shown, "b:")->colour, ng_player_colour(2));
    screen_type(shown, "up here");
    screen_key(shown, SDLK_ESCAPE, 0);
    cr_assert(!state.teamwork.is_chatting && !state.teamwork.shows_history && ng_chat_count(chat()) == 1);
    screen_key(shown, SDLK_RETURN, 0);
    screen_key(shown, SDLK_RETURN, 0);
    cr_assert(!state.teamwork.is_chatting && chat()->unconfirmed.count == 1);
    cr_assert_str_eq(chat()->unconfirmed.items[0].text, "up here");

    memset(state.teamwork.draft, 'x', NG_LONGEST_POST + 1);
    screen_key(shown, SDLK_RETURN, 0);
    screen_key(shown, SDLK_RETURN, 0);
    cr_assert(state.teamwork.is_chatting && strlen(state.teamwork.draft) == NG_LONGEST_POST + 1);
    assert_mentions(chat()->last_refusal.text, "too long");
    screen_click(shown, (ng_screen_point){800, 200});
    cr_assert_null(screen_find(shown, "b:"));
    stop();
}

Test(teamwork, a_ping_is_under_the_cursor_and_an_arrow_points_to_one_out_of_view)
{
    start("player a\ngoto 0 -200 200\naim 0 60 0");
    ng_camera camera = ng_editor_state_camera(&state);
    const ng_screen_point cursor = ng_camera_project(&camera, ng_dv(40, 60, 0));
    screen_move(shown, cursor, 0);
    screen_key(shown, SDLK_p, 0);
    const ng_dvec spot = ng_point_vector(ng_chat_last_ping(chat())->spot);
    assert_near(spot, ng_dv(40, 60, 0), 1.5);
    screen_key(shown, SDLK_j, 0);
    camera = ng_editor_state_camera(&state);
    const ng_rect border = {20, 20, 1240, 680};
    const ng_ping_spot ahead = ng_ping_spot_find(&camera, spot, border);
    cr_assert(!ahead.is_at_edge && fabs(ahead.point.x - 640) < 2 && fabs(ahead.point.y - 360) < 2);
    for (int depth = -50; depth <= 50; depth += 50) {
        const ng_dvec on_left = ng_add(camera.eye, ng_to_world(&camera.basis, ng_dv(depth, 500, 0)));
        const ng_ping_spot left = ng_ping_spot_find(&camera, on_left, border);
        cr_assert(left.is_at_edge && fabs(left.point.x - 20) < 0.01 && left.outward.x < -0.99);
    }
    stop();
}

Test(teamwork, steps_are_put_into_words)
{
    static const char *const cases[][2] = {
        {"select class light\nset light 300", "Set light to 300 on 2 lights"},
        {"unset light", "Removed light from 2 lights"},
        {"set-flag spawnflags 4 1", "Changed spawnflags on 2 lights"},
        {"set-position 2 32", "Moved 2 lights"},
        {"select all\nduplicate", "Added 3 entities"},
        {"delete", "Deleted 3 entities"},
        {"select class item\nset message \"\"", "Set message to nothing on item"},
        {"set classname light", "Changed item to light"},
        {"select class worldspawn\nset message caf\xC3\xA9", "Set message to caf\xC3\xA9 on worldspawn"},
        {"goto 0 -300 100\ntool place box\naim 0 -150 0\nclick", "Added box"},
        {"tool select\naim placed\nclick\nset-rotation 2 30", "Rotated box"},
        {"set-scale 0 2", "Scaled box"},
    };
    ng_buffer scenario = {0};
    ng_buffer_print(&scenario, "player a\n");
    for (size_t i = 0; i < NG_COUNT(cases); i++)
        ng_buffer_print(&scenario, "%s\n", cases[i][0]);
    start(scenario.items);
    ng_step_list list = {0};
    ng_step_list_update(&list, rig_world(&played, 0), 1);
    cr_assert(list.steps.count == NG_COUNT(cases) && list.done == NG_COUNT(cases));
    for (size_t i = 0; i < NG_COUNT(cases); i++)
        cr_expect_str_eq(list.steps.items[i].words.text, cases[i][1]);
    ng_client_act(state.client, NG_ACTION_UNDO);
    ng_client_act(state.client, NG_ACTION_DELETE);
    ng_step_list_update(&list, rig_world(&played, 0), 1);
    cr_assert_str_eq(list.steps.items[NG_COUNT(cases) - 1].words.text, "Deleted box");
    ng_step_list_free(&list);
    free(scenario.items);
    stop();
}

#define FOUR_STEPS "player a\nselect class item\nset a 1\nset b 1\nset b 2\nset c 1\n"

Test(teamwork, a_click_undoes_or_redoes_up_to_a_step_and_stops_at_a_conflict)
{
    start(FOUR_STEPS "player b\nwait 90\nselect class item\nset a 9");
    screen_key(shown, SDLK_u, 0);
    cr_assert_not_null(screen_find(shown, "This world has no file, since it"));
    click_on("Set b to 1 on item");
    cr_assert_eq(steps().done, 2);
    cr_assert_str_eq(screen_beside(shown, "Set b to 1 on item", 0)->text, "now");
    click_on("Set c to 1 on item");
    cr_assert_eq(steps().done, 4);
    click_on("Before these steps");
    screen_draw(shown);
    cr_assert(steps().done == 1 && screen_find(shown, "Set a to 1 on item") != NULL);
    assert_mentions(shown->panels.hud.toast.message.text, "b has changed that since");
    stop();
}

Test(teamwork, a_run_of_undos_skips_nothing_at_a_conflict_that_only_the_server_knows_of)
{
    start(FOUR_STEPS "wait 60\nundo\nundo strictly\nundo strictly\nundo strictly\n"
                     "player b\nwait 55\nselect class item\nset b 9");
    cr_assert(steps().done == 3 && ng_world_history(rig_server_world(&played), 1).changes == 4);
    cr_assert_gt(rig_stats(&played, 0).mispredictions, 0);
    stop();
}

Test(teamwork, a_restore_waits_for_a_confirmation)
{
    write_floor_map("floor.map", "");
    server_process server = server_start("--map", "floor.map", "--world", "w.db", "--editors-restore");
    ng_client *client = client_join(&server, (ng_client_desc){0});
    state = ng_editor_state_make(client, 1280, 720);
    shown = screen_open(&state);
    screen_key(shown, SDLK_u, 0);
    click_on("Name a new one");
    screen_type(shown, "bare");
    screen_key(shown, SDLK_RETURN, 0);
    FRAMES_UNTIL(client, chat()->checkpoints.count == 1);
    client_place(client, 0, 0);
    click_on("bare");
    screen_key(shown, SDLK_ESCAPE, 0);
    cr_assert(chat()->unanswered == 0 && screen_find(shown, "Restore") == NULL);
    click_on("bare");
    click_on("Restore");
    FRAMES_UNTIL(client, chat()->checkpoints.count == 2);
    cr_assert_eq(ng_world_prop_count(ng_client_scene(client)->world), 0);
    click_on("before-last-change");
    click_on("Delete it instead");
    cr_assert_eq(chat()->unanswered, 0);
    click_on("Delete");
    FRAMES_UNTIL(client, chat()->checkpoints.count == 1);
    screen_close(shown);
    ng_client_destroy(client);
    server_stop(&server);
}
