// A scripted player's simulated computer, whose clock may drift and whose frames may be slow.
#pragma once

#include "shared/base/time.h"
#include "shared/scenario/scenario.h"

/// All zero is a true clock, and a frame whenever one is offered.
typedef struct ng_machine_faults {
    double frames_per_second, drift_percent;
} ng_machine_faults;

/// Rows for a program's table of flags.
#define NG_MACHINE_FLAGS(faults)                                                                         \
    {"--fps",                                                                                            \
     "N",                                                                                                \
     "every player's frame rate",                                                                        \
     .number = &(faults).frames_per_second,                                                              \
     .least = 1,                                                                                         \
     .most = NG_MOST_FRAMES_PER_SECOND},                                                                 \
    {                                                                                                    \
        "--drift", "PERCENT", "how much every player's clock gains", .number = &(faults).drift_percent,  \
                                                                     .least = -NG_LARGEST_DRIFT_PERCENT, \
                                                                     .most = NG_LARGEST_DRIFT_PERCENT    \
    }

/// Set `faults`, which may change at any time, and the true time in `seen_at`.
typedef struct ng_machine {
    ng_machine_faults faults;
    ng_time seen_at, next_frame; // in true time
    double gained;
    ng_time clock;
} ng_machine;

/// Brings `clock` up to the true time, and returns whether a frame is due.
bool ng_machine_advance(ng_machine *machine, ng_time now);
