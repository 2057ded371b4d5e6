// The children of each parent, which need not exist.
#pragma once

#include "shared/base/table.h"
#include "shared/sim/world/prop_fields.h"

/// All zero is empty.
typedef struct ng_child_index {
    ng_table by_parent;
    uint64_t changes;
} ng_child_index;

void ng_child_index_free(ng_child_index *index);

/// Either parent may be unset.
void ng_child_index_move(ng_child_index *index, ng_id child, ng_id from, ng_id to);

/// In no particular order. They last until the index changes.
ng_ids ng_child_index_children(const ng_child_index *index, ng_id parent);

/// Appends the descendants of `root`, parents first, but for those that are in `skipped` or below one that
/// is. That list is in order of id and has `root`, so a cycle ends there. Returns the number of generations.
uint32_t ng_child_index_descend(const ng_child_index *index, ng_id root, ng_ids skipped, ng_id_array *found);

/// `*root` and its descendants, in order of id. The list is `root` itself if it has none, and otherwise lasts
/// until the index changes.
ng_ids ng_child_index_subtree(const ng_child_index *index, const ng_id *root);
