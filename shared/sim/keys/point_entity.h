// A point entity's keys: the map's, with what players have set, and moved and turned to its pose.
// The same calls serve brush entities and worldspawn.
#pragma once

#include "shared/sim/keys/key_list.h"
#include "shared/sim/keys/key_parts.h"
#include "shared/sim/world/prop.h"

/// All that its keys depend on. Borrowed.
typedef struct ng_point_entity {
    ng_game game;
    ng_keys source; // of the map's entity that it is, or is a copy of; none for one that was placed
    const ng_kind *kind;
    ng_pose pose;
    uint32_t batch;
    ng_blob data;
} ng_point_entity;

ng_point_entity ng_point_entity_of(const ng_level *level, const ng_blobs *blobs, const ng_prop *prop);

/// Whether the prop is one that the map's own text made, and not a copy of it.
bool ng_prop_is_in_map(const ng_level *level, const ng_prop *prop);

/// As an export has them, but for the ids, the names of copies and the rest that shared/map adds. The caller
/// frees the list, which borrows from the entity's source and data.
ng_key_list ng_point_entity_keys(const ng_point_entity *entity);

/// Applies a part to every key of its name in the list, or adds the key.
void ng_key_list_apply(ng_key_list *list, ng_map_key key, ng_key_state state);

/// Gives the entity that value for the key, or none. It stores a part only if it would otherwise have another
/// value. Nothing else changes, not even the pose. The entity's data is then in `*room`, which the caller
/// frees; the key's text must not be.
void ng_point_entity_put(ng_point_entity *entity, ng_map_key key, ng_bytes *room);

/// NULL if the level has no such class of point entity.
const ng_kind *ng_level_find_class(const ng_level *level, ng_text name);

/// The key whose value no two entities may share, in the games that have one; or else "".
const char *ng_unique_key(ng_game game);
