// What each key and button does to the editor state and its client.
#pragma once

#include "client/editor/editor_state.h"

void ng_ui_action_apply(ng_editor_state *state, ng_ui_action ui_action);

/// What a panel asks for: a command for the world, or else an action of the editor.
typedef struct ng_ui_request {
    ng_ui_action ui_action;
    char *text; // for an action that takes one
    ng_action command;
    NG_ARRAY(ng_id) ids; // for an action that takes some
} ng_ui_request;

void ng_ui_request_apply(ng_editor_state *state, const ng_ui_request *request);
