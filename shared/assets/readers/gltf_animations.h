// A glTF file's animations, as frames to start a pose from. An animation has a frame at each time at which it
// has a key for the rotation of some joint.
#pragma once

#include "shared/assets/readers/gltf_rig.h"

/// The skeleton has the rig's bones. If there are too many frames in all, it gets every second or third one,
/// and so on.
bool ng_gltf_add_animations(const ng_gltf_rig *rig, ng_skeleton *skeleton);
