#pragma once

#include "client/ui/gui/ui.h"

/// The pose of the selection or the ghost, and buttons for what can be done with it, if they fit in `room`.
void ng_inspector_draw(const ng_ui *ui, ng_rect room);
