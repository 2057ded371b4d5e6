// Poses in each other's frames, and rotations as a host's quaternions.
#pragma once

#include "shared/math/quant.h"

/// The child's scale, once the axes of `frame` are stretched. A pose cannot hold a shear, so each of the
/// child's axes keeps its direction and takes only its new length.
ng_dvec ng_stretched_scale(const ng_basis *frame, ng_dvec stretch, ng_pose child);

/// In map units, from the frame to the one that `frame` is itself in. The result may be outside the world.
ng_dvec ng_pose_point(ng_pose frame, ng_dvec local);

// These return false, and leave the result alone, if it would be outside the world or the range of scales.
bool ng_pose_to_world(ng_pose parent, ng_pose child, ng_pose *world);
bool ng_pose_to_parent(ng_pose parent, ng_pose world, ng_pose *child);

// The first gives back the very rotation that went into the second, if that was rounded from a unit
// quaternion.
ng_rotation ng_rotation_from_quat(ng_quat quat);
ng_quat ng_rotation_quat(ng_rotation rotation);
