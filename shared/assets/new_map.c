#include "shared/assets/new_map.h"

#include "shared/assets/game_files.h"
#include "shared/os/file.h"
#include "shared/transport/keys.h"

#include <string.h>

/// By its whole path, so that it is found wherever the map is exported.
static bool add_wad_path(ng_buffer *list, ng_mounted_file wad, ng_error *error)
{
    ng_buffer path = {0};
    ng_buffer_print(&path, "%s/%s", ng_mount_path(wad.mount), wad.path);
    const bool fits_key = strpbrk(path.items, ";\"\\\r\n") == NULL;
    if (fits_key)
        ng_buffer_print(list, "%s%s", list->count > 0 ? ";" : "", path.items);
    else
        ng_fail(error,
                "%s: a map cannot name a WAD whose path has a semicolon, a quote, a backslash or a line end",
                path.items);
    free(path.items);
    return fits_key;
}

/// Those whose textures the editor will show, in the order in which it reads them.
static bool list_wads(const ng_level *level, const ng_level_files *files, ng_buffer *list, ng_error *error)
{
    ng_warnings warnings = {0}; // which whoever opens the map is told
    ng_game_files game = ng_game_files_open(level, files, &warnings);
    bool is_listed = true;
    for (size_t i = 0; i < game.wads.count && is_listed; i++)
        is_listed = add_wad_path(list, game.wads.items[i], error);
    ng_game_files_close(&game);
    ng_warnings_free(&warnings);
    return is_listed;
}

static bool find_wads(const ng_blank_map *blank, ng_level_files files, ng_buffer *list, ng_error *error)
{
    ng_map_info info = {0};
    ng_level *level = ng_level_load(files, &info, error);
    const bool is_done = level != NULL && (!blank->uses_wads || list_wads(level, &files, list, error));
    ng_warnings_free(&info.warnings);
    ng_level_destroy(level);
    return is_done;
}

static bool write_map(const ng_blank_map *blank, const char *path, ng_text wads,
                      bool (*write)(const char *, ng_text, ng_error *), ng_error *error)
{
    ng_buffer text = {0};
    ng_blank_map_write(blank, ng_secret_number(), wads, &text);
    const bool is_written = write(path, ng_buffer_text(&text), error);
    free(text.items);
    return is_written;
}

bool ng_new_map_create(const ng_blank_map *blank, ng_level_files files, ng_error *error)
{
    // It is written first without them, since WADs are also looked for round the file.
    if (!write_map(blank, files.map, ng_text_of(""), ng_file_create, error))
        return false;
    ng_buffer wads = {0};
    const bool is_made =
        find_wads(blank, files, &wads, error) &&
        (wads.count == 0 || write_map(blank, files.map, ng_buffer_text(&wads), ng_file_write, error));
    if (!is_made)
        remove(files.map);
    free(wads.items);
    return is_made;
}
