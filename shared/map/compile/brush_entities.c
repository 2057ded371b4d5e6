#include "shared/map/compile/brush_entities.h"

#include "shared/map/compile/export_keys.h"
#include "shared/sim/world/originals.h"

/// An entity's hulls on their way to whoever takes the map's.
typedef struct collector {
    const ng_solids *solids;
    ng_kind *shape;
} collector;

bool ng_is_brush_entity(const ng_map *map, const ng_map_entity *entity)
{
    const ng_text name = ng_map_value(map, entity, "classname");
    return entity->brushes.count + entity->patches.count > 0 && !entity->is_hidden && !entity->is_omitted &&
           ng_is_plain_name(name) && !NG_TEXT_ANY(ng_text_is, name, "worldspawn", "func_group") &&
           ng_map_find_key(map, entity, NG_KIND_KEY) == NULL && !ng_is_exported_mover(map, entity);
}

static ng_kind *create_shape(ng_text name, ng_freedom freedom)
{
    ng_kind *shape = ng_alloc(1, sizeof(*shape));
    *shape = (ng_kind){ng_name_from(name), &ng_brush_entity_ops, freedom, .bounds = ng_bounds_empty()};
    return shape;
}

static void install(ng_level *level, ng_kind *shape, uint32_t number, ng_point position)
{
    shape->original = ng_alloc(1, sizeof(ng_prop));
    *shape->original = (ng_prop){
        {NG_MAP_CREATOR, number}, NG_BRUSH_KIND, {position, .rotation = NG_NO_ROTATION}, .entity = number};
    while (level->shapes.count < number)
        NG_PUSH(level->shapes, NULL);
    level->shapes.items[number - 1] = shape;
}

static void collect(void *context, ng_hull *hull, ng_matter matter)
{
    const collector *c = context;
    const bool is_static = matter != NG_MATTER_TRIGGER && c->solids->take != NULL;
    ng_kind_add_hull(c->shape, is_static ? ng_hull_copy(hull) : hull);
    NG_PUSH(c->shape->matters, matter);
    if (is_static)
        c->solids->take(c->solids->context, hull, matter);
}

/// Its position is in whole units, so that a quarter turn about it keeps whole numbers whole.
static ng_point centre_hulls(ng_kind *shape)
{
    const ng_dvec centre = ng_bounds_centre(shape->bounds);
    const ng_point position = ng_point_from(ng_whole_units(centre));
    const ng_dvec shift = ng_scale(ng_point_vector(position), -1);
    NG_EACH (ng_hull *, hull, shape->hulls)
        ng_hull_move(*hull, shift);
    shape->bounds = ng_bounds_moved(shape->bounds, shift);
    return position;
}

bool ng_level_add_brush_entity(ng_level *level, ng_solids *solids, const ng_map_entity *entity,
                               uint32_t number)
{
    const ng_solids outer = *solids;
    collector c = {&outer, create_shape(ng_map_value(solids->map, entity, "classname"), NG_UNSCALED)};
    solids->take = collect;
    solids->context = &c;
    solids->takes_triggers = true;
    ng_solids_add_entity(solids, entity);
    solids->take = outer.take;
    solids->context = outer.context;
    solids->takes_triggers = false;
    if (c.shape->hulls.count == 0) {
        free(c.shape);
        return false;
    }
    install(level, c.shape, number, centre_hulls(c.shape));
    return true;
}

void ng_level_add_worldspawn(ng_level *level, uint32_t number)
{
    ng_kind *shape = create_shape(ng_text_of("worldspawn"), NG_FIXED);
    shape->bounds = (ng_bounds){0};
    install(level, shape, number, (ng_point){0});
}

void ng_level_index_shapes(ng_level *level)
{
    NG_ARRAY(ng_bvh_entry) entries = {0};
    for (uint32_t serial = 1; serial <= level->shapes.count; serial++) {
        const ng_kind *shape = ng_level_shape(level, serial);
        if (shape->hulls.count > 0)
            NG_PUSH(entries,
                    (ng_bvh_entry){ng_cull_box_from(ng_prop_bounds(level, shape->original)), serial});
    }
    level->shape_tree = ng_bvh_build(entries.items, entries.count);
    free(entries.items);
}

void ng_level_add_carried_shapes(ng_level *level, const ng_map *carried_entities)
{
    ng_warnings unused = {0};
    ng_solids solids = {carried_entities, ng_materials_make(carried_entities), &unused,
                        .bounds = ng_bounds_empty()};
    size_t hulls = 0;
    for (uint32_t i = 0; i < carried_entities->entities.count; i++) {
        const ng_map_entity *entity = &carried_entities->entities.items[i];
        hulls += ng_solids_count(&solids, entity);
        if (ng_is_brush_entity(carried_entities, entity) && hulls <= NG_MAX_SOLIDS)
            ng_level_add_brush_entity(level, &solids, entity, (uint32_t)level->keys.map_entity_count + i + 1);
    }
    ng_materials_free(&solids.materials);
    ng_warnings_free(&unused);
}
