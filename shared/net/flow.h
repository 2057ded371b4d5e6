// Keeps a sender from filling the queue of a slow link.
//
// A queue shows as a round trip that climbs well above its least. Whoever sees one asks the other side
// for a little less than has been arriving, which must drain it, and then allows more step by step.
// A delay that jumps and stays, or does not fall when it should, is a longer route and no reason for a
// limit. Nor is loss, which on a radio says little about speed.
#pragma once

#include "shared/base/time.h"

#include <stddef.h>

/// The receiver's half. All zero is a new one.
typedef struct ng_flow_gauge {
    uint32_t limit; // to ask for, in bytes a second; 0 for none
    ng_time period_start, quickest;
    uint64_t bytes;
    bool has_sample, has_base, has_bulk;
    double last_rate, carried;    // in the last period, and when the queue was last seen
    ng_time last_quickest, climb; // how much it has risen...
    uint32_t steep_periods;       // ...in this many periods running
    ng_time base;                 // the round trip with no queue
    ng_time cut_at, trip_at_cut;  // of the last cut
    uint32_t slow_periods, calm_periods, vain_cuts;
} ng_flow_gauge;

/// The sender's half. All zero is a new one.
typedef struct ng_flow_valve {
    uint32_t limit; // that the other side asked for
    ng_time shut_until;
} ng_flow_valve;

/// Sizes are of messages; what ENet, UDP and IP add is allowed for.
void ng_flow_count(ng_flow_gauge *gauge, size_t size);
void ng_flow_hear_trip(ng_flow_gauge *gauge, ng_time trip, ng_time now);

bool ng_flow_may_send(const ng_flow_valve *valve, ng_time now);
void ng_flow_spend(ng_flow_valve *valve, size_t size, ng_time now);
