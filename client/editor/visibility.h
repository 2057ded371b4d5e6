// The outliner's actions, and hiding, isolating and locking.
#pragma once

#include "client/editor/editor_state.h"

static inline bool ng_is_visibility_action(ng_ui_action_type type)
{
    return type >= NG_UI_OUTLINER && type <= NG_UI_ISOLATE;
}

/// With no `ids`, hiding and locking are done to the selection, and undone for everything.
void ng_visibility_apply(ng_editor_state *state, ng_ui_action ui_action, const char *text, ng_ids ids);
