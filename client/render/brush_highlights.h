// Tints and edges over the brushes that are selected, hovered or being extruded, and the server's outlines.
#pragma once

#include "client/render/brush_draw.h"

/// With blending on. `outlines` has the colour of whoever has selected a prop, by its key.
void ng_brush_highlights_draw(const ng_brush_draw *draw, const ng_table *outlines);
