// The public calls that make hulls.
#include "shared/base/memory.h"
#include "shared/geometry/hull.h"
#include "shared/math/problem.h"

static ng_plane with_unit_normal(ng_plane plane)
{
    return (ng_plane){ng_normalize(plane.normal), plane.distance / ng_length(plane.normal)};
}

ng_problem ng_check_planes(const ng_plane *planes, size_t count)
{
    if (planes == NULL)
        return ng_missing("planes");
    if (count > NG_HULL_MAX_SIDES)
        return ng_out_of_range("count", "must be at most 512");
    for (size_t i = 0; i < count; i++) {
        const double length = ng_length(planes[i].normal);
        if (!(length > 0 && isfinite(length)))
            return ng_problem_at(ng_out_of_range("planes[].normal", NG_RULE_DIRECTION), i);
        if (!(fabs(with_unit_normal(planes[i]).distance) <= NG_HULL_FARTHEST))
            return ng_problem_at(ng_out_of_range("planes[].distance", NG_RULE_NEAR_ORIGIN), i);
    }
    return NG_NO_PROBLEM;
}

ng_result ng_hull_create_from_planes(const ng_plane *planes, size_t count, ng_hull **hull)
{
    const ng_result result = hull != NULL ? ng_check_planes(planes, count).result : NG_ERROR_MISSING;
    if (result != NG_OK)
        return result;
    ng_side *sides = ng_alloc(count, sizeof(*sides));
    for (size_t i = 0; i < count; i++)
        sides[i] = (ng_side){.plane = with_unit_normal(planes[i])};
    ng_hull *built = ng_hull_create(sides, count);
    ng_free(sides);
    if (built == NULL)
        return NG_ERROR_NO_VOLUME;
    *hull = built;
    return NG_OK;
}

ng_result ng_hull_create_box(ng_bounds box, ng_hull **hull)
{
    ng_box_hull made;
    ng_plane planes[NG_COUNT(made.sides)];
    ng_box_hull_init(&made, box);
    for (size_t i = 0; i < NG_COUNT(planes); i++)
        planes[i] = made.sides[i].plane;
    return ng_hull_create_from_planes(planes, NG_COUNT(planes), hull);
}

ng_problem ng_check_points(const ng_dvec *points, size_t count)
{
    if (points == NULL)
        return ng_missing("points");
    if (count > NG_HULL_MAX_POINTS)
        return ng_out_of_range("count", "must be at most 64");
    for (size_t i = 0; i < count; i++)
        if (!ng_is_within(points[i], NG_HULL_FARTHEST))
            return ng_problem_at(ng_out_of_range("points[]", NG_RULE_NEAR_ORIGIN), i);
    return NG_NO_PROBLEM;
}

ng_result ng_hull_create_from_points(const ng_dvec *points, size_t count, ng_hull **hull)
{
    const ng_result result = hull != NULL ? ng_check_points(points, count).result : NG_ERROR_MISSING;
    if (result != NG_OK)
        return result;
    ng_plane *planes = ng_alloc(NG_HULL_MAX_SIDES, sizeof(*planes));
    const ng_result made =
        ng_hull_create_from_planes(planes, ng_planes_round_points(points, count, planes), hull);
    ng_free(planes);
    return made;
}

void ng_hull_destroy(ng_hull *hull)
{
    ng_free(hull);
}
