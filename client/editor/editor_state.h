// The user's side of the editor: the camera, the settings and the keys that are down. The input
// changes it, the HUD shows it, and it turns into a client's controls. It needs no window.
#pragma once

#include "client/editor/bindings.h"
#include "client/editor/fly_camera.h"
#include "client/editor/rect.h"
#include "client/editor/search.h"
#include "client/net/client.h"
#include "shared/session/predict/notices.h"

/// A part of the HUD, which takes the clicks that land on it.
typedef struct ng_hotspot {
    ng_rect rect;
    ng_order order;
} ng_hotspot;

/// Later ones are on top.
typedef NG_ARRAY(ng_hotspot) ng_hotspots;

typedef struct ng_desk {
    ng_client *client;
    double width, height;        // of the window, in the units of mouse events
    const ng_hotspots *hotspots; // as last drawn; may be NULL

    ng_flight_camera flight;
    ng_tool tool; // its snap holds the steps, whether or not `snaps` is on
    bool snaps, is_first_person, shows_help, shows_net_graph;
    ng_link_faults first_faults; // as the flags gave them
    ng_screen_point cursor;
    ng_name typed;
    ng_search search;

    bool looking, panning, orbiting;
    ng_dvec orbit_centre;
    bool pressed; // the left button went down on the world, and has not come up
    bool keys[SDL_NUM_SCANCODES];
    bool ignores_text; // the last key was an order, so the text that it makes is not a value
    uint32_t last_visited;

    // For the HUD and the editor to take.
    ng_order_type errand;
    int scroll; // of the palette, or of the help
    ng_sentence remark;
} ng_desk;

/// The client must be PLAYING.
ng_desk ng_desk_make(ng_client *client, double width, double height);

/// Takes the camera and the settings from the client, which something else steers.
void ng_desk_mirror(ng_desk *desk);

uint32_t ng_desk_modifiers(const ng_desk *desk);

/// Whether the mouse turns the view, and is hidden.
bool ng_desk_steers(const ng_desk *desk);
ng_moment ng_desk_moment(const ng_desk *desk);
ng_camera ng_desk_camera(const ng_desk *desk);

/// Where the ray goes: the mouse, or the crosshair.
ng_screen_point ng_desk_aim(const ng_desk *desk);

/// NULL if the mouse is on the world.
const ng_hotspot *ng_desk_hotspot(const ng_desk *desk);

void ng_desk_steer(const ng_desk *desk);

/// Each action takes the ray of its own moment, however many fall in one frame.
void ng_desk_act(const ng_desk *desk, ng_action_type action);

/// Ends a press, with RELEASE or CANCEL.
void ng_desk_let_go(ng_desk *desk, ng_action_type action);

void ng_desk_obey(ng_desk *desk, ng_order order);
