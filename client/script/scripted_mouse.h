// A scripted mouse. It turns points of the world into the controls that a person would make, from
// what its client draws.
#pragma once

#include "client/net/client.h"

typedef struct ng_hand {
    ng_client *client;
    ng_dvec point;        // what the cursor's ray goes through
    bool is_first_person; // the cursor stays in the middle, and the view turns

    // The hand's own idea of what it holds, which is there before any server has confirmed it.
    ng_handle handle;
    ng_id control; // whose own handle it last took
    ng_seat seat;
    ng_drag drag;
} ng_hand;

ng_hand ng_hand_make(ng_client *client);

void ng_hand_go_to(ng_hand *hand, ng_dvec eye);

/// The view follows if the point would be off screen: at once, or just enough if it is `gliding`.
void ng_hand_aim(ng_hand *hand, ng_dvec point, bool gliding);

void ng_hand_set_tool(ng_hand *hand, ng_tool tool);
ng_tool ng_hand_tool(const ng_hand *hand);

void ng_hand_press(ng_hand *hand);

/// Any action but a press or a move.
void ng_hand_act(ng_hand *hand, ng_action_type action);

/// Types during a drag, and presses Enter. NULL, or why it could not.
const char *ng_hand_type(ng_hand *hand, const char *text);

/// Presses a handle of the selection, or the control that is nearest the aim. NULL, or why not.
const char *ng_hand_grab(ng_hand *hand, ng_handle handle);
const char *ng_hand_grab_control(ng_hand *hand);

/// Takes up the cursor from where something else has left it.
void ng_hand_follow_view(ng_hand *hand);

bool ng_hand_holds_disc(const ng_hand *hand);

/// Moves the cursor to where the held disc reads `degrees`.
void ng_hand_turn_to(ng_hand *hand, double degrees);
