#include "tests/determinism/runs.h"

#include <netgizmo/session.h>

#define VETO_TOO_HIGH 1
#define ENVELOPE 12 // bytes of a datagram, which have the connection's random number

static const ng_object_field lamp_fields[] = {{"radius", 2, .least = 0.5, .most = 6},
                                              {"label", .room = 4000}};
static const ng_object_widget lamp_widgets[] = {{{&ng_arrow, .axis = NG_AXIS_X}, .fields = {"radius"}}};
static const ng_object_kind kinds[] = {
    {"crate", .box = {{{-0.5, -0.5, -0.5}}, {{0.5, 0.5, 0.5}}}},
    {"lamp",
     {{{-0.25, -0.25, -0.25}}, {{0.25, 0.25, 0.25}}},
     .fields = lamp_fields,
     .field_count = 2,
     .widgets = lamp_widgets,
     .widget_count = 1},
};
static const ng_session_input camera = {.ray = {{{0, 3, 8}}, {{0, 0, -1}}}, .forward = {{0, 0, -1}}};

typedef struct game {
    ng_hull *hulls[3];
    ng_scenery *scenery;
    ng_session_game session;
} game;

static game game_make(void)
{
    game made = {.session = {"hashes 1", kinds, 2, UNIT, .up = ng_dv(0, 1, 0)}};
    check(ng_hull_create_box((ng_bounds){ng_dv(-20, -1, -20), ng_dv(20, 0, 20)}, &made.hulls[0]));
    made.hulls[1] = create_rough_ground();
    made.hulls[2] = create_corner();
    const ng_body bodies[] = {{.hull = made.hulls[0]},
                              {made.hulls[1], .origin = ng_dv(10, 0, 0)},
                              {made.hulls[2], .origin = ng_dv(10, 0, 0)}};
    check(ng_scenery_create(bodies, 3, &made.scenery));
    made.session.scenery = ng_scenery_collision(made.scenery);
    return made;
}

static void game_free(game *g)
{
    ng_scenery_destroy(g->scenery);
    for (int i = 0; i < 3; i++)
        ng_hull_destroy(g->hulls[i]);
}

// ---- In the lab. Players take turns, so that the results do not depend on which datagrams were lost.

typedef struct lab_run {
    ng_lab *lab;
    uint64_t sum;
} lab_run;

static uint32_t veto_height(void *context, const ng_session_edit *edit)
{
    (void)context;
    for (size_t i = 0; i < edit->change_count; i++)
        if (edit->changes[i].after != NULL && edit->changes[i].after->transform.position.y > 10)
            return VETO_TOO_HIGH;
    return 0;
}

/// Settles, and hashes the world and the client's handles.
static void end_turn(lab_run *run, ng_session_client *client, uint64_t corrections)
{
    const ng_lab_report report = ng_lab_settle(run->lab);
    require(report.agrees && report.sync_failure == NULL, "the session is out of step");
    require(report.corrections == corrections && report.unprovoked == 0, "the session has other corrections");
    run->sum = ng_hash(run->sum, ng_session_server_hash(ng_lab_server(run->lab)));
    const ng_gizmo_shape *shapes = NULL;
    size_t count = 0;
    check(ng_session_client_shapes(client, &shapes, &count));
    for (size_t i = 0; i < count; i++)
        run->sum = hash_vector(hash_vector(run->sum, shapes[i].shape.start), shapes[i].shape.end);
}

static void drag(lab_run *run, ng_session_client *client, const ng_session_input *input, ng_dvec from,
                 ng_dvec to)
{
    const uint64_t before = ng_session_client_status(client).hash;
    check(ng_lab_drag(run->lab, client, input, from, to));
    require(ng_session_client_status(client).hash != before, "a drag changed nothing");
    run->sum = ng_hash(run->sum, ng_session_client_status(client).hash);
}

static void edit_crates(lab_run *run, ng_session_client *client)
{
    ng_session_input input = camera;
    input.placing = "crate";
    input.yaw = 20;
    input.tilts = true;
    drag(run, client, &input, ng_dv(0, 0, 0), ng_dv(0, 0, 0));
    ng_object crate;
    require(ng_session_client_object_at(client, 0, &crate), "no crate was placed");
    check(ng_session_client_move(client, crate.id,
                                 &(ng_transform){ng_dv(0, 1, 0), .rotation = {0.1, 0.2, 0.3, 0.9}}));
    check(ng_session_client_select(client, &crate.id, 1));
    input = camera;
    drag(run, client, &input, ng_dv(0, 1.6, 0), ng_dv(0.1, 3.6, 0));
    input.handles = NG_ROTATE_HANDLES;
    drag(run, client, &input, ng_dv(0.7, 3.7, 0), ng_dv(-0.3, 3.9, 0));
    input.handles = NG_SCALE_HANDLES;
    drag(run, client, &input, ng_dv(0.64, 2.36, 0), ng_dv(0.9, 2.2, 0));
    static const ng_session_command commands[] = {
        NG_COMMAND_DUPLICATE, NG_COMMAND_DROP, NG_COMMAND_SELECT_ALL, NG_COMMAND_DELETE,
        NG_COMMAND_UNDO,      NG_COMMAND_UNDO, NG_COMMAND_REDO};
    for (size_t i = 0; i < sizeof(commands) / sizeof(commands[0]); i++)
        check(ng_session_client_command(client, commands[i]));
    check(ng_session_client_select(client, &crate.id, 1));
    check(ng_session_client_command(client, NG_COMMAND_PICK_UP));
    drag(run, client, &camera, ng_dv(3, 0, -2), ng_dv(3, 0, -2));
}

/// Placing among meshes takes the most stack.
static void crowd_corner(lab_run *run, ng_session_client *client)
{
    const ng_session_input above = {.ray.origin = ng_dv(15, 2.5, 5), .forward = ng_dv(-1, -1, -1)};
    ng_session_input input = above;
    input.placing = "crate";
    input.snap_distance = 0.25;
    ng_random random = {.seed = 5};
    for (int i = 0; i < 4; i++) {
        input.tilts = input.mounts = i % 2 == 1;
        const ng_dvec point = scatter(&random, ng_dv(12.2, 0.3, 2.2), 0.3);
        drag(run, client, &input, point, point);
    }
    check(ng_session_client_command(client, NG_COMMAND_DESELECT));
    check(ng_lab_drag(run->lab, client, &above, ng_dv(10, 6, 5), ng_dv(15, -1, 1)));
    const uint64_t before = ng_session_client_status(client).hash;
    check(ng_session_client_command(client, NG_COMMAND_DUPLICATE));
    require(ng_session_client_status(client).hash != before, "the box selected nothing");
    check(ng_session_client_command(client, NG_COMMAND_DROP));
}

static ng_object_id edit_lamp(lab_run *run, ng_session_client *client)
{
    static const char label[3000] = "longer than a datagram";
    ng_object_id lamp = 0;
    check(ng_session_client_add(client, "lamp", &(ng_transform){.position = ng_dv(-4, 2, 0)}, NULL, &lamp));
    check(ng_session_client_select(client, &lamp, 1));
    drag(run, client, &camera, ng_dv(-1.5, 2, 0), ng_dv(0.3, 2.1, 0));
    check(ng_session_client_set(client, lamp, "label",
                                &(ng_field_value){.bytes = label, .size = sizeof(label)}));
    return lamp;
}

static void save_and_load(lab_run *run)
{
    const void *bytes = NULL;
    size_t size = 0;
    check(ng_session_server_save(ng_lab_server(run->lab), &bytes, &size));
    run->sum = ng_hash_bytes(run->sum, bytes, size);
    check(ng_session_server_load(ng_lab_server(run->lab), bytes, size));
}

uint64_t hash_session(void)
{
    game g = game_make();
    const ng_lab_link link = {.rtt_ms = 200, .jitter_ms = 20, .loss_percent = 5};
    lab_run run = {0};
    ng_session_client *ana = NULL;
    ng_session_client *ben = NULL;
    check(ng_lab_create(&(ng_session_server_desc){&g.session, .veto = veto_height}, 1, &run.lab, NULL));
    check(ng_lab_join(run.lab, &(ng_session_client_desc){&g.session, .name = "ana"}, &link, &ana, NULL));
    edit_crates(&run, ana);
    crowd_corner(&run, ana);
    end_turn(&run, ana, 0);
    check(ng_lab_join(run.lab, &(ng_session_client_desc){&g.session, .name = "ben"}, &link, &ben, NULL));
    const ng_object_id lamp = edit_lamp(&run, ben);
    end_turn(&run, ben, 0);
    check(ng_session_client_move(ben, lamp, &(ng_transform){.position = ng_dv(0, 11, 0)}));
    end_turn(&run, ben, 1);
    save_and_load(&run);
    end_turn(&run, ana, 1);
    ng_lab_destroy(run.lab);
    game_free(&g);
    return run.sum;
}

// ---- On a perfect link of our own, which shows the datagrams.

typedef struct direct_link {
    ng_session_server *server;
    ng_session_client *client;
    double now;
    uint64_t sum;
} direct_link;

static void hash_datagram(direct_link *link, const uint8_t *bytes, size_t size)
{
    link->sum = ng_hash_bytes(link->sum, bytes + ENVELOPE, size - ENVELOPE);
}

static void send_down(void *context, const void *address, size_t address_size, const void *bytes, size_t size)
{
    (void)address;
    (void)address_size;
    direct_link *link = context;
    hash_datagram(link, bytes, size);
    check(ng_session_client_receive(link->client, bytes, size, link->now));
}

static void send_up(void *context, const void *bytes, size_t size)
{
    direct_link *link = context;
    hash_datagram(link, bytes, size);
    check(ng_session_server_receive(link->server, "client", 6, bytes, size, link->now));
}

uint64_t hash_traffic(void)
{
    game g = game_make();
    direct_link link = {0};
    check(ng_session_server_create(&(ng_session_server_desc){&g.session, send_down, .context = &link},
                                   &link.server, NULL));
    check(
        ng_session_server_add(link.server, "lamp", &(ng_transform){.position = ng_dv(1, 2, 3)}, NULL, NULL));
    check(ng_session_client_create(&(ng_session_client_desc){&g.session, send_up, .context = &link}, 0,
                                   &link.client, NULL));
    ng_random random = {.seed = 3};
    for (int frame = 0; frame < 120; frame++) {
        link.now = frame / 64.0;
        ng_session_input input = camera;
        input.ray.direction = scatter(&random, ng_dv(0, -3, -8), 1);
        input.placing = "crate";
        input.buttons = frame % 16 == 8 ? NG_BUTTON_GRAB : 0;
        check(ng_session_client_input(link.client, &input));
        check(ng_session_client_update(link.client, link.now));
        check(ng_session_server_update(link.server, link.now));
    }
    require(ng_session_server_object_at(link.server, 3, &(ng_object){0}),
            "too few crates reached the server");
    ng_session_client_destroy(link.client);
    ng_session_server_destroy(link.server);
    game_free(&g);
    return link.sum;
}
