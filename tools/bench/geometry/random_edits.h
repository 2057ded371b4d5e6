// Seeded edits of a map's brushes.
#pragma once

#include "shared/sim/world/world.h"

typedef enum ng_edit_mix {
    /// New textures and cuts, which leave every surface where it was.
    NG_EDITS_IN_PLACE,
    /// Of ten, four are moves of up to 8 units along each axis, three are face drags as long, one is a cut,
    /// one a new brush and one a deletion. The first three take the brushes that lie round one too.
    NG_EDITS_BY_SELECTIONS,
    /// The same, each of one brush.
    NG_EDITS_ONE_BY_ONE,
    NG_EDIT_MIX_COUNT,
} ng_edit_mix;

/// Goes on until that many brushes differ from the map, unless it has too few.
void ng_edit_at_random(ng_world *world, size_t brushes, ng_edit_mix mix);
