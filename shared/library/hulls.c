// The public calls that make hulls.
#include "shared/base/memory.h"
#include "shared/geometry/hull.h"

#define FARTHEST 1e6

ng_result ng_hull_create_from_planes(const ng_plane *planes, size_t count, ng_hull **hull)
{
    if (planes == NULL || hull == NULL)
        return NG_ERROR_MISSING;
    if (count > NG_HULL_MAX_SIDES)
        return NG_ERROR_RANGE;
    ng_side sides[NG_HULL_MAX_SIDES];
    for (size_t i = 0; i < count; i++) {
        const double length = ng_length(planes[i].normal);
        sides[i] = (ng_side){.plane = {ng_normalize(planes[i].normal), planes[i].distance / length}};
        if (!(length > 0 && isfinite(length) && fabs(sides[i].plane.distance) <= FARTHEST))
            return NG_ERROR_RANGE;
    }
    ng_hull *built = ng_hull_create(sides, count);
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

ng_result ng_hull_create_from_points(const ng_dvec *points, size_t count, ng_hull **hull)
{
    if (points == NULL || hull == NULL)
        return NG_ERROR_MISSING;
    if (count > NG_HULL_MAX_POINTS)
        return NG_ERROR_RANGE;
    for (size_t i = 0; i < count; i++)
        if (!ng_is_within(points[i], FARTHEST))
            return NG_ERROR_RANGE;
    ng_plane planes[NG_HULL_MAX_SIDES];
    return ng_hull_create_from_planes(planes, ng_planes_round_points(points, count, planes), hull);
}

void ng_hull_destroy(ng_hull *hull)
{
    free(hull);
}
