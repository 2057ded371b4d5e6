// One world, in three layers: what the server has confirmed, then this player's unconfirmed
// commands, then a preview of the command that the mouse is in the middle of making. Rolling the
// journal back removes the upper two.
#pragma once

#include "shared/session/predict/command_queue.h"
#include "shared/session/predict/inbox.h"
#include "shared/session/predict/server_view.h"

typedef struct ng_corrections {
    uint64_t count;
    uint64_t unprovoked; // those that came with no other player's event, which are bugs
    const char *last;    // the first field that differed
} ng_corrections;

typedef struct ng_predictor {
    ng_world *world;
    uint32_t player;
    ng_prediction_mode mode;
    ng_server_view server_view; // empty unless the mode keeps it
    bool has_state;
    ng_player_state confirmed_player_state;
    uint64_t confirmed_hash;
    ng_save_state save_state;
    bool in_sync; // that hash is the one that the server sent
    ng_command_queue queue;
    ng_mark head; // the journal without the preview
    ng_corrections corrections;
} ng_predictor;

/// Told of each event and player update just after it is applied to the world.
typedef struct ng_reconcile_watcher {
    void *context;
    void (*event)(void *context, const ng_event *event);
    void (*player_update)(void *context, const ng_player *player, uint32_t ping_ms);
} ng_reconcile_watcher;

void ng_predictor_free(ng_predictor *predictor);

/// It must have state. The unconfirmed commands are taken back, or run again, as the mode asks.
void ng_predictor_set_mode(ng_predictor *predictor, ng_prediction_mode mode);

/// The server's, unless the predicted world is ahead of the one that the server spoke of.
ng_save_state ng_predictor_save_state(const ng_predictor *predictor);

void ng_predictor_run(ng_predictor *predictor, const ng_command *command, ng_time now);

/// Shows what `command` would do, until the next call of any of these functions.
void ng_predictor_preview(ng_predictor *predictor, const ng_command *command);
void ng_predictor_end_preview(ng_predictor *predictor);

/// Leaves only what is confirmed.
void ng_predictor_roll_back(ng_predictor *predictor);

/// Runs the pending commands again after that. Returns the first field that now ends up different, or NULL.
const char *ng_predictor_replay(ng_predictor *predictor);

/// Applies the server's state, and replays the commands that it has not run. False if the state is
/// impossible.
bool ng_predictor_reconcile(ng_predictor *predictor, const ng_server_state *received,
                            const ng_reconcile_watcher *watcher);
