// Plays tools/examples/boxes.c, in place of its user. It is linked with that, and wraps three of its calls.
// A guest edits and leaves. A host waits for that, and says what it has.
#include <SDL.h>
#include <netgizmo/session.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
int __wrap_SDL_PollEvent(SDL_Event *event);
ng_result __wrap_ng_session_client_update(ng_session_client *client, double now);
ng_result __real_ng_session_client_update(ng_session_client *client, double now);
ng_result __wrap_ng_session_server_update(ng_session_server *server, double now);
ng_result __real_ng_session_server_update(ng_session_server *server, double now);

#define MOVE(across, down)                                               \
    {                                                                    \
        .motion = {.type = SDL_MOUSEMOTION, .x = (across), .y = (down) } \
    }
#define KEY(how, code)                                \
    {                                                 \
        .key = {.type = (how), .keysym.sym = (code) } \
    }
#define BUTTON(how)   \
    {                 \
        .type = (how) \
    }
#define CLICK BUTTON(SDL_MOUSEBUTTONDOWN), BUTTON(SDL_MOUSEBUTTONUP)

static const SDL_Event edits[] = {
    MOVE(400, 400),
    KEY(SDL_KEYDOWN, SDLK_b),
    CLICK,
    KEY(SDL_KEYUP, SDLK_b),
    CLICK, // places, and selects
    KEY(SDL_KEYDOWN, SDLK_d),
    MOVE(460, 365),
    BUTTON(SDL_MOUSEBUTTONDOWN), // a copy's X arrow
    MOVE(656, 365),
    BUTTON(SDL_MOUSEBUTTONUP),
    KEY(SDL_KEYDOWN, SDLK_DELETE),
    KEY(SDL_KEYDOWN, SDLK_z),
    BUTTON(SDL_QUIT),
};

static SDL_Event due; // one a frame

int __wrap_SDL_PollEvent(SDL_Event *event)
{
    *event = due;
    due.type = 0;
    return event->type != 0;
}

/// The server's objects, since a client's may still be gliding.
ng_result __wrap_ng_session_server_update(ng_session_server *server, double now)
{
    static bool has_quit;
    ng_object object;
    for (ng_session_event event; ng_session_server_next_event(server, &event);) {
        if (event.type != NG_PLAYER_LEFT || has_quit)
            continue;
        for (size_t i = 0; ng_session_server_object_at(server, i, &object); i++)
            printf("a box at %.1f %.1f\n", object.transform.position.x, object.transform.position.y);
        due.type = SDL_QUIT;
        has_quit = true;
    }
    return __real_ng_session_server_update(server, now);
}

ng_result __wrap_ng_session_client_update(ng_session_client *client, double now)
{
    static size_t played;
    const ng_session_status status = ng_session_client_status(client);
    if (SDL_getenv("BOXES_GUEST") != NULL && status.state == NG_SESSION_PLAYING &&
        played < SDL_arraysize(edits))
        due = edits[played++];
    if (status.corrections > 0)
        puts("corrected");
    return __real_ng_session_client_update(client, now);
}
// NOLINTEND(bugprone-reserved-identifier)
