// What a brush is made of, judged by its entity's class and its textures' names.
#pragma once

#include "shared/map/mapfile.h"

typedef enum ng_substance {
    NG_SUBSTANCE_SOLID,
    NG_SUBSTANCE_LIQUID,
    NG_SUBSTANCE_NOTHING, // triggers, clips, sky, hints: neither drawn nor collided with
} ng_substance;

ng_substance ng_brush_substance(ng_text class_name, const ng_map_face *faces, size_t count);

/// 0xRRGGBB. Maps do not carry their images, so each name gets a tint of its own, near the colour
/// of any material that it mentions.
uint32_t ng_texture_colour(ng_text texture);
