#include "shared/map/prop_folder.h"

#include "shared/assets/readers/gltf.h"
#include "shared/base/hash.h"
#include "shared/map/compile/prefab_contents.h"
#include "shared/map/compile/solids.h"
#include "shared/map/compile/textures.h"
#include "shared/map/face_looks.h"
#include "shared/map/model_prop.h"
#include "shared/map/parse/parse.h"
#include "shared/map/prefab_entities.h"
#include "shared/os/file.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>

/// A file with more brushes and triangles than this is refused before any is built to see if it is solid.
#define MOST_SOLIDS_TRIED (16 * NG_MAX_KIND_HULLS)

#define NOT_ADDED SIZE_MAX

typedef NG_ARRAY(ng_hull *) hulls;

typedef struct folder_reader {
    ng_level *level;
    ng_table kinds;    // indices, by name
    ng_table textures; // their numbers, by name
    ng_table faces;    // likewise, by their hashes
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

static uint64_t hash_face(const ng_face_look *face)
{
    const ng_text alignment = {(const char *)&face->alignment, sizeof(face->alignment)};
    return ng_hash(ng_hash(ng_hash_bytes(0, alignment.start, alignment.length), face->texture), face->form);
}

/// The tag for a face of a prop whose middle is at `centre`; 0 if it keeps no texture.
static uint32_t number_face(folder_reader *r, const ng_face_looks *looks, uint32_t tag, ng_dvec centre)
{
    const ng_face_look found = ng_face_looks_get(looks, tag);
    ng_face_look face = {.texture = number_texture(r, ng_text_of(looks->textures.items[found.texture - 1]))};
    if (face.texture == 0)
        return 0;
    const ng_alignment alignment = ng_alignment_about(found.alignment, centre);
    if (found.form != NG_ALIGNMENT_UNREADABLE && ng_alignment_is_sound(&alignment)) {
        face.form = found.form;
        face.alignment = alignment;
    }
    uint32_t *number = ng_table_put(&r->faces, hash_face(&face));
    if (*number == 0) {
        NG_PUSH(r->level->kind_faces, face);
        *number = (uint32_t)r->level->kind_faces.count;
    }
    return *number;
}

static bool has_visible_face(const ng_face_looks *looks, const hulls *list)
{
    NG_EACH (ng_hull *const, hull, *list)
        for (uint32_t i = 0; i < (*hull)->side_count; i++)
            if (ng_face_looks_get(looks, (*hull)->sides[i].tag).is_visible)
                return true;
    return false;
}

/// A prop that would be invisible in the game keeps none of its textures.
static void add_centred_hulls(folder_reader *r, ng_kind *kind, const ng_map *map, const hulls *list)
{
    ng_face_looks looks = ng_face_looks_make(map);
    const bool keeps_textures = has_visible_face(&looks, list);
    ng_bounds bounds = ng_bounds_empty();
    NG_EACH (ng_hull *const, hull, *list)
        bounds = ng_bounds_union(bounds, (*hull)->bounds);
    const ng_dvec centre = ng_point_vector(ng_point_from(ng_bounds_centre(bounds)));
    kind->file_origin = ng_point_from(ng_scale(centre, -1));
    NG_EACH (ng_hull *const, hull, *list) {
        ng_side sides[NG_HULL_MAX_SIDES];
        for (uint32_t i = 0; i < (*hull)->side_count; i++) {
            sides[i] = (*hull)->sides[i];
            sides[i].plane.distance -= ng_dot(sides[i].plane.normal, centre);
            const bool has_look = keeps_textures && ng_face_looks_get(&looks, sides[i].tag).texture != 0;
            sides[i].tag = has_look ? number_face(r, &looks, sides[i].tag, centre) : 0;
        }
        ng_hull *copy = ng_hull_create(sides, (*hull)->side_count);
        if (copy != NULL)
            ng_kind_add_hull(kind, copy);
    }
    ng_face_looks_free(&looks);
}

/// With the solid brushes of its entities too, if `is_whole`. Returns how many hulls that takes.
static size_t shape_kind(folder_reader *r, ng_kind *kind, const ng_map *map, bool is_whole)
{
    ng_warnings repeated = {0};
    hulls found = {0};
    ng_solids solids = {map,    ng_materials_make(map), is_whole ? r->warnings : &repeated, take_hull,
                        &found, .is_for_prop = true,    .bounds = ng_bounds_empty()};
    size_t count = 0;
    NG_EACH (const ng_map_entity, entity, map->entities)
        count += ng_solids_count(&solids, entity);
    if (count <= (size_t)MOST_SOLIDS_TRIED) {
        NG_EACH (const ng_map_entity, entity, map->entities)
            if (is_whole || !ng_is_prefab_entity(map, entity))
                ng_solids_add_entity(&solids, entity);
        count = found.count;
    }
    if (count > 0 && count <= NG_MAX_KIND_HULLS)
        add_centred_hulls(r, kind, map, &found);
    NG_EACH (ng_hull *, hull, found)
        free(*hull);
    free(found.items);
    ng_materials_free(&solids.materials);
    ng_warnings_free(&repeated);
    return count;
}

static size_t count_entities(const ng_map *map)
{
    size_t count = 0;
    NG_EACH (const ng_map_entity, entity, map->entities)
        count += ng_is_prefab_entity(map, entity);
    return count;
}

static bool shape_whole(folder_reader *r, ng_kind *kind, const ng_map *map)
{
    const size_t entities = count_entities(map);
    if (entities > NG_MAX_PREFAB_ENTITIES)
        return ng_fail_at(r->error, map->path, 1, "it has %zu entities, and the limit for a prefab is %d",
                          entities, NG_MAX_PREFAB_ENTITIES);
    const size_t count = shape_kind(r, kind, map, true);
    if (count > NG_MAX_KIND_HULLS)
        return ng_fail_at(r->error, map->path, 1,
                          "it has %zu brushes and triangles, and the limit for a prop is %d", count,
                          NG_MAX_KIND_HULLS);
    return kind->hulls.count + entities > 0 ||
           ng_fail_at(r->error, map->path, 1, "it has no solid brush or entity to make a prop of");
}

static uint64_t kind_key_of(const char *path)
{
    return ng_text_hash(ng_text_of(ng_name_from(ng_file_stem(path)).text));
}

/// Lists the names, so that too many are refused before any file is read.
static bool number_kinds(folder_reader *r, const char *folder, struct dirent *const *entries, int count)
{
    size_t next = r->level->kinds.count;
    for (size_t i = next; i-- > 0;)
        *(size_t *)ng_table_put(&r->kinds, ng_text_hash(ng_text_of(r->level->kinds.items[i].name.text))) = i;
    for (int i = 0; i < count; i++) {
        const uint64_t key = kind_key_of(entries[i]->d_name);
        if (ng_table_find(&r->kinds, key) == NULL) {
            *(size_t *)ng_table_put(&r->kinds, key) = NOT_ADDED;
            next++;
        }
    }
    return next <= NG_MAX_KINDS ||
           ng_fail(r->error, "%s: its files take the catalogue past its limit of %d kinds", folder,
                   NG_MAX_KINDS);
}

/// Takes the kind, in the place of any other of its name.
static bool put_kind(folder_reader *r, ng_kind kind)
{
    const uint64_t key = ng_text_hash(ng_text_of(kind.name.text));
    const size_t *known = ng_table_find(&r->kinds, key);
    const size_t index = known != NULL && *known != NOT_ADDED ? *known : r->level->kinds.count;
    if (index == NG_MAX_KINDS) {
        ng_kind_clear(&kind);
        return ng_fail(r->error, "the prop '%s' takes the catalogue past its limit of %d kinds",
                       kind.name.text, NG_MAX_KINDS);
    }
    if (index == r->level->kinds.count)
        ng_level_add_kind(r->level, kind.name);
    *(size_t *)ng_table_put(&r->kinds, key) = index;
    ng_kind *entry = &r->level->kinds.items[index];
    kind.name = entry->name;
    ng_kind_clear(entry);
    *entry = kind;
    return true;
}

/// The prefab's own kind keeps the brushes of its entities: it is the ghost, and the shape that worlds and
/// exports have whose props were placed without the entities.
static bool part_from_entities(folder_reader *r, ng_kind *kind, const ng_map *map)
{
    ng_kind solid = {.name = ng_prefab_solid_name(&kind->name)};
    ng_kind_clear(&solid);
    shape_kind(r, &solid, map, false);
    ng_buffer_add(&kind->prefab.entities, map->text);
    if (solid.hulls.count > 0 && solid.hulls.count < kind->hulls.count) {
        kind->prefab.solid = NG_SOLID_APART;
        return put_kind(r, solid);
    }
    kind->prefab.solid = solid.hulls.count > 0 ? NG_SOLID_WHOLE : NG_SOLID_NONE;
    ng_kind_clear(&solid);
    return true;
}

static bool parse_prefab(folder_reader *r, ng_kind *kind, const char *path, ng_text bytes)
{
    ng_map map = {0};
    const bool is_read = ng_map_parse(&map, path, bytes, r->error) && shape_whole(r, kind, &map) &&
                         (count_entities(&map) == 0 || part_from_entities(r, kind, &map));
    ng_map_free(&map);
    return is_read;
}

static bool read_prefab(folder_reader *r, ng_kind *kind, const char *path)
{
    ng_buffer bytes = {0};
    const bool is_read =
        ng_file_read(path, &bytes, r->error) && parse_prefab(r, kind, path, ng_buffer_text(&bytes));
    free(bytes.items);
    return is_read;
}

/// A model that cannot be read costs only a warning.
static bool add_file(folder_reader *r, const char *folder, const char *name)
{
    const size_t *index = ng_table_find(&r->kinds, kind_key_of(name));
    ng_buffer path = {0};
    ng_buffer_print(&path, "%s/%s", folder, name);
    ng_kind kind = {.name = ng_name_from(ng_file_stem(name))};
    ng_kind_clear(&kind);
    ng_error problem;
    bool is_read = true;
    if (*index == 0) // scenarios depend on its size
        ng_warn(r->warnings, path.items, 1,
                "the crate is always the built-in one; rename this file to use it");
    else if (!ng_is_gltf_path(name))
        is_read = read_prefab(r, &kind, path.items);
    else if (!ng_kind_load_model(&kind, folder, name, &problem))
        ng_warn(r->warnings, path.items, 1, "this model is left out: %s", problem.message);
    if (is_read && kind.hulls.count + kind.prefab.entities.count > 0)
        is_read = put_kind(r, kind);
    else
        ng_kind_clear(&kind);
    free(path.items);
    return is_read;
}

static int is_prop_file(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && (ng_has_map_ending(entry->d_name) || ng_is_gltf_path(entry->d_name));
}

/// Not by the locale, so that the kinds are in one order everywhere.
static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static folder_reader start_reading(ng_level *level, ng_warnings *warnings, ng_error *error)
{
    folder_reader r = {level, NG_TABLE_OF(size_t), NG_TABLE_OF(uint32_t), NG_TABLE_OF(uint32_t), warnings,
                       error};
    for (size_t i = 0; i < level->textures.count; i++)
        *(uint32_t *)ng_table_put(&r.textures, ng_text_hash(ng_text_of(level->textures.items[i]))) =
            (uint32_t)i + 1;
    for (size_t i = 0; i < level->kind_faces.count; i++)
        *(uint32_t *)ng_table_put(&r.faces, hash_face(&level->kind_faces.items[i])) = (uint32_t)i + 1;
    return r;
}

static void finish_reading(folder_reader *r)
{
    ng_table_free(&r->kinds);
    ng_table_free(&r->textures);
    ng_table_free(&r->faces);
}

bool ng_level_add_prop_folder(ng_level *level, const char *folder, ng_warnings *warnings, ng_error *error)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_prop_file, compare_names);
    if (count < 0)
        return ng_fail(error, "%s: %s", folder, strerror(errno));
    folder_reader r = start_reading(level, warnings, error);
    bool is_added =
        count > 0 ? number_kinds(&r, folder, entries, count)
                  : ng_fail(error, "%s: there is no .map, .vmf, .glb or .gltf file in this folder", folder);
    for (int i = 0; i < count; i++) {
        is_added = is_added && add_file(&r, folder, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    finish_reading(&r);
    return is_added;
}

bool ng_prefab_check(const char *path, ng_text bytes, ng_error *error)
{
    ng_warnings unused = {0};
    folder_reader r = start_reading(ng_level_create(), &unused, error);
    ng_kind kind = {0};
    ng_kind_clear(&kind);
    const bool is_read = parse_prefab(&r, &kind, path, bytes);
    ng_kind_clear(&kind);
    finish_reading(&r);
    ng_level_destroy(r.level);
    ng_warnings_free(&unused);
    return is_read;
}
