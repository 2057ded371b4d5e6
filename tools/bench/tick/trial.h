// One server with many players, on real sockets, saving to a real file. They take turns, on a
// clock that moves a tick at a time, so the server's CPU time is exact however long the clients need.
#pragma once

#include "client/script/load_test.h"
#include "tools/bench/tick/host_core.h"
#include "tools/bench/tick/meters.h"

typedef struct ng_trial_desc {
    const char *map; // a file
    size_t players, props;
    double rtt_ms;
    int ticks;
    ng_host_core *core;
} ng_trial_desc;

typedef struct ng_trial_result {
    ng_meters server; // over all the ticks
    double bare_work, longest_tick;
    int allocating_ticks;
    uint64_t datagrams;
    ng_load_test_tally load_test;
    double near_share; // of snapshots that had each of a player's eight nearest, for the worst pair
    double bytes_for_a_prop, bytes_for_a_player;
} ng_trial_result;

/// Fails also if the world does not end as it began.
bool ng_trial_run(const ng_trial_desc *desc, ng_trial_result *result, ng_error *error);
