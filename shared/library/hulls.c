// Hulls from what a host has.
#include "shared/base/memory.h"
#include "shared/geometry/hull.h"
#include "shared/library/checks.h"

#define MOST_POINTS 64
#define FARTHEST 1e6

/// As a share of the points' spread: a host's floats leave a face's corners this far out of one plane.
#define FLATNESS 1e-6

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

typedef struct wrapping {
    const ng_dvec *points;
    size_t point_count, count;
    double slack;
    ng_plane planes[NG_HULL_MAX_SIDES];
    uint64_t touched[NG_HULL_MAX_SIDES]; // a bit for each point that lies in that plane
} wrapping;

/// Keeps the plane through the three, if all the rest are behind it and it is not that of a face that is
/// known.
static void try_face(wrapping *w, size_t a, size_t b, size_t c)
{
    const ng_dvec *points = w->points;
    const ng_dvec across = ng_cross(ng_sub(points[b], points[a]), ng_sub(points[c], points[a]));
    const uint64_t three = 1ULL << a | 1ULL << b | 1ULL << c;
    if (!(ng_length(across) >
          w->slack * (ng_distance(points[a], points[b]) + ng_distance(points[a], points[c]))))
        return;
    const ng_plane plane = {ng_normalize(across), ng_dot(ng_normalize(across), points[a])};
    uint64_t touched = 0;
    for (size_t i = 0; i < w->point_count; i++) {
        if (ng_plane_height(plane, points[i]) > w->slack)
            return;
        touched |= (uint64_t)(ng_plane_height(plane, points[i]) >= -w->slack) << i;
    }
    for (size_t i = 0; i < w->count; i++)
        if ((w->touched[i] & three) == three && ng_dot(w->planes[i].normal, plane.normal) > 0)
            return;
    if (w->count < NG_HULL_MAX_SIDES) {
        w->touched[w->count] = touched;
        w->planes[w->count++] = plane;
    }
}

ng_result ng_hull_create_from_points(const ng_dvec *points, size_t count, ng_hull **hull)
{
    if (points == NULL || hull == NULL)
        return NG_ERROR_MISSING;
    if (count > MOST_POINTS)
        return NG_ERROR_RANGE;
    ng_bounds bounds = ng_bounds_empty();
    for (size_t i = 0; i < count; i++) {
        if (!ng_is_within(points[i], FARTHEST))
            return NG_ERROR_RANGE;
        bounds = ng_bounds_union(bounds, (ng_bounds){points[i], points[i]});
    }
    wrapping w = {points, count, .slack = FLATNESS * ng_distance(bounds.low, bounds.high)};
    for (size_t a = 0; a < count; a++)
        for (size_t b = a + 1; b < count; b++)
            for (size_t c = a + 1; c < count; c++)
                try_face(&w, a, b, c);
    return ng_hull_create_from_planes(w.planes, w.count, hull);
}

void ng_hull_destroy(ng_hull *hull)
{
    free(hull);
}
