// Hulls as triangles, in runs that each have one texture. A face is a tint until its texture has arrived.
#pragma once

#include "client/render/meshes/loaded_assets.h"
#include "shared/geometry/hull.h"
#include "shared/sim/world/face_look.h"

typedef struct ng_face_texture {
    ng_asset_number asset;
    bool is_sky;
    ng_material material;
    ng_run_batch batch;
} ng_face_texture;

typedef struct ng_textured_run {
    ng_vertex_run vertices;
    uint32_t texture; // an index
} ng_textured_run;

/// What the meshes of one vertex buffer share. All zero is empty.
typedef struct ng_face_textures {
    NG_ARRAY(ng_face_texture) textures; // the first is for faces that have none
    NG_ARRAY(ng_textured_run) runs;
    NG_ARRAY(uint32_t) batched; // the textures whose batches are not empty
    bool has_any_arrived;
} ng_face_textures;

/// All zero is empty.
typedef struct ng_mesh {
    ng_vertex_run vertices;
    uint32_t first_run, run_count;
} ng_mesh;

/// One face on its way into a mesh. Its look's `texture` is an index into the textures.
typedef struct ng_mesh_face {
    const ng_hull *hull;
    uint32_t side;
    ng_dvec origin; // of the hull
    ng_face_look look;
    size_t order;
} ng_mesh_face;

typedef NG_ARRAY(ng_mesh_face) ng_mesh_faces;

/// Appends to `vertices`, and empties `faces`.
ng_mesh ng_mesh_make(ng_face_textures *textures, ng_surface_vertices *vertices, ng_mesh_faces *faces);

/// Leaves it empty.
void ng_face_textures_free(ng_face_textures *textures);

/// Gives each texture its material, after some have arrived.
void ng_face_textures_update(ng_face_textures *textures, const ng_loaded_assets *assets);

/// Whether it has faces, and an image for each.
bool ng_mesh_has_images(const ng_face_textures *textures, ng_mesh mesh);

/// Whether what is behind it may show through.
bool ng_mesh_has_holes(const ng_face_textures *textures, ng_mesh mesh);

void ng_mesh_note_distance(const ng_face_textures *textures, ng_mesh mesh, ng_asset_fetcher *fetcher,
                           double distance);

void ng_mesh_draw(const ng_face_textures *textures, ng_surfaces *surfaces, ng_mesh mesh,
                  const ng_instance *instances, size_t count);

/// In its tints, whatever has arrived.
void ng_mesh_draw_plain(ng_surfaces *surfaces, ng_mesh mesh, const ng_instance *instances, size_t count);

/// Meshes that are batched are then drawn with one call for each texture.
void ng_mesh_batch(ng_face_textures *textures, ng_mesh mesh);
void ng_mesh_batch_plain(ng_face_textures *textures, ng_mesh mesh);

/// If it `is_backdrop`, skies are drawn behind everything else.
void ng_mesh_draw_batches(ng_face_textures *textures, ng_surfaces *surfaces, const ng_instance *instance,
                          bool is_backdrop);
