// Draws everyone's widgets, over the world.
#pragma once

#include "client/view/canvas.h"
#include "client/view/frame.h"

void ng_gizmos_draw(ng_canvas *canvas, const ng_frame *frame);
