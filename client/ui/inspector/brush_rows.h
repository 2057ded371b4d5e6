#pragma once

#include "client/ui/gui/ui.h"
#include "client/ui/inspector/brush_summary.h"

/// The entity and the textures of the selected brushes, and the face that is being aligned.
void ng_brush_rows_draw(const ng_ui *ui, const ng_brush_summary *summary);
