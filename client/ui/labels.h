// What follows things in the world, or the cursor: names, why a ghost is red, the selection box and the
// crosshair.
#pragma once

#include "client/editor/frame.h"
#include "client/render/canvas/canvas.h"

void ng_labels_draw(ng_canvas *canvas, const ng_frame *frame);

/// Where a script's cursor is, since it moves no mouse.
void ng_labels_draw_cursor(ng_canvas *canvas, const ng_frame *frame);
