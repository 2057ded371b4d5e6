// A real server and a scenario's real clients, in one process, on the simulated network.
#pragma once

#include "client/script/report.h"
#include "server/server.h"
#include "shared/record/recorder.h"
#include "tools/lagsim/audit.h"

/// There are further steps for the frames of a player who has a frame rate.
#define NG_SIMULATION_STEPS_PER_SECOND 240

typedef struct ng_simulation_desc {
    const ng_scenario *scenario; // must outlive the simulation
    const ng_level *level;       // likewise
    ng_link_faults faults;
    bool no_predict;
    uint64_t seed;
    FILE *log;
    ng_machine_faults machine;
    uint32_t checks;          // of ng_check, as well as the scenario's
    ng_recorder *recorder;    // may be NULL
    uint32_t seconds_to_wrap; // starts every counter about this long before it wraps; 0 for a fresh start
    ng_asset_worker *assets;  // of the server; may be NULL
} ng_simulation_desc;

typedef struct ng_simulation {
    ng_simulation_desc desc;
    ng_server *server; // NULL while it is down
    ng_scenario_runner *runner;
    ng_audit audit;
    int64_t steps;
    ng_time now, created_at;
    uint16_t port;
    ng_level *reloaded;       // the server's level, once it is not the first
    uint64_t reloaded_digest; // as in a client's statistics
    ng_time down_until;       // 0 until a restart
} ng_simulation;

/// NULL on failure.
ng_simulation *ng_simulation_create(const ng_simulation_desc *desc, ng_error *error);
void ng_simulation_destroy(ng_simulation *simulation);

/// False once the scenario runner is done or has failed.
bool ng_simulation_step(ng_simulation *simulation);
void ng_simulation_run(ng_simulation *simulation);

/// For a scenario runner that is done.
ng_report ng_simulation_report(const ng_simulation *simulation);

/// For one that has stopped: whether it finished, converged, and passed every check.
bool ng_simulation_verdict(const ng_simulation *simulation, ng_error *error);
