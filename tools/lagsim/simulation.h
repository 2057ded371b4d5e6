// A real server and a scenario's real clients, in one process, on the simulated network.
#pragma once

#include "client/script/report.h"
#include "server/server.h"

#define NG_SIMULATION_STEPS_PER_SECOND 240

typedef struct ng_simulation_desc {
    const ng_scenario *scenario; // must outlive the simulation
    const ng_level *level;       // likewise
    ng_link_faults faults;
    bool no_predict;
    uint64_t seed;
    FILE *log;
} ng_simulation_desc;

typedef struct ng_simulation {
    ng_server *server;
    ng_troupe *troupe;
    int64_t steps;
    ng_time now;
} ng_simulation;

/// NULL on failure.
ng_simulation *ng_simulation_create(const ng_simulation_desc *desc, ng_error *error);
void ng_simulation_destroy(ng_simulation *simulation);

void ng_simulation_step(ng_simulation *simulation);

/// Steps until the troupe is done or has failed.
void ng_simulation_run(ng_simulation *simulation);

ng_report ng_simulation_report(const ng_simulation *simulation);
