// A player who goes on in the world of a reloaded map, with what they had under way in the last.
#pragma once

#include "shared/sim/world/player_state.h"

typedef struct ng_resumed_player {
    ng_name name;
    ng_player_state player_state;
    ng_ids selection;
    ng_id lead;
    bool keeps_pivot; // otherwise the selection's is found anew
    ng_point pivot;

    // Of the hold, as in ng_player.
    ng_gizmo_frame gizmo_frame;
    ng_id control;
    uint32_t part;
} ng_resumed_player;
