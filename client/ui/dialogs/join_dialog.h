// Asks for a server's address, a name and a password.
#pragma once

#include "client/ui/dialogs/dialog_parts.h"

void ng_join_dialog_draw(const ng_ui *ui, const ng_launcher *launcher);
