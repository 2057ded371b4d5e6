// A texture or a model once it is decoded. Every file format becomes this, and only this is sent.
#pragma once

#include "shared/base/buffer.h"
#include "shared/geometry/shapes.h"

/// A larger image is halved until it fits.
#define NG_LARGEST_IMAGE_SIDE 1024
#define NG_MOST_ASSET_PIXELS ((size_t)8 << 20)
#define NG_MOST_ASSET_TRIANGLES 200000
#define NG_MOST_ASSET_PARTS 256
#define NG_LONGEST_ASSET_TEXT ((size_t)4 << 20)

/// Of a position, and of a texture coordinate.
#define NG_FARTHEST_VERTEX 1e6F

typedef enum ng_alpha_mode {
    NG_ALPHA_OPAQUE,
    NG_ALPHA_MASKED, // a pixel is drawn if it is at least half opaque
    NG_ALPHA_BLENDED,
    NG_ALPHA_MODE_COUNT,
} ng_alpha_mode;

typedef struct ng_image {
    uint32_t width, height;
    uint32_t full_width, full_height; // that a map's texture coordinates go by
    ng_alpha_mode alpha_mode;
    uint8_t *pixels; // red, green, blue and alpha; the top row first
} ng_image;

typedef struct ng_vertex {
    float position[3];
    float uv[2]; // in repeats of the image
    uint8_t colour[4];
} ng_vertex;

#define NG_MOST_INFLUENCES 4
#define NG_WHOLE_WEIGHT UINT16_MAX

/// The bones of a skeleton that move one vertex, with the strongest first. The weights add up to a whole.
typedef struct ng_influences {
    uint16_t bones[NG_MOST_INFLUENCES], weights[NG_MOST_INFLUENCES];
} ng_influences;

static inline ng_influences ng_influences_of_one(uint32_t bone)
{
    return (ng_influences){{(uint16_t)bone}, {NG_WHOLE_WEIGHT}};
}

/// A run of triangles with one material. Each follows the one before.
typedef struct ng_model_part {
    uint32_t corner_count;
    uint32_t image; // from 1; or 0, for the vertices' colours alone
    ng_alpha_mode alpha_mode;
    bool is_two_sided;
} ng_model_part;

typedef enum ng_model_style {
    NG_MODEL_RIGID,
    NG_MODEL_PITCHES_UP, // the game turns it the other way by its pitch
    NG_MODEL_SPRITE,     // its +X faces the camera
    NG_MODEL_STYLE_COUNT,
} ng_model_style;

/// A texture has one image, a list has only its text, and a model has triangles. All zero is empty.
typedef struct ng_asset {
    NG_ARRAY(ng_image) images;
    NG_ARRAY(ng_vertex) vertices;
    NG_ARRAY(uint32_t) corners; // indices of vertices, anticlockwise seen from the front
    NG_ARRAY(ng_model_part) parts;
    uint32_t bone_count; // of the skeleton of a prop that is skinned; otherwise 0
    NG_ARRAY(ng_influences)
    influences; // of each vertex, if it has bones. The vertices are where they are at rest
    ng_model_style style;
    ng_buffer text; // printable lines
} ng_asset;

/// Leaves it empty.
void ng_asset_free(ng_asset *asset);

/// With its pixels zeroed.
ng_image ng_image_make(uint32_t width, uint32_t height, ng_alpha_mode alpha_mode);

/// Takes the image, shrinks it as far as the limits need, and returns its number.
uint32_t ng_asset_add_image(ng_asset *asset, ng_image image);

/// Makes a part of the corners that are in none yet, if there are any. Its `corner_count` is filled in.
void ng_asset_end_part(ng_asset *asset, ng_model_part part);

/// Whether it keeps to the limits, and every index and number in it is sound.
bool ng_asset_check(const ng_asset *asset, ng_error *error);

/// Of the vertices that its triangles use.
ng_bounds ng_asset_bounds(const ng_asset *asset);

/// One for each vertex, not of unit length: the sum of those of its triangles, so that a model is smooth
/// wherever they share vertices. The caller frees them.
ng_dvec *ng_asset_normals(const ng_asset *model);

static inline ng_dvec ng_asset_corner(const ng_asset *asset, size_t corner)
{
    const float *position = asset->vertices.items[asset->corners.items[corner]].position;
    return ng_dv(position[0], position[1], position[2]);
}

static inline size_t ng_image_area(const ng_image *image)
{
    return (size_t)image->width * image->height;
}
