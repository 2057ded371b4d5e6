// The list of everything in the world, for finding, selecting, hiding and locking.
#pragma once

#include "client/ui/gui/ui.h"

ng_rect ng_outliner_draw(const ng_ui *ui, const ng_outline *outline, ng_rect room);
