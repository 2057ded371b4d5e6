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
    const ng_brush_shape *shape = &ng_brush_index_find(&trace->world->brushes, ng_id_from_key(key))->shape;
    if (shape->matter != NG_MATTER_SOLID || ng_world_hides(trace->world, ng_id_from_key(key)))
        return trace->nearest;
    return trace->nearest = ng_min(
               trace->nearest, ng_brush_shape_trace(trace->world->level, shape, trace->ray, trace->look_out));
}

double ng_world_trace_map(const ng_world *world, ng_ray ray, double length, bool look_out)
{
    if (world->brush_rows == 0 && world->filter == NULL)
        return ng_level_trace(world->level, ray, length, look_out);
    moved_trace trace = {world, ray, look_out,
                         ng_level_trace_unmasked(world->level, world->is_masked, ray, length, look_out)};
    ng_tree_trace(&world->brushes.tree, ray, trace.nearest, trace_moved, &trace);
    return trace.nearest;
}

typedef struct moved_overlap {
    const ng_world *world;
    ng_bounds bounds;
    ng_matters matters;
    ng_body_visitor *visit;
    void *context;
} moved_overlap;

static void visit_moved(void *context, uint64_t key)
{
    const moved_overlap *overlap = context;
    const ng_id id = ng_id_from_key(key);
    const ng_brush_shape *shape = &ng_brush_index_find(&overlap->world->brushes, id)->shape;
    if ((overlap->matters >> shape->matter & 1) == 0 || ng_world_hides(overlap->world, id))
        return;
    for (uint32_t i = 0; i < ng_brush_hull_count(shape); i++) {
        const ng_body body = ng_brush_body(overlap->world->level, shape, i);
        if (ng_bounds_meet(ng_body_bounds(&body), overlap->bounds)) // a patch may have thousands
            overlap->visit(overlap->context, &body, ng_hull_rank(id, i));
    }
}

void ng_world_overlap_moved(const ng_world *world, ng_bounds bounds, ng_matters matters,
                            ng_body_visitor *visit, void *context)
{
    if (world->brush_rows > 0)
        ng_tree_overlap(&world->brushes.tree, bounds, visit_moved,
                        &(moved_overlap){world, bounds, matters, visit, context});
}

void ng_world_overlap_map(const ng_world *world, ng_bounds bounds, ng_body_visitor *visit, void *context)
{
    ng_level_overlap_unmasked(world->level, world->is_masked, bounds, visit, context);
    ng_world_overlap_moved(world, bounds, NG_SOLIDS, visit, context);
}
