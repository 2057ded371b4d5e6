// Where a pose puts each bone, and what moves with it. All of it is in the model's own axes.
#pragma once

#include "shared/skeleton/bone_turns.h"

/// By bone.
typedef struct ng_bone_frames {
    ng_affine of[NG_MAX_BONES];  // as an ng_bone's `rest`
    bool is_moved[NG_MAX_BONES]; // it is turned, or a bone above it is
} ng_bone_frames;

void ng_bone_frames_find(const ng_skeleton *skeleton, const ng_bone_turns *turns, ng_bone_frames *frames);

/// The same for one bone.
ng_affine ng_bone_frame_find(const ng_skeleton *skeleton, const ng_bone_turns *turns, uint32_t bone);

/// Takes what moves with the bone from where it is at rest to where it is now.
ng_affine ng_bone_motion(const ng_skeleton *skeleton, const ng_bone_frames *frames, uint32_t bone);

/// The vector that ng_to_world() takes to `world`, for axes of any lengths and at any angles.
ng_dvec ng_basis_solve(const ng_basis *axes, ng_dvec world);
