#pragma once

#include "client/ui/gui/ui.h"
#include "client/ui/inspector/summary.h"

/// The class of the selected entities, with a list to choose another from.
void ng_class_row_draw(const ng_ui *ui, const ng_selection_summary *summary);
