#include "shared/geometry/dynamic_bvh.h"

#include <assert.h>

#define ROOT 0
#define NO_NODE UINT32_MAX
#define ALL_LANES ((1U << NG_LANES) - 1)

/// So few new items cannot make a subtree much worse, whatever its size.
#define FEW_ITEMS 12

typedef NG_ARRAY(ng_bvh_entry) entry_array;
typedef NG_ARRAY(uint32_t) node_array;

static ng_bvh_node *node_at(const ng_dynamic_bvh *tree, uint32_t index)
{
    return &tree->bvh.nodes[index];
}

static ng_bvh_subtree *subtree_at(const ng_dynamic_bvh *tree, uint32_t index)
{
    return &tree->subtrees.items[index];
}

void ng_dynamic_bvh_free(ng_dynamic_bvh *tree)
{
    ng_bvh_free(&tree->bvh);
    ng_free(tree->subtrees.items);
    ng_free(tree->leaves.items);
    *tree = (ng_dynamic_bvh){0};
}

static void reserve_nodes(ng_dynamic_bvh *tree, size_t count)
{
    if (count <= tree->subtrees.capacity)
        return;
    NG_RESERVE(tree->subtrees, count);
    ng_bvh old = tree->bvh;
    tree->bvh = ng_bvh_copy(old.nodes, tree->subtrees.count, tree->subtrees.capacity);
    ng_bvh_free(&old);
}

static void clear_node(ng_dynamic_bvh *tree, uint32_t index, uint32_t parent)
{
    *node_at(tree, index) = (ng_bvh_node){0};
    ng_cull_quad_clear(&node_at(tree, index)->boxes);
    *subtree_at(tree, index) = (ng_bvh_subtree){parent, .built_at = tree->insertions};
}

/// It is empty. The others may have moved in memory.
static uint32_t take_node(ng_dynamic_bvh *tree)
{
    uint32_t index = tree->first_free;
    if (index != ROOT) {
        tree->first_free = subtree_at(tree, index)->parent;
    } else {
        reserve_nodes(tree, tree->subtrees.count + 1);
        index = (uint32_t)tree->subtrees.count++;
    }
    clear_node(tree, index, NO_NODE);
    return index;
}

static void give_back_node(ng_dynamic_bvh *tree, uint32_t index)
{
    subtree_at(tree, index)->parent = tree->first_free;
    tree->first_free = index;
}

static ng_bvh_leaf *leaf_of(ng_dynamic_bvh *tree, uint32_t item)
{
    while (tree->leaves.count <= item)
        NG_PUSH(tree->leaves, (ng_bvh_leaf){0});
    return &tree->leaves.items[item];
}

static void set_child(ng_dynamic_bvh *tree, uint32_t index, unsigned lane, uint32_t child, ng_cull_box box)
{
    ng_bvh_node *node = node_at(tree, index);
    ng_cull_quad_set(&node->boxes, lane, box);
    node->children[lane] = child;
    if ((child & NG_BVH_LEAF) != 0) {
        node->branches &= ~(1U << lane);
        leaf_of(tree, child & ~NG_BVH_LEAF)->node = index;
    } else {
        node->branches |= 1U << lane;
        subtree_at(tree, child)->parent = index;
    }
}

/// An unused lane has the root for its child, which nothing else has.
static unsigned lane_of(const ng_bvh_node *node, uint32_t child)
{
    unsigned lane = 0;
    while (lane < NG_LANES - 1 && node->children[lane] != child)
        lane++;
    assert(node->children[lane] == child);
    return lane;
}

/// Works out a node's height, count and box from its children's.
static void refit(ng_dynamic_bvh *tree, uint32_t index)
{
    const ng_bvh_node *node = node_at(tree, index);
    ng_cull_box box = ng_cull_box_empty();
    uint32_t items = 0;
    uint32_t tallest = 0;
    for (unsigned lanes = ng_cull_quad_used(&node->boxes); lanes != 0; lanes &= lanes - 1) {
        const unsigned lane = ng_first_lane(lanes);
        const ng_bvh_subtree below = (node->branches >> lane & 1) != 0
                                         ? *subtree_at(tree, node->children[lane])
                                         : (ng_bvh_subtree){.items = 1};
        box = ng_cull_box_union(box, ng_cull_quad_get(&node->boxes, lane));
        items += below.items;
        tallest = below.height > tallest ? below.height : tallest;
    }
    ng_bvh_subtree *subtree = subtree_at(tree, index);
    subtree->items = items;
    subtree->height = tallest + 1;
    if (index != ROOT) {
        ng_bvh_node *parent = node_at(tree, subtree->parent);
        ng_cull_quad_set(&parent->boxes, lane_of(parent, index), box);
    }
}

/// Fills the empty node `top` with a copy of `from`, which must not be empty.
static void copy_into(ng_dynamic_bvh *tree, uint32_t top, const ng_bvh *from)
{
    node_array copies = {0}; // in step with the nodes of `from`, which are in breadth-first order
    NG_PUSH(copies, top);
    for (size_t i = 0; i < copies.count; i++) {
        const ng_bvh_node *source = &from->nodes[i];
        for (unsigned lanes = ng_cull_quad_used(&source->boxes); lanes != 0; lanes &= lanes - 1) {
            const unsigned lane = ng_first_lane(lanes);
            uint32_t child = source->children[lane];
            if ((child & NG_BVH_LEAF) == 0) {
                assert(child == copies.count);
                child = take_node(tree);
                NG_PUSH(copies, child);
            }
            set_child(tree, copies.items[i], lane, child, ng_cull_quad_get(&source->boxes, lane));
        }
    }
    for (size_t i = copies.count; i-- > 0;)
        refit(tree, copies.items[i]);
    ng_free(copies.items);
}

ng_dynamic_bvh ng_dynamic_bvh_from(const ng_bvh *bvh)
{
    ng_dynamic_bvh tree = {0};
    if (bvh->nodes != NULL)
        copy_into(&tree, take_node(&tree), bvh);
    return tree;
}

/// Empties the node, frees those below it, and returns their items.
static entry_array take_items(ng_dynamic_bvh *tree, uint32_t top)
{
    entry_array entries = {0};
    node_array nodes = {0};
    NG_PUSH(nodes, top);
    for (size_t i = 0; i < nodes.count; i++) {
        const ng_bvh_node *node = node_at(tree, nodes.items[i]);
        for (unsigned lanes = ng_cull_quad_used(&node->boxes); lanes != 0; lanes &= lanes - 1) {
            const unsigned lane = ng_first_lane(lanes);
            if ((node->branches >> lane & 1) != 0)
                NG_PUSH(nodes, node->children[lane]);
            else
                NG_PUSH(entries, (ng_bvh_entry){ng_cull_quad_get(&node->boxes, lane),
                                                node->children[lane] & ~NG_BVH_LEAF});
        }
    }
    while (nodes.count > 1)
        give_back_node(tree, nodes.items[--nodes.count]);
    ng_free(nodes.items);
    clear_node(tree, top, subtree_at(tree, top)->parent);
    return entries;
}

static void rebuild(ng_dynamic_bvh *tree, uint32_t top)
{
    const entry_array entries = take_items(tree, top);
    ng_bvh built = ng_bvh_build(entries.items, entries.count);
    copy_into(tree, top, &built);
    ng_bvh_free(&built);
    ng_free(entries.items);
    for (uint32_t at = subtree_at(tree, top)->parent; at != NO_NODE; at = subtree_at(tree, at)->parent)
        refit(tree, at);
}

typedef struct sibling_choice {
    unsigned lane;
    float area;   // of that child
    float growth; // what it would gain by holding the box too
    float cost;
} sibling_choice;

/// The child at or under which the box would add the least surface. The node must have one.
static sibling_choice best_child(const ng_bvh_node *node, ng_cull_box box)
{
    sibling_choice best = {.cost = HUGE_VALF};
    for (unsigned lanes = ng_cull_quad_used(&node->boxes); lanes != 0; lanes &= lanes - 1) {
        const unsigned lane = ng_first_lane(lanes);
        const ng_cull_box own = ng_cull_quad_get(&node->boxes, lane);
        const float area = ng_cull_box_area(own);
        const float growth = ng_cull_box_area(ng_cull_box_union(own, box)) - area;
        const float cost = growth + ((node->branches >> lane & 1) != 0 ? 0 : area);
        if (cost < best.cost || (cost == best.cost && area < best.area))
            best = (sibling_choice){lane, area, growth, cost};
    }
    return best;
}

/// Puts a new node between this one and one of its children.
static uint32_t push_down(ng_dynamic_bvh *tree, uint32_t index, unsigned lane)
{
    const uint32_t added = take_node(tree);
    const ng_bvh_node *node = node_at(tree, index);
    const ng_cull_box box = ng_cull_quad_get(&node->boxes, lane);
    set_child(tree, added, 0, node->children[lane], box);
    set_child(tree, index, lane, added, box);
    return added;
}

/// Returns a node that has a free lane for the box.
static uint32_t make_room(ng_dynamic_bvh *tree, ng_cull_box box)
{
    for (uint32_t at = ROOT;;) {
        const ng_bvh_node *node = node_at(tree, at);
        const bool is_full = ng_cull_quad_used(&node->boxes) == ALL_LANES;
        if (!is_full && node->branches == 0)
            return at;
        const sibling_choice best = best_child(node, box);
        const bool is_branch = (node->branches >> best.lane & 1) != 0;
        if (!is_full && (!is_branch || best.growth > 0))
            return at;
        if (!is_branch || best.growth > best.area) // it would enlarge every node on the way down
            return push_down(tree, at, best.lane);
        at = node->children[best.lane];
    }
}

void ng_dynamic_bvh_insert(ng_dynamic_bvh *tree, ng_bounds bounds, uint32_t item)
{
    if (tree->bvh.nodes == NULL)
        take_node(tree);
    const ng_cull_box box = ng_cull_box_from(bounds);
    const uint32_t home = make_room(tree, box);
    set_child(tree, home, lane_of(node_at(tree, home), ROOT), item | NG_BVH_LEAF, box);
    leaf_of(tree, item)->inserted_at = ++tree->insertions;
    uint32_t degraded = NO_NODE; // the highest
    for (uint32_t at = home; at != NO_NODE; at = subtree_at(tree, at)->parent) {
        refit(tree, at);
        ng_bvh_subtree *subtree = subtree_at(tree, at);
        degraded = ++subtree->inserted > subtree->items / 2 + FEW_ITEMS ? at : degraded;
    }
    if (degraded != NO_NODE)
        rebuild(tree, degraded);
    if (subtree_at(tree, ROOT)->height > NG_BVH_MAX_DEPTH)
        rebuild(tree, ROOT);
}

/// Gives a node's place to its only child, and returns the node that is now above that.
static uint32_t pull_up(ng_dynamic_bvh *tree, uint32_t index)
{
    const ng_bvh_node *node = node_at(tree, index);
    const unsigned lane = ng_first_lane(ng_cull_quad_used(&node->boxes));
    const uint32_t parent = subtree_at(tree, index)->parent;
    set_child(tree, parent, lane_of(node_at(tree, parent), index), node->children[lane],
              ng_cull_quad_get(&node->boxes, lane));
    give_back_node(tree, index);
    return parent;
}

void ng_dynamic_bvh_remove(ng_dynamic_bvh *tree, uint32_t item)
{
    const ng_bvh_leaf leaf = tree->leaves.items[item];
    ng_bvh_node *node = node_at(tree, leaf.node);
    const unsigned lane = lane_of(node, item | NG_BVH_LEAF);
    ng_cull_quad_set(&node->boxes, lane, (ng_cull_box){ng_lanes_all(NAN), ng_lanes_all(NAN)});
    node->children[lane] = ROOT;
    const bool is_needed = leaf.node == ROOT || __builtin_popcount(ng_cull_quad_used(&node->boxes)) > 1;
    for (uint32_t at = is_needed ? leaf.node : pull_up(tree, leaf.node); at != NO_NODE;
         at = subtree_at(tree, at)->parent) {
        refit(tree, at);
        subtree_at(tree, at)->inserted -= leaf.inserted_at > subtree_at(tree, at)->built_at;
    }
}
