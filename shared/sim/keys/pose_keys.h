// Makes every key that holds a point or a direction of the world follow its entity.
#pragma once

#include "shared/sim/keys/key_roles.h"
#include "shared/sim/keys/motion.h"
#include "shared/map/write/splice.h"

/// From where its keys put it, to `pose`.
ng_motion ng_entity_motion(const ng_map *map, const ng_map_entity *entity, ng_pose pose);

/// `splices` gets the numbers that change, so that all others keep their spelling. `added` gets the keys
/// that the entity needs and lacks.
void ng_entity_follow(ng_typed_entity typed, const ng_motion *motion, ng_splices *splices,
                      ng_key_edits *added);
