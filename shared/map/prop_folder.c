#include "shared/map/prop_folder.h"

#include "shared/map/solids.h"
#include "shared/map/textures.h"
#include "shared/os/file.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>

typedef NG_ARRAY(ng_hull *) hulls;

static void take_hull(void *context, ng_hull *hull, ng_matter matter)
{
    hulls *list = context;
    if (matter == NG_MATTER_SOLID)
        NG_PUSH(*list, hull);
    else
        free(hull);
}

/// Its number in the level's list, from 1; 0 if it could not be written into every map.
static uint32_t number_texture(ng_level *level, ng_text name)
{
    if (!ng_is_writable_texture(name))
        return 0;
    for (size_t i = level->textures.count; i > 0; i--)
        if (ng_text_is(name, level->textures.items[i - 1]))
            return (uint32_t)i;
    NG_PUSH(level->textures, ng_text_copy(name));
    return (uint32_t)level->textures.count;
}

static ng_hull *centred_copy(ng_level *level, const ng_map *map, const ng_hull *hull, ng_dvec centre)
{
    ng_side sides[NG_HULL_MAX_SIDES];
    for (uint32_t i = 0; i < hull->side_count; i++) {
        const size_t tag = hull->sides[i].tag;
        sides[i] = hull->sides[i];
        sides[i].plane.distance -= ng_dot(sides[i].plane.normal, centre);
        sides[i].tag = number_texture(level, tag < map->faces.count
                                                 ? map->faces.items[tag].texture
                                                 : map->patches.items[tag - map->faces.count].texture);
    }
    return ng_hull_create(sides, hull->side_count);
}

static bool shape_kind(ng_level *level, ng_kind *kind, const ng_map *map, ng_warnings *warnings,
                       ng_error *error)
{
    hulls found = {0};
    ng_solids solids = {map,    ng_materials_make(map),     warnings, take_hull,
                        &found, .bounds = ng_bounds_empty()};
    NG_EACH (const ng_map_entity, entity, map->entities)
        ng_solids_add_entity(&solids, entity);
    ng_bounds bounds = ng_bounds_empty();
    NG_EACH (ng_hull *, hull, found)
        bounds = ng_bounds_union(bounds, (*hull)->bounds);
    NG_EACH (ng_hull *, hull, found) {
        ng_hull *copy =
            found.count <= NG_MAX_KIND_HULLS
                ? centred_copy(level, map, *hull, ng_point_vector(ng_point_from(ng_bounds_centre(bounds))))
                : NULL;
        if (copy != NULL)
            ng_kind_add_hull(kind, copy);
        free(*hull);
    }
    free(found.items);
    ng_materials_free(&solids.materials);
    if (found.count > NG_MAX_KIND_HULLS)
        return ng_fail_at(error, map->path, 1,
                          "it has %zu brushes and triangles, and the limit for a prop is %d", found.count,
                          NG_MAX_KIND_HULLS);
    return kind->hulls.count > 0 ||
           ng_fail_at(error, map->path, 1, "it has no solid brush to make a prop of");
}

static bool add_file(ng_level *level, const char *path, ng_warnings *warnings, ng_error *error)
{
    const ng_name name = ng_name_from(ng_file_stem(path));
    const int32_t known = ng_level_find_kind(level, ng_text_of(name.text));
    if (known == 0) { // scenarios everywhere count on its size
        ng_warn(warnings, path, 1, "the crate is always the built-in one; rename this file to use it");
        return true;
    }
    if (level->kinds.count == NG_MAX_KINDS)
        return ng_fail_at(error, path, 1, "the catalogue has reached its limit of %d kinds", NG_MAX_KINDS);
    ng_kind *kind = known != NG_NO_KIND ? &level->kinds.items[known] : ng_level_add_kind(level, name);
    ng_kind_clear(kind);
    ng_buffer bytes = {0};
    ng_map map = {0};
    const bool is_added = ng_file_read(path, &bytes, error) &&
                          ng_map_parse(&map, path, ng_buffer_text(&bytes), error) &&
                          shape_kind(level, kind, &map, warnings, error);
    ng_map_free(&map);
    free(bytes.items);
    return is_added;
}

static int is_map(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && ng_has_map_ending(entry->d_name);
}

/// Not by the locale, so that the kinds are in one order everywhere.
static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

bool ng_level_add_prop_folder(ng_level *level, const char *folder, ng_warnings *warnings, ng_error *error)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_map, compare_names);
    if (count < 0)
        return ng_fail(error, "%s: %s", folder, strerror(errno));
    bool is_added = count > 0 || ng_fail(error, "%s: there is no .map or .vmf file in this folder", folder);
    for (int i = 0; i < count; i++) {
        ng_buffer path = {0};
        ng_buffer_print(&path, "%s/%s", folder, entries[i]->d_name);
        is_added = is_added && add_file(level, path.items, warnings, error);
        free(path.items);
        free(entries[i]);
    }
    free(entries);
    return is_added;
}
