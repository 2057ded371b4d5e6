#include "shared/map/write/face_match.h"

#include "shared/sim/world/map_keys.h"

#define FLAG_COUNT 3

static ng_dvec foot_on(ng_plane plane, ng_dvec point)
{
    return ng_along(point, plane.normal, -ng_plane_height(plane, point));
}

bool ng_same_plane(const ng_brush_face *a, const ng_brush_face *b, ng_dvec near, ng_tolerance tolerance)
{
    const ng_plane first = ng_plane_through(a->points);
    const ng_plane second = ng_plane_through(b->points);
    return ng_distance(first.normal, second.normal) <= tolerance.angle &&
           fabs(ng_plane_height(second, foot_on(first, near))) <= tolerance.distance;
}

/// Its length is how fast that coordinate changes within the plane.
static ng_dvec rate_across(const ng_alignment *alignment, int i, ng_dvec normal)
{
    return ng_cross(ng_scale(alignment->axes[i], 1 / alignment->scales[i]), normal);
}

bool ng_same_alignment(const ng_brush_face *a, const ng_brush_face *b, ng_dvec near, ng_tolerance tolerance)
{
    const ng_alignment *first = &a->style.alignment;
    const ng_alignment *second = &b->style.alignment;
    const ng_plane plane = ng_plane_through(a->points);
    const ng_dvec point = foot_on(plane, near);
    bool is_same = a->style.form == b->style.form;
    for (int i = 0; i < 2 && is_same; i++) {
        const double rate = ng_length(first->axes[i]) / fabs(first->scales[i]);
        is_same = ng_distance(rate_across(first, i, plane.normal), rate_across(second, i, plane.normal)) <=
                      rate * tolerance.angle &&
                  fabs(ng_alignment_coordinate(first, i, point) -
                       ng_alignment_coordinate(second, i, point)) <= rate * tolerance.distance;
    }
    return is_same;
}

static double flag_of(const ng_face_style *style, size_t index)
{
    return style->trailing_count >= FLAG_COUNT ? style->trailing[index] : 0;
}

static bool has_same_surface(const ng_face_style *a, const ng_face_style *b)
{
    for (size_t i = 0; i < FLAG_COUNT; i++)
        if (flag_of(a, i) != flag_of(b, i))
            return false;
    // Hammer saves the names in capitals.
    return ng_is_same_key_name(a->texture, b->texture) && a->lightmap_scale == b->lightmap_scale &&
           a->smoothing_groups == b->smoothing_groups;
}

const ng_brush_face *ng_find_same_face(const ng_brush_faces *faces, const ng_brush_face *face, ng_dvec near,
                                       ng_tolerance tolerance)
{
    NG_EACH (const ng_brush_face, other, *faces)
        if (ng_same_plane(other, face, near, tolerance) && has_same_surface(&other->style, &face->style) &&
            ng_same_alignment(other, face, near, tolerance))
            return other;
    return NULL;
}

bool ng_same_faces(const ng_brush_faces *a, const ng_brush_faces *b, ng_dvec near, ng_tolerance tolerance)
{
    bool is_same = a->count == b->count;
    for (size_t i = 0; i < b->count && is_same; i++)
        is_same = ng_find_same_face(a, &b->items[i], near, tolerance) != NULL;
    return is_same;
}
