// What each key and button does to the editor state and its client.
#pragma once

#include "client/editor/editor_state.h"

void ng_ui_action_apply(ng_editor_state *state, ng_ui_action ui_action);
