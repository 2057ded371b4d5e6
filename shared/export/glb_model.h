// Adds a model to the next mesh of a .glb.
#pragma once

#include "shared/export/glb_mesh.h"

/// `joints` has the skin's number for each of the model's bones. It is NULL if the mesh is not skinned.
void ng_glb_add_model(ng_glb_meshes *meshes, const ng_asset *model, ng_text name, const uint16_t *joints);
