#include "shared/export/glb_skin.h"

#define MATRIX_SIZE 16

typedef NG_ARRAY(float) floats;

/// The same factor is taken out at rest and in a pose, so the vertices move as they would with it.
static ng_affine unscaled(const ng_bone *bone, ng_affine frame)
{
    const double scale = cbrt(ng_basis_volume(&bone->rest.linear));
    for (int i = 0; i < 3; i++)
        frame.linear.axis[i] = ng_scale(frame.linear.axis[i], 1 / scale);
    return frame;
}

static void append_column(floats *numbers, ng_dvec column, float last)
{
    for (int i = 0; i < 3; i++)
        NG_PUSH(*numbers, (float)column.axis[i]);
    NG_PUSH(*numbers, last);
}

static void append_inverse(floats *numbers, ng_affine frame)
{
    const ng_affine model = ng_glb_root().frame;
    const ng_affine inverse = ng_glb_relative(&frame, &model);
    for (int i = 0; i < 3; i++)
        append_column(numbers, ng_glb_axes(inverse.linear.axis[(i + 1) % 3]), 0);
    append_column(numbers, ng_glb_point(inverse.to), 1);
}

ng_glb_rig ng_glb_add_rig(ng_glb *glb, const ng_skeleton *skeleton, bool has_root)
{
    ng_glb_rig rig = {skeleton, .has_root = has_root};
    floats numbers = {0};
    for (size_t i = 0; i < skeleton->bones.count; i++) {
        const ng_bone *bone = &skeleton->bones.items[i];
        rig.joints[i] = (uint16_t)(numbers.count / MATRIX_SIZE);
        if (bone->is_joint)
            append_inverse(&numbers, unscaled(bone, bone->rest));
    }
    rig.joints[NG_ROOT_BONE] = (uint16_t)(numbers.count / MATRIX_SIZE);
    for (size_t i = NG_ROOT_BONE + 1; i < skeleton->bones.count; i++)
        if (!skeleton->bones.items[i].is_joint)
            rig.joints[i] = rig.joints[skeleton->bones.items[i].parent];
    if (has_root)
        append_inverse(&numbers, ng_glb_root().frame);
    rig.inverse_binds = ng_glb_add_accessor(glb, (ng_glb_array){numbers.items, numbers.count / MATRIX_SIZE,
                                                                MATRIX_SIZE * sizeof(float), MATRIX_SIZE,
                                                                NG_GLB_FLOAT, NG_GLB_OTHER_USE});
    free(numbers.items);
    return rig;
}

size_t ng_glb_add_skin(ng_glb *glb, const ng_glb_rig *rig, const ng_bone_frames *frames,
                       const ng_glb_node *prop, ng_glb_node *nodes)
{
    const ng_affine model = ng_glb_root().frame;
    const ng_bone *bones = rig->skeleton->bones.items;
    json_t *skin = json_pack(
        "{sO so so}", "name", json_object_get(ng_glb_item(glb, "nodes", prop->index), "name"), "skeleton",
        ng_glb_index(prop->index), "inverseBindMatrices", ng_glb_index(rig->inverse_binds));
    nodes[NG_ROOT_BONE] = *prop;
    for (size_t i = NG_ROOT_BONE + 1; i < rig->skeleton->bones.count; i++) {
        const uint32_t above = bones[i].joint_above;
        nodes[i] = nodes[above];
        if (!bones[i].is_joint)
            continue;
        const ng_affine outer = above != NG_ROOT_BONE ? unscaled(&bones[above], frames->of[above]) : model;
        const ng_affine inner = unscaled(&bones[i], frames->of[i]);
        nodes[i] = ng_glb_add_node(glb, &nodes[above], bones[i].name.text, ng_glb_relative(&outer, &inner));
        ng_glb_append(skin, "joints", ng_glb_index(nodes[i].index));
    }
    if (rig->has_root)
        ng_glb_append(skin, "joints",
                      ng_glb_index(ng_glb_add_node(glb, prop, "netgizmo origin", model).index));
    return ng_glb_append(glb->json, "skins", skin);
}
