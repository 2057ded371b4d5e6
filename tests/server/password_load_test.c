// Many password exchanges at once, on a simulated network.
#include "shared/transport/key_files.h"
#include "tests/support/levels.h"
#include "tests/support/rig.h"
#include "tools/lagsim/network.h"

SUITE(password_load);

/// A bot runs all its players in one frame, so their offers arrive together, and so do the repeats.
Test(password_load, as_many_as_the_server_takes_get_in_when_they_connect_at_once)
{
    ng_error error;
    ng_time now = NG_SECOND;
    ng_network_start(now);
    ng_level *level = floor_level();
    const ng_key password = ng_password_from(ng_text_of("edit"));
    ng_server *server = ng_server_create(&(ng_server_desc){level, .password = password}, &error);
    const ng_address_text address = ng_address_format(ng_server_address(server));
    ng_client *clients[NG_DEFAULT_MAX_PLAYERS];
    for (size_t i = 0; i < NG_COUNT(clients); i++)
        clients[i] = ng_client_create(
            &(ng_client_desc){{address.text, .seed = i, .credentials.password = password}}, now);
    for (size_t playing = 0; playing < NG_COUNT(clients);) {
        ng_network_set_time(now += 20 * NG_MILLISECOND);
        playing = 0;
        for (size_t i = 0; i < NG_COUNT(clients); i++) {
            ng_client_receive(clients[i], now);
            ng_client_present(clients[i]);
            CHECK(ng_client_state_of(clients[i]) <= NG_CLIENT_PLAYING, "%s",
                  ng_client_error(clients[i])->message);
            playing += ng_client_state_of(clients[i]) == NG_CLIENT_PLAYING;
        }
        ng_server_update(server, now);
    }
    cr_assert_eq(ng_server_statistics(server).joins, NG_COUNT(clients));
    for (size_t i = 0; i < NG_COUNT(clients); i++)
        ng_client_destroy(clients[i]);
    ng_server_destroy(server);
    ng_level_destroy(level);
    ng_network_stop();
}
