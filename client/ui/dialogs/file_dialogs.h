// Whichever of the File menu's dialogs is open.
#pragma once

#include "client/ui/gui/ui.h"

void ng_file_dialogs_draw(const ng_ui *ui);
