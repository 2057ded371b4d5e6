// The inspector's row for the selection's parent and children.
#pragma once

#include "client/ui/gui/ui.h"

void ng_parent_row_draw(const ng_ui *ui, const ng_widget *widget);
