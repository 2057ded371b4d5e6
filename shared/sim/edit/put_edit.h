// Inside the step function: the edits of a game's own kinds.
#pragma once

#include "shared/sim/edit/step_context.h"
#include "shared/sim/fields/put.h"

/// Makes it an undo step, unless it changes nothing. False if it is refused.
bool ng_step_put(const ng_step_context *context, const ng_put *put);

/// The same for the fields that `holder` has just let go of.
bool ng_step_set_dragged_fields(const ng_step_context *context, const ng_player *holder);
