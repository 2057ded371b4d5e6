#include "shared/geometry/mesh_search.h"

/// The region's three axes, and then the search's direction.
#define GAUGE_COUNT 4

#define ON_AXIS_COSINE 0.99999

/// Measures along a direction of the world. A point of the mesh is at `offset` plus its dot product with
/// `local`, once the pivot is taken from it.
typedef struct gauge {
    ng_dvec local;
    double offset;
    float rounded[3];
} gauge;

typedef struct pending_child {
    uint32_t child;
    float bound;
} pending_child;

typedef struct mesh_walk {
    const ng_mesh_search *search;
    const ng_mesh *mesh;
    float pivot[3];     // near the region, in the mesh's space, which keeps floats precise
    ng_dvec from_pivot; // where that is in the world, from the region's origin
    gauge gauges[GAUGE_COUNT];
    unsigned marks; // that a child must have
    double best;
    size_t pending_count;
    pending_child pending[NG_BVH_MAX_DEPTH * (NG_LANES - 1) + 1];
} mesh_walk;

/// None, unless the slope is to an axis of the mesh, and its body keeps its angles.
static unsigned wanted_marks(const ng_mesh_search *search)
{
    const ng_dvec growth = search->body->growth;
    const ng_dvec local = ng_body_unturn(search->body, search->region.axes[2]);
    const bool is_marked =
        growth.x == growth.y && growth.x == growth.z && !ng_is_within(local, ON_AXIS_COSINE);
    return is_marked ? (unsigned)search->slope << ng_major_axis(local) : 0;
}

static void start_walk(mesh_walk *walk, const ng_mesh_search *search, double best)
{
    const ng_body *body = search->body;
    const ng_dvec scale = ng_body_scale(body);
    const ng_dvec apart = ng_sub(search->region.origin, body->origin);
    const ng_dvec local = ng_unstretch(ng_body_unturn(body, apart), scale);
    walk->search = search;
    walk->mesh = ng_hull_mesh(body->hull);
    for (int i = 0; i < 3; i++)
        walk->pivot[i] =
            (float)ng_clamp(local.axis[i], body->hull->bounds.low.axis[i], body->hull->bounds.high.axis[i]);
    const ng_dvec pivot = ng_dv(walk->pivot[0], walk->pivot[1], walk->pivot[2]);
    walk->from_pivot = ng_sub(ng_body_turn(body, ng_stretch(pivot, scale)), apart);
    for (int i = 0; i < GAUGE_COUNT; i++) {
        const ng_dvec direction = i < 3 ? search->region.axes[i] : search->direction;
        const ng_dvec along = ng_stretch(ng_body_unturn(body, direction), scale);
        walk->gauges[i] = (gauge){
            along, ng_dot(direction, walk->from_pivot), {(float)along.x, (float)along.y, (float)along.z}};
    }
    walk->marks = wanted_marks(search);
    walk->best = best;
    walk->pending[0] = (pending_child){0, HUGE_VALF};
    walk->pending_count = 1;
}

static inline ng_extent gauge_triangle(const gauge *g, const ng_triangle *triangle)
{
    const ng_extent extent = ng_triangle_extent(triangle, g->local);
    return (ng_extent){extent.low + g->offset, extent.high + g->offset};
}

static inline void offer_triangle(mesh_walk *walk, const ng_mesh_triangle *stored)
{
    const ng_mesh_search *search = walk->search;
    ng_triangle triangle = ng_triangle_widen(stored);
    for (int i = 0; i < 3; i++)
        triangle.corners[i] =
            ng_sub(triangle.corners[i], ng_dv(walk->pivot[0], walk->pivot[1], walk->pivot[2]));
    if (search->bound == NULL && gauge_triangle(&walk->gauges[3], &triangle).high <= walk->best)
        return;
    ng_extent extents[3];
    for (int i = 2; i >= 0; i--) {
        extents[i] = gauge_triangle(&walk->gauges[i], &triangle);
        if (extents[i].high < search->region.extents[i].low ||
            extents[i].low > search->region.extents[i].high)
            return;
    }
    if (search->bound != NULL && search->bound(search->context, extents) <= walk->best)
        return;
    for (int i = 0; i < 3; i++) {
        const ng_dvec scaled = ng_stretch(triangle.corners[i], ng_body_scale(search->body));
        triangle.corners[i] = ng_add(ng_body_turn(search->body, scaled), walk->from_pivot);
    }
    walk->best = search->visit(search->context, &triangle, walk->best);
}

/// Four boxes from the pivot, grown by more than the rounding of any sum of their coordinates.
typedef struct centred_boxes {
    ng_lanes centre[3], half[3];
} centred_boxes;

typedef struct lane_extents {
    ng_lanes low, high;
} lane_extents;

static inline centred_boxes centre_boxes(const ng_cull_quad *quad, const float pivot[3])
{
    centred_boxes boxes;
    for (int i = 0; i < 3; i++) {
        const ng_lanes low = quad->faces[0][i] - pivot[i];
        const ng_lanes high = quad->faces[1][i] - pivot[i];
        boxes.centre[i] = (low + high) * 0.5F;
        boxes.half[i] = (high - low) * 0.5F + ng_lanes_max(-low, high) * NG_CULL_SLACK;
    }
    return boxes;
}

/// Without the gauge's offset.
static inline lane_extents gauge_boxes(const gauge *g, const centred_boxes *boxes)
{
    const float *along = g->rounded;
    const ng_lanes middle =
        boxes->centre[0] * along[0] + boxes->centre[1] * along[1] + boxes->centre[2] * along[2];
    const ng_lanes reach = boxes->half[0] * fabsf(along[0]) + boxes->half[1] * fabsf(along[1]) +
                           boxes->half[2] * fabsf(along[2]);
    return (lane_extents){middle - reach, middle + reach};
}

static inline double bound_of_lane(const mesh_walk *walk, const lane_extents *measured, unsigned lane)
{
    if (walk->search->bound == NULL)
        return measured[3].high[lane] + walk->gauges[3].offset;
    ng_extent extents[3];
    for (int i = 0; i < 3; i++)
        extents[i] = (ng_extent){measured[i].low[lane] + walk->gauges[i].offset,
                                 measured[i].high[lane] + walk->gauges[i].offset};
    return walk->search->bound(walk->search->context, extents);
}

/// Pushes the children that might hold a better triangle, with the most promising on top.
static inline void push_children(mesh_walk *walk, const ng_bvh_node *node)
{
    const centred_boxes boxes = centre_boxes(&node->boxes, walk->pivot);
    lane_extents measured[GAUGE_COUNT];
    unsigned met = ng_cull_quad_used(&node->boxes);
    for (int i = 0; i < 3; i++) {
        const ng_extent wanted = walk->search->region.extents[i];
        measured[i] = gauge_boxes(&walk->gauges[i], &boxes);
        met &= ng_lanes_mask((measured[i].high >= (float)(wanted.low - walk->gauges[i].offset)) &
                             (measured[i].low <= (float)(wanted.high - walk->gauges[i].offset)));
    }
    measured[3] = gauge_boxes(&walk->gauges[3], &boxes);
    const size_t first = walk->pending_count;
    for (; met != 0; met &= met - 1) {
        const unsigned lane = ng_first_lane(met);
        if ((node->marks[lane] & walk->marks) != walk->marks)
            continue;
        const pending_child added = {node->children[lane], (float)bound_of_lane(walk, measured, lane)};
        if (added.bound <= walk->best)
            continue;
        size_t place = walk->pending_count++;
        for (; place > first && walk->pending[place - 1].bound > added.bound; place--)
            walk->pending[place] = walk->pending[place - 1];
        walk->pending[place] = added;
    }
}

double ng_mesh_search_run(const ng_mesh_search *search, double best)
{
    mesh_walk walk; // not zeroed: little of its stack is used
    start_walk(&walk, search, best);
    while (walk.pending_count > 0) {
        const pending_child next = walk.pending[--walk.pending_count];
        if (next.bound <= walk.best)
            continue;
        if ((next.child & NG_BVH_LEAF) == 0) {
            push_children(&walk, &walk.mesh->tree.nodes[next.child]);
            continue;
        }
        const ng_bvh_run run = ng_bvh_run_of(next.child & ~NG_BVH_LEAF);
        for (uint32_t i = run.first; i < run.end; i++)
            offer_triangle(&walk, &walk.mesh->triangles[i]);
    }
    return walk.best;
}

typedef struct flat_visit {
    ng_dvec origin;
    uint64_t rank;
    ng_body_visitor *visit;
    void *context;
} flat_visit;

static double visit_as_hull(void *context, const ng_triangle *triangle, double best)
{
    const flat_visit *each = context;
    ng_triangle_hull flat;
    ng_triangle_hull_init(&flat, triangle);
    each->visit(each->context, &(ng_body){&flat.hull, .origin = each->origin}, each->rank);
    return best;
}

void ng_body_visit_convex(const ng_body *body, uint64_t rank, ng_bounds bounds, ng_body_visitor *visit,
                          void *context)
{
    if (!ng_hull_is_mesh(body->hull)) {
        visit(context, body, rank);
        return;
    }
    flat_visit each = {body->origin, rank, visit, context};
    ng_mesh_search search = {body, {.origin = body->origin}, .visit = visit_as_hull, .context = &each};
    for (int i = 0; i < 3; i++) {
        search.region.axes[i] = ng_unit_axis(i);
        search.region.extents[i] = (ng_extent){bounds.low.axis[i] - body->origin.axis[i],
                                               bounds.high.axis[i] - body->origin.axis[i]};
    }
    ng_mesh_search_run(&search, -HUGE_VAL);
}
