#include "shared/brush/face_points.h"

/// How far a face may be moved to reach whole numbers. This undoes the rounding of a prop's rotation, and
/// is well under a step of its position.
#define TOLERANCE 2e-3
#define SLOPE_TOLERANCE 5e-6
#define LONGEST_SLOPE_RUN 128 // of a slope, as a ratio of whole numbers
#define LEAST_SPREAD 16

static ng_dvec side_corner(const ng_body *body, uint32_t side, uint32_t index)
{
    return ng_body_point(body, ng_hull_corner(body->hull, body->hull->faces[side], index));
}

ng_dvec ng_face_centre(const ng_body *body, uint32_t side)
{
    const uint32_t count = body->hull->faces[side].corner_count;
    ng_dvec sum = ng_dv(0, 0, 0);
    for (uint32_t i = 0; i < count; i++)
        sum = ng_add(sum, side_corner(body, side, i));
    return ng_scale(sum, 1.0 / count);
}

static ng_dvec rounded_point(ng_dvec point)
{
    return ng_dv(round(point.x), round(point.y), round(point.z));
}

/// Takes the points, in whichever order faces outwards, if their plane is the side's.
static bool try_points(const ng_body *body, uint32_t side, const ng_dvec points[3], ng_face_points *face)
{
    const ng_dvec across = ng_cross(ng_sub(points[0], points[1]), ng_sub(points[2], points[1]));
    const double facing = ng_dot(ng_normalize(across), face->plane.normal);
    const ng_dvec normal = ng_scale(ng_normalize(across), facing < 0 ? -1 : 1);
    const ng_plane plane = {normal, ng_dot(normal, points[0])};
    if (!(fabs(facing) > 1 - SLOPE_TOLERANCE))
        return false;
    for (uint32_t i = 0; i < body->hull->faces[side].corner_count; i++)
        if (fabs(ng_plane_height(plane, side_corner(body, side, i))) > TOLERANCE)
            return false;
    *face = (ng_face_points){{points[facing < 0 ? 2 : 0], points[1], points[facing < 0 ? 0 : 2]}, plane};
    return true;
}

/// The shortest vector of whole numbers along `normal`; false if there is no short one.
static bool find_whole_normal(ng_dvec normal, ng_dvec *whole)
{
    const ng_dvec slopes = ng_scale(normal, 1 / normal.axis[ng_major_axis(normal)]);
    for (int run = 1; run <= LONGEST_SLOPE_RUN; run++) {
        *whole = rounded_point(ng_scale(slopes, run));
        if (ng_is_within(ng_sub(ng_scale(*whole, 1.0 / run), slopes), SLOPE_TOLERANCE))
            return true;
    }
    return false;
}

/// Three whole points near `centre`, in the nearest plane with this normal that has any.
static bool find_whole_points(ng_dvec normal, ng_dvec centre, ng_dvec points[3])
{
    const int major = ng_major_axis(normal);
    const int run = (int)fabs(normal.axis[major]);
    const double distance = round(ng_dot(normal, centre));
    if (fabs(distance - ng_dot(normal, centre)) > TOLERANCE * ng_length(normal))
        return false;
    for (int i = 0; i < run * run; i++) {
        ng_dvec point = rounded_point(centre);
        point.axis[(major + 1) % 3] += i % run;
        point.axis[(major + 2) % 3] += floor((double)i / run);
        const double rise = (distance - ng_dot(normal, point)) / normal.axis[major];
        if (rise != floor(rise))
            continue;
        points[0] = ng_along(point, ng_unit_axis(major), rise);
        for (int j = 1; j < 3; j++)
            points[j] = ng_along(points[0], ng_cross(normal, ng_unit_axis((major + j) % 3)),
                                 ceil((double)LEAST_SPREAD / run));
        return true;
    }
    return false;
}

ng_face_points ng_choose_face_points(const ng_body *body, uint32_t side)
{
    ng_face_points face = {.plane = ng_body_plane(body, side)};
    ng_dvec whole[3];
    for (uint32_t i = 0; i < 3; i++) { // well apart, so that rounding them hardly tilts the plane
        face.points[2 - i] = side_corner(body, side, i * body->hull->faces[side].corner_count / 3);
        whole[2 - i] = rounded_point(face.points[2 - i]);
    }
    ng_dvec normal;
    if (!try_points(body, side, whole, &face) && find_whole_normal(face.plane.normal, &normal) &&
        find_whole_points(normal, ng_face_centre(body, side), whole))
        try_points(body, side, whole, &face);
    return face;
}
