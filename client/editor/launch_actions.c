#include "client/editor/launch_actions.h"

#include <SDL_clipboard.h>

void ng_launch_action_apply(ng_editor_state *state, ng_launch_action action, const char *text)
{
    if (state->launcher == NULL)
        return;
    if (state->launcher->dialog == NG_NO_DIALOG) { // a dialog needs the mouse and the keys
        ng_editor_state_end_press(state, NG_ACTION_RELEASE);
        state->looking = state->panning = state->orbiting = false;
        state->is_first_person = state->shows_help = state->search.is_open = false;
    }
    if (action == NG_LAUNCH_COPY)
        SDL_SetClipboardText(text);
    ng_launcher_apply(state->launcher, action, text);
}
