// Draws the world: the map, props, other players, shadows, liquids and ghosts.
#pragma once

#include "client/editor/frame.h"
#include "client/editor/window.h"
#include "client/render/culling.h"
#include "client/render/models.h"
#include "client/render/shadows.h"

typedef struct ng_stage {
    ng_surfaces surfaces;
    ng_shadows shadows;
    const ng_level *level; // whose models are loaded
    ng_models models;
    NG_ARRAY(size_t) liquids; // which of its brushes are
    ng_culling culling;
    ng_mesh_batch batch; // of brushes
    ng_table outlines;   // the colour of whoever has selected a prop, by its key
} ng_stage;

bool ng_stage_init(ng_stage *stage, ng_error *error);
void ng_stage_free(ng_stage *stage);

/// The next frame loads its own.
void ng_stage_forget_level(ng_stage *stage);

void ng_stage_clear(void);
void ng_stage_draw(ng_stage *stage, const ng_window *window, const ng_frame *frame);

/// One prop alone, filling the middle of a square viewport that is `zoom` times its size.
void ng_stage_draw_portrait(const ng_stage *stage, int32_t kind, double zoom);
