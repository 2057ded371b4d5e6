#include "shared/brush/faces.h"

#include "shared/base/hash.h"

#include <stdlib.h>
#include <string.h>

#define LONGEST_TEXTURE 256

// In units.
#define ROUNDING_NOISE 1e-8
#define SAME_DISTANCE 1e-4
#define LEAST_ROOM (1.0 / 512)

#define SAME_NORMAL 1e-7

bool ng_is_writable_texture(ng_text name)
{
    for (size_t i = 0; i < name.length; i++)
        if ((uint8_t)name.start[i] < ' ' || name.start[i] == '"')
            return false;
    return name.length > 0 && name.length < LONGEST_TEXTURE && name.start[name.length - 1] != '\\';
}

bool ng_texture_needs_quotes(ng_text name)
{
    return name.length == 0 || NG_TEXT_ANY(ng_text_contains, name, " ", ";", "//", "/*") ||
           strchr("{}()", name.start[name.length - 1]) != NULL;
}

ng_plane ng_plane_through(const ng_dvec points[3])
{
    const ng_dvec normal = ng_normalize(ng_cross(ng_sub(points[0], points[1]), ng_sub(points[2], points[1])));
    return (ng_plane){normal, ng_dot(normal, points[0])};
}

ng_brush_face ng_face_flipped(ng_brush_face face)
{
    const ng_dvec first = face.points[0];
    face.points[0] = face.points[2];
    face.points[2] = first;
    return face;
}

bool ng_planes_agree(ng_plane a, ng_plane b)
{
    return ng_is_within(ng_sub(a.normal, b.normal), SAME_NORMAL) &&
           fabs(a.distance - b.distance) <= SAME_DISTANCE;
}

double ng_tidy(double value)
{
    const double stepped = ng_nearest_whole(value * NG_STEPS_PER_UNIT) / NG_STEPS_PER_UNIT;
    return fabs(value - stepped) <= ROUNDING_NOISE ? stepped + 0.0 : value; // never -0
}

ng_dvec ng_tidy_point(ng_dvec point)
{
    return ng_dv(ng_tidy(point.x), ng_tidy(point.y), ng_tidy(point.z));
}

ng_brush_faces ng_faces_copy(const ng_brush_faces *faces)
{
    ng_brush_faces copy = {0};
    NG_RESERVE(copy, faces->count + 1);
    NG_EACH (const ng_brush_face, face, *faces)
        NG_PUSH(copy, *face);
    return copy;
}

ng_hull *ng_faces_hull(const ng_brush_faces *faces)
{
    ng_side sides[NG_HULL_MAX_SIDES];
    size_t count = 0;
    for (uint32_t i = 0; i < faces->count && faces->count <= NG_HULL_MAX_SIDES; i++) {
        sides[count] = (ng_side){ng_plane_through(faces->items[i].points), .tag = i};
        count += ng_length(sides[count].plane.normal) > 0;
    }
    return count > 0 ? ng_hull_create(sides, count) : NULL;
}

ng_hull *ng_faces_trim(ng_brush_faces *faces)
{
    ng_hull *hull = ng_faces_hull(faces);
    if (hull == NULL || hull->side_count == faces->count)
        return hull;
    for (uint32_t i = 0; i < hull->side_count; i++)
        faces->items[i] = faces->items[hull->sides[i].tag];
    faces->count = hull->side_count;
    ng_free(hull);
    return ng_faces_hull(faces);
}

static ng_dvec mean_corner(const ng_hull *hull)
{
    ng_dvec sum = ng_dv(0, 0, 0);
    for (uint32_t i = 0; i < hull->vertex_count; i++)
        sum = ng_add(sum, hull->vertices[i]);
    return ng_scale(sum, 1.0 / hull->vertex_count);
}

double ng_hull_room(const ng_hull *hull)
{
    const ng_dvec middle = mean_corner(hull);
    double room = HUGE_VAL;
    for (uint32_t i = 0; i < hull->side_count; i++)
        room = ng_min(room, -ng_plane_height(hull->sides[i].plane, middle));
    return room;
}

double ng_hull_volume(const ng_hull *hull)
{
    const ng_dvec middle = mean_corner(hull);
    double sum = 0;
    for (const ng_face *face = hull->faces; face < hull->faces + hull->side_count; face++) {
        const ng_dvec first = ng_sub(ng_hull_corner(hull, *face, 0), middle);
        for (uint32_t i = 2; i < face->corner_count; i++)
            sum += ng_dot(first, ng_cross(ng_sub(ng_hull_corner(hull, *face, i - 1), middle),
                                          ng_sub(ng_hull_corner(hull, *face, i), middle)));
    }
    return sum / 6;
}

/// Corners that all but coincide are merged, which can leave the faces round them with edges that do not pair
/// up. A map compiler would be as unsure of such a shape.
static bool is_closed(const ng_hull *hull)
{
    uint64_t unpaired = 0; // an edge and its reverse cancel
    uint32_t edge_ends = 0;
    for (const ng_face *face = hull->faces; face < hull->faces + hull->side_count; face++) {
        const uint32_t *corners = hull->corners + face->first_corner;
        for (uint32_t i = 0, previous = face->corner_count - 1; i < face->corner_count; previous = i++)
            unpaired += ng_hash(0, (uint64_t)corners[previous] << 32 | corners[i]) -
                        ng_hash(0, (uint64_t)corners[i] << 32 | corners[previous]);
        edge_ends += face->corner_count;
    }
    return unpaired == 0 && 2 * (hull->vertex_count + hull->side_count) == edge_ends + 4; // Euler's formula
}

bool ng_hull_is_sound(const ng_hull *hull)
{
    return hull != NULL && ng_hull_room(hull) >= LEAST_ROOM && is_closed(hull);
}

bool ng_faces_make_solid(ng_brush_faces *faces)
{
    ng_hull *hull = ng_faces_trim(faces);
    const bool is_sound = ng_hull_is_sound(hull);
    ng_free(hull);
    return is_sound;
}
