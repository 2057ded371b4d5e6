// A picture of each kind of prop and of each texture, for the panels, made when it is first wanted.
#pragma once

#include "client/render/canvas/canvas.h"
#include "client/render/world_renderer.h"

typedef struct ng_thumbnails {
    GLuint target, texture, depth, source;
    int64_t keys[NG_THUMBNAIL_CELLS];            // what each cell holds, as the canvas names it
    ng_asset_number awaited[NG_THUMBNAIL_CELLS]; // the texture that it is blank for want of; or 0
    double requests;                             // for textures, so far
    uint32_t arrivals;                           // of assets, as they were drawn
    ng_time redrawn_at;
} ng_thumbnails;

/// Draws those that the canvas has asked for and lacks. It leaves another framebuffer bound.
void ng_thumbnails_update(ng_thumbnails *thumbnails, ng_world_renderer *renderer, const ng_world *world,
                          ng_canvas *canvas);

/// For a new level, whose kinds may differ, and whenever the renderer forgets its assets.
void ng_thumbnails_forget(ng_thumbnails *thumbnails, ng_canvas *canvas);
