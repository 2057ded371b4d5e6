// Carries the work on one version of a map over to the next.
#pragma once

#include "server/store/batch.h"

#include <stdio.h>

typedef struct ng_carried {
    size_t kept;     // placed props, and edits to the map's entities
    size_t in_map;   // of those, how many the new map has already, as it would if it came from an export
    size_t outdated; // props of the new map that have been changed or deleted since that export
    size_t dropped;  // edits to entities that the new map has moved, turned or removed
    size_t followed; // placed props that a map editor has moved or reshaped in the new map
    size_t unmapped; // placed props that the new map lacks, though it has others
    size_t removed;  // exported props of the old map that the new one does not have in their places
} ng_carried;

/// `props` and `history` are of the map `from`, with the kinds of `to`; the props become those of the map
/// `to`. The host's serials move up by the number of its fixtures. `history` is NULL if nobody has edited.
ng_carried ng_carry_props(const ng_level *from, const ng_level *to, const ng_edits *history,
                          ng_prop_list *props);

/// `copy` is the file that has the world as it was.
void ng_carried_log(const ng_carried *carried, const char *map, const char *copy, FILE *log);
