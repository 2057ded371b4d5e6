// Turning a joint, and pulling one by bending the limb above it. Points and axes are the model's own.
#pragma once

#include "shared/skeleton/bone_frames.h"

/// Round the unit vector `axis`, by the right-hand rule.
void ng_joint_turn(const ng_skeleton *skeleton, ng_bone_turns *turns, uint32_t joint, ng_dvec axis,
                   double degrees);

/// Turns the two joints above this one, so that it comes as near to `target` as their lengths allow. With
/// only one above it, that points it at the target.
void ng_joint_pull(const ng_skeleton *skeleton, ng_bone_turns *turns, uint32_t joint, ng_dvec target);
