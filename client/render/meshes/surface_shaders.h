// The sources of the shaders that surfaces.h draws with.
#pragma once

#include "client/render/canvas/shader.h"

typedef enum ng_shading {
    NG_SHADING_TINT, // has no image
    NG_SHADING_SOLID,
    NG_SHADING_CUT_OUT,  // pixels that are less than half opaque are left out
    NG_SHADING_DITHERED, // a share of the pixels is left out, by their opacity
    NG_SHADING_SKY,      // the image lies on a dome round the eye
    NG_SHADING_BACKDROP, // a sky that is behind everything else
    NG_SHADING_COUNT,
} ng_shading;

/// 0 on failure.
GLuint ng_surface_shader_create(ng_shading shading, bool is_skinned, ng_error *error);
