// From a map's text to a level's solids, initial props and start. The server and each client do this
// alike, so only the text and the catalogue need be sent.
#pragma once

#include "shared/map/parse/mapfile.h"
#include "shared/map/parse/warnings.h"
#include "shared/sim/world/level.h"

/// What the file holds, solid or not.
typedef struct ng_map_info {
    ng_dialect dialect;
    size_t entities, brushes, degenerate, patches, displacements, player_starts;
    ng_bounds bounds; // of its brushes; empty if none has a volume
    ng_warnings warnings;
} ng_map_info;

/// Reads `level->source`, whose catalogue must be there already; entities add their own kinds.
/// `path` is for messages, and `info` gets more warnings.
bool ng_level_compile(ng_level *level, const char *path, ng_map_info *info, ng_error *error);
