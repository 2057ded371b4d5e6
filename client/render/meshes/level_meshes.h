// The meshes of a level's hulls: its brushes, its kinds of prop, and other players' heads. Props are drawn as
// instances of their kind's mesh.
#pragma once

#include "client/render/meshes/edited_meshes.h"

typedef struct ng_instanced_mesh {
    ng_mesh mesh;
    ng_instances instances; // that are queued for drawing
} ng_instanced_mesh;

/// All zero is empty. It points into itself.
typedef struct ng_level_meshes {
    ng_face_textures textures;
    ng_mesh_maker maker;
    NG_ARRAY(ng_mesh) walls;        // one for each of the level's `brushes`; empty for a liquid
    NG_ARRAY(ng_brush_mesh) solids; // one for each of the map's; a solid one's is its walls together
    ng_edited_meshes edited;
    ng_instanced_mesh avatar, walker;   // a player's head, and the body under it
    NG_ARRAY(ng_instanced_mesh) pieces; // of every kind, in order; see ng_kind_piece_end()
    NG_ARRAY(size_t) first_pieces;      // by kind, and then their count
} ng_level_meshes;

/// Replaces the level's vertices that `surfaces` had, and asks for the textures. It borrows all three.
void ng_level_meshes_load(ng_level_meshes *meshes, const ng_level *level, ng_surfaces *surfaces,
                          ng_loaded_assets *assets);

/// Leaves it empty.
void ng_level_meshes_free(ng_level_meshes *meshes);

/// Of any brush, in the world's coordinates. It lasts until the frame ends.
ng_brush_mesh ng_level_meshes_brush(ng_level_meshes *meshes, const ng_shown_brush *brush);
