#include "client/prefab_saving.h"

#include "shared/map/export/export.h"
#include "shared/map/prop_folder.h"
#include "shared/os/file.h"
#include "shared/os/folders.h"
#include "shared/sim/events/selection.h"
#include "shared/sim/keys/point_entity.h"

#include <string.h>

typedef struct prefab_file {
    const char *name;
    const char *props; // the host's folder, or NULL
    char *path;
    ng_buffer text;
} prefab_file;

static bool check_name(const ng_level *level, const char *name, ng_error *error)
{
    const ng_text text = ng_text_of(name);
    if (text.length == 0)
        return ng_fail(error, "type a name for the prefab");
    if (!ng_is_plain_name(text) || name[0] == '.' || strchr(name, '/') != NULL)
        return ng_fail(error,
                       "a name takes at most 63 bytes, with no slash or quote, and no dot at the start");
    if (ng_level_find_kind(level, text) == 0 || ng_level_find_class(level, text) != NULL)
        return ng_fail(error, "'%s' cannot be replaced; choose another name", name);
    return true;
}

/// NULL on failure.
static char *choose_path(const ng_level *level, const prefab_file *file, ng_error *error)
{
    ng_buffer path = {0};
    ng_buffer_print(&path, "%s/%s.%s", file->props != NULL ? file->props : "prefabs", file->name,
                    level->keys.game == NG_GAME_SOURCE ? "vmf" : "map");
    if (file->props != NULL)
        return path.items;
    char *own = ng_data_path(path.items, error);
    free(path.items);
    return own;
}

/// A file that --props refuses would keep the host from starting, so the text is tried first.
static bool prepare(prefab_file *file, const ng_workspace *workspace, ng_error *error)
{
    const ng_scene *scene = ng_client_scene(workspace->client);
    if (scene->world == NULL || ng_selection_of(scene->world, scene->player).count == 0)
        return ng_fail(error, "nothing is selected");
    if (!check_name(scene->world->level, file->name, error))
        return false;
    file->path = choose_path(scene->world->level, file, error);
    if (file->path == NULL)
        return false;
    if (workspace->map != NULL && ng_file_is_same(file->path, workspace->map))
        return ng_fail(error, "%s is the map that is open; choose another name", file->path);
    ng_export_prefab(scene->world, ng_selection_with_members(scene->world, scene->player), &file->text);
    return ng_prefab_check(ng_file_name(file->path), ng_buffer_text(&file->text), error);
}

/// If so, `question` says what.
static bool replaces_something(const prefab_file *file, const ng_workspace *workspace, ng_error *question)
{
    const ng_level *level = ng_client_scene(workspace->client)->world->level;
    if (ng_file_exists(file->path))
        ng_fail(question, "there is a file %s already", file->path);
    else if (ng_level_find_kind(level, ng_text_of(file->name)) != NG_NO_KIND)
        ng_fail(question, "the palette has a '%s' already, whose props would take this shape", file->name);
    else
        return false;
    return true;
}

static void tell_where(const prefab_file *file, ng_error *news)
{
    ng_fail(news, "Saved %s. It will be in the palette %s", file->path,
            file->props != NULL ? "once this map is opened again, which Ctrl+O does"
                                : "once the host is started with --props and a folder that has this file");
}

void ng_save_prefab(ng_launcher *launcher, const ng_workspace *workspace, ng_error *news)
{
    prefab_file file = {launcher->prefab_name,
                        .props = ng_workspace_is_hosted(workspace) ? workspace->desc.files.props : NULL};
    ng_error error;
    const bool is_ready = prepare(&file, workspace, &error);
    const bool must_ask = is_ready && !launcher->takes_offer && replaces_something(&file, workspace, &error);
    if (is_ready && !must_ask && ng_file_write(file.path, ng_buffer_text(&file.text), &error)) {
        tell_where(&file, news);
        ng_launcher_close(launcher);
    } else {
        ng_launcher_fail(launcher, error.message, must_ask ? NG_OFFER_REPLACE : NG_NO_OFFER);
    }
    free(file.path);
    free(file.text.items);
}
