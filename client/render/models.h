// The meshes of a level: its brushes, its kinds of prop, and other players' heads. Props are
// drawn as instances of their kind's mesh.
#pragma once

#include "client/render/surfaces.h"
#include "shared/sim/world/level.h"

typedef struct ng_model {
    ng_mesh mesh;
    NG_ARRAY(ng_instance) instances; // that are queued for drawing
} ng_model;

/// A brush entity's hulls, by how they are drawn.
typedef struct ng_shape_meshes {
    ng_mesh solids, liquids, clips, triggers;
} ng_shape_meshes;

/// All zero is empty.
typedef struct ng_models {
    NG_ARRAY(ng_mesh) brushes;        // one for each of the level's
    NG_ARRAY(ng_mesh) clips;          // likewise; empty for one that is not drawn with the map
    NG_ARRAY(ng_shape_meshes) shapes; // by entity
    ng_model avatar;
    NG_ARRAY(ng_model) pieces;     // of every kind, in order; see ng_kind_piece_end()
    NG_ARRAY(size_t) first_pieces; // by kind, and then their count
} ng_models;

/// Replaces the vertices that `surfaces` had.
ng_models ng_models_load(const ng_level *level, const ng_surfaces *surfaces);

/// Leaves it empty.
void ng_models_free(ng_models *models);
