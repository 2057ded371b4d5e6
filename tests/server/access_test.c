// Who gets in, on real sockets; and what forgers and flooders achieve.
#include "client/net/pins.h"
#include "shared/os/clock.h"
#include "shared/os/file.h"
#include "tests/support/hosts.h"

#include <sys/stat.h>

HOSTING_SUITE(access);

#define SECRET "correct horse"
#define STEADY_WORK                                                                                         \
    PLACES_AT("honest", "0")                                                                                \
    "tool select\naim placed\nclick\nrepeat 6\ngrab move-x\ndrag 8 0 0 20\nrelease\nend\nexpect prop 48 0 " \
    "16\nexpect corrections 0\n"

static void assert_bot_refused(const server_process *server, const char *flag, const char *value,
                               const char *cause)
{
    write_text("s.scn", "player a");
    assert_fails(ARGS(BOT_PROGRAM, "--connect", server->address, "s.scn", flag, value), 1, cause);
}

static int64_t metric(const char *name)
{
    json_t *answer = ctl("metrics");
    size_t i = 0;
    const json_t *found = NULL;
    json_int_t value = -1;
    json_array_foreach (json_object_get(answer, "metrics"), i, found)
        if (strcmp(json_string_value(json_object_get(found, "name")), name) == 0)
            json_unpack((json_t *)found, "{s[{sI}]}", "samples", "value", &value);
    json_decref(answer);
    return value;
}

Test(access, a_wider_address_needs_a_password_or_the_word_open)
{
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--bind", "0.0.0.0"), 2,
                 "add --password-file FILE; or --open");
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--open-to-viewers"), 2, "there would be no viewers");
    write_text("empty", "\n" SECRET);
    assert_fails(ARGS(SERVER_PROGRAM, "--port", "0", "--password-file", "empty"), 1,
                 "empty:1: the first line must hold the password");
    server_process server = server_start(NULL);
    assert_mentions(server.address, "127.0.0.1:");
    server_stop(&server);
}

Test(access, a_wrong_password_is_refused_and_five_lock_the_address_out)
{
    write_text("right", SECRET "\n");
    write_text("as-windows-saves-it", "\xEF\xBB\xBF" SECRET "\r\n");
    write_text("wrong", SECRET "s\n");
    server_process server = server_start("--password-file", "right");
    assert_bot_refused(&server, NULL, NULL, "needs a password; put it in a file");
    for (int guess = 0; guess < 5; guess++) {
        json_decref(bot_play(&server, "player a", "--password-file", "as-windows-saves-it"));
        assert_bot_refused(&server, "--password-file", "wrong", "says that the password is wrong");
    }
    assert_bot_refused(&server, "--password-file", "right",
                       "too many wrong passwords from this address; try again in");
    process_stop(&server.process);
    cr_assert(strstr(server.process.err, "horse") == NULL &&
              strstr(server.process.err, "a wrong password") != NULL);
    server_stop(&server);
}

Test(access, a_changed_key_is_refused_until_the_user_names_the_new_one)
{
    server_process server = server_start("--no-save");
    bot_check(&server, "player a");
    server_stop(&server);
    server = server_start("--world", "another.db", "--port", server.port);
    bot_check(&server, "player a");
    server_stop(&server);
    server = server_start("--no-save", "--port", server.port, "--key-file", "impostor.key");
    assert_bot_refused(&server, NULL, NULL, "has changed since it was pinned in ");
    assert_bot_refused(&server, "--server-key", "AQIDBAUGBwgJCgsMDQ4PEBESExQVFhcYGRobHB0eHyA",
                       "not the one that was expected");
    cr_assert_eq(metric("netgizmo_joins_total"), 0);
    json_t *status = ctl("status");
    json_decref(
        bot_play(&server, "player a", "--server-key", json_string_value(json_object_get(status, "key"))));
    json_decref(status);
    bot_check(&server, "player a");
    server_stop(&server);
    struct stat facts;
    cr_assert(stat("impostor.key", &facts) == 0 && (facts.st_mode & 0777) == 0600);
}

Test(access, a_new_server_is_pinned_however_the_file_was_saved)
{
    const ng_text files[] = {
        {"\xFF\xFE#\0\r\0\n\0", 8}, {"\xFE\xFF\0#", 4}, {"#\r\n\x1A", 4}, {"#\n\0\0", 4}};
    for (size_t i = 0; i < NG_COUNT(files); i++) {
        ng_error error;
        write_bytes("pins", files[i].start, files[i].length);
        cr_assert(ng_pins_check("pins", "host:1", &(ng_key){{1}}, false, &error), "%s", error.message);
        cr_assert_not(ng_pins_check("pins", "host:1", &(ng_key){{2}}, false, &error), "file %zu", i);
        assert_mentions(error.message, "pinned in pins:2");
    }
}

Test(access, a_viewer_sees_the_world_and_cannot_change_it)
{
    write_text("edit", SECRET);
    write_text("view", "just looking");
    server_process server =
        server_start("--password-file", "edit", "--viewer-password-file", "view", "--open-to-viewers");
    const uint64_t hash = hash_in(bot_play(&server, PLACES_AT("ana", "0"), "--password-file", "edit"));
    const char *attempts = PLACES_AT(
        "vi", "64") "tool select\naim 0 0 16\nclick\nexpect selected 1\ngrab move-x\ndrag 9 0 0 3\nrelease\n"
                    "duplicate\ndrop\npick-up\ndelete\nundo\nredo\nexpect props 4\nexpect corrections 0";
    for (int way = 0; way < 2; way++) {
        json_t *report = bot_play(&server, attempts, way == 0 ? "--password-file" : NULL, "view");
        const char *notice = "";
        json_unpack(report, "{s[{ss}]}", "players", "last_notice", &notice);
        assert_mentions(notice, "You are a viewer here");
        cr_assert_eq(hash_in(report), hash);
    }
    // A client that has been made to forget that it is a viewer is corrected by the server.
    ng_client *cheat = client_join(&server, (ng_client_desc){0});
    ng_player self = *ng_client_self(cheat);
    ng_world *world = (ng_world *)ng_client_scene(cheat)->world;
    self.status.is_viewer = false;
    world->recording = false;
    ng_world_put_player(world, &self);
    world->recording = true;
    client_place(cheat, 64, 0);
    cr_assert_eq(world->props.count, 5);
    FRAMES_UNTIL(cheat, ng_client_statistics(cheat).unconfirmed == 0);
    cr_assert(world->hash == hash && hash_in(ctl("status")) == hash);
    ng_client_destroy(cheat);
    server_stop(&server);
}

static bool note_message(void *heard, const uint8_t *bytes, size_t size)
{
    (void)bytes, (void)size;
    ++*(int *)heard;
    return true;
}

static void pump(ng_connection *connection, int milliseconds)
{
    int heard = 0;
    for (int i = 0; i < milliseconds; i++, ng_clock_sleep(NG_MILLISECOND))
        ng_connection_receive(connection, ng_clock_now(), note_message, &heard);
}

static void call(ng_connection *connection, const server_process *server)
{
    cr_assert(ng_connection_open(connection, &(ng_connection_desc){server->address}, ng_clock_now()));
    while (!connection->secure_channel.is_ready && connection->state <= NG_CONNECTION_OPEN)
        pump(connection, 1);
    cr_assert(connection->secure_channel.is_ready, "%s", connection->error.message);
}

static ng_packet encrypt_request(ng_connection *connection, ng_join_request join)
{
    const ng_datagram datagram =
        ng_login_message_write((ng_login_message){NG_LOGIN_MESSAGE_JOIN, .join = join});
    ng_packet packet;
    ng_secure_channel_encrypt(&connection->secure_channel, &datagram, &packet);
    return packet;
}

/// ENet gives each copy a header of its own, as someone on the path could.
static void deliver(ng_connection *connection, const ng_packet *packet)
{
    ng_peer_send_packet(connection->peer, packet);
    pump(connection, 20);
}

static bool contains(const ng_packet *packet, const void *part, size_t size)
{
    for (size_t at = 0; at + size <= packet->size; at++)
        if (memcmp(packet->bytes + at, part, size) == 0)
            return true;
    return false;
}

Test(access, a_replayed_or_altered_datagram_is_refused_and_none_shows_a_secret)
{
    server_process server = server_start(NULL);
    ng_connection first;
    ng_connection second;
    call(&first, &server);
    call(&second, &server);
    const ng_join_request join = {.hello.name = {"a telling name"}, .token = ng_key_random()};
    const ng_packet encrypted = encrypt_request(&first, join);
    cr_assert_not(contains(&encrypted, "telling", 7) || contains(&encrypted, &join.token, 8));
    ng_packet altered = encrypted;
    altered.bytes[altered.size / 2] ^= 1;
    deliver(&first, &altered);
    deliver(&second, &encrypted);
    while (metric("netgizmo_malformed_packets_total") < 2)
        continue;
    cr_assert_eq(metric("netgizmo_players"), 0);
    for (int copies = 0; copies < 3; copies++)
        deliver(&first, &encrypted);
    while (metric("netgizmo_replayed_packets_total") < 2)
        continue;
    cr_assert(metric("netgizmo_joins_total") == 1 && metric("netgizmo_replayed_packets_total") == 2);
    ng_connection_close(&first);
    ng_connection_close(&second);
    server_stop(&server);
}

/// Selects everything that it has placed far away, and doubles it, as fast as it can send.
static void flood(ng_connection *rogue, ng_random *random)
{
    static ng_command commands[100];
    static const ng_action_type round[] = {NG_ACTION_GOTO, NG_ACTION_PRESS, NG_ACTION_UNDO, NG_ACTION_REDO,
                                           NG_ACTION_DUPLICATE};
    const ng_input_state input = {
        .aim = ng_aim_from(ng_dv(0, 0, -1)), .widget_scale = 4096, .tool = {NG_TOOL_PLACE, .reach = 4096}};
    ng_message message = {NG_MESSAGE_UPLOAD, .upload = {.first_command = 1 + random_below(random, 2000),
                                                        .command_count = NG_COUNT(commands),
                                                        commands}};
    for (size_t i = 0; i < message.upload.command_count; i++) {
        message.upload.commands[i] = (ng_command){.input = input, .action.type = round[i % NG_COUNT(round)]};
        if (i % NG_COUNT(round) == 0)
            message.upload.commands[i].action.destination =
                ng_point_from(ng_add(ng_dv(3000, 3000, 900), random_vector(random, 800)));
    }
    ng_datagram datagram;
    ng_message_write(&message, &datagram);
    ng_connection_send(rogue, &datagram, ng_clock_now());
}

static void send_garbage(ng_connection *rogue, ng_random *random)
{
    ng_packet noise = {1 + random_below(random, NG_MAX_PACKET_SIZE)};
    for (size_t i = 0; i < noise.size; i++)
        noise.bytes[i] = (uint8_t)ng_random_bits(random);
    ng_peer_send_packet(rogue->peer, &noise);
    ng_socket_send(rogue->relay.outer, rogue->relay.server, noise.bytes, noise.size);
}

Test(access, garbage_and_a_flooding_client_leave_an_honest_player_uncorrected)
{
    write_floor_map("floor.map", "");
    write_text("honest.scn", STEADY_WORK);
    server_process server = server_start("--map", "floor.map");
    ng_connection rogue;
    ng_random random = {.seed = 2};
    call(&rogue, &server);
    ng_connection_send_hello(&rogue, &(ng_hello){{"rogue"}, 9}, ng_clock_now());
    process honest =
        process_start(ARGS(BOT_PROGRAM, "--connect", server.address, "honest.scn", "--rtt", "100", "--json"));
    for (const ng_time end = ng_clock_now() + 3 * NG_SECOND; ng_clock_now() < end; pump(&rogue, 1)) {
        for (int i = 0; i < 4; i++) {
            flood(&rogue, &random);
            send_garbage(&rogue, &random);
        }
    }
    json_t *report = process_json(&honest);
    int mispredictions = -1;
    int response = -1;
    json_unpack(report, "{s[{si si}]}", "players", "mispredictions", &mispredictions, "response_ticks",
                &response);
    cr_assert(mispredictions == 0 && response == 0);
    cr_assert_gt(number_in(report, "props"), 50, "the flood did nothing");
    cr_assert(metric("netgizmo_excess_packets_total") > 100 &&
              metric("netgizmo_malformed_packets_total") > 1000);
    process_stop(&server.process);
    size_t lines = 0;
    for (const char *at = server.process.err; *at != '\0'; at++)
        lines += *at == '\n';
    cr_assert_lt(lines, 12, "%s", server.process.err);
    ng_connection_close(&rogue);
    server_stop(&server);
}

Test(access, one_address_gets_only_its_share_and_strangers_cannot_use_up_the_room)
{
    server_process server = server_start("--max-per-address", "2");
    write_text("three.scn", "player a\nplayer b\nplayer c");
    assert_fails(ARGS(BOT_PROGRAM, "--connect", server.address, "three.scn"), 1,
                 "takes 2 connections from one address");
    server_stop(&server);

    server = server_start("--max-players", "1");
    ng_error error;
    ng_address address = {0};
    cr_assert(ng_address_parse(server.address, true, &address, &error));
    ng_endpoint *strangers = ng_endpoint_open(ng_loopback_address(), 600, &error);
    cr_assert_not_null(strangers);
    for (int i = 0; i < 600; i++) {
        ng_endpoint_connect(strangers, address, NG_PROTOCOL_VERSION);
        ng_endpoint_flush(strangers);
        // The first half finish the handshake and then say nothing; the rest never finish it.
        ng_clock_sleep(NG_MILLISECOND);
        for (ng_peer_event event; i < 300 && ng_endpoint_poll(strangers, &event);)
            continue;
    }
    bot_check(&server, PLACES_AT("ana", "0"));
    ng_endpoint_close(strangers);
    server_stop(&server);
}
