// Carries out what the chat field and the history panel ask for.
#pragma once

#include "client/editor/editor_state.h"

static inline bool ng_is_teamwork_action(ng_ui_action_type type)
{
    return type >= NG_UI_CHAT && type <= NG_UI_CONFIRM_CHECKPOINT;
}

/// `text` may be NULL for an action that takes none.
void ng_teamwork_apply(ng_editor_state *state, ng_ui_action ui_action, const char *text);
