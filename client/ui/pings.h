// Each player's last ping, over everything, for a few seconds.
#pragma once

#include "client/editor/frame.h"
#include "client/render/canvas/canvas.h"

/// Arrows to those that are out of view keep to the edges of `room`.
void ng_pings_draw(ng_canvas *canvas, const ng_frame *frame, ng_rect room);
