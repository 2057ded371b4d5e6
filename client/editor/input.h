// SDL's events, as changes to the editor state and actions for its client.
#pragma once

#include "client/editor/editor_state.h"

#include <SDL_events.h>

void ng_input_handle(ng_editor_state *state, const SDL_Event *event);

/// Flies for as long as the frame took, and hands the client the result.
void ng_input_advance(ng_editor_state *state, double seconds);

/// Lets go of every button and key, as when the window loses the focus.
void ng_input_release_all(ng_editor_state *state);

/// Whether the layout makes it Ctrl, Shift, Alt or the system's key, wherever it is on the keyboard.
bool ng_is_modifier_key(SDL_Keysym key);
