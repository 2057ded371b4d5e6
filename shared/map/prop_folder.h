// Kinds of prop that designers make themselves: each is a small map in one folder.
#pragma once

#include "shared/map/parse/warnings.h"
#include "shared/sim/world/level.h"

#define NG_MAX_KIND_HULLS 512

/// Each is named after its file, and replaces a built-in kind of that name, but for the crate.
/// ng_level_fit_prefabs() must follow.
bool ng_level_add_prop_folder(ng_level *level, const char *folder, ng_warnings *warnings, ng_error *error);

/// Whether such a folder may have a map of these bytes. `path` is for messages.
bool ng_prefab_check(const char *path, ng_text bytes, ng_error *error);
