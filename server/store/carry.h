// Carries the work on one version of a map over to the next.
#pragma once

#include "server/store/contents.h"

typedef struct ng_carried {
    size_t kept;    // placed props, and edits to the map's entities
    size_t in_map;  // of those, how many the new map has already, as it would if it came from an export
    size_t dropped; // edits to entities that the new map has moved or removed
} ng_carried;

/// `props` are of the map `from`, with the kinds of `to`; they become those of the map `to`. The host's
/// serials move up by the number of its fixtures. An entity is known by its class and where it stands.
ng_carried ng_carry_props(const ng_level *from, const ng_level *to, ng_prop_list *props);
