// A message box that says why the editor has stopped, for a user who has no terminal to read it in.
#pragma once

#include <stdbool.h>

/// Waits for the user. `offer` is a second button, or NULL; returns whether that was chosen.
bool ng_dialog_tell(const char *message, const char *offer);
