#include "shared/library/session/host_scenery.h"

#include "shared/base/hash.h"
#include "shared/sim/world/prop.h"

/// In units. A ray that is traced by overlaps is searched in lengths that double from this.
#define FIRST_SEARCH 64.0

/// A host that traces in floats gives back a little less than the length for a miss.
#define HOST_ROUNDING 3e-7

typedef struct scenery_visit {
    const ng_host_space *space;
    ng_body_visitor *visit;
    void *context;
} scenery_visit;

/// The hull stays in the host's lengths and axes, and the body turns and scales it.
static void visit_host_body(void *context, const ng_body *body, uint64_t rank)
{
    const scenery_visit *v = context;
    if (body == NULL || !ng_body_is_valid(body))
        return;
    ng_basis basis = body->basis != NULL ? *body->basis : ng_basis_identity();
    for (int i = 0; i < 3; i++)
        basis.axis[i] = ng_direction_from_host(v->space, basis.axis[i]);
    const bool is_turned = body->basis != NULL || v->space->axes.axis[2].z != 1;
    const ng_body moved = {body->hull, is_turned ? &basis : NULL,
                           ng_position_from_host(v->space, body->origin),
                           ng_sub(ng_scale(ng_body_scale(body), 1 / v->space->unit), ng_dv(1, 1, 1))};
    // The top bits of a rank have meanings of our own.
    v->visit(v->context, &moved, rank < NG_RANK_HOLDS_NOTHING_UP ? rank : ng_hash(0, rank) >> 3);
}

void ng_host_scenery_overlap(void *scenery, ng_bounds bounds, ng_body_visitor *visit, void *context)
{
    const ng_host_scenery *own = scenery;
    const ng_host_space *space = &own->space;
    if (own->collision.overlap != NULL)
        own->collision.overlap(own->collision.world,
                               ng_bounds_between(ng_position_to_host(space, bounds.low),
                                                 ng_position_to_host(space, bounds.high)),
                               visit_host_body, &(scenery_visit){space, visit, context});
}

typedef struct scenery_ray {
    ng_ray ray;
    bool look_out;
    double nearest;
} scenery_ray;

static void trace_host_body(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    scenery_ray *query = context;
    const double distance = ng_body_trace(body, query->ray);
    if (distance >= 0 || !query->look_out)
        query->nearest = ng_min(query->nearest, ng_max(distance, 0));
}

static double trace_by_overlaps(void *scenery, ng_ray ray, double length, bool look_out)
{
    scenery_ray query = {ray, look_out, length};
    for (double searched = 0; searched < query.nearest;) {
        const double end = ng_min(ng_max(2 * searched, FIRST_SEARCH), length);
        ng_host_scenery_overlap(scenery, ng_bounds_between(ng_ray_at(ray, searched), ng_ray_at(ray, end)),
                                trace_host_body, &query);
        searched = end;
    }
    return query.nearest;
}

double ng_host_scenery_trace(void *scenery, ng_ray ray, double length, bool look_out)
{
    const ng_host_scenery *own = scenery;
    const ng_host_space *space = &own->space;
    if (own->collision.overlap == NULL)
        return length;
    if (own->collision.trace == NULL)
        return trace_by_overlaps(scenery, ray, length, look_out);
    const ng_ray in_host = {ng_position_to_host(space, ray.origin),
                            ng_direction_to_host(space, ray.direction)};
    const double distance =
        own->collision.trace(own->collision.world, in_host, length * space->unit) / space->unit;
    if (distance <= 0 && look_out)
        return trace_by_overlaps(scenery, ray, length, true);
    return distance < length * (1 - HOST_ROUNDING) ? ng_max(distance, 0) : length;
}
