// The offer to merge the map's file, and then its conflicts. It is no dialog, so the work goes on under it.
#pragma once

#include "client/ui/gui/ui.h"

/// At the top of the room, in the middle.
void ng_merge_panel_draw(const ng_ui *ui, ng_rect room);
