// Which way the surface under the cursor faces, for tilting and mounting.
#include "shared/placer/placer.h"

/// As a share of the distance, which keeps it free of the host's unit.
#define SEARCH_MARGIN 1e-6

typedef struct surface_query {
    ng_ray ray;
    double distance;
    uint64_t rank;
    ng_dvec normal;
} surface_query;

static void keep_first_surface(void *context, const ng_body *body, uint64_t rank)
{
    surface_query *query = context;
    const double distance = ng_body_trace(body, query->ray);
    if (distance < query->distance || (distance == query->distance && rank < query->rank))
        *query = (surface_query){query->ray, distance, rank, ng_body_entry_normal(body, query->ray)};
}

bool ng_surface_normal(const ng_collision *collision, ng_ray ray, double reach, ng_dvec *normal)
{
    const double distance = collision->trace(collision->world, ray, reach);
    if (distance <= 0 || distance >= reach)
        return false;
    surface_query query = {.ray = ray, .distance = reach};
    const ng_dvec margin = ng_scale(ng_dv(1, 1, 1), distance * SEARCH_MARGIN);
    collision->overlap(collision->world, ng_bounds_around(ng_ray_at(ray, distance), margin),
                       keep_first_surface, &query);
    *normal = query.normal;
    return query.distance < reach;
}
