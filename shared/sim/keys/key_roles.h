// What each key of an entity means, by its class's definition and by what is known of each game.
#pragma once

#include "shared/map/parse/entity.h"

typedef enum ng_key_role {
    NG_ROLE_NONE,
    NG_ROLE_ANGLES,    // a yaw; or pitch, yaw and roll
    NG_ROLE_YAW_FIRST, // yaw, pitch and roll, as Quake's light compilers take them
    NG_ROLE_VECTORS,   // directions of the world, as x y z
    NG_ROLE_POINTS,
    NG_ROLE_CURVE,        // a count, then that many points
    NG_ROLE_NAME,         // the entity's own
    NG_ROLE_TARGET,       // another entity's name
    NG_ROLE_MAYBE_TARGET, // nothing is known of it, in a game where any key may name an entity
    NG_ROLE_TEAM,         // a name that items share, of which one at a time is in the game
    NG_ROLE_NODE,         // another entity's "nodeid"
} ng_key_role;

/// A point entity with its class. One that the map lacks has no keys.
typedef struct ng_typed_entity {
    const ng_map *map;
    const ng_map_entity *entity;
    const ng_kind *kind;
} ng_typed_entity;

ng_key_role ng_key_role_of(ng_typed_entity typed, ng_text key);

/// NULL if the class's definition has no such key.
const ng_class_key *ng_kind_find_key(const ng_kind *kind, ng_text name);

/// Whether it is a Quake light that is aimed by other keys, so that its "angle" is the width of its cone.
bool ng_entity_has_cone(const ng_map *map, const ng_map_entity *entity);

/// Whether `text` matches one of the blank-separated `patterns`, in any letter case. A '*' at the start or
/// the end of a pattern stands for any text.
bool ng_matches_any(ng_text text, const char *patterns);

static inline bool ng_class_matches(ng_typed_entity typed, const char *patterns)
{
    return ng_matches_any(ng_text_of(typed.kind->name.text), patterns);
}
