#include "tests/support/memory_game.h"

#include "shared/map/level_format.h"
#include "shared/os/compression.h"
#include "tests/support/levels.h"

static void send_down(void *context, const ng_datagram *datagram)
{
    participant *p = context;
    ng_link_send(&p->link, false, datagram->bytes, datagram->size, p->game->now);
}

static void send_up(void *context, const ng_datagram *datagram)
{
    participant *p = context;
    ng_link_send(&p->link, true, datagram->bytes, datagram->size, p->game->now);
}

static void send_hello(void *context, const ng_hello *hello)
{
    ng_datagram datagram = {.bytes = {NG_FIRST_TRANSPORT_BYTE}};
    ng_stream s = ng_stream_writer(datagram.bytes + 1, sizeof(datagram.bytes) - 1);
    ng_hello copy = *hello;
    ng_stream_hello(&s, &copy);
    CHECK(ng_stream_finish(&s), "the hello does not fit");
    datagram.size = 1 + ng_stream_size(&s);
    send_up(context, &datagram);
}

static void take_hello(participant *p, const uint8_t *bytes, size_t size)
{
    ng_hello hello = {0};
    ng_stream s = ng_stream_reader(bytes, size);
    ng_stream_hello(&s, &hello);
    if (p->remote != NULL)
        ng_replicator_hear_hello(p->game->replicator, p->remote, false);
    else
        p->remote = ng_replicator_join(p->game->replicator,
                                       &(ng_join_desc){hello.wanted_number, hello.name, 1,
                                                       p->game->admits_viewers, hello.timestamps, p});
}

static void deliver(void *context, bool upwards, const uint8_t *bytes, size_t size)
{
    participant *p = context;
    if (!upwards)
        CHECK(ng_client_session_take_datagram(p->session, bytes, size, p->game->now), "bad for the client");
    else if (bytes[0] == NG_FIRST_TRANSPORT_BYTE)
        take_hello(p, bytes + 1, size - 1);
    else
        CHECK(ng_replicator_receive(p->game->replicator, p->remote, bytes, size), "bad for the server");
}

void game_run_for(game *g, ng_time span)
{
    for (const ng_time end = g->now + span; g->now < end;) {
        g->now += GAME_FRAME;
        ng_replicator_begin(g->replicator, (ng_tick){g->now, 1});
        for (participant *p = g->players; p < g->players + g->count; p++) {
            ng_link_deliver(&p->link, g->now, deliver, p);
            CHECK(ng_client_session_update(p->session, g->now), "an impossible world");
            ng_client_session_present(p->session);
            ng_client_session_send(p->session);
        }
        ng_replicator_send(g->replicator, g->saving);
    }
}

static uint64_t count_revision(void *context, const ng_step_result *result)
{
    game *g = context;
    if (g->stepped != NULL)
        g->stepped(result);
    return result->changes.count > 0 ? ++g->revision : 0;
}

game *game_start(void)
{
    game *g = ng_alloc(1, sizeof(*g));
    g->level = floor_level();
    g->level_bytes = ng_level_write(g->level);
    g->replicator =
        ng_replicator_create(&(ng_replicator_desc){g->level, g->level_bytes, .send = send_down, .context = g,
                                                   .stepped = count_revision, .expand = ng_zlib_expand});
    return g;
}

void game_stop(game *g)
{
    for (participant *p = g->players; p < g->players + g->count; p++) {
        ng_client_session_destroy(p->session);
        ng_link_free(&p->link);
    }
    ng_replicator_destroy(g->replicator);
    ng_level_destroy(g->level);
    free(g->level_bytes.items);
    free(g);
}

static ng_level *read_level(void *context, const uint8_t *bytes, size_t size)
{
    (void)context;
    return ng_level_read(bytes, size);
}

participant *game_join(game *g, const char *name, ng_link_faults faults, uint64_t seed)
{
    participant *p = &g->players[g->count++];
    *p = (participant){g, {faults, .random.seed = ng_hash(seed, g->count)}};
    const ng_client_session_desc desc = {
        .hello = {ng_name_from(ng_text_of(name)), (uint32_t)g->count, g->count},
        .uplink = {p, send_hello, send_up, ng_zlib_compress},
        .levels.decode = read_level};
    p->session = ng_client_session_create(&desc, g->now);
    for (const ng_time limit = g->now + 30 * NG_SECOND; !ng_client_session_has_world(p->session);
         game_run_for(g, GAME_FRAME))
        CHECK(g->now < limit, "%s never got the world", name);
    return p;
}

ng_controls game_aim(participant *p, ng_tool_mode mode, double x, double along_x)
{
    ng_controls controls = ng_client_session_controls(p->session);
    const ng_dvec eye = ng_dv(x, 0, 200);
    controls.eye = ng_point_from(eye);
    controls.input.view = ng_view_towards(ng_sub(ng_dv(x, 0, 16), eye));
    controls.input.aim = ng_aim_from(ng_sub(ng_dv(x + along_x, 0, 16), eye));
    controls.input.widget_scale = NG_WIDGET_SCALE_ONE / 4;
    controls.input.tool.mode = mode;
    ng_client_session_steer(p->session, &controls);
    game_run_for(p->game, 2 * GAME_FRAME);
    return controls;
}

void game_act(participant *p, ng_action_type action)
{
    ng_client_session_act(p->session, action);
    game_run_for(p->game, 2 * GAME_FRAME);
}

const ng_world *game_shown_world(const participant *p)
{
    return ng_client_session_scene(p->session)->world;
}

void game_place(participant *p, double x)
{
    game_aim(p, NG_TOOL_PLACE, x, 0);
    const size_t before = game_shown_world(p)->props.count;
    ng_client_session_act(p->session, NG_ACTION_PRESS);
    cr_assert_eq(game_shown_world(p)->props.count, before + 1, "the prop was not shown at once");
    game_act(p, NG_ACTION_RELEASE);
}

void game_select(participant *p, double x)
{
    game_aim(p, NG_TOOL_SELECT, x, 0);
    game_act(p, NG_ACTION_PRESS);
    game_act(p, NG_ACTION_RELEASE);
}

int game_grab(participant *p, double x)
{
    game_select(p, x);
    int grip = 0;
    for (ng_controls controls = game_aim(p, NG_TOOL_SELECT, x, 0);
         ng_client_session_hover(p->session, &controls).pick.handle != NG_HANDLE_MOVE_X;
         controls = game_aim(p, NG_TOOL_SELECT, x, ++grip))
        CHECK(grip < 100, "no arrow was found");
    game_act(p, NG_ACTION_PRESS);
    return grip;
}
