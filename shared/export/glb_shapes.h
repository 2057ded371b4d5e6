// What a prop or a point entity looks like in a .glb: its model or its hulls, its moving parts and its skin.
// Each mesh is made for the first prop that needs it.
#pragma once

#include "shared/export/glb_faces.h"
#include "shared/export/glb_nodes.h"

typedef struct ng_glb_shapes {
    ng_glb_faces *faces;
    struct ng_glb_shape **of_kinds; // NULL until needed
    ng_table of_entities;           // by the name of the model
} ng_glb_shapes;

ng_glb_shapes ng_glb_shapes_make(ng_glb_faces *faces);
void ng_glb_shapes_free(ng_glb_shapes *shapes);

/// Gives the prop's node its mesh, and the nodes of its parts or joints. Returns those for
/// ng_glb_hull_node(), or NULL if it has none. The caller frees them.
ng_glb_node *ng_glb_add_shape(ng_glb_shapes *shapes, const ng_prop *prop, const ng_glb_node *node);

/// The one of `parts` that moves with that hull of the prop. NULL if there is none.
const ng_glb_node *ng_glb_hull_node(const ng_glb_shapes *shapes, const ng_prop *prop,
                                    const ng_glb_node *parts, uint32_t hull);
