// From the top down. A node's entries are split in two, and the larger part again until there are four;
// each split is the one, between bins along an axis, that leaves the least surface for rays to meet.
#include "shared/geometry/bvh.h"

#include <string.h>

#define BINS 16

/// Deeper than this, entries are split by count, which bounds the depth whatever their places.
#define DEEPEST_BY_AREA (NG_BVH_MAX_DEPTH - 32)

typedef struct group {
    ng_bvh_entry *entries;
    size_t count;
    ng_cull_box box;
    int depth;
} group;

typedef struct bin {
    ng_cull_box box;
    size_t count;
} bin;

/// Which bin a box's centre is in, on each axis.
typedef struct binning {
    ng_lanes start, scale;
    int count;
} binning;

typedef struct bin_split {
    int axis, first_bin_beyond;
    float cost;
} bin_split;

static group group_of(ng_bvh_entry *entries, size_t count, int depth)
{
    ng_cull_box box = ng_cull_box_empty();
    for (size_t i = 0; i < count; i++)
        box = ng_cull_box_union(box, entries[i].box);
    return (group){entries, count, box, depth};
}

static binning binning_of(const group *g)
{
    ng_cull_box centres = ng_cull_box_empty();
    for (size_t i = 0; i < g->count; i++) {
        const ng_lanes doubled = g->entries[i].box.low + g->entries[i].box.high;
        centres = ng_cull_box_union(centres, (ng_cull_box){doubled, doubled});
    }
    const int count = g->count < BINS ? (int)g->count : BINS;
    return (binning){centres.low, ((float)count - 0.01F) / (centres.high - centres.low + 1e-3F), count};
}

static ng_lane_flags bins_of(const binning *b, ng_cull_box box)
{
    return __builtin_convertvector((box.low + box.high - b->start) * b->scale, ng_lane_flags);
}

static bin joined(bin a, bin b)
{
    return (bin){ng_cull_box_union(a.box, b.box), a.count + b.count};
}

static float cost_of(bin b)
{
    return b.count > 0 ? ng_cull_box_area(b.box) * (float)b.count : HUGE_VALF;
}

static void improve_cut(bin_split *best, int axis, const bin *bins, int count)
{
    float costs_beyond[BINS];
    bin beyond = {ng_cull_box_empty(), 0};
    for (int i = count - 1; i > 0; i--) {
        beyond = joined(beyond, bins[i]);
        costs_beyond[i] = cost_of(beyond);
    }
    bin before = {ng_cull_box_empty(), 0};
    for (int i = 1; i < count; i++) {
        before = joined(before, bins[i - 1]);
        const float cost = cost_of(before) + costs_beyond[i];
        if (cost < best->cost)
            *best = (bin_split){axis, i, cost};
    }
}

static bin_split best_cut(const group *g, const binning *b)
{
    bin bins[3][BINS];
    for (int axis = 0; axis < 3; axis++)
        for (int i = 0; i < b->count; i++)
            bins[axis][i] = (bin){ng_cull_box_empty(), 0};
    for (const ng_bvh_entry *entry = g->entries; entry < g->entries + g->count; entry++) {
        const ng_lane_flags index = bins_of(b, entry->box);
        for (int axis = 0; axis < 3; axis++)
            bins[axis][index[axis]] = joined(bins[axis][index[axis]], (bin){entry->box, 1});
    }
    bin_split best = {.cost = HUGE_VALF};
    for (int axis = 0; axis < 3; axis++)
        improve_cut(&best, axis, bins[axis], b->count);
    return best;
}

/// Moves the entries before the best cut to the front and counts them; 0 if no cut parts them.
static size_t partition(const group *g)
{
    const binning b = binning_of(g);
    const bin_split best = best_cut(g, &b);
    size_t before = 0;
    for (size_t i = 0; i < g->count; i++) {
        const ng_bvh_entry entry = g->entries[i];
        g->entries[i] = g->entries[before];
        g->entries[before] = entry;
        before += bins_of(&b, entry.box)[best.axis] < best.first_bin_beyond;
    }
    return before;
}

/// Leaves one part in `g`, and returns the other.
static group split(group *g, bool by_area)
{
    const size_t parted = by_area ? partition(g) : 0;
    const size_t kept = parted > 0 ? parted : g->count / 2;
    const group rest = group_of(g->entries + kept, g->count - kept, g->depth);
    *g = group_of(g->entries, kept, g->depth);
    return rest;
}

/// NULL if each fits in a leaf.
static group *largest_divisible(group *parts, size_t count, size_t leaf_size)
{
    group *largest = NULL;
    for (group *part = parts; part < parts + count; part++)
        if (part->count > leaf_size &&
            (largest == NULL || ng_cull_box_area(part->box) > ng_cull_box_area(largest->box)))
            largest = part;
    return largest;
}

static size_t divide(group whole, size_t leaf_size, group parts[NG_LANES])
{
    const bool by_area = whole.count > NG_LANES && whole.depth < DEEPEST_BY_AREA;
    size_t count = 1;
    parts[0] = whole;
    parts[0].depth++;
    for (group *next = NULL; count < NG_LANES && (next = largest_divisible(parts, count, leaf_size)) != NULL;
         count++)
        parts[count] = split(next, by_area);
    return count;
}

typedef struct tree_builder {
    const ng_bvh_entry *entries;
    size_t leaf_size;      // with 1, a leaf is its entry's item, and otherwise a run
    NG_ARRAY(group) queue; // the groups that need nodes, each at the index that its node will have
} tree_builder;

static uint32_t leaf_item(const tree_builder *b, const group *leaf)
{
    return b->leaf_size == 1
               ? leaf->entries->item
               : (uint32_t)((size_t)(leaf->entries - b->entries) * NG_BVH_RUN + leaf->count - 1);
}

static ng_bvh_node make_node(tree_builder *b, group whole)
{
    group parts[NG_LANES];
    const size_t count = divide(whole, b->leaf_size, parts);
    ng_bvh_node node = {0};
    ng_cull_quad_clear(&node.boxes);
    for (size_t i = 0; i < count; i++) {
        ng_cull_quad_set(&node.boxes, i, parts[i].box);
        node.children[i] = leaf_item(b, &parts[i]) | NG_BVH_LEAF;
        if (parts[i].count > b->leaf_size) {
            node.children[i] = (uint32_t)b->queue.count;
            node.branches |= 1U << i;
            NG_PUSH(b->queue, parts[i]);
        }
    }
    return node;
}

static ng_bvh_nodes make_nodes(ng_bvh_entry *entries, size_t count, size_t leaf_size)
{
    ng_bvh_nodes nodes = {0};
    tree_builder b = {entries, .leaf_size = leaf_size};
    NG_PUSH(b.queue, group_of(entries, count, 0));
    do
        NG_PUSH(nodes, make_node(&b, b.queue.items[nodes.count]));
    while (nodes.count < b.queue.count);
    ng_free(b.queue.items);
    return nodes;
}

ng_bvh ng_bvh_copy(const ng_bvh_node *nodes, size_t count, size_t capacity)
{
    void *allocation = ng_alloc(capacity + 1, sizeof(*nodes));
    ng_bvh_node *start = ng_bvh_align(allocation);
    return (ng_bvh){count > 0 ? memcpy(start, nodes, count * sizeof(*nodes)) : start, allocation};
}

ng_bvh ng_bvh_build(ng_bvh_entry *entries, size_t count)
{
    if (count == 0)
        return (ng_bvh){0};
    const ng_bvh_nodes nodes = make_nodes(entries, count, 1);
    const ng_bvh bvh = ng_bvh_copy(nodes.items, nodes.count, nodes.count);
    ng_free(nodes.items);
    return bvh;
}

ng_bvh_nodes ng_bvh_build_runs(ng_bvh_entry *entries, size_t count)
{
    return make_nodes(entries, count, NG_BVH_RUN);
}

void ng_bvh_free(ng_bvh *bvh)
{
    ng_free(bvh->allocation);
    *bvh = (ng_bvh){0};
}
