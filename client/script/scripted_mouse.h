// A scripted mouse. It turns points of the world into the controls that a person would make, from
// what its client draws.
#pragma once

#include "client/net/client.h"

typedef struct ng_scripted_mouse {
    ng_client *client;
    ng_dvec point;        // what the cursor's ray goes through
    bool is_first_person; // the cursor stays in the middle, and the view turns
    bool follows_point;   // as a walker's eye moves; or else the point moves with the eye

    // What it holds, tracked here so that it is known even without prediction.
    ng_handle handle;
    ng_id control; // the prop whose control it last grabbed
    uint32_t part; // if that was a key's
    ng_gizmo_frame gizmo_frame;
    ng_drag drag;

    bool has_stepped_aside; // to see the face that it holds...
    ng_dvec former_eye;     // ...from here, where it goes back to when it lets go
} ng_scripted_mouse;

ng_scripted_mouse ng_scripted_mouse_make(ng_client *client);

void ng_scripted_mouse_go_to(ng_scripted_mouse *mouse, ng_dvec eye);

void ng_scripted_mouse_set_walking(ng_scripted_mouse *mouse, bool walks);

/// One tick of walking, if the player walks. Returns whether that made a command.
bool ng_scripted_mouse_walk(ng_scripted_mouse *mouse, ng_walk_input keys);

/// Moves the eye for as long as the next handle is held, and keeps the aim point.
void ng_scripted_mouse_step_aside(ng_scripted_mouse *mouse, ng_dvec eye);
void ng_scripted_mouse_step_back(ng_scripted_mouse *mouse);

/// The view follows if the point would be off screen: at once, or just enough if it is `gliding`.
void ng_scripted_mouse_aim(ng_scripted_mouse *mouse, ng_dvec point, bool gliding);

void ng_scripted_mouse_set_tool(ng_scripted_mouse *mouse, ng_tool tool);
ng_tool ng_scripted_mouse_tool(const ng_scripted_mouse *mouse);

void ng_scripted_mouse_press(ng_scripted_mouse *mouse);

/// Any action but a press or a move.
void ng_scripted_mouse_act(ng_scripted_mouse *mouse, ng_action_type action);

/// Aims at the point, and makes the selection target what is there. An empty key is the usual one.
void ng_scripted_mouse_link(ng_scripted_mouse *mouse, ng_dvec point, const char *key);

/// The same, but it attaches the selection to what is there.
void ng_scripted_mouse_attach(ng_scripted_mouse *mouse, ng_dvec point);

/// Types during a drag, and presses Enter. NULL, or why it could not.
const char *ng_scripted_mouse_type(ng_scripted_mouse *mouse, const char *text);

/// Presses a handle of the selection, or the control that is nearest the aim. NULL, or why not.
const char *ng_scripted_mouse_grab(ng_scripted_mouse *mouse, ng_handle handle);
const char *ng_scripted_mouse_grab_control(ng_scripted_mouse *mouse);

/// The same for a handle that has a frame of its own.
const char *ng_scripted_mouse_grab_at(ng_scripted_mouse *mouse, ng_pick handle, ng_gizmo_frame gizmo_frame);

/// The same for the widget of a key. With NG_HANDLE_NONE, it takes the first handle.
const char *ng_scripted_mouse_grab_key(ng_scripted_mouse *mouse, ng_text key, ng_handle alias);

/// Puts `point` back on the cursor's ray, after something else has moved the view.
void ng_scripted_mouse_follow_view(ng_scripted_mouse *mouse);

bool ng_scripted_mouse_holds_disc(const ng_scripted_mouse *mouse);

/// Moves the cursor to where the held disc reads `degrees`.
void ng_scripted_mouse_turn_to(ng_scripted_mouse *mouse, double degrees);
