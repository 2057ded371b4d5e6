// The convex hull of a few points, found by trying the plane through every three.
#include "shared/geometry/hull.h"

/// As a share of the points' spread: a host's floats leave a face's corners this far out of one plane.
#define FLATNESS 1e-6

typedef struct face_search {
    const ng_dvec *points;
    size_t point_count, count;
    size_t last_in_front; // the point that ruled out the last plane, and will rule out most of the next
    double slack;
    ng_plane *planes;
    uint64_t touched[NG_HULL_MAX_SIDES]; // a bit for each point that lies in that plane
} face_search;

static bool is_face_known(const face_search *s, uint64_t three, ng_dvec normal)
{
    for (size_t i = s->count; i-- > 0;)
        if ((s->touched[i] & three) == three && ng_dot(s->planes[i].normal, normal) > 0)
            return true;
    return false;
}

/// Whether a point is so far in front of the plane that rounding cannot matter. `across` may have any length.
static bool is_well_in_front(const face_search *s, ng_dvec point, ng_dvec origin, ng_dvec across)
{
    const double height = ng_dot(across, ng_sub(point, origin));
    return height > 0 && height * height > 4 * s->slack * s->slack * ng_dot(across, across);
}

static bool cuts_through(face_search *s, ng_dvec origin, ng_dvec across)
{
    for (size_t i = 0; i < s->point_count; i++) {
        if (is_well_in_front(s, s->points[i], origin, across)) {
            s->last_in_front = i;
            return true;
        }
    }
    return false;
}

/// Keeps the plane through the three, if all the rest are behind it and it is not that of a face that is
/// known.
static void try_face(face_search *s, size_t a, size_t b, size_t c)
{
    const ng_dvec *points = s->points;
    const ng_dvec across = ng_cross(ng_sub(points[b], points[a]), ng_sub(points[c], points[a]));
    const uint64_t three = 1ULL << a | 1ULL << b | 1ULL << c;
    if (is_well_in_front(s, points[s->last_in_front], points[a], across) || is_face_known(s, three, across) ||
        cuts_through(s, points[a], across) ||
        !(ng_length(across) >
          s->slack * (ng_distance(points[a], points[b]) + ng_distance(points[a], points[c]))))
        return;
    const ng_plane plane = {ng_normalize(across), ng_dot(ng_normalize(across), points[a])};
    uint64_t touched = 0;
    for (size_t i = 0; i < s->point_count; i++) {
        if (ng_plane_height(plane, points[i]) > s->slack)
            return;
        touched |= (uint64_t)(ng_plane_height(plane, points[i]) >= -s->slack) << i;
    }
    if (s->count < NG_HULL_MAX_SIDES) {
        s->touched[s->count] = touched;
        s->planes[s->count++] = plane;
    }
}

size_t ng_planes_round_points(const ng_dvec *points, size_t count, ng_plane planes[NG_HULL_MAX_SIDES])
{
    ng_bounds bounds = ng_bounds_empty();
    for (size_t i = 0; i < count; i++)
        bounds = ng_bounds_including(bounds, points[i]);
    face_search s = {points, count, .slack = FLATNESS * ng_distance(bounds.low, bounds.high),
                     .planes = planes};
    for (size_t a = 0; a < count; a++)
        for (size_t b = a + 1; b < count; b++)
            for (size_t c = a + 1; c < count; c++)
                try_face(&s, a, b, c);
    return s.count;
}
