// Carries the work on one version of a map over to the next.
#pragma once

#include "server/store/batch.h"

typedef struct ng_carried {
    size_t kept;     // placed props, and edits to the map's entities
    size_t in_map;   // of those, how many the new map has already, as it would if it came from an export
    size_t outdated; // props of the new map that have been changed or deleted since that export
    size_t dropped;  // edits to entities that the new map has moved, turned or removed
} ng_carried;

/// `props` and `history` are of the map `from`, with the kinds of `to`; the props become those of the map
/// `to`. The host's serials move up by the number of its fixtures.
ng_carried ng_carry_props(const ng_level *from, const ng_level *to, const ng_edits *history,
                          ng_prop_list *props);
