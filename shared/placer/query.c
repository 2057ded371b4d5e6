#include "shared/placer/query.h"

#include "shared/placer/placer.h"

// In map units.
#define DEFAULT_REACH 256
#define FARTHEST 1e7

#define MOST_HULLS 4096

/// The cosine of a sixth of a degree.
#define PARALLEL_COSINE 0.999996

/// A host that traces in floats gives back a little less than the length for a miss.
#define FLOAT_ROUNDING 3e-7

typedef struct checked_collision {
    const ng_collision *host;
    const ng_place_rules *rules;
    ng_result *result;
} checked_collision;

typedef struct body_filter {
    ng_result *result;
    ng_body_visitor *visit;
    void *context;
    ng_body last;
    uint64_t last_rank;
} body_filter;

/// Only consecutive bodies are compared. That catches the usual mistakes: one rank for all, or one for each
/// entity.
static bool shares_rank(const body_filter *r, const ng_body *body, uint64_t rank)
{
    return rank == r->last_rank && r->last.hull != NULL &&
           (body->hull != r->last.hull || !ng_is_within(ng_sub(body->origin, r->last.origin), 0));
}

static void filter_body(void *context, const ng_body *body, uint64_t rank)
{
    body_filter *r = context;
    if (body == NULL || !ng_body_is_valid(body) || shares_rank(r, body, rank)) {
        *r->result = body == NULL || body->hull == NULL ? NG_ERROR_MISSING : NG_ERROR_RANGE;
        return;
    }
    r->last.hull = body->hull;
    r->last.origin = body->origin;
    r->last_rank = rank;
    r->visit(r->context, body, rank);
}

static void checked_overlap(const void *world, ng_bounds bounds, ng_body_visitor *visit, void *context)
{
    const checked_collision *g = world;
    g->host->overlap(g->host->world, bounds, filter_body,
                     &(body_filter){g->result, visit, .context = context});
}

typedef struct ray_query {
    const ng_place_rules *rules;
    ng_ray ray;
    double nearest;
} ray_query;

static void trace_body(void *context, const ng_body *body, uint64_t rank)
{
    ray_query *query = context;
    if (ng_stops_rays(query->rules, rank))
        query->nearest = ng_min(query->nearest, ng_body_trace(body, query->ray));
}

static double checked_trace(const void *world, ng_ray ray, double length)
{
    const checked_collision *g = world;
    ray_query query = {g->rules, ray, length};
    if (g->host->trace != NULL)
        query.nearest = g->host->trace(g->host->world, ray, length);
    else
        checked_overlap(g, ng_bounds_between(ray.origin, ng_ray_at(ray, length)), trace_body, &query);
    if (!(query.nearest >= -length * FLOAT_ROUNDING))
        *g->result = NG_ERROR_RANGE;
    return query.nearest < length * (1 - FLOAT_ROUNDING) ? ng_max(query.nearest, 0) : length;
}

static bool resolve_length(double *length, double by_default, double unit)
{
    *length = *length == 0 ? by_default * unit : *length;
    return *length >= 0 && *length <= FARTHEST * unit;
}

static bool resolve_turn(ng_place_query *query)
{
    if (ng_is_within(query->up, 0))
        query->up = ng_unit_axis(2);
    if (ng_is_zeroed(&query->basis, sizeof(query->basis)))
        query->basis = ng_basis_identity();
    return ng_direction_resolve(&query->up) &&
           ng_body_is_valid(&(ng_body){query->hulls[0], &query->basis, .growth = query->growth}) &&
           !ng_is_within(ng_to_local(&query->basis, query->up), PARALLEL_COSINE);
}

static ng_result resolve(ng_place_query *query)
{
    if (query->hulls == NULL || query->hull_count == 0)
        return NG_ERROR_MISSING;
    if (query->hull_count > MOST_HULLS)
        return NG_ERROR_RANGE;
    for (size_t i = 0; i < query->hull_count; i++)
        if (query->hulls[i] == NULL)
            return NG_ERROR_MISSING;
    const bool is_valid = ng_unit_resolve(&query->unit) &&
                          ng_is_within(query->ray.origin, FARTHEST * query->unit) &&
                          ng_direction_resolve(&query->ray.direction) &&
                          resolve_length(&query->reach, DEFAULT_REACH, query->unit) &&
                          resolve_length(&query->drop, DEFAULT_REACH, query->unit) &&
                          resolve_length(&query->grid, 0, query->unit) && resolve_turn(query) &&
                          ng_is_zeroed(query->reserved, sizeof(query->reserved));
    return is_valid ? NG_OK : NG_ERROR_RANGE;
}

ng_result ng_place_by_rules(const ng_collision *collision, const ng_place_query *query,
                            const ng_place_rules *rules, ng_placement *placement)
{
    if (collision == NULL || collision->overlap == NULL || query == NULL || placement == NULL)
        return NG_ERROR_MISSING;
    ng_place_query resolved = *query;
    ng_result result =
        ng_is_zeroed(collision->reserved, sizeof(collision->reserved)) ? resolve(&resolved) : NG_ERROR_RANGE;
    if (result != NG_OK)
        return result;
    const checked_collision g = {collision, rules, &result};
    const ng_placement found =
        ng_place_checked(&(ng_collision){&g, checked_trace, .overlap = checked_overlap}, &resolved, rules);
    if (result == NG_OK)
        *placement = found;
    return result;
}
