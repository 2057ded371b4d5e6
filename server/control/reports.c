#include "server/control/reports.h"

#include <inttypes.h>
#include <sodium.h>

static const char *saving_word(ng_save_state state)
{
    if (state == NG_SAVE_OFF || state == NG_SAVE_DONE)
        return state == NG_SAVE_OFF ? "off" : "saved";
    return ng_save_trouble_text(state) != NULL ? "failed" : "saving";
}

size_t ng_count_viewers(const ng_world *world)
{
    size_t count = 0;
    for (size_t i = 0; i < world->players.count; i++)
        count += ng_world_player_at(world, i)->status.is_viewer != 0;
    return count;
}

json_t *ng_report_status(ng_server *server, const char *world, ng_time uptime)
{
    const ng_server_parts parts = ng_server_parts_of(server);
    const ng_world *live = ng_server_world(server);
    const ng_key key = ng_server_key(server);
    const ng_save_state state = ng_saving_status(parts.saving).state;
    const ng_server_stats stats = ng_server_statistics(server);
    char hash[17];
    snprintf(hash, sizeof(hash), "%016" PRIx64, live->hash);
    return json_pack("{ss ss ss sb sI ss so? ss ss? sI sI sI sI ss sI sI}", "version", NG_VERSION, "address",
                     ng_address_format(ng_server_address(server)).text, "key", ng_key_format(&key).text,
                     "password", ng_admission_needs_password(parts.admission), "uptime_seconds",
                     (json_int_t)(uptime / NG_SECOND), "map", live->level->title.text, "world",
                     world != NULL ? ng_json_text(world) : NULL, "saving", saving_word(state),
                     "saving_trouble", ng_save_trouble_text(state), "players",
                     (json_int_t)live->players.count, "viewers", (json_int_t)ng_count_viewers(live),
                     "max_players", (json_int_t)parts.admission->rules.max_players, "props",
                     (json_int_t)ng_world_prop_count(live), "world_hash", hash, "busy_percent",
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

static json_t *present_json(const ng_sessions *sessions, const ng_player *player, ng_time now)
{
    ng_session_info session;
    ng_sessions_find(sessions, player->number, &session);
    const ng_downlink *downlink = ng_remote_client_downlink(session.client);
    return json_pack("{sI ss ss ss sI sI sI}", "number", (json_int_t)player->number, "name",
                     player->name.text, "role", player->status.is_viewer ? "viewer" : "editor", "address",
                     ng_address_format(session.address).text, "ping_ms",
                     (json_int_t)(downlink->trip.smooth / NG_MILLISECOND), "connected_seconds",
                     (json_int_t)((now - session.joined_at) / NG_SECOND), "silent_seconds",
                     (json_int_t)((now - downlink->heard_at) / NG_SECOND));
}

json_t *ng_report_players(ng_server *server)
{
    const ng_server_parts parts = ng_server_parts_of(server);
    const ng_world *world = ng_server_world(server);
    const ng_time now = ng_server_statistics(server).now;
    json_t *present = json_array();
    json_t *absent = json_array();
    uint64_t *numbers = sorted_keys(&world->players);
    for (size_t i = 0; i < world->players.count; i++)
        json_array_append_new(
            present, present_json(parts.sessions, ng_world_player(world, (uint32_t)numbers[i]), now));
    free(numbers);
    numbers = sorted_keys(&parts.roster->members);
    for (size_t i = 0; i < parts.roster->members.count; i++) {
        const ng_member *member = ng_table_find(&parts.roster->members, numbers[i]);
        if (ng_world_player(world, member->number) == NULL)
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

json_t *ng_report_bans(ng_server *server)
{
    const ng_bans *all = &ng_server_parts_of(server).admission->bans;
    json_t *bans = json_array();
    NG_EACH (const ng_ban, ban, *all)
        json_array_append_new(bans, ng_report_ban(ban));
    return json_pack("{so}", "bans", bans);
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

json_t *ng_report_world(ng_server *server)
{
    const ng_bytes events = ng_world_write_events(ng_server_world(server));
    json_t *world =
        json_pack("{si so so}", "protocol", NG_PROTOCOL_VERSION, "level",
                  base64_json(ng_server_parts_of(server).level_bytes), "events", base64_json(&events));
    free(events.items);
    return world;
}

static json_t *report_conflict(const ng_conflict *conflict)
{
    char *message = ng_conflict_describe(conflict);
    json_t *report =
        json_pack("{ss so ss ss? ss? ss? ss? ss}", "what", conflict->what.text, "position",
                  ng_json_vector(ng_point_vector(conflict->where)), "part", conflict->part, "name",
                  conflict->name, "ours", conflict->ours, "file", conflict->theirs, "player",
                  conflict->player != 0 ? conflict->player_name.text : NULL, "message", message);
    free(message);
    return report;
}

json_t *ng_report_reload(const ng_hosting *hosting, bool is_merged, const ng_carried *carried)
{
    const ng_level *level = ng_server_world(hosting->server)->level;
    ng_error message = ng_reload_summary(carried, level);
    if (!is_merged)
        ng_fail(&message, "%s has not changed", level->title.text);
    json_t *conflicts = json_array();
    NG_EACH (const ng_conflict, conflict, carried->conflicts)
        json_array_append_new(conflicts, report_conflict(conflict));
    return json_pack(
        "{so sb so ss? sI so sb}", "file", ng_json_text(hosting->map), "merged", is_merged, "conflicts",
        conflicts, "checkpoint", carried->conflicts.count > 0 ? carried->checkpoint.text : NULL, "in_walls",
        (json_int_t)carried->in_walls.count, "message", ng_json_text(message.message), "complete", true);
}
