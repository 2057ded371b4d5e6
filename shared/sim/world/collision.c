#include "shared/sim/world/collision.h"

typedef struct hull_trace {
    ng_ray ray;
    bool look_out;
    double distance;
} hull_trace;

static void trace_hull(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    hull_trace *trace = context;
    const double entry = ng_body_trace(body, trace->ray);
    if (entry >= 0 || !trace->look_out)
        trace->distance = ng_min(trace->distance, ng_max(entry, 0));
}

void ng_prop_trace_add(ng_prop_trace *trace, const ng_prop *prop)
{
    hull_trace hulls = {trace->ray, trace->look_out, HUGE_VAL};
    ng_prop_visit(trace->world->level, prop, trace_hull, &hulls);
    if (hulls.distance < trace->distance ||
        (hulls.distance == trace->distance && ng_id_key(prop->id) < ng_id_key(trace->nearest))) {
        trace->distance = hulls.distance;
        trace->nearest = prop->id;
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
    ng_prop_trace trace = {world, ray, look_out, length, {0}};
    ng_tree_trace(&world->prop_tree, ray, length, trace_resting, &trace);
    return trace;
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
    ng_prop_trace trace = {world, ray, .distance = ng_level_trace(world->level, ray, length, false)};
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

static void visit_prop(void *context, uint64_t key)
{
    const prop_overlap *overlap = context;
    const ng_prop *prop = solid_prop(overlap->world, key);
    if (prop != NULL)
        ng_prop_visit(overlap->world->level, prop, overlap->visit, overlap->context);
}

static void overlap_world(const void *world_context, ng_bounds bounds, ng_body_visitor *visit, void *context)
{
    const ng_world *world = world_context;
    ng_level_collision(world->level).overlap(world->level, bounds, visit, context);
    ng_tree_overlap(&world->prop_tree, bounds, visit_prop, &(prop_overlap){world, visit, context});
}

ng_collision ng_world_collision(const ng_world *world)
{
    return (ng_collision){world, trace_world, .overlap = overlap_world};
}
