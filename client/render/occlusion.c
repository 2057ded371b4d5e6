#include "client/render/occlusion.h"

#include "client/render/canvas/depth.h"

#include <limits.h>
#include <string.h>
#include <sys/param.h>

#define TILE 8 // pixels each way, so that a tile has 64
#define WHOLE_TILE UINT64_MAX
#define BLOCK 8 // tiles each way

/// How much nearer an occluder must be than what it hides: the most that a nudge adds, and some for rounding.
#define NEARNESS_SLACK (0.6 * NG_RANK_NUDGE / NG_NEAR_PLANE)

/// An eye that is no farther than this in front of a face sees nothing of it.
#define EDGE_ON 1e-3

/// A face on the screen. Each corner's z is its nearness.
typedef struct polygon {
    ng_dvec corners[NG_HULL_MAX_SIDES + 1];
    size_t count;
    ng_bounds bounds;
    ng_dvec gradient; // the nearness at a pixel is this times (x, y, 1)
} polygon;

/// From `left` and `top`, up to `right` and `bottom`.
typedef struct tile_range {
    int left, top, right, bottom;
} tile_range;

static int blocks_for(int tiles)
{
    return (tiles + BLOCK - 1) / BLOCK;
}

void ng_occlusion_free(ng_occlusion *occlusion)
{
    free(occlusion->tiles.items);
    free(occlusion->blocks.items);
    free(occlusion->spans.items);
}

void ng_occlusion_begin(ng_occlusion *occlusion, const ng_camera *camera)
{
    const ng_dvec *axis = camera->basis.axis;
    const double focal_length = ng_camera_focal_length(camera->height);
    occlusion->eye = camera->eye;
    occlusion->is_ortho = camera->zoom > 0;
    occlusion->box = ng_camera_box(camera, NG_ORTHO_DEPTH);
    occlusion->projection =
        (ng_basis){{ng_along(ng_scale(axis[0], camera->width / 2), axis[1], -focal_length),
                    ng_along(ng_scale(axis[0], camera->height / 2), axis[2], -focal_length), axis[0]}};
    const ng_dvec to_top_left = ng_dv(1, camera->width / 2 / focal_length, camera->height / 2 / focal_length);
    occlusion->rays = (ng_basis){{ng_scale(axis[1], -1 / focal_length), ng_scale(axis[2], -1 / focal_length),
                                  ng_to_world(&camera->basis, to_top_left)}};
    occlusion->columns = (int)ceil(camera->width / TILE);
    occlusion->rows = (int)ceil(camera->height / TILE);
    occlusion->tiles.count = (size_t)occlusion->columns * (size_t)occlusion->rows;
    occlusion->blocks.count = (size_t)blocks_for(occlusion->columns) * (size_t)blocks_for(occlusion->rows);
    NG_RESERVE(occlusion->tiles, occlusion->tiles.count);
    NG_RESERVE(occlusion->blocks, occlusion->blocks.count);
    NG_RESERVE(occlusion->spans, (size_t)occlusion->rows * TILE);
    memset(occlusion->tiles.items, 0, occlusion->tiles.count * sizeof(ng_tile));
    memset(occlusion->blocks.items, 0, occlusion->blocks.count * sizeof(float));
}

static ng_dvec project(const ng_occlusion *occlusion, ng_dvec eye, ng_dvec position)
{
    return ng_to_local(&occlusion->projection, ng_sub(position, eye));
}

static ng_dvec on_screen(ng_dvec projected)
{
    const double nearness = 1 / projected.z;
    return ng_dv(projected.x * nearness, projected.y * nearness, nearness);
}

static ng_tile *tile_row(const ng_occlusion *occlusion, int row)
{
    return occlusion->tiles.items + (ptrdiff_t)row * occlusion->columns;
}

static float *block_at(const ng_occlusion *occlusion, int column, int row)
{
    return &occlusion->blocks.items[row * blocks_for(occlusion->columns) + column];
}

static tile_range part_in_block(tile_range whole, int column, int row)
{
    return (tile_range){MAX(whole.left, column * BLOCK), MAX(whole.top, row * BLOCK),
                        MIN(whole.right, (column + 1) * BLOCK), MIN(whole.bottom, (row + 1) * BLOCK)};
}

/// Stops as soon as it finds no more than `enough`.
static float least_nearness(const ng_occlusion *occlusion, tile_range part, float enough)
{
    float least = HUGE_VALF;
    for (int row = part.top; row < part.bottom && least > enough; row++)
        for (int column = part.left; column < part.right; column++)
            least = MIN(least, tile_row(occlusion, row)[column].nearness);
    return least;
}

void ng_occlusion_update_blocks(ng_occlusion *occlusion)
{
    const tile_range screen = {0, 0, occlusion->columns, occlusion->rows};
    for (int row = 0; row * BLOCK < screen.bottom; row++)
        for (int column = 0; column * BLOCK < screen.right; column++) {
            float *block = block_at(occlusion, column, row);
            *block = least_nearness(occlusion, part_in_block(screen, column, row), *block);
        }
}

/// `area` is on the screen, with nearness for z. A pixel is added all round, for the driver's rounding.
static bool shows_area(const ng_occlusion *occlusion, ng_bounds area)
{
    const tile_range whole = {(int)ng_clamp((area.low.x - 1) / TILE, 0, occlusion->columns),
                              (int)ng_clamp((area.low.y - 1) / TILE, 0, occlusion->rows),
                              (int)ng_clamp((area.high.x + 1) / TILE + 1, 0, occlusion->columns),
                              (int)ng_clamp((area.high.y + 1) / TILE + 1, 0, occlusion->rows)};
    const float nearness = (float)(area.high.z + NEARNESS_SLACK);
    for (int row = whole.top / BLOCK; row * BLOCK < whole.bottom; row++)
        for (int column = whole.left / BLOCK; column * BLOCK < whole.right; column++)
            if (*block_at(occlusion, column, row) <= nearness &&
                least_nearness(occlusion, part_in_block(whole, column, row), nearness) <= nearness)
                return true;
    return false;
}

/// The most that direction . point can be, in a box about the origin.
static double reach_along(ng_dvec direction, ng_dvec half)
{
    return fabs(direction.x) * half.x + fabs(direction.y) * half.y + fabs(direction.z) * half.z;
}

static bool meets_frustum(const ng_occlusion *occlusion, ng_dvec centre, ng_dvec half)
{
    const ng_dvec *axis = occlusion->projection.axis;
    const ng_dvec inwards[] = {axis[0], ng_sub(ng_scale(axis[2], occlusion->columns * TILE), axis[0]),
                               axis[1], ng_sub(ng_scale(axis[2], occlusion->rows * TILE), axis[1]), axis[2]};
    for (size_t i = 0; i < NG_COUNT(inwards); i++)
        if (ng_dot(inwards[i], centre) + reach_along(inwards[i], half) < 0)
            return false;
    return true;
}

bool ng_occlusion_has_in_view(const ng_occlusion *occlusion, ng_bounds bounds)
{
    if (occlusion->is_ortho)
        return ng_bounds_meet(occlusion->box, bounds);
    return meets_frustum(occlusion, ng_sub(ng_bounds_centre(bounds), occlusion->eye), ng_bounds_half(bounds));
}

bool ng_occlusion_shows(const ng_occlusion *occlusion, ng_bounds bounds)
{
    if (occlusion->is_ortho)
        return ng_bounds_meet(occlusion->box, bounds);
    const ng_dvec centre = ng_sub(ng_bounds_centre(bounds), occlusion->eye);
    const ng_dvec half = ng_bounds_half(bounds);
    const ng_dvec *axis = occlusion->projection.axis;
    const ng_dvec middle = ng_to_local(&occlusion->projection, centre);
    const double reach = reach_along(axis[2], half);
    if (middle.z - reach < NG_NEAR_PLANE)
        return meets_frustum(occlusion, centre, half);
    // No point is farther to one side of the ray through the centre than this, nor nearer than this.
    const ng_dvec at = on_screen(middle);
    const double nearness = 1 / (middle.z - reach);
    const ng_dvec extent =
        ng_dv(reach_along(ng_along(axis[0], axis[2], -at.x), half) * nearness,
              reach_along(ng_along(axis[1], axis[2], -at.y), half) * nearness, nearness - at.z);
    const ng_bounds area = ng_bounds_around(at, extent);
    return shows_area(occlusion, area) && meets_frustum(occlusion, centre, half);
}

static void add_corner(polygon *shape, ng_dvec projected)
{
    const ng_dvec corner = on_screen(projected);
    if (shape->count < NG_COUNT(shape->corners))
        shape->corners[shape->count++] = corner;
    shape->bounds = ng_bounds_including(shape->bounds, corner);
}

/// What is nearer than the near plane is not drawn, so it hides nothing. `eye` is in the hull's coordinates.
static void outline_face(const ng_occlusion *occlusion, ng_dvec eye, const ng_hull *hull, ng_face face,
                         polygon *shape)
{
    shape->count = 0;
    shape->bounds = ng_bounds_empty();
    ng_dvec from = project(occlusion, eye, ng_hull_corner(hull, face, face.corner_count - 1));
    for (uint32_t i = 0; i < face.corner_count; i++) {
        const ng_dvec to = project(occlusion, eye, ng_hull_corner(hull, face, i));
        if ((from.z < NG_NEAR_PLANE) != (to.z < NG_NEAR_PLANE))
            add_corner(shape, ng_lerp(from, to, (NG_NEAR_PLANE - from.z) / (to.z - from.z)));
        if (to.z >= NG_NEAR_PLANE)
            add_corner(shape, to);
        from = to;
    }
}

/// The first of `count` pixels whose middle is past `position`.
static int pixel_after(double position, int count)
{
    return (int)ng_clamp(position + 0.5, 0, count);
}

/// A face is anticlockwise, so its edges go down on its left and up on its right.
static void trace_edge(ng_occlusion *occlusion, ng_dvec from, ng_dvec to)
{
    const bool is_left = from.y < to.y;
    const ng_dvec top = is_left ? from : to;
    const ng_dvec bottom = is_left ? to : from;
    const int end = pixel_after(bottom.y, occlusion->rows * TILE);
    const int width = occlusion->columns * TILE;
    const double slope = (bottom.x - top.x) / ng_max(bottom.y - top.y, 1e-9);
    for (int y = pixel_after(top.y, occlusion->rows * TILE); y < end; y++) {
        ng_row_span *span = &occlusion->spans.items[y];
        *(is_left ? &span->left : &span->right) = pixel_after(top.x + (y + 0.5 - top.y) * slope, width);
    }
}

/// The bits of a tile's row from pixel `first` on.
static unsigned bits_from(int first)
{
    return first >= TILE ? 0 : 0xFFU << (first > 0 ? first : 0) & 0xFFU;
}

static uint64_t coverage(const ng_row_span spans[TILE], int left)
{
    uint64_t pixels = 0;
    for (int y = 0; y < TILE; y++)
        pixels = pixels << TILE | (bits_from(spans[y].left - left) & ~bits_from(spans[y].right - left));
    return pixels;
}

static void cover(ng_tile *tile, uint64_t pixels, float nearness)
{
    if (pixels == WHOLE_TILE) {
        tile->nearness = nearness;
        tile->partial_mask = tile->partial_nearness > nearness ? tile->partial_mask : 0;
        return;
    }
    if ((pixels & ~tile->partial_mask) == 0)
        return;
    if (tile->partial_mask == 0 || nearness < tile->partial_nearness)
        tile->partial_nearness = nearness;
    tile->partial_mask |= pixels;
    if (tile->partial_mask == WHOLE_TILE)
        *tile = (ng_tile){.nearness = tile->partial_nearness};
}

static void cover_row(ng_occlusion *occlusion, const polygon *shape, int row)
{
    const ng_row_span *spans = occlusion->spans.items + (ptrdiff_t)row * TILE;
    ng_row_span any = {INT_MAX, 0};
    ng_row_span all = {0, INT_MAX};
    for (const ng_row_span *span = spans; span < spans + TILE; span++) {
        any = (ng_row_span){MIN(any.left, span->left), MAX(any.right, span->right)};
        all = (ng_row_span){MAX(all.left, span->left), MIN(all.right, span->right)};
    }
    const ng_dvec gradient = shape->gradient;
    const double least_at_left =
        ng_dot(gradient, ng_dv(gradient.x < 0 ? TILE : 0, (row + (gradient.y < 0)) * TILE, 1));
    ng_tile *tiles = tile_row(occlusion, row);
    for (int column = any.left / TILE; column * TILE < any.right; column++) {
        const int left = column * TILE;
        const float nearness = (float)ng_max(least_at_left + gradient.x * left, shape->bounds.low.z);
        if (nearness > tiles[column].nearness)
            cover(&tiles[column],
                  left >= all.left && left + TILE <= all.right ? WHOLE_TILE : coverage(spans, left),
                  nearness);
    }
}

static void cover_polygon(ng_occlusion *occlusion, const polygon *shape)
{
    const int top = pixel_after(shape->bounds.low.y, occlusion->rows * TILE) / TILE;
    const int bottom = (pixel_after(shape->bounds.high.y, occlusion->rows * TILE) + TILE - 1) / TILE;
    for (int y = top * TILE; y < bottom * TILE; y++)
        occlusion->spans.items[y] = (ng_row_span){occlusion->columns * TILE, 0};
    for (size_t i = 0; i < shape->count; i++)
        trace_edge(occlusion, shape->corners[i > 0 ? i - 1 : shape->count - 1], shape->corners[i]);
    for (int row = top; row < bottom; row++)
        cover_row(occlusion, shape, row);
}

void ng_occlusion_add(ng_occlusion *occlusion, const ng_hull *hull, ng_dvec origin)
{
    const ng_dvec eye = ng_sub(occlusion->eye, origin);
    polygon shape;
    for (uint32_t i = 0; i < hull->side_count && !occlusion->is_ortho; i++) {
        const ng_plane plane = hull->sides[i].plane;
        const double height = ng_plane_height(plane, eye);
        if (height < EDGE_ON)
            continue;
        outline_face(occlusion, eye, hull, hull->faces[i], &shape);
        shape.gradient = ng_scale(ng_to_local(&occlusion->rays, plane.normal), -1 / height);
        if (shape.count > 0 && shows_area(occlusion, shape.bounds))
            cover_polygon(occlusion, &shape);
    }
}
