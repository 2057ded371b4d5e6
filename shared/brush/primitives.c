#include "shared/brush/primitives.h"

#include "shared/brush/reshape.h"
#include "shared/math/trig.h"

static size_t box_corners(const ng_primitive *primitive, ng_dvec *points)
{
    const ng_bounds from_first = {primitive->corners[0], primitive->corners[1]};
    const ng_dvec size = ng_abs(ng_sub(from_first.high, from_first.low));
    const int across[] = {(primitive->axis + 1) % 3, (primitive->axis + 2) % 3};
    const int run = across[size.axis[across[1]] > size.axis[across[0]]];
    size_t count = 0;
    for (int i = 0; i < 8; i++) {
        const bool is_above_foot = (i >> primitive->axis & 1) != 0 && (i >> run & 1) == 0;
        if (primitive->shape == NG_PRIMITIVE_BOX || !is_above_foot)
            points[count++] = ng_bounds_corner(from_first, i);
    }
    return count;
}

/// With a number of sides that four divides, four of them lie in the box's own.
static size_t cylinder_corners(const ng_primitive *primitive, ng_dvec *points)
{
    const ng_bounds box = ng_bounds_between(primitive->corners[0], primitive->corners[1]);
    const ng_dvec half = ng_bounds_half(box);
    const int u = (primitive->axis + 1) % 3;
    const int v = (primitive->axis + 2) % 3;
    const int sides = primitive->sides;
    const double first = sides % 4 == 0 ? 180.0 / sides : 0;
    const double radius = 1 / ng_sincos_degrees(first).cos;
    // Whole numbers, unless it is so small that they would flatten its corners.
    const double steps = ng_min(half.axis[u], half.axis[v]) >= sides * sides / 16.0 ? 1 : NG_STEPS_PER_UNIT;
    size_t count = 0;
    for (int i = 0; i < sides; i++) {
        const ng_sincos turn = ng_sincos_degrees(first + 360.0 * i / sides);
        ng_dvec point = ng_bounds_centre(box);
        point.axis[u] += ng_tidy(half.axis[u] * radius * turn.cos);
        point.axis[v] += ng_tidy(half.axis[v] * radius * turn.sin);
        point = ng_scale(ng_whole_units(ng_scale(point, steps)), 1 / steps);
        for (int end = 0; end < 2; end++) {
            point.axis[primitive->axis] = primitive->corners[end].axis[primitive->axis];
            points[count++] = point;
        }
    }
    return count;
}

bool ng_primitive_faces(ng_texturing rules, const ng_primitive *primitive, ng_brush_faces *faces)
{
    ng_dvec points[NG_HULL_MAX_POINTS];
    const size_t count =
        (primitive->shape == NG_PRIMITIVE_CYLINDER ? cylinder_corners : box_corners)(primitive, points);
    faces->count = 0;
    NG_PUSH(*faces, (ng_brush_face){.style = {primitive->texture, ng_texture_needs_quotes(primitive->texture),
                                              .lightmap_scale = NG_USUAL_LIGHTMAP_SCALE}});
    if (!ng_faces_wrap(rules, faces, points, count))
        return false;
    NG_EACH (ng_brush_face, face, *faces)
        ng_style_align_to_world(rules, &face->style, ng_plane_through(face->points).normal, ng_dv(0, 0, 0));
    return true;
}
