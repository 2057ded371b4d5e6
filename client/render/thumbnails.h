// A picture of each kind of prop, for the palette, drawn by the stage when it is first wanted.
#pragma once

#include "client/render/canvas.h"
#include "client/render/world_renderer.h"

typedef struct ng_pictures {
    GLuint target, texture, depth;
    int32_t kinds[NG_PICTURE_CELLS]; // what each cell holds, plus one
} ng_pictures;

/// Draws those that the canvas has asked for and lacks. It leaves another framebuffer bound.
void ng_pictures_update(ng_pictures *pictures, const ng_stage *stage, ng_canvas *canvas);
