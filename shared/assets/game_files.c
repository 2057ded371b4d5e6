#include "shared/assets/game_files.h"

#include "shared/assets/readers/wad.h"
#include "shared/os/file.h"

#include <dirent.h>
#include <string.h>
#include <strings.h>

#define MOST_NAMED_WADS 256

typedef struct opener {
    ng_game_files game;
    NG_ARRAY(char *) named_wads; // as the map's key has them, but with forward slashes
    ng_warnings *warnings;
} opener;

/// A file may be reached twice, by its folder and by the map's key.
static void warn(const opener *o, const ng_error *error)
{
    NG_EACH (char *const, earlier, *o->warnings)
        if (strcmp(*earlier, error->message) == 0)
            return;
    NG_PUSH(*o->warnings, ng_text_copy(ng_text_of(error->message)));
}

static char *join(const char *folder, const char *name)
{
    ng_buffer path = {0};
    ng_buffer_print(&path, "%s/%s", folder, name);
    return path.items;
}

static void add_wad(opener *o, ng_mounted_file file)
{
    ng_error error;
    ng_wad_header header;
    ng_buffer head = {0};
    ng_buffer directory = {0};
    if (ng_mounted_file_read_range(file, 0, NG_WAD_HEADER_SIZE, &head, &error) &&
        ng_wad_read_header(ng_buffer_text(&head), &header, &error) &&
        ng_mounted_file_read_range(file, header.offset, header.size, &directory, &error)) {
        const ng_wad_entries entries = ng_wad_read_directory(&header, ng_buffer_text(&directory));
        for (size_t i = entries.count; i-- > 0;) { // the compilers take the first of a name
            const ng_wad_entry *entry = &entries.items[i];
            ng_wad_texture *texture =
                ng_table_put(&o->game.wad_textures, ng_text_hash(ng_text_of(entry->name)));
            *texture = (ng_wad_texture){file, entry->offset, entry->size, .has_palette = header.has_palettes,
                                        .mounts_below = o->game.mounts.count};
            memcpy(texture->name, entry->name, sizeof(texture->name));
        }
        if (entries.count > 0)
            NG_PUSH(o->game.wads, file);
        free(entries.items);
    } else {
        ng_mounted_file_blame(file, &error);
        warn(o, &error);
    }
    free(head.items);
    free(directory.items);
}

/// NULL if it cannot be opened.
static ng_mount *wad_folder(opener *o, const char *path)
{
    NG_EACH (ng_mount *, mount, o->game.wad_folders)
        if (strcmp(ng_mount_path(*mount), path) == 0)
            return *mount;
    ng_error unused;
    ng_mount *mount = ng_mount_open(path, &unused);
    if (mount != NULL)
        NG_PUSH(o->game.wad_folders, mount);
    return mount;
}

/// The path is the host's own, so links are followed. Its last part may be in any letter case.
static void add_wad_at(opener *o, const char *path)
{
    char *real = realpath(path, NULL);
    const char *used = real != NULL ? real : path;
    char *folder =
        ng_text_copy((ng_text){used, (size_t)(ng_file_name(used) - used) - (ng_file_name(used) > used + 1)});
    ng_mount *mount = wad_folder(o, folder[0] != '\0' ? folder : ".");
    const ng_mounted_file file =
        mount != NULL ? ng_mount_find(mount, ng_text_of(ng_file_name(used))) : (ng_mounted_file){0};
    if (file.path != NULL)
        add_wad(o, file);
    free(folder);
    free(real);
}

static bool is_archive(const char *name)
{
    return ng_file_has_ending(name, ".pak") || ng_file_has_ending(name, ".pk3") ||
           ng_file_has_ending(name, ".pk4");
}

/// NULL if it cannot be opened.
static ng_mount *add_mount(opener *o, const char *path, bool is_guessed)
{
    const bool may_be_textures = !is_guessed && !is_archive(path);
    ng_error error;
    ng_mount *mount = ng_mount_open(path, &error);
    if (mount != NULL)
        NG_PUSH(o->game.mounts,
                (ng_game_mount){mount, is_guessed,
                                may_be_textures && !ng_mount_has_folder(mount, ng_text_of("textures"))});
    else
        warn(o, &error);
    return mount;
}

static int is_package(const struct dirent *entry)
{
    return entry->d_name[0] != '.' &&
           (is_archive(entry->d_name) || ng_file_has_ending(entry->d_name, ".wad"));
}

static int compare_packages(const struct dirent **a, const struct dirent **b)
{
    if (is_archive((*a)->d_name) != is_archive((*b)->d_name))
        return is_archive((*a)->d_name) ? -1 : 1;
    const int order = strcasecmp((*a)->d_name, (*b)->d_name);
    return order != 0 ? order : strcmp((*a)->d_name, (*b)->d_name);
}

static bool is_named(const opener *o, const char *name)
{
    NG_EACH (char *const, wad, o->named_wads)
        if (strcasecmp(ng_file_name(*wad), name) == 0)
            return true;
    return false;
}

/// By the longest end of its path that one of the mounts from `first` on has.
static void add_named_wad(opener *o, const char *wad, size_t first)
{
    ng_mounted_file file = {0};
    for (const char *end = wad; end != NULL && file.path == NULL; end = strchr(end + 1, '/'))
        for (size_t i = o->game.mounts.count; i-- > first && file.path == NULL;)
            file = ng_mount_find(o->game.mounts.items[i].mount, ng_text_of(end));
    if (file.path != NULL)
        add_wad(o, file);
}

static bool leads_out_of(const char *folder, const char *path)
{
    char *top = realpath(folder, NULL);
    char *real = realpath(path, NULL);
    const size_t length = top != NULL && top[1] != '\0' ? strlen(top) : 0;
    const bool is_outside =
        top == NULL || (real != NULL && (strncmp(real, top, length) != 0 || real[length] != '/'));
    free(top);
    free(real);
    return is_outside;
}

static void add_package(opener *o, ng_mount *folder, const char *name)
{
    char *path = join(ng_mount_path(folder), name);
    if (leads_out_of(ng_mount_path(folder), path)) {
        ng_error error;
        ng_fail(&error, "%s: it is a link out of its folder; to use it, give it a --game of its own", path);
        warn(o, &error);
    } else if (is_archive(name)) {
        add_mount(o, path, false);
    } else if (!is_named(o, name) || ng_mount_find(folder, ng_text_of(name)).path == NULL) {
        add_wad_at(o, path);
    }
    free(path);
}

/// As a game does: the folder, and then its archives by name. Then come its WADs, and last those that the map
/// names.
static void add_folder(opener *o, const char *folder, bool is_guessed)
{
    const size_t first = o->game.mounts.count;
    ng_mount *mount = add_mount(o, folder, is_guessed);
    if (mount == NULL)
        return;
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_package, compare_packages);
    for (int i = 0; i < count; i++) {
        add_package(o, mount, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    NG_EACH (char *const, wad, o->named_wads)
        add_named_wad(o, *wad, first);
}

/// A mod's folder goes on top of the game's own, which is beside it.
static void add_base_beside(opener *o, const char *folder, ng_game game)
{
    static const char *const bases[] = {
        [NG_GAME_QUAKE] = "id1",      [NG_GAME_HEXEN_2] = "data1",  [NG_GAME_HALF_LIFE] = "valve",
        [NG_GAME_QUAKE_2] = "baseq2", [NG_GAME_QUAKE_3] = "baseq3", [NG_GAME_DOOM_3] = "base",
        [NG_GAME_SOURCE] = "hl2"};
    char *base = ng_file_beside(folder, ng_text_of(bases[game]));
    if (ng_file_exists(base) && !ng_file_is_same(base, folder))
        add_folder(o, base, true);
    free(base);
}

/// The folder that holds the nearest "maps" above the map, and the map's own.
static void guess_folders(opener *o, const char *map, ng_game game)
{
    char *path = realpath(map, NULL);
    if (path == NULL)
        return;
    *strrchr(path, '/') = '\0';
    char *own = ng_text_copy(ng_text_of(path[0] != '\0' ? path : "/"));
    for (char *slash; (slash = strrchr(path, '/')) != NULL && slash != path;) {
        *slash = '\0';
        if (NG_TEXT_ANY(ng_text_is, ng_text_of(slash + 1), "maps", "mapsrc")) {
            add_base_beside(o, path, game);
            add_folder(o, path, true);
            break;
        }
    }
    add_folder(o, own, true);
    free(own);
    free(path);
}

/// Only for a host that named no folder: a saved map may have a key that a player once set.
static void follow_wad_key(opener *o, const char *map)
{
    NG_EACH (char *const, wad, o->named_wads) {
        char *path = ng_file_beside(map, ng_text_of(*wad));
        add_wad_at(o, path);
        free(path);
    }
}

/// From the map as it was loaded, and never from a player's edit.
static void read_wad_key(opener *o, const ng_level *level)
{
    ng_keys keys = {0};
    for (uint32_t i = 1;
         i <= level->keys.map_entity_count && !ng_text_is(ng_keys_value(keys, "classname"), "worldspawn");
         i++)
        keys = ng_key_index_get(&level->keys, i);
    char *list =
        ng_text_copy(ng_keys_value(keys, ng_keys_find(keys, ng_text_of("wad")) != NULL ? "wad" : "_wad"));
    for (char *slash = strchr(list, '\\'); slash != NULL; slash = strchr(slash, '\\'))
        *slash = '/';
    char *rest = list;
    for (const char *wad; (wad = strsep(&rest, ";")) != NULL && o->named_wads.count < MOST_NAMED_WADS;) {
        char *trimmed = ng_text_copy(ng_text_trim(ng_text_of(wad)));
        if (ng_file_has_ending(trimmed, ".wad"))
            NG_PUSH(o->named_wads, trimmed);
        else
            free(trimmed);
    }
    free(list);
}

ng_game_files ng_game_files_open(const ng_level *level, const ng_level_files *files, ng_warnings *warnings)
{
    opener o = {{.wad_textures = NG_TABLE_OF(ng_wad_texture)}, .warnings = warnings};
    read_wad_key(&o, level);
    if (files->map != NULL && files->game[0] == NULL) {
        guess_folders(&o, files->map, level->keys.game);
        follow_wad_key(&o, files->map);
    }
    for (const char *const *folder = files->game; *folder != NULL; folder++) {
        if (ng_file_has_ending(*folder, ".wad"))
            add_wad_at(&o, *folder);
        else
            add_folder(&o, *folder, false);
    }
    NG_EACH (char *, wad, o.named_wads)
        free(*wad);
    free(o.named_wads.items);
    return o.game;
}

void ng_game_files_close(ng_game_files *game)
{
    NG_EACH (ng_game_mount, each, game->mounts)
        ng_mount_close(each->mount);
    NG_EACH (ng_mount *, mount, game->wad_folders)
        ng_mount_close(*mount);
    free(game->mounts.items);
    free(game->wad_folders.items);
    free(game->wads.items);
    ng_table_free(&game->wad_textures);
}

ng_mounted_file ng_game_mount_find(const ng_game_mount *mount, ng_text path)
{
    const ng_mounted_file file = ng_mount_find(mount->mount, path);
    const bool is_readable =
        file.path != NULL &&
        (!mount->is_guessed ||
         NG_TEXT_ANY(ng_text_starts_with, ng_text_of(file.path), "textures/", "progs/", "models/", "maps/",
                     "sprites/", "players/", "scripts/", "gfx/", "pics/", "env/"));
    return is_readable ? file : (ng_mounted_file){0};
}

ng_mounted_file ng_game_files_find(const ng_game_files *game, ng_text path)
{
    ng_mounted_file file = {0};
    for (size_t i = game->mounts.count; i-- > 0 && file.path == NULL;)
        file = ng_game_mount_find(&game->mounts.items[i], path);
    return file;
}
