// The nodes of a .glb. A node can only be scaled, turned and moved, and it inherits all three, which shears a
// turned child of an unevenly scaled parent. A child is never sheared here, so it then gets one more node
// above it, which takes the shear out.
#pragma once

#include "shared/export/glb_document.h"

/// The `from` of every ng_affine here is the origin.
typedef struct ng_glb_node {
    size_t index;    // NG_GLB_NONE for the scene itself
    ng_affine frame; // from its own axes to the world's, as a reader will work it out
} ng_glb_node;

static inline ng_glb_node ng_glb_root(void)
{
    return (ng_glb_node){NG_GLB_NONE, ng_affine_move(ng_dv(0, 0, 0))};
}

/// `inner`, as seen from the axes of `outer`.
ng_affine ng_glb_relative(const ng_affine *outer, const ng_affine *inner);

/// `local` is in the parent's axes, and may be sheared.
ng_glb_node ng_glb_add_node(ng_glb *glb, const ng_glb_node *parent, const char *name, ng_affine local);

/// `frame` is in the world's axes, and its own are square to each other.
ng_glb_node ng_glb_add_node_at(ng_glb *glb, const ng_glb_node *parent, const char *name, ng_affine frame);

/// Takes the value. NULL sets nothing.
void ng_glb_node_set(ng_glb *glb, const ng_glb_node *node, const char *member, json_t *value);
