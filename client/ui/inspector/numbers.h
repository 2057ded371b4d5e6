#pragma once

#include "client/ui/gui/ui.h"

/// Whether `text` is a number. If not, the user is told that `name` takes one.
bool ng_ui_check_number(const ng_ui *ui, const char *name, const char *text);
