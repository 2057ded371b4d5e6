// Plays invented scenarios, one seed after another, with every check on.
#pragma once

#include "shared/map/load.h"

typedef struct ng_soak_desc {
    double player_hours;
    uint64_t first_seed;
    ng_level_files files; // with no map, each round makes up its own
    bool json;
} ng_soak_desc;

/// Prints a summary. At the first violation it fails, and leaves soak-SEED.scn in the current folder.
bool ng_soak(const ng_soak_desc *desc, ng_error *error);
