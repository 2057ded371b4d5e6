#include "server/control/metrics.h"

#include "server/control/reports.h"
#include "shared/os/logging.h"

static json_t *round_trips_json(const ng_sessions *sessions, const ng_world *world)
{
    json_t *samples = json_array();
    for (size_t i = 0; i < world->players.count; i++) {
        const ng_player *player = ng_world_player_at(world, i);
        ng_session_info session;
        ng_sessions_find(sessions, player->number, &session);
        const ng_time trip = ng_remote_client_downlink(session.client)->trip.smooth;
        json_array_append_new(samples, json_pack("{s{ss} so}", "labels", "player", player->name.text, "value",
                                                 ng_json_number(ng_time_to_seconds(trip))));
    }
    return samples;
}

static void add_metric(json_t *metrics, const char *name, const char *help, json_t *samples)
{
    const bool is_counter = ng_text_contains(ng_text_of(name), "_total");
    json_array_append_new(metrics,
                          json_pack("{ss+ ss ss so}", "name", "netgizmo_", name, "type",
                                    is_counter ? "counter" : "gauge", "help", help, "samples", samples));
}

json_t *ng_metrics_of_server(ng_server *server, ng_time uptime)
{
    const ng_server_stats stats = ng_server_statistics(server);
    const ng_server_parts parts = ng_server_parts_of(server);
    const ng_world *world = ng_server_world(server);
    const ng_save_progress *saved = &parts.saving->progress;
    const struct {
        const char *name, *help;
        uint64_t value;
    } plain[] = {
        {"uptime_seconds", "Since the server started.", (uint64_t)(uptime / NG_SECOND)},
        {"players", "Who are here, viewers included.", world->players.count},
        {"viewers", "Players who may only look.", ng_count_viewers(world)},
        {"props", "In the world.", ng_world_prop_count(world)},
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
         parts.saving->revision != saved->revision},
        {"save_failing", "1 while the world file cannot be written.", saved->trouble != NG_SAVE_OFF},
        {"commits_total", "To the world file.", saved->commits},
        {"commit_failures_total", "Attempts to commit that failed.", saved->failures},
    };
    json_t *metrics = json_array();
    for (size_t i = 0; i < NG_COUNT(plain); i++)
        add_metric(metrics, plain[i].name, plain[i].help,
                   json_pack("[{s{} sI}]", "labels", "value", (json_int_t)plain[i].value));

    return json_pack("{so}", "metrics", metrics);
}

json_t *ng_metrics_with_players(ng_server *server, ng_time uptime)
{
    json_t *metrics = ng_metrics_of_server(server, uptime);
    add_metric(json_object_get(metrics, "metrics"), "player_round_trip_seconds", "Smoothed, for each player.",
               round_trips_json(ng_server_parts_of(server).sessions, ng_server_world(server)));
    return metrics;
}

static const char *text_of(const json_t *value)
{
    return json_is_string(value) ? json_string_value(value) : "";
}

static void write_sample(const char *name, const json_t *sample, ng_buffer *text)
{
    const char *label = NULL;
    const json_t *value = NULL;
    json_t *labels = json_object_get(sample, "labels");
    char separator = '{';
    ng_buffer_print(text, "%s", name);
    json_object_foreach (labels, label, value) {
        ng_buffer_print(text, "%c%s=%s", separator, label, ng_quote(text_of(value)).text);
        separator = ',';
    }
    ng_buffer_print(text, "%s ", json_object_size(labels) > 0 ? "}" : "");
    ng_buffer_add_numbers(text, &(double){json_number_value(json_object_get(sample, "value"))}, 1, 6);
    ng_buffer_print(text, "\n");
}

void ng_metrics_write(const json_t *metrics, ng_buffer *text)
{
    size_t i = 0;
    const json_t *metric = NULL;
    json_array_foreach (json_object_get(metrics, "metrics"), i, metric) {
        const char *name = text_of(json_object_get(metric, "name"));
        const json_t *samples = json_object_get(metric, "samples");
        ng_buffer_print(text, "# HELP %s %s\n# TYPE %s %s\n", name, text_of(json_object_get(metric, "help")),
                        name, text_of(json_object_get(metric, "type")));
        for (size_t k = 0; k < json_array_size(samples); k++)
            write_sample(name, json_array_get(samples, k), text);
    }
}
