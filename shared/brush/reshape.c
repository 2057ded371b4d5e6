#include "shared/brush/reshape.h"

#include "shared/brush/face_points.h"

#include <stdlib.h>

// In units. A brush that is thinner already can still be edited, but gets no thinner.
#define LEAST_THICKNESS 1.0
#define LEAST_RESHAPED_ROOM 0.125

#define ROUNDING_SLACK 1e-6

void ng_face_transform_plane(ng_brush_face *face, const ng_affine *affine)
{
    for (int i = 0; i < 3; i++)
        face->points[i] = ng_tidy_point(ng_affine_point(affine, face->points[i]));
    if (ng_basis_volume(&affine->linear) < 0)
        *face = ng_face_flipped(*face);
}

void ng_face_transform_texture(ng_texturing rules, ng_brush_face *face, const ng_affine *affine, bool locks,
                               ng_dvec middle)
{
    if (locks)
        ng_face_move_texture(rules, face, affine, middle);
    else if (!ng_affine_only_moves(affine))
        ng_face_refit_texture(rules, face);
}

bool ng_faces_transform(ng_texturing rules, ng_brush_faces *faces, const ng_affine *affine, bool locks)
{
    NG_EACH (ng_brush_face, face, *faces)
        ng_face_transform_plane(face, affine);
    ng_hull *hull = ng_faces_trim(faces);
    const bool is_sound = ng_hull_is_sound(hull);
    for (uint32_t i = 0; is_sound && i < hull->side_count; i++)
        ng_face_transform_texture(rules, &faces->items[i], affine, locks,
                                  ng_face_centre(&(ng_body){.hull = hull}, i));
    ng_free(hull);
    return is_sound;
}

ng_dvec ng_face_shift(ng_dvec normal, double distance, bool on_grid)
{
    const int major = ng_major_axis(normal);
    if (!on_grid || fabs(normal.axis[major]) == 1)
        return ng_scale(normal, distance);
    return ng_scale(ng_unit_axis(major), ng_nearest_whole(distance / normal.axis[major]));
}

/// 0 for NULL.
static double thickness_along(const ng_hull *hull, ng_dvec normal)
{
    const ng_extent extent = hull != NULL ? ng_hull_extent(hull, normal) : (ng_extent){0};
    return extent.high - extent.low;
}

static bool has_side(const ng_hull *hull, ng_plane plane)
{
    for (uint32_t i = 0; i < hull->side_count; i++)
        if (ng_planes_agree(hull->sides[i].plane, plane))
            return true;
    return false;
}

bool ng_faces_move_face(ng_brush_faces *faces, size_t face, ng_dvec shift)
{
    ng_dvec *points = faces->items[face].points;
    for (int i = 0; i < 3; i++)
        points[i] = ng_tidy_point(ng_add(points[i], shift));
    const ng_plane plane = ng_plane_through(points);
    ng_hull *hull = ng_faces_trim(faces);
    const bool is_valid = ng_hull_is_sound(hull) && has_side(hull, plane) &&
                          (ng_dot(shift, plane.normal) >= 0 ||
                           thickness_along(hull, plane.normal) >= LEAST_THICKNESS - ROUNDING_SLACK);
    ng_free(hull);
    return is_valid;
}

const ng_brush_face *ng_faces_nearest(const ng_brush_faces *faces, ng_dvec normal)
{
    const ng_brush_face *nearest = faces->items;
    double best = -HUGE_VAL;
    NG_EACH (const ng_brush_face, face, *faces) {
        const double facing = ng_dot(ng_plane_through(face->points).normal, normal);
        nearest = facing > best ? face : nearest;
        best = ng_max(facing, best);
    }
    return nearest;
}

/// Three of the points that lie in the plane, far apart and in the order of a face's.
static void choose_points(ng_plane plane, const ng_dvec *points, size_t count, ng_dvec chosen[3])
{
    ng_dvec within[NG_HULL_MAX_POINTS] = {{{0}}};
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        if (fabs(ng_plane_height(plane, points[i])) <= NG_SAME_CORNER)
            within[found++] = points[i];
    chosen[0] = chosen[1] = chosen[2] = within[0];
    double largest = 0;
    for (size_t a = 1; a < found; a++) {
        for (size_t b = 1; b < found; b++) {
            const double area =
                ng_dot(ng_cross(ng_sub(within[a], within[0]), ng_sub(within[b], within[0])), plane.normal);
            chosen[0] = area > largest ? within[a] : chosen[0];
            chosen[2] = area > largest ? within[b] : chosen[2];
            largest = ng_max(area, largest);
        }
    }
}

/// A face of the map goes on in the first new face that comes from it, unless it is kept itself.
static void keep_sources_unique(ng_brush_faces *faces, size_t kept)
{
    for (size_t i = kept; i < faces->count; i++)
        for (size_t j = 0; j < i; j++)
            if (faces->items[j].source == faces->items[i].source)
                faces->items[i].source = 0;
}

static bool has_face(const ng_brush_faces *faces, ng_plane plane)
{
    NG_EACH (const ng_brush_face, face, *faces)
        if (ng_planes_agree(ng_plane_through(face->points), plane))
            return true;
    return false;
}

bool ng_faces_wrap(ng_texturing rules, ng_brush_faces *faces, const ng_dvec *points, size_t count)
{
    ng_plane planes[NG_HULL_MAX_SIDES];
    const size_t plane_count = ng_planes_round_points(points, count, planes);
    ng_brush_faces wrapped = {0};
    NG_EACH (const ng_brush_face, face, *faces)
        for (size_t i = 0; i < plane_count; i++)
            if (ng_planes_agree(ng_plane_through(face->points), planes[i]) && !has_face(&wrapped, planes[i]))
                NG_PUSH(wrapped, *face);
    const size_t kept = wrapped.count;
    for (size_t i = 0; i < plane_count; i++) {
        if (has_face(&wrapped, planes[i]))
            continue;
        ng_dvec chosen[3];
        choose_points(planes[i], points, count, chosen);
        const ng_brush_face *model = ng_faces_nearest(faces, planes[i].normal);
        ng_brush_face face = ng_face_like(rules, model, chosen);
        face.source = model->source;
        NG_PUSH(wrapped, face);
    }
    keep_sources_unique(&wrapped, kept);
    ng_free(faces->items);
    *faces = wrapped;
    return ng_faces_make_solid(faces);
}

static bool is_among(ng_dvec point, const ng_dvec *points, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (ng_is_within(ng_sub(point, points[i]), NG_SAME_CORNER))
            return true;
    return false;
}

/// On its surface will do, so that a corner can be dragged flat.
static bool reaches(const ng_hull *hull, ng_dvec point)
{
    double height = -HUGE_VAL;
    for (uint32_t i = 0; i < hull->side_count; i++)
        height = ng_max(height, ng_plane_height(hull->sides[i].plane, point));
    return fabs(height) <= NG_SAME_CORNER;
}

static bool wrap_moved_corners(ng_texturing rules, ng_brush_faces *faces, const ng_hull *old,
                               const ng_dvec *points, size_t count, ng_dvec shift)
{
    ng_dvec corners[NG_HULL_MAX_POINTS];
    for (uint32_t i = 0; i < old->vertex_count; i++)
        corners[i] =
            ng_tidy_point(ng_along(old->vertices[i], shift, is_among(old->vertices[i], points, count)));
    if (!ng_faces_wrap(rules, faces, corners, old->vertex_count))
        return false;
    ng_hull *hull = ng_faces_hull(faces);
    bool is_valid = ng_hull_room(hull) >= ng_min(LEAST_RESHAPED_ROOM, ng_hull_room(old)) - ROUNDING_SLACK;
    for (uint32_t i = 0; i < old->vertex_count; i++)
        is_valid = is_valid && (!is_among(old->vertices[i], points, count) || reaches(hull, corners[i]));
    ng_free(hull);
    return is_valid;
}

bool ng_faces_move_corners(ng_texturing rules, ng_brush_faces *faces, const ng_dvec *points, size_t count,
                           ng_dvec shift)
{
    ng_hull *old = ng_faces_hull(faces);
    const bool is_valid = old != NULL && old->vertex_count <= NG_HULL_MAX_POINTS &&
                          wrap_moved_corners(rules, faces, old, points, count, shift);
    ng_free(old);
    return is_valid;
}
