// A Source overlay is drawn only on the faces that its "sides" key lists.
#pragma once

#include "shared/map/parse/mapfile.h"
#include "shared/sim/keys/key_list.h"

/// If the keys, which have followed their entity to `pose`, are those of an overlay that has come to lie on
/// other faces, lists those in "sides".
void ng_overlay_follow(const ng_level *level, const ng_map *map, ng_key_list *list, ng_pose pose);
