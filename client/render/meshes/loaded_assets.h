// The textures and models that have arrived, on the graphics card.
#pragma once

#include "client/assets/asset_fetcher.h"
#include "client/render/meshes/surfaces.h"
#include "shared/skeleton/bone_frames.h"

/// Any more keep their tints and boxes.
#define NG_MOST_LOADED_BYTES ((size_t)2 << 30)

/// All zero until it has arrived.
typedef struct ng_loaded_asset {
    NG_ARRAY(ng_material) images;
    size_t bytes;

    // Of a model.
    ng_asset shape; // without its images
    ng_vertex_buffer buffer;
    ng_bounds bounds;
    double radius;                  // round its origin
    ng_instances instances;         // that are queued for drawing
    NG_ARRAY(ng_bone_matrix) bones; // of those that are posed
} ng_loaded_asset;

/// All zero has no fetcher, and never has an asset.
typedef struct ng_loaded_assets {
    ng_asset_fetcher *fetcher;        // owned
    NG_ARRAY(ng_loaded_asset) assets; // by number, from 1
    NG_ARRAY(ng_asset_number) queued; // the models that have instances
    GLuint white;                     // for parts with no image
    size_t bytes;
    uint32_t arrivals;
    ng_time updated_at;
} ng_loaded_assets;

/// Leaves it all zero.
void ng_loaded_assets_free(ng_loaded_assets *loaded);

/// 0 if it can never be had.
ng_asset_number ng_loaded_assets_want(ng_loaded_assets *loaded, const ng_asset_name *name);

/// Loads what has arrived, for about a quarter of a frame at most.
void ng_loaded_assets_update(ng_loaded_assets *loaded, const ng_surfaces *surfaces);

/// A tint until it has arrived.
ng_material ng_loaded_texture(const ng_loaded_assets *loaded, ng_asset_number number);

/// NULL until it has arrived.
const ng_loaded_asset *ng_loaded_model(const ng_loaded_assets *loaded, ng_asset_number number);

/// For a model that has arrived.
void ng_loaded_assets_queue(ng_loaded_assets *loaded, ng_asset_number number, ng_instance instance);

/// The same in a pose. It is drawn at rest if its skin is for another skeleton.
void ng_loaded_assets_queue_posed(ng_loaded_assets *loaded, ng_asset_number number, ng_instance instance,
                                  const ng_skeleton *skeleton, const ng_bone_frames *frames);

/// Its queued instances.
void ng_loaded_model_draw(const ng_loaded_assets *loaded, ng_asset_number number, ng_surfaces *surfaces);

/// Draws those of every model, and forgets them.
void ng_loaded_assets_draw(ng_loaded_assets *loaded, ng_surfaces *surfaces);
