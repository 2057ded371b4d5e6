// A few convex solids that enclose a mesh closely, and keep its gaps and its flat tops.
#pragma once

#include "shared/assets/form/asset.h"
#include "shared/sim/world/kind.h"

#define NG_MOST_MESH_HULLS 24

/// Adds at least one to the kind. The mesh must be within the world.
void ng_kind_add_mesh_hulls(ng_kind *kind, const ng_asset *mesh, uint32_t colour);

/// The same for a kind with a skeleton: a hull round the triangles that follow each bone most.
void ng_kind_add_bone_hulls(ng_kind *kind, const ng_asset *mesh, uint32_t colour);
