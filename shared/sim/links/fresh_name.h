// Names for entities that have none.
//
// A name comes from the entity alone, and not from a count of those that have been named so far. So players
// who link at once predict the names that the server gives, and an undone name never goes to another entity.
#pragma once

#include "shared/sim/links/name_index.h"

/// "door3" for the map's third door, and "door2_5" for the fifth prop of player 2; or a later number, if the
/// map's text or the index has that name.
ng_name ng_fresh_name(const ng_world *world, const ng_name_index *index, const ng_prop *prop);
