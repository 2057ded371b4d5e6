#include "server/usual_world.h"

#include "server/store/backups.h"
#include "server/store/tables/schema.h"
#include "server/store/tables/world_rows.h"
#include "server/store/world_file.h"
#include "shared/base/hash.h"
#include "shared/map/blank_map.h"
#include "shared/map/compile/source.h"
#include "shared/os/file.h"
#include "shared/os/folders.h"
#include "shared/os/logging.h"

#include <dirent.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LINK_ENDING ".source"

typedef NG_ARRAY(char *) path_list;

typedef enum map_status {
    MAP_PRESENT,
    MAP_GONE,
    MAP_UNKNOWN, // the world has no link, as one from version 0.1 has not
} map_status;

static void free_paths(path_list *paths)
{
    NG_EACH (char *, path, *paths)
        free(*path);
    free(paths->items);
}

static char *joined(const char *start, const char *end)
{
    ng_buffer path = {0};
    ng_buffer_print(&path, "%s%s", start, end);
    return path.items;
}

static char *world_name(const char *map)
{
    ng_buffer name = {0};
    char *whole = realpath(map, NULL);
    const char *path = whole != NULL ? whole : map;
    ng_buffer_print(&name, "worlds/%s-%08" PRIx32 ".db", ng_name_from(ng_file_stem(path)).text,
                    (uint32_t)ng_hash_text(0, path));
    free(whole);
    return name.items;
}

/// Everything in the folder of `world`, by name.
static path_list list_folder(const char *world)
{
    path_list paths = {0};
    struct dirent **entries = NULL;
    char *folder = ng_file_beside(world, ng_text_of("."));
    const int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        NG_PUSH(paths, ng_file_beside(world, ng_text_of(entries[i]->d_name)));
        free(entries[i]);
    }
    free(entries);
    free(folder);
    return paths;
}

/// A map has also gone from a path where only a link to its new one is left.
static map_status status_of_link(const char *world, const char *map)
{
    struct stat facts;
    char *link = joined(world, LINK_ENDING);
    const bool is_present = ng_file_exists(link) && !ng_file_is_same(link, map);
    const map_status status = lstat(link, &facts) != 0 ? MAP_UNKNOWN : is_present ? MAP_PRESENT : MAP_GONE;
    free(link);
    return status;
}

/// The name of a world with no link still shows whether its map was in the same folder as this one.
static map_status status_by_name(const char *world, const char *title, const char *map)
{
    char *whole = realpath(map, NULL);
    char *old = ng_file_beside(whole != NULL ? whole : map, ng_text_of(title));
    char *name = world_name(old);
    const bool was_there = strcmp(ng_file_name(name), ng_file_name(world)) == 0;
    const map_status status = !was_there ? MAP_UNKNOWN : ng_file_exists(old) ? MAP_PRESENT : MAP_GONE;
    free(name);
    free(old);
    free(whole);
    return status;
}

/// NULL unless the world has work in it. It reads no more than that, since a folder may have many worlds.
static ng_level *read_edited_map(const char *world)
{
    ng_database db;
    size_t version = 0;
    const bool is_edited = ng_database_open(&db, world, world) &&
                           ng_schema_version(&db, &ng_world_migrations, &version) &&
                           ng_database_number(&db, "SELECT last_turn FROM counters", 0) != 0;
    ng_level *level = is_edited ? ng_world_rows_read_map(&db) : NULL;
    ng_database_close(&db);
    return level;
}

/// MAP_PRESENT also stands for a world that is of no use here: one of another map, or with no work in it.
static map_status examine(const char *world, const char *map, ng_text text)
{
    map_status status = ng_file_has_ending(world, ".db") ? status_of_link(world, map) : MAP_PRESENT;
    if (status == MAP_PRESENT)
        return status;
    ng_level *level = read_edited_map(world);
    if (level == NULL || !ng_is_same_map(ng_buffer_text(&level->source), text))
        status = MAP_PRESENT;
    else if (status == MAP_UNKNOWN)
        status = status_by_name(world, level->title.text, map);
    ng_level_destroy(level);
    return status;
}

/// With its backups, its other copies and its link. The world itself goes first, so that a crash cannot leave
/// backups with no world beside them at the new name. Reading it has already rolled back any journal.
static bool rename_world(const path_list *folder, const char *from, const char *to, ng_error *error)
{
    const size_t length = strlen(from);
    bool is_done = true;
    for (size_t i = 0; i < folder->count && is_done; i++) {
        const char *path = folder->items[i];
        if (strncmp(path, from, length) != 0)
            continue;
        char *renamed = joined(to, path + length);
        const bool would_replace_copy = ng_file_exists(renamed) && !ng_file_has_ending(path, LINK_ENDING);
        const int failure = would_replace_copy ? 0 : ng_file_rename(path, renamed);
        is_done =
            failure == 0 || ng_fail(error, "cannot rename %s as %s: %s", path, renamed, strerror(failure));
        free(renamed);
    }
    return is_done;
}

static bool copy_world(const char *from, const char *to, ng_error *error)
{
    ng_database db;
    const bool is_copied = (ng_database_open(&db, from, from) && ng_database_copy_to(&db, to)) ||
                           ng_fail(error, "%s", db.error.message);
    ng_database_close(&db);
    return is_copied;
}

/// One whose map may still be where it was is copied, so that this map cannot take it from that one.
static bool adopt(const path_list *folder, const char *found, map_status status, const char *world,
                  ng_error *error)
{
    if (ng_world_file_is_served(found))
        return status == MAP_UNKNOWN ||
               ng_fail(error,
                       "the work on this map is in %s, which another server or editor is using; join that "
                       "one, or stop it",
                       found);
    return status == MAP_GONE ? rename_world(folder, found, world, error) : copy_world(found, world, error);
}

static bool look_for_old_name(const char *world, const char *map, ng_text text, FILE *log, ng_error *error)
{
    path_list folder = list_folder(world);
    NG_ARRAY(const char *) found[MAP_UNKNOWN + 1] = {{0}};
    NG_EACH (char *, path, folder) {
        const map_status status = examine(*path, map, text);
        NG_PUSH(found[status], *path);
    }
    const map_status best = found[MAP_GONE].count > 0 ? MAP_GONE : MAP_UNKNOWN;
    const bool is_done = found[best].count != 1 || adopt(&folder, found[best].items[0], best, world, error);
    NG_EACH (const char *, path, found[best])
        if (found[best].count > 1)
            ng_log_line(log, NG_WARNING,
                        "%s is one of %zu worlds with work on this map under another name, so a "
                        "new one is started; to go on with it, name it with --world",
                        *path, found[best].count);
        else if (ng_file_exists(world))
            ng_log_line(log, NG_INFO, "found the work on %s under another name, in %s", map, *path);
    for (size_t i = 0; i < NG_COUNT(found); i++)
        free(found[i].items);
    free_paths(&folder);
    return is_done;
}

/// A world that is missing beside its copies has been lost, and opening it says how to get it back.
static bool has_had_world(const char *world)
{
    char *copy = ng_backups_find(world);
    const bool has_copy = copy != NULL;
    free(copy);
    return has_copy || ng_file_exists(world);
}

/// Whether the map is a new one, and the world has the work on another that once had its path.
static bool is_of_former_map(const char *world, ng_text text)
{
    const ng_text mark = ng_blank_map_find_mark(text);
    ng_level *level =
        mark.length > 0 && ng_is_blank_map(text) && ng_file_exists(world) && !ng_world_file_is_served(world)
            ? read_edited_map(world)
            : NULL;
    if (level == NULL)
        return false;
    const ng_text its_mark = ng_blank_map_find_mark(ng_buffer_text(&level->source));
    const bool is_former = its_mark.length == 0 || memcmp(its_mark.start, mark.start, mark.length) != 0;
    ng_level_destroy(level);
    return is_former;
}

/// It loses its link, so that its own map finds it again under whatever name that has now.
static bool set_aside(const char *world, const char *map, FILE *log, ng_error *error)
{
    ng_buffer kept = {0};
    for (int number = 1; number == 1 || has_had_world(kept.items); number++) {
        kept.count = 0;
        ng_buffer_print(&kept, "%.*s-former-%d.db", (int)(strlen(world) - strlen(".db")), world, number);
    }
    char *link = joined(world, LINK_ENDING);
    unlink(link);
    path_list folder = list_folder(world);
    const bool is_done = rename_world(&folder, world, kept.items, error);
    if (is_done)
        ng_log_line(log, NG_INFO, "%s is a new map; the work on the one that had its name is kept in %s", map,
                    kept.items);
    free_paths(&folder);
    free(link);
    free(kept.items);
    return is_done;
}

static bool prepare_world(const char *world, const char *map, ng_text text, FILE *log, ng_error *error)
{
    if (is_of_former_map(world, text) && !set_aside(world, map, log, error))
        return false;
    return has_had_world(world) || look_for_old_name(world, map, text, log, error);
}

char *ng_usual_world_find(const char *map, FILE *log, ng_error *error)
{
    ng_error cause;
    char *name = map != NULL ? world_name(map) : NULL;
    char *world = ng_data_path(name != NULL ? name : "worlds/workshop.db", &cause);
    free(name);
    if (world == NULL)
        ng_fail(error, "%s; name a file with --world, or add --no-save", cause.message);
    ng_buffer text = {0};
    // A pipe can be read only once. A map that cannot be read is reported when the level is loaded.
    if (world != NULL && map != NULL && ng_file_occupant(map, "") != NG_OCCUPANT_NONE &&
        ng_file_read(map, &text, &cause) && !prepare_world(world, map, ng_buffer_text(&text), log, error)) {
        free(world);
        world = NULL;
    }
    free(text.items);
    return world;
}

/// If the link cannot be made, the world is found as one from before there were links.
void ng_usual_world_link(const char *world, const char *map)
{
    char *link = joined(world, LINK_ENDING);
    char *whole = realpath(map, NULL);
    if (whole != NULL && !ng_file_is_same(link, whole)) {
        unlink(link);
        (void)!symlink(whole, link);
    }
    free(whole);
    free(link);
}
