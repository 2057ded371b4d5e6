#include "client/workspace.h"

#include "server/store/backups.h"
#include "shared/base/hash.h"
#include "shared/os/clock.h"
#include "shared/os/logging.h"

#define FLUSH_TIMEOUT (5 * NG_SECOND)

/// Points each of the list, which ends with NULL, at a copy.
static void own_paths(ng_paths *copies, const char **list)
{
    for (; *list != NULL; list++) {
        NG_PUSH(*copies, ng_text_copy(ng_text_of(*list)));
        *list = copies->items[copies->count - 1];
    }
}

ng_workspace *ng_workspace_create(const ng_workspace_desc *desc)
{
    ng_workspace *workspace = ng_alloc(1, sizeof(*workspace));
    ng_workspace_desc *own = &workspace->desc;
    *own = *desc;
    ng_string_set(&workspace->address, desc->address);
    ng_string_set(&workspace->name, desc->name);
    ng_string_set(&workspace->map, desc->files.map);
    own->address = workspace->address;
    own->name = workspace->name;
    own->files.map = workspace->map;
    own_paths(&workspace->game_paths, own->files.fgd);
    own_paths(&workspace->game_paths, own->files.game);
    return workspace;
}

static bool load_world(ng_workspace *workspace, ng_error *error)
{
    ng_workspace_desc *desc = &workspace->desc;
    if (desc->scenario != NULL && desc->saving.no_save) {
        workspace->hosting.file.level = ng_scenario_load_level(desc->scenario, &desc->files, error);
        return workspace->hosting.file.level != NULL;
    }
    if (desc->scenario != NULL && desc->files.map == NULL)
        desc->files.map = desc->scenario->map;
    return ng_hosting_load(&workspace->hosting, desc->files, &desc->saving, stderr, error);
}

bool ng_workspace_host(ng_workspace *workspace, ng_error *error)
{
    ng_workspace_desc *desc = &workspace->desc;
    const ng_world_file *file = &workspace->hosting.file;
    if (desc->address != NULL)
        return true;
    if (!load_world(workspace, error))
        return false;
    desc->export.source = desc->files.map;
    desc->export.files = &desc->files;
    // The same key each time gives the user the same player number.
    const ng_server_desc server = {.key_seed = ng_key_hash(&desc->credentials.identity, "hosting", 7),
                                   .password = desc->credentials.password,
                                   .owner = desc->credentials.identity};
    const ng_store_desc store = {.log = stderr,
                                 .backups = NG_DEFAULT_BACKUPS,
                                 .backup_seconds = (int64_t)60 * NG_DEFAULT_BACKUP_MINUTES};
    if (!ng_export_check(file->level, desc->export, error) ||
        (desc->scenario != NULL && !ng_scenario_check_kinds(desc->scenario, file->level, error)) ||
        !ng_hosting_start(&workspace->hosting, desc->files, server, store, error))
        return false;
    ng_server *started = workspace->hosting.server;
    if (desc->scenario != NULL && (file->path == NULL || file->is_new))
        for (size_t i = 0; i < desc->scenario->props.count; i++)
            ng_server_spawn(started,
                            ng_instruction_initial_prop(&desc->scenario->props.items[i], file->level));
    ng_string_set(&workspace->address, ng_address_format(ng_server_address(started)).text);
    desc->address = workspace->address;
    if (file->path != NULL)
        ng_log_line(stderr, NG_INFO, "another editor on this machine can join with --connect %s",
                    desc->address);
    workspace->server_thread = ng_server_thread_start(started, error);
    return workspace->server_thread != NULL;
}

void ng_workspace_connect(ng_workspace *workspace)
{
    const ng_workspace_desc *desc = &workspace->desc;
    const ng_time now = ng_clock_now();
    ng_connection_desc connection = {desc->address,
                                     desc->faults,
                                     (uint64_t)now,
                                     .retries_reconnect = desc->scenario == NULL,
                                     .caches_maps = !ng_workspace_is_hosted(workspace),
                                     .credentials = desc->credentials};
    if (ng_workspace_is_hosted(workspace)) // our own server needs no pin
        connection.credentials.pins = NULL;
    if (desc->scenario != NULL) {
        workspace->runner =
            ng_scenario_runner_create(&(ng_scenario_runner_desc){desc->scenario, 1, connection,
                                                                 desc->no_predict, desc->name, .log = stderr},
                                      now);
        workspace->client = workspace->runner->actors.items[0].client;
        return;
    }
    const ng_hello hello = {.name = ng_name_from(ng_text_of(desc->name))};
    workspace->client =
        ng_client_create(&(ng_client_desc){connection, hello, .no_predict = desc->no_predict}, now);
}

void ng_workspace_receive(const ng_workspace *workspace, ng_time now)
{
    if (workspace->runner != NULL)
        ng_scenario_runner_update(workspace->runner, now);
    else
        ng_client_receive(workspace->client, now);
}

void ng_workspace_present(const ng_workspace *workspace)
{
    if (workspace->runner == NULL)
        ng_client_present(workspace->client);
}

static void run_briefly(const ng_workspace *workspace)
{
    ng_workspace_receive(workspace, ng_clock_now());
    ng_workspace_present(workspace);
    ng_clock_sleep(NG_MILLISECOND);
}

bool ng_workspace_has_failed(const ng_workspace *workspace)
{
    return ng_client_state_of(workspace->client) == NG_CLIENT_FAILED ||
           (workspace->runner != NULL && workspace->runner->phase == NG_RUNNER_FAILED);
}

size_t ng_workspace_guests(const ng_workspace *workspace)
{
    if (!ng_workspace_is_hosted(workspace) || ng_client_state_of(workspace->client) != NG_CLIENT_PLAYING)
        return 0;
    const size_t players = ng_client_scene(workspace->client)->world->players.count;
    return players > 0 ? players - 1 : 0;
}

/// Our own client needs the password too, in case it has to join again.
static bool resume_server(ng_workspace *workspace, const ng_key *password, ng_error *error)
{
    if (password != NULL)
        ng_client_change_password(workspace->client, password);
    workspace->server_thread = ng_server_thread_start(workspace->hosting.server, error);
    return workspace->server_thread != NULL;
}

bool ng_workspace_invite(ng_workspace *workspace, uint16_t *port, const ng_key *password, ng_error *error)
{
    ng_server_thread_stop(workspace->server_thread);
    const bool is_open = ng_server_open_to_network(workspace->hosting.server, port, password, error);
    return resume_server(workspace, is_open ? password : NULL, error) && is_open;
}

bool ng_workspace_stop_inviting(ng_workspace *workspace, ng_error *error)
{
    ng_server_thread_stop(workspace->server_thread);
    ng_server_close_to_network(workspace->hosting.server);
    return resume_server(workspace, &workspace->desc.credentials.password, error);
}

ng_map_state ng_workspace_check_map(const ng_workspace *workspace, uint64_t *hash, ng_error *error)
{
    ng_buffer bytes = {0};
    const ng_map_state state =
        ng_map_file_read(workspace->hosting.map, workspace->hosting.file.level, &bytes, error);
    *hash = ng_hash_bytes(0, bytes.items, bytes.count);
    free(bytes.items);
    return state;
}

ng_reload_result ng_workspace_reload(ng_workspace *workspace, bool is_forced, ng_carried *carried,
                                     ng_error *error)
{
    ng_hosting *hosting = &workspace->hosting;
    ng_server_thread_stop(workspace->server_thread);
    const ng_reload_result result = ng_hosting_reload(hosting, hosting->map, is_forced, carried, error);
    return resume_server(workspace, NULL, error) ? result : NG_RELOAD_FAILED;
}

static bool has_edits_in_flight(const ng_workspace *workspace, uint32_t rejoins)
{
    const ng_client_stats stats = ng_client_statistics(workspace->client);
    return workspace->runner == NULL && !ng_workspace_has_failed(workspace) && stats.rejoins == rejoins &&
           !stats.is_refused && (stats.unconfirmed_actions > 0 || stats.save_state == NG_SAVE_UNDER_WAY);
}

bool ng_workspace_flush(const ng_workspace *workspace, ng_error *error)
{
    const uint32_t rejoins = ng_client_statistics(workspace->client).rejoins;
    for (const ng_time deadline = ng_clock_now() + FLUSH_TIMEOUT;
         has_edits_in_flight(workspace, rejoins) && ng_clock_now() < deadline;)
        run_briefly(workspace);
    const ng_client_stats stats = ng_client_statistics(workspace->client);
    if (stats.rejoins != rejoins)
        return ng_fail(error, "%s", stats.last_rejoin);
    if (stats.unconfirmed_actions > 0)
        return ng_fail(error, "the server did not confirm your last %zu action%s", stats.unconfirmed_actions,
                       ng_plural(stats.unconfirmed_actions));
    // Our own server tries once more as it closes, and reports its own failure.
    const char *trouble = ng_save_trouble_text(stats.save_state);
    return stats.save_state < NG_SAVE_UNDER_WAY || ng_workspace_is_hosted(workspace) ||
           ng_fail(error, "your last edits are not saved yet: %s",
                   trouble != NULL ? trouble : "the server has not said so");
}

void ng_workspace_leave(const ng_workspace *workspace)
{
    if (workspace->runner != NULL)
        ng_scenario_runner_leave(workspace->runner);
    ng_client_leave(workspace->client);
    while (ng_client_state_of(workspace->client) < NG_CLIENT_LEFT)
        run_briefly(workspace);
}

bool ng_workspace_close(ng_workspace *workspace, ng_error *error)
{
    if (workspace == NULL)
        return true;
    if (workspace->client != NULL && ng_client_state_of(workspace->client) < NG_CLIENT_LEFT)
        ng_workspace_leave(workspace);
    if (workspace->runner == NULL)
        ng_client_destroy(workspace->client);
    ng_scenario_runner_destroy(workspace->runner);
    ng_server_thread_stop(workspace->server_thread);
    if (ng_workspace_is_hosted(workspace))
        ng_hosting_disconnect_all(&workspace->hosting);
    const bool is_saved = ng_hosting_close(&workspace->hosting, error);
    free(workspace->address);
    free(workspace->name);
    free(workspace->map);
    ng_paths_free(&workspace->game_paths);
    free(workspace);
    return is_saved;
}
