#include "shared/geometry/bvh.h"

#define STACK_SIZE (NG_BVH_MAX_DEPTH * NG_LANES)
#define VISIT_BATCH_SIZE 32

void ng_bvh_overlap_batches(const ng_bvh *bvh, ng_bounds bounds, ng_bvh_batch_visitor *visit, void *context)
{
    const ng_cull_box box = ng_cull_box_from(bounds);
    uint32_t stack[STACK_SIZE];
    uint32_t batch[VISIT_BATCH_SIZE + NG_LANES];
    size_t found = 0;
    stack[0] = 0;
    for (size_t count = bvh->nodes != NULL; count > 0;) {
        const ng_bvh_node *node = &bvh->nodes[stack[--count]];
        const unsigned met = ng_cull_quad_meets(&node->boxes, box);
        for (unsigned lane = 0; lane < NG_LANES; lane++) { // writing each saves a branch
            stack[count] = node->children[lane];
            count += (met & node->branches) >> lane & 1;
        }
        for (unsigned leaves = met & ~node->branches; leaves != 0; leaves &= leaves - 1)
            batch[found++] = node->children[ng_first_lane(leaves)] & ~NG_BVH_LEAF;
        if (found >= VISIT_BATCH_SIZE || (count == 0 && found > 0)) {
            visit(context, batch, found);
            found = 0;
        }
    }
}

typedef struct item_visit {
    ng_tree_visitor *visit;
    void *context;
} item_visit;

static void visit_each(void *context, const uint32_t *items, size_t count)
{
    const item_visit *each = context;
    for (size_t i = 0; i < count; i++)
        each->visit(each->context, items[i]);
}

void ng_bvh_overlap(const ng_bvh *bvh, ng_bounds bounds, ng_tree_visitor *visit, void *context)
{
    ng_bvh_overlap_batches(bvh, bounds, visit_each, &(item_visit){visit, context});
}

/// A ray along one axis, the same in every lane.
typedef struct slab_ray {
    ng_lanes near_origin, far_origin, inverse;
    size_t near_face, far_face;
} slab_ray;

typedef struct stack_entry {
    uint32_t child;
    float enter;
} stack_entry;

static inline slab_ray slab_ray_of(const ng_cull_ray *ray, int axis)
{
    const size_t backwards = ray->inverse[axis] < 0;
    const float origins[] = {ray->origin.high[axis], ray->origin.low[axis]};
    return (slab_ray){ng_lanes_all(origins[backwards]), ng_lanes_all(origins[1 - backwards]),
                      ng_lanes_all(ray->inverse[axis]), backwards, 1 - backwards};
}

static inline ng_lanes entering(const ng_bvh_node *node, const slab_ray *slabs, int axis)
{
    return (node->boxes.faces[slabs[axis].near_face][axis] - slabs[axis].near_origin) * slabs[axis].inverse;
}

static inline ng_lanes leaving(const ng_bvh_node *node, const slab_ray *slabs, int axis)
{
    return (node->boxes.faces[slabs[axis].far_face][axis] - slabs[axis].far_origin) * slabs[axis].inverse;
}

/// One bit for each child that the ray meets within `reach`. An unused one's NaN fails the comparison.
static inline unsigned meet_children(const ng_bvh_node *node, const slab_ray *slabs, ng_lanes reach,
                                     ng_lanes *enter)
{
    *enter = ng_lanes_max(ng_lanes_max(ng_lanes_all(0), entering(node, slabs, 0)),
                          ng_lanes_max(entering(node, slabs, 1), entering(node, slabs, 2)));
    const ng_lanes leave = ng_lanes_min(ng_lanes_min(reach, leaving(node, slabs, 0)),
                                        ng_lanes_min(leaving(node, slabs, 1), leaving(node, slabs, 2)));
    return ng_lanes_mask(*enter <= leave);
}

/// Goes down by the nearest child each time, and pushes the others on the stack. False if it meets no leaf.
static inline bool descend(const ng_bvh *bvh, const slab_ray *slabs, ng_lanes reach, stack_entry *next,
                           stack_entry **top)
{
    while (!(next->child & NG_BVH_LEAF)) {
        const ng_bvh_node *node = &bvh->nodes[next->child];
        ng_lanes enter;
        unsigned met = meet_children(node, slabs, reach, &enter);
        if (met == 0)
            return false;
        *next = (stack_entry){node->children[ng_first_lane(met)], enter[ng_first_lane(met)]};
        while ((met &= met - 1) != 0) {
            const stack_entry other = {node->children[ng_first_lane(met)], enter[ng_first_lane(met)]};
            const bool is_nearer = other.enter < next->enter;
            *(*top)++ = is_nearer ? *next : other;
            *next = is_nearer ? other : *next;
        }
    }
    return true;
}

static inline void trace_rounded(const ng_bvh *bvh, ng_cull_ray rounded, float reach, ng_tree_tracer *trace,
                                 void *context)
{
    const slab_ray slabs[] = {slab_ray_of(&rounded, 0), slab_ray_of(&rounded, 1), slab_ray_of(&rounded, 2)};
    stack_entry stack[STACK_SIZE];
    stack[0] = (stack_entry){0, 0};
    for (stack_entry *top = stack + (bvh->nodes != NULL); top > stack;) {
        stack_entry next = *--top;
        if (next.enter <= reach && descend(bvh, slabs, ng_lanes_all(reach), &next, &top))
            reach = (float)ng_max(trace(context, next.child & ~NG_BVH_LEAF), 0);
    }
}

void ng_bvh_trace(const ng_bvh *bvh, ng_ray ray, double length, ng_tree_tracer *trace, void *context)
{
    trace_rounded(bvh, ng_cull_ray_from(ray), (float)length, trace, context);
}

void ng_bvh_trace_wide(const ng_bvh *bvh, ng_ray ray, double margin, ng_tree_tracer *trace, void *context)
{
    ng_cull_ray rounded = ng_cull_ray_from(ray);
    rounded.origin.low -= (float)margin;
    rounded.origin.high += (float)margin;
    trace_rounded(bvh, rounded, HUGE_VALF, trace, context);
}

static ng_dvec lane_corner(const ng_lanes faces[3], unsigned lane)
{
    return ng_dv(faces[0][lane], faces[1][lane], faces[2][lane]);
}

void ng_bvh_search(const ng_bvh *bvh, ng_tree_filter *accepts, ng_tree_visitor *visit, void *context)
{
    uint32_t stack[STACK_SIZE];
    stack[0] = 0;
    for (size_t count = bvh->nodes != NULL; count > 0;) {
        const ng_bvh_node *node = &bvh->nodes[stack[--count]];
        for (unsigned lane = 0; lane < NG_LANES; lane++) {
            const ng_bounds bounds = {lane_corner(node->boxes.faces[0], lane),
                                      lane_corner(node->boxes.faces[1], lane)};
            if (isnan(bounds.low.x) || !accepts(context, bounds))
                continue;
            if ((node->branches >> lane & 1) != 0)
                stack[count++] = node->children[lane];
            else
                visit(context, node->children[lane] & ~NG_BVH_LEAF);
        }
    }
}
