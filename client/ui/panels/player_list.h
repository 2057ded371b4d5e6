// The panel in the top right corner: the map, the link, and who is here.
#pragma once

#include "client/ui/gui/ui.h"

/// `is_corrected` highlights the count of corrections. Returns the panel's bottom.
double ng_player_list_draw(const ng_ui *ui, ng_rect room, bool is_corrected);
