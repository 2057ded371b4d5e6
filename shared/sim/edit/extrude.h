#pragma once

#include "shared/sim/edit/step_context.h"

/// Ends a drag that extrudes. Outwards, each face that was dragged gets a new brush on it; inwards, its brush
/// is split there. The new brushes are then selected.
void ng_step_extrude(const ng_step_context *context, const ng_player *holder);
