// The materials of a .glb and their images, each of which is written once.
#pragma once

#include "shared/assets/asset_source.h"
#include "shared/base/table.h"
#include "shared/export/glb_document.h"

typedef struct ng_glb_materials {
    ng_glb *glb;
    ng_asset_source assets;
    ng_table by_look, by_pixels; // of indices in the file
    ng_table by_name;            // of ng_glb_texture
} ng_glb_materials;

/// One of the game's.
typedef struct ng_glb_texture {
    size_t index; // NG_GLB_NONE if it was not found
    uint32_t width, height;
    ng_alpha_mode alpha_mode;
} ng_glb_texture;

typedef struct ng_glb_look {
    ng_text name;      // in the map's encoding
    size_t texture;    // or NG_GLB_NONE
    uint8_t colour[4]; // that multiplies it
    ng_alpha_mode alpha_mode;
    bool is_two_sided;
} ng_glb_look;

ng_glb_materials ng_glb_materials_make(ng_glb *glb, ng_asset_source assets);
void ng_glb_materials_free(ng_glb_materials *materials);

/// These add what the file lacks. The first returns the index of a texture, and the last that of a material.
size_t ng_glb_texture_of(ng_glb_materials *materials, const ng_image *image);
ng_glb_texture ng_glb_texture_named(ng_glb_materials *materials, ng_text name);
size_t ng_glb_material_of(ng_glb_materials *materials, const ng_glb_look *look);

/// glTF's colours are linear, and ours are not.
void ng_glb_linear_colour(const uint8_t colour[4], float linear[4]);

/// A map's text, in whichever encoding, as a JSON string.
json_t *ng_glb_text(ng_text text);
