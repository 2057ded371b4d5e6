// The meshes of a level's hulls: its brushes, its kinds of prop, and other players' heads. Props are drawn as
// instances of their kind's mesh.
#pragma once

#include "client/render/meshes/hull_mesh.h"
#include "shared/sim/world/level.h"

typedef struct ng_instanced_mesh {
    ng_mesh mesh;
    ng_instances instances; // that are queued for drawing
} ng_instanced_mesh;

/// A brush entity's hulls, by how they are drawn. They are where the map has them.
typedef struct ng_shape_meshes {
    ng_mesh solids, liquids, clips, triggers;
    ng_mesh illusions; // stop nothing, but the game shows them
} ng_shape_meshes;

/// All zero is empty.
typedef struct ng_level_meshes {
    ng_face_textures textures;
    NG_ARRAY(ng_mesh) brushes;        // one for each of the level's
    NG_ARRAY(ng_mesh) clips;          // likewise; empty for one that is not drawn with the map
    NG_ARRAY(ng_mesh) skies;          // likewise; only its faces of sky
    NG_ARRAY(ng_shape_meshes) shapes; // by entity
    ng_instanced_mesh avatar;
    NG_ARRAY(ng_instanced_mesh) pieces; // of every kind, in order; see ng_kind_piece_end()
    NG_ARRAY(size_t) first_pieces;      // by kind, and then their count
} ng_level_meshes;

/// Replaces the level's vertices that `surfaces` had, and asks for the textures.
ng_level_meshes ng_level_meshes_load(const ng_level *level, ng_surfaces *surfaces, ng_loaded_assets *assets);

/// Leaves it empty.
void ng_level_meshes_free(ng_level_meshes *meshes);
