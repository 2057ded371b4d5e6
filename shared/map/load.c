#include "shared/map/load.h"

#include "shared/map/blank_map.h"
#include "shared/map/catalogue.h"
#include "shared/map/compile/classes.h"
#include "shared/map/compile/source.h"
#include "shared/map/definitions/definition_files.h"
#include "shared/map/definitions/starter_classes.h"
#include "shared/map/definitions/usual_classes.h"
#include "shared/map/parse/parse.h"
#include "shared/map/prefab_entities.h"
#include "shared/map/prop_folder.h"
#include "shared/map/workshop.h"
#include "shared/os/file.h"
#include "shared/os/logging.h"
#include "shared/skeleton/skeleton_codec.h"

#define MOST_WARNINGS_TOLD 10

/// Its textures and faces must be the level's first, in the same order.
static void copy_kind(ng_kind *copy, const ng_kind *kind)
{
    ng_kind_clear(copy);
    const ng_kind empty = *copy;
    *copy = *kind;
    copy->name = empty.name;
    copy->hulls = empty.hulls;
    copy->keys = empty.keys;
    copy->model = kind->model != NULL ? ng_text_copy(ng_text_of(kind->model)) : NULL;
    copy->skeleton = ng_skeleton_copy(kind->skeleton);
    copy->prefab = (ng_prefab){.solid = kind->prefab.solid};
    if (kind->prefab.entities.count > 0)
        ng_buffer_add(&copy->prefab.entities, ng_buffer_text(&kind->prefab.entities));
    NG_EACH (const ng_class_key, key, kind->keys)
        NG_PUSH(copy->keys, *key);
    NG_EACH (ng_hull *const, hull, kind->hulls)
        ng_kind_add_hull(copy, ng_hull_create((*hull)->sides, (*hull)->side_count));
}

/// Saved props keep the shapes that they were placed with, whatever this release builds in. False if the
/// catalogue is full.
static bool inherit_prop_kinds(ng_level *level, const ng_level *old)
{
    ng_level built_in = {.kinds.count = level->kinds.count};
    NG_EACH (char *const, texture, old->textures)
        NG_PUSH(level->textures, ng_text_copy(ng_text_of(*texture)));
    NG_EACH (const ng_face_look, face, old->kind_faces)
        NG_PUSH(level->kind_faces, *face);
    NG_EACH (const ng_kind, kind, old->kinds) {
        if (ng_kind_is_entity(kind))
            continue;
        built_in.kinds.items = level->kinds.items;
        const int32_t known = ng_level_find_kind(&built_in, ng_text_of(kind->name.text));
        if (known == NG_NO_KIND && level->kinds.count == NG_MAX_KINDS)
            return false;
        copy_kind(known != NG_NO_KIND ? &level->kinds.items[known] : ng_level_add_kind(level, kind->name),
                  kind);
    }
    return true;
}

/// Those that no new FGD has defined. False if the catalogue is full.
static bool inherit_classes(ng_level *level, const ng_level *old)
{
    ng_classes classes = ng_classes_make(level);
    bool fits = true;
    NG_EACH (const ng_kind, kind, old->kinds) {
        const size_t count = level->kinds.count;
        const int32_t index = ng_kind_is_entity(kind)
                                  ? ng_classes_get(&classes, ng_text_of(kind->name.text), (ng_class_look){0})
                                  : NG_NO_KIND;
        if (index == NG_NO_KIND) {
            fits = fits && (!ng_kind_is_entity(kind) || count < NG_MAX_KINDS);
            continue;
        }
        if (level->kinds.count > count)
            copy_kind(&level->kinds.items[index], kind);
        level->kinds.items[index].name = kind->name; // which saved props go by, in this very spelling
    }
    ng_classes_free(&classes);
    return fits;
}

/// With no definitions, the palette has only the classes that the map uses, and a new map uses none.
static void add_starter_classes(ng_level *level)
{
    const ng_text source = ng_buffer_text(&level->source);
    if (level->class_defs.classes.count > 0 ||
        (ng_blank_map_find_mark(source).length == 0 && !ng_is_blank_map(source)))
        return;
    ng_map map;
    ng_error unused; // compiling it will tell
    if (ng_map_parse(&map, "", source, &unused))
        ng_level_add_starter_classes(level, map.game);
    ng_map_free(&map);
}

static bool fill_catalogue(ng_level *level, ng_level_files files, const ng_level *old, ng_warnings *warnings,
                           ng_error *error)
{
    for (const char *const *folder = files.game; *folder != NULL; folder++)
        if (!ng_file_exists(*folder))
            return ng_fail(error, "%s: there is no such game folder", *folder);
    ng_level_add_builtin_kinds(level);
    const bool fits = old == NULL || inherit_prop_kinds(level, old);
    if ((files.props != NULL && !ng_level_add_prop_folder(level, files.props, warnings, error)) ||
        !ng_level_add_definitions(level, files.fgd, warnings, error))
        return false;
    if (old != NULL)
        ng_class_defs_add_missing(&level->class_defs, &old->class_defs);
    if (!fits || (old != NULL && !inherit_classes(level, old)))
        return ng_fail(error, "the world's own kinds and the new ones come to more than the limit of %d",
                       NG_MAX_KINDS);
    add_starter_classes(level);
    return true;
}

static void tell_warnings(const ng_warnings *warnings, FILE *log)
{
    ng_error rest;
    ng_fail(&rest, "and %zu more, which 'netgizmo-map info' lists", warnings->count - MOST_WARNINGS_TOLD);
    for (size_t i = 0; i < warnings->count && i <= MOST_WARNINGS_TOLD; i++) {
        const char *text = i < MOST_WARNINGS_TOLD ? warnings->items[i] : rest.message;
        if (log != NULL)
            ng_log_line(log, NG_WARNING, "%s", text);
        else
            fprintf(stderr, "warning: %s\n", text);
    }
}

/// Takes the source.
static ng_level *build(ng_level_files files, ng_buffer source, const ng_level *old, ng_map_info *info,
                       ng_error *error)
{
    ng_map_info own_info;
    ng_map_info *used = info != NULL ? info : &own_info;
    *used = (ng_map_info){0};
    ng_level *level = ng_level_create();
    level->source = source;
    level->title = ng_name_from(ng_text_of(ng_file_name(files.map)));
    if (!fill_catalogue(level, files, old, &used->warnings, error) ||
        !ng_level_fit_prefabs(level, files.map, &used->warnings, error) ||
        !ng_level_compile(level, files.map, used, error)) {
        ng_level_destroy(level);
        level = NULL;
    } else {
        ng_level_add_usual_classes(level);
        if (old == NULL)
            ng_level_set_carried_entities(level, ng_text_of(""));
    }
    if (info == NULL) {
        tell_warnings(&own_info.warnings, files.log);
        ng_warnings_free(&own_info.warnings);
    }
    return level;
}

ng_level *ng_level_parse(const char *path, ng_text bytes, ng_map_info *info, ng_error *error)
{
    ng_buffer source = {0};
    ng_buffer_add(&source, bytes);
    return build((ng_level_files){.map = path}, source, NULL, info, error);
}

ng_level *ng_level_load(ng_level_files files, ng_map_info *info, ng_error *error)
{
    if (files.map == NULL) {
        files.map = "workshop";
        ng_level *level = build(files, ng_workshop_source(), NULL, info, error);
        if (level != NULL)
            ng_workshop_furnish(level);
        return level;
    }
    ng_buffer source = {0};
    if (ng_file_read(files.map, &source, error))
        return build(files, source, NULL, info, error);
    free(source.items);
    return NULL;
}

ng_level *ng_level_reload(const ng_level *old, ng_level_files files, ng_error *error)
{
    ng_buffer source = {0};
    if (files.map != NULL && !ng_file_read(files.map, &source, error)) {
        free(source.items);
        return NULL;
    }
    if (files.map != NULL)
        return build(files, source, old, NULL, error);
    ng_buffer_add(&source, ng_buffer_text(&old->source));
    files.map = old->title.text;
    ng_level *level = build(files, source, old, NULL, error);
    if (level != NULL) {
        level->start_eye = old->start_eye;
        level->start_view = old->start_view;
    }
    return level;
}

ng_level *ng_level_reparse(const ng_level *old, const char *path, ng_text bytes, FILE *log, ng_error *error)
{
    ng_buffer source = {0};
    ng_buffer_add(&source, bytes);
    return build((ng_level_files){.map = path, .log = log}, source, old, NULL, error);
}
