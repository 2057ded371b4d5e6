// What one frame shows, gathered once. Everything that draws reads this, and never calls the client.
#pragma once

#include "client/assets/asset_fetcher.h"
#include "client/editor/editor_state.h"

typedef struct ng_frame {
    const ng_editor_state *state;
    const ng_scene *scene;
    const ng_world *world; // the scene's, through the player's filter
    const ng_player *self;
    ng_controls controls;
    ng_camera camera;
    ng_brush_mouse mouse;
    ng_pick hover;
    ng_joint_id hovered_joint; // takes the place of that
    bool shows_cursor;         // false while the mouse is on a panel
    ng_activity activity;

    const ng_asset_fetcher *assets; // may be NULL
    ng_text game_textures;          // a name on each line, once the host has sent them
    const ng_chat *chat;
    ng_client_stats stats;
    ng_prediction_mode mode;
    const ng_server_view *server_view;
    ng_link_faults faults;
    bool is_paused, has_failed;
    const char *error; // why the client has failed or is being refused, or NULL
} ng_frame;

/// Valid until the client or the state next changes.
ng_frame ng_frame_make(const ng_editor_state *state, double width, double height);

/// Nearer than this, another player's head would fill the view, as it does where both have just joined.
#define NG_NEAREST_AVATAR 28.0
