// The password exchange: its arithmetic, false servers, and how guesses are counted, on a simulated network.
#include "server/admission/guesses.h"
#include "shared/transport/cpace.h"
#include "shared/transport/key_files.h"
#include "tests/support/levels.h"
#include "tests/support/rig.h"
#include "tools/lagsim/network.h"

#include <sodium.h>

SUITE(password);

#define STEP (4 * NG_MILLISECOND)

static ng_key from_hex(const char *hex)
{
    ng_key key;
    size_t size = 0;
    cr_assert(sodium_hex2bin(key.bytes, NG_KEY_SIZE, hex, strlen(hex), NULL, &size, NULL) == 0 &&
              size == NG_KEY_SIZE);
    return key;
}

static void assert_hex(const uint8_t *bytes, const char *expected)
{
    char hex[2 * NG_CPACE_KEY_SIZE + 1];
    cr_assert_str_eq(sodium_bin2hex(hex, sizeof(hex), bytes, strlen(expected) / 2), expected);
}

// The figures in the next two tests are the ristretto255 test vectors of draft-irtf-cfrg-cpace-21, by M.
// Abdalla, B. Haase and J. Hesse. The draft has none for the tags, so those were computed with Python's hmac
// module.
Test(password, cpace_gives_the_drafts_vectors)
{
    const ng_cpace_inputs inputs = {ng_text_of("Password"),
                                    ng_text_of("\vA_initiator\vB_responder"),
                                    {"\x7e\x4b\x47\x91\xd6\xa8\xef\x01\x9b\x93\x6c\x79\xfb\x7f\x2c\x57", 16}};
    const ng_key generator = ng_cpace_share(&inputs, &(ng_key){{1}});
    assert_hex(generator.bytes, "222b6b195fe84b1652badb6f6a3ae3d24341e7306967f0b8115b40d5698c7e56");
    const ng_key scalars[] = {from_hex("da3d23700a9e5699258aef94dc060dfda5ebb61f02a5ea77fad53f4ff0976d08"),
                              from_hex("d2316b454718c35362d83d69df6320f38578ed5984651435e2949762d900b80d")};
    const ng_cpace_transcript transcript = {{ng_cpace_share(&inputs, &scalars[0]), ng_text_of("ADa")},
                                            {ng_cpace_share(&inputs, &scalars[1]), ng_text_of("ADb")}};
    assert_hex(transcript.initiator.share.bytes,
               "d6bac480f2c386c394efc7c47adb9925dcd2630b64f240c50f8d0eec482b9157");
    assert_hex(transcript.responder.share.bytes,
               "3ea7e0b19560d7c0b0f5734f63b955286dfa8232b5ebe63324e2d9e7433f7258");
    for (size_t side = 0; side < NG_COUNT(scalars); side++) {
        ng_cpace_result result;
        cr_assert(ng_cpace_finish(inputs.session, &scalars[side], side == 0, &transcript, &result));
        assert_hex(result.key, "b69effbf61b51d56401c0f65601abe428de8206feaaf0e32198896dcae7b35cd"
                               "2b38950a39dfd5d4a79164614c2984f7daa460b588c1e80c3fa2068af7900447");
        assert_hex(result.initiator_tag.bytes,
                   "30478d28d83ae3b214295e91f4a3eb62999a8ed94575075db4a7d3bc3e4d26f1");
        assert_hex(result.responder_tag.bytes,
                   "e927a7da291676f8878caae9cb70407d2f14117e6f9ff9adcfda797c4bcf2bd2");
    }
}

static bool takes_share(ng_key share)
{
    const ng_key scalar = from_hex("7cd0e075fa7955ba52c02759a6c90dbbfc10e6d40aea8d283e407d88cf538a05");
    ng_cpace_result result;
    return ng_cpace_finish(ng_text_of(""), &scalar, true, &(ng_cpace_transcript){.responder.share = share},
                           &result);
}

Test(password, cpace_refuses_the_drafts_invalid_points)
{
    ng_key valid = from_hex("2c3c6b8c4f3800e7aef6864025b4ed79bd599117e427c41bd47d93d654b4a51c");
    cr_assert(takes_share(valid));
    cr_assert_not(takes_share(from_hex("2b3c6b8c4f3800e7aef6864025b4ed79bd599117e427c41bd47d93d654b4a51c")));
    cr_assert_not(takes_share((ng_key){{0}}));
    valid.bytes[NG_KEY_SIZE - 1] |= 0x80;
    cr_assert_not(takes_share(valid));
}

static ng_key password_of(const char *text)
{
    return text != NULL ? ng_password_from(ng_text_of(text)) : (ng_key){{0}};
}

/// Returns the role that the server grants, or NG_ROLE_COUNT for none.
static ng_role exchange_between(const char *password, ng_password_channel at_client, const char *viewers)
{
    const ng_password_channel at_server = {{{1}}, {{2}}};
    const ng_key own = password_of(password);
    ng_password_exchange client;
    ng_password_exchange server = {0};
    ng_password_offer(&client, &at_client, &own);
    cr_assert(ng_password_reply(&server, &at_server,
                                &(ng_role_keys){{password_of("edit"), password_of(viewers)}},
                                &client.offer) &&
              ng_password_prove(&client, &at_client, &server.reply));
    cr_assert_not(ng_key_is_set(&client.scalar));
    ng_role role = NG_ROLE_COUNT;
    const bool is_proven = ng_password_is_proven(&server, &client.proofs, &role);
    cr_assert_eq(ng_password_is_confirmed(&client, &server.confirmations.of[role]), is_proven);
    cr_assert_not(ng_password_is_confirmed(&client, &client.proofs.of[role]), "a proof was reflected");
    return is_proven ? role : NG_ROLE_COUNT;
}

Test(password, either_password_earns_its_role_on_its_own_connection_only)
{
    const ng_password_channel same = {{{1}}, {{2}}};
    cr_assert_eq(exchange_between("edit", same, "view"), NG_ROLE_EDITOR);
    cr_assert_eq(exchange_between("view", same, "view"), NG_ROLE_VIEWER);
    cr_assert_eq(exchange_between("edit", same, "edit"), NG_ROLE_EDITOR);
    cr_assert_eq(exchange_between("other", same, "view"), NG_ROLE_COUNT);
    cr_assert_eq(exchange_between(NULL, same, NULL), NG_ROLE_COUNT);
    cr_assert_eq(exchange_between("edit", (ng_password_channel){{{3}}, {{2}}}, "view"), NG_ROLE_COUNT);
    cr_assert_eq(exchange_between("edit", (ng_password_channel){{{1}}, {{3}}}, "view"), NG_ROLE_COUNT);
    ng_role role = NG_ROLE_COUNT;
    cr_assert_not(ng_password_is_proven(&(ng_password_exchange){0}, &(ng_role_keys){0}, &role));
}

static ng_time now = NG_SECOND;
static ng_level *level;
static ng_server *server;
static ng_address_text address;
static NG_ARRAY(ng_client *) clients;

static void start_server(const char *password)
{
    ng_error error;
    ng_network_start(now);
    level = floor_level();
    server = ng_server_create(
        &(ng_server_desc){level, .password = password_of(password), .viewer_password = password_of("view")},
        &error);
    address = ng_address_format(ng_server_address(server));
}

static void stop_all(void)
{
    NG_EACH (ng_client *, client, clients)
        ng_client_destroy(*client);
    free(clients.items);
    ng_server_destroy(server);
    ng_level_destroy(level);
    ng_network_stop();
}

static void step(void)
{
    CHECK(now < 600 * NG_SECOND, "it never ends");
    ng_network_set_time(now += STEP);
    NG_EACH (ng_client *, client, clients) {
        ng_client_receive(*client, now);
        ng_client_present(*client);
    }
    if (server != NULL)
        ng_server_update(server, now);
}

static void run_for(ng_time span)
{
    for (const ng_time end = now + span; now < end;)
        step();
}

static ng_client *call(const char *password, ng_link_faults faults)
{
    const ng_connection_desc connection = {address.text, faults, clients.count, .retries_first_connect = true,
                                           .credentials.password = password_of(password)};
    NG_PUSH(clients, ng_client_create(&(ng_client_desc){connection}, now));
    return clients.items[clients.count - 1];
}

/// Returns why it was refused, or "" if it is playing.
static const char *outcome_of(const ng_client *client)
{
    while (ng_client_state_of(client) < NG_CLIENT_PLAYING)
        step();
    return ng_client_state_of(client) == NG_CLIENT_PLAYING ? "" : ng_client_error(client)->message;
}

static const char *try_password(const char *password)
{
    return outcome_of(call(password, (ng_link_faults){0}));
}

static bool ignore_packet(void *context, const uint8_t *bytes, size_t size)
{
    (void)context, (void)bytes, (void)size;
    return true;
}

/// Goes as far as the server's reply, and sends no proof.
static void start_exchange(ng_connection *connection, const char *password)
{
    const ng_connection_desc desc = {address.text, .credentials.password = password_of(password)};
    cr_assert(ng_connection_open(connection, &desc, now));
    for (; !connection->login.exchange.has_reply; step()) {
        CHECK(connection->state <= NG_CONNECTION_OPEN, "%s", connection->error.message);
        if (connection->secure_channel.is_ready)
            ng_connection_send_hello(connection, &(ng_hello){0}, now);
        ng_connection_receive(connection, now, ignore_packet, NULL);
    }
}

static void check_dropped_exchanges_count(bool says_goodbye)
{
    start_server("edit");
    for (int guess = 0; guess < NG_MOST_GUESSES; guess++) {
        cr_assert_str_empty(try_password("edit"));
        ng_connection dropped;
        start_exchange(&dropped, "guess");
        if (says_goodbye)
            ng_connection_leave(&dropped, now);
        run_for(says_goodbye ? 2 * STEP : 4 * NG_SECOND);
        ng_connection_close(&dropped);
    }
    assert_mentions(try_password("edit"), "too many wrong passwords");
    run_for(NG_GUESS_SPAN);
    cr_assert_str_empty(try_password("edit"));
    stop_all();
}

Test(password, an_exchange_whose_connection_ends_counts_as_a_guess)
{
    check_dropped_exchanges_count(true);
}

Test(password, an_exchange_that_goes_silent_counts_as_a_guess)
{
    check_dropped_exchanges_count(false);
}

Test(password, exchanges_that_start_together_still_get_five_guesses)
{
    start_server("edit");
    for (int guess = 0; guess < 12; guess++)
        call("guess", (ng_link_faults){400});
    int judged = 0;
    NG_EACH (ng_client *, client, clients)
        judged += strstr(outcome_of(*client), "the password is wrong") != NULL;
    cr_assert_eq(judged, NG_MOST_GUESSES);
    stop_all();
}

Test(password, sixteen_behind_one_address_all_get_in_on_an_awful_link)
{
    start_server("edit");
    for (int i = 0; i < NG_DEFAULT_MAX_PER_ADDRESS; i++)
        call(i % 2 == 0 ? "edit" : "view", (ng_link_faults){500, 100, 25, 5, .burst = 3});
    for (size_t i = 0; i < clients.count; i++) {
        cr_assert_str_empty(outcome_of(clients.items[i]));
        cr_assert_eq(ng_client_self(clients.items[i])->status.is_viewer, i % 2 == 1);
    }
    cr_assert_eq(ng_server_statistics(server).refused, 0);
    stop_all();
}

Test(password, players_cut_off_at_any_moment_of_their_exchanges_finish_them_later)
{
    start_server("edit");
    for (int moment = 0; moment < 10; moment++) {
        const size_t first = clients.count;
        for (int i = 0; i < NG_MOST_GUESSES + 1; i++)
            call("edit", (ng_link_faults){100});
        run_for((200 + 30 * moment) * NG_MILLISECOND);
        for (size_t i = first; i < clients.count; i++)
            ng_client_link(clients.items[i])->cut_until = now + (moment % 2 == 0 ? 6 : 20) * NG_SECOND;
        for (size_t i = first; i < clients.count; i++)
            cr_assert_str_empty(outcome_of(clients.items[i]));
        while (clients.count > 0)
            ng_client_destroy(clients.items[--clients.count]);
    }
    cr_assert_eq(ng_server_statistics(server).refused, 0);
    stop_all();
}

Test(password, a_player_resumes_while_their_address_is_locked_out)
{
    start_server("edit");
    ng_client *player = call("edit", (ng_link_faults){0});
    cr_assert_str_empty(outcome_of(player));
    for (int guess = 0; guess < NG_MOST_GUESSES; guess++)
        assert_mentions(try_password("guess"), "the password is wrong");
    ng_relay *relay = ng_client_relay(player);
    ng_error error;
    ng_address moved = ng_loopback_address();
    ng_socket_close(relay->outer); // as when a router gives it another port
    cr_assert(ng_socket_open(&relay->outer, &moved, &error));
    run_for(12 * NG_SECOND);
    cr_assert(ng_client_state_of(player) == NG_CLIENT_PLAYING && !ng_client_is_paused(player));
    cr_assert(ng_server_statistics(server).joins == 1 &&
              ng_server_statistics(server).refused == NG_MOST_GUESSES);
    stop_all();
}

Test(password, a_server_that_asks_for_none_is_joined_with_a_warning)
{
    start_server(NULL);
    char *said = NULL;
    size_t size = 0;
    FILE *log = open_memstream(&said, &size);
    const ng_connection_desc connection = {address.text,
                                           .credentials = {.password = password_of("edit"), .log = log}};
    NG_PUSH(clients, ng_client_create(&(ng_client_desc){connection}, now));
    cr_assert_str_empty(outcome_of(clients.items[0]));
    stop_all();
    fclose(log);
    assert_mentions(said, "asks for no password");
    free(said);
}

/// A server with two guesses in place of the passwords.
typedef struct impostor {
    ng_endpoint *endpoint;
    ng_key_pair keys;
    ng_secure_channel secure_channel;
    ng_password_exchange exchange;
    bool disconnects; // on each proof, to get another; otherwise it confirms what it can
    int proofs;
} impostor;

static void pose(impostor *host, ng_peer *peer, const ng_peer_event *packet)
{
    ng_packet answer;
    ng_datagram datagram;
    ng_login_message message;
    if (ng_secure_channel_answer(&host->secure_channel, &host->keys, packet->bytes, packet->size, &answer))
        ng_peer_send_packet(peer, &answer);
    if (ng_secure_channel_decrypt(&host->secure_channel, packet->bytes, packet->size, &datagram) !=
        NG_DECRYPTED)
        return;
    cr_assert(ng_login_message_read(&message, &datagram));
    if (message.type == NG_LOGIN_MESSAGE_OFFER) {
        const ng_role_keys guesses = {{password_of("one"), password_of("two")}};
        cr_assert(ng_password_reply(&host->exchange, &host->secure_channel.channel, &guesses,
                                    &message.offer.share));
        datagram = ng_login_message_write(
            (ng_login_message){NG_LOGIN_MESSAGE_REPLY, .reply = {true, host->exchange.reply}});
        ng_endpoint_send(host->endpoint, peer, &host->secure_channel, &datagram);
        return;
    }
    cr_assert(message.type == NG_LOGIN_MESSAGE_JOIN && message.join.has_proofs);
    host->proofs++;
    datagram = ng_login_message_write((ng_login_message){NG_LOGIN_MESSAGE_CONFIRMATION,
                                                         .confirmation = host->exchange.confirmations.of[0]});
    if (host->disconnects)
        ng_peer_disconnect(peer, NG_DISCONNECT_SILENT, 0);
    else
        ng_endpoint_send(host->endpoint, peer, &host->secure_channel, &datagram);
}

/// Returns how many proofs it got before the client gave up on it.
static int proofs_won_by_impostor(bool disconnects)
{
    ng_error error;
    ng_network_start(now);
    impostor host = {.keys = ng_key_pair_from(&(ng_key){{1}}), .disconnects = disconnects};
    host.endpoint = ng_endpoint_open(ng_loopback_address(), 4, &error);
    cr_assert_not_null(host.endpoint);
    address = ng_address_format(ng_endpoint_address(host.endpoint));
    const ng_client *client = call("edit", (ng_link_faults){0});
    for (; ng_client_state_of(client) != NG_CLIENT_FAILED; step()) {
        for (ng_peer_event event; ng_endpoint_poll(host.endpoint, &event);) {
            if (event.type == NG_PEER_CONNECTED)
                host.secure_channel = (ng_secure_channel){0};
            if (event.type != NG_PEER_PACKET)
                continue;
            pose(&host, event.peer, &event);
        }
        ng_endpoint_flush(host.endpoint);
    }
    assert_mentions(ng_client_error(client)->message, "has not shown that it knows the password");
    ng_endpoint_close(host.endpoint);
    stop_all();
    return host.proofs;
}

Test(password, a_false_server_cannot_confirm_it)
{
    cr_assert_eq(proofs_won_by_impostor(false), 1);
}

Test(password, a_false_server_that_keeps_disconnecting_gets_five_tries)
{
    cr_assert_eq(proofs_won_by_impostor(true), NG_MOST_UNCONFIRMED_PROOFS);
}
