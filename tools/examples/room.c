// A gizmo and a ghost in a plain SDL program, which is in metres with Y up.
//
//     cc room.c $(pkg-config --cflags --libs netgizmo sdl2) -o room
//
// Drag the crate by its handles. Meanwhile Shift gives fine control, Ctrl snaps it to the room's grid, a
// typed number takes the cursor's place, and Escape cancels. Hold the right button to carry it as a ghost.
// `room FILE.bmp` plays all of that by itself, and saves the picture.
#include <SDL.h>
#include <netgizmo/netgizmo.h>
#include <stdio.h>

#define WIDTH 800
#define HEIGHT 600
#define FOCAL 700.0 // pixels
#define UNIT NG_UNIT_METRES
// Bits of our own.
#define BUTTON_CARRY 4U
#define BUTTON_SNAP 8U

/// What the player does in one frame.
typedef struct controls {
    ng_input input;
    uint32_t modifiers;
    const char *typed;
} controls;

static const ng_dvec eye = {{0, 3, 3.4}}, right = {{1, 0, 0}}, above = {{0, 0.8, -0.6}},
                     ahead = {{0, -0.6, -0.8}};
static const ng_bounds crate = {{{-0.25, -0.25, -0.25}}, {{0.25, 0.25, 0.25}}};
static const ng_bounds room[] = {{{{-2, -0.1, -1.5}}, {{2, 0, 2}}},       // the floor
                                 {{{-2, 0, -1.6}}, {{2, 1.5, -1.5}}},     // a wall
                                 {{{0.6, 0, -1.5}}, {{1.8, 0.7, -0.5}}}}; // a counter
enum {
    SOLIDS = sizeof(room) / sizeof(room[0])
};

static void check(ng_result result)
{
    if (result != NG_OK) {
        fprintf(stderr, "room: %s\n", ng_result_text(result));
        exit(1);
    }
}

static ng_dvec along(ng_dvec from, ng_dvec way, double length)
{
    return ng_dv(from.x + way.x * length, from.y + way.y * length, from.z + way.z * length);
}

static SDL_FPoint project(ng_dvec point)
{
    const ng_dvec p = along(point, eye, -1);
    const double zoom = FOCAL / (p.y * ahead.y + p.z * ahead.z);
    return (SDL_FPoint){(float)(WIDTH / 2.0 + p.x * zoom),
                        (float)(HEIGHT / 2.0 - (p.y * above.y + p.z * above.z) * zoom)};
}

static void draw_line(SDL_Renderer *renderer, ng_dvec from, ng_dvec to, uint32_t colour)
{
    SDL_SetRenderDrawColor(renderer, (Uint8)(colour >> 16), (Uint8)(colour >> 8), (Uint8)colour, 255);
    SDL_RenderDrawLinesF(renderer, (SDL_FPoint[]){project(from), project(to)}, 2);
}

static void draw_box(SDL_Renderer *renderer, ng_bounds box, ng_transform place, uint32_t colour)
{
    ng_basis basis;
    ng_dvec corners[8];
    check(ng_basis_make(place.rotation, &basis));
    for (int i = 0; i < 8; i++) {
        corners[i] = place.position;
        for (int axis = 0; axis < 3; axis++)
            corners[i] = along(corners[i], basis.axis[axis], (i >> axis & 1 ? box.high : box.low).axis[axis]);
        for (int way = 1; way <= i; way *= 2)
            draw_line(renderer, corners[i], corners[i & ~way], colour);
    }
}

static void draw(SDL_Renderer *renderer, const ng_gizmo *gizmo, const ng_input *input)
{
    SDL_SetRenderDrawColor(renderer, 24, 26, 32, 255);
    SDL_RenderClear(renderer);
    for (int i = 0; i < SOLIDS; i++)
        draw_box(renderer, room[i], (ng_transform){.rotation.w = 1}, 0x707888);
    ng_transform place;
    check(ng_pose_transform(&gizmo->pose, UNIT, &place));
    draw_box(renderer, crate, place, 0xDDA04E);
    ng_gizmo_shape shapes[6 * NG_WIDGET_MAX_SHAPES];
    size_t count = 0;
    if (!(input->buttons & BUTTON_CARRY))
        check(ng_gizmo_shapes(&(ng_gizmo_desc){.unit = UNIT}, gizmo, input, shapes, SDL_arraysize(shapes),
                              &count));
    for (const ng_gizmo_shape *shape = shapes; shape < shapes + count; shape++) {
        ng_dvec ends[2 * NG_SHAPE_MAX_LINES];
        size_t lines = 0;
        check(ng_gizmo_shape_lines(shape, ends, &lines));
        for (size_t i = 0; i < lines; i++)
            draw_line(renderer, ends[2 * i], ends[2 * i + 1],
                      shape->is_active ? 0xFFE040U : 0xE00000U >> 8 * (shape->handle % 3) | 0x1F5F5FU);
    }
}

/// All that a server would run, given the same input.
static void step(ng_gizmo *gizmo, const controls *now, const ng_scenery *scenery, const ng_hull *shape)
{
    const ng_input *input = &now->input;
    const bool snaps = input->buttons & BUTTON_SNAP;
    const ng_gizmo_desc desc = {
        .snap_distance = snaps ? 0.25 : 0, .snap_degrees = snaps ? 15 : 0, .unit = UNIT};
    ng_modifiers modifiers = {.flags = now->modifiers};
    check(ng_typed_parse(&desc, gizmo, now->typed, &modifiers.typed));
    check(ng_gizmo_step_with(&desc, gizmo, input, &modifiers, gizmo, NULL));
    if (!(input->buttons & BUTTON_CARRY) || gizmo->held)
        return;
    const ng_collision collision = ng_scenery_collision(scenery);
    ng_place_query query = {.hulls = &shape, .hull_count = 1, .up = ng_dv(0, 1, 0), .unit = UNIT};
    ng_placement ghost;
    check(ng_input_ray(input, UNIT, &query.ray));
    check(ng_place(&collision, &query, &ghost));
    if (ghost.verdict == NG_PLACED)
        check(ng_pose_make(&(ng_transform){.position = ghost.position}, UNIT, &gizmo->pose));
}

static ng_input input_at(SDL_FPoint mouse, uint32_t buttons)
{
    const ng_dvec way =
        along(along(ahead, right, (mouse.x - WIDTH / 2.0) / FOCAL), above, (HEIGHT / 2.0 - mouse.y) / FOCAL);
    ng_input input;
    check(ng_input_make(&(ng_input_desc){{eye, way}, ahead, .buttons = buttons, .unit = UNIT}, &input));
    return input;
}

static ng_input read_mouse(void)
{
    SDL_Point mouse;
    const Uint32 down = SDL_GetMouseState(&mouse.x, &mouse.y);
    return input_at((SDL_FPoint){(float)mouse.x, (float)mouse.y},
                    (down & SDL_BUTTON_LMASK ? NG_BUTTON_GRAB : 0) |
                        (down & SDL_BUTTON_RMASK ? BUTTON_CARRY : 0) |
                        (SDL_GetModState() & KMOD_CTRL ? BUTTON_SNAP : 0) |
                        (SDL_GetKeyboardState(NULL)[SDL_SCANCODE_ESCAPE] ? NG_BUTTON_CANCEL : 0));
}

/// `typed` gathers the text of one drag.
static controls read_controls(bool is_dragging, char *typed, size_t size)
{
    for (SDL_Event event; SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_KEYDOWN, SDL_TEXTINPUT) > 0;) {
        if (event.type == SDL_TEXTINPUT)
            SDL_strlcat(typed, event.text.text, size);
        else if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_BACKSPACE && typed[0] != '\0')
            typed[SDL_strlen(typed) - 1] = '\0';
    }
    SDL_FlushEvents(SDL_QUIT + 1, SDL_LASTEVENT);
    if (!is_dragging)
        typed[0] = '\0';
    return (controls){read_mouse(),
                      NG_MODIFIER_ABSOLUTE | (SDL_GetModState() & KMOD_SHIFT ? NG_MODIFIER_FINE : 0), typed};
}

/// False once it is over.
static bool play_demo(size_t frame, controls *now)
{
    static const struct {
        ng_dvec point;
        uint32_t buttons, modifiers;
        const char *typed;
    } demo[] = {
        {{{0.7, 0.25, 0}}, NG_BUTTON_GRAB, 0, ""},
        {{{-0.3, 0.25, 0}}, 0, 0, ""},
        {{{1.2, 0.7, -1}}, BUTTON_CARRY, 0, ""},
        {{{1.9, 0.95, -1}}, NG_BUTTON_GRAB, 0, ""},
        {{{0.9, 0.95, -1}}, NG_BUTTON_GRAB, NG_MODIFIER_FINE, ""},
        {{{0.9, 0.95, -1}}, NG_BUTTON_GRAB | BUTTON_SNAP, NG_MODIFIER_FINE | NG_MODIFIER_ABSOLUTE, ""},
        {{{0.9, 0.95, -1}}, 0, 0, "0.3"},
        {{{0, 0, 0}}, 0, 0, ""},
    };
    if (frame == SDL_arraysize(demo))
        return false;
    *now = (controls){input_at(project(demo[frame].point), demo[frame].buttons), demo[frame].modifiers,
                      demo[frame].typed};
    return true;
}

int main(int argc, char **argv)
{
    ng_hull *hulls[SOLIDS + 1];
    ng_body bodies[SOLIDS];
    ng_scenery *scenery = NULL;
    for (int i = 0; i < SOLIDS; i++) {
        check(ng_hull_create_box(room[i], &hulls[i]));
        bodies[i] = (ng_body){.hull = hulls[i]};
    }
    check(ng_hull_create_box(crate, &hulls[SOLIDS]));
    check(ng_scenery_create(bodies, SOLIDS, &scenery));
    ng_gizmo gizmo = {.held = 0};
    check(ng_pose_make(&(ng_transform){.position = ng_dv(0, 0.25, 0)}, UNIT, &gizmo.pose));

    SDL_Window *window = NULL;
    SDL_Surface *screen = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !(window = SDL_CreateWindow("room", 64, 64, WIDTH, HEIGHT, 0)) ||
        !(screen = SDL_GetWindowSurface(window)))
        return fprintf(stderr, "room: %s\n", SDL_GetError()), 1;
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(screen);
    char typed[32] = "";
    for (size_t frame = 0; !SDL_QuitRequested(); frame++) {
        controls now = read_controls(gizmo.held != 0, typed, sizeof(typed));
        if (argc > 1 && !play_demo(frame, &now))
            break;
        step(&gizmo, &now, scenery, hulls[SOLIDS]);
        draw(renderer, &gizmo, &now.input);
        SDL_RenderPresent(renderer);
        SDL_UpdateWindowSurface(window);
        ng_transform place;
        check(ng_pose_transform(&gizmo.pose, UNIT, &place));
        if (argc > 1 || gizmo.event == NG_GIZMO_RELEASED)
            printf("the crate is at %.2f %.2f %.2f\n", place.position.x, place.position.y, place.position.z);
        SDL_Delay(8);
    }
    const int status = argc > 1 && SDL_SaveBMP(screen, argv[1]) != 0;
    ng_scenery_destroy(scenery);
    for (int i = 0; i <= SOLIDS; i++)
        ng_hull_destroy(hulls[i]);
    SDL_DestroyRenderer(renderer);
    SDL_Quit();
    return status;
}
