#include "shared/sim/world/world_brushes.h"

#include <stdlib.h>

ng_brush_shape ng_world_brush_shape(const ng_world *world, const ng_prop *brush)
{
    const ng_indexed_brush *known = brush->data != 0 ? ng_brush_index_find(&world->brushes, brush->id) : NULL;
    if (known == NULL)
        return ng_brush_shape_make(world->level, NULL, brush);
    ng_brush_shape shape = known->shape;
    const ng_point committed = known->prop.pose.position;
    shape.origin =
        ng_add(shape.origin, ng_sub(ng_point_vector(brush->pose.position), ng_point_vector(committed)));
    return shape;
}

void ng_world_visit_brush(const ng_world *world, const ng_prop *brush, ng_body_visitor *visit, void *context)
{
    const ng_brush_shape shape = ng_world_brush_shape(world, brush);
    for (uint32_t i = 0; i < ng_brush_hull_count(&shape); i++) {
        const ng_body body = ng_brush_body(world->level, &shape, i);
        visit(context, &body, ng_hull_rank(brush->id, i));
    }
}

void ng_world_members(const ng_world *world, ng_id entity, ng_id_array *members)
{
    const ng_ids rows = ng_child_index_children(&world->brushes.members, entity);
    for (size_t i = 0; i < rows.count; i++)
        NG_PUSH(*members, rows.items[i]);
    if (entity.creator != NG_MAP_CREATOR)
        return;
    const ng_span solids = ng_level_shape(world->level, entity.serial)->solids;
    for (ng_id id = {NG_BRUSH_CREATOR, solids.first}; id.serial < solids.first + solids.count; id.serial++)
        if (ng_level_original(world->level, id) != NULL &&
            ng_table_find(&world->props, ng_id_key(id)) == NULL)
            NG_PUSH(*members, id);
}

const ng_prop *ng_world_entity_of(const ng_world *world, const ng_prop *brush)
{
    const ng_prop *entity = ng_id_is_set(ng_member_of(brush)) ? ng_world_prop(world, brush->parent) : NULL;
    return entity != NULL && ng_prop_is_brush_entity(entity) ? entity : NULL;
}

static ng_bounds brush_bounds(const ng_world *world, const ng_prop *brush)
{
    const ng_brush_shape shape = ng_world_brush_shape(world, brush);
    return ng_brush_shape_bounds(world->level, &shape);
}

/// `entity` may have been moved since it was committed, and is then taken to have moved its brushes along.
static ng_bounds entity_bounds(const ng_world *world, const ng_prop *entity)
{
    ng_id_array members = {0};
    ng_world_members(world, entity->id, &members);
    ng_bounds bounds = ng_bounds_empty();
    NG_EACH (const ng_id, id, members)
        bounds = ng_bounds_union(bounds, brush_bounds(world, ng_world_prop(world, *id)));
    ng_free(members.items);
    const ng_dvec position = ng_point_vector(entity->pose.position);
    const ng_point committed = ng_world_prop_or_none(world, entity->id).pose.position;
    return members.count > 0 ? ng_bounds_moved(bounds, ng_sub(position, ng_point_vector(committed)))
                             : (ng_bounds){position, position};
}

ng_bounds ng_world_prop_bounds(const ng_world *world, const ng_prop *prop)
{
    if (ng_prop_is_brush(prop))
        return brush_bounds(world, prop);
    return ng_prop_is_brush_entity(prop) ? entity_bounds(world, prop)
                                         : ng_prop_bounds(world->level, &world->blobs, prop);
}

typedef struct brush_search {
    const ng_world *world;
    ng_tree_filter *accepts;
    ng_prop_visitor *visit;
    void *context;
} brush_search;

static bool accepts_box(void *context, ng_bounds bounds)
{
    const brush_search *search = context;
    return search->accepts(search->context, bounds);
}

static void visit_brush(void *context, uint64_t item)
{
    const brush_search *search = context;
    const ng_world *world = search->world;
    const ng_indexed_brush *edited = ng_brush_index_brush(&world->brushes, world->level, item);
    const ng_id id = edited != NULL ? edited->prop.id : (ng_id){NG_BRUSH_CREATOR, (uint32_t)item};
    if (edited != NULL || !ng_world_masks(world, id.serial)) // which a filter may
        search->visit(search->context, ng_world_prop(world, id));
}

void ng_world_search_brushes(const ng_world *world, ng_tree_filter *accepts, ng_prop_visitor *visit,
                             void *context)
{
    ng_bvh_search(ng_brush_index_solid_tree(&world->brushes, world->level), accepts_box, visit_brush,
                  &(brush_search){world, accepts, visit, context});
}

typedef struct box_search {
    const ng_world *world;
    ng_bounds bounds;
    ng_id_array *found;
} box_search;

static bool meets_box(void *context, ng_bounds bounds)
{
    return ng_bounds_meet(bounds, ((const box_search *)context)->bounds);
}

static void list_if_in_box(void *context, const ng_prop *brush)
{
    const box_search *search = context;
    if (meets_box(context, brush_bounds(search->world, brush)))
        NG_PUSH(*search->found, brush->id);
}

void ng_world_brushes_in(const ng_world *world, ng_bounds bounds, ng_id_array *found)
{
    ng_world_search_brushes(world, meets_box, list_if_in_box, &(box_search){world, bounds, found});
}
