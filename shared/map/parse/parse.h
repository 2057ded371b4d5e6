// Reads a map file in any dialect.
#pragma once

#include "shared/map/parse/mapfile.h"

/// `bytes` must be terminated, and outlive the map; `path` is for messages. Free the map whether or
/// not this succeeds.
bool ng_map_parse(ng_map *map, const char *path, ng_text bytes, ng_error *error);
