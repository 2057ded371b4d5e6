// Props against the brushes that a new map has and the old one had not.
#pragma once

#include "server/merge/entries.h"
#include "shared/sim/world/world.h"

/// Whether the prop's own brushes are now plain ones of the map, as when a map editor merges them into
/// worldspawn. The prop has a kind of the new level.
bool ng_prop_became_brushes(const ng_merge_maps *maps, const ng_prop *prop);

/// A world with only the brushes among `props`. The caller destroys it.
ng_world *ng_world_of_brushes(const ng_level *level, ng_props props);

/// Whether it is deeper in a solid of `to` than it was in any of `from`. It has a kind of `to`.
bool ng_prop_is_in_new_wall(const ng_world *from, const ng_world *to, const ng_blobs *blobs,
                            const ng_prop *prop);
