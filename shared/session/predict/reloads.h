// The reloads of the map among the server's events, and what a client takes from the old world to the new.
#pragma once

#include "shared/net/protocol/reload_message.h"
#include "shared/session/predict/predictor.h"
#include "shared/sim/world/filter.h"

typedef struct ng_reloads {
    NG_ARRAY(ng_reload_message) messages; // oldest first; there is seldom more than one
    ng_events later;                      // borrowed: the events after the last, which build its world
} ng_reloads;

/// False if one is not valid. Free the result in any case.
bool ng_reloads_read(ng_reloads *reloads, const ng_events *events);
void ng_reloads_free(ng_reloads *reloads);

/// Runs in `fresh`, which has just its first state, those of the commands of `old` that the server has not
/// run. Each is aimed at the same props by their new ids, or else is made to be refused. `old` is then of no
/// further use. False if the server claims commands that were never made.
bool ng_reloads_carry_commands(const ng_reloads *reloads, ng_predictor *old, ng_predictor *fresh,
                               ng_time now);

void ng_reloads_renumber_filter(const ng_reloads *reloads, ng_filter *filter);
