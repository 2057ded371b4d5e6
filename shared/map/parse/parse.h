// Reads a map file in any dialect.
#pragma once

#include "shared/map/parse/mapfile.h"

/// `bytes` must be terminated, and outlive the map; `path` is for messages. Free the map whether or
/// not this succeeds.
bool ng_map_parse(ng_map *map, const char *path, ng_text bytes, ng_error *error);

/// The same for the text of a clipboard, which may have brushes that are in no entity, or nothing at all.
bool ng_map_parse_fragment(ng_map *map, const char *path, ng_text bytes, ng_error *error);
