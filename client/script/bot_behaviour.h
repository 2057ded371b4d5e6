// What a bot of the load test does: it finds a spot, and there either sweeps a ghost about and places it, or
// drags a crate of its own. It undoes each edit, so the world ends as it began.
#pragma once

#include "client/script/light_client.h"

typedef enum ng_bot_phase {
    NG_BOT_SEEKING,
    NG_BOT_ARRIVING,
    NG_BOT_SWEEPING,
    NG_BOT_DRAGGING,
    NG_BOT_DONE,
} ng_bot_phase;

/// Set the first four.
typedef struct ng_bot_behaviour {
    ng_light_client *client;
    const ng_level *level;
    ng_random random;
    bool places;

    ng_bot_phase phase;
    uint32_t tick, began, period; // of the present sweep or drag
    bool has_placed;
    ng_point eye;
    ng_dvec spot; // that it looks at
    ng_input_state input;
    ng_id crate;
    uint32_t grab; // the command that should have taken hold
} ng_bot_behaviour;

/// Makes the commands of this tick, which must be later than the last.
void ng_bot_behaviour_play(ng_bot_behaviour *behaviour, uint32_t tick);

/// Undoes any edit that it has not yet undone.
void ng_bot_behaviour_end(ng_bot_behaviour *behaviour);
