// A model's pose: how far each joint is turned from its rest, in its own axes. In a prop's data it is a part
// for each joint that is turned, so undo and conflicts go joint by joint.
#pragma once

#include "shared/codec/blob.h"
#include "shared/skeleton/skeleton.h"

/// By bone. A turn that is all zero is none.
typedef struct ng_bone_turns {
    ng_rotation of[NG_MAX_BONES];
} ng_bone_turns;

/// What one part holds.
typedef struct ng_turn_part {
    uint32_t key; // of the joint
    ng_rotation turn;
} ng_turn_part;

static inline bool ng_turn_is_none(ng_rotation turn)
{
    return (turn.x | turn.y | turn.z) == 0;
}

static inline bool ng_turn_equal(ng_rotation a, ng_rotation b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

/// One that is within rounding errors of none becomes none, so that a turn and its reverse leave no part.
ng_rotation ng_turn_from(ng_quat q);

/// From the bone's own axes to its parent's.
static inline ng_quat ng_bone_rotation(const ng_bone *bone, ng_rotation turn)
{
    return ng_turn_is_none(turn) ? bone->rotation
                                 : ng_quat_times(bone->rotation, ng_quat_from_rotation(turn));
}

/// Whether a part of this name, of a blob or of a patch, is a joint's. If so it sets `*key`.
bool ng_is_turn_name(ng_text name, uint32_t *key);

/// Takes the next turn off `*rest`, and any other parts before it. False at the end.
bool ng_turn_part_next(ng_blob *rest, ng_turn_part *part);
bool ng_blob_has_turns(ng_blob data);

/// Parts for joints that the skeleton lacks are ignored.
void ng_bone_turns_read(const ng_skeleton *skeleton, ng_blob data, ng_bone_turns *turns);

/// As ng_blobs_patch(): these turns replace all that the blob has, and its other parts stay.
bool ng_bone_turns_write(const ng_skeleton *skeleton, const ng_bone_turns *turns, ng_blobs *blobs,
                         ng_blob_id *id);

/// Gives each joint the mirror image of its twin's turn.
void ng_bone_turns_mirror(const ng_skeleton *skeleton, ng_bone_turns *turns);

/// `frame` counts from 0, and must be one of the animation's.
void ng_bone_turns_from_frame(const ng_animation *animation, uint32_t frame, ng_bone_turns *turns);

/// Whether the joints that the animation turns are as in one of its frames. If so it sets the last such.
bool ng_bone_turns_find_frame(const ng_animation *animation, const ng_bone_turns *turns, uint32_t *frame);
