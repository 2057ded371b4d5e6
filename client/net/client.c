#include "client/net/client.h"

#include "client/net/map_cache.h"
#include "client/net/rejoin_message.h"
#include "client/net/uplink.h"
#include "shared/library/client/session_client.h"

struct ng_client {
    ng_connection connection;
    ng_map_cache map_cache;
    ng_session_client *session_client;
    ng_client_session *session; // its own
    ng_time now;
    ng_sentence last_rejoin;
};

static void send_bytes(void *connection, const void *bytes, size_t size)
{
    ng_datagram datagram;
    ng_datagram_fill(&datagram, bytes, size);
    ng_connection_uplink(connection).send(connection, &datagram);
}

static bool can_send(void *connection)
{
    return ng_connection_can_send(connection);
}

ng_client *ng_client_create(const ng_client_desc *desc, ng_time now)
{
    ng_client *client = ng_alloc(1, sizeof(*client));
    client->map_cache.uses_disk = desc->connection.caches_maps;
    client->now = now;
    ng_connection_open(&client->connection, &desc->connection, now);
    ng_client_session_desc session = {.hello = desc->hello,
                                      .uplink = ng_connection_uplink(&client->connection),
                                      .levels = ng_map_cache_levels(&client->map_cache),
                                      .watcher = desc->watcher,
                                      .no_predict = desc->no_predict,
                                      .first_tick = desc->first_tick};
    session.hello.session = ng_secret_number();
    const ng_client_setup setup = {session, session.uplink.send_hello, can_send};
    ng_session_client_create(
        &(ng_session_client_desc){.send = send_bytes, .context = &client->connection, .setup = &setup},
        ng_time_to_seconds(now), &client->session_client, NULL);
    client->session = ng_session_client_session(client->session_client);
    return client;
}

void ng_client_destroy(ng_client *client)
{
    if (client == NULL)
        return;
    ng_session_client_destroy(client->session_client);
    ng_connection_close(&client->connection);
    ng_map_cache_free(&client->map_cache);
    free(client);
}

ng_client_state ng_client_state_of(const ng_client *client)
{
    switch (client->connection.state) {
    case NG_CONNECTION_CONNECTING:
        return NG_CLIENT_CONNECTING;
    case NG_CONNECTION_OPEN:
        return ng_client_session_has_world(client->session) ? NG_CLIENT_PLAYING : NG_CLIENT_LOADING;
    case NG_CONNECTION_CLOSING:
        return NG_CLIENT_LEAVING;
    case NG_CONNECTION_CLOSED:
        return NG_CLIENT_LEFT;
    default:
        return NG_CLIENT_FAILED;
    }
}

const ng_error *ng_client_error(const ng_client *client)
{
    return &client->connection.error;
}

ng_client_stats ng_client_statistics(const ng_client *client)
{
    const ng_connection *connection = &client->connection;
    ng_client_stats stats = ng_client_session_statistics(client->session);
    stats.bytes_up = connection->relay.link.up.bytes;
    stats.bytes_down = connection->relay.link.down.bytes;
    stats.longest_queue = connection->relay.link.longest_wait;
    stats.malformed = ng_connection_malformed(connection);
    stats.is_refused = connection->is_refused;
    stats.last_rejoin = stats.rejoins > 0 ? client->last_rejoin.text : NULL;
    return stats;
}

const ng_connection *ng_client_connection(const ng_client *client)
{
    return &client->connection;
}

ng_link *ng_client_link(ng_client *client)
{
    return &client->connection.relay.link;
}

ng_relay *ng_client_relay(ng_client *client)
{
    return &client->connection.relay;
}

ng_client_session *ng_client_session_of(const ng_client *client)
{
    return client->session;
}

static bool take_datagram(void *context, const uint8_t *bytes, size_t size)
{
    ng_client *client = context;
    return ng_session_client_receive(client->session_client, bytes, size, ng_time_to_seconds(client->now)) ==
           NG_OK;
}

static void update_session(ng_client *client)
{
    const ng_rejoin *rejoin = ng_client_session_last_rejoin(client->session);
    const uint32_t rejoins = rejoin->number;
    if (!ng_client_session_update(client->session, client->now))
        ng_connection_fail(&client->connection, "sent a world that makes no sense");
    if (rejoin->number != rejoins)
        client->last_rejoin = ng_rejoin_message(rejoin);
    if (client->connection.lost_session)
        ng_client_session_rejoin(client->session, ng_secret_number());
    client->connection.lost_session = false;
}

void ng_client_receive(ng_client *client, ng_time now)
{
    client->now = now;
    ng_connection_receive(&client->connection, now, take_datagram, client);
    if (client->connection.state == NG_CONNECTION_OPEN)
        update_session(client);
    if (client->connection.state == NG_CONNECTION_FAILED)
        ng_client_session_stop(client->session);
}

void ng_client_present(ng_client *client)
{
    if (ng_connection_needs_hello(&client->connection))
        ng_client_session_repeat_hello(client->session);
    if (client->connection.state == NG_CONNECTION_OPEN)
        ng_session_client_update(client->session_client, ng_time_to_seconds(client->now));
}

void ng_client_change_password(ng_client *client, const ng_key *password)
{
    ng_client_login *login = &client->connection.login;
    login->password = *password;
    if (login->trust == NG_SERVER_UNTESTED) // or it would wait for a proof that it has not asked for
        login->trust = NG_SERVER_OPEN;
}

void ng_client_leave(ng_client *client)
{
    ng_connection_leave(&client->connection, client->now);
}
