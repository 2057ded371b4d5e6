#include "server/server.h"

#include "server/admission/overload.h"
#include "server/histories.h"
#include "shared/map/level_codec.h"
#include "shared/map/scatter.h"
#include "shared/os/compression.h"
#include "shared/os/logging.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#define BUSY_WAIT_MS 2
#define IDLE_WAIT_MS 100
#define EMPTY_WAIT_MS 1000
#define REST_FOR_A_PLAYER (NG_MILLISECOND / 40)
#define LONGEST_REST (8 * NG_MILLISECOND)
#define DROP_REPORT_INTERVAL (60 * NG_SECOND)

/// So that chat cannot fill the disk through the log.
#define CHAT_LINES ((ng_rate){.per_second = 1, .burst = 300})

struct ng_server {
    ng_server_desc desc;
    ng_endpoint *endpoint;
    ng_key_pair keys;
    uint32_t run;
    ng_bytes level_bytes;
    ng_session_server *session_server;
    ng_replicator *replicator; // its own
    ng_roster roster;
    ng_admission admission;
    ng_sessions *sessions;
    ng_saving saving;
    ng_checkpoint_requests *checkpoint_requests;
    const ng_contents *reloaded; // while they are put in the world; the file has them already
    ng_bucket chat_lines;
    ng_overload overload;
    uint64_t reported_drops;
    ng_time drops_reported_at, now;
};

static bool has_edited(const ng_step_result *result)
{
    NG_EACH (const ng_change, change, result->changes)
        if (!ng_prop_equal(&change->before, &change->after))
            return true;
    return false;
}

static void note_editor(ng_server *server, const ng_player *editor)
{
    uint32_t forgotten = 0;
    const ng_member *member = ng_roster_note_edit(&server->roster, editor, &forgotten);
    if (forgotten != 0)
        ng_saving_note_member(&server->saving, &(ng_member){.number = forgotten});
    ng_saving_note_member(&server->saving, member);
}

static void log_chat(ng_server *server, const ng_step_result *result)
{
    NG_EACH (const ng_event, event, result->events)
        if (event->type == NG_EVENT_POST && event->post.type == NG_POST_SAY &&
            ng_bucket_take(&server->chat_lines, CHAT_LINES, server->now))
            ng_log_line(server->desc.log, NG_INFO, "%s says: %.*s", ng_quote(event->post.name.text).text,
                        (int)event->post.text.length, event->post.text.start);
}

static void save_step(ng_server *server, const ng_step_result *result)
{
    if (has_edited(result)) {
        ng_saving_note_edit(&server->saving, result);
        if (result->player != 0)
            note_editor(server, ng_world_player(result->world, result->player));
    }
    if (result->history_touches.count > 0)
        ng_saving_note_histories(&server->saving, result);
}

/// Passes each command's result on to the store, the roster and the watchers.
static uint64_t take_step(void *context, const ng_step_result *result)
{
    ng_server *server = context;
    const uint64_t revision = server->saving.revision;
    if (server->reloaded == NULL)
        save_step(server, result);
    if (ng_actions[result->command->action.type]->posts) {
        log_chat(server, result);
        ng_checkpoint_requests_take(server->checkpoint_requests, result);
    }
    const ng_server_watcher *watchers = server->desc.watchers;
    for (size_t i = 0; i < NG_COUNT(server->desc.watchers); i++)
        if (watchers[i].stepped != NULL)
            watchers[i].stepped(watchers[i].context, result, server->now);
    return server->saving.revision != revision ? server->saving.revision : 0;
}

static void create_session_server(ng_server *server)
{
    const ng_server_desc *own = &server->desc;
    server->level_bytes = ng_level_encode(own->level);
    ng_replicator_desc desc = {.level = own->level,
                               .level_bytes = server->level_bytes,
                               .run = server->run,
                               .first_count = own->first_count,

                               .context = server,
                               .stepped = take_step,
                               .steps_ghosts =
                                   own->watchers[0].stepped != NULL || own->watchers[1].stepped != NULL,
                               .work_clock = own->work_clock,
                               .expand = ng_zlib_expand};
    const ng_key digest = ng_level_digest(server->level_bytes.items, server->level_bytes.count);
    memcpy(desc.level_digest, digest.bytes, NG_DIGEST_SIZE);
    ng_session_server_create(
        &(ng_session_server_desc){.send = ng_sessions_send, .setup = &(ng_server_setup){desc}},
        &server->session_server, NULL);
    server->replicator = ng_session_server_replicator(server->session_server);
}

static void fill_world(ng_server *server, const ng_contents *contents)
{
    NG_EACH (const ng_prop, prop, contents->props)
        ng_replicator_act(server->replicator, ng_spawn_action_from(prop, &contents->blobs));
    ng_histories_load(server->replicator, &contents->histories, &contents->blobs);
}

static void load_contents(ng_server *server, const ng_contents *contents)
{
    const ng_server_desc *desc = &server->desc;
    const ng_admission_rules rules = {desc->max_players,
                                      desc->max_per_address,
                                      {{desc->password, desc->viewer_password}},
                                      desc->is_open_to_viewers};
    server->admission = ng_admission_make(&rules, &contents->bans);
    server->roster = ng_roster_make(contents);
    fill_world(server, contents);
}

ng_server *ng_server_create(const ng_server_desc *desc, ng_error *error)
{
    const uint32_t max_players = desc->max_players != 0 ? desc->max_players : NG_DEFAULT_MAX_PLAYERS;
    ng_address address = {.port = desc->port};
    if (!ng_address_parse(desc->bind != NULL ? desc->bind : "127.0.0.1", false, &address, error))
        return NULL;
    ng_endpoint *endpoint = ng_endpoint_open(address, max_players + NG_SPARE_PEERS, error);
    if (endpoint == NULL)
        return NULL;

    ng_server *server = ng_alloc(1, sizeof(*server));
    const ng_key seed = ng_key_is_set(&desc->key_seed) ? desc->key_seed : ng_key_random();
    *server = (ng_server){.desc = *desc,
                          .endpoint = endpoint,
                          .keys = ng_key_pair_from(&seed),
                          .run = (uint32_t)ng_secret_number()};
    server->desc.max_players = max_players;
    create_session_server(server);
    ng_contents fresh = desc->contents == NULL ? ng_contents_of_level(desc->level) : (ng_contents){0};
    load_contents(server, desc->contents != NULL ? desc->contents : &fresh);
    ng_contents_free(&fresh);
    // Only now, since the store has the contents already.
    server->saving = ng_saving_make(&(ng_saving_desc){desc->store, ng_server_world(server), &server->roster,
                                                      &server->admission.bans, desc->logs_in_memory});
    server->sessions =
        ng_sessions_create(&(ng_sessions_desc){endpoint, &server->keys, &server->admission, &server->roster,
                                               server->session_server, desc->log, desc->owner, desc->assets});
    server->checkpoint_requests = ng_checkpoint_requests_create(
        &(ng_checkpoint_requests_desc){server->replicator, &server->saving, &server->roster, server->sessions,
                                       desc->editors_restore, desc->log});
    return server;
}

void ng_server_destroy(ng_server *server)
{
    if (server == NULL)
        return;
    ng_saving_finish(&server->saving);
    ng_checkpoint_requests_destroy(server->checkpoint_requests);
    ng_sessions_destroy(server->sessions);
    ng_endpoint_close(server->endpoint);
    ng_session_server_destroy(server->session_server);
    ng_roster_free(&server->roster);
    ng_admission_free(&server->admission);
    free(server->level_bytes.items);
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

static ng_time read_work_clock(const ng_server *server)
{
    return server->desc.work_clock != NULL ? server->desc.work_clock() : 0;
}

void ng_server_update(ng_server *server, ng_time now)
{
    const ng_time began = read_work_clock(server);
    const ng_time command_work = ng_replicator_statistics(server->replicator).work;
    server->now = now;
    ng_overload_update(&server->overload, now, server->desc.log);
    ng_session_server_begin(server->session_server, (ng_tick){now, server->overload.level + 1});
    ng_sessions_update(server->sessions, now);
    ng_checkpoint_requests_update(server->checkpoint_requests, now);
    ng_saving_update(&server->saving);
    const ng_time received = read_work_clock(server);
    ng_session_server_note_saving(server->session_server, ng_saving_status(&server->saving));
    ng_session_server_update(server->session_server, ng_time_to_seconds(now));
    ng_endpoint_flush(server->endpoint);
    report_drops(server);
    const ng_time ended = read_work_clock(server);
    server->overload.for_players +=
        ng_replicator_statistics(server->replicator).work - command_work + ended - received;
    server->overload.busy += ended - began;
}

ng_time ng_server_rest(const ng_server *server)
{
    const ng_time rest = (ng_time)ng_sessions_statistics(server->sessions).count * REST_FOR_A_PLAYER;
    return rest < LONGEST_REST ? rest : LONGEST_REST;
}

int ng_server_socket(const ng_server *server)
{
    return ng_endpoint_descriptor(server->endpoint);
}

bool ng_server_is_busy(const ng_server *server)
{
    const ng_save_status saving = ng_saving_status(&server->saving);
    return saving.state == NG_SAVE_UNDER_WAY ||
           ng_checkpoint_requests_are_busy(server->checkpoint_requests) ||
           ng_replicator_is_busy(server->replicator, saving);
}

int ng_server_timeout_ms(const ng_server *server)
{
    if (ng_server_is_busy(server))
        return BUSY_WAIT_MS;
    return ng_server_is_quiet(server) ? EMPTY_WAIT_MS : IDLE_WAIT_MS;
}

bool ng_server_open_to_network(ng_server *server, uint16_t *port, const ng_key *password, ng_error *error)
{
    assert(ng_key_is_set(password));
    if (!ng_endpoint_open_to_network(server->endpoint, port, error))
        return false;
    server->admission.rules.passwords.of[NG_ROLE_EDITOR] = *password;
    return true;
}

void ng_server_close_to_network(ng_server *server)
{
    ng_sessions_disconnect_network(server->sessions);
    ng_endpoint_close_to_network(server->endpoint);
    server->admission.rules.passwords.of[NG_ROLE_EDITOR] = server->desc.password;
}

void ng_server_stop_commands(ng_server *server)
{
    server->admission.is_closed = true;
    ng_replicator_stop_commands(server->replicator);
}

void ng_server_spawn(ng_server *server, ng_prop prop)
{
    prop.id = ng_roster_issue_host_id(&server->roster);
    ng_replicator_act(server->replicator, ng_spawn_action(&prop));
}

void ng_server_scatter(ng_server *server, size_t count)
{
    ng_scatter scatter = ng_scatter_begin(server->desc.level);
    for (size_t i = 0; i < count && ng_server_world(server)->props.count < NG_MAX_PROPS; i++)
        ng_server_spawn(server, ng_scatter_next(&scatter));
}

static void fill_reloaded_world(void *context)
{
    ng_server *server = context;
    const ng_server_watcher *watchers = server->desc.watchers;
    for (size_t i = 0; i < NG_COUNT(server->desc.watchers); i++)
        if (watchers[i].reloaded != NULL)
            watchers[i].reloaded(watchers[i].context, server->desc.level);
    fill_world(server, server->reloaded);
}

static void change_world(ng_server *server, const ng_level *level, const ng_contents *contents,
                         const ng_renumbering *renumbering)
{
    const ng_bytes bytes = ng_level_encode(level);
    const ng_key digest = ng_level_digest(bytes.items, bytes.count);
    ng_replicator_reload_desc desc = {level, bytes, .renumbering = renumbering, .fill = fill_reloaded_world,
                                      .context = server};
    memcpy(desc.level_digest, digest.bytes, NG_DIGEST_SIZE);
    server->desc.level = level;
    server->reloaded = contents;
    ng_replicator_reload(server->replicator, &desc);
    server->reloaded = NULL;
    free(server->level_bytes.items);
    server->level_bytes = bytes;
    server->roster.counters = contents->counters;
    server->saving.desc.world = ng_server_world(server);
    server->saving.reloads++;
}

bool ng_server_reload(ng_server *server, const ng_carry_over_desc *desc, FILE *log, ng_carried *carried,
                      ng_error *error)
{
    ng_contents contents;
    if (!ng_reload_file(&server->saving, desc, log, carried, &contents, error))
        return false;
    change_world(server, desc->to, &contents, &carried->renumbering);
    ng_contents_free(&contents);
    const ng_post_text summary = ng_post_text_from(ng_text_of(ng_reload_summary(carried, desc->to).message));
    ng_log_line(log, NG_INFO, "the host %s", summary.text);
    ng_replicator_post(server->replicator, 0,
                       &(ng_post){NG_POST_DONE, .name = {"The host"}, .text = ng_text_of(summary.text)});
    ng_checkpoint_requests_note_change(server->checkpoint_requests);
    return true;
}

void ng_server_set_watcher(ng_server *server, size_t index, ng_server_watcher watcher)
{
    server->desc.watchers[index] = watcher;
}

void ng_server_disconnect_all(ng_server *server)
{
    ng_server_stop_commands(server);
    ng_sessions_disconnect_all(server->sessions);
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
    return ng_replicator_world(server->replicator);
}

ng_server_stats ng_server_statistics(const ng_server *server)
{
    const ng_sessions_stats sessions = ng_sessions_statistics(server->sessions);
    const ng_replicator_stats replicator = ng_replicator_statistics(server->replicator);
    const ng_traffic traffic = ng_endpoint_traffic(server->endpoint);
    return (ng_server_stats){.now = server->now,
                             .commands = replicator.commands,
                             .joins = sessions.joins,
                             .refused = sessions.refused,
                             .malformed = sessions.malformed + traffic.noise,
                             .replayed = sessions.replayed,
                             .excess = sessions.excess,
                             .bytes_in = traffic.bytes_in,
                             .bytes_out = traffic.bytes_out,
                             .datagrams_in = traffic.datagrams_in,
                             .datagrams_out = traffic.datagrams_out,
                             .slowdown = server->overload.level + 1,
                             .load = server->overload.load,
                             .run = server->run,
                             .log_bytes = replicator.log_bytes};
}

ng_server_parts ng_server_parts_of(ng_server *server)
{
    return (ng_server_parts){
        server->replicator, server->sessions,     &server->admission, &server->roster,
        &server->saving,    &server->level_bytes, server->desc.log,   server->checkpoint_requests};
}
