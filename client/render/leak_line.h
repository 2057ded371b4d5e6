// The way to a leak, over everything. It is fainter where a wall is in front of it.
#pragma once

#include "client/editor/frame.h"
#include "client/render/canvas/canvas.h"
#include "client/view/leak.h"

void ng_leak_line_draw(ng_canvas *canvas, const ng_frame *frame, const ng_leak *leak);
