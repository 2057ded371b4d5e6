// The user's side of the editor: the camera, the settings and the keys that are down. Only the
// input changes it. The HUD shows it, and it turns into a client's controls. It needs no window.
#pragma once

#include "client/brushes/brush_tools.h"
#include "client/editor/bindings.h"
#include "client/editor/fly_camera.h"
#include "client/editor/search.h"
#include "client/net/client.h"
#include "client/view/link_graph.h"
#include "client/view/ortho.h"
#include "client/view/outline.h"
#include "client/view/rect.h"
#include "client/view/shown_skeleton.h"
#include "shared/base/sentence.h"
#include "shared/sim/events/post.h"

/// What the chat field and the history panel keep.
typedef struct ng_teamwork {
    bool is_chatting, shows_history;
    char draft[4 * NG_LONGEST_POST]; // with room for a line that has to be shortened
    ng_action_type unconfirmed;      // a restore or a deletion that waits for the user's word; or none
    ng_name checkpoint;              // that it is of
} ng_teamwork;

typedef struct ng_editor_state {
    ng_client *client;
    struct ng_launcher *launcher; // for the File menu; may be NULL
    double width, height;         // of the canvas
    double scale;                 // the units of mouse events to one of the canvas's
    double wanted_scale;          // 0 follows the display
    bool is_on_panel;             // the mouse is, and the world does not have it
    bool walks;                   // but not while the view is orthographic
    bool has_tapped_jump;         // since the last tick, though Space may be up again

    ng_fly_camera fly_camera;
    ng_ortho ortho;         // is used in its place, unless its projection is NG_PERSPECTIVE
    ng_dvec box_corner;     // where the last press was, on its cut
    ng_tool tool;           // its snap holds the steps, whether or not `snaps` is on
    ng_brush_tools brushes; // which change `tool` on its way to the client
    bool shows_textures, asks_for_class;
    ng_name texture_search;
    bool hides_tool_brushes; // triggers and clips
    bool has_smooth_textures;
    bool snaps, is_first_person, shows_help, shows_net_graph;
    bool has_set_reach; // otherwise the ghost reaches whatever is under the cursor
    bool shows_outliner;
    ng_outline_settings outline;
    bool shows_problems;
    bool is_attaching; // the next click is on a parent for the selection
    ng_link_view link_view;
    ng_name link_key;            // that the next click gives a target; or empty
    ng_link_faults first_faults; // as the flags gave them
    ng_screen_point cursor;
    ng_name typed;
    ng_search search;
    ng_teamwork teamwork;
    size_t category; // that the palette shows

    bool looking, panning, orbiting;
    ng_dvec orbit_centre;
    bool pressed; // the left button went down on the world, and has not come up
    bool keys[SDL_NUM_SCANCODES];
    uint32_t
        spent_modifiers; // have made the press a drag of a face, and mean nothing more until they come up
    bool ignores_text;   // the last key was a shortcut, so the text that it makes is not a value
    uint32_t last_visited;

    ng_ui_action_type export_action; // asked for, and not yet done

    // New in this frame.
    int scroll; // of the palette, or of the help
    ng_sentence status_message;
} ng_editor_state;

/// The client must be PLAYING.
ng_editor_state ng_editor_state_make(ng_client *client, double width, double height);

/// Takes the camera and the settings from the client, which a script steers.
void ng_editor_state_read_client(ng_editor_state *state);

uint32_t ng_editor_state_modifiers(const ng_editor_state *state);

/// Whether the mouse turns the view, and is hidden.
bool ng_editor_state_has_mouse_look(const ng_editor_state *state);
ng_activity ng_editor_state_activity(const ng_editor_state *state);
ng_camera ng_editor_state_camera(const ng_editor_state *state);

/// Where the ray goes: the mouse, or the crosshair.
ng_screen_point ng_editor_state_aim(const ng_editor_state *state);

/// Whether a gesture that began in the world is under way, which then passes under the panels.
bool ng_editor_state_has_mouse(const ng_editor_state *state);

/// From the units of mouse events.
ng_screen_point ng_editor_state_point(const ng_editor_state *state, int x, int y);

/// The ray through that point.
ng_ray ng_editor_state_ray(const ng_editor_state *state);

static inline bool ng_editor_state_is_ortho(const ng_editor_state *state)
{
    return state->ortho.projection != NG_PERSPECTIVE;
}

static inline bool ng_editor_state_is_walking(const ng_editor_state *state)
{
    return state->walks && !ng_editor_state_is_ortho(state);
}

/// Whether a selection has the handles that move, turn and scale it.
static inline bool ng_editor_state_shows_handles(const ng_editor_state *state)
{
    return state->tool.mode != NG_TOOL_PLACE && state->brushes.tool == NG_BRUSH_SELECT;
}

static inline void ng_editor_state_stop_linking(ng_editor_state *state)
{
    state->link_key = (ng_name){""};
    state->is_attaching = false;
}

/// The joint that a click would put the handles on, given what the simulation has under the cursor.
ng_joint_id ng_editor_state_joint(const ng_editor_state *state, ng_pick simulated);

/// Gives the ghost the heading and the reach that it starts with, and lets it fall.
void ng_editor_state_reset_ghost(ng_editor_state *state);

/// Ends placing, carrying, and whatever a brush tool has half done. Then clicks select, and the handles show.
void ng_editor_state_use_handles(ng_editor_state *state);

/// The same, and then it turns to brushes, with that tool.
void ng_editor_state_use_brushes(ng_editor_state *state, ng_brush_tool tool);

ng_brush_mouse ng_editor_state_brush_mouse(const ng_editor_state *state);

void ng_editor_state_steer(const ng_editor_state *state);

/// Steers first, so that each of several actions in one frame has its own ray.
void ng_editor_state_act(const ng_editor_state *state, ng_action_type action);

/// The same for an action with arguments.
void ng_editor_state_submit(const ng_editor_state *state, ng_action action);

/// Ends a press, with RELEASE or CANCEL.
void ng_editor_state_end_press(ng_editor_state *state, ng_action_type action);

/// Clears what the HUD has now seen. A message waits while the help covers the screen.
void ng_editor_state_end_frame(ng_editor_state *state);
