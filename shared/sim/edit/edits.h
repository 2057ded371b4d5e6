// Inside the step function: what is done with a key. Nothing that these touch may be held.
#pragma once

#include "shared/sim/edit/step_context.h"

/// DELETE, DUPLICATE or DROP.
void ng_step_on_selection(const ng_step_context *context, ng_action_type action);

/// An undo or a redo.
void ng_step_undo_or_redo(const ng_step_context *context, ng_edit_cause cause);
