// Hulls as triangles, in runs that each have one texture. A face is a tint until its texture has arrived.
#pragma once

#include "client/render/meshes/loaded_assets.h"
#include "shared/brush/affine.h"
#include "shared/geometry/hull.h"
#include "shared/sim/world/face_look.h"

typedef struct ng_face_texture {
    ng_asset_number asset;
    bool is_sky;
    ng_material material;
    ng_run_batch batches[NG_HULL_BUFFER_COUNT];
} ng_face_texture;

typedef struct ng_textured_run {
    ng_vertex_run vertices;
    uint32_t texture; // an index
} ng_textured_run;

typedef NG_ARRAY(ng_textured_run) ng_textured_runs;

/// What all the meshes of hulls share.
typedef struct ng_face_textures {
    NG_ARRAY(ng_face_texture) textures; // the first is for faces that have none
    ng_table indices;                   // of those, by their assets
    ng_textured_runs runs[NG_HULL_BUFFER_COUNT];
    NG_ARRAY(uint32_t) batched[NG_HULL_BUFFER_COUNT]; // the textures whose batches are not empty
    bool has_any_arrived;
} ng_face_textures;

/// All zero is empty.
typedef struct ng_mesh {
    ng_vertex_run vertices;        // of every face
    uint32_t first_run, run_count; // of those that are not unseen
    ng_hull_buffer buffer;
} ng_mesh;

typedef enum ng_mesh_style {
    NG_MESH_TEXTURED,
    NG_MESH_BACKDROP, // the same, with skies behind everything else
    NG_MESH_PLAIN,    // every face, in its tint
} ng_mesh_style;

/// One face on its way into a mesh.
typedef struct ng_mesh_face {
    const ng_hull *hull;
    uint32_t side;
    const ng_affine *place; // from the hull to the mesh; or NULL
    ng_face_look look;      // in the hull's coordinates; its `texture` is an index into the textures
    uint32_t colour;
    bool is_unseen; // it is drawn only when the mesh is drawn plain
    size_t order;
} ng_mesh_face;

/// Meshes that are not yet in a buffer. All zero is empty.
typedef struct ng_mesh_draft {
    NG_ARRAY(ng_mesh_face) faces; // of the next mesh
    ng_surface_vertices vertices;
    ng_textured_runs runs;
} ng_mesh_draft;

/// Empties the faces. The mesh is for a level's buffer that gets all of the draft.
ng_mesh ng_mesh_make(ng_mesh_draft *draft);

/// Leaves it empty.
void ng_mesh_draft_free(ng_mesh_draft *draft);

ng_face_textures ng_face_textures_make(void);

/// Asks for a texture, unless that has been done, and returns its index.
uint32_t ng_face_textures_want(ng_face_textures *textures, ng_loaded_assets *assets, ng_text name,
                               bool is_sky);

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

/// Meshes that are batched are then drawn with one call for each texture.
void ng_mesh_batch(ng_face_textures *textures, ng_mesh mesh);
void ng_mesh_batch_plain(ng_face_textures *textures, ng_mesh mesh);

/// If it `is_backdrop`, skies are drawn behind everything else.
void ng_mesh_draw_batches(ng_face_textures *textures, ng_surfaces *surfaces, const ng_instance *instance,
                          bool is_backdrop);
