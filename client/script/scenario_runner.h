// A scenario's players, each with its own client: they join, play side by side, and wait until the
// server has confirmed everything.
#pragma once

#include "client/script/scripted_player.h"

typedef struct ng_scenario_runner_desc {
    const ng_scenario *scenario; // must outlive the scenario runner
    size_t players;              // how many of its timelines to play; 0 for all
    ng_connection_desc connection;
    bool no_predict;
    const char *name; // for the first player, in place of the scenario's
    FILE *log;
    ng_machine_faults machine;
    ng_client_watcher watcher;
    uint32_t first_tick;
    bool can_restart_server; // the caller carries out the verbs `restart` and `reload`
} ng_scenario_runner_desc;

typedef enum ng_scenario_runner_phase {
    NG_RUNNER_JOINING,
    NG_RUNNER_PLAYING,
    NG_RUNNER_DRAINING,
    NG_RUNNER_DONE,
    NG_RUNNER_FAILED, // `error` says why
} ng_scenario_runner_phase;

typedef struct ng_actor {
    ng_client *client;
    ng_scripted_player scripted_player;
    ng_client_stats at_start;
    ng_time played_for; // until its own timeline ended
} ng_actor;

typedef struct ng_scenario_runner {
    ng_scenario_runner_phase phase;
    ng_error error;
    NG_ARRAY(ng_actor) actors;
    ng_time started_at, ended_at;
    bool is_held; // set by the caller, to keep it from finishing
    ng_time last_able_to_save;
    ng_time last_busy; // when a command was last unconfirmed, or a link cut
} ng_scenario_runner;

ng_scenario_runner *ng_scenario_runner_create(const ng_scenario_runner_desc *desc, ng_time now);
void ng_scenario_runner_destroy(ng_scenario_runner *runner);

/// Runs a frame of every client.
void ng_scenario_runner_update(ng_scenario_runner *runner, ng_time now);

/// The first frame after `now` of a player who has a frame rate; INT64_MAX if there is none.
ng_time ng_scenario_runner_next_frame(const ng_scenario_runner *runner, ng_time now);

void ng_scenario_runner_fail(ng_scenario_runner *runner, const char *why);

/// Disconnects every client. Keep updating until ng_scenario_runner_has_left().
void ng_scenario_runner_leave(ng_scenario_runner *runner);
bool ng_scenario_runner_has_left(const ng_scenario_runner *runner);

/// Whether every client's world was the server's, when it last heard.
bool ng_scenario_runner_is_in_sync(const ng_scenario_runner *runner);

/// For a scenario runner that has stopped: whether it finished, converged and met every expectation.
bool ng_scenario_runner_verdict(const ng_scenario_runner *runner, bool converged, ng_error *error);
