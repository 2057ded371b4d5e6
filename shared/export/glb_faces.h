// Adds the faces of hulls to the next mesh of a .glb, but for those that only tools show.
#pragma once

#include "shared/export/glb_mesh.h"
#include "shared/map/face_looks.h"
#include "shared/map/parse/materials.h"
#include "shared/sim/world/world.h"

typedef struct ng_glb_faces {
    const ng_world *world;
    ng_glb_meshes *meshes;
    ng_face_looks of_map, of_carried;
    ng_materials materials;
} ng_glb_faces;

ng_glb_faces ng_glb_faces_make(const ng_world *world, ng_glb_meshes *meshes);
void ng_glb_faces_free(ng_glb_faces *faces);

/// `frame` is that of the mesh in the world.
void ng_glb_add_brush(ng_glb_faces *faces, const ng_prop *brush, const ng_affine *frame);

/// For a hull of the catalogue. `origin` is that of the mesh, and `joint` matters only if that is skinned.
void ng_glb_add_kind_hull(ng_glb_faces *faces, const ng_hull *hull, ng_dvec origin, uint16_t joint);
