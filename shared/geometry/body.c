#include "shared/geometry/body.h"

#include "shared/geometry/mesh.h"
#include "shared/math/problem.h"

double ng_body_height(const ng_body *body, ng_plane plane)
{
    return ng_body_extent(body, plane.normal).high + ng_dot(plane.normal, body->origin) - plane.distance;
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

static ng_dvec mesh_entry_normal(const ng_body *body, ng_ray ray)
{
    const ng_ray local = ng_body_local_ray(body, ray);
    ng_triangle triangle = ng_triangle_widen(ng_mesh_trace(ng_hull_mesh(body->hull), &local).triangle);
    for (int i = 0; i < 3; i++)
        triangle.corners[i] = ng_body_turn(body, ng_stretch(triangle.corners[i], ng_body_scale(body)));
    return ng_triangle_normal(&triangle, ng_scale(ray.direction, -1));
}

ng_dvec ng_body_entry_normal(const ng_body *body, ng_ray ray)
{
    if (ng_hull_is_mesh(body->hull))
        return mesh_entry_normal(body, ray);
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

ng_problem ng_body_problem(const ng_body *body)
{
    if (body->hull == NULL)
        return ng_missing("bodies[].hull");
    if (body->basis != NULL && !ng_basis_is_valid(body->basis))
        return ng_out_of_range("bodies[].basis", NG_RULE_BASIS);
    if (!ng_body_is_valid(&(ng_body){body->hull, .growth = body->growth}))
        return ng_out_of_range("bodies[].growth", NG_RULE_GROWTH);
    return ng_out_of_range("bodies[].origin", "must be within 1e12 of the origin");
}
