// Checks that every child is where its parent has it.
#pragma once

#include "shared/sim/edit/step_result.h"

/// For the props that the step has changed, and their children.
bool ng_audit_parent_step(const ng_step_result *result, ng_error *violation);
