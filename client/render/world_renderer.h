// Draws the world: the map, props, other players, shadows, liquids and ghosts.
#pragma once

#include "client/editor/frame.h"
#include "client/editor/window.h"
#include "client/render/brush_draw.h"
#include "client/render/ground_grid.h"
#include "client/render/meshes/prop_models.h"
#include "client/render/shadows.h"

typedef struct ng_world_renderer {
    ng_surfaces surfaces;
    ng_shadows shadows;
    ng_ground_grid ground_grid;
    const ng_level *level; // whose meshes are loaded
    ng_level_meshes meshes;
    ng_loaded_assets assets; // its fetcher is for the caller to set, before the level's first frame
    ng_prop_models models;
    uint32_t arrivals;  // of assets, that the meshes have
    ng_time ordered_at; // when the fetcher was last told what is near
    ng_culling culling;
    ng_placed_brushes brushes[NG_PASS_COUNT];
    ng_table outlines; // the colour of whoever has selected a prop, by its key
} ng_world_renderer;

bool ng_world_renderer_init(ng_world_renderer *renderer, ng_error *error);
void ng_world_renderer_free(ng_world_renderer *renderer);

/// Frees the level's meshes and assets; the next frame loads those of its own level.
void ng_world_renderer_forget_level(ng_world_renderer *renderer);

/// The same, but it keeps the textures and models, for another version of the map.
void ng_world_renderer_forget_meshes(ng_world_renderer *renderer);

void ng_world_renderer_clear(void);
void ng_world_renderer_draw(ng_world_renderer *renderer, const ng_window *window, const ng_frame *frame);

/// One prop alone, filling the middle of a square viewport that is `zoom` times its size.
void ng_world_renderer_draw_thumbnail(ng_world_renderer *renderer, const ng_world *world, int32_t kind,
                                      double zoom);
