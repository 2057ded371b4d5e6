// What an edit needs, to keep the hierarchy whole. The edit's props are in order of id.
#pragma once

#include "shared/sim/parents/hierarchy.h"

/// Whether any of the props is a parent or a child, before the edit or after it.
bool ng_edit_touches_hierarchy(const ng_world *world, ng_props props);

/// For a new edit. A child that it moves keeps that place relative to its parent from then on, and the
/// children that it would leave without one are detached, and added. `blobs` has the data of `props`, and
/// gets the new. False if that is too large.
bool ng_edit_update_attachments(const ng_world *world, ng_prop_list *props, ng_blobs *blobs);

/// Why the hierarchy that the edit leaves is not allowed, if it is not.
ng_refusal ng_edit_check_hierarchy(const ng_world *world, ng_props props);

/// A player who holds a descendant that the edit would move, or a parent that would gain or lose a child; or
/// 0.
uint32_t ng_edit_hierarchy_holder(const ng_world *world, ng_props props);
