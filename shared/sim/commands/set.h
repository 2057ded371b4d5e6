// What the release of a key's widget shares with `set`.
#pragma once

#include "shared/sim/edit/step_context.h"

/// Gives each selected entity that has the widget the value that the drag leaves it, as one edit. `holder` is
/// the player as they were before they let go. False if it was refused.
bool ng_step_set_dragged_key(const ng_step_context *context, const ng_player *holder);
