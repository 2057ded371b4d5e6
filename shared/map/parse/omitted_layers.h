// TrenchBroom's layers that are left out when the map is compiled.
#pragma once

#include "shared/map/parse/mapfile.h"

/// Sets `is_omitted` on each such layer, and on every group and entity in it at any depth.
void ng_map_mark_omitted_layers(ng_map *map);
