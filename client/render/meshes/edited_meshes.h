// The meshes of the brushes that are not as the map has them. Each is found by a hash of all that it is made
// from, so a mesh is never out of date, however the world has been rolled back or corrected.
#pragma once

#include "client/render/meshes/mesh_maker.h"
#include "client/render/meshes/mesh_pool.h"

typedef struct ng_edited_mesh {
    ng_brush_mesh made;
    ng_bounds bounds;
    ng_prop brush;
    bool is_dragged;
    uint32_t used_in; // the frame
} ng_edited_mesh;

/// All zero, with `maker` and `surfaces` set, is empty.
typedef struct ng_edited_meshes {
    ng_mesh_maker *maker;
    ng_surfaces *surfaces;
    ng_mesh_pool pool;
    ng_table meshes; // of ng_edited_mesh
    uint32_t frame;
    size_t made_in_frame;
    size_t next_mesh, next_prop; // where the two sweeps go on from
} ng_edited_meshes;

void ng_edited_meshes_free(ng_edited_meshes *edited);

/// Makes it if need be. It lasts until the frame ends.
ng_brush_mesh ng_edited_mesh_of(ng_edited_meshes *edited, const ng_shown_brush *brush);

/// Drops some meshes that are of no more use, and makes some for brushes that are out of sight, so that their
/// textures are there when they come into view. Its cost does not grow with the world.
void ng_edited_meshes_end_frame(ng_edited_meshes *edited, const ng_world *world);
