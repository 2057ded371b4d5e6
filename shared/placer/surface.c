#include "shared/placer/surface.h"

/// As a share of the distance, which keeps it free of the host's unit.
#define SEARCH_MARGIN 1e-6

/// A mesh is sampled from this many radii of the footprint in front of it, to as far behind.
#define SAMPLE_HEIGHT 1.5

/// Triangles of one plane differ by less, even in floats.
#define FLAT_COSINE (1 - 1e-7)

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

/// The directions in which to sample round a point of a surface; the last is the way that the samples look
/// from. They change smoothly with the normal, and not at all on a floor.
static ng_basis sampling_axes(ng_dvec normal, ng_dvec up)
{
    const double level = ng_dot(normal, up);
    if (fabs(level) >= NG_FLOOR_NORMAL)
        return ng_basis_round(ng_scale(up, level < 0 ? -1 : 1));
    const ng_dvec outwards = ng_normalize(ng_along(normal, up, -level));
    return (ng_basis){{up, ng_cross(outwards, up), outwards}};
}

/// One small triangle says little about how a shape would lie. So this takes the normal of the plane through
/// four points round `point`, unless most of the triangles there are parallel, as on stairs or beside a kerb.
static void sample_mesh(const ng_body *mesh, ng_dvec point, ng_footprint footprint, ng_surface *surface)
{
    const ng_basis axes = sampling_axes(surface->normal, footprint.up);
    const double height = SAMPLE_HEIGHT * footprint.radius;
    ng_dvec found[4];
    int bent = 0;
    for (int i = 0; i < 4; i++) {
        const ng_dvec beside =
            ng_along(point, axes.axis[i / 2], i % 2 == 0 ? footprint.radius : -footprint.radius);
        const ng_ray ray = {ng_along(beside, axes.axis[2], height), ng_scale(axes.axis[2], -1)};
        const double distance = ng_body_trace(mesh, ray);
        const bool is_hit = distance < 2 * height;
        found[i] = is_hit ? ng_ray_at(ray, distance) : point;
        bent += is_hit && ng_dot(ng_body_entry_normal(mesh, ray), surface->normal) < FLAT_COSINE;
    }
    const ng_dvec across = ng_cross(ng_sub(found[0], found[1]), ng_sub(found[2], found[3]));
    if (bent >= 2 && ng_dot(across, axes.axis[2]) > 0) {
        surface->normal = ng_normalize(across);
        surface->is_curved = true;
    }
}

bool ng_surface_find(const ng_collision *collision, const ng_place_rules *rules, ng_ray ray, double reach,
                     ng_footprint footprint, ng_surface *surface)
{
    const double distance = collision->trace(collision->world, ray, reach);
    ng_solid solid;
    if (distance <= 0 || distance >= reach ||
        !ng_surface_solid(collision, rules, ray, distance, reach, &solid))
        return false;
    *surface = (ng_surface){ng_body_entry_normal(&solid.body, ray), .rank = solid.rank};
    if (ng_hull_is_mesh(solid.body.hull))
        sample_mesh(&solid.body, ng_ray_at(ray, distance), footprint, surface);
    if (surface->is_curved) // again, as the first samples were aimed by one triangle
        sample_mesh(&solid.body, ng_ray_at(ray, distance), footprint, surface);
    return true;
}
