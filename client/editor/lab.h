// The actions of F2 to F5: the net graph, a worse link, prediction off, and the server's outlines.
#pragma once

#include "client/editor/editor_state.h"

bool ng_is_lab_action(ng_ui_action_type type);
void ng_lab_apply(ng_editor_state *state, ng_ui_action ui_action);
