#include "shared/map/prefab_entities.h"

#include "shared/map/compile/brush_entities.h"
#include "shared/map/compile/classes.h"
#include "shared/map/compile/source.h"
#include "shared/map/compile/textures.h"
#include "shared/map/face_looks.h"
#include "shared/map/parse/parse.h"
#include "shared/map/write/brush_writer.h"
#include "shared/map/write/splice.h"

#define BOX_COLOUR 0xC4C9D1

/// One prefab on its way into a map.
typedef struct fitter {
    const ng_map *from, *to;
    ng_map_writer writer;
    ng_solids solids;
    ng_buffer text;
} fitter;

static bool has_solids(const ng_map_entity *entity)
{
    return entity->brushes.count + entity->patches.count > 0;
}

bool ng_is_prefab_entity(const ng_map *map, const ng_map_entity *entity)
{
    const ng_text name = ng_map_value(map, entity, "classname");
    if (has_solids(entity))
        return ng_is_brush_entity(map, entity) && !ng_text_is(name, "func_detail");
    ng_dvec origin;
    return !entity->is_hidden && !entity->is_omitted && ng_is_plain_name(name) &&
           !NG_TEXT_ANY(ng_text_is, name, "worldspawn", "func_group") &&
           ng_map_numbers(map, entity, "origin", origin.axis, 3) && ng_inside_world(origin);
}

/// An export's marks, and TrenchBroom's layers and groups, mean something else in any other file.
static bool is_key_of_file(ng_text name)
{
    return NG_TEXT_ANY(ng_text_starts_with, name, "_netgizmo_", "_tb_");
}

static bool has_same_faces(const ng_map *a, const ng_map *b)
{
    if (a->dialect >= NG_QUAKE_3_BRUSHDEF || b->dialect >= NG_QUAKE_3_BRUSHDEF)
        return a->dialect == b->dialect;
    return a->has_axes == b->has_axes && a->has_flags == b->has_flags;
}

/// Whether the map's game reads the entity as it is written.
static bool keeps_text(const fitter *f, const ng_map_entity *entity)
{
    if (f->from->dialect >= NG_DOOM_3 || f->to->dialect >= NG_DOOM_3)
        return f->from->dialect == f->to->dialect;
    return (entity->brushes.count == 0 || has_same_faces(f->from, f->to)) &&
           (entity->patches.count == 0 || f->to->game == NG_GAME_QUAKE_3);
}

static void copy_entity(fitter *f, const ng_map_entity *entity)
{
    ng_splices splices = {0};
    const ng_keys keys = ng_map_keys(f->from, entity);
    for (size_t i = 0; i < keys.count; i++)
        if (is_key_of_file(keys.items[i].name))
            ng_splices_remove_key(&splices, entity, &keys.items[i]);
    ng_buffer kept = {0};
    ng_splices_apply(&splices, entity->text, &kept);
    ng_carried_entities_add_text(&f->text, ng_buffer_text(&kept));
    free(kept.items);
}

/// Brushes are translated where they are in the world, so the keys go that would move them from there.
static bool survives_translation(const fitter *f, const ng_map_entity *entity, ng_map_key key)
{
    const bool has_own_space = f->from->dialect == NG_DOOM_3 || f->to->dialect == NG_DOOM_3;
    if (is_key_of_file(key.name) || ng_text_contains(key.name, "\"") || ng_text_contains(key.value, "\"") ||
        (f->from->dialect == NG_VMF && ng_text_is(key.name, "id")))
        return false;
    return !has_solids(entity) ||
           !(NG_TEXT_ANY(ng_text_is, key.name, "origin", "model") ||
             (has_own_space && NG_TEXT_ANY(ng_text_is, key.name, "angle", "rotation")));
}

static void translate_brush(fitter *f, const ng_map_brush *brush)
{
    ng_hull *hull = brush->is_hidden ? NULL : ng_solids_brush_hull(&f->solids, brush);
    if (hull == NULL)
        return;
    ng_side sides[NG_HULL_MAX_SIDES];
    for (uint32_t i = 0; i < hull->side_count; i++) {
        sides[i] = hull->sides[i];
        sides[i].tag++; // the writer counts faces from 1
    }
    ng_hull retagged = *hull;
    retagged.sides = sides;
    ng_write_brush(&f->writer, &f->text, &(ng_brush_desc){.now.body = &(ng_body){.hull = &retagged}});
    ng_buffer_add(&f->text, ng_text_of("\n"));
    free(hull);
}

static void warn_of_losses(const fitter *f, const ng_map_entity *entity)
{
    size_t losses = (size_t)entity->patches.count + entity->outputs.count;
    for (uint32_t i = 0; i < entity->brushes.count; i++)
        losses += f->from->brushes.items[entity->brushes.first + i].displacements.count;
    if (losses > 0)
        ng_warn(f->solids.warnings, f->from->path, entity->line,
                "this prefab is in another dialect than the map, so this entity loses its patches, "
                "displacements and outputs");
}

static void translate_entity(fitter *f, const ng_map_entity *entity)
{
    warn_of_losses(f, entity);
    if (entity->brushes.count == 0 && has_solids(entity))
        return;
    const ng_keys keys = ng_map_keys(f->from, entity);
    ng_buffer_add(&f->text, ng_text_of("\n"));
    ng_map_writer_open(&f->writer, &f->text);
    for (size_t i = 0; i < keys.count; i++)
        if (survives_translation(f, entity, keys.items[i]))
            ng_map_writer_key(&f->writer, &f->text, keys.items[i].name, keys.items[i].value);
    for (uint32_t i = 0; i < entity->brushes.count; i++)
        translate_brush(f, &f->from->brushes.items[entity->brushes.first + i]);
    ng_map_writer_close(&f->writer, &f->text);
}

/// The map's usual texture and alignment stand in for those that cannot be written.
static ng_face_looks writable_looks(const ng_map *map)
{
    ng_face_looks looks = ng_face_looks_make(map);
    NG_EACH (ng_face_look, face, looks.faces) {
        if (face->texture != 0 &&
            !ng_is_writable_texture(ng_text_of(looks.textures.items[face->texture - 1])))
            face->texture = 0;
        if (!ng_alignment_is_sound(&face->alignment))
            face->form = NG_ALIGNMENT_UNREADABLE;
    }
    return looks;
}

static ng_buffer fitted_text(const ng_map *from, ng_map_writer writer, ng_warnings *warnings)
{
    ng_face_looks looks = writable_looks(from);
    const ng_level of_prefab = {.textures = {looks.textures.items, .count = looks.textures.count},
                                .kind_faces = {looks.faces.items, .count = looks.faces.count}};
    writer.level = &of_prefab;
    fitter f = {from, writer.map, writer, .solids = {from, ng_materials_make(from), .warnings = warnings}};
    if (writer.dialect == NG_DOOM_3) // which only its brushes would show otherwise
        ng_buffer_add(&f.text, ng_text_of("Version 2"));
    NG_EACH (const ng_map_entity, entity, from->entities)
        if (ng_is_prefab_entity(from, entity))
            (keeps_text(&f, entity) ? copy_entity : translate_entity)(&f, entity);
    ng_materials_free(&f.solids.materials);
    ng_face_looks_free(&looks);
    return f.text;
}

static int32_t class_of(ng_classes *classes, const ng_map *map, const ng_map_entity *entity)
{
    return ng_classes_get(classes, ng_map_value(map, entity, "classname"), (ng_class_look){0});
}

static bool add_classes(ng_classes *classes, const ng_map *map, ng_error *error)
{
    NG_EACH (const ng_map_entity, entity, map->entities)
        if (ng_is_prefab_entity(map, entity) && !has_solids(entity) &&
            class_of(classes, map, entity) == NG_NO_KIND)
            return ng_fail_at(error, map->path, entity->line,
                              "this entity's class takes the catalogue past its limit of %d kinds",
                              NG_MAX_KINDS);
    return true;
}

static void drop_hull(void *context, ng_hull *hull, ng_matter matter)
{
    (void)context;
    (void)matter;
    free(hull);
}

static ng_bounds box_of(ng_classes *classes, ng_solids *solids, const ng_map_entity *entity)
{
    ng_dvec origin = ng_dv(0, 0, 0);
    ng_map_numbers(solids->map, entity, "origin", origin.axis, 3);
    if (!has_solids(entity))
        return ng_bounds_moved(classes->level->kinds.items[class_of(classes, solids->map, entity)].bounds,
                               origin);
    solids->bounds = ng_bounds_empty();
    ng_solids_add_entity(solids, entity);
    return solids->bounds;
}

/// They are its ghost, and what the placer rests on the floor.
static void add_boxes(ng_classes *classes, ng_kind *kind, const ng_map *map)
{
    ng_warnings unused = {0};
    ng_solids solids = {map, ng_materials_make(map), &unused, .take = drop_hull};
    NG_ARRAY(ng_bounds) boxes = {0};
    ng_bounds all = ng_bounds_empty();
    NG_EACH (const ng_map_entity, entity, map->entities) {
        const ng_bounds box =
            ng_is_prefab_entity(map, entity) ? box_of(classes, &solids, entity) : ng_bounds_empty();
        if (box.low.x < box.high.x) {
            NG_PUSH(boxes, box);
            all = ng_bounds_union(all, box);
        }
    }
    kind->file_origin = ng_point_from(ng_scale(ng_bounds_centre(all), -1));
    const ng_dvec shift = ng_point_vector(kind->file_origin);
    NG_EACH (const ng_bounds, box, boxes)
        ng_kind_add_box(kind, ng_add(box->low, shift), ng_add(box->high, shift), BOX_COLOUR);
    free(boxes.items);
    ng_materials_free(&solids.materials);
    ng_warnings_free(&unused);
}

static bool fit_prefab(ng_classes *classes, size_t index, const ng_map_writer *writer, ng_warnings *warnings,
                       ng_error *error)
{
    const ng_kind before = classes->level->kinds.items[index]; // adding classes moves it
    ng_map map = {0};
    const bool is_read =
        ng_map_parse(&map, before.name.text, ng_buffer_text(&before.prefab.entities), error) &&
        add_classes(classes, &map, error);
    ng_kind *kind = &classes->level->kinds.items[index];
    if (is_read) {
        if (kind->hulls.count == 0)
            add_boxes(classes, kind, &map);
        kind->prefab.entities = fitted_text(&map, *writer, warnings);
        free(before.prefab.entities.items);
    }
    ng_map_free(&map);
    return is_read && (kind->hulls.count > 0 ||
                       ng_fail(error, "the prefab '%s' has no brush with a volume", before.name.text));
}

bool ng_level_fit_prefabs(ng_level *level, const char *map_path, ng_warnings *warnings, ng_error *error)
{
    size_t index = 0;
    while (index < level->kinds.count && level->kinds.items[index].prefab.entities.count == 0)
        index++;
    if (index == level->kinds.count)
        return true;
    ng_map map = {0};
    bool fits = ng_map_parse(&map, map_path, ng_buffer_text(&level->source), error);
    ng_map_writer writer = fits ? ng_map_writer_make(level, &map) : (ng_map_writer){0};
    writer.line_end = "\n";
    writer.last_id = 0; // an export numbers each copy anew
    ng_classes classes = ng_classes_make(level);
    for (; index < level->kinds.count && fits; index++)
        if (level->kinds.items[index].prefab.entities.count > 0)
            fits = fit_prefab(&classes, index, &writer, warnings, error);
    ng_classes_free(&classes);
    ng_map_free(&map);
    return fits;
}
