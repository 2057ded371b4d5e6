// Each of the boxes that enclose the mesh is trimmed to what is in it, along the diagonals and along its
// largest sloping faces.
#include "shared/map/mesh_hulls.h"

#include "shared/base/hash.h"
#include "shared/base/table.h"
#include "shared/map/mesh_boxes.h"

#define MOST_SLOPES 8
#define MOST_DIRECTIONS (26 + MOST_SLOPES)

// In units.
#define LEAST_THICKNESS 0.25
#define LEAST_TRIM 0.75 // a shallower one would only add a sliver of a face

/// A mesh that fills this much of its own hull needs no other.
#define CONVEX_SHARE 0.92

typedef struct slope {
    ng_dvec area;
} slope;

/// The six along the axes come first: high and then low.
typedef struct trimmer {
    size_t count;
    ng_plane planes[MOST_DIRECTIONS];
} trimmer;

static int largest_first(const void *a, const void *b)
{
    const double areas[] = {ng_length(((const slope *)a)->area), ng_length(((const slope *)b)->area)};
    return (areas[0] < areas[1]) - (areas[0] > areas[1]);
}

static void add_direction(trimmer *t, ng_dvec direction)
{
    const ng_dvec normal = ng_normalize(direction);
    for (size_t i = 0; i < t->count; i++)
        if (ng_dot(t->planes[i].normal, normal) > 0.995)
            return;
    if (ng_length(normal) > 0 && t->count < MOST_DIRECTIONS)
        t->planes[t->count++] = (ng_plane){normal, -HUGE_VAL};
}

static void add_slopes(trimmer *t, const ng_asset *mesh, ng_bounds box)
{
    ng_table slopes = NG_TABLE_OF(slope);
    for (size_t i = 0; i < mesh->corners.count / 3; i++) {
        const ng_polygon part = ng_mesh_triangle_in(mesh, i, box);
        const ng_dvec area = ng_polygon_area(&part);
        const ng_dvec rounded = ng_whole_units(ng_scale(ng_normalize(area), 200));
        slope *known = ng_table_put(
            &slopes, ng_hash_bytes(0, ng_add(rounded, ng_dv(0, 0, 0)).axis, sizeof(rounded.axis)));
        known->area = ng_add(known->area, area);
    }
    ng_sort(slopes.records, slopes.count, sizeof(slope), largest_first);
    for (size_t i = 0; i < slopes.count && t->count < 6 + MOST_SLOPES; i++)
        add_direction(t, ((const slope *)ng_table_at(&slopes, i))->area);
    ng_table_free(&slopes);
}

static void enclose(trimmer *t, ng_dvec point)
{
    for (ng_plane *plane = t->planes; plane < t->planes + t->count; plane++)
        plane->distance = ng_max(plane->distance, ng_dot(plane->normal, point));
}

static trimmer trim(const ng_asset *mesh, const ng_mesh_boxes *all, ng_bounds box)
{
    trimmer t = {0};
    for (int i = 0; i < 6; i++)
        add_direction(&t, ng_scale(ng_unit_axis(i / 2), i % 2 == 0 ? 1 : -1));
    add_slopes(&t, mesh, box);
    for (int i = 0; i < 27; i++) {
        const int signs[] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        add_direction(&t, ng_dv(signs[0], signs[1], signs[2]));
    }
    for (size_t i = 0; i < mesh->corners.count / 3; i++) {
        const ng_polygon part = ng_mesh_triangle_in(mesh, i, box);
        for (size_t j = 0; j < part.count; j++)
            enclose(&t, part.corners[j]);
    }
    NG_EACH (const ng_bounds, cell, all->inside)
        for (int i = 0; i < 8 && ng_bounds_hold(box, *cell); i++)
            enclose(&t, ng_bounds_corner(*cell, i));
    return t;
}

/// Its sides along the axes are on whole steps, so that what rests on it is at the mesh's very height. A flat
/// one is thickened downwards.
static ng_hull *hull_of(const trimmer *t, uint32_t colour)
{
    ng_side sides[MOST_DIRECTIONS];
    for (size_t i = 0; i < 6; i++) {
        const double distance = round(t->planes[i].distance * NG_STEPS_PER_UNIT) / NG_STEPS_PER_UNIT;
        sides[i] = (ng_side){
            {t->planes[i].normal,
             i % 2 == 1 ? ng_max(distance, LEAST_THICKNESS - sides[i - 1].plane.distance) : distance},
            .colour = colour};
    }
    size_t count = 6;
    ng_hull *hull = isfinite(t->planes[0].distance) ? ng_hull_create(sides, count) : NULL;
    for (const ng_plane *plane = t->planes + 6; plane < t->planes + t->count && hull != NULL; plane++) {
        const ng_extent extent = ng_hull_extent(hull, plane->normal);
        sides[count] = (ng_side){{plane->normal, ng_max(plane->distance, extent.low + LEAST_THICKNESS)},
                                 .colour = colour};
        ng_hull *trimmed =
            extent.high > sides[count].plane.distance + LEAST_TRIM ? ng_hull_create(sides, count + 1) : NULL;
        if (trimmed != NULL) {
            free(hull);
            hull = trimmed;
            count++;
        }
    }
    return hull;
}

static double volume_of(const ng_hull *hull)
{
    double volume = 0;
    for (uint32_t i = 0; i < hull->side_count; i++)
        for (uint32_t j = 2; j < hull->faces[i].corner_count; j++)
            volume += ng_dot(ng_hull_corner(hull, hull->faces[i], 0),
                             ng_cross(ng_hull_corner(hull, hull->faces[i], j - 1),
                                      ng_hull_corner(hull, hull->faces[i], j))) /
                      6;
    return volume;
}

void ng_kind_add_mesh_hulls(ng_kind *kind, const ng_asset *mesh, uint32_t colour)
{
    const ng_mesh_boxes all = ng_mesh_boxes_make(mesh, NG_MOST_MESH_HULLS);
    const trimmer of_whole = trim(mesh, &all, ng_bounds_grown(ng_asset_bounds(mesh), 1));
    ng_hull *whole = hull_of(&of_whole, colour);
    for (size_t i = 0; i < all.boxes.count && all.volume < CONVEX_SHARE * volume_of(whole); i++) {
        const trimmer t = trim(mesh, &all, all.boxes.items[i]);
        ng_hull *hull = hull_of(&t, colour);
        if (hull != NULL)
            ng_kind_add_hull(kind, hull);
    }
    if (kind->hulls.count == 0)
        ng_kind_add_hull(kind, whole);
    else
        free(whole);
    free(all.boxes.items);
    free(all.inside.items);
}

static uint32_t strongest_bone(const ng_asset *mesh, size_t triangle)
{
    const uint32_t *corners = &mesh->corners.items[3 * triangle];
    uint32_t strongest = NG_ROOT_BONE;
    uint32_t most = 0;
    for (size_t candidate = 0; candidate < 3; candidate++) {
        const uint16_t bone = mesh->influences.items[corners[candidate]].bones[0];
        uint32_t weight = 0;
        for (size_t i = 0; i < (size_t)3 * NG_MOST_INFLUENCES; i++) {
            const ng_influences *of_corner = &mesh->influences.items[corners[i % 3]];
            weight += of_corner->bones[i / 3] == bone ? of_corner->weights[i / 3] : 0;
        }
        strongest = weight > most || (weight == most && bone < strongest) ? bone : strongest;
        most = weight > most ? weight : most;
    }
    return strongest;
}

void ng_kind_add_bone_hulls(ng_kind *kind, const ng_asset *mesh, uint32_t colour)
{
    ng_skeleton *skeleton = kind->skeleton;
    ng_asset *pieces = ng_alloc(skeleton->bones.count, sizeof(*pieces)); // which borrow the vertices
    for (size_t i = 0; i < mesh->corners.count; i += 3) {
        ng_asset *piece = &pieces[strongest_bone(mesh, i / 3)];
        piece->vertices = mesh->vertices;
        for (size_t corner = i; corner < i + 3; corner++)
            NG_PUSH(piece->corners, mesh->corners.items[corner]);
    }
    for (uint32_t bone = 0; bone < skeleton->bones.count; bone++) {
        const ng_asset *piece = &pieces[bone];
        if (piece->corners.count == 0)
            continue;
        // What no joint moves, or one moves whole, is furniture, and keeps its gaps.
        if (bone == NG_ROOT_BONE || piece->corners.count == mesh->corners.count) {
            ng_kind_add_mesh_hulls(kind, piece, colour);
        } else {
            const trimmer t = trim(piece, &(ng_mesh_boxes){0}, ng_bounds_grown(ng_asset_bounds(piece), 1));
            ng_kind_add_hull(kind, hull_of(&t, colour));
        }
        while (skeleton->hull_bones.count < kind->hulls.count)
            NG_PUSH(skeleton->hull_bones, bone);
        free(piece->corners.items);
    }
    free(pieces);
}
