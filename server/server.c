#include "server/client_streams.h"
#include "server/commands.h"
#include "server/histories.h"
#include "server/saving.h"
#include "server/sessions.h"
#include "server/snapshots.h"
#include "shared/map/level_codec.h"
#include "shared/map/scatter.h"

#include <inttypes.h>

#define BUSY_WAIT_MS 2
#define IDLE_WAIT_MS 100
#define EMPTY_WAIT_MS 1000
#define REST_FOR_A_PLAYER (NG_MILLISECOND / 40)
#define LONGEST_REST (8 * NG_MILLISECOND)
#define DROP_REPORT_INTERVAL (60 * NG_SECOND)

static void take_contents(ng_server *server, const ng_contents *contents)
{
    server->counters = contents->counters;
    NG_EACH (const ng_member, member, contents->members)
        *(ng_member *)ng_table_put(&server->members, member->number) = *member;
    ng_bans_copy(&server->bans, &contents->bans);
    NG_EACH (const ng_prop, prop, contents->props)
        ng_server_run(server, 0, &(ng_command){.action = ng_spawn_action(prop)});
    ng_histories_load(server, &contents->histories);
}

ng_server *ng_server_create(const ng_server_desc *desc, ng_error *error)
{
    ng_server *server = ng_alloc(1, sizeof(*server));
    const ng_key seed = ng_key_is_set(&desc->key_seed) ? desc->key_seed : ng_key_random();
    *server = (ng_server){.desc = *desc,
                          .keys = ng_key_pair_from(&seed),
                          .members = NG_TABLE_OF(ng_member),
                          .callers = NG_TABLE_OF(ng_caller),
                          .stats.run = (uint32_t)ng_secret_number()};
    if (desc->max_players == 0)
        server->desc.max_players = NG_DEFAULT_MAX_PLAYERS;
    ng_address address = {.port = desc->port};
    if (!ng_address_parse(desc->bind != NULL ? desc->bind : "127.0.0.1", false, &address, error) ||
        (server->endpoint = ng_endpoint_open(address, server->desc.max_players + NG_SPARE_PEERS, error)) ==
            NULL) {
        free(server);
        return NULL;
    }
    // Only a watcher sees the ghost between the commands of an upload.
    server->result.leaves_ghost = desc->watchers[0].stepped == NULL && desc->watchers[1].stepped == NULL;
    server->world = ng_world_create(desc->level);
    server->level_bytes = ng_level_encode(desc->level);
    server->level_digest = ng_level_digest(server->level_bytes.items, server->level_bytes.count);
    ng_contents fresh = desc->contents == NULL ? ng_contents_of_level(desc->level) : (ng_contents){0};
    take_contents(server, desc->contents != NULL ? desc->contents : &fresh);
    ng_contents_free(&fresh);
    ng_saving_start(server); // only now, since the store has all that already
    return server;
}

void ng_server_destroy(ng_server *server)
{
    if (server == NULL)
        return;
    ng_saving_finish(server);
    NG_EACH (ng_session *, session, server->sessions)
        ng_session_free(server, *session);
    ng_endpoint_close(server->endpoint);
    ng_world_destroy(server->world);
    ng_table_free(&server->members);
    ng_table_free(&server->callers);
    free(server->bans.items);
    free(server->sessions.items);
    free(server->level_bytes.items);
    free(server->log.bytes.items);
    ng_interest_free(&server->interest);
    ng_step_result_free(&server->result);
    free(server);
}

static void report_drops(ng_server *server)
{
    const ng_server_stats stats = ng_server_statistics(server);
    const uint64_t drops = stats.malformed + stats.replayed + stats.excess;
    if (drops == server->reported_drops ||
        (server->reported_drops > 0 && server->now - server->drops_reported_at < DROP_REPORT_INTERVAL))
        return;
    server->reported_drops = drops;
    server->drops_reported_at = server->now;
    ng_log_line(server->desc.log, NG_WARNING,
                "packets dropped so far: %" PRIu64 " malformed, %" PRIu64 " replayed, %" PRIu64
                " over a client's rate",
                stats.malformed, stats.replayed, stats.excess);
}

static void send_all(ng_server *server)
{
    ng_baseline_advance(server->baseline, server->world, ng_log_end(&server->log));
    size_t history_budget = NG_HISTORY_SLICE;
    NG_EACH (ng_session *, session, server->sessions) {
        if (ng_client_streams_prepare(server, *session, &history_budget)) {
            ng_client_streams_send(server, *session);
            ng_snapshots_send(server, *session);
        }
    }
    ng_endpoint_flush(server->endpoint);
}

void ng_server_update(ng_server *server, ng_time now)
{
    const ng_time began = ng_server_clock(server);
    server->now = now;
    ng_overload_update(&server->overload, now, server->desc.log);
    ng_sessions_receive(server);
    ng_sessions_drop_lost(server);
    ng_saving_update(server);
    const ng_time received = ng_server_clock(server);
    send_all(server);
    ng_client_streams_trim_log(server);
    report_drops(server);
    const ng_time ended = ng_server_clock(server);
    server->overload.for_players += ended - received;
    server->overload.busy += ended - began;
}

ng_time ng_server_rest(const ng_server *server)
{
    const ng_time rest = (ng_time)server->sessions.count * REST_FOR_A_PLAYER;
    return rest < LONGEST_REST ? rest : LONGEST_REST;
}

int ng_server_socket(const ng_server *server)
{
    return ng_endpoint_descriptor(server->endpoint);
}

bool ng_server_has_news(const ng_server *server)
{
    NG_EACH (ng_session *const, session, server->sessions)
        if ((*session)->player != 0 && ng_snapshots_are_owed(server, *session))
            return true;
    return ng_saving_is_busy(server);
}

int ng_server_timeout_ms(const ng_server *server)
{
    if (ng_server_has_news(server))
        return BUSY_WAIT_MS;
    return ng_server_is_quiet(server) ? EMPTY_WAIT_MS : IDLE_WAIT_MS;
}

void ng_server_stop_commands(ng_server *server)
{
    server->closing = true;
}

void ng_server_spawn(ng_server *server, ng_initial_prop initial_prop)
{
    const ng_prop prop = ng_prop_from_initial(initial_prop, (ng_id){0, ++server->counters.host_serial});
    ng_server_run(server, 0, &(ng_command){.action = ng_spawn_action(&prop)});
}

void ng_server_scatter(ng_server *server, size_t count)
{
    ng_scatter scatter = ng_scatter_begin(server->desc.level);
    for (size_t i = 0; i < count && server->world->props.count < NG_MAX_PROPS; i++)
        ng_server_spawn(server, ng_scatter_next(&scatter));
}

void ng_server_disconnect_all(ng_server *server)
{
    server->closing = true;
    while (server->sessions.count > 0)
        ng_session_disconnect(server, server->sessions.items[0], NG_DISCONNECT_SHUTDOWN,
                              "was told of the shutdown");
}

bool ng_server_is_quiet(const ng_server *server)
{
    return ng_endpoint_is_quiet(server->endpoint);
}

ng_address ng_server_address(const ng_server *server)
{
    return ng_endpoint_address(server->endpoint);
}

ng_key ng_server_key(const ng_server *server)
{
    return server->keys.public_key;
}

const ng_world *ng_server_world(const ng_server *server)
{
    return server->world;
}

ng_server_stats ng_server_statistics(const ng_server *server)
{
    ng_server_stats stats = server->stats;
    const ng_traffic traffic = ng_endpoint_traffic(server->endpoint);
    stats.malformed += traffic.noise;
    stats.bytes_in = traffic.bytes_in;
    stats.bytes_out = traffic.bytes_out;
    stats.datagrams_in = traffic.datagrams_in;
    stats.datagrams_out = traffic.datagrams_out;
    stats.slowdown = server->overload.overload + 1;
    stats.load = server->overload.load;
    stats.log_bytes = server->log.bytes.count;
    return stats;
}
