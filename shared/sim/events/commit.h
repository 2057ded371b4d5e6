// Commits an edit. Every lasting change to a prop goes through here.
#pragma once

#include "shared/sim/events/history.h"

/// Whether these are in order of id, of known kinds, within their limits, and have their data. Only the
/// data of a prop that is held may change.
bool ng_world_can_commit(const ng_world *world, ng_props props);

/// Writes the props, and updates their descendants, undo histories and selections to match. An undo or a redo
/// with no props skips its step.
void ng_world_commit(ng_world *world, uint32_t player, ng_edit_cause cause, ng_props props);
