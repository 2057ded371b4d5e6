// Which keys of a brush entity follow it. Its brushes carry its place and its turn, so a key that the game
// applies on top of them must stay as it is.
#pragma once

#include "shared/sim/keys/key_list.h"

/// As ng_keys_follow_pose(), for the keys of a brush entity.
void ng_brush_keys_follow_pose(ng_key_list *list, ng_pose pose);
