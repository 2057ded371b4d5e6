// The file browser, for a map that is opened or made, for its entity definitions, and for a leak.
#pragma once

#include "client/ui/dialogs/dialog_parts.h"

void ng_open_dialog_draw(const ng_ui *ui, const ng_launcher *launcher);
void ng_leak_dialog_draw(const ng_ui *ui, const ng_launcher *launcher);
