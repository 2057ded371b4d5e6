#include "shared/map/compile/brush_entities.h"

#include "shared/map/compile/export_keys.h"
#include "shared/sim/world/originals.h"

#include <stdlib.h>

bool ng_is_brush_entity(const ng_map *map, const ng_map_entity *entity)
{
    const ng_text name = ng_map_value(map, entity, "classname");
    return entity->brushes.count + entity->patches.count > 0 && !entity->is_hidden && !entity->is_omitted &&
           ng_is_plain_name(name) && !NG_TEXT_ANY(ng_text_is, name, "worldspawn", "func_group") &&
           ng_map_find_key(map, entity, NG_KIND_KEY) == NULL && !ng_is_exported_mover(map, entity);
}

/// A position is in whole units, so that a quarter turn about it keeps whole numbers whole.
static ng_pose pose_in(ng_bounds bounds)
{
    return (ng_pose){ng_point_from(ng_whole_units(ng_tidy_point(ng_bounds_centre(bounds)))),
                     .rotation = NG_NO_ROTATION};
}

static ng_kind *add_shape(ng_level *level, uint32_t number, ng_text name, ng_bounds bounds)
{
    ng_kind *shape = ng_alloc(1, sizeof(*shape));
    *shape = (ng_kind){ng_name_from(name), &ng_brush_entity_ops, NG_UNSCALED,
                       .original = ng_alloc(1, sizeof(ng_prop))};
    *shape->original =
        (ng_prop){{NG_MAP_CREATOR, number}, NG_BRUSH_ENTITY_KIND, pose_in(bounds), .entity = number};
    while (level->shapes.count < number)
        NG_PUSH(level->shapes, NULL);
    return level->shapes.items[number - 1] = shape;
}

uint32_t ng_level_add_solid_hull(ng_level *level, const ng_solids *solids, const ng_hull *hull,
                                 ng_matter matter)
{
    const ng_map *map = solids->map;
    const ng_map_entity *entity = solids->entity;
    const bool is_carried = level->reader != NULL;
    const uint32_t number =
        (is_carried ? level->map_solid_count : 0) + ng_solid_number(entity, solids->index);
    while (level->map_solids.count < number)
        NG_PUSH(level->map_solids, (ng_map_solid){0});
    ng_map_solid *solid = &level->map_solids.items[number - 1];
    const ng_map_brush *brush = solids->index < entity->brushes.count
                                    ? &map->brushes.items[entity->brushes.first + solids->index]
                                    : NULL;
    if (solid->hulls.count++ == 0) {
        solid->hulls.first = (uint32_t)level->solid_hulls.count;
        solid->entity = (uint32_t)((is_carried ? level->keys.map_entity_count : 0) +
                                   (size_t)(entity - map->entities.items) + 1);
        solid->first_face = brush != NULL ? brush->faces.first : 0;
        solid->matter = matter;
        solid->is_curved = brush == NULL || brush->displacements.count > 0;
    }
    NG_PUSH(level->solid_hulls, hull);
    return number;
}

/// The numbers that the entity's solids have, if they have hulls.
static ng_span solids_of(const ng_map_entity *entity, uint32_t before)
{
    return (ng_span){before + ng_solid_number(entity, 0), entity->brushes.count + entity->patches.count};
}

static void add_originals(ng_level *level, const ng_map *map, const ng_map_entity *entity, ng_span solids)
{
    const bool is_entity = ng_is_brush_entity(map, entity);
    ng_bounds bounds = ng_bounds_empty();
    uint32_t owner = 0;
    for (uint32_t number = solids.first; number < solids.first + solids.count; number++) {
        if (ng_level_solid(level, number)->hulls.count == 0)
            continue;
        ng_map_solid *solid = &level->map_solids.items[number - 1];
        const ng_bounds own = ng_level_solid_bounds(level, solid);
        owner = is_entity ? solid->entity : 0;
        solid->original = (ng_prop){{NG_BRUSH_CREATOR, number},
                                    NG_SINGLE_BRUSH_KIND,
                                    pose_in(own),
                                    .entity = number,
                                    .parent = {is_entity ? NG_MAP_CREATOR : 0, owner}};
        bounds = ng_bounds_union(bounds, own);
    }
    if (owner != 0)
        add_shape(level, owner, ng_map_value(map, entity, "classname"), bounds)->solids = solids;
}

void ng_level_add_worldspawn(ng_level *level, uint32_t number)
{
    add_shape(level, number, ng_text_of("worldspawn"), (ng_bounds){0})->freedom = NG_FIXED;
}

void ng_level_add_originals(ng_level *level, const ng_map *map)
{
    level->map_solid_count = (uint32_t)(map->brushes.count + map->patches.count);
    NG_EACH (const ng_map_entity, entity, map->entities)
        add_originals(level, map, entity, solids_of(entity, 0));
    NG_ARRAY(ng_bvh_entry) entries = {0};
    NG_EACH (const ng_map_solid, solid, level->map_solids)
        if (solid->hulls.count > 0)
            NG_PUSH(entries, (ng_bvh_entry){ng_cull_box_from(ng_level_solid_bounds(level, solid)),
                                            solid->original.entity});
    level->solid_tree = ng_bvh_build(entries.items, entries.count);
    free(entries.items);
}

typedef struct carrier {
    ng_level *level;
    ng_solids solids;
} carrier;

static void take_carried_hull(void *context, ng_hull *hull, ng_matter matter)
{
    carrier *c = context;
    NG_PUSH(c->level->other_hulls, hull);
    ng_level_add_solid_hull(c->level, &c->solids, hull, matter);
}

void ng_level_add_carried_shapes(ng_level *level, const ng_map *carried_entities)
{
    ng_warnings unused = {0};
    carrier c = {level,
                 {carried_entities, ng_materials_make(carried_entities), &unused, take_carried_hull, &c,
                  .takes_triggers = true, .bounds = ng_bounds_empty()}};
    size_t hulls = 0;
    NG_EACH (const ng_map_entity, entity, carried_entities->entities) {
        hulls += ng_solids_count(&c.solids, entity);
        if (ng_has_export_keys(carried_entities, entity) || hulls > NG_MAX_SOLIDS)
            continue;
        ng_solids_add_entity(&c.solids, entity);
        add_originals(level, carried_entities, entity, solids_of(entity, level->map_solid_count));
    }
    ng_materials_free(&c.solids.materials);
    ng_warnings_free(&unused);
}
