// Reads a map that another program has saved, and tells whether it is whole.
#pragma once

#include "shared/sim/world/level.h"

typedef enum ng_map_state {
    NG_MAP_UNCHANGED, // byte for byte
    NG_MAP_WHOLE,
    NG_MAP_SUSPECT, // it parses, but it is being written, or looks cut off
    NG_MAP_BROKEN,
} ng_map_state;

/// Appends the file to `bytes`, which the caller frees. `known` is the level that it is a new version of. The
/// error is set if it is suspect or broken.
ng_map_state ng_map_file_read(const char *path, const ng_level *known, ng_buffer *bytes, ng_error *error);
