// Checks that posing never stretches a bone, and that no two players hold one joint.
#pragma once

#include "shared/sim/edit/step_result.h"

/// For the models that the step has changed, and the limb that its player is dragging. Counts the changes to
/// poses in `*poses`.
bool ng_audit_bone_step(const ng_step_result *result, uint64_t *poses, ng_error *violation);
