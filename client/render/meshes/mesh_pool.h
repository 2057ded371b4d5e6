// Meshes that come and go, in one vertex buffer, so that they can be batched as the level's are.
#pragma once

#include "client/render/meshes/hull_mesh.h"

/// Hands out ranges of an array, whose sizes are rounded up to powers of two. All zero is empty.
typedef struct ng_range_pool {
    NG_ARRAY(uint32_t) unused[32]; // where they start, by the exponent of their size
    uint32_t end;
} ng_range_pool;

/// All zero is empty.
typedef struct ng_mesh_pool {
    ng_range_pool triangles, runs;
    size_t capacity; // of the buffer, in vertices
} ng_mesh_pool;

void ng_mesh_pool_free(ng_mesh_pool *pool);

/// Takes the one mesh of the draft, which it empties. It uploads only that mesh's vertices.
ng_mesh ng_mesh_pool_add(ng_mesh_pool *pool, ng_face_textures *textures, ng_surfaces *surfaces,
                         ng_mesh_draft *draft);
void ng_mesh_pool_remove(ng_mesh_pool *pool, ng_mesh mesh);
