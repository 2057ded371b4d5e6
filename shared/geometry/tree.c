#include "shared/geometry/tree.h"

#include <assert.h>

// Siblings differ in height by at most MAX_LEAN, which bounds the depth of 2^32 leaves by MAX_DEPTH.
// Strict balance would force a few huge brushes deep down, among small ones.
#define MAX_LEAN 4
#define MAX_DEPTH 128

static ng_tree_node *node_at(const ng_tree *tree, ng_tree_ref ref)
{
    return &tree->nodes.items[ref];
}

static ng_tree_box box_from(ng_bounds bounds)
{
    ng_tree_box box;
    for (int i = 0; i < 3; i++) {
        const double margin = 1e-4 + 1e-6 * ng_max(fabs(bounds.low.axis[i]), fabs(bounds.high.axis[i]));
        box.low[i] = (float)(bounds.low.axis[i] - margin);
        box.high[i] = (float)(bounds.high.axis[i] + margin);
    }
    return box;
}

static ng_tree_box box_union(ng_tree_box a, ng_tree_box b)
{
    for (int i = 0; i < 3; i++) {
        a.low[i] = a.low[i] < b.low[i] ? a.low[i] : b.low[i];
        a.high[i] = a.high[i] > b.high[i] ? a.high[i] : b.high[i];
    }
    return a;
}

static double box_area(ng_tree_box box)
{
    const double x = box.high[0] - box.low[0];
    const double y = box.high[1] - box.low[1];
    const double z = box.high[2] - box.low[2];
    return x * y + y * z + z * x;
}

void ng_tree_free(ng_tree *tree)
{
    free(tree->nodes.items);
    *tree = (ng_tree){0};
}

static ng_tree_ref take_node(ng_tree *tree, ng_tree_node node)
{
    const ng_tree_ref reused = tree->first_free;
    if (reused != 0) {
        tree->first_free = node_at(tree, reused)->parent;
        *node_at(tree, reused) = node;
        return reused;
    }
    if (tree->nodes.count == 0)
        NG_PUSH(tree->nodes, (ng_tree_node){0});
    NG_PUSH(tree->nodes, node);
    return (ng_tree_ref)tree->nodes.count - 1;
}

static void give_back_node(ng_tree *tree, ng_tree_ref ref)
{
    node_at(tree, ref)->parent = tree->first_free;
    tree->first_free = ref;
}

static void replace_child(ng_tree *tree, ng_tree_ref parent, ng_tree_ref old, ng_tree_ref new)
{
    node_at(tree, new)->parent = parent;
    if (parent == 0)
        tree->root = new;
    else
        node_at(tree, parent)->child[node_at(tree, parent)->child[1] == old] = new;
}

static void refit(ng_tree *tree, ng_tree_ref ref)
{
    ng_tree_node *node = node_at(tree, ref);
    const ng_tree_node *a = node_at(tree, node->child[0]);
    const ng_tree_node *b = node_at(tree, node->child[1]);
    node->box = box_union(a->box, b->box);
    node->height = 1 + (a->height > b->height ? a->height : b->height);
}

/// Swaps a node's shorter child with its tallest grandchild, if it leans too far.
static void rebalance(ng_tree *tree, ng_tree_ref ref)
{
    const ng_tree_ref *child = node_at(tree, ref)->child;
    const int32_t lean = node_at(tree, child[1])->height - node_at(tree, child[0])->height;
    if (abs(lean) <= MAX_LEAN)
        return;
    const ng_tree_ref tall = child[lean > 0];
    const ng_tree_ref low = child[lean <= 0];
    const ng_tree_ref *below = node_at(tree, tall)->child;
    const ng_tree_ref tallest = below[node_at(tree, below[1])->height > node_at(tree, below[0])->height];
    replace_child(tree, ref, low, tallest);
    replace_child(tree, tall, tallest, low);
    refit(tree, tall);
}

static void repair_upwards(ng_tree *tree, ng_tree_ref ref)
{
    for (; ref != 0; ref = node_at(tree, ref)->parent) {
        rebalance(tree, ref);
        refit(tree, ref);
    }
}

/// The least surface area that putting `box` at or under this node could add.
static double cost_below(const ng_tree_node *node, ng_tree_box box)
{
    const double joined = box_area(box_union(node->box, box));
    return node->height == 0 ? joined : joined - box_area(node->box) + box_area(box);
}

static ng_tree_ref find_sibling(const ng_tree *tree, ng_tree_box box)
{
    ng_tree_ref ref = tree->root;
    while (node_at(tree, ref)->height > 0) {
        const ng_tree_node *node = node_at(tree, ref);
        const double first = cost_below(node_at(tree, node->child[0]), box);
        const double second = cost_below(node_at(tree, node->child[1]), box);
        if (node->height <= MAX_LEAN && box_area(node->box) < ng_min(first, second))
            break;
        ref = node->child[second < first];
    }
    return ref;
}

ng_tree_ref ng_tree_insert(ng_tree *tree, ng_bounds bounds, uint64_t item)
{
    const ng_tree_box box = box_from(bounds);
    const ng_tree_ref leaf = take_node(tree, (ng_tree_node){.box = box, .item = item});
    if (tree->root == 0) {
        tree->root = leaf;
        return leaf;
    }
    const ng_tree_ref sibling = find_sibling(tree, box);
    const ng_tree_ref pair = take_node(tree, (ng_tree_node){.child = {sibling, leaf}});
    replace_child(tree, node_at(tree, sibling)->parent, sibling, pair);
    node_at(tree, sibling)->parent = pair;
    node_at(tree, leaf)->parent = pair;
    repair_upwards(tree, pair);
    return leaf;
}

void ng_tree_remove(ng_tree *tree, ng_tree_ref leaf)
{
    const ng_tree_ref pair = node_at(tree, leaf)->parent;
    give_back_node(tree, leaf);
    if (pair == 0) {
        tree->root = 0;
        return;
    }
    const ng_tree_node removed = *node_at(tree, pair);
    replace_child(tree, removed.parent, pair, removed.child[removed.child[0] == leaf]);
    give_back_node(tree, pair);
    repair_upwards(tree, removed.parent);
}

static bool box_meets(const ng_tree_box *box, const ng_bounds *bounds)
{
    for (int i = 0; i < 3; i++)
        if (box->low[i] > bounds->high.axis[i] || box->high[i] < bounds->low.axis[i])
            return false;
    return true;
}

void ng_tree_overlap(const ng_tree *tree, ng_bounds bounds, ng_tree_visitor *visit, void *context)
{
    ng_tree_ref stack[MAX_DEPTH];
    stack[0] = tree->root;
    for (size_t count = tree->root != 0; count > 0;) {
        const ng_tree_node *node = node_at(tree, stack[--count]);
        if (!box_meets(&node->box, &bounds))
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

void ng_tree_search(const ng_tree *tree, ng_tree_judge *admits, ng_tree_visitor *visit, void *context)
{
    ng_tree_ref stack[MAX_DEPTH];
    stack[0] = tree->root;
    for (size_t count = tree->root != 0; count > 0;) {
        const ng_tree_node *node = node_at(tree, stack[--count]);
        const float *low = node->box.low;
        const float *high = node->box.high;
        if (!admits(context, (ng_bounds){ng_dv(low[0], low[1], low[2]), ng_dv(high[0], high[1], high[2])}))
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

typedef struct waiting_node {
    ng_tree_ref ref;
    double enter; // HUGE_VAL if the ray misses it
} waiting_node;

static waiting_node meet_node(const ng_tree *tree, ng_tree_ref ref, ng_dvec origin, ng_dvec inverse)
{
    const ng_tree_box *box = &node_at(tree, ref)->box;
    ng_interval inside = {0, HUGE_VAL};
    for (int i = 0; i < 3; i++) {
        const double low = (box->low[i] - origin.axis[i]) * inverse.axis[i];
        const double high = (box->high[i] - origin.axis[i]) * inverse.axis[i];
        inside.enter = ng_max(inside.enter, ng_min(low, high));
        inside.leave = ng_min(inside.leave, ng_max(low, high));
    }
    return (waiting_node){ref, inside.enter <= inside.leave ? inside.enter : HUGE_VAL};
}

void ng_tree_trace(const ng_tree *tree, ng_ray ray, double length, ng_tree_tracer *trace, void *context)
{
    if (tree->root == 0)
        return;
    ng_dvec inverse;
    for (int i = 0; i < 3; i++) // finite, so that a ray in a box's face makes no NaN
        inverse.axis[i] = fabs(ray.direction.axis[i]) > 1e-30 ? 1 / ray.direction.axis[i] : 1e30;
    waiting_node stack[MAX_DEPTH];
    stack[0] = meet_node(tree, tree->root, ray.origin, inverse);
    for (size_t count = 1; count > 0;) {
        const waiting_node next = stack[--count];
        if (next.enter > length)
            continue;
        const ng_tree_node *node = node_at(tree, next.ref);
        if (node->height == 0) {
            length = ng_max(trace(context, node->item), 0);
            continue;
        }
        const waiting_node a = meet_node(tree, node->child[0], ray.origin, inverse);
        const waiting_node b = meet_node(tree, node->child[1], ray.origin, inverse);
        assert(count + 2 <= MAX_DEPTH);
        stack[count++] = a.enter < b.enter ? b : a;
        stack[count++] = a.enter < b.enter ? a : b;
    }
}
