// Draws props, as their models or their hulls, and other players' heads and ghosts.
#pragma once

#include "client/editor/frame.h"
#include "client/render/culling.h"
#include "client/render/meshes/level_meshes.h"
#include "client/render/meshes/prop_models.h"
#include "client/render/shadows.h"

/// Borrowed, for one frame.
typedef struct ng_prop_draw {
    const ng_level *level;
    ng_surfaces *surfaces;
    ng_level_meshes *meshes;
    ng_loaded_assets *assets;
    ng_prop_models *models;
    ng_shadows *shadows;
    const ng_culling *culling;
    ng_table *outlines; // the colour of whoever has selected a prop, by its key
} ng_prop_draw;

/// Call these three in order. This one also fills in the outlines, and queues the props' shadows.
void ng_prop_draw_opaque(const ng_prop_draw *draw, const ng_frame *frame);

/// With their shadows.
void ng_prop_draw_queue_ghosts(const ng_prop_draw *draw, const ng_frame *frame);

/// With blending on: the ghosts, and what is hidden of the selection.
void ng_prop_draw_see_through(const ng_prop_draw *draw, const ng_frame *frame);

void ng_prop_draw_thumbnail(const ng_prop_draw *draw, const ng_world *world, int32_t kind, double zoom);
