// An ng_bvh whose items come and go. It is searched by the same functions, and about as fast.
//
// A new item takes a free lane, or shares a new node with the child that it fits best. Such a tree gets worse
// than one that is built from the top down, so a subtree is built again once most of its items are new to it.
// An item that has gone no longer counts as new, so changing the same few over and over rebuilds nothing.
#pragma once

#include "shared/geometry/bvh.h"

/// What queries do not need of a node.
typedef struct ng_bvh_subtree {
    uint32_t parent;   // or the next free node
    uint32_t height;   // 1 if it has only leaves
    uint32_t items;    // at any depth
    uint32_t inserted; // those of them that have come since it was built
    uint64_t built_at;
} ng_bvh_subtree;

typedef struct ng_bvh_leaf {
    uint32_t node;
    uint64_t inserted_at;
} ng_bvh_leaf;

/// All zero is empty. Items are indices into an array of the caller's, since each one up to the largest takes
/// memory here.
typedef struct ng_dynamic_bvh {
    ng_bvh bvh;
    NG_ARRAY(ng_bvh_subtree) subtrees; // by node; `bvh` has the same capacity
    NG_ARRAY(ng_bvh_leaf) leaves;      // by item
    uint32_t first_free;               // 0 for none, since the root is never free
    uint64_t insertions;               // the clock of `built_at` and `inserted_at`
} ng_dynamic_bvh;

ng_dynamic_bvh ng_dynamic_bvh_from(const ng_bvh *bvh);
void ng_dynamic_bvh_free(ng_dynamic_bvh *tree);

/// The item must not be in the tree.
void ng_dynamic_bvh_insert(ng_dynamic_bvh *tree, ng_bounds bounds, uint32_t item);

/// The item must be in it.
void ng_dynamic_bvh_remove(ng_dynamic_bvh *tree, uint32_t item);
