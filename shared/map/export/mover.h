// The entity that makes a door's leaf, a drawer or a lift's platform move in each game.
#pragma once

#include "shared/map/compile/prop_part.h"
#include "shared/map/write/key_edits.h"

typedef enum ng_mover_type {
    NG_MOVER_SLIDING,
    NG_MOVER_SWINGING,
    NG_MOVER_PLATFORM,
} ng_mover_type;

typedef struct ng_mover {
    ng_mover_type type;
    ng_prop_part part; // where the game wants its brushes drawn: shut, or a platform raised
    ng_dvec direction; // that it slides in, or the axis that it swings about by the right-hand rule
    double distance;   // in units, or degrees
    ng_dvec pivot;     // in whole numbers
    ng_dvec size;      // of the part's bounds
    bool is_one_way;   // the side that it swings to has been chosen
} ng_mover;

/// For a prop that has a control. It opens as far as it stands open, or all the way if that is under half.
/// A door slides aside if the game has no hinges, or none at its slant.
ng_mover ng_plan_mover(const ng_level *level, ng_game game, const ng_prop *prop);

/// The class and the keys that say how it moves, but for "spawnflags".
void ng_mover_keys(const ng_mover *mover, ng_game game, ng_key_edits *keys);
uint32_t ng_mover_spawnflags(const ng_mover *mover, ng_game game);
