// A Source overlay is drawn only on the faces that its "sides" key lists.
#pragma once

#include "shared/sim/keys/pose_keys.h"

/// If the entity is an overlay that has come to lie on other faces, adds a "sides" that lists those.
void ng_overlay_follow(const ng_level *level, ng_typed_entity typed, const ng_motion *motion,
                       ng_key_edits *edits);
