// Draws brushes, edited or not, in a few calls for each texture. Triggers and clips are see-through.
#pragma once

#include "client/editor/frame.h"
#include "client/render/culling.h"
#include "client/render/meshes/level_meshes.h"

/// A brush's mesh, and where it goes.
typedef struct ng_placed_brush {
    ng_brush_mesh made;
    const ng_affine *drag; // NULL if the mesh is where it is to be drawn
} ng_placed_brush;

typedef NG_ARRAY(ng_placed_brush) ng_placed_brushes;

/// Each is drawn in a way of its own.
typedef enum ng_brush_pass {
    NG_PASS_OPAQUE,
    NG_PASS_SKY,
    NG_PASS_LIQUID,
    NG_PASS_CLIP,
    NG_PASS_TRIGGER,
    NG_PASS_OTHER_TOOL,
    NG_PASS_COUNT,
} ng_brush_pass;

/// Borrowed, for one frame.
typedef struct ng_brush_draw {
    const ng_frame *frame;
    ng_surfaces *surfaces;
    ng_level_meshes *meshes;
    const ng_culling *culling;
    ng_placed_brushes *passes; // NG_PASS_COUNT of them
    double grid;               // in units
} ng_brush_draw;

/// A drag of whole brushes moves the meshes that they have, unless their textures would then be wrong.
ng_placed_brush ng_brush_draw_place(const ng_brush_draw *draw, ng_shown_brush brush);

/// With the colours and the opacity of `look`. Those of one drag should be together.
void ng_brush_draw_all(const ng_brush_draw *draw, const ng_placed_brushes *brushes, ng_instance look,
                       ng_mesh_style style);

/// Call these two in order; the second with blending on.
void ng_brush_draw_opaque(const ng_brush_draw *draw);
void ng_brush_draw_see_through(const ng_brush_draw *draw);

/// While it is on, what is drawn is in front of any face in the same plane.
void ng_bring_forward(bool is_on);
