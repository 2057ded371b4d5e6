#pragma once

#include "client/ui/gui/ui.h"
#include "client/ui/inspector/summary.h"

/// Fields for the position, the rotation and the scale, as far as `freedom` allows them; and the size.
void ng_pose_rows_draw(const ng_ui *ui, const ng_selection_summary *summary, ng_freedom freedom);

/// Three numbers that can only be read.
void ng_triple_row_draw(const char *label, ng_dvec values, const char *unit);
