// Draws brush entities, and the map's triggers and clips, which are see-through. An untouched entity's solids
// and liquids are drawn with the map's own, unless it is highlighted.
#pragma once

#include "client/editor/frame.h"
#include "client/render/culling.h"
#include "client/render/meshes/level_meshes.h"

#define NG_LIQUID_OPACITY 0.6F

/// Borrowed, for one frame.
typedef struct ng_brush_draw {
    const ng_frame *frame;
    ng_surfaces *surfaces;
    ng_level_meshes *meshes;
    const ng_culling *culling;
    const ng_table *outlines; // the colour of whoever has selected a prop, by its key
} ng_brush_draw;

/// Whether one of the level's brushes is to be drawn where the level has it.
bool ng_brush_draw_is_static(const ng_brush_draw *draw, const ng_brush *brush);

/// It leaves what is where the map has it in the batches, for the caller to draw.
void ng_brush_draw_opaque(const ng_brush_draw *draw);

/// With blending on.
void ng_brush_draw_see_through(const ng_brush_draw *draw);

/// All its brushes, with the colours and the opacity of `look`.
void ng_brush_draw_as(const ng_brush_draw *draw, const ng_prop *prop, ng_instance look);
