#include "shared/map/mesh_boxes.h"

#include "shared/base/table.h"

#define EVEN_CELLS 16
#define MOST_FLAT_CUTS 12
#define MOST_CELLS (EVEN_CELLS + MOST_FLAT_CUTS)

/// A cut is this far outside its face, which then belongs to the cell that holds its solid.
#define OUTSIDE (1.0 / 256)

/// Of the mesh's bounds: the least area of faces that gets a cut, and the empty space that any merge may add.
#define LEAST_FLAT_SHARE 0.01
#define FREE_MERGE_SHARE 0.002

typedef enum cell_state {
    INSIDE, // until it is reached from outside
    EMPTY,
    MET,
} cell_state;

typedef struct cell {
    cell_state state;
    bool is_covered;  // by a box
    ng_bounds bounds; // of what is in it
} cell;

typedef struct grid {
    int counts[3]; // of cells
    double cuts[3][MOST_CELLS + 1];
    cell cells[MOST_CELLS][MOST_CELLS][MOST_CELLS];
} grid;

/// Cells from `low` up to `high`.
typedef struct block {
    int low[3], high[3];
} block;

typedef struct flat {
    double cut, area;
} flat;

static ng_polygon clip(const ng_polygon *polygon, int axis, double sign, double limit)
{
    ng_polygon kept = {0};
    for (size_t i = 0; i < polygon->count && kept.count + 2 <= NG_MOST_POLYGON_CORNERS; i++) {
        const ng_dvec from = polygon->corners[i];
        const ng_dvec to = polygon->corners[(i + 1) % polygon->count];
        const double heights[] = {sign * (from.axis[axis] - limit), sign * (to.axis[axis] - limit)};
        if (heights[0] <= 0)
            kept.corners[kept.count++] = from;
        if (heights[0] * heights[1] < 0)
            kept.corners[kept.count++] = ng_lerp(from, to, heights[0] / (heights[0] - heights[1]));
    }
    return kept;
}

static ng_polygon clip_between(const ng_polygon *polygon, int axis, double low, double high)
{
    const ng_polygon above = clip(polygon, axis, -1, low);
    return clip(&above, axis, 1, high);
}

static ng_polygon triangle_of(const ng_asset *mesh, size_t triangle)
{
    return (ng_polygon){3,
                        {ng_asset_corner(mesh, 3 * triangle), ng_asset_corner(mesh, 3 * triangle + 1),
                         ng_asset_corner(mesh, 3 * triangle + 2)}};
}

static ng_bounds bounds_of(const ng_polygon *polygon)
{
    ng_bounds bounds = ng_bounds_empty();
    for (size_t i = 0; i < polygon->count; i++)
        bounds = ng_bounds_including(bounds, polygon->corners[i]);
    return bounds;
}

ng_polygon ng_mesh_triangle_in(const ng_asset *mesh, size_t triangle, ng_bounds box)
{
    ng_polygon polygon = triangle_of(mesh, triangle);
    polygon.count = ng_bounds_meet(bounds_of(&polygon), box) ? polygon.count : 0;
    for (int axis = 0; axis < 3 && polygon.count > 0; axis++)
        polygon = clip_between(&polygon, axis, box.low.axis[axis], box.high.axis[axis]);
    return polygon;
}

ng_dvec ng_polygon_area(const ng_polygon *polygon)
{
    ng_dvec area = ng_dv(0, 0, 0);
    for (size_t i = 2; i < polygon->count; i++)
        area = ng_add(area, ng_cross(ng_sub(polygon->corners[i - 1], polygon->corners[0]),
                                     ng_sub(polygon->corners[i], polygon->corners[0])));
    return area;
}

static double volume_of(ng_bounds box)
{
    const ng_dvec size = ng_sub(box.high, box.low);
    return ng_max(size.x, 0) * ng_max(size.y, 0) * ng_max(size.z, 0);
}

static ng_bounds overlap_of(ng_bounds a, ng_bounds b)
{
    for (int axis = 0; axis < 3; axis++) {
        a.low.axis[axis] = ng_max(a.low.axis[axis], b.low.axis[axis]);
        a.high.axis[axis] = ng_min(a.high.axis[axis], b.high.axis[axis]);
    }
    return a;
}

// The grid.

static int largest_first(const void *a, const void *b)
{
    const flat *first = a;
    const flat *second = b;
    if (first->area != second->area)
        return first->area > second->area ? -1 : 1;
    return (first->cut > second->cut) - (first->cut < second->cut);
}

static int lowest_first(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/// Of `flat`, for each plane across the axis that has faces in it.
static ng_table find_flats(const ng_asset *mesh, int axis)
{
    ng_table flats = NG_TABLE_OF(flat);
    for (size_t i = 0; i < mesh->corners.count / 3; i++) {
        const ng_polygon triangle = triangle_of(mesh, i);
        const ng_bounds bounds = bounds_of(&triangle);
        const double area = ng_polygon_area(&triangle).axis[axis] / 2;
        if (bounds.high.axis[axis] - bounds.low.axis[axis] > OUTSIDE / 2)
            continue;
        const double cut = area > 0 ? bounds.high.axis[axis] + OUTSIDE : bounds.low.axis[axis] - OUTSIDE;
        flat *known = ng_table_put(&flats, (uint64_t)llround(cut / OUTSIDE));
        *known = (flat){cut, known->area + fabs(area)};
    }
    return flats;
}

static void add_cut(grid *g, int axis, double cut, double least_gap)
{
    for (int i = 0; i <= g->counts[axis]; i++)
        if (fabs(g->cuts[axis][i] - cut) < least_gap)
            return;
    g->cuts[axis][++g->counts[axis]] = cut;
}

static void cut_axis(grid *g, const ng_asset *mesh, ng_bounds bounds, int axis)
{
    const double size = bounds.high.axis[axis] - bounds.low.axis[axis];
    g->counts[axis] = 1;
    g->cuts[axis][0] = bounds.low.axis[axis];
    g->cuts[axis][1] = bounds.high.axis[axis];
    ng_table flats = find_flats(mesh, axis);
    ng_sort(flats.records, flats.count, sizeof(flat), largest_first);
    for (size_t i = 0; i < flats.count && g->counts[axis] <= MOST_FLAT_CUTS; i++) {
        const flat *next = ng_table_at(&flats, i);
        if (next->area > LEAST_FLAT_SHARE * volume_of(bounds) / size)
            add_cut(g, axis, next->cut, 2 * OUTSIDE);
    }
    ng_table_free(&flats);
    for (int i = 1; i < EVEN_CELLS; i++)
        add_cut(g, axis, bounds.low.axis[axis] + size * i / EVEN_CELLS, size / EVEN_CELLS / 2);
    qsort(g->cuts[axis], (size_t)g->counts[axis] + 1, sizeof(double), lowest_first);
}

static cell *cell_at(grid *g, const int at[3])
{
    return &g->cells[at[0]][at[1]][at[2]];
}

static ng_bounds box_of_cell(const grid *g, const int at[3])
{
    ng_bounds box;
    for (int axis = 0; axis < 3; axis++) {
        box.low.axis[axis] = g->cuts[axis][at[axis]];
        box.high.axis[axis] = g->cuts[axis][at[axis] + 1];
    }
    return box;
}

// NOLINTNEXTLINE(misc-no-recursion): once for each axis
static void mark_cells(grid *g, const ng_polygon *polygon, int axis, int at[3])
{
    const ng_bounds bounds = bounds_of(polygon);
    if (axis == 3) {
        cell *c = cell_at(g, at);
        c->bounds = c->state == MET ? ng_bounds_union(c->bounds, bounds) : bounds;
        c->state = MET;
        return;
    }
    const double *cuts = g->cuts[axis];
    for (at[axis] = 0; at[axis] < g->counts[axis] && cuts[at[axis]] <= bounds.high.axis[axis]; at[axis]++) {
        const ng_polygon part = cuts[at[axis] + 1] >= bounds.low.axis[axis]
                                    ? clip_between(polygon, axis, cuts[at[axis]], cuts[at[axis] + 1])
                                    : (ng_polygon){0};
        if (part.count > 0)
            mark_cells(g, &part, axis + 1, at);
    }
}

/// Steps through a block's cells. Start with `at` as its low corner; false after the last.
static bool next_cell(const block *b, int at[3])
{
    for (int axis = 0; axis < 3; axis++) {
        if (++at[axis] < b->high[axis])
            return true;
        at[axis] = b->low[axis];
    }
    return false;
}

static block whole_grid(const grid *g)
{
    return (block){{0, 0, 0}, {g->counts[0], g->counts[1], g->counts[2]}};
}

static bool is_beside_emptiness(grid *g, const int at[3])
{
    for (int i = 0; i < 6; i++) {
        int beside[3] = {at[0], at[1], at[2]};
        beside[i / 2] += i % 2 == 0 ? -1 : 1;
        if (beside[i / 2] < 0 || beside[i / 2] == g->counts[i / 2] || cell_at(g, beside)->state == EMPTY)
            return true;
    }
    return false;
}

static void find_outside(grid *g)
{
    const block all = whole_grid(g);
    for (bool has_spread = true; has_spread;) {
        has_spread = false;
        int at[3] = {0};
        do {
            if (cell_at(g, at)->state == INSIDE && is_beside_emptiness(g, at)) {
                cell_at(g, at)->state = EMPTY;
                has_spread = true;
            }
        } while (next_cell(&all, at));
    }
}

// Boxes.

static bool is_solid(grid *g, const block *b)
{
    int at[3] = {b->low[0], b->low[1], b->low[2]};
    do {
        if (cell_at(g, at)->state == EMPTY)
            return false;
    } while (next_cell(b, at));
    return true;
}

/// The largest that grows from that cell: first level, so that a shelf is one box, and then up and down.
static ng_bounds grow_box(grid *g, const int from[3])
{
    block b = {{from[0], from[1], from[2]}, {from[0] + 1, from[1] + 1, from[2] + 1}};
    for (int i = 0; i < 6; i++) {
        const int axis = i / 2;
        for (;;) {
            block layer = b;
            layer.low[axis] = i % 2 == 0 ? b.high[axis] : b.low[axis] - 1;
            layer.high[axis] = layer.low[axis] + 1;
            if (layer.low[axis] < 0 || layer.high[axis] > g->counts[axis] || !is_solid(g, &layer))
                break;
            b.high[axis] += i % 2 == 0;
            b.low[axis] -= i % 2 == 1;
        }
    }
    ng_bounds box = ng_bounds_empty();
    int at[3] = {b.low[0], b.low[1], b.low[2]};
    do {
        cell *c = cell_at(g, at);
        c->is_covered = true;
        box = ng_bounds_union(box, c->state == MET ? c->bounds : box_of_cell(g, at));
    } while (next_cell(&b, at));
    return box;
}

static ng_mesh_boxes cover_cells(grid *g)
{
    ng_mesh_boxes found = {0};
    const block all = whole_grid(g);
    int at[3] = {0};
    do {
        const cell *c = cell_at(g, at);
        found.volume += c->state != EMPTY ? volume_of(box_of_cell(g, at)) : 0;
        if (c->state == INSIDE)
            NG_PUSH(found.inside, box_of_cell(g, at));
        if (c->state != EMPTY && !c->is_covered)
            NG_PUSH(found.boxes, grow_box(g, at));
    } while (next_cell(&all, at));
    return found;
}

typedef struct pairing {
    size_t partner;
    double cost; // the empty space that merging with it adds
} pairing;

static pairing find_partner(const ng_boxes *boxes, size_t own)
{
    pairing best = {own, HUGE_VAL};
    const ng_bounds a = boxes->items[own];
    for (size_t i = 0; i < boxes->count; i++) {
        const ng_bounds b = boxes->items[i];
        const double cost =
            volume_of(ng_bounds_union(a, b)) - volume_of(a) - volume_of(b) + volume_of(overlap_of(a, b));
        best = i != own && cost < best.cost ? (pairing){i, cost} : best;
    }
    return best;
}

static void merge_boxes(ng_boxes *boxes, size_t most, double free_cost)
{
    pairing *pairings = ng_alloc(boxes->count, sizeof(*pairings));
    for (size_t i = 0; i < boxes->count; i++)
        pairings[i] = find_partner(boxes, i);
    while (boxes->count > 1) {
        size_t first = 0;
        for (size_t i = 1; i < boxes->count; i++)
            first = pairings[i].cost < pairings[first].cost ? i : first;
        if (boxes->count <= most && pairings[first].cost > free_cost)
            break;
        const size_t second = pairings[first].partner;
        const size_t last = --boxes->count;
        boxes->items[first] = ng_bounds_union(boxes->items[first], boxes->items[second]);
        boxes->items[second] = boxes->items[last];
        pairings[second] = pairings[last];
        for (size_t i = 0; i < boxes->count; i++) {
            const size_t partner = pairings[i].partner;
            if (i == first || i == second || partner == first || partner == second || partner == last)
                pairings[i] = find_partner(boxes, i);
        }
    }
    free(pairings);
}

ng_mesh_boxes ng_mesh_boxes_make(const ng_asset *mesh, size_t most)
{
    grid *g = ng_alloc(1, sizeof(*g));
    const ng_bounds bounds = ng_bounds_grown(ng_asset_bounds(mesh), OUTSIDE);
    for (int axis = 0; axis < 3; axis++)
        cut_axis(g, mesh, bounds, axis);
    for (size_t i = 0; i < mesh->corners.count / 3; i++) {
        const ng_polygon triangle = triangle_of(mesh, i);
        mark_cells(g, &triangle, 0, (int[3]){0});
    }
    find_outside(g);
    ng_mesh_boxes found = cover_cells(g);
    free(g);
    NG_EACH (ng_bounds, box, found.boxes) // so that flat ones have a volume to compare
        *box = ng_bounds_grown(*box, OUTSIDE / 2);
    merge_boxes(&found.boxes, most, FREE_MERGE_SHARE * volume_of(bounds));
    return found;
}
