// Tells from its contents whether a map file is an export of another.
#pragma once

#include "shared/map/parse/mapfile.h"
#include "shared/sim/world/world.h"

/// Whether `file` differs from `source` only as an export can: by props and entities that carry netgizmo's
/// keys or are as `world` has placed them, by point entities that are moved, turned or missing, and by the
/// brushes, keys, outputs and classes that `world` or its undo steps have. With no `world`, any key may have
/// been set, and any brush edited.
bool ng_map_is_export_of(const ng_map *file, const ng_map *source, const ng_world *world);

/// Whether `map` has an entity with netgizmo's keys that `other` has not.
bool ng_map_has_new_props(const ng_map *map, const ng_map *other);

/// Whether most of the brushes and patches of `file`, its props apart, are in `source` too, or in `world`,
/// which may be NULL.
bool ng_map_shares_most_solids(const ng_map *file, const ng_map *source, const ng_world *world);
