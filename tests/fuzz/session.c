// <netgizmo/session.h>: what a server and a client receive, from behind the envelope's checksum, and saved
// worlds.
#include "shared/base/hash.h"
#include "shared/library/client/client_state.h"
#include "tests/fuzz/targets.h"
#include "tests/support/session_game.h"

#define SCRIPT_FRAMES 36

/// What an input's datagram starts with. The end of a frame is an empty one.
enum {
    TO_SERVER,
    TO_CLIENT
};

typedef struct pair {
    ng_session_server *server;
    ng_session_client *client;
    ng_object_id lamp;
    int frame;
    bool is_wired;     // each side hears the other
    ng_bytes *traffic; // optional: what they have said, as an input
} pair;

static double seconds_of(const pair *p)
{
    return p->frame / 30.0;
}

static bool deliver(pair *p, uint8_t to, const void *bytes, size_t size)
{
    return (to == TO_SERVER ? ng_session_server_receive(p->server, "a", 1, bytes, size, seconds_of(p))
                            : ng_session_client_receive(p->client, bytes, size, seconds_of(p))) == NG_OK;
}

static void pass_on(pair *p, uint8_t to, const void *bytes, size_t size)
{
    ng_envelope envelope;
    fuzz_require(ng_envelope_open(bytes, size, &envelope), "a datagram that was sent cannot be opened");
    if (p->traffic != NULL && envelope.size < 254) {
        ng_bytes_append(p->traffic, (uint8_t[]){(uint8_t)(envelope.size + 1), to}, 2);
        ng_bytes_append(p->traffic, envelope.bytes, envelope.size);
    }
    if (p->is_wired)
        deliver(p, to, bytes, size);
}

static void send_down(void *context, const void *address, size_t address_size, const void *bytes, size_t size)
{
    (void)address, (void)address_size;
    pass_on(context, TO_CLIENT, bytes, size);
}

static void send_up(void *context, const void *bytes, size_t size)
{
    pass_on(context, TO_SERVER, bytes, size);
}

static uint32_t veto_large_edits(void *context, const ng_session_edit *edit)
{
    (void)context;
    return edit->change_count > 1;
}

static void read_everything(pair *p)
{
    ng_object object;
    ng_session_player player;
    ng_session_event event;
    const ng_gizmo_shape *shapes = NULL;
    size_t i = 0;
    while (ng_session_server_object_at(p->server, i, &object) +
               ng_session_client_object_at(p->client, i, &object) +
               ng_session_server_player_at(p->server, i, &player) +
               ng_session_client_player_at(p->client, i, &player) +
               ng_session_server_next_event(p->server, &event) +
               ng_session_client_next_event(p->client, &event) >
           0)
        i++;
    ng_session_client_status(p->client);
    fuzz_require(ng_session_client_shapes(p->client, &shapes, &i) == NG_OK, "the handles cannot be drawn");
}

/// Drags a widget, places, sets a field, and gives each command.
static void play_frame(pair *p)
{
    const int step = p->frame - 12;
    ng_session_input input = session_input();
    input.ray.direction = step < 6 ? ng_dv(2.5 + 0.1 * step, -2, -8) : ng_dv(0, -3, -5);
    input.buttons = step == 1 || step == 2 || step == 7;
    input.placing = step == 6 || step == 7 ? "crate" : NULL;
    if (step == 0)
        ng_session_client_select(p->client, &p->lamp, 1);
    if (step == 9)
        ng_session_client_set(p->client, p->lamp, "label", &(ng_field_value){.bytes = "hall", 4});
    if (step >= 10 && step < 26)
        ng_session_client_command(p->client, (ng_session_command)(step * 3 % 8));
    ng_session_client_input(p->client, &input);
    p->frame++;
    ng_session_client_update(p->client, seconds_of(p));
    ng_session_server_update(p->server, seconds_of(p));
    read_everything(p);
}

static void start_pair(pair *p)
{
    const ng_session_game game = session_game();
    const ng_transform at = standing_at(0, 1, 0);
    *p = (pair){.is_wired = true};
    ng_session_server_create(&(ng_session_server_desc){&game, send_down, veto_large_edits, p}, &p->server,
                             NULL);
    ng_session_server_add(p->server, "lamp", &at, NULL, &p->lamp);
    ng_session_client_create(&(ng_session_client_desc){&game, send_up, .context = p}, 0, &p->client, NULL);
    while (p->frame < 12)
        play_frame(p);
    fuzz_require(p->client->state == NG_SESSION_PLAYING, "the client has not joined");
}

static void stop_pair(pair *p)
{
    ng_session_client_destroy(p->client);
    ng_session_server_destroy(p->server);
}

ng_bytes fuzz_session_traffic(void)
{
    ng_bytes traffic = {0};
    pair p;
    start_pair(&p);
    p.traffic = &traffic;
    ng_datagram hello;
    uint8_t sealed[NG_LONGEST_DATAGRAM];
    ng_hello_write(p.client->game, (ng_hello){{"ben"}}, 0, &hello);
    pass_on(&p, TO_SERVER, sealed,
            ng_envelope_seal((ng_envelope){p.client->connection, hello.bytes, hello.size}, sealed));
    while (p.frame < SCRIPT_FRAMES) {
        NG_PUSH(traffic, 0);
        play_frame(&p);
    }
    stop_pair(&p);
    return traffic;
}

int fuzz_session(const uint8_t *bytes, size_t size)
{
    pair p;
    start_pair(&p);
    p.is_wired = false;
    uint8_t sealed[NG_LONGEST_DATAGRAM];
    for (ng_datagram datagram; p.frame < 2 * SCRIPT_FRAMES && fuzz_take_datagram(&bytes, &size, &datagram);) {
        if (datagram.size < 2) {
            play_frame(&p);
            continue;
        }
        // A hello is a stranger's.
        const uint64_t connection = p.client->connection + (datagram.bytes[1] == NG_GREETING_HELLO);
        const ng_envelope envelope = {connection, datagram.bytes + 1, datagram.size - 1};
        fuzz_inputs_read += deliver(&p, datagram.bytes[0] % 2, sealed, ng_envelope_seal(envelope, sealed));
    }
    play_frame(&p);
    stop_pair(&p);
    return 0;
}

int fuzz_saved_objects(const uint8_t *bytes, size_t size)
{
    const ng_session_game game = session_game();
    ng_bytes mended = {0};
    ng_bytes_append(&mended, bytes, size > sizeof(uint64_t) ? size - sizeof(uint64_t) : 0);
    const uint64_t checksum = ng_little_endian_64(ng_hash_bytes(0, mended.items, mended.count));
    ng_bytes_append(&mended, &checksum, sizeof(checksum));
    ng_session_server *server = NULL;
    ng_session_server_create(&(ng_session_server_desc){&game, send_down}, &server, NULL);
    if (ng_session_server_load(server, mended.items, mended.count) == NG_OK) {
        fuzz_inputs_read++;
        const uint64_t hash = ng_session_server_hash(server);
        const void *saved = NULL;
        ng_session_server_save(server, &saved, &size);
        fuzz_require(ng_session_server_load(server, saved, size) == NG_OK &&
                         ng_session_server_hash(server) == hash,
                     "a world that was loaded changes when it is saved and loaded again");
    }
    ng_session_server_destroy(server);
    free(mended.items);
    return 0;
}
