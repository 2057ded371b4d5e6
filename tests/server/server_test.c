// The server, met by clients that come late, leave, run fast or talk nonsense.
#include "tests/support/rig.h"

SUITE(server);

static ng_client *join(rig *r, ng_client_desc desc)
{
    const ng_address_text address = ng_address_format(ng_server_address(r->sim->server));
    desc.connection.address = address.text;
    return ng_client_create(&desc, r->sim->now);
}

static void step_with(rig *r, ng_client *client)
{
    rig_step(r);
    ng_client_receive(client, r->sim->now);
    ng_client_present(client);
}

static void run_until(rig *r, ng_client *client, ng_client_state state)
{
    while (ng_client_state_of(client) < state)
        step_with(r, client);
    CHECK(ng_client_state_of(client) == state, "%s", ng_client_error(client)->message);
}

static void run_for(rig *r, ng_client *client, ng_time duration)
{
    for (const ng_time end = r->sim->now + duration; r->sim->now < end;)
        step_with(r, client);
}

Test(server, a_late_joiner_gets_thousands_of_props_while_others_edit)
{
    rig r = rig_start((rig_desc){
        ONE_CRATE
        "player a\n" SELECT_CRATE
        "repeat 150\ngrab move-x\ndrag 0.5 0 0 3\nrelease\ntool place box\naim -40 -90 0\nclick\nend"});
    for (int i = 0; i < 2000; i++)
        ng_server_spawn(r.sim->server,
                        (ng_prop){.kind = i % 3,
                                  .pose = {ng_point_from(ng_dv(500 + i % 50 * 40, i, 16)), NG_NO_ROTATION}});
    while (rig_seconds(&r) < 2)
        rig_step(&r);
    ng_client *late =
        join(&r, (ng_client_desc){.connection = {.faults = {300, 60, 25, 5}, .retries_first_connect = true}});
    run_until(&r, late, NG_CLIENT_PLAYING);
    cr_assert_eq(r.sim->runner->phase, NG_RUNNER_PLAYING, "the edits were over");
    while (r.sim->runner->phase != NG_RUNNER_DONE) {
        step_with(&r, late);
        CHECK(ng_client_statistics(late).in_sync, "at %g s", rig_seconds(&r));
    }
    run_for(&r, late, 3 * NG_SECOND);
    cr_assert(ng_client_scene(late)->world->hash == rig_server_world(&r)->hash &&
              rig_server_world(&r)->props.count > 2010);
    cr_assert_eq(ng_server_statistics(r.sim->server).log_bytes, 0);
    ng_client_destroy(late);
    rig_free(&r);
}

static void place_something(ng_client *client)
{
    ng_controls controls = ng_client_controls(client);
    controls.input.tool.mode = NG_TOOL_PLACE;
    ng_client_steer(client, &controls);
    ng_client_act(client, NG_ACTION_PRESS);
}

Test(server, a_number_that_comes_back_goes_on_from_its_last_id)
{
    rig r = rig_start((rig_desc){"player ana"});
    for (uint32_t visit = 1; visit <= 2; visit++) {
        ng_client *client = join(&r, (ng_client_desc){.connection.credentials.identity = {{7}},
                                                      .hello = {{"ana"}, visit == 1 ? 9 : 0}});
        run_until(&r, client, NG_CLIENT_PLAYING);
        cr_assert_str_eq(ng_client_self(client)->name.text, "ana 2");
        place_something(client);
        run_for(&r, client, NG_SECOND / 4);
        cr_assert_not_null(ng_world_prop(rig_server_world(&r), (ng_id){9, visit}));
        ng_client_leave(client);
        run_until(&r, client, NG_CLIENT_LEFT);
        cr_assert_eq(rig_server_world(&r)->players.count, 1);
        ng_client_destroy(client);
    }
    rig_free(&r);
}

Test(server, a_client_that_vanishes_is_dropped_in_the_end)
{
    rig r = rig_start((rig_desc){"player ana"});
    ng_client *client = join(&r, (ng_client_desc){0});
    run_until(&r, client, NG_CLIENT_PLAYING);
    ng_client_link(client)->faults.loss_percent = 100;
    run_for(&r, client, NG_SILENCE_LIMIT - 2 * NG_SECOND);
    cr_assert(rig_world(&r, 0)->players.count == 2 && ng_client_state_of(client) == NG_CLIENT_PLAYING);
    run_for(&r, client, 4 * NG_SECOND);
    cr_assert_eq(rig_world(&r, 0)->players.count, 1);
    assert_mentions(ng_client_error(client)->message, "has not been heard for 90 s");
    ng_client_destroy(client);
    rig_free(&r);
}

Test(server, a_fast_clock_gains_nothing_past_the_burst)
{
    rig r = rig_start((rig_desc){"player ana"});
    ng_client *client = join(&r, (ng_client_desc){0});
    run_until(&r, client, NG_CLIENT_PLAYING);
    const ng_time start = r.sim->now;
    for (ng_controls controls = ng_client_controls(client); r.sim->now < start + 10 * NG_SECOND;
         controls.eye.x++) {
        ng_client_steer(client, &controls);
        ng_client_act(client, NG_ACTION_NONE);
        step_with(&r, client);
    }
    const uint64_t run = ng_server_statistics(r.sim->server).commands;
    cr_assert(ng_client_statistics(client).commands > 2300 && run > 1300 && run <= 720 + 661, "%d were run",
              (int)run);
    ng_client_destroy(client);
    rig_free(&r);
}

Test(server, another_protocol_version_is_told_both_numbers)
{
    rig r = rig_start((rig_desc){"player ana"});
    ng_client *client =
        join(&r, (ng_client_desc){.connection = {.faults = {200, 0, 25, 0}, .protocol_version = 77}});
    run_until(&r, client, NG_CLIENT_FAILED);
    char expected[80];
    snprintf(expected, sizeof(expected), "speaks protocol version %d, and this client speaks version 77",
             NG_PROTOCOL_VERSION);
    assert_mentions(ng_client_error(client)->message, expected);
    cr_assert_lt(rig_seconds(&r), 5);
    ng_client_destroy(client);
    rig_free(&r);
}

Test(server, with_no_server_a_client_gives_up_within_five_seconds)
{
    rig r = rig_start((rig_desc){"player ana"});
    ng_client *client = ng_client_create(&(ng_client_desc){.connection.address = "127.0.0.1:9"}, r.sim->now);
    run_until(&r, client, NG_CLIENT_FAILED);
    assert_mentions(ng_client_error(client)->message, "no server answers at 127.0.0.1:9");
    cr_assert_lt(rig_seconds(&r), 4);
    ng_client_destroy(client);
    rig_free(&r);
}

static uint64_t malformed_after_a_step(rig *r)
{
    rig_step(r);
    return ng_server_statistics(r->sim->server).malformed;
}

static bool ignore_packet(void *context, const uint8_t *bytes, size_t size)
{
    (void)context, (void)bytes, (void)size;
    return true;
}

static void send_message(ng_connection *connection, ng_message *message, ng_time now)
{
    ng_datagram datagram;
    ng_message_write(message, &datagram);
    ng_connection_send(connection, &datagram, now);
}

Test(server, malformed_packets_are_dropped_and_counted)
{
    rig r = rig_start((rig_desc){ONE_CRATE "player ana\n" SELECT_CRATE
                                           "grab move-x\ndrag 64 0 0 60\nrelease\nexpect prop 64 0 16"});
    const ng_address server = ng_server_address(r.sim->server);
    ng_connection rogue;
    ng_connection_open(&rogue, &(ng_connection_desc){.address = ng_address_format(server).text}, r.sim->now);
    for (int i = 0; i < 12; i++, rig_step(&r))
        ng_connection_receive(&rogue, r.sim->now, ignore_packet, NULL);
    cr_assert(rogue.secure_channel.is_ready && malformed_after_a_step(&r) == 0);

    static uint8_t noise[4000];
    memset(noise, 0xA7, sizeof(noise));
    const size_t sizes[] = {1, 40, 1400, sizeof(noise)};
    for (size_t i = 0; i < NG_COUNT(sizes); i++) {
        ng_socket_send(rogue.relay.outer, server, noise, sizes[i]);
        cr_assert_eq(malformed_after_a_step(&r), i + 1, "%zu bytes", sizes[i]);
    }
    ng_packet forged = {100};
    memcpy(forged.bytes, noise, forged.size);
    ng_peer_send_packet(rogue.peer, &forged);
    send_message(&rogue, &(ng_message){.type = NG_MESSAGE_UPLOAD}, r.sim->now); // before any hello
    ng_connection_send_hello(&rogue, &(ng_hello){0}, r.sim->now);
    send_message(&rogue, &(ng_message){.type = NG_MESSAGE_SEGMENT}, r.sim->now);
    send_message(&rogue, &(ng_message){NG_MESSAGE_UPLOAD, .upload.reliable.whole = 1 << 30}, r.sim->now);
    send_message(&rogue, &(ng_message){NG_MESSAGE_UPLOAD, .upload = {.has_snapshot = true, .snapshot = 999}},
                 r.sim->now);
    cr_assert_eq(malformed_after_a_step(&r), NG_COUNT(sizes) + 5);

    rig_finish(&r);
    cr_assert_eq(rig_stats(&r, 0).mispredictions, 0);
    ng_connection_close(&rogue);
    rig_free(&r);
}
