// Asks for the name under which the selection is saved as a prefab.
#pragma once

#include "client/ui/dialogs/dialog_parts.h"

void ng_prefab_dialog_draw(const ng_ui *ui, const ng_launcher *launcher);
