// Setting or removing one key of a point entity. It is as if the entity's exported text were edited and read
// again, except that a key of the pose moves or turns the entity, as a drag would.
#pragma once

#include "shared/sim/keys/key_text.h"
#include "shared/sim/keys/point_entity.h"

/// `key` is in the map's encoding, and has no value if it is to be removed. This may change the entity's pose
/// and its kind, which is then one of the level's. Its data may then be in `*room`, which must be empty, and
/// which the caller frees.
ng_key_refusal ng_point_entity_set(ng_point_entity *entity, const ng_level *level, ng_map_key key,
                                   ng_bytes *room);

/// Whether an entity that a player makes may have it: one word, and no name for a part of the world.
bool ng_is_class_name(ng_text name);
