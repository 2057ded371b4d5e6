// A model's bones at rest, and its animations. They are in the map's units and axes, and are part of the
// model's kind, so that every player computes with the same bits.
#pragma once

#include "shared/base/error.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/skeleton/quat.h"

/// Of the joints and the other nodes that are above them. NG_ROOT_BONE is one more.
#define NG_MAX_JOINTS 500
#define NG_MAX_BONES (NG_MAX_JOINTS + 1)

/// Stands for the model itself. It is above all others, and is no joint, so its number also means none.
#define NG_ROOT_BONE 0

#define NG_MAX_ANIMATIONS 1024

/// Of all of one skeleton's animations.
#define NG_MAX_ANIMATION_TURNS (1U << 18)

typedef struct ng_bone {
    ng_name name;    // no two joints have the same
    uint32_t parent; // an earlier bone
    bool is_joint;   // otherwise it is a node above some joint, and cannot be chosen or turned

    // From its own axes to its parent's, in the order of glTF: scaled, turned and then moved.
    ng_dvec scale;
    ng_quat rotation;
    ng_dvec translation;

    // ng_skeleton_finish() works out the rest.
    ng_affine rest;       // from its own axes to the model's; `to` is where the joint is
    uint32_t joint_above; // or NG_ROOT_BONE
    uint32_t twin;        // the joint that mirrors it, which may be itself
} ng_bone;

typedef struct ng_animation {
    ng_name name;
    uint32_t frame_count;
    NG_ARRAY(uint32_t) bones;    // the joints that it turns
    NG_ARRAY(ng_rotation) turns; // of those, frame after frame; see bone_turns.h
} ng_animation;

/// A pose names a joint by a hash of its name, and so outlasts most changes to the model's file.
typedef struct ng_joint_key {
    uint32_t key, bone;
} ng_joint_key;

typedef struct ng_skeleton {
    NG_ARRAY(ng_bone) bones;
    NG_ARRAY(uint32_t) hull_bones; // the bone that each of the kind's hulls moves with
    NG_ARRAY(ng_animation) animations;

    // ng_skeleton_finish() works out these.
    NG_ARRAY(ng_joint_key) keys; // in their order
    int mirror_axis;             // that runs from the model's one side to its other
} ng_skeleton;

/// It has only its root.
ng_skeleton *ng_skeleton_create(void);
void ng_skeleton_destroy(ng_skeleton *skeleton);

/// Checks it, and works out what follows from it. Call it again after any change.
bool ng_skeleton_finish(ng_skeleton *skeleton, ng_error *error);

/// These are stored.
uint32_t ng_joint_key_of(const ng_name *name);

/// NG_ROOT_BONE if there is none. A name that is too long is cut, as the joint's own was.
uint32_t ng_skeleton_find_joint(const ng_skeleton *skeleton, ng_text name);

/// NULL if there is none.
const ng_animation *ng_skeleton_find_animation(const ng_skeleton *skeleton, ng_text name);

/// For any number, and for a NULL skeleton.
static inline bool ng_skeleton_has_joint(const ng_skeleton *skeleton, uint32_t bone)
{
    return skeleton != NULL && bone < skeleton->bones.count && skeleton->bones.items[bone].is_joint;
}

/// The frame of a bone that has this rotation in place of its own, given that of its parent.
ng_affine ng_bone_frame(const ng_bone *bone, ng_quat rotation, const ng_affine *of_parent);
