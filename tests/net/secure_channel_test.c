// The handshake and the replay window, and the admission rules on a simulated clock.
#include "client/net/pins.h"
#include "shared/os/file.h"
#include "shared/transport/key_files.h"
#include "tests/support/process.h"
#include "tests/support/rig.h"
#include "tools/lagsim/network.h"

TestSuite(secure_channel, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

static ng_secure_channel client;
static ng_secure_channel server;

static ng_packet answer_from(const ng_key_pair *keys)
{
    ng_packet handshake;
    ng_packet answer;
    ng_secure_channel_request(&client, &handshake);
    cr_assert(ng_secure_channel_answer(&server, keys, handshake.bytes, handshake.size, &answer));
    cr_assert_leq(answer.size, handshake.size);
    return answer;
}

Test(secure_channel, only_the_holder_of_a_key_can_answer_for_it)
{
    const ng_key_pair real = ng_key_pair_from(&(ng_key){{1}});
    const ng_key_pair posing = {real.public_key, ng_key_pair_from(&(ng_key){{2}}).secret_key};
    ng_key key;
    ng_packet answer = answer_from(&posing);
    cr_assert_not(ng_secure_channel_accept(&client, answer.bytes, answer.size, &key));
    server = (ng_secure_channel){0};
    answer = answer_from(&real);
    for (size_t bit = 0; bit < 8 * answer.size; bit++) {
        ng_packet changed = answer;
        changed.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        CHECK(!ng_secure_channel_accept(&client, changed.bytes, changed.size, &key),
              "bit %zu does not matter", bit);
    }
    ng_secure_channel later = {0};
    ng_packet handshake;
    ng_secure_channel_request(&later, &handshake);
    cr_assert_not(ng_secure_channel_accept(&later, answer.bytes, answer.size, &key),
                  "an old answer was taken");
    cr_assert(ng_secure_channel_accept(&client, answer.bytes, answer.size, &key) &&
              ng_key_equal(&key, &real.public_key));
    cr_assert_not(ng_key_is_set(&client.ephemeral.secret_key) || ng_key_is_set(&server.ephemeral.secret_key));
}

static ng_decryption open_number(uint64_t number)
{
    ng_datagram datagram = {5, "hello"};
    ng_packet packet;
    client.sent = number - 1;
    ng_secure_channel_encrypt(&client, &datagram, &packet);
    CHECK(ng_secure_channel_decrypt(&client, packet.bytes, packet.size, &datagram) == NG_FORGED,
          "it was reflected");
    return ng_secure_channel_decrypt(&server, packet.bytes, packet.size, &datagram);
}

Test(secure_channel, each_datagram_decrypts_once_in_any_order_within_the_window_however_long_it_runs)
{
    const ng_key_pair keys = ng_key_pair_from(&(ng_key){{1}});
    const ng_packet answer = answer_from(&keys);
    cr_assert(ng_secure_channel_accept(&client, answer.bytes, answer.size, &(ng_key){{0}}));
    for (uint64_t base = 1; base < UINT64_C(1) << 33; base += 4000037) {
        CHECK(open_number(base + NG_REPLAY_WINDOW) == NG_DECRYPTED && open_number(base + 1) == NG_DECRYPTED &&
                  open_number(base + 70) == NG_DECRYPTED,
              "from %llu", (unsigned long long)base);
        CHECK(open_number(base) == NG_REPLAYED && open_number(base + 1) == NG_REPLAYED &&
                  open_number(base + NG_REPLAY_WINDOW) == NG_REPLAYED,
              "again from %llu", (unsigned long long)base);
    }
}

Test(secure_channel, pins_are_read_as_people_save_them_and_other_lines_are_kept)
{
    const ng_key keys[] = {{{1}}, {{2}}};
    char text[256];
    ng_error error;
    snprintf(text, sizeof(text), "\xEF\xBB\xBF# mine\r\n\r\n  Host:1\t%s  the yard\r\nbad:2 nonsense",
             ng_key_format(&keys[0]).text);
    write_text("pins", text);
    cr_assert(ng_pins_check("pins", "host:1", &keys[0], false, &error) &&
              ng_pins_check("pins", "host:10", &keys[1], false, &error));
    cr_assert_not(ng_pins_check("pins", "host:1", &keys[1], false, &error));
    assert_mentions(error.message, "pinned in pins:3");
    cr_assert_not(ng_pins_check("pins", "bad:2", &keys[1], false, &error));
    assert_mentions(error.message, "pins:4: this is not a key");
    cr_assert(ng_pins_check("pins", "host:1", &keys[1], true, &error) &&
              ng_pins_check("pins", "host:1", &keys[1], false, &error));
    cr_assert_not(ng_pins_check("pins", "host:10", &keys[0], false, &error));
}

static ng_client_state try_password(ng_server *host, const char *password, ng_time *now)
{
    const ng_address_text address = ng_address_format(ng_server_address(host));
    ng_client *client_key = ng_client_create(
        &(ng_client_desc){{address.text, .credentials.password = ng_password_from(ng_text_of(password))}},
        *now);
    while (ng_client_state_of(client_key) < NG_CLIENT_PLAYING) {
        ng_network_set_time(*now += NG_MILLISECOND);
        ng_client_receive(client_key, *now);
        ng_client_present(client_key);
        ng_server_update(host, *now);
    }
    const ng_client_state state = ng_client_state_of(client_key);
    ng_client_destroy(client_key);
    return state;
}

Test(secure_channel, an_address_gets_five_guesses_in_any_minute)
{
    ng_error error;
    ng_time now = NG_SECOND;
    ng_network_start(now);
    ng_level *level = ng_level_load((ng_level_files){0}, NULL, &error);
    ng_server *host =
        ng_server_create(&(ng_server_desc){level, .password = ng_password_from(ng_text_of("right"))}, &error);
    for (int guess = 0; guess < 5; guess++, now += 10 * NG_SECOND)
        cr_assert_eq(try_password(host, "wrong", &now), NG_CLIENT_FAILED);
    cr_assert_eq(try_password(host, "right", &now), NG_CLIENT_FAILED);
    now += 11 * NG_SECOND; // the first guess is over a minute old
    cr_assert_eq(try_password(host, "right", &now), NG_CLIENT_PLAYING);
    cr_assert_eq(try_password(host, "wrong", &now), NG_CLIENT_FAILED);
    cr_assert_eq(try_password(host, "right", &now), NG_CLIENT_FAILED);
    ng_server_destroy(host);
    ng_level_destroy(level);
    ng_network_stop();
}
