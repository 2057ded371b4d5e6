#include "shared/sim/world/collision.h"

#include "shared/sim/world/filter.h"
#include "shared/sim/world/map_collision.h"
#include "shared/sim/world/world_brushes.h"

static inline void keep_if_nearer(ng_prop_trace *trace, const ng_prop *prop, double distance)
{
    const ng_id id = trace->finds_entities ? prop->parent : prop->id;
    if ((distance < trace->distance ||
         (distance == trace->distance && ng_id_key(id) < ng_id_key(trace->nearest))) &&
        ng_world_filter_flags(trace->world, prop->id) == 0) {
        trace->distance = distance;
        trace->nearest = id;
    }
}

static void add_traced_brush(ng_prop_trace *trace, const ng_prop *brush, const ng_brush_shape *shape)
{
    if ((trace->matters >> shape->matter & 1) != 0 &&
        (!trace->finds_entities || ng_world_entity_of(trace->world, brush) != NULL))
        keep_if_nearer(trace, brush,
                       ng_brush_shape_trace(trace->world->level, shape, trace->ray, trace->look_out));
}

void ng_prop_trace_add(ng_prop_trace *trace, const ng_prop *prop)
{
    if (ng_prop_is_brush(prop)) {
        const ng_brush_shape shape = ng_world_brush_shape(trace->world, prop);
        add_traced_brush(trace, prop, &shape);
    } else {
        keep_if_nearer(trace, prop,
                       ng_prop_trace_hulls(trace->world->level, &trace->world->blobs, prop, trace->ray,
                                           trace->look_out));
    }
}

static double trace_resting(void *context, uint64_t key)
{
    ng_prop_trace *trace = context;
    ng_prop_trace_add(trace, ng_world_prop(trace->world, ng_id_from_key(key)));
    return trace->distance;
}

ng_prop_trace ng_world_trace_props(const ng_world *world, ng_ray ray, double length, bool look_out)
{
    ng_prop_trace trace = {world, ray, look_out, .distance = length};
    ng_tree_trace(&world->prop_tree, ray, length, trace_resting, &trace);
    return trace;
}

static double trace_edited_brush(void *context, uint64_t item)
{
    ng_prop_trace *trace = context;
    const ng_world *world = trace->world;
    const ng_indexed_brush *edited = ng_brush_index_brush(&world->brushes, world->level, item);
    if (edited != NULL)
        add_traced_brush(trace, &edited->prop, &edited->shape);
    else
        ng_prop_trace_add(trace, &ng_level_solid(world->level, (uint32_t)item)->original);
    return trace->distance;
}

static ng_prop_trace trace_brushes(ng_prop_trace trace)
{
    ng_bvh_trace(ng_brush_index_solid_tree(&trace.world->brushes, trace.world->level), trace.ray,
                 trace.distance, trace_edited_brush, &trace);
    return trace;
}

ng_prop_trace ng_world_trace_brushes(const ng_world *world, ng_ray ray, double length, ng_matters matters)
{
    return trace_brushes((ng_prop_trace){world, ray, true, length, .matters = matters});
}

ng_prop_trace ng_world_trace_brush_entities(const ng_world *world, ng_ray ray, double length,
                                            ng_matters matters)
{
    return trace_brushes(
        (ng_prop_trace){world, ray, true, length, .matters = matters, .finds_entities = true});
}

/// NULL for an entity.
static const ng_prop *solid_prop(const ng_world *world, uint64_t key)
{
    const ng_prop *prop = ng_world_prop(world, ng_id_from_key(key));
    return ng_kind_is_entity(ng_prop_kind(world->level, prop)) ? NULL : prop;
}

static double trace_solid(void *context, uint64_t key)
{
    ng_prop_trace *trace = context;
    const ng_prop *prop = solid_prop(trace->world, key);
    if (prop != NULL)
        ng_prop_trace_add(trace, prop);
    return trace->distance;
}

double ng_world_trace_solids(const ng_world *world, ng_ray ray, double length)
{
    ng_prop_trace trace = {world, ray, .distance = ng_world_trace_map(world, ray, length, false)};
    ng_tree_trace(&world->prop_tree, ray, trace.distance, trace_solid, &trace);
    return trace.distance;
}

static double trace_world(const void *world, ng_ray ray, double length)
{
    return ng_world_trace_solids(world, ray, length);
}

typedef struct prop_overlap {
    const ng_world *world;
    ng_body_visitor *visit;
    void *context;
} prop_overlap;

static void visit_indexed_prop(void *context, uint64_t key)
{
    const prop_overlap *overlap = context;
    const ng_prop *prop = solid_prop(overlap->world, key);
    if (prop != NULL)
        ng_prop_visit(overlap->world->level, &overlap->world->blobs, prop, overlap->visit, overlap->context);
}

static void overlap_world(const void *world_context, ng_bounds bounds, ng_body_visitor *visit, void *context)
{
    const ng_world *world = world_context;
    ng_world_overlap_map(world, bounds, visit, context);
    ng_tree_overlap(&world->prop_tree, bounds, visit_indexed_prop, &(prop_overlap){world, visit, context});
}

ng_collision ng_world_collision(const ng_world *world)
{
    return (ng_collision){world, trace_world, .overlap = overlap_world};
}
