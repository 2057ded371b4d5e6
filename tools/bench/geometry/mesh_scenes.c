#include "tools/bench/geometry/mesh_scenes.h"

#include "shared/math/trig.h"

/// In map units.
#define HILL_SPACING 96

typedef struct sheet {
    ng_dvec corner, u, v;
    int columns, rows;
    ng_relief relief;
    uint64_t seed;
} sheet;

static void add_quad(ng_soup *soup, const ng_dvec points[4])
{
    static const int orders[4][3] = {{0, 1, 3}, {0, 3, 1}, {0, 3, 2}, {0, 2, 3}};
    for (size_t half = 0; half < 2; half++) {
        const int *order = orders[2 * half + ng_hash(0, soup->count) % 2];
        ng_mesh_triangle triangle;
        for (int i = 0; i < 3; i++)
            for (int axis = 0; axis < 3; axis++)
                triangle.corners[i][axis] = (float)points[order[i]].axis[axis];
        NG_PUSH(*soup, triangle);
    }
}

/// The rim has no noise, so that sheets meet.
static ng_dvec sheet_point(const sheet *s, int column, int row)
{
    const ng_dvec flat =
        ng_along(ng_along(s->corner, s->u, (double)column / s->columns), s->v, (double)row / s->rows);
    const double per_unit = 360.0 / HILL_SPACING;
    double height = 0;
    if (s->relief.hills > 0)
        height = s->relief.hills / (per_unit * NG_RADIANS_PER_DEGREE) *
                 ng_sincos_degrees(flat.x * per_unit).sin * ng_sincos_degrees(flat.y * per_unit * 0.7).cos;
    ng_random random = {.seed = ng_hash(ng_hash(s->seed, (uint64_t)column), (uint64_t)row)};
    if (column % s->columns != 0 && row % s->rows != 0)
        height += ng_random_range(&random, 0, s->relief.noise * ng_length(s->u) / s->columns);
    return ng_along(flat, ng_normalize(ng_cross(s->u, s->v)), height);
}

void ng_soup_add_sheet(ng_soup *soup, ng_dvec corner, ng_dvec u, ng_dvec v, double cell, ng_relief relief)
{
    const sheet s = {corner, u,          v, (int)ceil(ng_length(u) / cell), (int)ceil(ng_length(v) / cell),
                     relief, soup->count};
    for (int row = 0; row < s.rows; row++)
        for (int column = 0; column < s.columns; column++)
            add_quad(soup,
                     (ng_dvec[]){sheet_point(&s, column, row), sheet_point(&s, column + 1, row),
                                 sheet_point(&s, column, row + 1), sheet_point(&s, column + 1, row + 1)});
}

void ng_soup_add_box(ng_soup *soup, ng_bounds box, double cell, ng_relief relief)
{
    const ng_dvec size = ng_sub(box.high, box.low);
    for (int axis = 0; axis < 3; axis++) {
        const ng_dvec u = ng_stretch(size, ng_unit_axis((axis + 1) % 3));
        const ng_dvec v = ng_stretch(size, ng_unit_axis((axis + 2) % 3));
        ng_soup_add_sheet(soup, box.low, v, u, cell, relief);
        ng_soup_add_sheet(soup, ng_bounds_corner(box, 1 << axis), u, v, cell, relief);
    }
}

void ng_soup_add_ball(ng_soup *soup, ng_dvec centre, double radius, double cell)
{
    const int rings = (int)ceil(180 * NG_RADIANS_PER_DEGREE * radius / cell);
    for (int ring = 0; ring < rings; ring++)
        for (int segment = 0; segment < 2 * rings; segment++) {
            ng_dvec points[4];
            for (int i = 0; i < 4; i++) {
                const ng_sincos down = ng_sincos_degrees(180.0 * (ring + (i >> 1)) / rings);
                const ng_sincos about = ng_sincos_degrees(180.0 * (segment + (i & 1)) / rings);
                points[i] =
                    ng_along(centre, ng_dv(down.sin * about.cos, down.sin * about.sin, down.cos), radius);
            }
            add_quad(soup, points);
        }
}

void ng_soup_add_ground(ng_soup *soup, double half_width, double cell, ng_relief relief)
{
    ng_soup_add_sheet(soup, ng_dv(-half_width, -half_width, 0), ng_dv(2 * half_width, 0, 0),
                      ng_dv(0, 2 * half_width, 0), cell, relief);
}

size_t ng_yard_boxes(const ng_bounds **boxes)
{
    static const ng_bounds all[] = {
        {{{-128, 120, -8}}, {{128, 128, 96}}}, {{{120, -128, -8}}, {{128, 120, 96}}}, // walls
        {{{-100, 92, -8}}, {{-20, 100, 80}}},                                         // the passage
        {{{40, 30, -8}}, {{52, 42, 96}}},                                             // the pillar
        {{{-90, -10, 26}}, {{-30, 30, 30}}},   {{{-64, 6, -8}}, {{-56, 14, 26}}},     // the table
        {{{-80, -100, -8}}, {{-30, -60, 12}}},                                        // the block
        {{{60, -110, -8}}, {{120, -50, 8}}},   {{{76, -110, 8}}, {{120, -50, 16}}},   // the stairs
        {{{92, -110, 16}}, {{120, -50, 24}}},
    };
    *boxes = all;
    return NG_COUNT(all);
}

void ng_soup_add_yard(ng_soup *soup, double cell, ng_relief relief)
{
    const ng_bounds *boxes = NULL;
    const size_t count = ng_yard_boxes(&boxes);
    ng_soup_add_ground(soup, NG_YARD_HALF_WIDTH, cell, relief);
    for (size_t i = 0; i < count; i++)
        ng_soup_add_box(soup, boxes[i], cell, (ng_relief){.noise = relief.noise});
}

ng_ray ng_yard_ray(ng_random *random)
{
    const ng_bounds *boxes = NULL;
    const size_t count = ng_yard_boxes(&boxes);
    const ng_bounds near = ng_bounds_grown(boxes[ng_random_bits(random) % count], 16);
    const ng_bounds open = {{{-100, -100, 50}}, {{20, 70, 110}}};
    ng_dvec eye;
    ng_dvec point;
    for (int i = 0; i < 3; i++) {
        eye.axis[i] = ng_random_range(random, open.low.axis[i], open.high.axis[i]);
        point.axis[i] = ng_clamp(ng_random_range(random, near.low.axis[i], near.high.axis[i]), -124, 124);
    }
    point.z = ng_min(point.z / 3, 30);
    return (ng_ray){eye, ng_normalize(ng_sub(point, eye))};
}

ng_mesh_desc ng_soup_desc(const ng_soup *soup)
{
    return (ng_mesh_desc){soup->items, 3 * soup->count, .triangle_count = soup->count};
}
