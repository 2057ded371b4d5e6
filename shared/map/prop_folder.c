#include "shared/map/prop_folder.h"

#include "shared/map/compile/solids.h"
#include "shared/map/compile/textures.h"
#include "shared/map/parse/parse.h"
#include "shared/os/file.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>

/// A file with more brushes and triangles than this is refused before any is built to see if it is solid.
#define MOST_SOLIDS_TRIED (16 * NG_MAX_KIND_HULLS)

typedef NG_ARRAY(ng_hull *) hulls;

typedef struct folder_reader {
    ng_level *level;
    ng_table kinds;    // indices, by name
    ng_table textures; // their numbers, by name
    ng_warnings *warnings;
    ng_error *error;
} folder_reader;

static void take_hull(void *context, ng_hull *hull, ng_matter matter)
{
    hulls *list = context;
    if (matter == NG_MATTER_SOLID)
        NG_PUSH(*list, hull);
    else
        free(hull);
}

/// Its number in the level's list, from 1; 0 if the map's usual texture is to stand in for it.
static uint32_t number_texture(folder_reader *r, ng_text name)
{
    if (!ng_is_writable_texture(name) || ng_is_placeholder_texture(name))
        return 0;
    uint32_t *number = ng_table_put(&r->textures, ng_text_hash(name));
    if (*number == 0) {
        NG_PUSH(r->level->textures, ng_text_copy(name));
        *number = (uint32_t)r->level->textures.count;
    }
    return *number;
}

static ng_map_face face_of(const ng_map *map, const ng_side *side)
{
    return side->tag < map->faces.count
               ? map->faces.items[side->tag]
               : (ng_map_face){.texture = map->patches.items[side->tag - map->faces.count].texture};
}

static bool has_visible_face(ng_solids *solids, const hulls *list)
{
    NG_EACH (ng_hull *const, hull, *list) {
        for (uint32_t i = 0; i < (*hull)->side_count; i++) {
            const ng_map_face face = face_of(solids->map, &(*hull)->sides[i]);
            if (ng_face_is_visible(&solids->materials, &face))
                return true;
        }
    }
    return false;
}

/// A prop that would be invisible in the game keeps none of its textures.
static void add_centred_hulls(folder_reader *r, ng_kind *kind, ng_solids *solids, const hulls *list)
{
    const bool keeps_textures = has_visible_face(solids, list);
    ng_bounds bounds = ng_bounds_empty();
    NG_EACH (ng_hull *const, hull, *list)
        bounds = ng_bounds_union(bounds, (*hull)->bounds);
    const ng_dvec centre = ng_point_vector(ng_point_from(ng_bounds_centre(bounds)));
    NG_EACH (ng_hull *const, hull, *list) {
        ng_side sides[NG_HULL_MAX_SIDES];
        for (uint32_t i = 0; i < (*hull)->side_count; i++) {
            sides[i] = (*hull)->sides[i];
            sides[i].plane.distance -= ng_dot(sides[i].plane.normal, centre);
            sides[i].tag = keeps_textures ? number_texture(r, face_of(solids->map, &sides[i]).texture) : 0;
        }
        ng_hull *copy = ng_hull_create(sides, (*hull)->side_count);
        if (copy != NULL)
            ng_kind_add_hull(kind, copy);
    }
}

static bool shape_kind(folder_reader *r, ng_kind *kind, const ng_map *map)
{
    hulls found = {0};
    ng_solids solids = {map,
                        ng_materials_make(map),
                        r->warnings,
                        take_hull,
                        &found,
                        .is_for_prop = true,
                        .bounds = ng_bounds_empty()};
    size_t count = 0;
    NG_EACH (const ng_map_entity, entity, map->entities)
        count += ng_solids_count(&solids, entity);
    if (count <= (size_t)MOST_SOLIDS_TRIED) {
        NG_EACH (const ng_map_entity, entity, map->entities)
            ng_solids_add_entity(&solids, entity);
        count = found.count;
    }
    if (count > 0 && count <= NG_MAX_KIND_HULLS)
        add_centred_hulls(r, kind, &solids, &found);
    NG_EACH (ng_hull *, hull, found)
        free(*hull);
    free(found.items);
    ng_materials_free(&solids.materials);
    if (count > NG_MAX_KIND_HULLS)
        return ng_fail_at(r->error, map->path, 1,
                          "it has %zu brushes and triangles, and the limit for a prop is %d", count,
                          NG_MAX_KIND_HULLS);
    return kind->hulls.count > 0 ||
           ng_fail_at(r->error, map->path, 1, "it has no solid brush to make a prop of");
}

static uint64_t kind_key_of(const char *path)
{
    return ng_text_hash(ng_text_of(ng_name_from(ng_file_stem(path)).text));
}

/// Gives each new name the index that it will have, so that too many are refused before any file is read.
static bool number_kinds(folder_reader *r, const char *folder, struct dirent *const *entries, int count)
{
    size_t next = r->level->kinds.count;
    for (size_t i = next; i-- > 0;)
        *(size_t *)ng_table_put(&r->kinds, ng_text_hash(ng_text_of(r->level->kinds.items[i].name.text))) = i;
    for (int i = 0; i < count; i++) {
        const uint64_t key = kind_key_of(entries[i]->d_name);
        if (ng_table_find(&r->kinds, key) == NULL)
            *(size_t *)ng_table_put(&r->kinds, key) = next++;
    }
    return next <= NG_MAX_KINDS ||
           ng_fail(r->error, "%s: its files take the catalogue past its limit of %d kinds", folder,
                   NG_MAX_KINDS);
}

static bool add_file(folder_reader *r, const char *path)
{
    const size_t index = *(const size_t *)ng_table_find(&r->kinds, kind_key_of(path));
    if (index == 0) { // scenarios depend on its size
        ng_warn(r->warnings, path, 1, "the crate is always the built-in one; rename this file to use it");
        return true;
    }
    ng_kind *kind = index < r->level->kinds.count
                        ? &r->level->kinds.items[index]
                        : ng_level_add_kind(r->level, ng_name_from(ng_file_stem(path)));
    ng_kind_clear(kind);
    ng_buffer bytes = {0};
    ng_map map = {0};
    const bool is_added = ng_file_read(path, &bytes, r->error) &&
                          ng_map_parse(&map, path, ng_buffer_text(&bytes), r->error) &&
                          shape_kind(r, kind, &map);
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
    folder_reader r = {level, NG_TABLE_OF(size_t), NG_TABLE_OF(uint32_t), warnings, error};
    for (size_t i = 0; i < level->textures.count; i++)
        *(uint32_t *)ng_table_put(&r.textures, ng_text_hash(ng_text_of(level->textures.items[i]))) =
            (uint32_t)i + 1;
    bool is_added = count > 0 ? number_kinds(&r, folder, entries, count)
                              : ng_fail(error, "%s: there is no .map or .vmf file in this folder", folder);
    for (int i = 0; i < count; i++) {
        ng_buffer path = {0};
        ng_buffer_print(&path, "%s/%s", folder, entries[i]->d_name);
        is_added = is_added && add_file(&r, path.items);
        free(path.items);
        free(entries[i]);
    }
    free(entries);
    ng_table_free(&r.kinds);
    ng_table_free(&r.textures);
    return is_added;
}
