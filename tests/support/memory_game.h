// A replicator and predicting clients, joined by callbacks and simulated links, with no socket at all.
#pragma once

#include "shared/net/channel/link.h"
#include "shared/session/predict/client_session.h"
#include "shared/session/replicate/replicator.h"
#include "tests/support/check.h"

#define GAME_FRAME (NG_SECOND / 120)

typedef struct game game;

/// Both ends of one player's link.
typedef struct participant {
    game *game;
    ng_link link;
    ng_client_session *session;
    ng_remote_client *remote; // NULL until the server has had a hello
} participant;

struct game {
    ng_time now;
    ng_level *level;
    ng_bytes level_bytes;
    ng_replicator *replicator;
    participant players[3];
    size_t count;
    uint64_t revision;
    ng_save_status saving;
    bool admits_viewers;                           // whoever joins from now on is one
    void (*stepped)(const ng_step_result *result); // optional
};

/// On a bare floor.
game *game_start(void);
void game_stop(game *g);
void game_run_for(game *g, ng_time span);

/// Returns once the player has the world.
participant *game_join(game *g, const char *name, ng_link_faults faults, uint64_t seed);

const ng_world *game_shown_world(const participant *p);

/// Looks down from above `x`, with the cursor `along_x` further on, at the height of a crate's middle.
ng_controls game_aim(participant *p, ng_tool_mode mode, double x, double along_x);
void game_act(participant *p, ng_action_type action);
void game_place(participant *p, double x);
void game_select(participant *p, double x);

/// Selects the prop at `x`, and takes hold of its X arrow. Returns how far along that is.
int game_grab(participant *p, double x);
