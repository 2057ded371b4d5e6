// Plays a scenario once, and writes what was asked for.
#pragma once

#include "shared/export/export_file.h"
#include "tools/lagsim/simulation.h"

/// Any path may be NULL.
typedef struct ng_play_outputs {
    bool json;
    ng_export_target export;
    const char *recording, *plot;
} ng_play_outputs;

bool ng_play(ng_simulation_desc desc, const ng_play_outputs *outputs, ng_error *error);
