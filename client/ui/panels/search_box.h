// The box in which a prop's name is typed, and the kinds that match.
#pragma once

#include "client/ui/gui/ui.h"

/// Centred, above `bottom`.
void ng_search_box_draw(const ng_ui *ui, ng_rect room);
