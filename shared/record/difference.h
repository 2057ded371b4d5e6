// Where a replayed command first differs from its recording.
#pragma once

#include "shared/record/format.h"
#include "shared/sim/edit/step_result.h"

/// The values are in the simulation's own steps.
typedef struct ng_difference {
    const char *field; // NULL if there is no difference
    bool is_of_prop;   // or else of the player
    ng_id prop;
    int32_t recorded, replayed;
} ng_difference;

/// Compares only the fields that the recording has.
ng_difference ng_difference_find(const ng_entry_coder *coder, const ng_entry *entry,
                                 const ng_step_result *result);
