// A game's clients joining and leaving over plain datagrams, and the arguments that are refused.
#include "shared/library/session/handshake.h"
#include "tests/support/session_lab.h"

SUITE(session_joining);

static void assert_closed(const ng_session_client *client, const char *reason)
{
    cr_assert_eq(ng_session_client_status(client).state, NG_SESSION_CLOSED);
    cr_assert_str_eq(ng_session_client_status(client).reason, reason);
}

static size_t players_on(const ng_session_server *server)
{
    size_t count = 0;
    while (ng_session_server_player_at(server, count, &(ng_session_player){0}))
        count++;
    return count;
}

static void assert_refused(ng_lab *lab, ng_session_game game, const char *reason)
{
    ng_session_client *client = NULL;
    ng_session_error error;
    cr_assert_eq(ng_lab_join(lab, &(ng_session_client_desc){&game}, FAR_LINK, &client, &error),
                 NG_ERROR_NOT_NOW);
    cr_assert_str_eq(error.text, reason);
}

Test(session_joining, a_difference_is_refused_by_name_and_the_order_of_kinds_is_none)
{
    ng_lab *lab = lab_start((ng_session_server_desc){.max_players = 1});
    ng_object_kind kinds[] = {session_kinds[1], session_kinds[0], session_kinds[1]};
    const ng_session_game same = {"test 1", kinds, 2, NG_UNIT_METRES, {{0, 1, 0}}};
    assert_refused(lab, (ng_session_game){"test 2", kinds, 2},
                   "the server's game is 'test 1', and this one is 'test 2'");
    assert_refused(lab, (ng_session_game){"test 1", kinds, 2, NG_UNIT_METRES},
                   "the server's game has another up");
    ng_session_game other = same;
    other.kind_count = 1;
    assert_refused(lab, other, "the server has the kind 'lamp', which this game lacks");
    other.kind_count = 3;
    kinds[2].name = "zebra";
    assert_refused(lab, other, "this game has the kind 'zebra', which the server lacks");
    kinds[1].widget_count--;
    assert_refused(lab, same, "the kind 'lamp' has other widgets on the server");
    kinds[1].field_count--;
    assert_refused(lab, same, "the kind 'lamp' has other fields on the server");
    kinds[0].box.high.x = 2;
    assert_refused(lab, same, "the kind 'crate' has another shape on the server");
    cr_assert_not(ng_session_server_next_event(ng_lab_server(lab), &(ng_session_event){0}));
    kinds[0] = session_kinds[1];
    kinds[1] = session_kinds[0];
    const ng_object_id lamp = lab_add(lab, "lamp", standing_at(0, 0, 0));
    cr_assert_eq(seen_by(lab_join(lab, (ng_session_client_desc){&same}, NULL), lamp).kind_index, 1);
    assert_refused(lab, same, "the server is full");
    ng_lab_destroy(lab);
}

Test(session_joining, the_last_of_hundreds_of_kinds_is_named)
{
    static char names[300][8];
    static ng_object_kind kinds[300];
    for (int i = 0; i < 300; i++) {
        snprintf(names[i], sizeof(names[i]), "k%03d", i);
        kinds[i] = (ng_object_kind){names[i], session_kinds[1].box};
    }
    ng_lab *lab = lab_start((ng_session_server_desc){&(ng_session_game){"", kinds, 300}});
    assert_refused(lab, (ng_session_game){"", kinds, 299},
                   "the server has the kind 'k299', which this game lacks");
    cr_assert_not(ng_lab_settle(lab).agrees);
    ng_lab_destroy(lab);
}

Test(session_joining, leaving_keeps_the_last_edit_and_a_kick_or_silence_says_why)
{
    ng_lab *lab = lab_start((ng_session_server_desc){.timeout = 5});
    ng_session_server *server = ng_lab_server(lab);
    const ng_lab_link awful = {300, 100, 25, 25};
    ng_session_client *ana = lab_join(lab, (ng_session_client_desc){.name = " ana "}, &awful);
    ng_session_client *ben = lab_join(lab, (ng_session_client_desc){.name = "ben"}, &awful);
    ng_session_client *cy = lab_join(lab, (ng_session_client_desc){0}, NULL);
    cr_assert_eq(players_on(server), 3);
    last_event(cy, NG_PLAYER_JOINED);
    ng_object_id id = 0;
    assert_ok(ng_session_client_add(ana, "crate", &(ng_transform){0}, NULL, &id));
    assert_ok(ng_session_client_leave(ana));
    lab_settle(lab, 0);
    assert_closed(ana, "you have left");
    cr_assert_str_eq(last_event(cy, NG_PLAYER_LEFT).text, "ana");
    cr_assert_str_eq(seen_by(cy, id).kind, "crate");
    cr_assert_eq(ng_session_client_command(ana, NG_COMMAND_UNDO), NG_ERROR_NOT_NOW);
    assert_ok(ng_session_server_kick(server, 2, "no spitting"));
    assert_ok(ng_lab_set_link(lab, cy, &(ng_lab_link){.loss_percent = 100}));
    assert_ok(ng_lab_run(lab, 4));
    assert_closed(ben, "no spitting");
    cr_assert_eq(players_on(server), 1);
    assert_ok(ng_lab_run(lab, 7));
    assert_closed(cy, "timed out: the server has gone quiet");
    char heard[32] = "";
    for (ng_session_event event; ng_session_server_next_event(server, &event);)
        snprintf(heard + strlen(heard), sizeof(heard) - strlen(heard), "%c%u ", "JLACR"[event.type],
                 event.player);
    cr_assert_str_eq(heard, "J1 J2 J3 A1 L1 L2 L3 ");
    cr_assert_not(ng_lab_settle(lab).agrees);
    const ng_session_game game = session_game();
    ng_session_error error;
    ng_lab_join(lab, &(ng_session_client_desc){&game}, &(ng_lab_link){.loss_percent = 100}, &cy, &error);
    cr_assert_str_eq(error.text, "timed out: no server answers");
    ng_lab_destroy(lab);
}

/// Each side's send calls the other's receive, as in a game that hosts and plays in one process.
typedef struct wire {
    ng_session_server *server;
    ng_session_client *client;
    double now;
    char address; // the client's
    bool claims_other_protocol;
    ng_bytes sent; // every datagram that went up, each after its length
} wire;

static void wire_down(void *context, const void *address, size_t address_size, const void *bytes, size_t size)
{
    wire *w = context;
    if (address_size == 1 && *(const char *)address == w->address)
        assert_ok(ng_session_client_receive(w->client, bytes, size, w->now));
}

static void wire_up(void *context, const void *bytes, size_t size)
{
    wire *w = context;
    uint8_t changed[NG_LONGEST_DATAGRAM];
    ng_envelope envelope;
    if (w->claims_other_protocol && ng_envelope_open(bytes, size, &envelope)) {
        ng_datagram hello = {envelope.size};
        memcpy(hello.bytes, envelope.bytes, envelope.size);
        hello.bytes[1] = 99;
        ng_envelope_seal((ng_envelope){envelope.connection, hello.bytes, hello.size}, changed);
        bytes = changed;
    }
    NG_PUSH(w->sent, (uint8_t)size);
    ng_bytes_append(&w->sent, bytes, size);
    assert_ok(ng_session_server_receive(w->server, &w->address, 1, bytes, size, w->now));
}

static void wire_run(wire *w, int frames)
{
    for (int i = 0; i < frames; i++) {
        w->now += 0.02;
        ng_session_client_update(w->client, w->now);
        ng_session_server_update(w->server, w->now);
    }
}

static void wire_start(wire *w)
{
    const ng_session_game game = session_game();
    assert_ok(ng_session_server_create(&(ng_session_server_desc){&game, wire_down, .context = w}, &w->server,
                                       NULL));
    assert_ok(ng_session_client_create(&(ng_session_client_desc){&game, wire_up, .context = w}, w->now,
                                       &w->client, NULL));
    wire_run(w, 20);
}

static void wire_stop(wire *w)
{
    ng_session_client_destroy(w->client);
    ng_session_server_destroy(w->server);
    free(w->sent.items);
}

static void wire_replay(wire *w, char address)
{
    for (size_t at = 0; at < w->sent.count; at += 1 + w->sent.items[at])
        ng_session_server_receive(w->server, &address, 1, w->sent.items + at + 1, w->sent.items[at], w->now);
}

Test(session_joining, junk_and_replays_do_nothing_and_a_client_may_change_its_address)
{
    wire w = {.now = 1.8e9, .address = 'a'};
    wire_start(&w);
    assert_ok(ng_session_client_add(w.client, "crate", &(ng_transform){0}, NULL, NULL));
    wire_run(&w, 5);
    ng_random random = {.seed = 1};
    uint8_t junk[2000];
    for (size_t size = 0; size < sizeof(junk); size += 1 + size / 16) {
        for (size_t i = 0; i < size; i++)
            junk[i] = (uint8_t)ng_random_bits(&random);
        cr_assert_eq(ng_session_server_receive(w.server, "a", 1, junk, size, w.now), NG_ERROR_ENCODING);
        cr_assert_eq(ng_session_client_receive(w.client, junk, size, w.now), NG_ERROR_ENCODING);
    }
    wire_replay(&w, 'a');
    wire_replay(&w, 'z');
    w.address = 'b';
    assert_ok(ng_session_client_add(w.client, "lamp", &(ng_transform){0}, NULL, NULL));
    wire_run(&w, 150);
    const ng_session_status status = ng_session_client_status(w.client);
    cr_assert(status.unconfirmed == 0 && status.hash == ng_session_server_hash(w.server) &&
              players_on(w.server) == 1);
    assert_ok(ng_session_client_leave(w.client));
    wire_replay(&w, 'b');
    wire_run(&w, 1);
    cr_assert_eq(players_on(w.server), 0);
    assert_closed(w.client, "you have left");
    wire_stop(&w);
}

Test(session_joining, a_clock_that_jumps_ends_no_session_and_one_in_milliseconds_is_named)
{
    wire w = {.address = 'a'};
    wire_start(&w);
    for (const double *jump = (const double[]){11, 1.8e9, -3600, 0}; *jump != 0; jump++) {
        w.now += *jump;
        assert_ok(ng_session_client_add(w.client, "crate", &(ng_transform){0}, NULL, NULL));
        wire_run(&w, 20);
        const ng_session_status status = ng_session_client_status(w.client);
        cr_assert(status.state == NG_SESSION_PLAYING && status.unconfirmed == 0 &&
                      status.hash == ng_session_server_hash(w.server),
                  "after %g s", *jump);
    }
    for (int i = 1; i < 20; i++)
        ng_session_client_update(w.client, w.now + 16 * i);
    assert_mentions(ng_session_client_status(w.client).reason, "is `now` in seconds?");
    wire_stop(&w);
}

Test(session_joining, another_protocol_and_a_restarted_server_are_named)
{
    wire w = {.claims_other_protocol = true};
    wire_start(&w);
    assert_mentions(ng_session_client_status(w.client).reason,
                    "and this game has " NG_VERSION " with protocol 99");
    wire_stop(&w);
    w = (wire){.now = -5};
    wire_start(&w);
    const ng_session_game game = session_game();
    ng_session_server_destroy(w.server);
    assert_ok(ng_session_server_create(&(ng_session_server_desc){&game, wire_down, .context = &w}, &w.server,
                                       NULL));
    wire_run(&w, 50);
    assert_closed(w.client, "the server has restarted, or has dropped you");
    wire_stop(&w);
}

static void assert_kind_refused(ng_object_kind kind, const char *why)
{
    ng_session_error error;
    ng_lab *lab = NULL;
    const ng_object_kind kinds[] = {session_kinds[1], kind};
    cr_assert_neq(ng_lab_create(&(ng_session_server_desc){&(ng_session_game){"", kinds, 2, NG_UNIT_METRES}},
                                0, &lab, &error),
                  NG_OK);
    assert_mentions(error.text, why);
}

static void assert_widget_refused(ng_object_widget widget, const char *why)
{
    assert_kind_refused(
        (ng_object_kind){"a", session_kinds[1].box, .fields = lamp_fields, LAMP_FIELDS, &widget, 1}, why);
}

Test(session_joining, bad_descs_and_arguments_are_refused_in_words)
{
    const ng_bounds box = session_kinds[1].box;
    assert_kind_refused((ng_object_kind){0}, "game.kinds[1].name");
    assert_kind_refused((ng_object_kind){"a"}, "the kind 'a' needs hulls, or a box");
    assert_kind_refused(session_kinds[1], "two kinds are named 'crate'");
    assert_kind_refused((ng_object_kind){"a", box, .fields = &(ng_object_field){"f", 0, 1, 2}, 1},
                        "from least to most, for its field 'f'");
    assert_kind_refused((ng_object_kind){"a", box, .fields = &(ng_object_field){"f", .room = SIZE_MAX}, 1},
                        "15,000 bytes");
    assert_widget_refused((ng_object_widget){.fields = {"x"}}, "widgets[0].handle.kind must not be NULL");
    assert_widget_refused((ng_object_widget){{&ng_pad}, {"x"}}, "two if it is planar");
    assert_widget_refused((ng_object_widget){{&ng_arrow}, {"label"}},
                          "names 'label', a field that is no number");
    assert_widget_refused((ng_object_widget){{&ng_arrow}, {"radios"}}, "names 'radios', which is none");
    assert_kind_refused((ng_object_kind){"a", box, .fields = &(ng_object_field){"f", 1, .least = 1}, 1},
                        "may be INFINITY");
    assert_kind_refused((ng_object_kind){"a", box, .fields = &(ng_object_field){"f", .wraps = true}, 1},
                        "to wrap its field");
    assert_kind_refused((ng_object_kind){"a", box, .is_server_data = true}, "can have no shape");

    ng_lab *lab = lab_start((ng_session_server_desc){0});
    ng_session_server *server = ng_lab_server(lab);
    const ng_object_id lamp = lab_add(lab, "lamp", standing_at(0, 0, 0));
    ng_session_client *ana = lab_join(lab, (ng_session_client_desc){0}, NULL);
    const uint64_t hash = ng_session_server_hash(server);
    cr_assert_eq(ng_session_server_add(server, "Lamp", &(ng_transform){0}, NULL, NULL), NG_ERROR_NOT_FOUND);
    cr_assert_str_eq(ng_session_server_error(server), "the game has no kind named 'Lamp'");
    cr_assert_eq(ng_session_server_move(server, lamp, &(ng_transform){{{NAN}}}), NG_ERROR_RANGE);
    cr_assert_eq(ng_session_server_move(server, lamp, NULL), NG_ERROR_MISSING);
    cr_assert_eq(ng_session_server_remove(server, UINT64_MAX), NG_ERROR_NOT_FOUND);
    cr_assert_eq(ng_session_server_update(server, INFINITY), NG_ERROR_RANGE);
    cr_assert_eq(ng_session_server_update(NULL, 0), NG_ERROR_MISSING);
    cr_assert_eq(ng_session_client_set(ana, lamp, "radius", &(ng_field_value){NAN}), NG_ERROR_RANGE);
    cr_assert_eq(ng_session_client_set(ana, lamp, "colour", &(ng_field_value){1}), NG_ERROR_NOT_FOUND);
    cr_assert_str_eq(ng_session_client_error(ana), "the kind 'lamp' has no field named 'colour'");
    cr_assert_eq(ng_session_client_input(ana, &(ng_session_input){0}), NG_ERROR_RANGE);
    assert_mentions(ng_session_client_error(ana), "input.ray.direction");
    cr_assert_eq(ng_session_client_command(ana, (ng_session_command)99), NG_ERROR_RANGE);
    cr_assert_eq(ng_lab_set_link(lab, ana, &(ng_lab_link){.loss_percent = 101}), NG_ERROR_RANGE);
    lab_settle(lab, 0);
    cr_assert_eq(ng_session_server_hash(server), hash);
    ng_lab_destroy(lab);
}
