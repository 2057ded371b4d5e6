// A scenario's players, each with its own client: they join, play side by side, and wait until the
// server has confirmed everything.
#pragma once

#include "client/script/scripted_player.h"

typedef struct ng_troupe_desc {
    const ng_scenario *scenario; // must outlive the troupe
    size_t players;              // how many of its timelines to play; 0 for all
    ng_connection_desc connection;
    bool no_predict;
    const char *name; // for the first player, in place of the scenario's
    FILE *log;
    ng_machine_faults machine;
    ng_client_watcher watcher;
    uint32_t first_tick;
    bool can_restart_server; // whoever runs the troupe heeds its puppets' wish for that
} ng_troupe_desc;

typedef enum ng_troupe_phase {
    NG_TROUPE_JOINING,
    NG_TROUPE_PLAYING,
    NG_TROUPE_DRAINING,
    NG_TROUPE_DONE,
    NG_TROUPE_FAILED, // `error` says why
} ng_troupe_phase;

typedef struct ng_actor {
    ng_client *client;
    ng_puppet puppet;
    ng_client_stats at_start;
    ng_time played_for; // until its own timeline ended
} ng_actor;

typedef struct ng_troupe {
    ng_troupe_phase phase;
    ng_error error;
    NG_ARRAY(ng_actor) actors;
    ng_time started_at, ended_at;
    bool is_held; // its owner keeps it from being done
    ng_time last_able_to_save;
    ng_time last_busy; // when a command was last unconfirmed, or a link cut
} ng_troupe;

ng_troupe *ng_troupe_create(const ng_troupe_desc *desc, ng_time now);
void ng_troupe_destroy(ng_troupe *troupe);

/// Runs a frame of every client.
void ng_troupe_update(ng_troupe *troupe, ng_time now);

/// The first frame after `now` of a player who has a frame rate; INT64_MAX if there is none.
ng_time ng_troupe_next_frame(const ng_troupe *troupe, ng_time now);

void ng_troupe_fail(ng_troupe *troupe, const char *why);

/// Has every client say goodbye. Keep updating until ng_troupe_has_left().
void ng_troupe_leave(ng_troupe *troupe);
bool ng_troupe_has_left(const ng_troupe *troupe);

/// Whether every client's world was the server's, when it last heard.
bool ng_troupe_is_in_sync(const ng_troupe *troupe);

/// For a troupe that has stopped: whether it finished, converged and met every expectation.
bool ng_troupe_verdict(const ng_troupe *troupe, bool converged, ng_error *error);
