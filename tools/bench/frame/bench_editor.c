#include "tools/bench/frame/bench_editor.h"

#include "tools/bench/bench.h"

#define TICK (NG_SECOND / 60)
#define SETTLING_TICKS 30
#define MOST_RUNS 50
#define SECONDS_FOR_RUNS 0.5

void ng_bench_editor_advance(ng_bench_editor *bench_editor)
{
    bench_editor->now += TICK;
    ng_server_update(bench_editor->server, bench_editor->now);
    ng_client_receive(bench_editor->client, bench_editor->now);
    ng_editor_take_input(bench_editor->editor, bench_editor->client, bench_editor->now);
    ng_client_present(bench_editor->client);
}

bool ng_bench_editor_open(ng_bench_editor *bench_editor, const ng_level *level, const ng_initial_props *added,
                          ng_window_desc window, ng_error *error)
{
    *bench_editor = (ng_bench_editor){.server = ng_server_create(&(ng_server_desc){.level = level}, error),
                                      .assets = bench_editor->assets};
    if (bench_editor->server == NULL)
        return false;
    NG_EACH (const ng_prop, initial_prop, *added)
        ng_server_spawn(bench_editor->server, *initial_prop);
    bench_editor->address = ng_address_format(ng_server_address(bench_editor->server));
    const char *address = bench_editor->address.text;
    bench_editor->editor = ng_editor_create(
        &(ng_editor_desc){window, address, .scripted = true, .assets = bench_editor->assets}, error);
    if (bench_editor->editor == NULL)
        return false;
    bench_editor->client =
        ng_client_create(&(ng_client_desc){.connection.address = address}, bench_editor->now);
    while (ng_client_state_of(bench_editor->client) < NG_CLIENT_PLAYING)
        ng_bench_editor_advance(bench_editor);
    return ng_client_state_of(bench_editor->client) == NG_CLIENT_PLAYING ||
           ng_fail(error, "%s", ng_client_error(bench_editor->client)->message);
}

void ng_bench_editor_close(ng_bench_editor *bench_editor)
{
    ng_editor_destroy(bench_editor->editor);
    ng_client_destroy(bench_editor->client);
    ng_server_destroy(bench_editor->server);
}

void ng_bench_editor_go(ng_bench_editor *bench_editor, ng_bench_view bench_view)
{
    ng_controls controls = ng_client_controls(bench_editor->client);
    controls.eye = bench_view.eye;
    controls.input.view = bench_view.view;
    controls.input.aim = ng_aim_from(ng_view_basis(bench_view.view).axis[0]);
    ng_client_steer(bench_editor->client, &controls);
    ng_client_act(bench_editor->client, NG_ACTION_GOTO);
    for (int i = 0; i < SETTLING_TICKS; i++)
        ng_bench_editor_advance(bench_editor);
}

void ng_bench_editor_draw(const ng_bench_editor *bench_editor)
{
    ng_editor_draw(bench_editor->editor, bench_editor->client);
    glFinish();
}

ng_bytes ng_bench_editor_screenshot(const ng_bench_editor *bench_editor)
{
    const ng_window *window = ng_editor_window(bench_editor->editor);
    ng_bytes picture = {.count = (size_t)window->pixels.width * (size_t)window->pixels.height * 4};
    NG_RESERVE(picture, picture.count);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, window->frame);
    glReadPixels(0, 0, window->pixels.width, window->pixels.height, GL_RGBA, GL_UNSIGNED_BYTE, picture.items);
    return picture;
}

double ng_bench_editor_best_ms(void (*work)(const ng_bench_editor *), const ng_bench_editor *bench_editor,
                               double (*clock)(void))
{
    double best = HUGE_VAL;
    const double deadline = ng_bench_time() + SECONDS_FOR_RUNS;
    for (int run = 0; run < MOST_RUNS && (run == 0 || ng_bench_time() < deadline); run++) {
        const double start = clock();
        work(bench_editor);
        best = ng_min(best, clock() - start);
    }
    return best * 1e3;
}
