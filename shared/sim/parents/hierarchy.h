// The parents and children of a world. No player's edit makes a cycle or leaves a child without its parent.
// The host's may, between the props of one restore, so nothing here depends on that.
#pragma once

#include "shared/sim/parents/attachment.h"
#include "shared/sim/world/world.h"

/// The most that a prop may have above it.
#define NG_MOST_ANCESTORS 256

/// NULL if the prop is not attached.
const ng_prop *ng_world_parent(const ng_world *world, const ng_prop *child);

/// As ng_child_index_subtree().
static inline ng_ids ng_world_subtree(const ng_world *world, const ng_id *root)
{
    return ng_child_index_subtree(&world->children, root);
}

/// Another player who holds that prop or one of its descendants; or 0.
uint32_t ng_subtree_holder(const ng_world *world, uint32_t player, ng_id root);

/// The prop as it would be if its ancestor were as given.
ng_prop ng_world_follow_ancestor(const ng_world *world, const ng_prop *ancestor, const ng_prop *prop);

typedef NG_ARRAY(ng_change) ng_changes;

/// After an edit: puts the props that it changed, and their descendants, where their parents have them.
/// Appends those that this moves.
void ng_world_update_children(ng_world *world, const ng_undo_step *edit, ng_changes *moved);
