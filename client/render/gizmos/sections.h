// In a top, front or side view: fills in the walls where the cut goes through them.
#pragma once

#include "client/editor/frame.h"
#include "client/render/canvas/canvas.h"

void ng_sections_draw(ng_canvas *canvas, const ng_frame *frame);
