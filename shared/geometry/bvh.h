// A bounding-volume tree for items that never change. It is built once, with four children to a node,
// and answers several times as fast as ng_tree. Its queries behave as ng_tree's do.
#pragma once

#include "shared/geometry/cull.h"
#include "shared/geometry/tree.h"

/// No path from the root has more nodes.
#define NG_BVH_MAX_DEPTH 64

/// Marks a child that is an item, not a node.
#define NG_BVH_LEAF 0x80000000U

typedef struct ng_bvh_node {
    ng_cull_quad boxes;
    uint32_t children[NG_LANES];
    unsigned branches;       // one bit for each child that is a node
    uint8_t marks[NG_LANES]; // for the tree's owner to describe each child by
} ng_bvh_node;

/// All zero is empty.
typedef struct ng_bvh {
    ng_bvh_node *nodes; // the root comes first, and each fills two cache lines
    void *allocation;
} ng_bvh;

typedef struct ng_bvh_entry {
    ng_cull_box box;
    uint32_t item; // less than NG_BVH_LEAF
} ng_bvh_entry;

typedef void ng_bvh_batch_visitor(void *context, const uint32_t *items, size_t count);

/// Reorders `entries`, and keeps no pointer to them. The nodes are in breadth-first order.
ng_bvh ng_bvh_build(ng_bvh_entry *entries, size_t count);
void ng_bvh_free(ng_bvh *bvh);

/// The most entries in a run.
#define NG_BVH_RUN 4

typedef struct ng_bvh_run {
    uint32_t first, end;
} ng_bvh_run;

typedef NG_ARRAY(ng_bvh_node) ng_bvh_nodes;

/// The nodes of a smaller tree, for the caller to free. Each of its items is a run of the reordered entries,
/// of which there must be some.
ng_bvh_nodes ng_bvh_build_runs(ng_bvh_entry *entries, size_t count);

static inline ng_bvh_run ng_bvh_run_of(uint32_t item)
{
    return (ng_bvh_run){item / NG_BVH_RUN, item / NG_BVH_RUN + item % NG_BVH_RUN + 1};
}

/// Where a node may start, less than a node's size into `memory`.
static inline ng_bvh_node *ng_bvh_align(void *memory)
{
    return (void *)((char *)memory + -(uintptr_t)memory % sizeof(ng_bvh_node));
}

/// Of these nodes, with room for `capacity` in all.
ng_bvh ng_bvh_copy(const ng_bvh_node *nodes, size_t count, size_t capacity);

void ng_bvh_overlap(const ng_bvh *bvh, ng_bounds bounds, ng_tree_visitor *visit, void *context);

/// The same, many at a time, so that the visitor can have them fetched from memory side by side.
void ng_bvh_overlap_batches(const ng_bvh *bvh, ng_bounds bounds, ng_bvh_batch_visitor *visit, void *context);

void ng_bvh_trace(const ng_bvh *bvh, ng_ray ray, double length, ng_tree_tracer *trace, void *context);

/// With no end to the ray, and as if each box were larger by `margin`.
void ng_bvh_trace_wide(const ng_bvh *bvh, ng_ray ray, double margin, ng_tree_tracer *trace, void *context);

void ng_bvh_search(const ng_bvh *bvh, ng_tree_filter *accepts, ng_tree_visitor *visit, void *context);
