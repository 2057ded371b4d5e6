// The nodes and the skins of a glTF file, in the map's units and axes.
#pragma once

#include "shared/assets/readers/gltf_document.h"
#include "shared/base/table.h"
#include "shared/skeleton/skeleton.h"

#define NG_NO_NODE SIZE_MAX

typedef struct ng_gltf_node {
    size_t parent;   // or NG_NO_NODE
    ng_affine frame; // from its own axes to the scene's
    bool is_in_scene, is_joint;
    bool is_bone; // it is a joint, or is above one
    uint32_t
        bone; // once there is a skeleton: its own if it is a joint, and otherwise that of the joint above
} ng_gltf_node;

typedef struct ng_gltf_rig {
    ng_gltf_document *document;
    NG_ARRAY(ng_gltf_node) nodes; // none if it has no skin
    NG_ARRAY(size_t) order;       // of the nodes, with each before all that are below it
} ng_gltf_rig;

/// The map's x, y and z are glTF's z, x and y.
static inline ng_dvec ng_gltf_vector(const double numbers[3])
{
    return ng_dv(numbers[2], numbers[0], numbers[1]);
}

/// Of sixteen numbers, column by column.
ng_affine ng_gltf_matrix(const double *numbers);

/// Free the rig, even if this fails.
bool ng_gltf_rig_read(ng_gltf_rig *rig, ng_gltf_document *document);
void ng_gltf_rig_free(ng_gltf_rig *rig);

/// Adds the bones of every skin that is in the scene, and gives the nodes theirs.
bool ng_gltf_rig_add_bones(ng_gltf_rig *rig, ng_skeleton *skeleton);

/// The object's name, or else `usual` and its index. As in Blender, one that is in `taken` gets a number,
/// such as ".001". It is then added to those.
ng_name ng_gltf_unique_name(const json_t *object, const char *usual, size_t index, ng_table *taken);
