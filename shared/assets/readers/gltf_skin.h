// How the vertices of one glTF primitive follow the joints of a skin.
#pragma once

#include "shared/assets/form/asset.h"
#include "shared/assets/readers/gltf_rig.h"

/// All zero has no weights.
typedef struct ng_gltf_skin {
    NG_ARRAY(ng_affine) motions; // of each joint: from the mesh to the scene at rest
    NG_ARRAY(uint32_t) bones;    // likewise
    size_t vertex_count;
    ng_gltf_numbers joints, weights; // four for each vertex, in one set after another
    ng_gltf_numbers corners;         // the vertices of its triangles, if the file lists them
} ng_gltf_skin;

/// For a primitive of that node's mesh, if the node has a skin. Free the result, even if this fails.
bool ng_gltf_skin_read(ng_gltf_skin *skin, const ng_gltf_rig *rig, size_t node, size_t primitive);
void ng_gltf_skin_free(ng_gltf_skin *skin);

typedef struct ng_skinned_vertex {
    ng_dvec position;         // in the scene at rest, by all of its weights
    ng_influences influences; // the strongest of those
    bool is_mirrored;
} ng_skinned_vertex;

/// `position` is in the mesh. False, with nothing changed, if the vertex has no weights.
bool ng_gltf_skin_apply(const ng_gltf_skin *skin, size_t vertex, ng_dvec position,
                        ng_skinned_vertex *skinned);
