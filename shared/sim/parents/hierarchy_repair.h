// For props that no player's edit has checked: those of a map's text, of a merge or of a revert. A parent is
// one of the list, in any order, or else one of the level's originals. New data goes in `blobs`.
#pragma once

#include "shared/sim/parents/attachment.h"

bool ng_has_children(ng_props props);

/// Detaches each child whose parent is missing, or that is in a cycle or past a limit.
void ng_detach_invalid(const ng_level *level, ng_blobs *blobs, ng_prop_list *props);

/// The same, and then every child stays where the list has it, wherever its parent is.
void ng_attach_in_place(const ng_level *level, ng_blobs *blobs, ng_prop_list *props);
