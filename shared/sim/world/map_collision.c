#include "shared/sim/world/map_collision.h"

#include "shared/sim/world/filter.h"

static bool hides_any(const ng_world *world)
{
    return world->filter != NULL && world->filter->flags.count > 0;
}

/// For an item of the world's tree of solids.
static bool is_hidden(const ng_world *world, uint64_t item)
{
    const ng_indexed_hull *edited = ng_brush_index_hull(&world->brushes, world->level, item);
    return edited != NULL ? ng_world_hides(world, world->brushes.brushes.items[edited->brush].prop.id)
                          : ng_world_masks(world, world->level->brushes.items[item].solid);
}

static inline ng_body body_of(const ng_world *world, uint64_t item, uint64_t *rank)
{
    const ng_indexed_hull *edited = ng_brush_index_hull(&world->brushes, world->level, item);
    *rank = edited != NULL ? edited->rank : item;
    return edited != NULL ? ng_indexed_hull_body(&world->brushes, edited)
                          : (ng_body){.hull = world->level->brushes.items[item].hull};
}

typedef struct map_trace {
    const ng_world *world;
    ng_ray ray;
    bool look_out;
    double nearest;
} map_trace;

static double distance_to(const map_trace *trace, uint64_t item)
{
    const ng_world *world = trace->world;
    const ng_indexed_hull *edited = ng_brush_index_hull(&world->brushes, world->level, item);
    if (edited == NULL)
        return ng_hull_trace(world->level->brushes.items[item].hull, &trace->ray);
    const ng_body body = ng_indexed_hull_body(&world->brushes, edited);
    return ng_body_trace(&body, trace->ray);
}

static double trace_map_hull(void *context, uint64_t item)
{
    map_trace *trace = context;
    const double distance = distance_to(trace, item);
    if (distance >= 0 || !trace->look_out)
        trace->nearest = ng_min(trace->nearest, ng_max(distance, 0));
    return trace->nearest;
}

static double trace_unless_hidden(void *context, uint64_t item)
{
    const map_trace *trace = context;
    return is_hidden(trace->world, item) ? trace->nearest : trace_map_hull(context, item);
}

double ng_world_trace_map(const ng_world *world, ng_ray ray, double length, bool look_out)
{
    if (!world->brushes.has_trees && !hides_any(world))
        return ng_level_trace(world->level, ray, length, look_out);
    map_trace trace = {world, ray, look_out, length};
    ng_bvh_trace(ng_brush_index_solids(&world->brushes, world->level), ray, length,
                 hides_any(world) ? trace_unless_hidden : trace_map_hull, &trace);
    return trace.nearest;
}

typedef struct map_overlap {
    const ng_world *world;
    ng_body_visitor *visit;
    void *context;
    // For clips.
    ng_matters matters;
    ng_bounds bounds;
} map_overlap;

static void visit_map_hulls(void *context, const uint32_t *items, size_t count)
{
    const map_overlap *overlap = context;
    const ng_world *world = overlap->world;
    uint64_t rank = 0;
    for (size_t i = 0; i < count; i++)
        ng_hull_prefetch(body_of(world, items[i], &rank).hull);
    for (size_t i = 0; i < count; i++) {
        const ng_body body = body_of(world, items[i], &rank);
        if (!hides_any(world) || !is_hidden(world, items[i]))
            overlap->visit(overlap->context, &body, rank);
    }
}

void ng_world_overlap_map(const ng_world *world, ng_bounds bounds, ng_body_visitor *visit, void *context)
{
    if (!world->brushes.has_trees && !hides_any(world))
        ng_level_collision(world->level).overlap(world->level, bounds, visit, context);
    else
        ng_bvh_overlap_batches(ng_brush_index_solids(&world->brushes, world->level), bounds, visit_map_hulls,
                               &(map_overlap){world, visit, .context = context});
}

static void visit_map_clip(void *context, uint64_t item)
{
    const map_overlap *overlap = context;
    const ng_indexed_brush *clip = &overlap->world->brushes.brushes.items[item];
    if ((overlap->matters >> clip->shape.matter & 1) == 0 || ng_world_hides(overlap->world, clip->prop.id))
        return;
    for (uint32_t i = 0; i < ng_brush_hull_count(&clip->shape); i++) {
        const ng_body body = ng_brush_body(overlap->world->level, &clip->shape, i);
        if (ng_bounds_meet(ng_body_bounds(&body), overlap->bounds)) // a patch may have thousands
            overlap->visit(overlap->context, &body, ng_hull_rank(clip->prop.id, i));
    }
}

void ng_world_overlap_edited_clips(const ng_world *world, ng_bounds bounds, ng_matters matters,
                                   ng_body_visitor *visit, void *context)
{
    if (world->brushes.clip_count > 0)
        ng_bvh_overlap(&world->brushes.edited.bvh, bounds, visit_map_clip,
                       &(map_overlap){world, visit, context, matters, bounds});
}
