#include "shared/map/parse/curves.h"

/// How far the triangles may stray from the curve, in units, unless that takes too many.
#define TOLERANCE 1.0
#define MOST_CUTS 8 // of one piece, each way
#define MOST_CUTS_OF_PATCH 256

// A patch does not say which side is its outside, so it is thickened both ways. Terrain is thickened inwards.
#define PATCH_HALF_THICKNESS (1.0 / 16)
#define TERRAIN_THICKNESS 1.0

typedef struct sheet {
    ng_side look;
    double front, back; // how far the prisms reach each way
    bool hangs; // both are shifted down as far as the triangle is level, so that a floor's top is exact
    ng_hull_taker *take;
    void *context;
} sheet;

/// Anticlockwise, seen from the front.
static void add_triangle(const sheet *s, ng_dvec a, ng_dvec b, ng_dvec c)
{
    const ng_dvec corners[] = {a, b, c};
    const ng_dvec area = ng_cross(ng_sub(b, a), ng_sub(c, a));
    if (!(ng_length(area) > 1e-3))
        return;
    const ng_dvec normal = ng_normalize(area);
    ng_side sides[5] = {s->look, s->look, s->look, s->look, s->look};
    const double middle = ng_dot(normal, a) - (s->hangs ? normal.z * s->front : 0);
    sides[0].plane = (ng_plane){normal, middle + s->front};
    sides[1].plane = (ng_plane){ng_scale(normal, -1), s->back - middle};
    for (int i = 0; i < 3; i++) {
        const ng_dvec outwards = ng_normalize(ng_cross(ng_sub(corners[(i + 1) % 3], corners[i]), normal));
        sides[i + 2].plane = (ng_plane){outwards, ng_dot(outwards, corners[i])};
    }
    ng_hull *hull = ng_hull_create(sides, NG_COUNT(sides));
    if (hull != NULL)
        s->take(s->context, hull);
}

/// Anticlockwise too. It is cut from its first corner.
static void add_quad(const sheet *s, ng_dvec a, ng_dvec b, ng_dvec c, ng_dvec d)
{
    add_triangle(s, a, b, c);
    add_triangle(s, a, c, d);
}

static ng_dvec on_curve(const ng_dvec *controls, size_t stride, double along)
{
    return ng_lerp(ng_lerp(controls[0], controls[stride], along),
                   ng_lerp(controls[stride], controls[2 * stride], along), along);
}

static ng_dvec on_piece(const ng_dvec *controls, size_t columns, double down, double across)
{
    const ng_dvec middle[] = {on_curve(controls, 1, across), on_curve(controls + columns, 1, across),
                              on_curve(controls + 2 * columns, 1, across)};
    return on_curve(middle, 1, down);
}

/// For a whole strip of `count` curves side by side, so that neighbouring pieces share their edges.
static int cuts_for(const ng_dvec *controls, size_t stride, size_t count, size_t apart, size_t strips)
{
    double bulge = 0;
    for (size_t i = 0; i < count; i++) {
        const ng_dvec *curve = controls + i * apart;
        bulge = ng_max(bulge, ng_distance(curve[stride], ng_lerp(curve[0], curve[2 * stride], 0.5)) / 2);
    }
    return (int)ng_clamp(ceil(sqrt(bulge / TOLERANCE)), 1,
                         ng_min(MOST_CUTS, floor(MOST_CUTS_OF_PATCH / (double)strips)));
}

/// Into how many cells each strip of a patch's pieces is cut.
typedef struct patch_cuts {
    size_t rows, columns; // of pieces
    int down[NG_MOST_PATCH_POINTS / 2], across[NG_MOST_PATCH_POINTS / 2];
    size_t all_down, all_across;
} patch_cuts;

static patch_cuts cuts_of_patch(const ng_map *map, const ng_map_patch *patch)
{
    const ng_dvec *points = &map->points.items[patch->first_point];
    const size_t columns = patch->columns;
    patch_cuts cuts = {.rows = (patch->rows - 1) / 2, .columns = (columns - 1) / 2};
    for (size_t i = 0; i < cuts.rows; i++) {
        cuts.down[i] = cuts_for(points + 2 * i * columns, columns, columns, 1, cuts.rows);
        cuts.all_down += (size_t)cuts.down[i];
    }
    for (size_t i = 0; i < cuts.columns; i++) {
        cuts.across[i] = cuts_for(points + 2 * i, 1, patch->rows, columns, cuts.columns);
        cuts.all_across += (size_t)cuts.across[i];
    }
    return cuts;
}

size_t ng_patch_triangle_count(const ng_map *map, const ng_map_patch *patch)
{
    const patch_cuts cuts = cuts_of_patch(map, patch);
    return 2 * cuts.all_down * cuts.all_across;
}

void ng_number_patch_triangles(ng_map *map)
{
    size_t next = 0;
    NG_EACH (ng_map_patch, patch, map->patches) {
        patch->first_triangle = next < INT32_MAX ? (uint32_t)next : INT32_MAX;
        next += ng_patch_triangle_count(map, patch);
    }
}

/// Returns the end of the corners that it has written.
static ng_dvec *cut_piece(ng_dvec *corners, const ng_dvec *piece, size_t columns, int down, int across)
{
    static const int order[] = {0, 1, 3, 0, 3, 2};
    for (int cell = 0; cell < down * across; cell++) {
        ng_dvec quad[4];
        for (int i = 0; i < 4; i++) {
            const int cell_row = cell / across + i / 2;
            quad[i] =
                on_piece(piece, columns, (double)cell_row / down, (double)(cell % across + i % 2) / across);
        }
        for (size_t i = 0; i < NG_COUNT(order); i++)
            *corners++ = quad[order[i]];
    }
    return corners;
}

ng_dvec *ng_patch_triangles(const ng_map *map, const ng_map_patch *patch, const ng_dvec *controls)
{
    const patch_cuts cuts = cuts_of_patch(map, patch);
    ng_dvec *corners = ng_alloc(6 * cuts.all_down * cuts.all_across + 1, sizeof(*corners));
    ng_dvec *next = corners;
    for (size_t row = 0; row < cuts.rows; row++)
        for (size_t column = 0; column < cuts.columns; column++)
            next = cut_piece(next, controls + 2 * (row * patch->columns + column), patch->columns,
                             cuts.down[row], cuts.across[column]);
    return corners;
}

void ng_patch_to_hulls(const ng_map *map, const ng_map_patch *patch, ng_side look, bool is_upright,
                       ng_hull_taker *take, void *context)
{
    sheet s = {look, PATCH_HALF_THICKNESS, PATCH_HALF_THICKNESS, is_upright, take, context};
    ng_dvec *corners = ng_patch_triangles(map, patch, &map->points.items[patch->first_point]);
    for (size_t i = 0, count = ng_patch_triangle_count(map, patch); i < count; i++, s.look.tag++)
        add_triangle(&s, corners[3 * i], corners[3 * i + 1], corners[3 * i + 2]);
    free(corners);
}

typedef struct terrain {
    ng_dvec corners[4]; // clockwise from the start, as Source has them
    ng_dvec lift;
    const ng_dvec *offsets;
    uint32_t width;
} terrain;

static ng_dvec on_terrain(const terrain *t, uint32_t row, uint32_t column)
{
    const double down = (double)row / (t->width - 1);
    const ng_dvec flat =
        ng_lerp(ng_lerp(t->corners[0], t->corners[1], down), ng_lerp(t->corners[3], t->corners[2], down),
                (double)column / (t->width - 1));
    return ng_add(ng_add(flat, t->lift), t->offsets[row * t->width + column]);
}

bool ng_displacement_to_hulls(const ng_map *map, const ng_map_displacement *displacement,
                              const ng_hull *brush, uint32_t side, ng_hull_taker *take, void *context)
{
    const ng_face face = brush->faces[side];
    if (face.corner_count != 4)
        return false;
    uint32_t first = 0;
    for (uint32_t i = 1; i < 4; i++)
        if (ng_distance(ng_hull_corner(brush, face, i), displacement->start) <
            ng_distance(ng_hull_corner(brush, face, first), displacement->start))
            first = i;
    terrain t = {.lift = ng_scale(brush->sides[side].plane.normal, displacement->elevation),
                 .offsets = &map->points.items[displacement->first_point],
                 .width = displacement->width};
    for (uint32_t i = 0; i < 4; i++)
        t.corners[i] = ng_hull_corner(brush, face, first + 4 - i);
    const sheet s = {brush->sides[side], 0, TERRAIN_THICKNESS, false, take, context};
    for (uint32_t row = 0; row + 1 < t.width; row++) {
        for (uint32_t column = 0; column + 1 < t.width; column++) {
            const ng_dvec cell[] = {on_terrain(&t, row, column), on_terrain(&t, row, column + 1),
                                    on_terrain(&t, row + 1, column + 1), on_terrain(&t, row + 1, column)};
            const uint32_t cut = (row * t.width + column) % 2; // the diagonals alternate
            add_quad(&s, cell[cut], cell[cut + 1], cell[cut + 2], cell[(cut + 3) % 4]);
        }
    }
    return true;
}
