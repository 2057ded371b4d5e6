// The world file that a map has in the user's data folder. It is named after the map's whole path, since
// every game has a start.map, and a symbolic link beside it points back at the map.
#pragma once

#include "shared/base/error.h"

#include <stdio.h>

/// `map` is NULL for the workshop. If the map has been renamed or moved, this first gives its world the new
/// name; and if it is a new one in the place of another, it sets that one's world aside. The caller frees the
/// path. NULL on failure.
char *ng_usual_world_find(const char *map, FILE *log, ng_error *error);

/// Once the world is open: records which map it belongs to.
void ng_usual_world_link(const char *world, const char *map);
