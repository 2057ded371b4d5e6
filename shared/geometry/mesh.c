#include "shared/geometry/mesh.h"

#include <string.h>

/// A triangle whose width is less than this share of its length is a line.
#define LEAST_TRIANGLE_WIDTH 1e-9

/// As a share of the coordinates: the widest gap that a host's floats leave at a T-junction, with a margin.
#define WIDEST_CRACK 1e-6

/// The marks hold for directions that are a little off an axis.
#define SLOPE_MARGIN 0.01

/// False if it is left out, or has no area.
static bool read_triangle_bounds(ng_triangle_reader *read, const void *source, size_t index,
                                 ng_bounds *bounds)
{
    ng_mesh_triangle stored;
    if (!read(source, index, &stored))
        return false;
    const ng_triangle triangle = ng_triangle_widen(&stored);
    *bounds = ng_triangle_bounds(&triangle);
    const ng_dvec diagonal = ng_sub(bounds->high, bounds->low);
    return ng_length(ng_triangle_across(&triangle)) > LEAST_TRIANGLE_WIDTH * ng_dot(diagonal, diagonal);
}

bool ng_mesh_has_area(ng_triangle_reader *read, const void *source, size_t count)
{
    ng_bounds bounds;
    for (size_t i = 0; i < count; i++)
        if (read_triangle_bounds(read, source, i, &bounds))
            return true;
    return false;
}

/// Returns how many it has written.
static size_t list_triangles(ng_triangle_reader *read, const void *source, size_t count,
                             ng_bvh_entry *entries, ng_bounds *all)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        ng_bounds bounds;
        if (!read_triangle_bounds(read, source, i, &bounds))
            continue;
        entries[kept++] =
            (ng_bvh_entry){{ng_lanes_from(bounds.low), ng_lanes_from(bounds.high)}, (uint32_t)i};
        *all = ng_bounds_union(*all, bounds);
    }
    return kept;
}

static uint8_t slopes_of_run(const ng_mesh_triangle *triangles, ng_bvh_run run)
{
    unsigned slopes = 0;
    for (uint32_t i = run.first; i < run.end; i++) {
        const ng_triangle triangle = ng_triangle_widen(&triangles[i]);
        const ng_dvec normal = ng_abs(ng_normalize(ng_triangle_across(&triangle)));
        for (int axis = 0; axis < 3; axis++) {
            slopes |=
                normal.axis[axis] > NG_FLOOR_NORMAL - SLOPE_MARGIN ? (unsigned)NG_SLOPE_LEVEL << axis : 0;
            slopes |=
                normal.axis[axis] < NG_FLOOR_NORMAL + SLOPE_MARGIN ? (unsigned)NG_SLOPE_STEEP << axis : 0;
        }
    }
    return (uint8_t)slopes;
}

/// From the last node, as children come after their parents.
static void mark_slopes(ng_bvh_node *nodes, size_t count, const ng_mesh_triangle *triangles)
{
    for (size_t i = count; i-- > 0;)
        for (unsigned used = ng_cull_quad_used(&nodes[i].boxes); used != 0; used &= used - 1) {
            const unsigned lane = ng_first_lane(used);
            const uint32_t child = nodes[i].children[lane];
            if ((child & NG_BVH_LEAF) != 0)
                nodes[i].marks[lane] = slopes_of_run(triangles, ng_bvh_run_of(child & ~NG_BVH_LEAF));
            else
                for (int below = 0; below < NG_LANES; below++)
                    nodes[i].marks[lane] |= nodes[child].marks[below];
        }
}

ng_hull *ng_mesh_create(ng_triangle_reader *read, const void *source, size_t count)
{
    ng_bvh_entry *entries = ng_alloc(count, sizeof(*entries));
    ng_bounds bounds = ng_bounds_empty();
    count = list_triangles(read, source, count, entries, &bounds);
    const ng_bvh_nodes nodes = ng_bvh_build_runs(entries, count);
    const size_t tree_size = nodes.count * sizeof(ng_bvh_node);
    const size_t size = sizeof(ng_mesh) + sizeof(ng_bvh_node) + tree_size + count * sizeof(ng_mesh_triangle);
    ng_mesh *mesh = ng_alloc(1, size);
    ng_bvh_node *root = memcpy(ng_bvh_align(mesh + 1), nodes.items, tree_size);
    ng_mesh_triangle *triangles = (void *)(root + nodes.count);
    for (size_t i = 0; i < count; i++)
        read(source, entries[i].item, &triangles[i]);
    mark_slopes(root, nodes.count, triangles);
    *mesh = (ng_mesh){{.bounds = bounds}, {.nodes = root}, triangles, size};
    ng_free(nodes.items);
    ng_free(entries);
    return &mesh->hull;
}

typedef struct mesh_ray {
    const ng_mesh *mesh;
    const ng_ray *ray;
    ng_mesh_hit nearest;
} mesh_ray;

static double trace_run(void *context, uint64_t item)
{
    mesh_ray *query = context;
    const ng_bvh_run run = ng_bvh_run_of((uint32_t)item);
    for (uint32_t i = run.first; i < run.end; i++) {
        const ng_triangle triangle = ng_triangle_widen(&query->mesh->triangles[i]);
        const double distance = ng_triangle_trace(&triangle, query->ray, WIDEST_CRACK);
        if (distance < query->nearest.distance)
            query->nearest = (ng_mesh_hit){distance, &query->mesh->triangles[i]};
    }
    return query->nearest.distance;
}

ng_mesh_hit ng_mesh_trace(const ng_mesh *mesh, const ng_ray *ray)
{
    mesh_ray query = {mesh, ray, {.distance = HUGE_VAL}};
    const double margin = 2 * WIDEST_CRACK * ng_bounds_magnitude(mesh->hull.bounds);
    ng_bvh_trace_wide(&mesh->tree, *ray, margin, trace_run, &query);
    return query.nearest;
}
