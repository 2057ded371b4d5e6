// A name that was made up for a batch of copies is free again once they are gone. If an undo brings them back
// after another batch has taken it, an export keeps the two apart by a further suffix.
#pragma once

#include "shared/sim/world/world.h"

/// The caller frees it. It is empty for Doom 3, whose exports keep all names apart anyway.
ng_table ng_name_clashes_find(const ng_world *world);

/// What to append where a copy mentions `name`; or NULL.
const ng_name *ng_name_clash_suffix(const ng_table *clashes, const ng_prop *copy, ng_text name);
