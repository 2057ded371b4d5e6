#include "shared/placer/checked_collision.h"

#include "shared/math/problem.h"

/// A host that traces in floats gives back a little less than the length for a miss.
#define FLOAT_ROUNDING 3e-7

/// In map units: a host's trace may end this far from the body that it has hit.
#define TRACE_SLACK 0.125

/// In map units: the first stretch of a ray that is searched past an ignored body. Each next is twice as
/// long.
#define FIRST_STRETCH 32

typedef struct checked_visit {
    const ng_checked_collision *checked;
    bool wants_ignored; // it visits those, and not the others
    ng_body_visitor *visit;
    void *context;
    ng_body last;
    uint64_t last_rank;
} checked_visit;

/// Only consecutive bodies are compared. That catches the usual mistakes: one rank for all, or one for each
/// entity.
static bool shares_rank(const checked_visit *v, const ng_body *body, uint64_t rank)
{
    return rank == v->last_rank && v->last.hull != NULL &&
           (body->hull != v->last.hull || !ng_is_within(ng_sub(body->origin, v->last.origin), 0));
}

static ng_problem problem_of_visit(const ng_body *body, uint64_t rank)
{
    if (body == NULL)
        return ng_missing("collision.overlap: body");
    if (!ng_body_is_valid(body))
        return ng_problem_at(ng_body_problem(body), (size_t)rank);
    return ng_out_of_range("collision.overlap: rank", "must differ from body to body");
}

static void check_visited_body(void *context, const ng_body *body, uint64_t rank)
{
    checked_visit *v = context;
    if (body == NULL || !ng_body_is_valid(body) || shares_rank(v, body, rank)) {
        *v->checked->problem = problem_of_visit(body, rank);
        return;
    }
    v->last.hull = body->hull;
    v->last.origin = body->origin;
    v->last_rank = rank;
    const ng_place_query *query = v->checked->query;
    if ((rank - query->ignored_rank < query->ignored_count) == v->wants_ignored)
        v->visit(v->context, body, rank);
}

static void checked_overlap(const void *world, ng_bounds bounds, ng_body_visitor *visit, void *context)
{
    const ng_checked_collision *checked = world;
    checked->host->overlap(checked->host->world, bounds, check_visited_body,
                           &(checked_visit){checked, false, visit, .context = context});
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

static void note_visit(void *context, const ng_body *body, uint64_t rank)
{
    (void)body, (void)rank;
    *(bool *)context = true;
}

static bool is_near_ignored(const ng_checked_collision *checked, ng_dvec point)
{
    bool is_near = false;
    checked->host->overlap(
        checked->host->world, ng_bounds_grown((ng_bounds){point, point}, TRACE_SLACK * checked->query->unit),
        check_visited_body, &(checked_visit){checked, true, note_visit, .context = &is_near});
    return is_near;
}

/// The host's trace ignores nothing, so from where an ignored body may have stopped it, this goes on by
/// overlaps.
static double trace_past_ignored(const ng_checked_collision *checked, ng_ray ray, double hit, double length)
{
    const double unit = checked->query->unit;
    ray_query query = {checked->rules, ray, length};
    double from = ng_max(hit - TRACE_SLACK * unit, 0);
    double stretch = FIRST_STRETCH * unit;
    while (from < query.nearest) {
        const double to = ng_min(from + stretch, query.nearest);
        checked_overlap(checked, ng_bounds_between(ng_ray_at(ray, from), ng_ray_at(ray, to)), trace_body,
                        &query);
        from = to;
        stretch *= 2;
    }
    return query.nearest;
}

static double checked_trace(const void *world, ng_ray ray, double length)
{
    const ng_checked_collision *checked = world;
    ray_query query = {checked->rules, ray, length};
    if (checked->host->trace == NULL) {
        checked_overlap(checked, ng_bounds_between(ray.origin, ng_ray_at(ray, length)), trace_body, &query);
    } else {
        query.nearest = checked->host->trace(checked->host->world, ray, length);
        if (!(query.nearest >= -length * FLOAT_ROUNDING))
            *checked->problem = ng_out_of_range("collision.trace", "must give a number that is not negative");
        else if (checked->query->ignored_count > 0 && query.nearest < length &&
                 is_near_ignored(checked, ng_ray_at(ray, query.nearest)))
            query.nearest = trace_past_ignored(checked, ray, query.nearest, length);
    }
    return query.nearest < length * (1 - FLOAT_ROUNDING) ? ng_max(query.nearest, 0) : length;
}

ng_collision ng_collision_checked(const ng_checked_collision *checked)
{
    return (ng_collision){checked, checked_trace, .overlap = checked_overlap};
}
