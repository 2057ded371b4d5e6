// From a map file to a level that can be played.
#pragma once

#include "shared/base/error.h"
#include "shared/sim/level.h"

/// What the file holds, solid or not.
typedef struct ng_map_info {
    size_t entities, brushes;
    ng_bounds bounds; // empty if no brush has a volume
    NG_ARRAY(char *) warnings;
} ng_map_info;

void ng_map_info_free(ng_map_info *info);

/// The map at `path`, or the workshop if that is NULL, with the built-in catalogue. NULL on failure.
/// With no `info` to take the warnings, they go to standard error.
ng_level *ng_level_load(const char *path, ng_map_info *info, ng_error *error);

/// The same, from text; `path` is for messages.
ng_level *ng_level_parse(const char *path, const char *source, ng_map_info *info, ng_error *error);
