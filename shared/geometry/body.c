#include "shared/geometry/body.h"

#define PARALLEL_SQUARED 1e-16
#define LEVEL_WITH_EXTREME 1e-3

typedef struct span {
    double low, high;
} span;

static inline ng_dvec turned(const ng_body *body, ng_dvec local)
{
    return body->basis != NULL ? ng_to_world(body->basis, local) : local;
}

static inline ng_dvec unturned(const ng_body *body, ng_dvec world)
{
    return body->basis != NULL ? ng_to_local(body->basis, world) : world;
}

static bool is_scaled(const ng_body *body)
{
    return body->growth.x != 0 || body->growth.y != 0 || body->growth.z != 0;
}

static ng_dvec scale_of(const ng_body *body)
{
    return ng_add(body->growth, ng_dv(1, 1, 1));
}

/// What to multiply a vertex by for its height along `axis`.
static inline ng_dvec measure_of(const ng_body *body, ng_dvec axis)
{
    return ng_stretch(unturned(body, axis), scale_of(body));
}

static inline ng_dvec edge_direction(const ng_body *body, uint32_t index)
{
    const ng_dvec edge = body->hull->edges[index];
    return turned(body, is_scaled(body) ? ng_normalize(ng_stretch(edge, scale_of(body))) : edge);
}

static inline span span_along(const ng_body *body, ng_dvec axis)
{
    const ng_dvec local = measure_of(body, axis);
    span result = {HUGE_VAL, -HUGE_VAL};
    for (uint32_t i = 0; i < body->hull->vertex_count; i++) {
        const double along = ng_dot(local, body->hull->vertices[i]);
        result = (span){ng_min(result.low, along), ng_max(result.high, along)};
    }
    const double shift = ng_dot(axis, body->origin);
    return (span){result.low + shift, result.high + shift};
}

double ng_body_height(const ng_body *body, ng_plane plane)
{
    return span_along(body, plane.normal).high - plane.distance;
}

static inline ng_plane side_plane(const ng_body *body, uint32_t index)
{
    ng_plane local = body->hull->sides[index].plane;
    if (is_scaled(body)) {
        const ng_dvec leaning = ng_unstretch(local.normal, scale_of(body));
        local = (ng_plane){ng_normalize(leaning), local.distance / ng_length(leaning)};
    }
    const ng_dvec normal = turned(body, local.normal);
    return (ng_plane){normal, local.distance + ng_dot(normal, body->origin)};
}

ng_dvec ng_body_point(const ng_body *body, ng_dvec local)
{
    return ng_add(body->origin, turned(body, ng_stretch(local, scale_of(body))));
}

ng_plane ng_body_plane(const ng_body *body, uint32_t side)
{
    return side_plane(body, side);
}

double ng_body_trace(const ng_body *body, ng_ray ray)
{
    ng_ray local = {unturned(body, ng_sub(ray.origin, body->origin)), unturned(body, ray.direction)};
    if (is_scaled(body)) // the direction is left unnormalised, so that distances stay the world's
        local = (ng_ray){ng_unstretch(local.origin, scale_of(body)),
                         ng_unstretch(local.direction, scale_of(body))};
    return ng_hull_trace(body->hull, &local);
}

ng_dvec ng_body_entry_normal(const ng_body *body, ng_ray ray)
{
    ng_interval inside = NG_WHOLE_RAY;
    ng_dvec normal = ng_scale(ray.direction, -1);
    for (uint32_t i = 0; i < body->hull->side_count; i++) {
        const double entered_before = inside.enter;
        const ng_plane side = side_plane(body, i);
        ng_interval_clip(&inside, ray, side);
        if (inside.enter > entered_before)
            normal = side.normal;
    }
    return normal;
}

ng_bounds ng_body_bounds(const ng_body *body)
{
    const ng_bounds local = ng_bounds_stretched(body->hull->bounds, scale_of(body));
    return ng_bounds_moved(body->basis != NULL ? ng_bounds_turned(local, body->basis) : local, body->origin);
}

static bool expand_sides(const ng_body *solid, const ng_body *mover, ng_plane_visitor *visit, void *context)
{
    for (uint32_t i = 0; i < solid->hull->side_count; i++) {
        const ng_plane side = side_plane(solid, i);
        if (!visit(context, (ng_plane){side.normal, side.distance - span_along(mover, side.normal).low}))
            return false;
    }
    for (uint32_t i = 0; i < mover->hull->side_count; i++) {
        const ng_plane side = side_plane(mover, i);
        const double distance = side.distance - span_along(solid, side.normal).low;
        if (!visit(context, (ng_plane){ng_scale(side.normal, -1), distance}))
            return false;
    }
    return true;
}

static bool expand_edges(const ng_body *solid, const ng_body *mover, ng_plane_visitor *visit, void *context)
{
    for (uint32_t m = 0; m < mover->hull->edge_count; m++) {
        const ng_dvec mover_edge = edge_direction(mover, m);
        for (uint32_t s = 0; s < solid->hull->edge_count; s++) {
            const ng_dvec across = ng_cross(edge_direction(solid, s), mover_edge);
            if (ng_dot(across, across) < PARALLEL_SQUARED)
                continue;
            const ng_dvec axis = ng_normalize(across);
            const span fixed = span_along(solid, axis);
            const span moving = span_along(mover, axis);
            if (!visit(context, (ng_plane){axis, fixed.high - moving.low}) ||
                !visit(context, (ng_plane){ng_scale(axis, -1), moving.high - fixed.low}))
                return false;
        }
    }
    return true;
}

bool ng_body_expand(const ng_body *solid, const ng_body *mover, ng_plane_visitor *visit, void *context)
{
    return expand_sides(solid, mover, visit, context) && expand_edges(solid, mover, visit, context);
}

static uint32_t count_extreme_vertices(const ng_body *body, ng_dvec direction)
{
    const double extreme = span_along(body, direction).high - ng_dot(direction, body->origin);
    const ng_dvec local = measure_of(body, direction);
    uint32_t count = 0;
    for (uint32_t i = 0; i < body->hull->vertex_count; i++)
        count += ng_dot(local, body->hull->vertices[i]) > extreme - LEVEL_WITH_EXTREME;
    return count;
}

bool ng_body_has_facet(const ng_body *solid, const ng_body *mover, ng_dvec normal)
{
    // A face against a corner, or an edge against an edge.
    return count_extreme_vertices(solid, normal) + count_extreme_vertices(mover, ng_scale(normal, -1)) >= 4;
}

typedef struct depth_query {
    ng_dvec offset;
    double touching, depth;
} depth_query;

static bool keep_shallowest(void *context, ng_plane plane)
{
    depth_query *query = context;
    query->depth = ng_min(query->depth, -ng_plane_height(plane, query->offset));
    return query->depth > query->touching;
}

double ng_body_depth(const ng_body *solid, const ng_body *mover, ng_dvec offset, double touching)
{
    depth_query query = {offset, touching, HUGE_VAL};
    return ng_body_expand(solid, mover, keep_shallowest, &query) ? query.depth : 0;
}

typedef struct sweep_query {
    ng_ray path;
    double touching;
    ng_interval inside;
    ng_dvec normal;
} sweep_query;

static bool clip_path(void *context, ng_plane plane)
{
    sweep_query *query = context;
    const double entered_before = query->inside.enter;
    plane.distance -= query->touching;
    if (!ng_interval_clip(&query->inside, query->path, plane))
        return false;
    if (query->inside.enter > entered_before)
        query->normal = plane.normal;
    return query->inside.leave > 0;
}

bool ng_body_sweep(const ng_body *solid, const ng_body *mover, ng_ray path, double touching,
                   ng_contact *contact)
{
    sweep_query query = {.path = path, .touching = touching, .inside = NG_WHOLE_RAY};
    if (!ng_body_expand(solid, mover, clip_path, &query))
        return false;
    *contact = (ng_contact){query.inside.enter, query.normal};
    return true;
}
