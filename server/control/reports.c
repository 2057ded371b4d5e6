#include "server/control/reports.h"

#include "server/saving.h"

#include <inttypes.h>
#include <sodium.h>

static const char *saving_word(ng_save_state state)
{
    if (state == NG_SAVE_OFF || state == NG_SAVE_DONE)
        return state == NG_SAVE_OFF ? "off" : "saved";
    return ng_save_trouble_text(state) != NULL ? "failed" : "saving";
}

static size_t count_viewers(const ng_world *world)
{
    size_t count = 0;
    for (size_t i = 0; i < world->players.count; i++)
        count += ng_world_player_at(world, i)->status.is_viewer != 0;
    return count;
}

json_t *ng_report_status(const ng_server *server, const char *world, ng_time uptime)
{
    const ng_save_state state = ng_saving_state(server, NULL);
    const ng_server_stats stats = ng_server_statistics(server);
    char hash[17];
    snprintf(hash, sizeof(hash), "%016" PRIx64, server->world->hash);
    return json_pack(
        "{ss ss ss sb sI ss so? ss ss? sI sI sI sI ss sI sI}", "version", NG_VERSION, "address",
        ng_address_format(ng_server_address(server)).text, "key",
        ng_key_format(&server->keys.public_key).text, "password", ng_key_is_set(&server->desc.password),
        "uptime_seconds", (json_int_t)(uptime / NG_SECOND), "map", server->world->level->title.text, "world",
        world != NULL ? ng_json_text(world) : NULL, "saving", saving_word(state), "saving_trouble",
        ng_save_trouble_text(state), "players", (json_int_t)server->world->players.count, "viewers",
        (json_int_t)count_viewers(server->world), "max_players", (json_int_t)server->desc.max_players,
        "props", (json_int_t)server->world->props.count, "world_hash", hash, "busy_percent",
        (json_int_t)(100 * stats.load), "slowdown", (json_int_t)stats.slowdown);
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

/// The caller frees them.
static uint64_t *sorted_keys(const ng_table *table)
{
    uint64_t *keys = ng_alloc(table->count, sizeof(*keys));
    for (size_t i = 0; i < table->count; i++)
        keys[i] = table->keys[i];
    qsort(keys, table->count, sizeof(*keys), compare_numbers);
    return keys;
}

static json_t *present_json(const ng_server *server, uint32_t number)
{
    const ng_player *player = ng_world_player(server->world, number);
    const ng_session *session = ng_server_session(server, number);
    return json_pack("{sI ss ss ss sI sI sI}", "number", (json_int_t)number, "name", player->name.text,
                     "role", player->status.is_viewer ? "viewer" : "editor", "address",
                     ng_address_format(ng_peer_address(session->peer)).text, "ping_ms",
                     (json_int_t)(session->trip.smooth / NG_MILLISECOND), "connected_seconds",
                     (json_int_t)((server->now - session->joined_at) / NG_SECOND), "silent_seconds",
                     (json_int_t)((server->now - session->heard_at) / NG_SECOND));
}

json_t *ng_report_players(const ng_server *server)
{
    json_t *present = json_array();
    json_t *absent = json_array();
    uint64_t *numbers = sorted_keys(&server->world->players);
    for (size_t i = 0; i < server->world->players.count; i++)
        json_array_append_new(present, present_json(server, (uint32_t)numbers[i]));
    free(numbers);
    numbers = sorted_keys(&server->members);
    for (size_t i = 0; i < server->members.count; i++) {
        const ng_member *member = ng_table_find(&server->members, numbers[i]);
        if (ng_world_player(server->world, member->number) == NULL)
            json_array_append_new(absent, json_pack("{sI ss}", "number", (json_int_t)member->number, "name",
                                                    member->name.text));
    }
    free(numbers);
    return json_pack("{so so}", "players", present, "absent", absent);
}

json_t *ng_report_ban(const ng_ban *ban)
{
    return json_pack("{ss? ss?}", "name", ban->name.text[0] != '\0' ? ban->name.text : NULL, "address",
                     ban->host != 0 ? ng_address_format_host(ban->host).text : NULL);
}

json_t *ng_report_bans(const ng_server *server)
{
    json_t *bans = json_array();
    NG_EACH (const ng_ban, ban, server->bans)
        json_array_append_new(bans, ng_report_ban(ban));
    return json_pack("{so}", "bans", bans);
}

static json_t *round_trips_json(const ng_server *server)
{
    json_t *samples = json_array();
    NG_EACH (ng_session *const, session, server->sessions)
        if ((*session)->player != 0)
            json_array_append_new(
                samples, json_pack("{s{ss} so}", "labels", "player",
                                   ng_world_player(server->world, (*session)->player)->name.text, "value",
                                   ng_json_number(ng_time_to_seconds((*session)->trip.smooth))));
    return samples;
}

static void add_metric(json_t *metrics, const char *name, const char *help, json_t *samples)
{
    const bool is_counter = ng_text_contains(ng_text_of(name), "_total");
    json_array_append_new(metrics,
                          json_pack("{ss+ ss ss so}", "name", "netgizmo_", name, "type",
                                    is_counter ? "counter" : "gauge", "help", help, "samples", samples));
}

json_t *ng_report_metrics(const ng_server *server, ng_time uptime)
{
    const ng_server_stats stats = ng_server_statistics(server);
    const struct {
        const char *name, *help;
        uint64_t value;
    } plain[] = {
        {"uptime_seconds", "Since the server started.", (uint64_t)(uptime / NG_SECOND)},
        {"players", "Who are here, viewers included.", server->world->players.count},
        {"viewers", "Players who may only look.", count_viewers(server->world)},
        {"props", "In the world.", server->world->props.count},
        {"busy_percent", "Of one core, in the last half second.", (uint64_t)(100 * stats.load)},
        {"slowdown", "1, or how many times an overloaded server has slowed everyone.", stats.slowdown},
        {"commands_total", "Of players, that have been run.", stats.commands},
        {"joins_total", "Sessions that have begun.", stats.joins},
        {"refused_total", "Connections that were turned away.", stats.refused},
        {"malformed_packets_total", "Dropped as noise, damage or forgery.", stats.malformed},
        {"replayed_packets_total", "Dropped as copies of earlier ones.", stats.replayed},
        {"excess_packets_total", "Dropped for being over their client's rate.", stats.excess},
        {"received_bytes_total", "Of UDP payload.", stats.bytes_in},
        {"sent_bytes_total", "Of UDP payload.", stats.bytes_out},
        {"unacknowledged_event_bytes", "That the slowest client has yet to get.", stats.log_bytes},
        {"save_pending", "1 while some change is not on the disk.",
         server->revision != server->saved.revision},
        {"save_failing", "1 while the world file cannot be written.", server->saved.trouble != NG_SAVE_OFF},
        {"commits_total", "To the world file.", server->saved.commits},
        {"commit_failures_total", "Attempts to commit that failed.", server->saved.failures},
    };
    json_t *metrics = json_array();
    for (size_t i = 0; i < NG_COUNT(plain); i++)
        add_metric(metrics, plain[i].name, plain[i].help,
                   json_pack("[{s{} sI}]", "labels", "value", (json_int_t)plain[i].value));
    add_metric(metrics, "player_round_trip_seconds", "Smoothed, for each player.", round_trips_json(server));
    return json_pack("{so}", "metrics", metrics);
}

static json_t *base64_json(const ng_bytes *bytes)
{
    const size_t size = sodium_base64_encoded_len(bytes->count, sodium_base64_VARIANT_ORIGINAL);
    char *text = ng_alloc(size, 1);
    if (bytes->count > 0)
        sodium_bin2base64(text, size, bytes->items, bytes->count, sodium_base64_VARIANT_ORIGINAL);
    json_t *value = json_stringn_nocheck(text, size - 1);
    free(text);
    return value;
}

json_t *ng_report_world(const ng_server *server)
{
    const ng_bytes events = ng_world_write_events(server->world);
    json_t *world = json_pack("{si so so}", "protocol", NG_PROTOCOL_VERSION, "level",
                              base64_json(&server->level_bytes), "events", base64_json(&events));
    free(events.items);
    return world;
}
