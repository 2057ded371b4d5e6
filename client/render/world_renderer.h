// Draws the world: the map, props, other players, shadows, liquids and ghosts.
#pragma once

#include "client/editor/frame.h"
#include "client/editor/window.h"
#include "client/render/culling.h"
#include "client/render/models.h"
#include "client/render/shadows.h"

typedef struct ng_world_renderer {
    ng_surfaces surfaces;
    ng_shadows shadows;
    const ng_level *level; // whose models are loaded
    ng_models models;
    NG_ARRAY(size_t) liquids; // the indices of its liquid brushes
    ng_culling culling;
    ng_mesh_batch batch; // of brushes
    ng_table outlines;   // the colour of whoever has selected a prop, by its key
} ng_world_renderer;

bool ng_world_renderer_init(ng_world_renderer *renderer, ng_error *error);
void ng_world_renderer_free(ng_world_renderer *renderer);

/// Frees the level's meshes; the next frame loads those of its own level.
void ng_world_renderer_forget_level(ng_world_renderer *renderer);

void ng_world_renderer_clear(void);
void ng_world_renderer_draw(ng_world_renderer *renderer, const ng_window *window, const ng_frame *frame);

/// One prop alone, filling the middle of a square viewport that is `zoom` times its size.
void ng_world_renderer_draw_thumbnail(const ng_world_renderer *renderer, int32_t kind, double zoom);
