// What the chat field and the history panel keep, and what they ask for.
#pragma once

#include "client/editor/bindings.h"
#include "shared/sim/events/post.h"
#include "shared/sim/world/command.h"

typedef struct ng_teamwork {
    bool is_chatting, shows_history;
    char draft[4 * NG_LONGEST_POST]; // with room for a line that has to be shortened
    ng_action_type unconfirmed;      // a restore or a deletion that waits for the user's word; or none
    ng_name checkpoint;              // that it is of
} ng_teamwork;

struct ng_editor_state;

static inline bool ng_is_teamwork_action(ng_ui_action_type type)
{
    return type >= NG_UI_CHAT && type <= NG_UI_CONFIRM_CHECKPOINT;
}

/// `text` may be NULL for an action that takes none.
void ng_teamwork_apply(struct ng_editor_state *state, ng_ui_action ui_action, const char *text);
