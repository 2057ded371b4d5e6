// Props against the brushes that a new map has and the old one had not.
#pragma once

#include "shared/sim/world/prop.h"

/// Whether the prop's own brushes are now plain ones of the map, as when a map editor merges them into
/// worldspawn. The prop has a kind of `to`.
bool ng_prop_became_brushes(const ng_level *from, const ng_level *to, const ng_prop *prop);

/// Whether it is deeper in a solid of `to` than it was in any of `from`.
bool ng_prop_is_in_new_wall(const ng_level *from, const ng_level *to, const ng_prop *prop);
