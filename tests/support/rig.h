// A scenario on the simulated network, to be stepped and looked into.
#pragma once

#include "tests/support/check.h"
#include "tools/lagsim/simulation.h"

/// Scenario lines that leave the crate at the origin selected.
#define SELECT_CRATE "goto -90 -160 120\naim 0 0 16\nclick\n"
#define ONE_CRATE "prop crate 0 0 16\n"

typedef struct rig_desc {
    const char *scenario;
    ng_link_faults link;
    uint64_t seed;
    bool no_predict;
    ng_level *level; // the rig takes it; a bare floor if NULL
} rig_desc;

typedef struct rig {
    ng_level *level;
    ng_scenario *scenario;
    ng_simulation *sim;
} rig;

/// Returns once everyone has joined.
rig rig_start(rig_desc desc);
void rig_free(rig *r);

/// One step; false once the scenario has ended and the links have drained.
bool rig_step(rig *r);

/// Runs to the end, and asserts that all worlds agree and that every `expect` held.
void rig_finish(rig *r);

ng_actor *rig_actor(const rig *r, size_t player);
ng_client_stats rig_stats(const rig *r, size_t player);
const ng_world *rig_server_world(const rig *r);
const ng_world *rig_world(const rig *r, size_t player);

/// Where the player draws a prop, which must exist there.
ng_dvec rig_drawn(const rig *r, size_t player, ng_id prop);
ng_pose rig_server_pose(const rig *r, ng_id prop);

/// Since the timelines started.
double rig_seconds(const rig *r);

#define FIRST_PROP ((ng_id){0, 1})
