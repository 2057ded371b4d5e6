// Inside the step function: what is done with the cursor.
#pragma once

#include "shared/sim/edit/step_context.h"

void ng_step_press(const ng_step_context *context, const ng_action *action);
void ng_step_release(const ng_step_context *context);
void ng_step_pick_up(const ng_step_context *context, ng_id expected);
void ng_step_select_all(const ng_step_context *context);
