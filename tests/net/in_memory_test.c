// A replicator and predicting clients, joined by callbacks and simulated links, with no socket at all.
#include "shared/map/level_format.h"
#include "shared/net/channel/link.h"
#include "shared/session/predict/client_session.h"
#include "shared/session/replicate/replicator.h"
#include "tests/support/check.h"
#include "tests/support/levels.h"

SUITE(in_memory);

#define FRAME (NG_SECOND / 120)
#define BAD_LINK \
    ((ng_link_faults){.rtt_ms = 200, .jitter_ms = 40, .loss_percent = 20, .duplicate_percent = 5})

typedef struct game game;

/// Both ends of one player's link.
typedef struct participant {
    game *game;
    ng_link link;
    ng_client_session *session;
    ng_remote_client *remote; // NULL until the server has had a hello
} participant;

struct game {
    ng_time now;
    ng_level *level;
    ng_bytes level_bytes;
    ng_replicator *replicator;
    participant players[3];
    size_t count;
    uint64_t revision;
    ng_save_status saving;
};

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
        p->remote = ng_replicator_join(p->game->replicator, &(ng_join_desc){hello.wanted_number, hello.name,
                                                                            1, false, hello.timestamps, p});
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

static void run_for(game *g, ng_time span)
{
    for (const ng_time end = g->now + span; g->now < end;) {
        g->now += FRAME;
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
    return result->changes.count > 0 ? ++g->revision : 0;
}

static game *start(void)
{
    game *g = ng_alloc(1, sizeof(*g));
    g->level = floor_level();
    g->level_bytes = ng_level_write(g->level);
    g->replicator = ng_replicator_create(&(ng_replicator_desc){g->level, &g->level_bytes, .send = send_down,
                                                               .context = g, .stepped = count_revision});
    return g;
}

static void stop(game *g)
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

static participant *join(game *g, const char *name, ng_link_faults faults, uint64_t seed)
{
    participant *p = &g->players[g->count++];
    *p = (participant){g, {faults, .random.seed = ng_hash(seed, g->count)}};
    const ng_client_session_desc desc = {
        .hello = {ng_name_from(ng_text_of(name)), (uint32_t)g->count, g->count},
        .uplink = {p, send_hello, send_up},
        .levels.decode = read_level};
    p->session = ng_client_session_create(&desc, g->now);
    for (const ng_time limit = g->now + 30 * NG_SECOND; !ng_client_session_has_world(p->session);
         run_for(g, FRAME))
        CHECK(g->now < limit, "%s never got the world", name);
    return p;
}

/// Looks down from above `x`, with the cursor `along_x` further on, at the height of a crate's middle.
static ng_controls aim(participant *p, ng_tool_mode mode, double x, double along_x)
{
    ng_controls controls = ng_client_session_controls(p->session);
    const ng_dvec eye = ng_dv(x, 0, 200);
    controls.eye = ng_point_from(eye);
    controls.input.view = ng_view_towards(ng_sub(ng_dv(x, 0, 16), eye));
    controls.input.aim = ng_aim_from(ng_sub(ng_dv(x + along_x, 0, 16), eye));
    controls.input.widget_scale = NG_WIDGET_SCALE_ONE / 4;
    controls.input.tool.mode = mode;
    ng_client_session_steer(p->session, &controls);
    run_for(p->game, 2 * FRAME);
    return controls;
}

static void act(participant *p, ng_action_type action)
{
    ng_client_session_act(p->session, action);
    run_for(p->game, 2 * FRAME);
}

static const ng_world *shown_world(const participant *p)
{
    return ng_client_session_scene(p->session)->world;
}

static void place(participant *p, double x)
{
    aim(p, NG_TOOL_PLACE, x, 0);
    const size_t before = shown_world(p)->props.count;
    ng_client_session_act(p->session, NG_ACTION_PRESS);
    cr_assert_eq(shown_world(p)->props.count, before + 1, "the prop was not shown at once");
    act(p, NG_ACTION_RELEASE);
}

/// Selects the prop at `x`, and drags its arrow 64 units along X.
static void drag(participant *p, double x)
{
    aim(p, NG_TOOL_SELECT, x, 0);
    act(p, NG_ACTION_PRESS);
    act(p, NG_ACTION_RELEASE);
    int grip = 0;
    for (ng_controls controls = aim(p, NG_TOOL_SELECT, x, 0);
         ng_client_session_hover(p->session, &controls).pick.handle != NG_HANDLE_MOVE_X;
         controls = aim(p, NG_TOOL_SELECT, x, ++grip))
        CHECK(grip < 100, "no arrow was found");
    act(p, NG_ACTION_PRESS);
    for (int moved = 2; moved <= 64; moved += 2)
        aim(p, NG_TOOL_SELECT, x, grip + moved);
    act(p, NG_ACTION_RELEASE);
}

static double x_of(const ng_world *world, ng_id id)
{
    const ng_prop *prop = ng_world_prop(world, id);
    cr_assert_not_null(prop);
    return ng_point_vector(prop->pose.position).x;
}

/// Two players edit, and a third joins meanwhile. Returns the hash of the world that all three end with.
static uint64_t play(ng_link_faults faults, uint64_t seed)
{
    game *g = start();
    participant *ana = join(g, "ana", faults, seed);
    participant *ben = join(g, "ben", faults, seed);
    place(ana, 0);
    place(ben, 400);
    drag(ana, 0);
    act(ana, NG_ACTION_DUPLICATE);
    join(g, "cy", faults, seed);
    drag(ben, 400);
    act(ben, NG_ACTION_DELETE);
    act(ben, NG_ACTION_UNDO);
    act(ben, NG_ACTION_UNDO);
    run_for(g, 5 * NG_SECOND);

    const ng_world *world = ng_replicator_world(g->replicator);
    cr_assert_eq(world->props.count, 3);
    cr_assert_float_eq(x_of(world, (ng_id){1, 1}), 64, 1);
    cr_assert_float_eq(x_of(world, (ng_id){2, 1}), 400, 1);
    const uint64_t hash = world->hash;
    uint64_t lost = 0;
    for (participant *p = g->players; p < g->players + g->count; p++) {
        const ng_client_stats stats = ng_client_session_statistics(p->session);
        cr_assert(stats.mispredictions == 0 && stats.unconfirmed == 0 && stats.in_sync);
        cr_assert_eq(shown_world(p)->hash, hash);
        lost += stats.snapshots.sent - stats.snapshots.arrived;
    }
    cr_assert_eq(lost > 0, faults.loss_percent > 0);
    cr_assert_eq(ng_replicator_statistics(g->replicator).log_bytes, 0);
    stop(g);
    return hash;
}

Test(in_memory, a_lossy_link_gives_the_world_of_a_perfect_one_with_no_correction)
{
    const uint64_t perfect = play((ng_link_faults){0}, 0);
    for (uint64_t seed = 1; seed <= 8; seed++)
        cr_assert_eq(play(BAD_LINK, seed), perfect, "seed %d", (int)seed);
}

static ng_save_state save_state_of(const participant *p)
{
    return ng_client_session_statistics(p->session).save_state;
}

Test(in_memory, each_client_is_told_whether_its_own_edits_are_saved)
{
    game *g = start();
    participant *ana = join(g, "ana", BAD_LINK, 1);
    participant *ben = join(g, "ben", BAD_LINK, 1);
    place(ana, 0);
    run_for(g, 2 * NG_SECOND);
    g->saving = (ng_save_status){NG_SAVE_UNDER_WAY, g->revision};
    place(ben, 400);
    run_for(g, 2 * NG_SECOND);
    cr_assert(save_state_of(ana) == NG_SAVE_OWN_DONE && save_state_of(ben) == NG_SAVE_UNDER_WAY);
    g->saving = (ng_save_status){NG_SAVE_DONE, g->revision};
    run_for(g, 2 * NG_SECOND);
    cr_assert(save_state_of(ana) == NG_SAVE_DONE && save_state_of(ben) == NG_SAVE_DONE);
    stop(g);
}
