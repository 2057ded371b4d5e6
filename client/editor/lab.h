// The orders that spoil the link or the prediction, and show what that does.
#pragma once

#include "client/editor/editor_state.h"

bool ng_is_lab_action(ng_ui_action_type type);
void ng_lab_apply(ng_editor_state *state, ng_ui_action ui_action);
