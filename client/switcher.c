#include "client/switcher.h"

#include "client/prefab_saving.h"
#include "shared/assets/new_map.h"
#include "shared/map/compile/source.h"
#include "shared/os/clock.h"
#include "shared/os/file.h"
#include "shared/os/logging.h"
#include "shared/transport/key_files.h"

#include <string.h>

static const char changed_map[] = "this map has changed since you last worked on it here. Your work can be "
                                  "carried over to it, and a copy is kept of the world as it was.";

/// Whether it is for --game. Anything else is a file of definitions.
static bool holds_assets(const char *path)
{
    if (NG_TEXT_ANY(ng_text_ends_with, ng_text_of(path), ".wad", ".pak", ".pk3", ".pk4"))
        return true;
    return ng_file_exists(path) ? ng_path_is_folder(path) : !ng_path_is_definitions(path);
}

/// False if there are too many.
static bool add_game_path(ng_level_files *files, const char *path)
{
    const char **list = holds_assets(path) ? files->game : files->fgd;
    size_t count = 0;
    while (list[count] != NULL)
        count++;
    _Static_assert(NG_MOST_GAME_FOLDERS == NG_MOST_DEFINITION_FILES, "one limit for both");
    if (count < NG_MOST_DEFINITION_FILES)
        list[count] = path;
    return count < NG_MOST_DEFINITION_FILES;
}

/// Fills in whichever of the two lists the flags left empty. A path that has gone is left out, since nothing
/// on this command line asked for it.
static void recall_game_paths(ng_switcher *switcher, ng_level_files *files)
{
    const ng_recent_map *known = ng_settings_find_map(&switcher->launcher.settings, files->map);
    const bool has_folders = files->game[0] != NULL;
    const bool has_definitions = files->fgd[0] != NULL;
    for (size_t i = 0; known != NULL && i < known->game_paths.count; i++) {
        const char *path = known->game_paths.items[i];
        const bool is_game = holds_assets(path);
        if (is_game ? has_folders : has_definitions)
            continue;
        const char *what = is_game ? "textures" : "definitions";
        if ((ng_path_is_plain_file(path) || ng_path_is_folder(path)) && add_game_path(files, path))
            ng_log_line(stderr, NG_INFO, "using the %s that this map had before: %s", what, path);
        else
            ng_fail(&switcher->notice, "this map's %s are no longer in %s; Ctrl+O chooses others", what,
                    path);
    }
}

static void describe_current(ng_switcher *switcher)
{
    ng_launcher *launcher = &switcher->launcher;
    const ng_workspace *current = switcher->current;
    launcher->is_hosting = ng_workspace_is_hosted(current);
    ng_string_set(&launcher->open_map, current->map);
    launcher->open_game = launcher->is_hosting ? current->hosting.file.level->keys.game : NG_GAME_QUAKE;
    ng_paths_free(&launcher->open_game_paths);
    NG_EACH (char *const, path, current->game_paths)
        NG_PUSH(launcher->open_game_paths, ng_path_absolute(*path));
    free(launcher->invitation.password);
    launcher->invitation = (ng_invitation){0};
    launcher->guests = 0;
}

bool ng_switcher_open(ng_switcher *switcher, ng_workspace_desc desc, ng_settings settings, ng_error *error)
{
    const ng_credentials *given = &desc.credentials;
    *switcher = (ng_switcher){
        ng_launcher_make(settings, desc.name),
        .usual = {.saving.no_save = desc.saving.no_save,
                  .credentials = {given->identity, desc.address == NULL ? given->password : (ng_key){{0}},
                                  .pins = given->pins, .log = given->log},
                  .faults = desc.faults,
                  .no_predict = desc.no_predict},
        .is_first = true, .has_own_game_paths = desc.files.fgd[0] != NULL || desc.files.game[0] != NULL};
    if (desc.scenario == NULL)
        desc.name = switcher->launcher.name;
    if (desc.files.map != NULL)
        recall_game_paths(switcher, &desc.files);
    switcher->current = ng_workspace_create(&desc);
    const bool is_open = ng_workspace_host(switcher->current, error);
    describe_current(switcher);
    return is_open;
}

static void drop_next(ng_switcher *switcher)
{
    ng_error unused; // nobody has edited it
    ng_workspace_close(switcher->next, &unused);
    switcher->next = NULL;
}

bool ng_switcher_close(ng_switcher *switcher, ng_error *error)
{
    drop_next(switcher);
    ng_launcher_free(&switcher->launcher);
    return ng_workspace_close(switcher->current, error);
}

static void note_current(ng_switcher *switcher)
{
    ng_launcher *launcher = &switcher->launcher;
    const ng_workspace *current = switcher->current;
    if (!ng_workspace_is_hosted(current))
        ng_settings_note_server(&launcher->settings, current->address,
                                ng_client_connection(current->client)->login.trust == NG_SERVER_CONFIRMED);
    else if (current->map != NULL)
        ng_settings_note_map(&launcher->settings, current->map,
                             switcher->has_own_game_paths ? &launcher->open_game_paths : NULL);
    switcher->is_noted = true;
}

/// If leaving would cost something that the user has not agreed to, asks, and returns false.
static bool may_leave(ng_switcher *switcher, bool has_unsaved_work)
{
    ng_launcher *launcher = &switcher->launcher;
    const size_t guests = launcher->guests;
    ng_error cause;
    if (!ng_workspace_flush(switcher->current, &cause) && !has_unsaved_work && !launcher->may_leave)
        ng_fail(&launcher->message, "%s.", cause.message);
    else if (launcher->may_leave || (guests == 0 && !has_unsaved_work))
        return true;
    else if (guests == 0)
        ng_fail(&launcher->message,
                "your work here is not saved. To keep it, cancel, and export it with Ctrl+S.");
    else
        ng_fail(&launcher->message, "%zu guest%s would be cut off. %s", guests, ng_plural(guests),
                has_unsaved_work || switcher->current->desc.saving.no_save
                    ? "The work here is not saved. To keep it, cancel, and export it with Ctrl+S."
                    : "Their edits so far are saved.");
    launcher->stage = NG_LAUNCH_ASKING;
    return false;
}

static void take_as_current(ng_switcher *switcher, ng_workspace *workspace)
{
    switcher->current = workspace;
    switcher->is_first = switcher->is_noted = false;
    switcher->has_own_game_paths = true;
    ng_leak_watch_free(&switcher->launcher.leaks);
    switcher->live_link = (ng_live_link){0};
    switcher->launcher.merge.stage = NG_NO_MERGE;
    describe_current(switcher);
}

static bool is_open_already(const ng_workspace *current, const char *map)
{
    if (!ng_workspace_is_hosted(current))
        return false;
    if (map == NULL || current->map == NULL)
        return map == current->map && current->desc.saving.world == NULL;
    return ng_file_is_same(map, current->map);
}

static bool loads_on_trial(ng_switcher *switcher, const ng_workspace_desc *desc)
{
    ng_error error;
    const ng_level *old = switcher->current->hosting.file.level;
    ng_level *level = ng_level_reload(old, desc->files, &error);
    const bool needs_carry_over =
        level != NULL && !desc->saving.carries_over && !ng_level_has_same_map(old, level);
    const bool loads = level != NULL && !needs_carry_over;
    if (!loads)
        ng_launcher_fail(&switcher->launcher, needs_carry_over ? changed_map : error.message,
                         needs_carry_over ? NG_OFFER_CARRY_OVER : NG_NO_OFFER);
    ng_level_destroy(level);
    return loads;
}

/// Takes `workspace`. If it cannot be hosted, this gives the world as its file has it, or else the workshop.
static ng_workspace *host_or_fall_back(ng_switcher *switcher, ng_workspace *workspace, const char *world)
{
    ng_error cause;
    if (ng_workspace_host(workspace, &cause)) {
        ng_launcher_close(&switcher->launcher);
        return workspace;
    }
    ng_launcher_fail(&switcher->launcher, cause.message, NG_NO_OFFER);
    ng_workspace_desc desc = switcher->usual;
    desc.name = switcher->launcher.name;
    const ng_saving_flags tries[] = {{.world = world}, {.no_save = true}};
    for (size_t i = 0; i < NG_COUNT(tries) && workspace->server_thread == NULL; i++) {
        ng_workspace_close(workspace, &cause);
        desc.saving = tries[i];
        workspace = ng_workspace_create(&desc);
        ng_workspace_host(workspace, &cause);
    }
    return workspace;
}

static ng_switch_result reopen(ng_switcher *switcher, const ng_workspace_desc *desc)
{
    ng_workspace *workspace = ng_workspace_create(desc);
    char *world = ng_text_copy(ng_text_of(switcher->current->hosting.file.path));
    ng_workspace_close(switcher->current, &switcher->notice);
    take_as_current(switcher, host_or_fall_back(switcher, workspace, world));
    free(world);
    ng_workspace_connect(switcher->current);
    return NG_REOPENED_WORLD;
}

/// The open map keeps the flags that it was opened with.
static ng_workspace_desc describe_map(const ng_switcher *switcher, bool is_same)
{
    const ng_launcher *launcher = &switcher->launcher;
    ng_workspace_desc desc = is_same ? switcher->current->desc : switcher->usual;
    desc.address = NULL;
    desc.name = launcher->name;
    desc.files = (ng_level_files){launcher->map, .props = desc.files.props};
    desc.saving.carries_over = launcher->takes_offer;
    for (size_t i = 0; i < launcher->game_paths.count; i++)
        add_game_path(&desc.files, launcher->game_paths.items[i]);
    return desc;
}

/// From then on it is opened as any other, should that take a second try.
static bool make_new_map(ng_launcher *launcher, ng_level_files files)
{
    ng_error error;
    if (!ng_new_map_create(launcher->new_map, files, &error)) {
        ng_launcher_fail(launcher, error.message, NG_NO_OFFER);
        return false;
    }
    launcher->new_map = NULL;
    ng_browser_show(&launcher->maps, files.map);
    return true;
}

static ng_switch_result start_map(ng_switcher *switcher, bool has_unsaved_work)
{
    ng_launcher *launcher = &switcher->launcher;
    ng_error error;
    if (launcher->game_paths.count > NG_MOST_DEFINITION_FILES) {
        ng_fail(&error, "a map takes at most %d game folders and files of definitions",
                NG_MOST_DEFINITION_FILES);
        ng_launcher_fail(launcher, error.message, NG_NO_OFFER);
        return NG_SAME_WORLD;
    }
    const bool is_same = is_open_already(switcher->current, launcher->map);
    const ng_workspace_desc desc = describe_map(switcher, is_same);
    if (!may_leave(switcher, has_unsaved_work) ||
        (launcher->new_map != NULL && !make_new_map(launcher, desc.files)))
        return NG_SAME_WORLD;
    if (is_same && !desc.saving.no_save)
        return loads_on_trial(switcher, &desc) ? reopen(switcher, &desc) : NG_SAME_WORLD;
    switcher->next = ng_workspace_create(&desc);
    if (ng_workspace_host(switcher->next, &error)) {
        ng_workspace_connect(switcher->next);
        launcher->stage = NG_LAUNCH_JOINING;
    } else if (switcher->next->hosting.file.has_other_map) {
        ng_launcher_fail(launcher, changed_map, NG_OFFER_CARRY_OVER);
    } else {
        ng_launcher_fail(launcher, error.message, NG_NO_OFFER);
    }
    return NG_SAME_WORLD;
}

static bool is_own_server(const ng_switcher *switcher, ng_address address)
{
    const ng_invitation *invitation = &switcher->launcher.invitation;
    const ng_address own = ng_client_connection(switcher->current->client)->relay.server;
    bool is_this_machine = ng_address_is_loopback(address);
    for (size_t i = 0; i < invitation->hosts.count; i++)
        is_this_machine = is_this_machine || address.host == invitation->hosts.items[i];
    return ng_workspace_is_hosted(switcher->current) && is_this_machine &&
           (address.port == own.port || (invitation->is_open && address.port == invitation->port));
}

static void start_join(ng_switcher *switcher)
{
    ng_launcher *launcher = &switcher->launcher;
    const char *password = launcher->password;
    ng_workspace_desc desc = switcher->usual;
    desc.address = launcher->address;
    desc.name = launcher->name;
    desc.credentials.password = password[0] != '\0' ? ng_password_from(ng_text_of(password)) : (ng_key){{0}};
    desc.credentials.server_key = launcher->takes_offer ? launcher->new_key : (ng_key){{0}};
    switcher->next = ng_workspace_create(&desc);
    ng_workspace_connect(switcher->next);
    launcher->stage = NG_LAUNCH_JOINING;
    if (is_own_server(switcher, ng_client_connection(switcher->next->client)->relay.server))
        ng_launcher_fail(launcher, "that is this editor's own address, which is for others to join",
                         NG_NO_OFFER);
}

/// The connection's own words name flags, which the dialog stands in for.
static void explain_failed_join(ng_launcher *launcher, const ng_connection *connection)
{
    const bool has_other_key = ng_key_is_set(&connection->refused_key);
    ng_error error = connection->error;
    launcher->needs_password = connection->needs_password;
    launcher->new_key = connection->refused_key;
    if (has_other_key)
        ng_fail(
            &error,
            "the key of the server at %s has changed, so nothing was sent to it. Someone may be posing as "
            "it. Trust it only if its host confirms that the key is now %s",
            connection->name, ng_key_format(&connection->refused_key).text);
    else if (connection->needs_password && launcher->password[0] == '\0')
        ng_fail(&error, "the server at %s needs a password", connection->name);
    else if (connection->is_unanswered)
        ng_fail(&error, "no server answers at %s. Check the address, and that its host has invited others.",
                connection->name);
    ng_launcher_fail(launcher, error.message, has_other_key ? NG_OFFER_NEW_KEY : NG_NO_OFFER);
}

static ng_switch_result go_on_joining(ng_switcher *switcher, bool has_unsaved_work)
{
    ng_launcher *launcher = &switcher->launcher;
    ng_workspace *next = switcher->next;
    ng_workspace_receive(next, ng_clock_now());
    ng_workspace_present(next);
    launcher->progress = ng_client_statistics(next->client).progress;
    if (ng_workspace_has_failed(next))
        explain_failed_join(launcher, ng_client_connection(next->client));
    // A guest may have come meanwhile.
    if (ng_client_state_of(next->client) != NG_CLIENT_PLAYING || !may_leave(switcher, has_unsaved_work))
        return NG_SAME_WORLD;
    if (strcmp(next->name, switcher->current->name) != 0)
        ng_settings_set_name(&launcher->settings, ng_name_from(ng_text_of(next->name)));
    ng_workspace_close(switcher->current, &switcher->notice);
    switcher->next = NULL;
    take_as_current(switcher, next);
    ng_launcher_close(launcher);
    return NG_OTHER_WORLD;
}

static void invite(ng_switcher *switcher)
{
    ng_launcher *launcher = &switcher->launcher;
    const ng_key password = ng_password_from(ng_text_of(launcher->password));
    uint16_t port = (uint16_t)strtoul(launcher->port, NULL, 10);
    ng_error error = {""};
    if (ng_workspace_invite(switcher->current, &port, &password, &error))
        launcher->invitation = (ng_invitation){true, ng_own_hosts(), port,
                                               ng_client_connection(switcher->current->client)->server_key,
                                               ng_text_copy(ng_text_of(launcher->password))};
    ng_launcher_fail(launcher, error.message, NG_NO_OFFER);
}

static void stop_inviting(ng_switcher *switcher)
{
    ng_launcher *launcher = &switcher->launcher;
    if (launcher->guests > 0 && !launcher->may_leave) {
        ng_fail(&launcher->message, "the guests who came by this invitation would be cut off.");
        launcher->stage = NG_LAUNCH_ASKING;
        return;
    }
    ng_workspace_stop_inviting(switcher->current, &switcher->notice);
    describe_current(switcher);
    ng_launcher_close(launcher);
}

static ng_switch_result start(ng_switcher *switcher, bool has_unsaved_work)
{
    ng_launcher *launcher = &switcher->launcher;
    if (launcher->dialog == NG_OPEN_DIALOG)
        return start_map(switcher, has_unsaved_work);
    if (launcher->dialog == NG_INVITE_DIALOG)
        (launcher->stops_inviting ? stop_inviting : invite)(switcher);
    else if (launcher->dialog == NG_PREFAB_DIALOG)
        ng_save_prefab(launcher, switcher->current, &switcher->news);
    else if (may_leave(switcher, has_unsaved_work))
        start_join(switcher);
    return NG_SAME_WORLD;
}

ng_switch_result ng_switcher_update(ng_switcher *switcher, bool has_unsaved_work)
{
    ng_launcher *launcher = &switcher->launcher;
    ng_error *warning = &launcher->settings.warning;
    launcher->guests = ng_workspace_guests(switcher->current);
    if (!switcher->is_noted && ng_client_state_of(switcher->current->client) == NG_CLIENT_PLAYING)
        note_current(switcher);
    if (warning->message[0] != '\0' && switcher->notice.message[0] == '\0') {
        switcher->notice = *warning;
        warning->message[0] = '\0';
    }
    ng_live_link_update(&switcher->live_link, switcher->current, launcher, &switcher->notice,
                        &switcher->news);
    if (launcher->stage == NG_LAUNCH_JOINING)
        return go_on_joining(switcher, has_unsaved_work);
    drop_next(switcher);
    launcher->progress = 0;
    return launcher->stage == NG_LAUNCH_WANTED ? start(switcher, has_unsaved_work) : NG_SAME_WORLD;
}
