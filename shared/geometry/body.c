#include "shared/geometry/body.h"

double ng_body_height(const ng_body *body, ng_plane plane)
{
    const ng_dvec measure = ng_stretch(ng_body_unturn(body, plane.normal), ng_body_scale(body));
    return ng_hull_extent(body->hull, measure).high + ng_dot(plane.normal, body->origin) - plane.distance;
}

ng_dvec ng_body_point(const ng_body *body, ng_dvec local)
{
    return ng_add(body->origin, ng_body_turn(body, ng_stretch(local, ng_body_scale(body))));
}

ng_bounds ng_body_tight_bounds(const ng_body *body)
{
    ng_bounds bounds = ng_bounds_empty();
    for (uint32_t i = 0; i < body->hull->vertex_count; i++)
        bounds = ng_bounds_including(bounds, ng_body_point(body, body->hull->vertices[i]));
    return bounds;
}

ng_dvec ng_body_entry_normal(const ng_body *body, ng_ray ray)
{
    ng_interval inside = NG_WHOLE_RAY;
    ng_dvec normal = ng_scale(ray.direction, -1);
    for (uint32_t i = 0; i < body->hull->side_count; i++) {
        const double entered_before = inside.enter;
        const ng_plane side = ng_body_plane(body, i);
        ng_interval_clip(&inside, ray, side);
        if (inside.enter > entered_before)
            normal = side.normal;
    }
    return normal;
}

ng_plane ng_body_shaped_plane(const ng_body *body, uint32_t side)
{
    ng_plane local = body->hull->sides[side].plane;
    if (ng_body_is_scaled(body)) {
        const ng_dvec skewed = ng_unstretch(local.normal, ng_body_scale(body));
        local = (ng_plane){ng_normalize(skewed), local.distance / ng_length(skewed)};
    }
    return (ng_plane){ng_body_turn(body, local.normal), local.distance};
}
