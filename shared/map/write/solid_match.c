#include "shared/map/write/solid_match.h"

/// One solid, in the map that has its points.
typedef struct solid {
    const ng_map *map;
    const ng_solid_edit *edit;
} solid;

/// `motion` is what takes them to where they are now.
typedef struct points {
    const ng_dvec *items;
    ng_affine motion;
} points;

static bool are_same_points(points a, points b, size_t count, ng_tolerance tolerance)
{
    for (size_t i = 0; i < count; i++)
        if (ng_distance(ng_affine_point(&a.motion, a.items[i]), ng_affine_point(&b.motion, b.items[i])) >
            tolerance.distance)
            return false;
    return true;
}

static points control_points(solid s)
{
    return (points){&s.map->points.items[s.edit->patch->first_point], s.edit->motion};
}

static bool is_same_patch(solid first, solid second, ng_tolerance tolerance)
{
    const ng_map_patch *a = first.edit->patch;
    const ng_map_patch *b = second.edit->patch;
    return a->rows == b->rows && a->columns == b->columns && ng_is_same_key_value(a->texture, b->texture) &&
           are_same_points(control_points(first), control_points(second), (size_t)a->rows * a->columns,
                           tolerance);
}

static ng_span displacements_of(solid s)
{
    return s.edit->brush != NULL ? s.edit->brush->displacements : (ng_span){0};
}

static points offsets_of(solid s, const ng_map_displacement *displacement)
{
    return (points){&s.map->points.items[displacement->first_point], {.linear = s.edit->motion.linear}};
}

static bool has_same_displacements(solid first, solid second, ng_tolerance tolerance)
{
    const ng_span spans[] = {displacements_of(first), displacements_of(second)};
    bool is_same = spans[0].count == spans[1].count;
    for (uint32_t i = 0; i < spans[0].count && is_same; i++) {
        const ng_map_displacement *a = &first.map->displacements.items[spans[0].first + i];
        const ng_map_displacement *b = &second.map->displacements.items[spans[1].first + i];
        const bool has_points = !first.edit->brush->is_hidden;
        is_same = a->width == b->width && a->elevation == b->elevation &&
                  has_points != second.edit->brush->is_hidden &&
                  (!has_points || are_same_points(offsets_of(first, a), offsets_of(second, b),
                                                  (size_t)a->width * a->width, tolerance));
    }
    return is_same;
}

bool ng_same_solid(const ng_map *first, const ng_solid_edit *a, const ng_map *second, const ng_solid_edit *b,
                   ng_tolerance tolerance)
{
    if (a->patch != NULL || b->patch != NULL)
        return a->patch != NULL && b->patch != NULL &&
               is_same_patch((solid){first, a}, (solid){second, b}, tolerance);
    return b->hull != NULL && ng_same_faces(&a->now, &b->now, ng_solid_edit_middle(b), tolerance) &&
           has_same_displacements((solid){first, a}, (solid){second, b}, tolerance);
}
