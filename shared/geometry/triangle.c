#include "shared/geometry/triangle.h"

#include "shared/base/memory.h"

/// For a point in its plane.
static bool is_nearly_on_triangle(const ng_triangle *triangle, ng_dvec across, ng_dvec point, double margin)
{
    const ng_bounds bounds = ng_triangle_bounds(triangle);
    const double width = margin * ng_bounds_magnitude(bounds);
    if (!ng_bounds_hold(ng_bounds_grown(bounds, width), (ng_bounds){point, point}))
        return false;
    for (int i = 0; i < 3; i++) {
        const ng_dvec outwards = ng_cross(ng_triangle_edge(triangle, i), across);
        const double beyond = ng_dot(outwards, ng_sub(point, triangle->corners[i]));
        if (beyond > 0 && beyond * beyond > width * width * ng_dot(outwards, outwards))
            return false;
    }
    return true;
}

double ng_triangle_trace(const ng_triangle *triangle, const ng_ray *ray, double margin)
{
    const ng_dvec across = ng_triangle_across(triangle);
    const double rate = ng_dot(across, ray->direction);
    if (rate == 0)
        return HUGE_VAL;
    const double distance = ng_dot(across, ng_sub(triangle->corners[0], ray->origin)) / rate;
    const bool is_hit =
        distance >= 0 && is_nearly_on_triangle(triangle, across, ng_ray_at(*ray, distance), margin);
    return is_hit ? distance : HUGE_VAL;
}

void ng_triangle_hull_init(ng_triangle_hull *flat, const ng_triangle *triangle)
{
    // Each of its two sides meets a plane that stands on each edge.
    static const ng_ridge ridges[] = {{{0, 2}}, {{0, 3}}, {{0, 4}}, {{1, 2}}, {{1, 3}}, {{1, 4}}};
    const ng_dvec normal = ng_normalize(ng_triangle_across(triangle));
    const double distance = ng_dot(normal, triangle->corners[0]);
    flat->sides[0] = (ng_side){.plane = {normal, distance}};
    flat->sides[1] = (ng_side){.plane = {ng_scale(normal, -1), -distance}};
    for (int i = 0; i < 3; i++) {
        const ng_dvec outwards = ng_normalize(ng_cross(ng_triangle_edge(triangle, i), normal));
        flat->sides[2 + i] = (ng_side){.plane = {outwards, ng_dot(outwards, triangle->corners[i])}};
    }
    flat->triangle = *triangle;
    flat->hull = (ng_hull){.bounds = ng_triangle_bounds(triangle),
                           .side_count = NG_COUNT(flat->sides),
                           .sides = flat->sides,
                           .vertices = flat->triangle.corners,
                           .ridges = ridges,
                           .vertex_count = 3,
                           .ridge_count = NG_COUNT(ridges)};
}
