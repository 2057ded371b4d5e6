// Says that the map leaks, with buttons that follow the leak and dismiss it.
#pragma once

#include "client/ui/gui/ui.h"

/// At the top of its room, if a leak is shown. Returns the height that it takes, with the gap below.
double ng_leak_bar_draw(const ng_ui *ui, ng_rect room);
