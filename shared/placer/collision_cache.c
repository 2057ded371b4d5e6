#include "shared/placer/collision_cache.h"

// As shares of the shape's radius. Most placements stay put, and those that move on tend to go far.
#define FIRST_MARGIN 0.2
#define WIDEST_MARGIN 0.8

/// With fewer solids than this the region grows, as a search tends to come back; with more it moves.
#define FEW_SOLIDS 64

#define MASK_BITS 64

void ng_solid_init(ng_solid *solid, const ng_body *body, uint64_t rank)
{
    solid->body = *body;
    solid->rank = rank;
    if (body->basis != NULL) {
        solid->basis = *body->basis;
        solid->body.basis = &solid->basis;
    }
}

void ng_vicinity_init(ng_vicinity *vicinity, const ng_collision *collision, const ng_place_rules *rules,
                      ng_dvec origin, double radius)
{
    vicinity->collision = collision;
    vicinity->rules = rules;
    vicinity->origin = origin;
    vicinity->margin = FIRST_MARGIN * radius;
    vicinity->widest_margin = WIDEST_MARGIN * radius;
    vicinity->region = ng_bounds_empty();
    vicinity->count = vicinity->tested = 0;
}

static bool is_crowded(const ng_vicinity *vicinity)
{
    return vicinity->count > NG_VICINITY_MOST;
}

/// Rounding never swaps two numbers, so boxes that meet still do.
static inline ng_cull_box rounded(const ng_vicinity *vicinity, const ng_bounds *bounds)
{
    return (ng_cull_box){ng_lanes_from(ng_sub(bounds->low, vicinity->origin)),
                         ng_lanes_from(ng_sub(bounds->high, vicinity->origin))};
}

static void keep_solid(void *context, const ng_body *body, uint64_t rank)
{
    ng_vicinity *vicinity = context;
    const ng_bounds bounds = ng_body_bounds(body);
    if (!ng_bounds_meet(bounds, vicinity->region))
        return;
    const size_t index = vicinity->count++;
    if (is_crowded(vicinity))
        return;
    ng_cull_quad *quad = &vicinity->quads[index / NG_LANES];
    if (index % NG_LANES == 0)
        ng_cull_quad_clear(quad);
    ng_cull_quad_set(quad, index % NG_LANES, rounded(vicinity, &bounds));
    ng_solid_init(&vicinity->solids[index], body, rank);
}

static void gather(ng_vicinity *vicinity, ng_bounds region)
{
    vicinity->region = region;
    vicinity->count = 0;
    vicinity->collision->overlap(vicinity->collision->world, region, keep_solid, vicinity);
}

void ng_vicinity_cover(ng_vicinity *vicinity, const ng_bounds *bounds)
{
    if (ng_bounds_hold(vicinity->region, *bounds))
        return;
    const ng_bounds wanted = ng_bounds_grown(*bounds, vicinity->margin);
    gather(vicinity, vicinity->count < FEW_SOLIDS ? ng_bounds_union(vicinity->region, wanted) : wanted);
    if (is_crowded(vicinity)) {
        vicinity->margin = vicinity->widest_margin /= 2;
        gather(vicinity, ng_bounds_grown(*bounds, vicinity->margin));
    }
    vicinity->margin = ng_min(2 * vicinity->margin, vicinity->widest_margin);
}

typedef struct relay {
    const ng_bounds *bounds;
    ng_solid_visitor *visit;
    void *context;
    bool goes_on;
    size_t met;
} relay;

static void relay_body(void *context, const ng_body *body, uint64_t rank)
{
    relay *r = context;
    if (!ng_bounds_meet(ng_body_bounds(body), *r->bounds))
        return;
    r->met++;
    r->goes_on = r->goes_on && r->visit(r->context, &(ng_solid){*body, .rank = rank});
}

bool ng_vicinity_visit(ng_vicinity *vicinity, const ng_bounds *bounds, ng_solid_visitor *visit, void *context)
{
    if (is_crowded(vicinity)) {
        relay r = {bounds, visit, context, .goes_on = true};
        vicinity->collision->overlap(vicinity->collision->world, *bounds, relay_body, &r);
        vicinity->tested += r.met;
        return r.goes_on;
    }
    const ng_cull_box box = rounded(vicinity, bounds);
    for (size_t first = 0; first < vicinity->count; first += MASK_BITS) {
        const size_t count = vicinity->count - first < MASK_BITS ? vicinity->count - first : MASK_BITS;
        const ng_cull_quad *quads = &vicinity->quads[first / NG_LANES];
        uint64_t met = 0;
        for (const ng_cull_quad *quad = quads + (count + NG_LANES - 1) / NG_LANES; quad > quads;)
            met = met << NG_LANES | ng_cull_quad_meets(--quad, box);
        for (; met != 0; met &= met - 1)
            if (!visit(context, &vicinity->solids[first + (size_t)__builtin_ctzll(met)]))
                return false;
    }
    return true;
}

typedef struct trace_query {
    const ng_place_rules *rules;
    const ng_ray *ray;
    double nearest;
} trace_query;

static bool keep_nearest(void *context, const ng_solid *solid)
{
    trace_query *query = context;
    if (ng_stops_rays(query->rules, solid->rank))
        query->nearest = ng_min(query->nearest, ng_body_trace(&solid->body, *query->ray));
    return true;
}

static inline bool holds(const ng_vicinity *vicinity, ng_dvec point)
{
    return ng_bounds_hold(vicinity->region, (ng_bounds){point, point});
}

double ng_vicinity_trace(ng_vicinity *vicinity, const ng_ray *ray, double length)
{
    if (!is_crowded(vicinity) && holds(vicinity, ray->origin)) {
        const ng_dvec end = ng_ray_at(*ray, length);
        const ng_bounds path = ng_bounds_grown(ng_bounds_between(ray->origin, end), length * NG_CULL_SLACK);
        trace_query query = {vicinity->rules, ray, length};
        ng_vicinity_visit(vicinity, &path, keep_nearest, &query);
        // From inside a solid, it is for the world to say whether that one counts.
        if (query.nearest > 0 && holds(vicinity, ng_ray_at(*ray, query.nearest)))
            return query.nearest;
    }
    return vicinity->collision->trace(vicinity->collision->world, *ray, length);
}
