// The games' model formats. Each reader adds one pose of the model, with one skin, to an empty asset. The
// caller then checks the asset, and frees it even on failure.
#pragma once

#include "shared/assets/readers/images.h"

typedef struct ng_model_source {
    ng_text bytes;
    uint32_t skin, frame; // the first is used in place of one that the model lacks, as in the games
    const ng_palette_colours *palette;

    /// For the formats that name their skins. The image has no pixels if there is none by that name.
    ng_image (*find_skin)(void *context, ng_text name);
    void *context;
} ng_model_source;

bool ng_read_mdl(const ng_model_source *source, ng_asset *asset, ng_error *error);
bool ng_read_md2(const ng_model_source *source, ng_asset *asset, ng_error *error);
bool ng_read_md3(const ng_model_source *source, ng_asset *asset, ng_error *error);

/// The first model of a compiled map, as Quake's boxes of ammunition are.
bool ng_read_bsp(const ng_model_source *source, ng_asset *asset, ng_error *error);
bool ng_read_sprite(const ng_model_source *source, ng_asset *asset, ng_error *error);

// For those readers.

static inline bool ng_model_is_damaged(ng_error *error)
{
    return ng_fail(error, "it is cut short or damaged");
}

static inline bool ng_model_check_size(uint64_t triangles, uint64_t vertices, ng_error *error)
{
    return (triangles <= NG_MOST_ASSET_TRIANGLES && vertices / 3 <= NG_MOST_ASSET_TRIANGLES) ||
           ng_fail(error, "it has more than the limit of %d triangles", NG_MOST_ASSET_TRIANGLES);
}

static inline ng_vertex ng_white_vertex(float u, float v)
{
    return (ng_vertex){.uv = {u, v}, .colour = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}};
}

/// The games' triangles are clockwise.
static inline void ng_asset_add_clockwise(ng_asset *asset, const uint32_t corners[3])
{
    for (int i = 3; i-- > 0;)
        NG_PUSH(asset->corners, corners[i]);
}

/// Ends a part that has this skin, which it takes. The image may have no pixels.
static inline void ng_asset_end_skinned_part(ng_asset *asset, ng_image skin)
{
    ng_asset_end_part(asset,
                      (ng_model_part){.image = skin.pixels != NULL ? ng_asset_add_image(asset, skin) : 0,
                                      .alpha_mode = skin.alpha_mode,
                                      .is_two_sided = skin.alpha_mode != NG_ALPHA_OPAQUE});
}

/// A vertex of MDL or MD2: a byte on each axis. `frame` is the scale, and then the offset.
static inline void ng_vertex_unpack(ng_vertex *vertex, const uint8_t *packed, const float frame[6])
{
    for (int axis = 0; axis < 3; axis++)
        vertex->position[axis] = (float)packed[axis] * frame[axis] + frame[3 + axis];
}
