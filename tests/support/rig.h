// A scenario on the simulated network, to be stepped and looked into.
#pragma once

#include "tests/support/check.h"
#include "tools/lagsim/simulation.h"

/// Scenario lines that leave the crate at the origin selected.
#define SELECT_CRATE "goto -90 -160 120\naim 0 0 16\nclick\n"
#define SELECT_FROM_THE_EAST "goto 120 -140 120\naim 0 0 16\nclick\n"
#define ONE_CRATE "prop crate 0 0 16\n"

typedef struct rig_desc {
    const char *scenario;
    ng_link_faults link;
    uint64_t seed;
    bool no_predict;
    ng_level *level; // the rig takes it; a bare floor if NULL
    uint32_t seconds_to_wrap;
    ng_recorder *recorder;
    ng_asset_worker *assets;
} rig_desc;

typedef struct rig {
    ng_level *level;
    ng_scenario *scenario;
    ng_simulation *sim;
} rig;

/// Returns once everyone has joined.
rig rig_start(rig_desc desc);
void rig_free(rig *r);

/// Keeps the players' warnings and notices off standard error.
void rig_hush(rig *r);

/// One step; false once the scenario has ended and the links have drained.
bool rig_step(rig *r);

/// Runs to the end, and asserts that all worlds agree and that every `expect` held.
void rig_finish(rig *r);

/// Plays it all on a bad link, and asserts as well that nobody was corrected, delayed or warned.
rig rig_play(const char *scenario);
rig rig_play_on(ng_level *level, const char *scenario);

/// The same, for a scenario whose `expect` lines say all there is to say.
void rig_check(const char *scenario);

/// The last refusal, in words.
const char *rig_told(const rig *r, size_t player);

ng_actor *rig_actor(const rig *r, size_t player);
ng_client_stats rig_stats(const rig *r, size_t player);
const ng_world *rig_server_world(const rig *r);
const ng_world *rig_world(const rig *r, size_t player);

/// Where the player draws a prop, which must exist there.
ng_dvec rig_drawn(const rig *r, size_t player, ng_id prop);
ng_prop rig_server_prop(const rig *r, ng_id prop);
ng_pose rig_server_pose(const rig *r, ng_id prop);
ng_dvec rig_position(const rig *r, ng_id prop);

/// Where one of the prop's own axes points.
ng_dvec rig_axis(const rig *r, ng_id prop, int axis);

/// Since the timelines started.
double rig_seconds(const rig *r);

#define FIRST_PROP ((ng_id){0, 1})
#define SECOND_PROP ((ng_id){0, 2})
#define FIRST_PLACED ((ng_id){1, 1})
