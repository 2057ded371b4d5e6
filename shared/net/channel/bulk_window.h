// How many bytes of bulk data may be on their way, so that they add no queue that the player would notice.
//
// The window grows while the round trip stays near its least, and shrinks as soon as that climbs. So it gives
// way to everything else on the path, other players' traffic included.
#pragma once

#include "shared/base/time.h"

#include <stddef.h>

#define NG_BULK_SAMPLES 3

typedef struct ng_bulk_window {
    double size;
    ng_time base;   // the round trip with no queue
    ng_time jitter; // the usual difference from one sample to the next
    ng_time samples[NG_BULK_SAMPLES];
    size_t sample_count;

    ng_time changed_at;
    size_t sent, resent;   // bytes, since then
    uint32_t slow_growths; // that are left of those that follow a cut
    uint32_t useless_cuts;
    ng_time queue_at_cut;
} ng_bulk_window;

/// `rate` is in bytes a second, that the link is known to carry; it may be 0.
ng_bulk_window ng_bulk_window_make(ng_time least_trip, double rate, ng_time now);

void ng_bulk_window_hear(ng_bulk_window *window, ng_time trip, ng_time now);

/// How long to wait after sending that many bytes, so that a window is spread over a round trip.
ng_time ng_bulk_window_gap(const ng_bulk_window *window, size_t size);
