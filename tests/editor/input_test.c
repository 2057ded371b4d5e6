// SDL's events, made up here, through the editor's input and a real client to a real server.
#include "client/editor/export_actions.h"
#include "client/editor/input.h"
#include "shared/map/load.h"
#include "tests/editor/screen.h"
#include "tests/support/levels.h"
#include "tests/support/loading.h"
#include "tests/support/process.h"
#include "tests/support/rig.h"
#include "tests/support/skinned_models.h"
#include "tools/lagsim/network.h"

SUITE(input);

typedef struct state {
    rig rig;
    ng_client *client;
    ng_editor_state input;
    ng_time frame_time;
} state;

/// After the scenario. Snapping is off.
static state start_editor_on(ng_level *level, const char *scenario, int frames_per_second)
{
    state d = {rig_start((rig_desc){scenario, {.rtt_ms = 200}, .level = level}),
               .frame_time = NG_SECOND / frames_per_second};
    ng_simulation_run(d.rig.sim);
    d.client = rig_actor(&d.rig, 0)->client;
    d.input = ng_editor_state_make(d.client, 1280, 720);
    d.input.snaps = false;
    ng_input_advance(&d.input, 0);
    return d;
}

/// The crate at the origin is in view, and selected.
static state start_editor(int frames_per_second)
{
    return start_editor_on(NULL, ONE_CRATE "player a\naim 0 0 16\nclick", frames_per_second);
}

/// Draws a frame, and starts the next.
static void next_frame(state *d)
{
    ng_simulation *sim = d->rig.sim;
    ng_input_advance(&d->input, ng_time_to_seconds(d->frame_time));
    ng_client_present(d->client);
    ng_server_update(sim->server, sim->now);
    sim->now += d->frame_time;
    ng_network_set_time(sim->now);
    ng_client_receive(d->client, sim->now);
}

static void drain(state *d)
{
    do
        next_frame(d);
    while (ng_client_statistics(d->client).unconfirmed > 0);
    cr_assert_eq(ng_client_statistics(d->client).mispredictions, 0);
}

static ng_camera camera_of(const state *d, double density)
{
    const ng_controls controls = ng_client_controls(d->client);
    return ng_camera_make(controls.eye, controls.input.view, d->input.width * density,
                          d->input.height * density);
}

static SDL_Point pixel_of(const state *d, ng_dvec point)
{
    const ng_camera camera = camera_of(d, 1);
    const ng_screen_point exact = ng_camera_project(&camera, point);
    return (SDL_Point){(int)exact.x, (int)exact.y};
}

static void button(state *d, Uint32 type, Uint8 which, SDL_Point at)
{
    ng_input_handle(&d->input, &(SDL_Event){.button = {.type = type, .button = which, .x = at.x, .y = at.y}});
}

static void move(state *d, SDL_Point to, Uint32 buttons)
{
    const SDL_MouseMotionEvent motion = {SDL_MOUSEMOTION, .state = buttons, .x = to.x, .y = to.y,
                                         .xrel = to.x - (int)d->input.cursor.x};
    ng_input_handle(&d->input, &(SDL_Event){.motion = motion});
}

static void key(state *d, Uint32 type, SDL_Scancode place, SDL_Keycode meaning)
{
    ng_input_handle(&d->input,
                    &(SDL_Event){.key = {.type = type, .keysym = {.scancode = place, .sym = meaning}}});
}

static void start_drag(state *d)
{
    button(d, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, pixel_of(d, ng_dv(36, 0, 16)));
    cr_assert_eq(ng_client_self(d->client)->hold.handle, NG_HANDLE_MOVE_X);
}

static double server_x(const state *d)
{
    return ng_point_vector(rig_server_pose(&d->rig, FIRST_PROP).position).x;
}

Test(input, picks_land_on_the_pixel_that_was_drawn_at_any_density)
{
    state d = start_editor(60);
    for (int halves = 2; halves <= 4; halves++) {
        const double density = halves / 2.0;
        const ng_camera drawable = camera_of(&d, density);
        for (int z = 30; z < 54; z++) {
            const ng_screen_point drawn = ng_camera_project(&drawable, ng_dv(0, 0, z));
            move(&d, (SDL_Point){(int)(drawn.x / density), (int)(drawn.y / density)}, 0);
            next_frame(&d);
            const ng_controls controls = ng_client_controls(d.client);
            const ng_screen_point picked =
                ng_camera_project(&drawable, ng_add(drawable.eye, ng_aim_direction(controls.input.aim)));
            CHECK(fabs(picked.x - drawn.x) <= 1.01 && fabs(picked.y - drawn.y) <= 1.01, "density %g",
                  density);
            CHECK(ng_client_session_hover(ng_client_session_of(d.client), &controls).pick.handle ==
                      NG_HANDLE_MOVE_Z,
                  "density %g, z %d", density, z);
        }
    }
    drain(&d);
    rig_free(&d.rig);
}

static const char *bone_after_click(state *d, ng_dvec point)
{
    button(d, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, pixel_of(d, point));
    button(d, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, pixel_of(d, point));
    drain(d);
    return kind_named(d->rig.level, "figure")
        ->skeleton->bones.items[ng_client_self(d->client)->status.bone]
        .name.text;
}

Test(input, a_click_on_a_bone_gives_it_the_handles_and_escape_gives_them_back, .init = enter_scratch_folder,
     .fini = leave_scratch_folder)
{
    save_model(ng_figure_model(), "figure.gltf");
    state d = start_editor_on(load_level((ng_level_files){.props = "."}, NULL),
                              "prop figure 1 0 28\nplayer a\ngoto 90 0 40\naim 0 0 40\nclick", 60);
    cr_assert_str_eq(bone_after_click(&d, ng_dv(0, 28, 48)), "hand.L");
    cr_assert_str_eq(bone_after_click(&d, ng_dv(0, -23, 48)), "elbow.R");
    key(&d, SDL_KEYDOWN, SDL_SCANCODE_ESCAPE, SDLK_ESCAPE);
    drain(&d);
    cr_assert_eq(ng_client_self(d.client)->status.bone, NG_ROOT_BONE);
    cr_assert_eq(ng_editor_state_activity(&d.input), NG_WHEN_SELECTED);
    rig_free(&d.rig);
}

Test(input, a_drag_ends_however_the_button_is_lost)
{
    for (int way = 0; way < 3; way++) {
        state d = start_editor(60);
        start_drag(&d);
        const SDL_Point outside = pixel_of(&d, ng_dv(1036, 0, 16));
        move(&d, (SDL_Point){outside.x, outside.y}, SDL_BUTTON_LMASK);
        next_frame(&d);
        const double shown = rig_drawn(&d.rig, 0, FIRST_PROP).x;
        if (way == 0)
            button(&d, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, outside);
        else if (way == 1)
            ng_input_handle(&d.input,
                            &(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
        move(&d, (SDL_Point){400, 300}, way == 2 ? 0 : SDL_BUTTON_LMASK);
        drain(&d);
        cr_assert(shown > 900 && server_x(&d) == shown &&
                      ng_world_player(rig_server_world(&d.rig), 1)->hold.handle == NG_HANDLE_NONE,
                  "way %d", way);
        rig_free(&d.rig);
    }
}

static void press_with_control(state *d, SDL_Scancode place, SDL_Keycode meaning)
{
    key(d, SDL_KEYDOWN, SDL_SCANCODE_LCTRL, SDLK_LCTRL);
    key(d, SDL_KEYDOWN, place, meaning);
    ng_input_release_all(&d->input);
    ng_export_actions_run(&(ng_export_actions){0}, &d->input);
    drain(d);
}

static ng_dvec selected_position(const state *d)
{
    return ng_point_vector(ng_world_widget(rig_server_world(&d->rig), 1)->gizmo_frame.pivot);
}

Test(input, what_is_cut_is_pasted_under_the_cursor_or_with_alt_where_it_was)
{
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    cr_assert_eq(SDL_VideoInit(NULL), 0);
    state d = start_editor(60);
    d.input.snaps = true;
    press_with_control(&d, SDL_SCANCODE_X, SDLK_x);
    cr_assert_eq(rig_server_world(&d.rig)->props.count, 0);
    move(&d, pixel_of(&d, ng_dv(62, -30, 0)), 0);
    press_with_control(&d, SDL_SCANCODE_V, SDLK_v);
    assert_near(selected_position(&d), ng_dv(64, -32, 16), 0);
    key(&d, SDL_KEYDOWN, SDL_SCANCODE_LALT, SDLK_LALT);
    press_with_control(&d, SDL_SCANCODE_V, SDLK_v);
    assert_near(selected_position(&d), ng_dv(0, 0, 16), 0);
    SDL_SetClipboardText("{ (");
    press_with_control(&d, SDL_SCANCODE_V, SDLK_v);
    assert_mentions(d.input.status_message.text, "Not pasted: the clipboard:1: the file ends early");
    rig_free(&d.rig);
    SDL_VideoQuit();
}

Test(input, escape_cancels_a_drag_and_then_deselects)
{
    state d = start_editor(60);
    start_drag(&d);
    move(&d, pixel_of(&d, ng_dv(100, 0, 16)), SDL_BUTTON_LMASK);
    next_frame(&d);
    key(&d, SDL_KEYDOWN, SDL_SCANCODE_ESCAPE, SDLK_ESCAPE);
    button(&d, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, (SDL_Point){900, 300});
    drain(&d);
    cr_assert(server_x(&d) == 0 && rig_server_world(&d.rig)->widgets.count == 1);
    key(&d, SDL_KEYDOWN, SDL_SCANCODE_ESCAPE, SDLK_ESCAPE);
    drain(&d);
    cr_assert_eq(rig_server_world(&d.rig)->widgets.count, 0);
    rig_free(&d.rig);
}

Test(input, the_right_button_cancels_a_drag)
{
    state d = start_editor(60);
    start_drag(&d);
    move(&d, pixel_of(&d, ng_dv(100, 0, 16)), SDL_BUTTON_LMASK);
    button(&d, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_RIGHT, (SDL_Point){900, 300});
    button(&d, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, (SDL_Point){900, 300});
    drain(&d);
    cr_assert(server_x(&d) == 0 && !d.input.looking);
    rig_free(&d.rig);
}

Test(input, a_thousand_quick_clicks_act_once_each_at_any_frame_rate)
{
    const int rates[] = {10, 30, 60, 144, 240};
    for (size_t i = 0; i < NG_COUNT(rates); i++) {
        state d = start_editor(rates[i]);
        key(&d, SDL_KEYDOWN, SDL_SCANCODE_2, SDLK_2);
        const ng_time start = d.rig.sim->now;
        for (int click = 0; click < 1000; click++) {
            while (d.rig.sim->now < start + click * NG_SECOND / 25)
                next_frame(&d);
            const int row = click / 40; // from the back, so that none hides the floor from the next
            const SDL_Point at = pixel_of(&d, ng_dv(600 - click % 40 * 17, 400 - row * 14, 0));
            button(&d, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, at);
            button(&d, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, at);
        }
        drain(&d);
        cr_assert_eq(rig_server_world(&d.rig)->props.count, 1001, "%d fps: %zu", rates[i],
                     rig_server_world(&d.rig)->props.count);
        rig_free(&d.rig);
    }
}

Test(input, one_gesture_follows_every_frame_and_ends_the_same_at_any_frame_rate)
{
    const int rates[] = {24, 50, 60, 144, 240};
    double ends[NG_COUNT(rates)];
    for (size_t i = 0; i < NG_COUNT(rates); i++) {
        state d = start_editor(rates[i]);
        start_drag(&d);
        const int frames = rates[i] / 2;
        for (int frame = 1; frame <= frames; frame++) {
            const double wanted = -120.0 * frame / frames;
            move(&d, pixel_of(&d, ng_dv(36 + wanted, 0, 16)), SDL_BUTTON_LMASK);
            next_frame(&d);
            // A pixel is 0.4 units here; a frame that waited for its tick would be up to 3 behind.
            CHECK(fabs(rig_drawn(&d.rig, 0, FIRST_PROP).x - wanted) < 0.6, "%d fps, frame %d", rates[i],
                  frame);
        }
        button(&d, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, pixel_of(&d, ng_dv(-84, 0, 16)));
        drain(&d);
        ends[i] = server_x(&d);
        cr_assert(ends[i] == ends[0] && ng_client_statistics(d.client).commands < 40, "%d fps", rates[i]);
        rig_free(&d.rig);
    }
}

Test(input, a_shaky_hand_drags_within_48_kilobits_each_way)
{
    enum {
        SECONDS = 10
    };
    state d = start_editor(240);
    start_drag(&d);
    const ng_client_stats before = ng_client_statistics(d.client);
    ng_random random = {.seed = 22};
    for (int frame = 0; frame < SECONDS * 240; frame++) {
        const ng_dvec shake = random_vector(&random, 20);
        move(&d, (SDL_Point){(int)(640 + 400 * sin(frame / 40.0) + shake.x), (int)(400 + shake.y)},
             SDL_BUTTON_LMASK);
        next_frame(&d);
    }
    const ng_client_stats after = ng_client_statistics(d.client);
    const double up = (double)(after.bytes_up - before.bytes_up) * 8e-3 / SECONDS;
    const double down = (double)(after.bytes_down - before.bytes_down) * 8e-3 / SECONDS;
    cr_assert(up < 48 && down < 48 && after.commands - before.commands >= SECONDS * 60 - 1, "%g up, %g down",
              up, down);
    rig_free(&d.rig);
}

Test(input, the_right_button_looks_and_the_keys_fly)
{
    state d = start_editor(50);
    const ng_controls before = ng_client_controls(d.client);
    button(&d, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_RIGHT, (SDL_Point){640, 360});
    move(&d, (SDL_Point){740, 360}, SDL_BUTTON_RMASK);
    key(&d, SDL_KEYDOWN, SDL_SCANCODE_W, SDLK_z);
    for (int frame = 0; frame < 25; frame++)
        next_frame(&d);
    key(&d, SDL_KEYUP, SDL_SCANCODE_W, SDLK_z);
    drain(&d);
    const ng_status after = ng_world_player(rig_server_world(&d.rig), 1)->status;
    cr_assert_eq(after.input.view.yaw, before.input.view.yaw - 18 * NG_STEPS_PER_DEGREE);
    assert_near(ng_point_vector(after.eye),
                ng_along(ng_point_vector(before.eye), ng_view_basis(after.input.view).axis[0], 160), 0.02);
    rig_free(&d.rig);
}

Test(input, a_click_on_the_palette_chooses_a_tool_and_places_nothing)
{
    state d = start_editor(60);
    const SDL_Point over_floor = pixel_of(&d, ng_dv(60, 0, 0));
    screen *shown = screen_open(&d.input);
    const ng_screen_point tile = screen_middle_of(shown, "barrel");
    for (int click = 0; click < 2; click++)
        screen_click(shown, tile);
    screen_move(shown, (ng_screen_point){over_floor.x + 20, over_floor.y}, 0);
    screen_send(shown, (SDL_Event){.wheel = {SDL_MOUSEWHEEL, .y = -2}});
    screen_close(shown);
    drain(&d);
    const ng_tool tool = ng_world_player(rig_server_world(&d.rig), 1)->status.input.tool;
    cr_assert(tool.mode == NG_TOOL_PLACE && tool.kind == 2 && ng_degrees(tool.yaw) == 330);
    cr_assert_eq(rig_server_world(&d.rig)->props.count, 1);
    rig_free(&d.rig);
}

static void tap(state *d, SDL_Scancode place, SDL_Keycode meaning)
{
    key(d, SDL_KEYDOWN, place, meaning);
    if (meaning >= ' ' && meaning < SDLK_DELETE && !d->input.keys[SDL_SCANCODE_LCTRL])
        ng_input_handle(&d->input, &(SDL_Event){.text = {SDL_TEXTINPUT, .text = {(char)meaning}}});
    key(d, SDL_KEYUP, place, meaning);
    next_frame(d);
}

#define TAP(d, place, meaning) tap(d, SDL_SCANCODE_##place, SDLK_##meaning)

Test(input, typing_in_mid_drag_sets_the_value_and_triggers_no_other_key)
{
    state d = start_editor(60);
    start_drag(&d);
    TAP(&d, MINUS, MINUS);
    TAP(&d, 4, 4);
    cr_assert_eq(rig_drawn(&d.rig, 0, FIRST_PROP).x, -4);
    TAP(&d, R, r);
    cr_assert_eq(ng_client_controls(d.client).input.tool.typed.state, NG_TYPED_NONSENSE);
    TAP(&d, BACKSPACE, BACKSPACE);
    TAP(&d, 2, 2);
    TAP(&d, RETURN, RETURN);
    move(&d, (SDL_Point){900, 300}, SDL_BUTTON_LMASK);
    button(&d, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, (SDL_Point){900, 300});
    drain(&d);
    cr_assert(server_x(&d) == -42 && d.input.tool.mode == NG_TOOL_SELECT &&
              d.input.tool.handles == NG_HANDLES_BOTH);
    rig_free(&d.rig);
}

Test(input, ctrl_snaps_one_drag_and_shift_slows_it)
{
    state d = start_editor(60);
    start_drag(&d);
    move(&d, pixel_of(&d, ng_dv(76, 0, 16)), SDL_BUTTON_LMASK);
    key(&d, SDL_KEYDOWN, SDL_SCANCODE_LSHIFT, SDLK_LSHIFT);
    move(&d, pixel_of(&d, ng_dv(106, 0, 16)), SDL_BUTTON_LMASK);
    next_frame(&d);
    cr_assert_float_eq(rig_drawn(&d.rig, 0, FIRST_PROP).x, 43, 0.6);
    key(&d, SDL_KEYDOWN, SDL_SCANCODE_LCTRL, SDLK_LCTRL);
    button(&d, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, pixel_of(&d, ng_dv(106, 0, 16)));
    drain(&d);
    cr_assert(server_x(&d) == 48 && ng_client_controls(d.client).input.tool.snap.distance == 0);
    rig_free(&d.rig);
}

Test(input, letters_fly_only_while_the_mouse_steers)
{
    state d = start_editor(60);
    const ng_point start = ng_client_controls(d.client).eye;
    key(&d, SDL_KEYDOWN, SDL_SCANCODE_E, SDLK_e);
    next_frame(&d);
    key(&d, SDL_KEYUP, SDL_SCANCODE_E, SDLK_e);
    cr_assert(ng_point_equal(ng_client_controls(d.client).eye, start) &&
              d.input.tool.handles == NG_HANDLES_ROTATE);
    TAP(&d, TAB, TAB);
    move(&d, (SDL_Point){700, 100}, 0);
    key(&d, SDL_KEYDOWN, SDL_SCANCODE_W, SDLK_w);
    next_frame(&d);
    const ng_controls walking = ng_client_controls(d.client);
    cr_assert(!ng_point_equal(walking.eye, start) && d.input.tool.handles == NG_HANDLES_ROTATE);
    assert_near(ng_aim_direction(walking.input.aim), ng_view_basis(walking.input.view).axis[0], 1e-5);
    rig_free(&d.rig);
}

Test(input, orbiting_keeps_the_selection_on_its_pixel)
{
    state d = start_editor(60);
    const SDL_Point before = pixel_of(&d, ng_dv(0, 0, 16));
    const ng_dvec eye = d.input.fly_camera.eye;
    key(&d, SDL_KEYDOWN, SDL_SCANCODE_LALT, SDLK_LALT);
    button(&d, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, (SDL_Point){200, 200});
    move(&d, (SDL_Point){700, 200}, SDL_BUTTON_LMASK);
    drain(&d);
    const SDL_Point after = pixel_of(&d, ng_dv(0, 0, 16));
    cr_assert(abs(after.x - before.x) <= 1 && abs(after.y - before.y) <= 1 &&
              ng_distance(eye, d.input.fly_camera.eye) > 200);
    cr_assert_eq(rig_server_world(&d.rig)->widgets.count, 1);
    rig_free(&d.rig);
}

Test(input, the_wheel_turns_a_carried_prop_and_with_ctrl_changes_the_reach)
{
    state d = start_editor(60);
    TAP(&d, G, g);
    ng_input_handle(&d.input, &(SDL_Event){.wheel = {SDL_MOUSEWHEEL, .y = 3}});
    key(&d, SDL_KEYDOWN, SDL_SCANCODE_LCTRL, SDLK_LCTRL);
    ng_input_handle(&d.input, &(SDL_Event){.wheel = {SDL_MOUSEWHEEL, .y = -4}});
    button(&d, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT, pixel_of(&d, ng_dv(60, 0, 0)));
    drain(&d);
    cr_assert(fabs(server_x(&d) - 60) < 1 && d.input.tool.reach == 512);
    cr_assert_eq(ng_rotation_twist(rig_server_pose(&d.rig, FIRST_PROP).rotation, ng_unit_axis(2)), 4500);
    rig_free(&d.rig);
}

Test(input, every_key_in_the_table_is_reached_and_explained)
{
    NG_EACH (const ng_binding, row, ng_bindings()) {
        if (row->ui_action.type == NG_UI_NONE)
            continue;
        const SDL_Keysym key = {.scancode = row->place, .sym = row->key};
        const ng_steering steering = row->ui_action.type == NG_UI_JUMP ? NG_STEERING_WALK : NG_STEERING_FLY;
        cr_assert_eq(ng_binding_for_key(key, row->modifiers, steering), row, "row %d is shadowed",
                     (int)(row - ng_bindings().items));
        cr_assert_str_not_empty(ng_binding_keys(ng_binding_for_action(row->ui_action)).text);
    }
    cr_assert_str_eq(ng_binding_keys(ng_binding_for_action((ng_ui_action){NG_UI_ACT, NG_ACTION_REDO})).text,
                     "Ctrl+Shift+Z, Ctrl+Y");
    const SDL_Keysym russian_z = {.scancode = SDL_SCANCODE_Z, .sym = 0x44F};
    cr_assert_eq(ng_binding_for_key(russian_z, NG_CTRL, NG_STEERING_NONE)->ui_action.argument,
                 NG_ACTION_UNDO);
}

Test(input, a_search_puts_the_closest_names_first_and_takes_the_keys_from_everything_else)
{
    state d = start_editor(60);
    const ng_level *level = rig_world(&d.rig, 0)->level;
    const char *const cases[][2] = {{"BOOK", "book"}, {"r", "rug"}, {"case bo", "bookcase"}};
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        const ng_search_results found =
            ng_search_run(&(ng_search){true, ng_name_from(ng_text_of(cases[i][0]))}, level);
        cr_assert_str_eq(level->kinds.items[found.kinds[0]].name.text, cases[i][1]);
    }
    screen *shown = screen_open(&d.input);
    screen_type(shown, "/r");
    screen_key(shown, SDLK_DOWN, 0);
    screen_key(shown, SDLK_RETURN, 0);
    screen_close(shown);
    cr_assert_str_eq(level->kinds.items[d.input.tool.kind].name.text, "ramp");
    cr_assert(d.input.tool.handles == NG_HANDLES_BOTH && !d.input.search.is_open);
    rig_free(&d.rig);
}

Test(input, the_network_keys_work_in_mid_drag_and_leave_it_whole)
{
    state d = start_editor(60);
    start_drag(&d);
    move(&d, pixel_of(&d, ng_dv(76, 0, 16)), SDL_BUTTON_LMASK);
    next_frame(&d);
    const double shown = rig_drawn(&d.rig, 0, FIRST_PROP).x;
    TAP(&d, F4, F4);
    next_frame(&d);
    cr_assert(shown > 30 && rig_drawn(&d.rig, 0, FIRST_PROP).x == 0);
    TAP(&d, F4, F4);
    TAP(&d, F2, F2);
    TAP(&d, F3, F3);
    TAP(&d, F5, F5);
    next_frame(&d);
    cr_assert_eq(rig_drawn(&d.rig, 0, FIRST_PROP).x, shown);
    cr_assert(d.input.shows_net_graph && ng_client_link(d.client)->faults.rtt_ms == 2 &&
              ng_client_session_mode(ng_client_session_of(d.client)).keeps_server_view);
    button(&d, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT, pixel_of(&d, ng_dv(76, 0, 16)));
    drain(&d);
    cr_assert_eq(server_x(&d), shown);
    rig_free(&d.rig);
}

/// The grid that the server is told of, before the user has done anything.
static int32_t first_snap_on(ng_level *level)
{
    rig r = rig_play_on(level, "player a");
    ng_client *client = rig_actor(&r, 0)->client;
    cr_assert_eq(ng_client_controls(client).input.tool.snap.distance, 0, "a script starts with none");
    ng_editor_state window = ng_editor_state_make(client, 1280, 720);
    ng_input_advance(&window, 0);
    const int32_t distance = ng_client_controls(client).input.tool.snap.distance;
    rig_free(&r);
    return distance;
}

Test(input, the_window_starts_with_snapping_on_a_map_and_without_in_the_workshop)
{
    ng_error error;
    cr_assert_eq(first_snap_on(floor_level()), 16 * NG_STEPS_PER_UNIT);
    cr_assert_eq(first_snap_on(ng_level_load((ng_level_files){0}, NULL, &error)), 0);
}

/// From -120 -150, facing +X, at rest.
static state start_walking(int frames_per_second)
{
    state d = start_editor(frames_per_second);
    d.input.fly_camera.yaw = 0;
    key(&d, SDL_KEYDOWN, SDL_SCANCODE_LSHIFT, SDLK_LSHIFT);
    key(&d, SDL_KEYDOWN, SDL_SCANCODE_V, SDLK_v);
    ng_input_release_all(&d.input);
    for (int i = 0; i < 2 * frames_per_second; i++)
        next_frame(&d);
    cr_assert(ng_distance(d.input.fly_camera.eye, ng_dv(-120, -150, 46)) == 0);
    cr_assert_eq(ng_client_statistics(d.client).unconfirmed, 0);
    return d;
}

Test(input, a_walkers_camera_moves_evenly_at_any_frame_rate_and_is_where_the_ray_starts)
{
    const int rates[] = {24, 60, 144};
    for (size_t i = 0; i < NG_COUNT(rates); i++) {
        state d = start_walking(rates[i]);
        key(&d, SDL_KEYDOWN, SDL_SCANCODE_W, SDLK_w);
        for (int frame = 0; frame < rates[i]; frame++) {
            const double from = d.input.fly_camera.eye.x;
            next_frame(&d);
            const double speed = (d.input.fly_camera.eye.x - from) * rates[i];
            CHECK(frame < rates[i] / 4 || fabs(speed - 320) < 4, "%g at %d a second", speed, rates[i]);
        }
        ng_input_advance(&d.input, 0);
        ng_client_present(d.client);
        cr_assert(ng_point_equal(ng_client_self(d.client)->status.eye, ng_client_controls(d.client).eye));
        key(&d, SDL_KEYUP, SDL_SCANCODE_W, SDLK_w);
        drain(&d);
        rig_free(&d.rig);
    }
}

Test(input, a_tap_of_space_jumps_a_plan_view_suspends_walking_and_a_focus_ends_it)
{
    state d = start_walking(144);
    key(&d, SDL_KEYDOWN, SDL_SCANCODE_SPACE, SDLK_SPACE);
    key(&d, SDL_KEYUP, SDL_SCANCODE_SPACE, SDLK_SPACE);
    for (int frame = 0; frame < 48; frame++)
        next_frame(&d);
    cr_assert_float_eq(d.input.fly_camera.eye.z, 46 + 45, 1);
    for (int presses = 1; presses <= 2; presses++) {
        key(&d, SDL_KEYDOWN, SDL_SCANCODE_F6, SDLK_F6);
        drain(&d);
        cr_assert_eq(ng_is_walking(&ng_client_self(d.client)->status), presses == 2);
    }
    cr_assert(ng_distance(d.input.fly_camera.eye, ng_dv(-120, -150, 46)) < 0.1);
    key(&d, SDL_KEYDOWN, SDL_SCANCODE_F, SDLK_f);
    drain(&d);
    cr_assert(!d.input.walks && !ng_is_walking(&ng_client_self(d.client)->status));
    rig_free(&d.rig);
}
