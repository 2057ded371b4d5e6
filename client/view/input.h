// The mouse and the keyboard, as controls and actions for a client. It needs no window.
#pragma once

#include "client/predict/client.h"
#include "client/view/palette.h"

#include <SDL_events.h>

typedef struct ng_input {
    ng_client *client;
    double width, height; // of the window, in the units of mouse events

    ng_dvec eye;
    double yaw, pitch; // in degrees
    double speed;      // of flight, in units a second
    ng_tool tool;
    ng_screen_point cursor;

    bool looking, panning;
    bool pressed; // the left button went down on the world, and has not come up
    bool shows_keys;
    bool keys[SDL_NUM_SCANCODES];
} ng_input;

/// The client must be PLAYING.
ng_input ng_input_make(ng_client *client, double width, double height);

void ng_input_handle(ng_input *input, const SDL_Event *event);

/// Flies for as long as the frame took, and hands the client the result.
void ng_input_advance(ng_input *input, double seconds);

/// Lets go of every button and key, as when the window loses the focus.
void ng_input_let_go(ng_input *input);

/// The palette's slot under the mouse, or NG_NO_SLOT.
int ng_input_hovered_slot(const ng_input *input);
