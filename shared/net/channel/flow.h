// Keeps a sender from filling the queue of a slow link.
//
// A queue shows as a round trip that climbs well above its least, and the one-way delays say which way
// it is in. Its receiver asks for a little less than has been arriving, which must drain it, and then
// allows more step by step. A delay that jumps and stays, or does not fall when it should, is a longer
// route and no reason for a limit. Nor is loss, which on a radio says little about speed.
#pragma once

#include "shared/base/time.h"

#include <stddef.h>

/// What the secure channel, ENet, UDP and IP add to a message, in bytes.
#define NG_DATAGRAM_OVERHEAD 61

typedef struct ng_delays {
    ng_time trip;
    ng_time inward; // from any origin, which drifts with the two clocks
} ng_delays;

/// The receiver's half, which estimates what the link can carry. All zero is a new one.
typedef struct ng_flow_estimator {
    uint32_t limit; // to ask for, in bytes a second; 0 for none

    // Of the period under way.
    ng_time period_start;
    ng_delays quickest;
    uint64_t bytes;
    bool has_sample, has_bulk;

    bool has_base;
    ng_delays base; // with no queue
    double last_rate;
    ng_time last_trip, climb; // how much it has risen...
    uint32_t steep_periods;   // ...in this many periods running
    uint32_t slow_periods, unqueued_periods;
    ng_time playable_at; // when the limit was last high enough to play under

    // Of the last cut.
    double carried;
    ng_time cut_at, queue_at_cut, peak;
    uint32_t useless_cuts;
} ng_flow_estimator;

/// The sender's half, which keeps to the limit. All zero is a new one.
typedef struct ng_flow_pacer {
    uint32_t limit; // that the other side asked for
    ng_time next_send_at;
} ng_flow_pacer;

/// Sizes are of messages; the overhead is allowed for.
void ng_flow_count(ng_flow_estimator *estimator, size_t size);
void ng_flow_hear(ng_flow_estimator *estimator, ng_delays delays, ng_time now);

bool ng_flow_may_send(const ng_flow_pacer *pacer, ng_time now);
void ng_flow_spend(ng_flow_pacer *pacer, size_t size, ng_time now);
