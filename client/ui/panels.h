// Runs the panels, and shares the input between them and the world.
//
// Each event goes to one or the other at once, in the order that it came. For one that is theirs, the panels
// are described again and their requests applied, so a click or a key after it finds what it left.
#pragma once

#include "client/ui/hud.h"

typedef struct ng_panels {
    ng_gui *gui;
    ng_canvas *canvas;
    ng_gui_display (*display)(ng_canvas *canvas);
    ng_hud hud;
    ng_hud_layout layout;    // of the last pass
    ng_ui_requests requests; // not yet applied
    bool is_stale;           // the editor has changed since the last pass
} ng_panels;

ng_panels ng_panels_make(ng_canvas *canvas);
void ng_panels_free(ng_panels *panels);

/// Call it when the editor goes to another world.
void ng_panels_forget_world(ng_panels *panels);

/// Call it when the map has been reloaded. What the panels have asked for names old ids, and is dropped.
void ng_panels_forget_level(ng_panels *panels);

/// For drawing. What the panels ask for meanwhile waits for ng_panels_apply().
void ng_panels_describe(ng_panels *panels, const ng_frame *frame);

/// Call it before a frame's events.
void ng_panels_apply(ng_panels *panels, ng_editor_state *state);

void ng_panels_take_event(ng_panels *panels, ng_editor_state *state, const SDL_Event *event);

/// Commits what is being typed.
void ng_panels_leave_field(ng_panels *panels, ng_editor_state *state);
