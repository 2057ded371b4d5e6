// Draws everyone's widgets, over the world.
#pragma once

#include "client/editor/frame.h"
#include "client/render/canvas/canvas.h"

void ng_gizmos_draw(ng_canvas *canvas, const ng_frame *frame);
