#include "client/launcher/launcher.h"

#include "shared/os/file.h"
#include "shared/transport/endpoint.h"

#include <stdio.h>
#include <string.h>

ng_launcher ng_launcher_make(ng_settings settings, const char *name)
{
    ng_launcher launcher = {settings, .maps.lists = ng_path_is_map,
                            .definition_files.lists = ng_path_is_definitions,
                            .leak_files.lists = ng_has_pointfile_ending};
    char port[8];
    snprintf(port, sizeof(port), "%d", NG_DEFAULT_PORT);
    if (name == NULL)
        name = settings.name.text[0] != '\0' ? settings.name.text : getenv("USER");
    ng_string_set(&launcher.name, name != NULL ? name : "");
    ng_string_set(&launcher.address, settings.servers.count > 0 ? settings.servers.items[0].address : "");
    ng_string_set(&launcher.password, "");
    ng_string_set(&launcher.port, port);
    return launcher;
}

void ng_launcher_free(ng_launcher *launcher)
{
    char *const strings[] = {
        launcher->map,  launcher->address,     launcher->name,     launcher->password,
        launcher->port, launcher->prefab_name, launcher->open_map, launcher->invitation.password};
    for (size_t i = 0; i < NG_COUNT(strings); i++)
        free(strings[i]);
    ng_settings_free(&launcher->settings);
    ng_browser_free(&launcher->maps);
    ng_browser_free(&launcher->definition_files);
    ng_browser_free(&launcher->leak_files);
    ng_leak_watch_free(&launcher->leaks);
    ng_paths_free(&launcher->game_paths);
    ng_paths_free(&launcher->open_game_paths);
    ng_paths_free(&launcher->merge.conflicts);
}

void ng_launcher_fail(ng_launcher *launcher, const char *cause, ng_launch_offer offer)
{
    ng_text_printable(ng_text_of(cause), launcher->message.message, sizeof(launcher->message.message));
    launcher->stage = NG_LAUNCH_FILLING_IN;
    launcher->offer = offer;
    launcher->takes_offer = launcher->may_leave = false;
}

static void clear_failure(ng_launcher *launcher)
{
    ng_launcher_fail(launcher, "", NG_NO_OFFER);
}

void ng_launcher_close(ng_launcher *launcher)
{
    clear_failure(launcher);
    ng_string_set(&launcher->password, "");
    launcher->dialog = NG_NO_DIALOG;
    launcher->new_map = NULL;
    launcher->needs_password = launcher->stops_inviting = false;
}

static ng_browser *browser_of(ng_launcher *launcher)
{
    if (launcher->dialog == NG_LEAK_DIALOG)
        return &launcher->leak_files;
    return launcher->dialog == NG_DEFINITIONS_DIALOG ? &launcher->definition_files : &launcher->maps;
}

/// A new map starts with those of the open one, if that is for the same game.
static void follow_game(ng_launcher *launcher)
{
    ng_paths_free(&launcher->game_paths);
    if (launcher->is_hosting && launcher->open_game == launcher->new_map->game)
        ng_paths_copy(&launcher->game_paths, &launcher->open_game_paths);
}

static void follow_map(ng_launcher *launcher)
{
    if (launcher->has_chosen_game_paths || launcher->dialog == NG_LEAK_DIALOG)
        return;
    if (launcher->new_map != NULL) {
        follow_game(launcher);
        return;
    }
    char *map = ng_browser_choice(&launcher->maps);
    const ng_recent_map *known = ng_settings_find_map(&launcher->settings, map);
    ng_paths_free(&launcher->game_paths);
    if (known != NULL)
        ng_paths_copy(&launcher->game_paths, &known->game_paths);
    else if (launcher->open_map != NULL && ng_file_is_same(map, launcher->open_map))
        ng_paths_copy(&launcher->game_paths, &launcher->open_game_paths);
    free(map);
}

/// With no `path`, it starts at the open map, or else the last.
static void show_open(ng_launcher *launcher, const char *path)
{
    const ng_settings *settings = &launcher->settings;
    const char *last = settings->maps.count > 0 ? settings->maps.items[0].path : ".";
    ng_launcher_close(launcher);
    launcher->dialog = NG_OPEN_DIALOG;
    launcher->has_chosen_game_paths = false;
    path = path != NULL ? path : launcher->open_map;
    ng_browser_show(&launcher->maps, path != NULL ? path : last);
    follow_map(launcher);
}

/// The path that is typed, with the ending of the new map's game. The caller frees it.
static char *new_map_path(const ng_launcher *launcher)
{
    char *typed = ng_path_from_typed(launcher->maps.folder, launcher->maps.field);
    if (ng_path_is_folder(typed) || ng_file_has_ending(typed, launcher->new_map->ending))
        return typed;
    ng_buffer path = {0};
    const size_t kept = ng_path_is_map(typed) ? (size_t)(strrchr(typed, '.') - typed) : strlen(typed);
    ng_buffer_print(&path, "%.*s%s", (int)kept, typed, launcher->new_map->ending);
    free(typed);
    return path.items;
}

static void suggest_name(ng_launcher *launcher)
{
    ng_buffer name = {0};
    for (int number = 1; number == 1 || ng_file_exists(launcher->maps.field); number++) {
        name.count = 0;
        ng_buffer_print(&name, "untitled-%d%s", number, launcher->new_map->ending);
        ng_browser_pick(&launcher->maps, name.items);
    }
    free(name.items);
}

static void show_new(ng_launcher *launcher)
{
    show_open(launcher, NULL);
    launcher->new_map = ng_blank_maps;
    suggest_name(launcher);
    follow_map(launcher);
}

static void choose_game(ng_launcher *launcher, const char *name)
{
    for (const ng_blank_map *blank = ng_blank_maps; blank < ng_blank_maps + NG_BLANK_MAP_COUNT; blank++)
        launcher->new_map = strcmp(blank->name, name) == 0 ? blank : launcher->new_map;
    char *path = new_map_path(launcher);
    ng_browser_pick(&launcher->maps, path);
    free(path);
    follow_map(launcher);
}

static void accept_new_map(ng_launcher *launcher)
{
    char *path = new_map_path(launcher);
    if (ng_path_is_folder(path)) {
        ng_browser_show(&launcher->maps, path);
        suggest_name(launcher);
    } else {
        free(launcher->map);
        launcher->map = ng_path_absolute(path);
        launcher->stage = NG_LAUNCH_WANTED;
    }
    free(path);
}

/// A game's maps share their definitions, so it starts at the last that any map had.
static void show_definitions(ng_launcher *launcher, bool wants_folder)
{
    launcher->wants_folder = wants_folder;
    const char *start = launcher->game_paths.count > 0 ? launcher->game_paths.items[0] : NULL;
    NG_EACH (const ng_recent_map, map, launcher->settings.maps)
        if (start == NULL && map->game_paths.count > 0 && ng_file_exists(map->game_paths.items[0]))
            start = map->game_paths.items[0];
    launcher->dialog = NG_DEFINITIONS_DIALOG;
    ng_browser_show(&launcher->definition_files, start != NULL ? start : launcher->maps.folder);
}

static void add_game_path(ng_launcher *launcher, const char *path)
{
    char *whole = ng_path_absolute(path);
    ng_paths_add(&launcher->game_paths, whole);
    free(whole);
    launcher->has_chosen_game_paths = true;
    launcher->dialog = NG_OPEN_DIALOG;
}

/// The one that is picked, or else the one that is shown.
static void use_folder(ng_launcher *launcher)
{
    char *choice = ng_browser_choice(&launcher->definition_files);
    char *folder = realpath(ng_path_is_folder(choice) ? choice : launcher->definition_files.folder, NULL);
    if (folder != NULL)
        add_game_path(launcher, folder);
    free(folder);
    free(choice);
}

/// 60 bits, in letters and digits that cannot be mistaken for each other.
static void make_password(ng_launcher *launcher)
{
    static const char alphabet[] = "abcdefghijkmnpqrstuvwxyz23456789";
    const ng_key random = ng_key_random();
    char password[] = "xxxx-xxxx-xxxx";
    for (size_t i = 0; password[i] != '\0'; i++)
        if (password[i] != '-')
            password[i] = alphabet[random.bytes[i] % (sizeof(alphabet) - 1)];
    ng_string_set(&launcher->password, password);
}

static void show_invite(ng_launcher *launcher)
{
    ng_launcher_close(launcher);
    launcher->dialog = NG_INVITE_DIALOG;
    make_password(launcher);
}

static void show_prefab(ng_launcher *launcher)
{
    ng_launcher_close(launcher);
    launcher->dialog = NG_PREFAB_DIALOG;
    ng_string_set(&launcher->prefab_name, "");
}

/// With no `path`, it starts beside the open map.
static void show_leak_files(ng_launcher *launcher, const char *path)
{
    ng_launcher_close(launcher);
    launcher->dialog = NG_LEAK_DIALOG;
    char *folder = ng_file_beside(launcher->open_map != NULL ? launcher->open_map : "", ng_text_of("."));
    char *whole = realpath(folder, NULL);
    ng_browser_show(&launcher->leak_files, path != NULL ? path : whole != NULL ? whole : folder);
    free(whole);
    free(folder);
}

static void show_leak(ng_launcher *launcher, const char *path)
{
    ng_error error;
    if (ng_leak_watch_name(&launcher->leaks, path, &error))
        ng_launcher_close(launcher);
    else
        ng_launcher_fail(launcher, error.message, NG_NO_OFFER);
}

static void accept_path(ng_launcher *launcher)
{
    ng_browser *browser = browser_of(launcher);
    char *path = ng_browser_choice(browser);
    ng_error error;
    if (ng_path_is_folder(path)) {
        ng_browser_show(browser, path);
    } else if (!ng_path_is_plain_file(path)) {
        ng_fail(&error, ng_file_exists(path) ? "%s is not a plain file" : "there is no file %s", path);
        ng_launcher_fail(launcher, error.message, NG_NO_OFFER);
    } else if (launcher->dialog == NG_LEAK_DIALOG || ng_has_pointfile_ending(path)) {
        show_leak(launcher, path);
    } else if (launcher->dialog == NG_DEFINITIONS_DIALOG) {
        add_game_path(launcher, path);
    } else if (ng_path_is_definitions(path)) {
        add_game_path(launcher, path);
        ng_browser_show(browser, launcher->open_map != NULL ? launcher->open_map : browser->folder);
    } else {
        ng_browser_show(browser, path);
        ng_string_set(&launcher->map, browser->field);
        launcher->stage = NG_LAUNCH_WANTED;
    }
    free(path);
}

static void trim(char **typed)
{
    char *trimmed = ng_text_copy(ng_text_trim(ng_text_of(*typed)));
    free(*typed);
    *typed = trimmed;
}

/// What is wrong with the fields, or NULL.
static const char *check_fields(ng_launcher *launcher)
{
    if (launcher->dialog == NG_PREFAB_DIALOG) {
        trim(&launcher->prefab_name);
        return NULL; // only the world can tell
    }
    trim(&launcher->address);
    trim(&launcher->name);
    trim(&launcher->password);
    trim(&launcher->port);
    const char *port = launcher->port;
    const bool is_invite = launcher->dialog == NG_INVITE_DIALOG;
    if (is_invite && strlen(launcher->password) < NG_SHORTEST_INVITE_PASSWORD)
        return "the password needs at least 8 characters";
    if (is_invite && (port[strspn(port, "0123456789")] != '\0' || strtoul(port, NULL, 10) > UINT16_MAX))
        return "the port must be a number up to 65535, or empty for any that is free";
    if (!is_invite && launcher->address[0] == '\0')
        return "type the address that the host gave you";
    if (!is_invite &&
        (strlen(launcher->name) >= sizeof(ng_name) || !ng_text_is_printable(ng_text_of(launcher->name))))
        return "a name takes at most 63 bytes of printable text";
    return NULL;
}

static void accept_dialog(ng_launcher *launcher)
{
    clear_failure(launcher);
    if (launcher->dialog == NG_OPEN_DIALOG && launcher->new_map != NULL) {
        accept_new_map(launcher);
        return;
    }
    if (launcher->dialog == NG_OPEN_DIALOG || launcher->dialog == NG_DEFINITIONS_DIALOG ||
        launcher->dialog == NG_LEAK_DIALOG) {
        accept_path(launcher);
        return;
    }
    const char *fault = check_fields(launcher);
    if (fault != NULL)
        ng_launcher_fail(launcher, fault, NG_NO_OFFER);
    else if (launcher->dialog != NG_NO_DIALOG)
        launcher->stage = NG_LAUNCH_WANTED;
}

/// Definitions are added to the dialog if it is open, and otherwise offered for the open map.
static void open_file(ng_launcher *launcher, const char *path)
{
    const bool is_browsing = launcher->dialog == NG_OPEN_DIALOG || launcher->dialog == NG_DEFINITIONS_DIALOG;
    if (ng_has_pointfile_ending(path)) {
        show_leak_files(launcher, path);
        accept_dialog(launcher);
    } else if (ng_path_is_definitions(path)) {
        if (!is_browsing)
            show_open(launcher, NULL);
        add_game_path(launcher, path);
    } else if (is_browsing && launcher->has_chosen_game_paths && launcher->new_map == NULL) {
        launcher->dialog = NG_OPEN_DIALOG;
        ng_browser_show(&launcher->maps, path);
        accept_dialog(launcher);
    } else {
        show_open(launcher, path);
        accept_dialog(launcher);
    }
}

/// With no `address`, it only shows the dialog.
static void show_join(ng_launcher *launcher, const char *address)
{
    ng_launcher_close(launcher);
    launcher->dialog = NG_JOIN_DIALOG;
    if (address == NULL)
        return;
    ng_string_set(&launcher->address, address);
    NG_EACH (const ng_recent_server, server, launcher->settings.servers)
        launcher->needs_password |= server->needs_password && strcmp(server->address, address) == 0;
    if (!launcher->needs_password)
        accept_dialog(launcher);
}

static void cancel(ng_launcher *launcher)
{
    const bool goes_back = launcher->dialog == NG_DEFINITIONS_DIALOG ||
                           (launcher->dialog == NG_JOIN_DIALOG && launcher->stage == NG_LAUNCH_JOINING);
    if (!goes_back)
        ng_launcher_close(launcher);
    else if (launcher->dialog == NG_DEFINITIONS_DIALOG)
        launcher->dialog = NG_OPEN_DIALOG;
    clear_failure(launcher);
}

static void edit_browser(ng_launcher *launcher, ng_launch_action action, const char *text)
{
    ng_browser *browser = browser_of(launcher);
    if (action == NG_LAUNCH_BROWSE) {
        char *folder = ng_path_from_typed(browser->folder, text);
        ng_browser_show(browser, folder);
        free(folder);
        if (launcher->dialog == NG_OPEN_DIALOG && launcher->new_map != NULL)
            suggest_name(launcher);
    } else if (action == NG_LAUNCH_PICK) {
        ng_browser_pick(browser, text);
    } else if (action == NG_LAUNCH_TYPE_PATH) {
        ng_browser_type(browser, text);
    } else {
        ng_paths_remove(&launcher->game_paths, text);
        launcher->has_chosen_game_paths = true;
    }
    follow_map(launcher);
}

/// An offer holds only for what was tried, so any edit withdraws it.
static void edit(ng_launcher *launcher, ng_launch_action action, const char *text)
{
    clear_failure(launcher);
    if (action == NG_LAUNCH_TYPE_ADDRESS)
        ng_string_set(&launcher->address, text);
    else if (action == NG_LAUNCH_TYPE_NAME)
        ng_string_set(&launcher->name, text);
    else if (action == NG_LAUNCH_TYPE_PASSWORD)
        ng_string_set(&launcher->password, text);
    else if (action == NG_LAUNCH_TYPE_PORT)
        ng_string_set(&launcher->port, text);
    else if (action == NG_LAUNCH_TYPE_PREFAB_NAME)
        ng_string_set(&launcher->prefab_name, text);
    else if (action == NG_LAUNCH_SHOW_DEFINITIONS || action == NG_LAUNCH_SHOW_GAME_FOLDERS)
        show_definitions(launcher, action == NG_LAUNCH_SHOW_GAME_FOLDERS);
    else if (action == NG_LAUNCH_CHOOSE_GAME)
        choose_game(launcher, text);
    else if (action == NG_LAUNCH_USE_FOLDER)
        use_folder(launcher);
    else if (action != NG_LAUNCH_COPY)
        edit_browser(launcher, action, text);
}

static void fill_in(ng_launcher *launcher, ng_launch_action action, const char *text)
{
    switch (action) {
    case NG_LAUNCH_SHOW_NEW:
        show_new(launcher);
        break;
    case NG_LAUNCH_SHOW_OPEN:
        show_open(launcher, NULL);
        break;
    case NG_LAUNCH_SHOW_JOIN:
    case NG_LAUNCH_JOIN_RECENT:
        show_join(launcher, action == NG_LAUNCH_JOIN_RECENT ? text : NULL);
        break;
    case NG_LAUNCH_SHOW_INVITE:
        show_invite(launcher);
        break;
    case NG_LAUNCH_SHOW_PREFAB:
        show_prefab(launcher);
        break;
    case NG_LAUNCH_SHOW_LEAK:
        show_leak_files(launcher, NULL);
        break;
    case NG_LAUNCH_WORKSHOP:
        show_open(launcher, NULL);
        ng_string_set(&launcher->map, NULL);
        ng_paths_free(&launcher->game_paths);
        launcher->stage = NG_LAUNCH_WANTED;
        break;
    case NG_LAUNCH_ACCEPT:
        accept_dialog(launcher);
        break;
    case NG_LAUNCH_OVERRIDE:
    case NG_LAUNCH_STOP_INVITING:
        launcher->takes_offer = action == NG_LAUNCH_OVERRIDE;
        launcher->stops_inviting = action == NG_LAUNCH_STOP_INVITING;
        launcher->stage = NG_LAUNCH_WANTED;
        break;
    case NG_LAUNCH_OPEN_FILE:
        open_file(launcher, text);
        break;
    default:
        edit(launcher, action, text);
    }
}

void ng_launcher_apply(ng_launcher *launcher, ng_launch_action action, const char *text)
{
    if (action == NG_LAUNCH_CANCEL) {
        cancel(launcher);
    } else if (action == NG_LAUNCH_MERGE || action == NG_LAUNCH_MERGE_ANYWAY) {
        launcher->merge.stage = action == NG_LAUNCH_MERGE ? NG_MERGE_WANTED : NG_MERGE_FORCED;
    } else if (action == NG_LAUNCH_DISMISS_MERGE) {
        launcher->merge.stage = NG_NO_MERGE;
    } else if (launcher->stage == NG_LAUNCH_FILLING_IN) {
        fill_in(launcher, action, text);
    } else if (launcher->stage == NG_LAUNCH_ASKING && action == NG_LAUNCH_ACCEPT) {
        launcher->may_leave = true;
        launcher->stage = NG_LAUNCH_WANTED;
    }
}
