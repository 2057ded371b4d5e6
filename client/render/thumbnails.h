// A picture of each kind of prop, for the palette, drawn by the world renderer when it is first wanted.
#pragma once

#include "client/render/canvas/canvas.h"
#include "client/render/world_renderer.h"

typedef struct ng_thumbnails {
    GLuint target, texture, depth;
    int32_t kinds[NG_THUMBNAIL_CELLS]; // what each cell holds, plus one
    uint32_t arrivals;                 // of assets, as they were drawn
    ng_time redrawn_at;
} ng_thumbnails;

/// Draws those that the canvas has asked for and lacks. It leaves another framebuffer bound.
void ng_thumbnails_update(ng_thumbnails *thumbnails, ng_world_renderer *renderer, const ng_world *world,
                          ng_canvas *canvas);

/// For a new level, whose kinds may differ.
void ng_thumbnails_forget(ng_thumbnails *thumbnails, ng_canvas *canvas);
