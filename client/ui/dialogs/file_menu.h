// The File menu's items that open, join, invite and save a prefab.
#pragma once

#include "client/ui/gui/ui.h"

void ng_file_menu_draw(const ng_ui *ui);
