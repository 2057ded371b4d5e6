// How large the selection is, as a drag has it at this moment.
#pragma once

#include "shared/sim/world/world.h"

/// Empty if nothing is selected. During an extrusion they are those of the new brushes.
ng_bounds ng_selection_live_bounds(const ng_world *world, uint32_t player);
