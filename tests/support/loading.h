// Levels from files that a test has written.
#pragma once

#include "shared/map/load.h"

/// These two fail the test where they would return NULL.
ng_level *load_level(ng_level_files files, ng_map_info *info);
const ng_kind *kind_named(const ng_level *level, const char *name);
