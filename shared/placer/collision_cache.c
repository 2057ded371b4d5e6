#include "shared/placer/collision_cache.h"

#include <string.h>

// As shares of the shape's radius. Most searches end where they start, and the rest tend to go far.
#define FIRST_MARGIN 0.2
#define WIDEST_MARGIN 0.8

/// With fewer solids than this the region grows, as a search tends to come back; with more it moves.
#define FEW_SOLIDS 64

#define MASK_BITS 64

// What small scratch has room for.
#define SMALL_SOLID_ROOM 40
#define SMALL_POSE_ROOM 8

void ng_solid_init(ng_solid *solid, const ng_body *body, uint64_t rank)
{
    solid->body = *body;
    solid->rank = rank;
    if (body->basis != NULL) {
        solid->basis = *body->basis;
        solid->body.basis = &solid->basis;
    }
}

void ng_collision_cache_init(ng_collision_cache *cache, const ng_collision *collision,
                             const ng_place_rules *rules, ng_dvec origin, double radius, ng_scratch *scratch)
{
    cache->collision = collision;
    cache->rules = rules;
    cache->origin = origin;
    cache->margin = FIRST_MARGIN * radius;
    cache->widest_margin = WIDEST_MARGIN * radius;
    cache->region = ng_bounds_empty();
    cache->count = cache->tested = 0;
    cache->is_full = false;
    cache->solid_room = scratch->is_small ? SMALL_SOLID_ROOM : NG_COLLISION_CACHE_MAX_SOLIDS;
    cache->pose_room = scratch->is_small ? SMALL_POSE_ROOM : NG_COLLISION_CACHE_MAX_SOLIDS + 1;
    cache->quads = ng_scratch_take(scratch, cache->solid_room / NG_LANES, sizeof(*cache->quads));
    cache->solids = ng_scratch_take(scratch, cache->solid_room, sizeof(*cache->solids));
    cache->pose_indices = ng_scratch_take(scratch, cache->solid_room, sizeof(*cache->pose_indices));
    cache->poses = ng_scratch_take(scratch, cache->pose_room, sizeof(*cache->poses));
    cache->poses[0] = (ng_cached_pose){.is_turned = false};
}

static bool is_crowded(const ng_collision_cache *cache)
{
    return cache->count > NG_COLLISION_CACHE_MAX_SOLIDS;
}

/// Rounding to floats keeps the order of numbers, so boxes that meet still do.
static inline ng_cull_box rounded_box(const ng_collision_cache *cache, const ng_bounds *bounds)
{
    return (ng_cull_box){ng_lanes_from(ng_sub(bounds->low, cache->origin)),
                         ng_lanes_from(ng_sub(bounds->high, cache->origin))};
}

static inline bool has_pose(const ng_body *body, const ng_cached_pose *pose)
{
    // NOLINTBEGIN(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): the very bits must be
    // kept
    return (body->basis != NULL) == pose->is_turned &&
           memcmp(&body->origin, &pose->origin, sizeof(pose->origin)) == 0 &&
           memcmp(&body->growth, &pose->growth, sizeof(pose->growth)) == 0 &&
           (body->basis == NULL || memcmp(body->basis, &pose->basis, sizeof(pose->basis)) == 0);
    // NOLINTEND(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c)
}

/// Returns its index; `pose_room` if there is no room.
static inline size_t keep_pose(ng_collision_cache *cache, const ng_body *body)
{
    if (has_pose(body, &cache->poses[0]))
        return 0;
    if (has_pose(body, &cache->poses[cache->pose_count - 1]))
        return cache->pose_count - 1;
    if (cache->pose_count == cache->pose_room)
        return cache->pose_room;
    ng_cached_pose *pose = &cache->poses[cache->pose_count];
    pose->origin = body->origin;
    pose->growth = body->growth;
    pose->is_turned = body->basis != NULL;
    if (body->basis != NULL)
        pose->basis = *body->basis;
    return cache->pose_count++;
}

static void keep_solid(void *context, const ng_body *body, uint64_t rank)
{
    ng_collision_cache *cache = context;
    const ng_bounds bounds = ng_body_bounds(body);
    if (!ng_bounds_meet(bounds, cache->region))
        return;
    const size_t index = cache->count++;
    if (cache->is_full)
        return;
    const size_t pose = keep_pose(cache, body);
    cache->is_full = index == cache->solid_room || pose == cache->pose_room;
    if (cache->is_full)
        return;
    ng_cull_quad *quad = &cache->quads[index / NG_LANES];
    if (index % NG_LANES == 0)
        ng_cull_quad_clear(quad);
    ng_cull_quad_set(quad, index % NG_LANES, rounded_box(cache, &bounds));
    cache->solids[index] = (ng_cached_solid){body->hull, rank};
    cache->pose_indices[index] = (uint16_t)pose;
}

static void gather(ng_collision_cache *cache, ng_bounds region)
{
    cache->region = region;
    cache->count = 0;
    cache->pose_count = 1;
    cache->is_full = false;
    cache->collision->overlap(cache->collision->world, region, keep_solid, cache);
}

void ng_collision_cache_cover(ng_collision_cache *cache, const ng_bounds *bounds)
{
    if (ng_bounds_hold(cache->region, *bounds))
        return;
    const ng_bounds wanted = ng_bounds_grown(*bounds, cache->margin);
    gather(cache, cache->count < FEW_SOLIDS ? ng_bounds_union(cache->region, wanted) : wanted);
    if (is_crowded(cache)) {
        cache->margin = cache->widest_margin /= 2;
        gather(cache, ng_bounds_grown(*bounds, cache->margin));
    }
    cache->margin = ng_min(2 * cache->margin, cache->widest_margin);
}

typedef struct cache_filter {
    const ng_bounds *bounds;
    ng_solid_visitor *visit;
    void *context;
    bool may_continue;
    size_t met;
} cache_filter;

static void filter_cached_body(void *context, const ng_body *body, uint64_t rank)
{
    cache_filter *r = context;
    if (!ng_bounds_meet(ng_body_bounds(body), *r->bounds))
        return;
    r->met++;
    r->may_continue = r->may_continue && r->visit(r->context, &(ng_solid){*body, .rank = rank});
}

static inline bool visit_cached(const ng_collision_cache *cache, size_t index, ng_solid_visitor *visit,
                                void *context)
{
    const ng_cached_pose *pose = &cache->poses[cache->pose_indices[index]];
    ng_solid solid; // its own basis is not used
    solid.body = (ng_body){cache->solids[index].hull, pose->is_turned ? &pose->basis : NULL, pose->origin,
                           pose->growth};
    solid.rank = cache->solids[index].rank;
    return visit(context, &solid);
}

bool ng_collision_cache_visit(ng_collision_cache *cache, const ng_bounds *bounds, ng_solid_visitor *visit,
                              void *context)
{
    if (cache->is_full) {
        cache_filter r = {bounds, visit, context, .may_continue = true};
        cache->collision->overlap(cache->collision->world, *bounds, filter_cached_body, &r);
        cache->tested += is_crowded(cache) ? r.met : 0;
        return r.may_continue;
    }
    const ng_cull_box box = rounded_box(cache, bounds);
    for (size_t first = 0; first < cache->count; first += MASK_BITS) {
        const size_t count = cache->count - first < MASK_BITS ? cache->count - first : MASK_BITS;
        const ng_cull_quad *quads = &cache->quads[first / NG_LANES];
        uint64_t met = 0;
        for (const ng_cull_quad *quad = quads + (count + NG_LANES - 1) / NG_LANES; quad > quads;)
            met = met << NG_LANES | ng_cull_quad_meets(--quad, box);
        for (; met != 0; met &= met - 1)
            if (!visit_cached(cache, first + (size_t)__builtin_ctzll(met), visit, context))
                return false;
    }
    return true;
}

typedef struct cache_trace_query {
    const ng_place_rules *rules;
    const ng_ray *ray;
    double nearest;
} cache_trace_query;

static bool keep_nearest(void *context, const ng_solid *solid)
{
    cache_trace_query *query = context;
    if (ng_stops_rays(query->rules, solid->rank))
        query->nearest = ng_min(query->nearest, ng_body_trace(&solid->body, *query->ray));
    return true;
}

static inline bool holds(const ng_collision_cache *cache, ng_dvec point)
{
    return ng_bounds_hold(cache->region, (ng_bounds){point, point});
}

double ng_collision_cache_trace(ng_collision_cache *cache, const ng_ray *ray, double length)
{
    if (!cache->is_full && holds(cache, ray->origin)) {
        const ng_dvec end = ng_ray_at(*ray, length);
        const ng_bounds path = ng_bounds_grown(ng_bounds_between(ray->origin, end), length * NG_CULL_SLACK);
        cache_trace_query query = {cache->rules, ray, length};
        ng_collision_cache_visit(cache, &path, keep_nearest, &query);
        // If the ray starts inside a solid, the world's trace decides whether that is a hit.
        if (query.nearest > 0 && holds(cache, ng_ray_at(*ray, query.nearest)))
            return query.nearest;
    }
    return cache->collision->trace(cache->collision->world, *ray, length);
}
