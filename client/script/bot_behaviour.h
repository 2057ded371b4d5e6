// What one of a crowd does: it finds a spot, and there either sweeps a ghost about and places it, or drags
// a crate of its own. It undoes each edit, so the world ends as it began.
#pragma once

#include "client/net/light_client.h"

typedef enum ng_routine_stage {
    NG_ROUTINE_SEEKING,
    NG_ROUTINE_ARRIVING,
    NG_ROUTINE_SWEEPING,
    NG_ROUTINE_DRAGGING,
    NG_ROUTINE_DONE,
} ng_routine_stage;

/// Set the first four.
typedef struct ng_routine {
    ng_client *client;
    const ng_level *level;
    ng_random random;
    bool places;

    ng_blind_view view;
    ng_routine_stage stage;
    uint32_t tick, began, period; // of the present sweep or drag
    bool has_placed;
    ng_point eye;
    ng_dvec spot; // that it looks at
    ng_stance stance;
    ng_id crate;
    uint32_t grab; // the command that should have taken hold
} ng_routine;

/// Makes the commands of this tick, which must be later than the last.
void ng_routine_play(ng_routine *routine, uint32_t tick);

/// Takes back whatever is left of its edits.
void ng_routine_end(ng_routine *routine);
