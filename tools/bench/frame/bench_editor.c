#include "tools/bench/frame/bench_editor.h"

#define TICK (NG_SECOND / 60)
#define SETTLING_TICKS 30

static void advance(ng_sitting *sitting)
{
    sitting->now += TICK;
    ng_server_update(sitting->server, sitting->now);
    ng_client_receive(sitting->client, sitting->now);
    ng_editor_take_input(sitting->editor, sitting->client, sitting->now);
    ng_client_present(sitting->client);
}

bool ng_sitting_open(ng_sitting *sitting, const ng_level *level, const ng_fixtures *added,
                     ng_window_desc window, ng_error *error)
{
    *sitting = (ng_sitting){.server = ng_server_create(&(ng_server_desc){.level = level}, error)};
    if (sitting->server == NULL)
        return false;
    NG_EACH (const ng_fixture, fixture, *added)
        ng_server_spawn(sitting->server, *fixture);
    sitting->address = ng_address_format(ng_server_address(sitting->server));
    const char *address = sitting->address.text;
    sitting->editor = ng_editor_create(&(ng_editor_desc){window, address, .scripted = true}, error);
    if (sitting->editor == NULL)
        return false;
    sitting->client = ng_client_create(&(ng_client_desc){.connection.address = address}, sitting->now);
    while (ng_client_state_of(sitting->client) < NG_CLIENT_PLAYING)
        advance(sitting);
    return ng_client_state_of(sitting->client) == NG_CLIENT_PLAYING ||
           ng_fail(error, "%s", ng_client_error(sitting->client)->message);
}

void ng_sitting_close(ng_sitting *sitting)
{
    ng_editor_destroy(sitting->editor);
    ng_client_destroy(sitting->client);
    ng_server_destroy(sitting->server);
}

void ng_sitting_go(ng_sitting *sitting, ng_vantage vantage)
{
    ng_controls controls = ng_client_controls(sitting->client);
    controls.eye = vantage.eye;
    controls.stance.view = vantage.view;
    controls.stance.aim = ng_aim_from(ng_view_basis(vantage.view).axis[0]);
    ng_client_steer(sitting->client, &controls);
    ng_client_act(sitting->client, NG_ACTION_GOTO);
    for (int i = 0; i < SETTLING_TICKS; i++)
        advance(sitting);
}

void ng_sitting_draw(const ng_sitting *sitting)
{
    ng_editor_draw(sitting->editor, sitting->client);
    glFinish();
}

ng_bytes ng_sitting_picture(const ng_sitting *sitting)
{
    const ng_window *window = ng_editor_window(sitting->editor);
    ng_bytes picture = {.count = (size_t)window->pixels.width * (size_t)window->pixels.height * 4};
    NG_RESERVE(picture, picture.count);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, window->frame);
    glReadPixels(0, 0, window->pixels.width, window->pixels.height, GL_RGBA, GL_UNSIGNED_BYTE, picture.items);
    return picture;
}
