// Lets others in from the network, and shows what to tell them.
#pragma once

#include "client/ui/dialogs/dialog_parts.h"

void ng_invite_dialog_draw(const ng_ui *ui, const ng_launcher *launcher);
