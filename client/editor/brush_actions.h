// Carries out what the brush tools' keys and buttons ask for.
#pragma once

#include "client/editor/editor_state.h"

static inline bool ng_is_brush_action(ng_ui_action_type type)
{
    return type >= NG_UI_BRUSHES && type <= NG_UI_SUGGEST_TEXTURE;
}

/// `text` may be NULL for an action that takes none.
void ng_brush_action_apply(ng_editor_state *state, ng_ui_action ui_action, const char *text);
