// The panel in the top right corner: the map, the link, and who is here.
#pragma once

#include "client/ui/ui.h"

#define NG_PLAYER_LIST_WIDTH 216.0

/// `corrections` is the row that says how prediction is doing. Returns the panel's bottom.
double ng_player_list_draw(const ng_ui *ui, const ng_client_stats *stats, ng_row corrections);
