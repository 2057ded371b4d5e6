// Inside the step function: what is done with the cursor.
#pragma once

#include "shared/sim/edit/step_context.h"

void ng_run_press(const ng_run *run, const ng_action *action);
void ng_run_release(const ng_run *run);
void ng_run_pick_up(const ng_run *run, ng_id expected);
void ng_run_select_all(const ng_run *run);
