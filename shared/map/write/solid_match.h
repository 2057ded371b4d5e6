// Whether two solids are the same to a game, however they are written.
#pragma once

#include "shared/map/write/face_match.h"
#include "shared/map/write/solid_edit.h"

/// Each map has the points of the edit that follows it.
bool ng_same_solid(const ng_map *first, const ng_solid_edit *a, const ng_map *second, const ng_solid_edit *b,
                   ng_tolerance tolerance);
