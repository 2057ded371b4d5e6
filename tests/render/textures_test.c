// What the real editor draws of a game's textures and models, pixel by pixel. The player start faces a wall
// at x = 256.
#include "client/view/camera.h"
#include "tests/support/box_models.h"
#include "tests/support/check.h"
#include "tests/support/loading.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <sys/stat.h>

#define SIZE "800x600"
#define WIDTH 800
#define HEIGHT 600
#define SIDE 64

// A bit for each channel that is bright.
enum {
    DARK = 0,
    RED = 4,
    GREEN = 2,
    BLUE = 1,
    YELLOW = 6,
    MAGENTA = 5
};

#define START ENTITY("info_player_start", "\"origin\" \"0 0 0\"\n\"angle\" \"0\"\n")

/// From x = near to far, and 256 each way. Each face is followed by `rest`.
#define WALL(near, far, rest)                                                                             \
    "( " near " 0 0 ) ( " near " 1 0 ) ( " near " 0 1 ) " rest "\n( " far " 0 0 ) ( " far " 0 1 ) ( " far \
    " 1 0 ) " rest "\n"                                                                                   \
    "( 0 -256 0 ) ( 0 -256 1 ) ( 1 -256 0 ) " rest "\n( 0 256 0 ) ( 1 256 0 ) ( 0 256 1 ) " rest "\n"     \
    "( 0 0 256 ) ( 0 1 256 ) ( 1 0 256 ) " rest "\n( 0 0 -256 ) ( 1 0 -256 ) ( 0 1 -256 ) " rest "\n"
#define BRUSH(near, far, rest) "{\n" WALL(near, far, rest) "}\n"

static const int quarters[] = {RED, GREEN, BLUE, YELLOW};
static uint8_t *picture;
static ng_camera camera;

/// The quarters are in reading order; one that is DARK is transparent.
static void write_texture(const char *path, const int colours[4])
{
    static uint8_t pixels[SIDE * SIDE * 4];
    for (size_t i = 0; i < sizeof(pixels); i++) {
        const int colour = colours[i / 4 / SIDE / (SIDE / 2) * 2 + i / 4 % SIDE / (SIDE / 2)];
        pixels[i] = (i % 4 == 3 ? colour != DARK : (colour >> (2 - i % 4) & 1) != 0) ? 255 : 0;
    }
    cr_assert(stbi_write_png(path, SIDE, SIDE, 4, pixels, 0));
}

static void set_up(void)
{
    enter_scratch_folder();
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    setenv("SDL_VIDEODRIVER", "offscreen", true);
    setenv("LSAN_OPTIONS", "detect_leaks=0", true); // for the editor only: graphics drivers leak
    mkdir("game", 0700);
    mkdir("game/textures", 0700);
    write_texture("game/textures/Quarters.png", quarters);
}

static void tear_down(void)
{
    stbi_image_free(picture);
    leave_scratch_folder();
}

TestSuite(textures, .timeout = TIME_LIMIT, .init = set_up, .fini = tear_down);

static void take_picture(const char *const *arguments)
{
    process run = process_run(arguments);
    cr_assert_eq(run.status, 0, "%s", run.err);
    process_free(&run);
    ng_level *level = load_level((ng_level_files){"a.map"}, NULL);
    camera = ng_camera_make(level->start_eye, level->start_view, WIDTH, HEIGHT);
    ng_level_destroy(level);
    int width = 0;
    int height = 0;
    stbi_image_free(picture);
    picture = stbi_load("shot.png", &width, &height, NULL, 3);
    cr_assert(picture != NULL && width == WIDTH && height == HEIGHT);
}

#define EDITOR(...) ARGS(EDITOR_PROGRAM, "--size", SIZE, "--screenshot", "shot.png", __VA_ARGS__)

static void show(const char *map)
{
    write_text("a.map", map);
    take_picture(EDITOR("a.map", "--no-save", "--game", "game"));
}

static int colour_at(ng_dvec point)
{

    const ng_screen_point at = ng_camera_project(&camera, point);
    const uint8_t *pixel = picture + 3 * ((size_t)at.y * WIDTH + (size_t)at.x);
    return (pixel[0] > 75) * RED + (pixel[1] > 75) * GREEN + (pixel[2] > 85) * BLUE;
}

/// Each row gives a coordinate in texels, from y, z and 1.
static void assert_wall(const double rows[2][3], const int colours[4])
{
    int checked = 0;
    for (int i = 0; i < 28 * 17; i++) {
        const int row = i / 28;
        const ng_dvec point = ng_dv(256, -97 + 7 * (i % 28), -75 + 7 * row);
        int quarter = 0;
        bool is_clear = true;
        for (int axis = 0; axis < 2; axis++) {
            const double halves =
                (rows[axis][0] * point.y + rows[axis][1] * point.z + rows[axis][2]) / (SIDE / 2.0);
            quarter += ((int)floor(halves) & 1) << axis;
            is_clear = is_clear && fabs(halves - round(halves)) > 0.06;
        }
        checked += is_clear;
        cr_assert(!is_clear || colour_at(point) == colours[quarter], "at %g %g: %d", point.y, point.z,
                  colour_at(point));
    }
    cr_assert_gt(checked, 250);
}

Test(textures, a_classic_face_has_its_offsets_rotation_and_scales)
{
    show(WORLD(BRUSH("256", "272", "quarters 10 20 30 2 1")) START);
    const double c = sqrt(3) / 2;
    assert_wall((const double[2][3]){{c / 2, 0.5 / 2, 10}, {0.5, -c, 20}}, quarters);
}

Test(textures, a_matrix_is_in_repeats)
{
    show(WORLD("{\nbrushDef\n{\n" WALL(
        "256", "272", "( ( 0.0078125 0 0.25 ) ( 0.00390625 0.015625 0 ) ) quarters 0 0 0") "}\n}\n") START);
    assert_wall((const double[2][3]){{-0.5, 0, 16}, {-0.25, -1, 0}}, quarters);
}

Test(textures, a_patch_has_the_coordinates_of_its_points)
{
    show(WORLD("{\npatchDef2\n{\nquarters\n( 3 3 0 0 0 )\n(\n"
               "( ( 256 128 128 0 0 ) ( 256 128 0 0 1 ) ( 256 128 -128 0 2 ) )\n"
               "( ( 256 0 128 1.5 0 ) ( 256 0 0 1.5 1 ) ( 256 0 -128 1.5 2 ) )\n"
               "( ( 256 -128 128 3 0 ) ( 256 -128 0 3 1 ) ( 256 -128 -128 3 2 ) )\n)\n}\n}\n") START);
    assert_wall((const double[2][3]){{-0.75, 0, 96}, {0, -0.5, 64}}, quarters);
}

#define AXES " [ 0 1 0 5 ] [ 0 0.5 -1 0 ] 0 1 2"
#define FLAT " [ 0 1 0 0 ] [ 0 0 -1 0 ] 0 1 1"

/// The wall behind is a door, whose mesh is made apart from the map's.
Test(textures, a_guest_with_no_files_sees_through_a_masked_wall)
{
    write_texture("game/textures/{fence.png", (const int[]){RED, DARK, DARK, YELLOW});
    write_texture("game/textures/behind.png", (const int[]){MAGENTA, MAGENTA, MAGENTA, MAGENTA});
    write_text("a.map", WORLD(BRUSH("256", "257", "{fence" AXES))
                            ENTITY("func_door", BRUSH("300", "316", "behind" FLAT)) START);
    server_process host = server_start("--map", "a.map", "--no-save", "--game", "game");
    take_picture(EDITOR("--connect", host.address, "--rtt", "200"));
    assert_wall((const double[2][3]){{1, 0, 5}, {0.25, -0.5, 0}},
                (const int[]){RED, MAGENTA, MAGENTA, YELLOW});
    process_stop(&host.process);
    process_free(&host.process);
}

Test(textures, a_liquid_shows_what_is_in_it)
{
    write_texture("game/textures/#water.png", (const int[]){BLUE, BLUE, BLUE, BLUE});
    write_texture("game/textures/behind.png", (const int[]){RED, RED, RED, RED});
    show(WORLD(BRUSH("256", "272", "behind" FLAT) BRUSH("200", "256", "*water" FLAT)) START);
    cr_assert_eq(colour_at(ng_dv(256, 8, -8)), MAGENTA);
}

Test(textures, an_entity_is_its_model_and_a_key_changes_that_at_once)
{
    write_box_model("game/wide", &(ng_bounds){{{-4, -60, -8}}, {{4, 20, 8}}}, 1, 0x00FF00);
    write_box_model("game/tall", &(ng_bounds){{{-4, -8, -8}}, {{4, 8, 60}}}, 1, 0x0000FF);
    show(WORLD(BRUSH("256", "272", "quarters [ 0 0 0 8 ] [ 0 0 0 8 ] 0 1 1")) START ENTITY(
        "misc_thing", "\"origin\" \"200 0 0\"\n\"angle\" \"180\"\n\"model\" \"wide.gltf\"\n"));
    cr_assert_eq(colour_at(ng_dv(196, 50, 0)), GREEN);
    cr_assert_eq(colour_at(ng_dv(196, -50, 0)), RED);
    write_text("a.scn", "map a.map\nplayer a\nselect class misc_thing\nset model tall.gltf\ndeselect\n");
    take_picture(EDITOR("--script", "a.scn", "--game", "game"));
    cr_assert_eq(colour_at(ng_dv(196, 50, 0)), RED);
    cr_assert_eq(colour_at(ng_dv(196, 0, 45)), BLUE);
}

#define SELECT_WALL "player a\ntool brush\naim 256 60 -40\nclick\n"
#define WALL_AHEAD "map a.map\n" SELECT_WALL
#define LOOK_ON "deselect\ntool select\naim 256 125 -20\n"

static void play(const char *map, const char *scenario)
{
    write_text("a.map", map);
    write_text("a.scn", scenario);
    take_picture(EDITOR("--script", "a.scn", "--game", "game"));
}

/// The wall is cut in two, and both halves go 20 to the left.
Test(textures, an_edited_brush_keeps_its_texture_or_takes_it_along)
{
#define EDITS "cut 256 0 0 256 0 64 272 0 0\ngrab move-y\ntype 20\n" LOOK_ON
    play(WORLD(BRUSH("256", "272", "quarters" AXES)) START, WALL_AHEAD EDITS);
    assert_wall((const double[2][3]){{1, 0, -15}, {0.25, -0.5, -5}}, quarters);
    play(WORLD(BRUSH("256", "272", "quarters" AXES)) START, WALL_AHEAD "texture-lock off\n" EDITS);
    assert_wall((const double[2][3]){{1, 0, 5}, {0.25, -0.5, 0}}, quarters);
}

Test(textures, a_deleted_wall_is_gone_and_a_guest_gets_a_texture_that_the_map_lacked)
{
    write_texture("game/textures/fresh.png", (const int[]){BLUE, BLUE, BLUE, BLUE});
    write_text("a.map",
               WORLD(BRUSH("256", "272", "quarters" FLAT) BRUSH("300", "316", "quarters" FLAT)) START);
    write_text("a.scn", SELECT_WALL "delete\nclick\ntexture fresh\n" LOOK_ON);
    server_process host = server_start("--map", "a.map", "--no-save", "--game", "game");
    take_picture(EDITOR("--connect", host.address, "--script", "a.scn"));
    assert_wall((const double[2][3]){{1, 0, 0}, {0, -1, 0}}, (const int[]){BLUE, BLUE, BLUE, BLUE});
    process_stop(&host.process);
    process_free(&host.process);
}

/// The scripts end with the button down.
Test(textures, a_drag_shows_before_its_release)
{
    const char *map = WORLD(BRUSH("256", "272", "quarters" FLAT)) START;
    const ng_dvec point = ng_dv(256, 52, 20);
    play(map, WALL_AHEAD "grab move-y\ndrag 0 32 0 1\n");
    cr_assert_eq(colour_at(point), BLUE); // and yellow where the map has it
    play(map, WALL_AHEAD "aim 256 60 -40\ngrab texture move-y\ndrag 0 0 32 1\n");
    cr_assert_eq(colour_at(point), GREEN);
}
