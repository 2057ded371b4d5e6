// A networked editor of boxes, over plain UDP, in metres with Y up.
//     cc boxes.c $(pkg-config --cflags --libs netgizmo sdl2) -o boxes
//     ./boxes host 127.0.0.1 4000 & ./boxes join 127.0.0.1 4000
// Hold B and click to place a box. Click one to select it, and drag its handles. Z undoes, Y redoes,
// D duplicates and Delete deletes.
#include <SDL.h>
#include <arpa/inet.h>
#include <netgizmo/session.h>

#define SIZE 800.0     // of the window, and the focal length, in pixels
#define SLOPE 0.707107 // the camera looks down at 45 degrees
static const ng_dvec eye = {{0, 6, 6}};
static const ng_object_kind box = {"box", .box = {{{-0.5, -0.5, -0.5}}, {{0.5, 0.5, 0.5}}}};

static void send_to_client(void *udp, const void *to, size_t to_size, const void *bytes, size_t size)
{
    sendto(*(int *)udp, bytes, size, 0, to, (socklen_t)to_size);
}

static void send_to_server(void *udp, const void *bytes, size_t size)
{
    send(*(int *)udp, bytes, size, 0);
}

static void serve(ng_session_server *server, int udp, double now)
{
    char bytes[NG_LONGEST_DATAGRAM];
    struct sockaddr_in from;
    socklen_t size = sizeof(from);
    for (ssize_t got; (got = recvfrom(udp, bytes, sizeof(bytes), MSG_DONTWAIT, (void *)&from, &size)) >= 0;)
        ng_session_server_receive(server, &from, size, bytes, (size_t)got, now);
    ng_session_server_update(server, now);
}

static void read_input(ng_session_client *client, ng_session_input *input)
{
    static const SDL_Keycode keys[] = {SDLK_z, SDLK_y, SDLK_DELETE, SDLK_d}; // as in ng_session_command
    for (SDL_Event e; SDL_PollEvent(&e); ng_session_client_input(client, input)) {
        if (e.type == SDL_QUIT)
            ng_session_client_leave(client);
        if (e.type == SDL_MOUSEMOTION)
            input->ray.direction = ng_dv(e.motion.x / SIZE - 0.5, SLOPE * (-0.5 - e.motion.y / SIZE),
                                         SLOPE * (e.motion.y / SIZE - 1.5));
        if (e.type == SDL_MOUSEBUTTONDOWN || e.type == SDL_MOUSEBUTTONUP)
            input->buttons = e.type == SDL_MOUSEBUTTONDOWN ? NG_BUTTON_GRAB : 0;
        const SDL_Keycode key = e.type == SDL_KEYDOWN || e.type == SDL_KEYUP ? e.key.keysym.sym : 0;
        if (key == SDLK_b)
            input->placing = e.type == SDL_KEYDOWN ? "box" : NULL;
        for (int i = 0; i < 4; i++)
            if (e.type == SDL_KEYDOWN && key == keys[i])
                ng_session_client_command(client, (ng_session_command)i);
    }
}

static void draw_shape(SDL_Renderer *screen, const ng_gizmo_shape *shape, Uint32 rgb)
{
    ng_dvec ends[2 * NG_SHAPE_MAX_LINES];
    SDL_Point line[2];
    size_t count = 0;
    ng_gizmo_shape_lines(shape, ends, &count);
    SDL_SetRenderDrawColor(screen, (Uint8)(rgb >> 16), (Uint8)(rgb >> 8), (Uint8)rgb, 255);
    for (size_t i = 0; i < 2 * count; i++) {
        const ng_dvec to = ng_dv(ends[i].x - eye.x, ends[i].y - eye.y, ends[i].z - eye.z);
        const double by = SIZE / SDL_max(-SLOPE * (to.y + to.z), 0.1);
        line[i % 2] = (SDL_Point){(int)(SIZE / 2 + to.x * by), (int)(SIZE / 2 + SLOPE * (to.z - to.y) * by)};
        if (i % 2 == 1)
            SDL_RenderDrawLines(screen, line, 2);
    }
}

static void draw_box(SDL_Renderer *screen, const ng_transform *at, Uint32 rgb)
{
    ng_gizmo_shape cube = {.shape = {NG_SHAPE_CUBE, at->position, .radius = 0.5}};
    ng_basis_make(at->rotation, &cube.axes);
    for (int i = 0; i < 9; i++)
        cube.axes.axis[i / 3].axis[i % 3] *= at->scale.axis[i / 3];
    draw_shape(screen, &cube, rgb);
}

static void draw(SDL_Renderer *screen, ng_session_client *client)
{
    SDL_SetRenderDrawColor(screen, 24, 26, 32, 255);
    SDL_RenderClear(screen);
    ng_object object;
    for (size_t i = 0; ng_session_client_object_at(client, i, &object); i++)
        draw_box(screen, &object.transform, object.is_selected ? 0xFFFFFF : 0x909090);
    ng_session_player player;
    for (size_t i = 0; ng_session_client_player_at(client, i, &player); i++)
        if (player.ghost_kind != NULL)
            draw_box(screen, &player.ghost, player.ghost_verdict == NG_PLACED ? 0x40C0C0 : 0xFF4040);
    const ng_gizmo_shape *shapes = NULL;
    size_t count = 0;
    ng_session_client_shapes(client, &shapes, &count);
    for (const ng_gizmo_shape *s = shapes; s < shapes + count; s++) // red, green or blue by its axis
        draw_shape(screen, s, s->is_active ? 0xFFFF00 : 0x606060U | 0xFF0000U >> (s->handle & 3) * 8);
    SDL_RenderPresent(screen);
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return puts("usage: boxes host|join ADDRESS PORT"), 2;
    ng_hull *slab = NULL;
    ng_scenery *ground = NULL;
    ng_hull_create_box((ng_bounds){{{-9, -1, -9}}, {{9, 0, 9}}}, &slab);
    ng_scenery_create(&(ng_body){.hull = slab}, 1, &ground);
    const ng_collision scenery = ng_scenery_collision(ground);
    const ng_session_game game = {"boxes 1", &box, 1, NG_UNIT_METRES, .up = {{0, 1, 0}}, .scenery = scenery};

    struct sockaddr_in at = {.sin_family = AF_INET, .sin_port = htons((Uint16)SDL_atoi(argv[3]))};
    at.sin_addr.s_addr = inet_addr(argv[2]);
    int server_udp = socket(AF_INET, SOCK_DGRAM, 0);
    int udp = socket(AF_INET, SOCK_DGRAM, 0);
    ng_session_server *server = NULL;
    if (strcmp(argv[1], "host") == 0) {
        if (bind(server_udp, (void *)&at, sizeof(at)) != 0 ||
            getsockname(server_udp, (void *)&at, &(socklen_t){sizeof(at)}) != 0)
            return perror("boxes"), 1;
        ng_session_server_create(&(ng_session_server_desc){&game, send_to_client, .context = &server_udp},
                                 &server, NULL);
        fprintf(stderr, "hosting on port %d\n", ntohs(at.sin_port));
    }
    SDL_Window *window = NULL;
    SDL_Renderer *screen = NULL;
    if (connect(udp, (void *)&at, sizeof(at)) || SDL_CreateWindowAndRenderer(800, 800, 0, &window, &screen))
        return puts("boxes: no route to that address, or no window"), 1;
    ng_session_client *client = NULL;
    ng_session_client_create(&(ng_session_client_desc){&game, send_to_server, .context = &udp},
                             SDL_GetTicks() / 1e3, &client, NULL);
    ng_session_input input = {{eye, {{0, -1, -1}}}, .forward = {{0, -1, -1}}};
    for (; ng_session_client_status(client).state != NG_SESSION_CLOSED; SDL_Delay(5)) {
        const double now = SDL_GetTicks() / 1e3;
        char bytes[NG_LONGEST_DATAGRAM];
        if (server != NULL)
            serve(server, server_udp, now);
        for (ssize_t size; (size = recv(udp, bytes, sizeof(bytes), MSG_DONTWAIT)) >= 0;)
            ng_session_client_receive(client, bytes, (size_t)size, now);
        read_input(client, &input);
        ng_session_client_update(client, now);
        draw(screen, client);
    }
    puts(ng_session_client_status(client).reason);
    ng_session_client_destroy(client);
    ng_session_server_destroy(server);
    ng_scenery_destroy(ground);
    ng_hull_destroy(slab);
    SDL_DestroyRenderer(screen);
    SDL_Quit();
}
