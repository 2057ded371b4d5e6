// A predicting client with no window. Each frame:
//
//     ng_client_receive(client, now);
//     ng_client_steer(client, &controls);   // and ng_client_act(), as often as the input needs
//     ng_client_present(client);
//     draw(ng_client_scene(client));
#pragma once

#include "client/net/connection.h"
#include "shared/net/channel/arrivals.h"
#include "shared/session/predict/server_view.h"
#include "shared/sim/edit/cursor.h"

typedef struct ng_client ng_client;

/// Told of each command as it is made.
typedef struct ng_client_watcher {
    void *context;
    void (*made)(void *context, uint32_t player, const ng_command *command);
} ng_client_watcher;

typedef struct ng_client_desc {
    ng_connection_desc connection;
    ng_hello hello;
    bool no_predict;
    ng_client_watcher watcher;
    uint32_t first_tick; // to see the number wrap
} ng_client_desc;

typedef enum ng_client_state {
    NG_CLIENT_CONNECTING,
    NG_CLIENT_LOADING,
    NG_CLIENT_PLAYING, // also while it rejoins: the old world stays, paused, until the new one is whole
    NG_CLIENT_LEAVING,
    NG_CLIENT_LEFT,
    NG_CLIENT_FAILED,
} ng_client_state;

/// Where the player's hands are now.
typedef struct ng_controls {
    ng_point eye;
    ng_input_state input;
} ng_controls;

typedef struct ng_client_stats {
    uint64_t commands, mispredictions;
    uint64_t unprovoked;            // those that nobody else's doing explains
    const char *last_misprediction; // the first field that differed, or NULL
    int64_t response_ticks;         // the longest wait from a command to a frame that showed it
    uint64_t bytes_up, bytes_down, malformed;
    ng_arrivals snapshots;
    size_t unconfirmed, unconfirmed_actions;
    uint64_t confirmed_hash;
    bool in_sync; // with the server, when it was last heard
    ng_time round_trip, silence;
    ng_time longest_queue;    // at the link's cap
    double progress;          // of joining, from 0 to 1
    ng_save_state save_state; // of what is drawn, but for drags that are under way
    uint32_t slowdown;        // 1, unless the server is overloaded
    bool is_rejoining;
    bool is_turned_away; // and calling again; ng_client_error() says why
    uint32_t rejoins;
    bool may_have_lost_edits; // in one of them
    const char *last_rejoin;  // what was discarded, in words, or NULL; the client's own
    uint32_t server_run;
    uint64_t level_digest;
} ng_client_stats;

/// Never NULL: a client that cannot even start is FAILED.
ng_client *ng_client_create(const ng_client_desc *desc, ng_time now);
void ng_client_destroy(ng_client *client);

ng_client_state ng_client_state_of(const ng_client *client);
const ng_error *ng_client_error(const ng_client *client);
ng_client_stats ng_client_statistics(const ng_client *client);
ng_link *ng_client_link(ng_client *client);

/// When its tick 0 began.
ng_time ng_client_epoch(const ng_client *client);

/// Reads the server's news, and reconciles.
void ng_client_receive(ng_client *client, ng_time now);

/// Makes this tick's command if one is due, brings the scene up to the controls, and sends.
void ng_client_present(ng_client *client);

/// Says goodbye at once; to lose nothing, first wait until nothing is unconfirmed.
void ng_client_leave(ng_client *client);

// The rest are for a client that has been PLAYING.

/// It can change at any moment, even in mid-drag.
ng_prediction_mode ng_client_mode(const ng_client *client);
void ng_client_set_mode(ng_client *client, ng_prediction_mode mode);
const ng_server_view *ng_client_server_view(const ng_client *client);

/// Rolls back to what is confirmed and replays the rest. NULL, or what then differs.
const char *ng_client_test_sync(ng_client *client);

ng_controls ng_client_controls(const ng_client *client);
void ng_client_steer(ng_client *client, const ng_controls *controls);

/// Makes a command of the controls and the action. A PRESS is on whatever is hovered, and a GOTO is
/// to the controls' eye. With NG_ACTION_NONE, it makes one only if the controls have changed.
void ng_client_act(ng_client *client, ng_action_type action);

/// Picks up the prop under the cursor, if that counts, or else a lone selected one. The controls' yaw
/// becomes the prop's.
void ng_client_pick_up(ng_client *client, bool cursor_counts);

/// Input is ignored while the client rejoins; and while the server is far behind, but for letting go.
bool ng_client_is_paused(const ng_client *client);

/// What is drawn, as of the last ng_client_present(); its world follows each command at once.
const ng_scene *ng_client_scene(const ng_client *client);
const ng_player *ng_client_self(const ng_client *client);

/// What a press with these controls would be on.
ng_cursor_hit ng_client_hover(const ng_client *client, const ng_controls *controls);
