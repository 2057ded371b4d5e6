// Makes every key that holds a point or a direction of the world follow its entity.
#pragma once

#include "shared/sim/keys/key_list.h"

/// Moves and turns each key from the pose in its state to `pose`, and adds the keys that the entity then
/// needs. Numbers that do not change keep their spelling.
void ng_keys_follow_pose(ng_key_list *list, ng_pose pose);

/// The same, but it adds no keys, and takes "origin" for a point like any other.
void ng_keys_follow_motion(ng_key_list *list, ng_pose pose);
