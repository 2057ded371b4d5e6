// One world, in three layers: what the server has confirmed, then this player's unconfirmed
// commands, then a preview of the command that the mouse is in the middle of making. The journal
// peels the upper two off.
#pragma once

#include "shared/session/predict/inbox.h"
#include "shared/session/predict/server_view.h"

typedef struct ng_pending {
    ng_command command;
    ng_time made_at, sent_at;
    uint32_t copies;           // that have been sent since it was last overdue
    ng_player_state predicted; // after the command...
    ng_mark mark;              // ...and the journal and the world's hash then
    uint64_t hash;
} ng_pending;

typedef struct ng_corrections {
    uint64_t count;
    uint64_t unprovoked; // came with no news of anyone else's doing, so they are bugs
    const char *last;    // the first field that differed
} ng_corrections;

typedef struct ng_predictor {
    ng_world *world;
    uint32_t player;
    ng_prediction_mode mode;
    ng_server_view server_view; // empty unless the mode keeps it
    bool has_state;
    uint32_t confirmed; // the last command that the server has run; `pending` follows it
    ng_player_state confirmed_player_state;
    uint64_t confirmed_hash;
    ng_save_state save_state;
    bool in_sync; // that hash is the one that the server sent
    NG_ARRAY(ng_pending) pending;
    ng_mark head; // the journal without the preview
    ng_corrections corrections;
} ng_predictor;

/// Told of the news while the world holds exactly what is confirmed of it.
typedef struct ng_reconcile_watcher {
    void *context;
    void (*event)(void *context, const ng_event *event);
    void (*player_update)(void *context, const ng_player *player, uint32_t ping_ms);
} ng_reconcile_watcher;

void ng_predictor_free(ng_predictor *predictor);

/// It must have state. The unconfirmed commands are taken back, or run again, as the mode asks.
void ng_predictor_set_mode(ng_predictor *predictor, ng_prediction_mode mode);

size_t ng_predictor_pending_actions(const ng_predictor *predictor);

void ng_predictor_run(ng_predictor *predictor, const ng_command *command, ng_time now);

/// Shows what `command` would do, until the next call of any of these functions.
void ng_predictor_preview(ng_predictor *predictor, const ng_command *command);
void ng_predictor_end_preview(ng_predictor *predictor);

/// Leaves the confirmed world, on which the second runs the pending commands again. It returns the first
/// field that now ends up different, if any.
void ng_predictor_roll_back(ng_predictor *predictor);
const char *ng_predictor_replay(ng_predictor *predictor);

/// Takes the server's word, and replays what it has not run yet. False if the news is impossible.
bool ng_predictor_reconcile(ng_predictor *predictor, const ng_server_state *received,
                            const ng_reconcile_watcher *watcher);
