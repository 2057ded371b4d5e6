// Passes what the File menu and its dialogs ask for on to the launcher.
#pragma once

#include "client/editor/editor_state.h"
#include "client/launcher/launcher.h"

void ng_launch_action_apply(ng_editor_state *state, ng_launch_action action, const char *text);
