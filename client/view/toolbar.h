#pragma once

#include "client/view/ui.h"

/// From the top left corner, in as many rows as `width` needs. Returns where it ends.
double ng_toolbar_draw(const ng_ui *ui, double width);
