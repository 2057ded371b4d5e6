// What can be wrong with a link. One table names the faults for flags and scenarios alike.
#pragma once

#include "shared/base/text.h"

#define NG_LONGEST_DELAY_MS 10000
#define NG_FAULT_COUNT 14

/// On top of what both ways suffer.
typedef struct ng_way_faults {
    double delay_ms, loss_percent, cap_kbits;
} ng_way_faults;

/// All zero is a perfect link.
typedef struct ng_link_faults {
    double rtt_ms;                          // half each way
    double jitter_ms;                       // each datagram waits up to this much more, so they reorder
    double loss_percent, duplicate_percent; // each way, as are the next four
    double burst;                           // the mean length of a run of losses
    double corrupt_percent;
    double cap_kbits;
    double queue_ms; // how much a cap's queue holds; 0 for a second's worth
    ng_way_faults up, down;
} ng_link_faults;

typedef struct ng_fault {
    const char *flag; // a scenario leaves out the dashes
    const char *unit, *help;
    size_t offset;
    double most;
} ng_fault;

extern const ng_fault ng_faults[NG_FAULT_COUNT];

static inline const char *ng_fault_name(const ng_fault *fault)
{
    return fault->flag + 2;
}

double *ng_fault_value(ng_link_faults *faults, const ng_fault *fault);

/// The most that the faults add to a round trip, a cap's queue apart.
double ng_link_faults_longest_trip_ms(const ng_link_faults *faults);

#define NG_PRESET_NAMES "lan, broadband, mobile, intercontinental or awful"

bool ng_link_faults_find_preset(ng_text name, ng_link_faults *faults);

/// A preset's name; or else "no faults" or "custom".
const char *ng_link_faults_name(ng_link_faults faults);

/// Steps through the presets, and then back to `first` if that is not one of them.
ng_link_faults ng_link_faults_next(ng_link_faults faults, ng_link_faults first);
