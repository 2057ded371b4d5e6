// Kinds of prop that designers make themselves: each is a small map in one folder.
#pragma once

#include "shared/map/parse/warnings.h"
#include "shared/sim/world/level.h"

#define NG_MAX_KIND_HULLS 512

/// Each is named after its file, and replaces a built-in kind of that name, but for the crate.
bool ng_level_add_prop_folder(ng_level *level, const char *folder, ng_warnings *warnings, ng_error *error);
