#include "client/editor/teamwork.h"

#include "shared/sim/edit/action.h"

#include <stdlib.h>

static const ng_chat *chat_of(const ng_editor_state *state)
{
    return ng_client_session_chat(ng_client_session_of(state->client));
}

/// False, with the reason shown, if it was not sent.
static bool send_text(ng_editor_state *state, ng_action_type type, ng_text word)
{
    const uint32_t refusals = chat_of(state)->refusals;
    ng_action action;
    ng_error error;
    if (ng_client_is_paused(state->client)) {
        state->status_message = (ng_sentence){"Not sent: the server is out of reach"};
        return false;
    }
    if (!ng_action_parse(type, &word, &action, &error))
        return false;
    ng_editor_state_submit(state, action);
    ng_action_free(&action);
    return chat_of(state)->refusals == refusals;
}

static void keep_draft(ng_teamwork *teamwork, const char *text)
{
    SDL_utf8strlcpy(teamwork->draft, text, sizeof(teamwork->draft));
}

static void say(ng_editor_state *state, const char *text)
{
    const ng_text line = ng_text_trim(ng_text_of(text));
    const bool is_done = line.length == 0 || send_text(state, NG_ACTION_SAY, line);
    keep_draft(&state->teamwork, is_done ? "" : text);
    state->teamwork.is_chatting = !is_done;
}

static void take_steps(ng_editor_state *state, int32_t steps)
{
    ng_editor_state_steer(state);
    ng_client_session_take_steps(ng_client_session_of(state->client), steps < 0 ? NG_EDIT_UNDO : NG_EDIT_REDO,
                                 (size_t)abs(steps));
}

/// A restore or a deletion is only noted, until it is confirmed.
static void ask_about_checkpoint(ng_editor_state *state, ng_action_type type, const char *name)
{
    if (type == NG_ACTION_LIST_CHECKPOINTS) {
        if (!chat_of(state)->has_asked_for_list)
            ng_editor_state_act(state, type);
    } else if (type == NG_ACTION_MAKE_CHECKPOINT) {
        send_text(state, type, ng_text_trim(ng_text_of(name)));
    } else {
        state->teamwork.unconfirmed = type;
        state->teamwork.checkpoint = ng_name_from(ng_text_of(name));
    }
}

void ng_teamwork_apply(ng_editor_state *state, ng_ui_action ui_action, const char *text)
{
    ng_teamwork *teamwork = &state->teamwork;
    text = text != NULL ? text : "";
    switch (ui_action.type) {
    case NG_UI_CHAT:
        teamwork->is_chatting = ui_action.argument != 0;
        state->shows_help = state->search.is_open = false;
        break;
    case NG_UI_CHAT_DRAFT:
        keep_draft(teamwork, text);
        break;
    case NG_UI_SAY:
        say(state, text);
        break;
    case NG_UI_HISTORY:
        teamwork->shows_history = !teamwork->shows_history;
        break;
    case NG_UI_TAKE_STEPS:
        take_steps(state, ui_action.argument);
        break;
    case NG_UI_CHECKPOINT:
        ask_about_checkpoint(state, (ng_action_type)ui_action.argument, text);
        break;
    default:
        if (ui_action.argument != 0 && teamwork->unconfirmed != NG_ACTION_NONE)
            send_text(state, teamwork->unconfirmed, ng_text_of(teamwork->checkpoint.text));
        teamwork->unconfirmed = NG_ACTION_NONE;
    }
}
