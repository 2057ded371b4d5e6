// What an entity's keys mean in space: spheres, cones, directions, points, and where a door ends.
#pragma once

#include "client/render/gizmos/handle_draw.h"
#include "shared/sim/keys/key_widget.h"

typedef struct ng_key_outline_style {
    uint32_t colour;
    double opacity;
    bool shows_depth; // what a wall hides is fainter, which costs a trace for each line
} ng_key_outline_style;

void ng_key_outlines_draw(ng_canvas *canvas, const ng_frame *frame, const ng_prop *prop,
                          const ng_key_widgets *widgets, ng_key_outline_style style);
