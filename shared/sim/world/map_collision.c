#include "shared/sim/world/map_collision.h"

#include "shared/sim/world/filter.h"

typedef struct moved_trace {
    const ng_world *world;
    ng_ray ray;
    bool look_out;
    double nearest;
} moved_trace;

static double trace_moved(void *context, uint64_t key)
{
    moved_trace *trace = context;
    if (ng_world_hides(trace->world, ng_id_from_key(key)))
        return trace->nearest;
    const ng_prop *prop = ng_world_prop(trace->world, ng_id_from_key(key));
    return trace->nearest = ng_min(trace->nearest, ng_prop_trace_hulls(trace->world->level, prop, NG_SOLIDS,
                                                                       trace->ray, trace->look_out));
}

double ng_world_trace_map(const ng_world *world, ng_ray ray, double length, bool look_out)
{
    if (world->brush_rows == 0 && world->filter == NULL)
        return ng_level_trace(world->level, ray, length, look_out);
    moved_trace trace = {world, ray, look_out,
                         ng_level_trace_unmasked(world->level, world->is_masked, ray, length, look_out)};
    ng_tree_trace(&world->moved_tree, ray, trace.nearest, trace_moved, &trace);
    return trace.nearest;
}

typedef struct moved_overlap {
    const ng_world *world;
    ng_bounds bounds;
    ng_matters matters;
    ng_body_visitor *visit;
    void *context;
} moved_overlap;

/// An entity may have hundreds of brushes, spread over the map.
static void visit_if_near(void *context, const ng_body *body, uint64_t rank)
{
    const moved_overlap *overlap = context;
    if (ng_bounds_meet(ng_body_bounds(body), overlap->bounds))
        overlap->visit(overlap->context, body, rank);
}

static void visit_moved(void *context, uint64_t key)
{
    const moved_overlap *overlap = context;
    if (!ng_world_hides(overlap->world, ng_id_from_key(key)))
        ng_prop_visit_matters(overlap->world->level, ng_world_prop(overlap->world, ng_id_from_key(key)),
                              overlap->matters, visit_if_near, context);
}

void ng_world_overlap_moved(const ng_world *world, ng_bounds bounds, ng_matters matters,
                            ng_body_visitor *visit, void *context)
{
    if (world->brush_rows > 0)
        ng_tree_overlap(&world->moved_tree, bounds, visit_moved,
                        &(moved_overlap){world, bounds, matters, visit, context});
}

void ng_world_overlap_map(const ng_world *world, ng_bounds bounds, ng_body_visitor *visit, void *context)
{
    ng_level_overlap_unmasked(world->level, world->is_masked, bounds, visit, context);
    ng_world_overlap_moved(world, bounds, NG_SOLIDS, visit, context);
}
