#include "shared/placer/surface.h"

/// As a share of the distance, which keeps it free of the host's unit.
#define SEARCH_MARGIN 1e-6

typedef struct surface_query {
    const ng_place_rules *rules;
    ng_ray ray;
    double distance;
    uint64_t rank;
    ng_solid *solid;
} surface_query;

static void keep_first_surface(void *context, const ng_body *body, uint64_t rank)
{
    surface_query *query = context;
    if (!ng_stops_rays(query->rules, rank))
        return;
    const double distance = ng_body_trace(body, query->ray);
    if (distance < query->distance || (distance == query->distance && rank < query->rank)) {
        query->distance = distance;
        query->rank = rank;
        ng_solid_init(query->solid, body, rank);
    }
}

bool ng_surface_solid(const ng_collision *collision, const ng_place_rules *rules, ng_ray ray, double distance,
                      double reach, ng_solid *solid)
{
    surface_query query = {rules, ray, reach, .solid = solid};
    const ng_dvec margin = ng_scale(ng_dv(1, 1, 1), distance * SEARCH_MARGIN);
    collision->overlap(collision->world, ng_bounds_around(ng_ray_at(ray, distance), margin),
                       keep_first_surface, &query);
    return query.distance < reach;
}
