// What the brush tools show before they act: the brush that is being drawn, the plane of a cut, the face that
// would be painted, and the selection's size. It is all drawn over the world, so it shows inside walls too.
#pragma once

#include "client/editor/frame.h"
#include "client/render/canvas/canvas.h"

void ng_brush_tools_draw(ng_canvas *canvas, const ng_frame *frame);
