#pragma once

#include "client/ui/gui/ui.h"
#include "client/ui/inspector/summary.h"

/// The ghost's pose; or the selection's class, pose and keys, and buttons for what can be done with it.
void ng_inspector_draw(const ng_ui *ui, const ng_selection_summary *summary, ng_rect room);
