// SDL's events, as changes to the desk and actions for its client.
#pragma once

#include "client/editor/editor_state.h"

#include <SDL_events.h>

void ng_input_handle(ng_desk *desk, const SDL_Event *event);

/// Flies for as long as the frame took, and hands the client the result.
void ng_input_advance(ng_desk *desk, double seconds);

/// Lets go of every button and key, as when the window loses the focus.
void ng_input_let_go(ng_desk *desk);
