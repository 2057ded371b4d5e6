#include "server/hosting.h"

#include "server/map_file.h"
#include "server/usual_world.h"
#include "shared/os/clock.h"
#include "shared/os/file.h"
#include "shared/os/logging.h"

#define DISCONNECT_TIME (600 * NG_MILLISECOND)

void ng_saving_flags_check(const ng_saving_flags *flags, const ng_program *program)
{
    if (flags->no_save && (flags->world != NULL || flags->carries_over))
        ng_program_misused(program,
                           "--no-save uses no world file, so it does not go with --world or --carry-over");
}

bool ng_hosting_load(ng_hosting *hosting, ng_level_files files, const ng_saving_flags *flags, FILE *log,
                     ng_error *error)
{
    files.log = log;
    if (flags->no_save) {
        hosting->file.level = ng_level_load(files, NULL, error);
        return hosting->file.level != NULL;
    }
    char *usual = flags->world == NULL ? ng_usual_world_find(files.map, log, error) : NULL;
    const ng_world_file_desc desc = {flags->world != NULL ? flags->world : usual, files, flags->carries_over,
                                     usual != NULL, log};
    const bool is_open = desc.path != NULL && ng_world_file_open(&hosting->file, &desc, error);
    size_t props = 0;
    NG_EACH (const ng_prop, prop, hosting->file.contents.props)
        props += !ng_prop_is_of_brushes(prop);
    if (is_open)
        ng_log_line(log, NG_INFO, "saving to %s, %s with %zu prop%s on %s", desc.path,
                    hosting->file.is_new ? "a new world" : "reopened", props, ng_plural(props),
                    ng_quote(hosting->file.level->title.text).text);
    if (is_open && usual != NULL && files.map != NULL)
        ng_usual_world_link(usual, files.map);
    free(usual);
    return is_open;
}

static void set_map(ng_hosting *hosting, const char *path)
{
    char *whole = path != NULL ? ng_path_absolute(path) : NULL;
    free(hosting->map);
    hosting->map = whole;
}

/// Assets are looked for beside the map too.
static ng_level_files present_files(const ng_hosting *hosting)
{
    ng_level_files files = hosting->files;
    files.map = hosting->map;
    return files;
}

bool ng_hosting_start(ng_hosting *hosting, ng_level_files files, ng_server_desc server, ng_store_desc store,
                      ng_error *error)
{
    const ng_world_file *file = &hosting->file;
    server.level = file->level;
    server.logs_in_memory = true;
    files.log = store.log;
    hosting->files = files;
    hosting->flag_hash = file->reloaded_map != NULL ? file->flag_hash : ng_map_hash(file->level);
    set_map(hosting, file->reloaded_map != NULL ? file->reloaded_map : files.map);
    files = present_files(hosting);
    server.assets = hosting->assets = ng_asset_worker_start(server.level, &files, error);
    if (hosting->assets == NULL)
        return false;
    if (hosting->file.path != NULL) {
        store.file = &hosting->file;
        server.contents = &hosting->file.contents;
        server.store = hosting->store = ng_store_start(&store, error);
        if (hosting->store == NULL)
            return false;
    }
    hosting->server = ng_server_create(&server, error);
    ng_contents_free(&hosting->file.contents);
    return hosting->server != NULL;
}

static bool merge_map(ng_hosting *hosting, const char *path, ng_text bytes, ng_carried *carried,
                      ng_error *error)
{
    ng_level *old = hosting->file.level;
    ng_level *level = ng_level_reparse(old, path, bytes, hosting->files.log, error);
    if (level == NULL)
        return false;
    const bool is_of_flag = hosting->files.map != NULL && ng_file_is_same(path, hosting->files.map);
    const ng_carry_over_desc desc = {old, level, ng_claim_of_new_map(old, level, path), path,
                                     is_of_flag ? ng_map_hash(level) : hosting->flag_hash};
    if (!ng_server_reload(hosting->server, &desc, hosting->files.log, carried, error)) {
        ng_level_destroy(level);
        return false;
    }
    if (hosting->store == NULL) // the store's thread has set its own
        hosting->file.level = level;
    hosting->flag_hash = desc.flag_hash;
    set_map(hosting, path);
    const ng_level_files files = present_files(hosting);
    ng_asset_worker_change_level(hosting->assets, level, &files);
    ng_level_destroy(old);
    return true;
}

/// The same text under another name is merged, so that the world goes by that name.
ng_reload_result ng_hosting_reload(ng_hosting *hosting, const char *path, bool is_forced, ng_carried *carried,
                                   ng_error *error)
{
    ng_buffer bytes = {0};
    const ng_map_state state = ng_map_file_read(path, hosting->file.level, &bytes, error);
    ng_reload_result result = NG_RELOAD_FAILED;
    *carried = (ng_carried){0};
    if (state == NG_MAP_SUSPECT && !is_forced)
        result = NG_RELOAD_SUSPECT;
    else if (state == NG_MAP_UNCHANGED && hosting->map != NULL && ng_file_is_same(path, hosting->map))
        result = NG_RELOAD_SAME_MAP;
    else if (state != NG_MAP_BROKEN && merge_map(hosting, path, ng_buffer_text(&bytes), carried, error))
        result = NG_RELOAD_MERGED;
    free(bytes.items);
    return result;
}

void ng_hosting_disconnect_all(const ng_hosting *hosting)
{
    ng_server *server = hosting->server;
    ng_server_stop_commands(server);
    for (const ng_time deadline = ng_clock_now() + DISCONNECT_TIME;
         ng_server_is_busy(server) && ng_clock_now() < deadline;) {
        ng_server_update(server, ng_clock_now());
        ng_clock_sleep(2 * NG_MILLISECOND);
    }
    ng_server_disconnect_all(server);
    const ng_time deadline = ng_clock_now() + DISCONNECT_TIME;
    do {
        ng_server_update(server, ng_clock_now());
        ng_clock_sleep(5 * NG_MILLISECOND);
    } while (!ng_server_is_quiet(server) && ng_clock_now() < deadline);
}

bool ng_hosting_close(ng_hosting *hosting, ng_error *error)
{
    const bool has_served = hosting->server != NULL;
    ng_server_destroy(hosting->server);
    ng_asset_worker_stop(hosting->assets);
    const bool is_saved = ng_store_close(hosting->store, error);
    if (hosting->file.is_new && !has_served) // or a start that failed would decide the next one's map
        remove(hosting->file.path);
    ng_world_file_close(&hosting->file);
    free(hosting->map);
    *hosting = (ng_hosting){0};
    return is_saved;
}
