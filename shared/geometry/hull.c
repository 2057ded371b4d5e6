// Each side starts as a huge square, which the other sides cut down to its face.
#include "shared/geometry/hull.h"

#include "shared/base/memory.h"

#include <string.h>

#define UNBOUNDED 1e6
#define ON_PLANE 1e-7
#define SAME_VERTEX 1e-5
#define THINNEST 2e-3
#define MAX_CORNERS (NG_HULL_MAX_SIDES + 4)

typedef struct polygon {
    ng_dvec corners[MAX_CORNERS];
    size_t count;
} polygon;

typedef struct hull_builder {
    polygon *buffers; // two, which are too large for the stack
    NG_ARRAY(ng_side) sides;
    NG_ARRAY(ng_face) faces;
    NG_ARRAY(uint32_t) corners;
    NG_ARRAY(ng_dvec) vertices;
    NG_ARRAY(ng_ridge) ridges;
} hull_builder;

static void start_square(polygon *square, ng_plane plane)
{
    const ng_dvec aside = ng_unit_axis(fabs(plane.normal.z) < 0.7 ? 2 : 0);
    const ng_dvec u = ng_scale(ng_normalize(ng_cross(aside, plane.normal)), 4 * UNBOUNDED);
    const ng_dvec v = ng_cross(plane.normal, u);
    const ng_dvec centre = ng_scale(plane.normal, plane.distance);
    square->corners[0] = ng_add(centre, ng_add(u, v));
    square->corners[1] = ng_sub(centre, ng_sub(u, v));
    square->corners[2] = ng_sub(centre, ng_add(u, v));
    square->corners[3] = ng_add(centre, ng_sub(u, v));
    square->count = 4;
}

static ng_dvec crossing(ng_dvec from, ng_dvec to, ng_plane plane)
{
    const double from_height = ng_plane_height(plane, from);
    ng_dvec point = ng_lerp(from, to, from_height / (from_height - ng_plane_height(plane, to)));
    // Most walls are square to an axis, and their corners should be exact.
    for (int i = 0; i < 3; i++)
        if (fabs(plane.normal.axis[i]) == 1 && ng_dot(plane.normal, plane.normal) == 1)
            point.axis[i] = plane.distance * plane.normal.axis[i];
    return point;
}

/// False, with `out` left alone, if the plane cuts nothing off.
static bool clip(const polygon *in, ng_plane plane, polygon *out)
{
    double heights[MAX_CORNERS];
    double highest = 0;
    for (size_t i = 0; i < in->count; i++) {
        heights[i] = ng_plane_height(plane, in->corners[i]);
        highest = ng_max(highest, heights[i]);
    }
    if (highest <= ON_PLANE)
        return false;
    out->count = 0;
    for (size_t from = 0; from < in->count && out->count + 2 <= MAX_CORNERS; from++) {
        const size_t to = from + 1 < in->count ? from + 1 : 0;
        if (heights[from] <= ON_PLANE)
            out->corners[out->count++] = in->corners[from];
        if (ng_min(heights[from], heights[to]) < -ON_PLANE && ng_max(heights[from], heights[to]) > ON_PLANE)
            out->corners[out->count++] = crossing(in->corners[from], in->corners[to], plane);
    }
    return true;
}

static bool same_point(ng_dvec a, ng_dvec b)
{
    const ng_dvec gap = ng_sub(a, b);
    return ng_dot(gap, gap) < SAME_VERTEX * SAME_VERTEX;
}

static void drop_repeated_corners(polygon *outline)
{
    size_t kept = 0;
    for (size_t i = 0; i < outline->count; i++)
        if (kept == 0 || !same_point(outline->corners[i], outline->corners[kept - 1]))
            outline->corners[kept++] = outline->corners[i];
    while (kept > 1 && same_point(outline->corners[0], outline->corners[kept - 1]))
        kept--;
    outline->count = kept;
}

static uint32_t add_vertex(hull_builder *b, ng_dvec point)
{
    for (size_t i = 0; i < b->vertices.count; i++)
        if (same_point(b->vertices.items[i], point))
            return (uint32_t)i;
    NG_PUSH(b->vertices, point);
    return (uint32_t)b->vertices.count - 1;
}

static bool repeats_earlier_side(const ng_side *sides, size_t index)
{
    const ng_plane plane = sides[index].plane;
    for (size_t i = 0; i < index; i++)
        if (ng_dot(sides[i].plane.normal, plane.normal) > 1 - 1e-15 &&
            fabs(sides[i].plane.distance - plane.distance) < ON_PLANE)
            return true;
    return false;
}

static void add_face(hull_builder *b, const ng_side *sides, size_t count, size_t index)
{
    polygon *buffers = b->buffers;
    size_t cuts = 0;
    start_square(&buffers[0], sides[index].plane);
    for (size_t i = 0; i < count; i++)
        if (i != index && clip(&buffers[cuts % 2], sides[i].plane, &buffers[(cuts + 1) % 2]))
            cuts++;
    polygon *outline = &buffers[cuts % 2];
    drop_repeated_corners(outline);
    if (outline->count < 3)
        return;
    NG_PUSH(b->sides, sides[index]);
    NG_PUSH(b->faces, (ng_face){(uint32_t)b->corners.count, (uint32_t)outline->count});
    for (size_t i = 0; i < outline->count; i++)
        NG_PUSH(b->corners, add_vertex(b, outline->corners[i]));
}

static bool is_solid(const hull_builder *b)
{
    NG_EACH (const ng_dvec, vertex, b->vertices)
        if (!(ng_length(*vertex) < UNBOUNDED))
            return false;
    NG_EACH (const ng_side, side, b->sides) {
        double thickness = 0;
        NG_EACH (const ng_dvec, vertex, b->vertices)
            thickness = ng_max(thickness, -ng_plane_height(side->plane, *vertex));
        if (thickness < THINNEST)
            return false;
    }
    return b->sides.count >= 4;
}

/// The other side that lies closest along an edge of `own`. Shared corners would not always tell, as
/// those of a sliver may have been merged.
static size_t side_across(const hull_builder *b, size_t own, ng_dvec from, ng_dvec to)
{
    size_t closest = own;
    double least_gap = HUGE_VAL;
    for (size_t i = 0; i < b->sides.count; i++) {
        const ng_plane plane = b->sides.items[i].plane;
        const double gap = fabs(ng_plane_height(plane, from)) + fabs(ng_plane_height(plane, to));
        if (i != own && gap < least_gap) {
            closest = i;
            least_gap = gap;
        }
    }
    return closest;
}

static void add_ridge(hull_builder *b, size_t own, size_t other)
{
    NG_EACH (const ng_ridge, ridge, b->ridges)
        if (ridge->sides[0] == other && ridge->sides[1] == own)
            return;
    NG_PUSH(b->ridges, (ng_ridge){{(uint16_t)own, (uint16_t)other}});
}

static void add_ridges(hull_builder *b)
{
    for (size_t side = 0; side < b->sides.count; side++) {
        const ng_face face = b->faces.items[side];
        const uint32_t *corners = b->corners.items + face.first_corner;
        for (uint32_t i = 0, previous = face.corner_count - 1; i < face.corner_count; previous = i++)
            add_ridge(
                b, side,
                side_across(b, side, b->vertices.items[corners[previous]], b->vertices.items[corners[i]]));
    }
}

static bool is_box(const hull_builder *b)
{
    NG_EACH (const ng_side, side, b->sides) {
        const ng_dvec normal = side->plane.normal;
        if ((normal.x == 0) + (normal.y == 0) + (normal.z == 0) != 2)
            return false;
    }
    return true;
}

#define BYTES_OF(array) ((array).count * sizeof(*(array).items))

static const void *append(uint8_t **end, const void *data, size_t size)
{
    const void *start = memcpy(*end, data, size);
    *end += size;
    return start;
}

static ng_hull *pack(const hull_builder *b)
{
    uint8_t *end = ng_alloc(1, sizeof(ng_hull) + BYTES_OF(b->sides) + BYTES_OF(b->vertices) +
                                   BYTES_OF(b->faces) + BYTES_OF(b->corners) + BYTES_OF(b->ridges));
    ng_hull *hull = (ng_hull *)(void *)end;
    end += sizeof(ng_hull);
    hull->sides = append(&end, b->sides.items, BYTES_OF(b->sides));
    hull->vertices = append(&end, b->vertices.items, BYTES_OF(b->vertices));
    hull->faces = append(&end, b->faces.items, BYTES_OF(b->faces));
    hull->corners = append(&end, b->corners.items, BYTES_OF(b->corners));
    hull->ridges = append(&end, b->ridges.items, BYTES_OF(b->ridges));
    hull->side_count = (uint32_t)b->sides.count;
    hull->vertex_count = (uint32_t)b->vertices.count;
    hull->ridge_count = (uint32_t)b->ridges.count;
    hull->is_box = is_box(b);
    hull->bounds = ng_bounds_empty();
    NG_EACH (const ng_dvec, vertex, b->vertices)
        hull->bounds = ng_bounds_including(hull->bounds, *vertex);
    return hull;
}

static ng_hull *build(const ng_side *sides, size_t count)
{
    hull_builder b = {.buffers = ng_alloc_unset(2, sizeof(polygon))};
    for (size_t i = 0; i < count; i++)
        if (!repeats_earlier_side(sides, i))
            add_face(&b, sides, count, i);
    add_ridges(&b);
    ng_hull *hull = is_solid(&b) ? pack(&b) : NULL;
    ng_free(b.buffers);
    ng_free(b.sides.items);
    ng_free(b.faces.items);
    ng_free(b.corners.items);
    ng_free(b.vertices.items);
    ng_free(b.ridges.items);
    return hull;
}

ng_hull *ng_hull_create(const ng_side *sides, size_t count)
{
    ng_hull *hull = count <= NG_HULL_MAX_SIDES ? build(sides, count) : NULL;
    // A side that was dropped has affected the rounding of the vertices, so build again without it.
    while (hull != NULL && hull->side_count < count) {
        ng_hull *with_dropped = hull;
        count = hull->side_count;
        hull = build(hull->sides, count);
        ng_free(with_dropped);
    }
    return hull;
}

/// Where one of the arrays of `hull` is in `copy`, which may be the same.
static void *array_in(ng_hull *copy, const ng_hull *hull, const void *array)
{
    return (uint8_t *)copy + ((const uint8_t *)array - (const uint8_t *)hull);
}

ng_hull *ng_hull_copy(const ng_hull *hull)
{
    const size_t size = (size_t)((const uint8_t *)(hull->ridges + hull->ridge_count) - (const uint8_t *)hull);
    ng_hull *copy = memcpy(ng_alloc(1, size), hull, size);
    copy->sides = array_in(copy, hull, hull->sides);
    copy->vertices = array_in(copy, hull, hull->vertices);
    copy->faces = array_in(copy, hull, hull->faces);
    copy->corners = array_in(copy, hull, hull->corners);
    copy->ridges = array_in(copy, hull, hull->ridges);
    return copy;
}

void ng_hull_move(ng_hull *hull, ng_dvec shift)
{
    ng_side *sides = array_in(hull, hull, hull->sides);
    ng_dvec *vertices = array_in(hull, hull, hull->vertices);
    for (uint32_t i = 0; i < hull->side_count; i++)
        sides[i].plane.distance += ng_dot(sides[i].plane.normal, shift);
    for (uint32_t i = 0; i < hull->vertex_count; i++)
        vertices[i] = ng_add(vertices[i], shift);
    hull->bounds = ng_bounds_moved(hull->bounds, shift);
}

void ng_hull_shape(ng_hull *hull, ng_dvec scale, const ng_basis *basis)
{
    ng_side *sides = array_in(hull, hull, hull->sides);
    ng_dvec *vertices = array_in(hull, hull, hull->vertices);
    for (uint32_t i = 0; i < hull->side_count; i++) {
        const ng_dvec skewed = ng_unstretch(sides[i].plane.normal, scale);
        sides[i].plane =
            (ng_plane){ng_to_world(basis, ng_normalize(skewed)), sides[i].plane.distance / ng_length(skewed)};
    }
    hull->is_box = false;
    hull->bounds = ng_bounds_empty();
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        vertices[i] = ng_to_world(basis, ng_stretch(vertices[i], scale));
        hull->bounds = ng_bounds_including(hull->bounds, vertices[i]);
    }
}

void ng_box_hull_init(ng_box_hull *box, ng_bounds bounds)
{
    static const ng_ridge ridges[] = {{{0, 1}}, {{0, 2}}, {{0, 4}}, {{0, 5}}, {{1, 2}}, {{1, 3}},
                                      {{1, 5}}, {{2, 3}}, {{2, 4}}, {{3, 4}}, {{3, 5}}, {{4, 5}}};
    for (int i = 0; i < 3; i++) {
        box->sides[i] = (ng_side){.plane = {ng_unit_axis(i), bounds.high.axis[i]}};
        box->sides[i + 3] = (ng_side){.plane = {ng_scale(ng_unit_axis(i), -1), -bounds.low.axis[i]}};
    }
    for (int i = 0; i < 8; i++)
        box->vertices[i] = ng_bounds_corner(bounds, i);
    box->hull = (ng_hull){.sides = box->sides,
                          .vertices = box->vertices,
                          .ridges = ridges,
                          .side_count = 6,
                          .vertex_count = 8,
                          .ridge_count = NG_COUNT(ridges),
                          .is_box = true,
                          .bounds = bounds};
}
