// The real editor: in a window under Xvfb, and off screen.
#include "client/render/canvas/colour.h"
#include "client/view/camera.h"
#include "server/server.h"
#include "shared/map/load.h"
#include "shared/os/clock.h"
#include "shared/os/file.h"
#include "shared/sim/events/selection.h"
#include "tests/support/hosts.h"
#include "tests/support/levels.h"

#include <poll.h>
#include <signal.h>
#include <stb_image.h>

#define SIZE "800x600"
#define WIDTH 800
#define HEIGHT 600

static void set_up(void)
{
    enter_scratch_folder();
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    setenv("SDL_VIDEODRIVER", "offscreen", true);
    setenv("LSAN_OPTIONS", "detect_leaks=0", true); // for the editor only: graphics drivers leak
}

TestSuite(editor, .timeout = TIME_LIMIT, .init = set_up, .fini = leave_scratch_folder);

static ng_server *server;
static process editor;

#define SERVE_UNTIL(condition)                                                         \
    for (const ng_time limit = ng_clock_now() + 60 * NG_SECOND; !(condition); serve()) \
    CHECK(ng_clock_now() < limit, "never: %s (%s)", #condition,                        \
          process_has_ended(&editor) ? editor.err : "still running")

static void serve(void)
{
    poll(&(struct pollfd){ng_server_socket(server), POLLIN}, 1, 2);
    ng_server_update(server, ng_clock_now());
}

static const ng_player *user(void)
{
    return ng_world_player(ng_server_world(server), 1);
}

static ng_camera users_camera(void)
{
    return ng_camera_make(user()->status.eye, user()->status.input.view, WIDTH, HEIGHT);
}

static void xdotool(const char *const *arguments)
{
    process run = process_start(arguments);
    SERVE_UNTIL(process_has_ended(&run));
    cr_assert_eq(run.status, 0, "%s", run.err);
    process_free(&run);
}

static bool cursor_is_at(ng_screen_point pixel)
{
    const ng_camera camera = users_camera();
    const ng_screen_point cursor =
        ng_camera_project(&camera, ng_add(camera.eye, ng_aim_direction(user()->status.input.aim)));
    return fabs(cursor.x - pixel.x) < 1 && fabs(cursor.y - pixel.y) < 1;
}

static ng_screen_point point_at(ng_dvec position)
{
    const ng_camera camera = users_camera();
    const ng_screen_point pixel = ng_camera_project(&camera, position);
    char x[16];
    char y[16];
    snprintf(x, sizeof(x), "%d", (int)pixel.x);
    snprintf(y, sizeof(y), "%d", (int)pixel.y);
    xdotool(ARGS("xdotool", "mousemove", x, y));
    SERVE_UNTIL(cursor_is_at(pixel));
    return pixel;
}

static uint32_t screenshot_colour(ng_screen_point at)
{
    int width = 0;
    int height = 0;
    uint8_t *image = stbi_load("shot.png", &width, &height, NULL, 3);
    cr_assert(image != NULL && width == WIDTH && height == HEIGHT);
    const uint8_t *pixel = image + 3 * ((size_t)at.y * WIDTH + (size_t)at.x);
    const uint32_t colour = (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
    stbi_image_free(image);
    return colour;
}

static process display;
static ng_level *level;

static const ng_world *open_editor(void)
{
    display = display_start();
    level = floor_level();
    ng_error error;
    server = ng_server_create(&(ng_server_desc){.level = level}, &error);
    editor =
        process_start(ARGS(EDITOR_PROGRAM, "--connect", ng_address_format(ng_server_address(server)).text,
                           "--size", SIZE, "--rtt", "200", "--loss", "5", "--screenshot", "shot.png"));
    SERVE_UNTIL(user() != NULL && user()->status.last_command > 0);
    return ng_server_world(server);
}

static void close_editor(void)
{
    kill(editor.id, SIGTERM);
    SERVE_UNTIL(process_has_ended(&editor));
    cr_assert_eq(editor.status, 0, "%s", editor.err);
    process_free(&editor);
    process_free(&display);
    ng_server_destroy(server);
    ng_level_destroy(level);
}

Test(editor, a_real_mouse_places_a_crate_and_drags_its_arrow)
{
    const ng_world *world = open_editor();
    point_at(ng_dv(0, 0, 0));
    xdotool(ARGS("xdotool", "key", "y", "1", "click", "1", "key", "q"));
    SERVE_UNTIL(world->props.count == 1 && user()->status.input.tool.mode == NG_TOOL_SELECT);
    const ng_dvec start = ng_point_vector(ng_world_prop_at(world, 0)->pose.position);
    assert_near(start, ng_dv(0, 0, 16), 1);

    point_at(start);
    xdotool(ARGS("xdotool", "click", "1"));
    SERVE_UNTIL(world->widgets.count == 1);
    point_at(ng_add(start, ng_dv(45, 0, 0)));
    xdotool(ARGS("xdotool", "mousedown", "1"));
    SERVE_UNTIL(user()->hold.handle == NG_HANDLE_MOVE_X);
    point_at(ng_add(start, ng_dv(109, 0, 0)));
    xdotool(ARGS("xdotool", "mouseup", "1"));
    SERVE_UNTIL(user()->hold.handle == NG_HANDLE_NONE);
    const ng_dvec end = ng_point_vector(ng_world_prop_at(world, 0)->pose.position);
    cr_assert(fabs(end.x - start.x - 64) < 1.5 && end.y == start.y && end.z == start.z, "moved by %g",
              end.x - start.x);

    const ng_screen_point on_arrow = point_at(ng_add(end, ng_dv(0, 0, 50)));
    close_editor();
    cr_assert_eq(screenshot_colour(on_arrow), NG_ACCENT, "the hovered arrow is not drawn under the mouse");
}

static ng_dvec placed_position(uint32_t serial)
{
    return ng_point_vector(ng_world_prop_or_none(ng_server_world(server), (ng_id){1, serial}).pose.position);
}

static void grab_x_arrow(ng_dvec pivot)
{
    point_at(ng_add(pivot, ng_dv(45, 0, 0)));
    xdotool(ARGS("xdotool", "mousedown", "1"));
    SERVE_UNTIL(user()->hold.handle == NG_HANDLE_MOVE_X);
}

Test(editor, real_keys_and_buttons_place_select_snap_type_and_undo)
{
    const ng_world *world = open_editor();
    xdotool(ARGS("xdotool", "mousemove", "70", "560", "click", "1")); // the palette's first picture
    for (uint32_t count = 1; count <= 2; count++) {
        point_at(ng_dv(count == 1 ? -29 : 35, 3, 0));
        xdotool(ARGS("xdotool", "click", "1"));
        SERVE_UNTIL(world->props.count == count);
    }
    assert_near(placed_position(1), ng_dv(-32, 0, 16), 0);
    const uint64_t placed = world->hash;

    point_at(placed_position(1));
    xdotool(ARGS("xdotool", "key", "Escape", "click", "1"));
    point_at(placed_position(2));
    xdotool(ARGS("xdotool", "keydown", "shift", "click", "1", "keyup", "shift"));
    SERVE_UNTIL(ng_selection_of(world, 1).count == 2);

    grab_x_arrow(ng_dv(0, 0, 16));
    point_at(ng_dv(45 + 43, 0, 16));
    xdotool(ARGS("xdotool", "mouseup", "1"));
    SERVE_UNTIL(!ng_is_holding(user()));
    assert_near(placed_position(1), ng_dv(16, 0, 16), 0);
    assert_near(placed_position(2), ng_dv(80, 0, 16), 0);
    xdotool(ARGS("xdotool", "key", "ctrl+z"));
    SERVE_UNTIL(world->hash == placed);

    grab_x_arrow(ng_dv(0, 0, 16));
    xdotool(ARGS("xdotool", "key", "minus", "7", "period", "5", "Return", "mouseup", "1"));
    SERVE_UNTIL(!ng_is_holding(user()));
    assert_near(placed_position(2), ng_dv(24.5, 0, 16), 0);
    xdotool(ARGS("xdotool", "key", "ctrl+z", "ctrl+z", "ctrl+z", "ctrl+shift+z"));
    SERVE_UNTIL(world->props.count == 1 && ng_world_history(world, 1).steps.done == 1 &&
                ng_is_selected(world, 1, (ng_id){1, 1}));
    close_editor();
}

Test(editor, a_remote_client_finds_a_prop_by_typing_and_saves_the_map)
{
    const ng_world *world = open_editor();
    xdotool(ARGS("xdotool", "key", "ctrl+f", "sleep", "1", "key", "s", "h", "Return"));
    SERVE_UNTIL(user()->status.input.tool.mode == NG_TOOL_PLACE);
    point_at(ng_dv(0, 0, 0));
    xdotool(ARGS("xdotool", "click", "1", "key", "ctrl+s"));
    SERVE_UNTIL(world->props.count == 1 && ng_file_exists("test-dressed.map"));
    ng_error error;
    ng_level *saved = ng_level_load((ng_level_files){"test-dressed.map"}, NULL, &error);
    cr_assert(saved != NULL && saved->initial_props.count == 1 &&
              ng_pose_equal(saved->initial_props.items[0].pose, ng_world_prop_at(world, 0)->pose));
    cr_assert_str_eq(saved->kinds.items[saved->initial_props.items[0].kind].name.text, "shelf");
    ng_level_destroy(saved);

    write_text("test-dressed.map", "// an hour in a map editor");
    xdotool(ARGS("xdotool", "key", "ctrl+s"));
    SERVE_UNTIL(ng_file_exists("test-dressed-2.map"));
    assert_succeeds(ARGS("cat", "test-dressed.map"), "an hour in a map editor");
    close_editor();
}

#define BUILD_AT(x)                                           \
    "player p\ngoto " x " -150 110\ntool place crate\naim " x \
    " 0 0\nclick\ntool select\naim placed\nclick\n"           \
    "grab move-z\ndrag 0 0 24 20\nrelease\ngrab rotate-z\nturn 30 20\nrelease\n"

Test(editor, two_editors_work_on_one_real_server)
{
    write_text("0.scn", BUILD_AT("-64"));
    write_text("1.scn", BUILD_AT("64"));
    write_text("check.scn", "player c\nexpect props 5\nexpect prop -64 0 40\nexpect prop 64 0 40");
    server_process host = server_start(NULL, NULL);
    process editors[2];
    for (int i = 0; i < 2; i++)
        editors[i] =
            process_start(ARGS(EDITOR_PROGRAM, "--connect", host.address, "--size", "320x240", "--rtt", "200",
                               "--loss", "5", "--json", "--script", i == 0 ? "0.scn" : "1.scn"));
    for (int i = 0; i < 2; i++) {
        json_t *report = process_json(&editors[i]);
        int mispredictions = -1;
        json_unpack(report, "{s[{si}]}", "players", "mispredictions", &mispredictions);
        cr_assert_eq(mispredictions, 0);
        json_decref(report);
    }
    process check = process_run(ARGS(BOT_PROGRAM, "--connect", host.address, "check.scn"));
    cr_assert_eq(check.status, 0, "%s", check.err);
    process_free(&check);
    process_free(&host.process);
}

/// Returns what it said on standard error.
static char *place_a_crate_and_quit(const char *flag)
{
    editor = process_start(ARGS(EDITOR_PROGRAM, "--size", SIZE, "--export", "seen.map", flag));
    // With no server of ours to ask, an export tells when it is up, and then that the click has landed.
    for (int tries = 0; !ng_file_exists("seen.map"); tries++) {
        CHECK(tries < 200 && !process_has_ended(&editor), "it never exported");
        assert_succeeds(ARGS("xdotool", "mousemove", "400", "420", "key", "ctrl+s", "sleep", "0.3"), "");
    }
    remove("seen.map");
    assert_succeeds(ARGS("xdotool", "key", "ctrl+s", "1", "click", "1"), "");
    while (!ng_file_exists("seen.map"))
        ng_clock_sleep(NG_MILLISECOND);
    ng_clock_sleep(NG_SECOND);
    process_stop(&editor);
    cr_assert_eq(editor.status, 0, "%s", editor.err);
    remove("seen.map");
    free(editor.out);
    return editor.err;
}

Test(editor, by_itself_it_saves_where_it_says_and_never_loses_work_silently)
{
    display = display_start();
    char *said = place_a_crate_and_quit(NULL);
    assert_mentions(said, "/netgizmo/worlds/workshop.db, a new world with 3 props");
    free(said);
    said = place_a_crate_and_quit("--no-save");
    assert_mentions(said, "your last edits are not in any file");
    free(said);
    write_text("check.scn", "player a\nexpect props 3");
    assert_succeeds(ARGS(EDITOR_PROGRAM, "--size", "320x240", "--script", "check.scn"), "3 props");
    assert_succeeds(ARGS(CTL_PROGRAM, "export", "out.map", "--world", "netgizmo/worlds/workshop.db"),
                    "with 4 props");
    process_free(&display);
}

Test(editor, from_a_launcher_it_offers_to_carry_the_props_over_to_a_changed_map)
{
    write_floor_map("a.map", "");
    server_process host = server_start("--map", "a.map");
    bot_check(&host, PLACES_AT("ana", "0"));
    server_stop(&host);
    write_floor_map("a.map", "// changed");
    display = display_start();
    editor =
        process_start(ARGS(EDITOR_PROGRAM, "--dialogs", "a.map", "--size", SIZE, "--export", "seen.map"));
    for (int tries = 0; !ng_file_exists("seen.map"); tries++) {
        CHECK(tries < 200 && !process_has_ended(&editor), "it never exported");
        assert_succeeds(ARGS("xdotool", "mousemove", "400", "290", "key", "Return", "ctrl+s", "sleep", "0.3"),
                        "");
    }
    process_stop(&editor);
    assert_mentions(editor.err, "carried 1 props and edits over to a.map");
    process_free(&editor);
    process_free(&display);
}

Test(editor, a_ghost_with_no_place_is_drawn_red)
{
    write_text("sky.scn", "player a\ngoto 0 0 2000\ntool place crate\naim -100 0 2000");
    process run =
        process_run(ARGS(EDITOR_PROGRAM, "--script", "sky.scn", "--size", SIZE, "--screenshot", "shot.png"));
    cr_assert_eq(run.status, 0, "%s", run.err);
    const uint32_t colour = screenshot_colour((ng_screen_point){WIDTH / 2.0 - 12, HEIGHT / 2.0 - 12});
    cr_assert((colour >> 16) > 3 * (colour & 0xFF) / 2 && (colour >> 16) > 3 * (colour >> 8 & 0xFF) / 2,
              "%06x", colour);
    process_free(&run);
}

Test(editor, what_stops_it_is_named)
{
    assert_fails(ARGS(EDITOR_PROGRAM, "gone.map"), 1, "gone.map: No such file");
    assert_fails(ARGS(EDITOR_PROGRAM, "--size", "wide"), 2, "--size takes WIDTHxHEIGHT");
    assert_fails(ARGS(EDITOR_PROGRAM, "--screenshot", "no/folder.png"), 1,
                 "cannot write the screenshot no/folder.png");
    write_text("notes", "mine");
    assert_fails(ARGS(EDITOR_PROGRAM, "--screenshot", "notes"), 1, "notes exists and is no .png file");
    setenv("SDL_VIDEODRIVER", "dummy", true);
    assert_fails(ARGS(EDITOR_PROGRAM), 1, "OpenGL 3.3 is not available");
    unsetenv("SDL_VIDEODRIVER");
    unsetenv("XDG_RUNTIME_DIR");
    assert_fails(ARGS(EDITOR_PROGRAM), 1, "there is no display");
}
