// A bounding-volume tree that stays balanced as items come and go.
//
// A query visits every item whose bounds it meets and perhaps a few close by, in an order that
// depends on the tree's history. Callers make their results independent of that order.
#pragma once

#include "shared/base/memory.h"
#include "shared/geometry/shapes.h"

/// A node's index; 0 is none.
typedef uint32_t ng_tree_ref;

/// Rounded outwards from the exact bounds, at half their size in memory.
typedef struct ng_tree_box {
    float low[3], high[3];
} ng_tree_box;

typedef struct ng_tree_node {
    ng_tree_box box;
    ng_tree_ref parent; // or the next free node
    int32_t height;     // 0 in a leaf
    union {
        ng_tree_ref child[2];
        uint64_t item;
    };
} ng_tree_node;

/// All zero is empty.
typedef struct ng_tree {
    NG_ARRAY(ng_tree_node) nodes;
    ng_tree_ref root, first_free;
} ng_tree;

typedef void ng_tree_visitor(void *context, uint64_t item);

typedef bool ng_tree_filter(void *context, ng_bounds bounds);

/// Returns how much of the ray is still of interest.
typedef double ng_tree_tracer(void *context, uint64_t item);

void ng_tree_free(ng_tree *tree);
ng_tree_ref ng_tree_insert(ng_tree *tree, ng_bounds bounds, uint64_t item);
void ng_tree_remove(ng_tree *tree, ng_tree_ref leaf);
void ng_tree_overlap(const ng_tree *tree, ng_bounds bounds, ng_tree_visitor *visit, void *context);

/// Goes only into the boxes that `accepts` accepts; both functions get `context`.
void ng_tree_search(const ng_tree *tree, ng_tree_filter *accepts, ng_tree_visitor *visit, void *context);
void ng_tree_trace(const ng_tree *tree, ng_ray ray, double length, ng_tree_tracer *trace, void *context);
