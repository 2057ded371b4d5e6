// The events that build the world as it was at one moment, for those who join.
//
// A large world is written a slice at each update, so that nobody waits for it, and whatever changes
// meanwhile is written again. Players who join together share one.
#pragma once

#include "shared/net/protocol/reliable_messages.h"
#include "shared/sim/edit/step_result.h"

typedef struct ng_baseline {
    size_t users;
    ng_bytes bytes;
    size_t unwritten; // props, at the front of the world's table
    bool is_whole;
    uint64_t log_start; // where the log goes on from, once it is whole
} ng_baseline;

/// Returns `*newest`, unless the log has grown much since it was written; then a new one takes its place.
ng_baseline *ng_baseline_share(ng_baseline **newest, const ng_world *world, uint64_t log_end);
void ng_baseline_release(ng_baseline **newest, ng_baseline *baseline);

/// For the newest, which may be NULL or whole: after each step, and at each update.
void ng_baseline_follow(ng_baseline *baseline, const ng_step_result *result);
void ng_baseline_advance(ng_baseline *baseline, const ng_world *world, uint64_t log_end);
