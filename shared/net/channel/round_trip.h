// Measures the round trip from the datagrams that are sent anyway, and paces them by it.
#pragma once

#include "shared/net/channel/flow.h"

/// Milliseconds, modulo 65536.
typedef struct ng_timestamps {
    uint32_t sent;
    bool has_echo;
    uint32_t echo;  // the last timestamp heard, plus how long ago that was
    uint32_t limit; // bytes a second that the receiver may send; 0 for any
} ng_timestamps;

/// All zero is a new one.
typedef struct ng_round_trip {
    bool heard, measured;
    uint32_t heard_timestamp;
    ng_time heard_at;
    ng_time their_clock; // that timestamp, without its wrapping
    ng_time latest, smooth, spread, least;
    ng_flow_estimator estimator;
    ng_flow_pacer pacer;
} ng_round_trip;

ng_timestamps ng_round_trip_timestamps(const ng_round_trip *trip, ng_time now);
void ng_round_trip_hear(ng_round_trip *trip, ng_timestamps timestamps, ng_time now);

/// How long to wait for an answer before taking a datagram for lost.
ng_time ng_round_trip_timeout(const ng_round_trip *trip);
