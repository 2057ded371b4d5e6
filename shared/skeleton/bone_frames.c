#include "shared/skeleton/bone_frames.h"

void ng_bone_frames_find(const ng_skeleton *skeleton, const ng_bone_turns *turns, ng_bone_frames *frames)
{
    for (size_t i = 0; i < skeleton->bones.count; i++) {
        const ng_bone *bone = &skeleton->bones.items[i];
        frames->is_moved[i] =
            i != NG_ROOT_BONE && (frames->is_moved[bone->parent] || !ng_turn_is_none(turns->of[i]));
        frames->of[i] = frames->is_moved[i] ? ng_bone_frame(bone, ng_bone_rotation(bone, turns->of[i]),
                                                            &frames->of[bone->parent])
                                            : bone->rest;
    }
}

ng_affine ng_bone_frame_find(const ng_skeleton *skeleton, const ng_bone_turns *turns, uint32_t bone)
{
    const ng_bone *bones = skeleton->bones.items;
    uint32_t path[NG_MAX_BONES];
    size_t depth = 0;
    for (; bone != NG_ROOT_BONE; bone = bones[bone].parent)
        path[depth++] = bone;
    ng_affine frame = bones[NG_ROOT_BONE].rest;
    while (depth > 0) {
        const uint32_t next = path[--depth];
        frame = ng_bone_frame(&bones[next], ng_bone_rotation(&bones[next], turns->of[next]), &frame);
    }
    return frame;
}

ng_dvec ng_basis_solve(const ng_basis *axes, ng_dvec world)
{
    const ng_dvec *axis = axes->axis;
    const ng_basis normals = {
        {ng_cross(axis[1], axis[2]), ng_cross(axis[2], axis[0]), ng_cross(axis[0], axis[1])}};
    return ng_scale(ng_to_local(&normals, world), 1 / ng_basis_volume(axes));
}

ng_affine ng_bone_motion(const ng_skeleton *skeleton, const ng_bone_frames *frames, uint32_t bone)
{
    const ng_affine *rest = &skeleton->bones.items[bone].rest;
    ng_affine motion = {ng_basis_identity(), rest->to, frames->of[bone].to};
    for (int i = 0; i < 3 && frames->is_moved[bone]; i++)
        motion.linear.axis[i] =
            ng_to_world(&frames->of[bone].linear, ng_basis_solve(&rest->linear, ng_unit_axis(i)));
    return motion;
}
