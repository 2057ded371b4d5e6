// What one frame shows, gathered once for everything that draws.
#pragma once

#include "client/editor/editor_state.h"

typedef struct ng_frame {
    const ng_editor_state *state;
    const ng_scene *scene;
    const ng_world *world;
    const ng_player *self;
    ng_controls controls;
    ng_camera camera;
    ng_pick hover;
    bool shows_cursor; // false while the mouse is on the HUD
} ng_frame;

/// Nearer than this, another player's head would fill the view, as it does where both have just joined.
#define NG_NEAREST_AVATAR 28.0
