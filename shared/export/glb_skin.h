// A skeleton as the skin of a .glb. Its joints go straight under the prop's node, which Blender makes the
// armature. They lose any even scale, since Blender's bones have none at rest.
#pragma once

#include "shared/export/glb_nodes.h"
#include "shared/skeleton/bone_frames.h"

/// What the copies of a model share.
typedef struct ng_glb_rig {
    const ng_skeleton *skeleton;
    bool has_root;                 // some vertices follow no joint, so the skin has one more, which is last
    uint16_t joints[NG_MAX_BONES]; // the skin's number for each bone
    size_t inverse_binds;          // an accessor
} ng_glb_rig;

ng_glb_rig ng_glb_add_rig(ng_glb *glb, const ng_skeleton *skeleton, bool has_root);

/// Adds the posed joints and their skin, and returns its index. `nodes` gets the node that each bone moves
/// with.
size_t ng_glb_add_skin(ng_glb *glb, const ng_glb_rig *rig, const ng_bone_frames *frames,
                       const ng_glb_node *prop, ng_glb_node *nodes);
