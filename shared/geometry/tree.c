#include "shared/geometry/tree.h"

#include "shared/geometry/cull.h"

#include <assert.h>

// Siblings differ in height by at most MAX_IMBALANCE, which bounds the depth of 2^32 leaves by MAX_DEPTH.
// Strict balance would force a few huge brushes deep down, among small ones.
#define MAX_IMBALANCE 4
#define MAX_DEPTH 128

static ng_tree_node *tree_node_at(const ng_tree *tree, ng_tree_ref ref)
{
    return &tree->nodes.items[ref];
}

static inline ng_cull_box box_of(const ng_tree_node *node)
{
    const float *low = node->box.low;
    const float *high = node->box.high;
    return (ng_cull_box){{low[0], low[1], low[2], 0}, {high[0], high[1], high[2], 0}};
}

static inline ng_tree_box packed(ng_cull_box box)
{
    return (ng_tree_box){{box.low[0], box.low[1], box.low[2]}, {box.high[0], box.high[1], box.high[2]}};
}

void ng_tree_free(ng_tree *tree)
{
    ng_free(tree->nodes.items);
    *tree = (ng_tree){0};
}

static ng_tree_ref take_tree_node(ng_tree *tree, ng_tree_node node)
{
    const ng_tree_ref reused = tree->first_free;
    if (reused != 0) {
        tree->first_free = tree_node_at(tree, reused)->parent;
        *tree_node_at(tree, reused) = node;
        return reused;
    }
    if (tree->nodes.count == 0)
        NG_PUSH(tree->nodes, (ng_tree_node){0});
    NG_PUSH(tree->nodes, node);
    return (ng_tree_ref)tree->nodes.count - 1;
}

static void give_back_tree_node(ng_tree *tree, ng_tree_ref ref)
{
    tree_node_at(tree, ref)->parent = tree->first_free;
    tree->first_free = ref;
}

static void replace_child(ng_tree *tree, ng_tree_ref parent, ng_tree_ref old, ng_tree_ref new)
{
    tree_node_at(tree, new)->parent = parent;
    if (parent == 0)
        tree->root = new;
    else
        tree_node_at(tree, parent)->child[tree_node_at(tree, parent)->child[1] == old] = new;
}

static void refit_tree(ng_tree *tree, ng_tree_ref ref)
{
    ng_tree_node *node = tree_node_at(tree, ref);
    const ng_tree_node *a = tree_node_at(tree, node->child[0]);
    const ng_tree_node *b = tree_node_at(tree, node->child[1]);
    node->box = packed(ng_cull_box_union(box_of(a), box_of(b)));
    node->height = 1 + (a->height > b->height ? a->height : b->height);
}

/// Swaps a node's shorter child with its tallest grandchild, if its children's heights differ too much.
static void rebalance(ng_tree *tree, ng_tree_ref ref)
{
    const ng_tree_ref *child = tree_node_at(tree, ref)->child;
    const int32_t imbalance = tree_node_at(tree, child[1])->height - tree_node_at(tree, child[0])->height;
    if (abs(imbalance) <= MAX_IMBALANCE)
        return;
    const ng_tree_ref tall = child[imbalance > 0];
    const ng_tree_ref low = child[imbalance <= 0];
    const ng_tree_ref *below = tree_node_at(tree, tall)->child;
    const ng_tree_ref tallest =
        below[tree_node_at(tree, below[1])->height > tree_node_at(tree, below[0])->height];
    replace_child(tree, ref, low, tallest);
    replace_child(tree, tall, tallest, low);
    refit_tree(tree, tall);
}

static void repair_upwards(ng_tree *tree, ng_tree_ref ref)
{
    for (; ref != 0; ref = tree_node_at(tree, ref)->parent) {
        rebalance(tree, ref);
        refit_tree(tree, ref);
    }
}

static inline float area_of(const ng_tree_node *node)
{
    return ng_cull_box_area(box_of(node));
}

/// The least surface area that putting `box` at or under this node could add.
static inline float cost_below(const ng_tree_node *node, ng_cull_box box)
{
    const float joined = ng_cull_box_area(ng_cull_box_union(box_of(node), box));
    return node->height == 0 ? joined : joined - area_of(node) + ng_cull_box_area(box);
}

static ng_tree_ref find_sibling(const ng_tree *tree, ng_cull_box box)
{
    ng_tree_ref ref = tree->root;
    while (tree_node_at(tree, ref)->height > 0) {
        const ng_tree_node *node = tree_node_at(tree, ref);
        const ng_tree_node *a = tree_node_at(tree, node->child[0]);
        const ng_tree_node *b = tree_node_at(tree, node->child[1]);
        const float first = cost_below(a, box);
        const float second = cost_below(b, box);
        if (node->height <= MAX_IMBALANCE && area_of(node) < ng_min(first, second))
            break;
        // Often both hold the box already. Always taking the first would make it grow over the second.
        ref = node->child[second == first ? area_of(b) < area_of(a) : second < first];
    }
    return ref;
}

ng_tree_ref ng_tree_insert(ng_tree *tree, ng_bounds bounds, uint64_t item)
{
    const ng_cull_box box = ng_cull_box_from(bounds);
    const ng_tree_ref leaf = take_tree_node(tree, (ng_tree_node){.box = packed(box), .item = item});
    if (tree->root == 0) {
        tree->root = leaf;
        return leaf;
    }
    const ng_tree_ref sibling = find_sibling(tree, box);
    const ng_tree_ref pair = take_tree_node(tree, (ng_tree_node){.child = {sibling, leaf}});
    replace_child(tree, tree_node_at(tree, sibling)->parent, sibling, pair);
    tree_node_at(tree, sibling)->parent = pair;
    tree_node_at(tree, leaf)->parent = pair;
    repair_upwards(tree, pair);
    return leaf;
}

void ng_tree_remove(ng_tree *tree, ng_tree_ref leaf)
{
    const ng_tree_ref pair = tree_node_at(tree, leaf)->parent;
    give_back_tree_node(tree, leaf);
    if (pair == 0) {
        tree->root = 0;
        return;
    }
    const ng_tree_node removed = *tree_node_at(tree, pair);
    replace_child(tree, removed.parent, pair, removed.child[removed.child[0] == leaf]);
    give_back_tree_node(tree, pair);
    repair_upwards(tree, removed.parent);
}

void ng_tree_overlap(const ng_tree *tree, ng_bounds bounds, ng_tree_visitor *visit, void *context)
{
    const ng_cull_box box = ng_cull_box_from(bounds);
    ng_tree_ref stack[MAX_DEPTH];
    stack[0] = tree->root;
    for (size_t count = tree->root != 0 && ng_cull_boxes_meet(box_of(tree_node_at(tree, tree->root)), box);
         count > 0;) {
        const ng_tree_node *node = tree_node_at(tree, stack[--count]);
        if (node->height == 0) {
            visit(context, node->item);
            continue;
        }
        // Testing both children here, with no branch, lets their cache misses overlap.
        assert(count + 2 <= MAX_DEPTH);
        for (int i = 0; i < 2; i++) {
            stack[count] = node->child[i];
            count += ng_cull_boxes_meet(box_of(tree_node_at(tree, node->child[i])), box);
        }
    }
}

void ng_tree_search(const ng_tree *tree, ng_tree_filter *accepts, ng_tree_visitor *visit, void *context)
{
    ng_tree_ref stack[MAX_DEPTH];
    stack[0] = tree->root;
    for (size_t count = tree->root != 0; count > 0;) {
        const ng_tree_node *node = tree_node_at(tree, stack[--count]);
        const float *low = node->box.low;
        const float *high = node->box.high;
        if (!accepts(context, (ng_bounds){ng_dv(low[0], low[1], low[2]), ng_dv(high[0], high[1], high[2])}))
            continue;
        if (node->height == 0) {
            visit(context, node->item);
            continue;
        }
        assert(count + 2 <= MAX_DEPTH);
        stack[count++] = node->child[0];
        stack[count++] = node->child[1];
    }
}

typedef struct tree_stack_entry {
    ng_tree_ref ref;
    float enter; // HUGE_VALF if the ray misses it
} tree_stack_entry;

static inline tree_stack_entry meet_node(const ng_tree *tree, ng_tree_ref ref, const ng_cull_ray *ray)
{
    return (tree_stack_entry){ref, ng_cull_ray_enters(ray, box_of(tree_node_at(tree, ref)))};
}

void ng_tree_trace(const ng_tree *tree, ng_ray ray, double length, ng_tree_tracer *trace, void *context)
{
    if (tree->root == 0)
        return;
    const ng_cull_ray rounded = ng_cull_ray_from(ray);
    tree_stack_entry stack[MAX_DEPTH];
    stack[0] = meet_node(tree, tree->root, &rounded);
    for (size_t count = 1; count > 0;) {
        const tree_stack_entry next = stack[--count];
        if (next.enter > length)
            continue;
        const ng_tree_node *node = tree_node_at(tree, next.ref);
        if (node->height == 0) {
            length = ng_max(trace(context, node->item), 0);
            continue;
        }
        const tree_stack_entry a = meet_node(tree, node->child[0], &rounded);
        const tree_stack_entry b = meet_node(tree, node->child[1], &rounded);
        assert(count + 2 <= MAX_DEPTH);
        stack[count++] = a.enter < b.enter ? b : a;
        stack[count++] = a.enter < b.enter ? a : b;
    }
}
