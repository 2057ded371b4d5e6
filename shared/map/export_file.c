#include "shared/map/export_file.h"

#include "shared/map/export.h"
#include "shared/map/mapfile.h"
#include "shared/os/file.h"

#include <string.h>

#define SUFFIX "-dressed"
#define DATABASE_MARK "SQLite format 3"

static bool is_map(const char *path)
{
    if (ng_has_map_ending(path))
        return true;
    ng_error unused;
    ng_buffer bytes = {0};
    ng_map map = {0};
    const bool is_parsed =
        ng_file_read(path, &bytes, &unused) && ng_map_parse(&map, path, ng_buffer_text(&bytes), &unused);
    ng_map_free(&map);
    free(bytes.items);
    return is_parsed;
}

bool ng_export_check(ng_export_target target, ng_error *error)
{
    if (target.path == NULL)
        return true;
    const ng_occupant occupant = ng_file_occupant(target.path, DATABASE_MARK);
    if (occupant == NG_OCCUPANT_MARKED)
        return ng_fail(error,
                       "%s is the world file, a backup or another SQLite database; export to another name",
                       target.path);
    if (occupant == NG_OCCUPANT_NONE || target.may_overwrite)
        return true;
    if (!is_map(target.path))
        return ng_fail(error, "%s exists and is not a map; export to another file, or add --overwrite",
                       target.path);
    return target.source == NULL || !ng_file_is_same(target.path, target.source) ||
           ng_fail(error, "%s is the map that was opened; export to another file, or add --overwrite",
                   target.path);
}

static bool is_named_as(const ng_level *level, const char *path)
{
    return ng_text_is(ng_text_of(ng_name_from(ng_text_of(ng_file_name(path))).text), level->title.text);
}

const char *ng_export_guess_source(const ng_level *level, const char *path)
{
    char *linked = path != NULL ? realpath(path, NULL) : NULL;
    const bool may_be_source = linked != NULL && (is_named_as(level, path) || is_named_as(level, linked));
    free(linked);
    return may_be_source ? path : NULL;
}

bool ng_export_save(const ng_world *world, ng_export_target target, ng_error *error)
{
    if (!ng_export_check(target, error))
        return false;
    ng_buffer bytes = {0};
    ng_export_map(world, &bytes);
    const bool is_saved = ng_file_write(target.path, ng_buffer_text(&bytes), error);
    free(bytes.items);
    return is_saved;
}

char *ng_export_fresh_path(const ng_level *level, const char *source)
{
    // A server chose the title, so it is not trusted to be a plain name.
    ng_name stem = ng_name_from(ng_file_stem(level->title.text));
    char *earlier = strstr(stem.text, SUFFIX);
    if (earlier != NULL)
        *earlier = '\0';
    const char *name = stem.text + strspn(stem.text, ".-");
    ng_error unused;
    ng_map map;
    ng_map_parse(&map, "", ng_buffer_text(&level->source), &unused);
    char *path = NULL;
    for (uint32_t number = 1; path == NULL || ng_file_exists(path); number++) {
        ng_buffer file = {0};
        ng_buffer_print(&file, number > 1 ? "%s" SUFFIX "-%u" : "%s" SUFFIX, name[0] != '\0' ? name : "map",
                        number);
        ng_buffer_add(&file, ng_text_of(map.dialect == NG_VMF ? ".vmf" : ".map"));
        free(path);
        path = ng_file_beside(source != NULL ? source : "", ng_buffer_text(&file));
        free(file.items);
    }
    ng_map_free(&map);
    return path;
}
