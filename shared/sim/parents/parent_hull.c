#include "shared/sim/parents/parent_hull.h"

#include "shared/geometry/body.h"

typedef struct hull_search {
    ng_ray ray; // or only a point
    uint32_t visited;
    uint32_t best; // counting from 1
    double distance;
} hull_search;

static void consider_hull(hull_search *search, double distance)
{
    search->visited++;
    if (distance < search->distance) {
        search->distance = distance;
        search->best = search->visited;
    }
}

static void trace_parent_hull(void *search, const ng_body *body, uint64_t rank)
{
    (void)rank;
    const double entry = ng_body_trace(body, ((const hull_search *)search)->ray);
    consider_hull(search, entry >= 0 ? entry : HUGE_VAL);
}

uint32_t ng_parent_hull_on_ray(const ng_world *world, const ng_prop *parent, ng_ray ray)
{
    hull_search search = {ray, .distance = HUGE_VAL};
    ng_prop_visit(world->level, &world->blobs, parent, trace_parent_hull, &search);
    return search.best;
}

static void measure_hull(void *search, const ng_body *body, uint64_t rank)
{
    (void)rank;
    double height = -HUGE_VAL;
    for (uint32_t i = 0; i < body->hull->side_count; i++)
        height = ng_max(height,
                        ng_plane_height(ng_body_plane(body, i), ((const hull_search *)search)->ray.origin));
    consider_hull(search, height);
}

uint32_t ng_parent_hull_nearest(const ng_world *world, const ng_prop *parent, const ng_prop *child)
{
    hull_search search = {{.origin = ng_point_vector(child->pose.position)}, .best = 1, .distance = HUGE_VAL};
    ng_prop_visit(world->level, &world->blobs, parent, measure_hull, &search);
    return search.best - 1;
}
