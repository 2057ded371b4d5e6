#include "shared/map/compile/compile.h"

#include "shared/map/compile/brush_entities.h"
#include "shared/map/compile/classes.h"
#include "shared/map/compile/entity_bodies.h"
#include "shared/map/compile/exported_props.h"
#include "shared/map/compile/mover_clips.h"
#include "shared/map/compile/parent_keys.h"
#include "shared/map/compile/source.h"
#include "shared/map/compile/start.h"
#include "shared/map/parse/parse.h"
#include "shared/sim/world/world.h"

typedef struct compiler {
    ng_level *level;
    ng_solids solids;
    ng_classes classes;
    ng_mover_clips mover_clips;
    ng_table mentioned; // the outside files that there is a warning for already
    ng_exported_props marked;
    bool was_full; // the catalogue, before the map added to it
    bool has_worldspawn;
} compiler;

static void take_hull(void *context, ng_hull *hull, ng_matter matter)
{
    compiler *c = context;
    const ng_map *map = c->solids.map;
    const uint32_t solid = ng_level_add_solid_hull(c->level, &c->solids, hull, matter);
    if (matter == NG_MATTER_TRIGGER) {
        NG_PUSH(c->level->other_hulls, hull);
        return;
    }
    ng_brush *brush = ng_level_add_brush(c->level, hull, matter);
    brush->solid = solid;
    for (uint32_t i = 0; i < hull->side_count && matter >= NG_MATTER_CLIP; i++)
        if (hull->sides[i].tag < map->faces.count &&
            ng_face_is_clip(&c->solids.materials, &map->faces.items[hull->sides[i].tag]))
            brush->is_tool_brush = true;
}

/// Once for each file, since a map may use one instance a thousand times.
static void mention_instance(compiler *c, const ng_map_entity *entity, const char *key)
{
    const ng_map *map = c->solids.map;
    const ng_text file = ng_map_value(map, entity, key);
    if (file.length == 0 || ng_table_find(&c->mentioned, ng_text_hash(file)) != NULL)
        return;
    ng_table_put(&c->mentioned, ng_text_hash(file));
    char name[256];
    ng_text_printable(file, name, sizeof(name));
    ng_warn(c->solids.warnings, map->path, entity->line,
            "the instance '%s' is not loaded, so a box stands for it", name);
}

static bool is_catalogue_full(const compiler *c)
{
    return c->level->kinds.count == NG_MAX_KINDS;
}

/// Leaves the initial prop's kind NG_NO_KIND if it is not to be shown. Fails if there is no room for its
/// class.
static bool read_point_entity(compiler *c, const ng_map_entity *entity, ng_prop *initial_prop,
                              ng_error *error)
{
    const ng_map *map = c->solids.map;
    const ng_text name = ng_map_value(map, entity, "classname");
    if (entity->is_hidden || ng_text_is(name, "worldspawn") || ng_text_is(name, "func_group"))
        return true;
    if (ng_exported_props_read_model(&c->marked, entity, initial_prop))
        return true;
    mention_instance(c, entity, ng_text_is(name, "func_instance") ? "file" : "_external_map");
    ng_dvec origin;
    const bool has_place = ng_map_numbers(map, entity, "origin", origin.axis, 3) && ng_inside_world(origin);
    initial_prop->kind = has_place ? ng_classes_get(&c->classes, name, (ng_class_look){0}) : NG_NO_KIND;
    if (initial_prop->kind != NG_NO_KIND) {
        initial_prop->pose = ng_keys_pose(map->game, ng_map_keys(map, entity));
        return true;
    }
    const bool lacks_room = has_place && name.length > 0 && is_catalogue_full(c);
    if (lacks_room && !c->was_full) // a stored world brings its catalogue, and must open as it was saved
        return ng_fail_at(error, map->path, entity->line,
                          "the class '%s' takes the catalogue past its limit of %d kinds",
                          ng_text_excerpt(name).text, NG_MAX_KINDS);
    if (ng_map_find_key(map, entity, "origin") != NULL)
        ng_warn(c->solids.warnings, map->path, entity->line, "this entity is not shown, since %s",
                lacks_room  ? "the catalogue has reached its limit of kinds"
                : has_place ? "its class name is missing or unusable"
                            : "its origin is not three numbers within 65536");
    return true;
}

static void add_brushes(compiler *c, const ng_map_entity *entity)
{
    const size_t first_brush = c->level->brushes.count;
    ng_solids_add_entity(&c->solids, entity);
    ng_mover_clips_add(&c->mover_clips, entity, first_brush);
}

static bool add_entity(compiler *c, uint32_t index, ng_error *error)
{
    const ng_map *map = c->solids.map;
    const ng_map_entity *entity = &map->entities.items[index];
    ng_prop initial_prop = {.kind = NG_NO_KIND, .entity = index + 1};
    if (entity->brushes.count + entity->patches.count == 0) {
        if (!read_point_entity(c, entity, &initial_prop, error))
            return false;
    } else if (!ng_exported_props_read(&c->marked, entity, &initial_prop) &&
               !ng_is_exported_mover(map, entity)) {
        add_brushes(c, entity);
    }
    if (!c->has_worldspawn && ng_text_is(ng_map_value(map, entity, "classname"), "worldspawn")) {
        ng_level_add_worldspawn(c->level, index + 1);
        c->has_worldspawn = true;
    }
    if (initial_prop.kind != NG_NO_KIND)
        ng_level_add_prop(c->level, initial_prop);
    return c->level->initial_props.count <= NG_MAX_PROPS ||
           ng_fail_at(error, map->path, entity->line, "the map has more than the limit of %u props",
                      NG_MAX_PROPS);
}

static bool check_solid_count(compiler *c, ng_error *error)
{
    const ng_map *map = c->solids.map;
    size_t count = 0;
    NG_EACH (const ng_map_entity, entity, map->entities) {
        count += ng_solids_count(&c->solids, entity);
        if (count > NG_MAX_SOLIDS)
            return ng_map_fail_too_many_solids(error, map->path, entity->line);
    }
    return true;
}

static bool compile(ng_level *level, const ng_map *map, ng_map_info *info, ng_error *error)
{
    compiler c = {level,
                  {map, ng_materials_make(map), &info->warnings, take_hull, &c, .takes_triggers = true,
                   .bounds = ng_bounds_empty()},
                  ng_classes_make(level),
                  ng_mover_clips_make(map, level),
                  .mentioned = NG_TABLE_OF(char)};
    c.was_full = is_catalogue_full(&c);
    bool fits = check_solid_count(&c, error);
    if (fits) {
        c.marked = ng_exported_props_make(&c.solids, level);
        for (uint32_t i = 0; i < map->entities.count && fits; i++)
            fits = add_entity(&c, i, error);
        ng_exported_props_finish(&c.marked);
        ng_classes_get(&c.classes, ng_text_of(NG_OTHER_CLASS), (ng_class_look){0});
    }
    const ng_freedom of_entities = map->dialect >= NG_DOOM_3 ? NG_UNSCALED : NG_UPRIGHT;
    NG_EACH (ng_kind, kind, level->kinds)
        kind->freedom = ng_kind_is_entity(kind) ? of_entities : kind->freedom;
    *info = (ng_map_info){
        map->dialect,       map->entities.count,      map->brushes.count,       c.solids.degenerate,
        map->patches.count, map->displacements.count, ng_map_count_starts(map), c.solids.bounds,
        info->warnings};
    if (fits) {
        ng_level_index_brushes(level);
        ng_level_add_originals(level, map);
        ng_level_attach_initial_props(level, map);
        ng_level_fit_entity_bodies(level, map->game);
        ng_level_choose_start(level, map);
    }
    ng_materials_free(&c.solids.materials);
    ng_classes_free(&c.classes);
    ng_mover_clips_free(&c.mover_clips);
    ng_table_free(&c.mentioned);
    return fits;
}

bool ng_level_compile(ng_level *level, const char *path, ng_map_info *info, ng_error *error)
{
    ng_map map;
    const bool is_compiled =
        ng_map_parse(&map, path, ng_buffer_text(&level->source), error) && compile(level, &map, info, error);
    if (is_compiled)
        ng_level_index_keys(level, &map);
    ng_map_free(&map);
    return is_compiled;
}
