// A step, with an account of all that it did, for whoever logs, records or checks the true world.
#pragma once

#include "shared/sim/edit/action.h"

typedef struct ng_touch {
    ng_prop before;
    size_t order;
} ng_touch;

/// A write to a history, an undo step or a last-editors record.
typedef struct ng_history_touch {
    ng_entity_type type;
    bool existed;
    uint64_t key;
} ng_history_touch;

/// All zero is a new one. Each step reuses its arrays.
typedef struct ng_step_result {
    const ng_world *world; // after the step
    uint32_t player;
    const ng_command *command;
    ng_events events;
    NG_ARRAY(ng_change) changes; // of props, their holders included, in order of id
    ng_blobs blobs; // has the data of those, before and after, with the world's as its outer table
    NG_ARRAY(ng_history_touch) history_touches; // in the order in which they were made
    NG_ARRAY(ng_touch) touches;                 // scratch
    bool leaves_ghost;                          // to the caller, who sets this
} ng_step_result;

/// The world must not be recording its journal.
void ng_step_with_result(ng_world *world, uint32_t player, const ng_command *command, ng_step_result *result);

void ng_step_result_free(ng_step_result *result);
