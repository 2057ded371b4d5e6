// Gathers triangles by their material, and writes them as a mesh of a .glb.
#pragma once

#include "shared/export/glb_materials.h"

typedef struct ng_glb_vertex {
    float position[3], normal[3], uv[2], colour[4], weights[NG_MOST_INFLUENCES];
    uint16_t joints[NG_MOST_INFLUENCES];
} ng_glb_vertex;

typedef struct ng_glb_primitive {
    size_t material;
    bool has_uvs, has_colours;
    NG_ARRAY(ng_glb_vertex) vertices;
    NG_ARRAY(uint32_t) corners;
} ng_glb_primitive;

typedef struct ng_glb_meshes {
    ng_glb_materials materials;
    NG_ARRAY(ng_glb_primitive) primitives; // of the next mesh
    ng_table numbers;                      // of those, from 1, by what sets them apart
    ng_table written;                      // the index of each mesh, by the hash of its contents
} ng_glb_meshes;

ng_glb_meshes ng_glb_meshes_make(ng_glb *glb, ng_asset_source assets);
void ng_glb_meshes_free(ng_glb_meshes *meshes);

/// The one of the next mesh that has this look. The pointer lasts until the next call.
ng_glb_primitive *ng_glb_primitive_for(ng_glb_meshes *meshes, const ng_glb_look *look, bool has_colours);

/// From the map's units and axes. The normal may have any length.
ng_glb_vertex ng_glb_vertex_at(ng_dvec position, ng_dvec normal);

/// Writes the next mesh, unless the file has its like, and returns its index; NG_GLB_NONE if it is empty.
size_t ng_glb_end_mesh(ng_glb_meshes *meshes, ng_text name, bool is_skinned);
