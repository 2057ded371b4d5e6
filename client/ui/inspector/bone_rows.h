#pragma once

#include "client/ui/gui/ui.h"

/// The joints, the pose and the animations of the selection's lead, if it has a skeleton.
void ng_bone_rows_draw(const ng_ui *ui, const ng_widget *widget);
