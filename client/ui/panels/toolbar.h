#pragma once

#include "client/ui/gui/ui.h"

/// In rows from the top left corner, leaving out the groups of buttons that do not fit. Returns where it
/// ends.
/// The View menu has `panels`.
/// `problems` is the label of a button for their list, or NULL if there are none.
double ng_toolbar_draw(const ng_ui *ui, const ng_button *panels, size_t count, const char *problems,
                       double right, double bottom);
