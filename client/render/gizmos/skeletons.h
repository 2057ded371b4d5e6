#pragma once

#include "client/editor/frame.h"
#include "client/render/canvas/canvas.h"

/// The skeletons of the selected models, and the limbs that other players hold, in their colours.
void ng_skeletons_draw(ng_canvas *canvas, const ng_frame *frame);
