// Labels that follow things in the world: players' names, and why a ghost is red.
#pragma once

#include "client/view/canvas.h"
#include "client/view/frame.h"

void ng_tags_draw(ng_canvas *canvas, const ng_frame *frame);

/// Where a script's cursor is, since it moves no mouse.
void ng_tags_draw_cursor(ng_canvas *canvas, const ng_frame *frame);
