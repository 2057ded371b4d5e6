// What each key of an entity means, by its class's definition and by what is known of each game.
#pragma once

#include "shared/sim/world/level.h"

typedef enum ng_key_role {
    NG_ROLE_NONE,
    NG_ROLE_ORIGIN,
    NG_ROLE_PITCH,     // of a Source light, beside its "angles"
    NG_ROLE_SIDES,     // the faces that a Source overlay lies on
    NG_ROLE_ANGLES,    // a yaw; or pitch, yaw and roll
    NG_ROLE_YAW_FIRST, // yaw, pitch and roll, as Quake's light compilers take them
    NG_ROLE_VECTORS,   // directions of the world, as x y z
    NG_ROLE_POINTS,
    NG_ROLE_CURVE,         // a count, then that many points
    NG_ROLE_NAME,          // the entity's own
    NG_ROLE_TARGET,        // another entity's name
    NG_ROLE_MAYBE_TARGET,  // nothing is known of it, in a game where any key may name an entity
    NG_ROLE_TARGET_AS_KEY, // the key itself is a name, perhaps with "#2" after it
    NG_ROLE_TEAM,          // a name that items share, of which one at a time is in the game
    NG_ROLE_OWN_NODE,      // the entity's "nodeid"
    NG_ROLE_NODE,          // another entity's "nodeid"
} ng_key_role;

/// Whether the key's value depends on where the entity is, or on how it is turned.
static inline bool ng_role_follows_pose(ng_key_role role)
{
    return role >= NG_ROLE_ORIGIN && role <= NG_ROLE_CURVE;
}

/// Whether the key may hold a name that links entities.
static inline bool ng_role_is_link(ng_key_role role)
{
    return role >= NG_ROLE_NAME;
}

ng_key_role ng_key_role_of(ng_game game, const ng_kind *kind, ng_text key);

/// The same for two values of ng_unique_key() that the game takes for the same. Source reads only the whole
/// number that a node's id starts with.
uint64_t ng_unique_name_hash(ng_game game, ng_text name);

/// "door" for "door_2". A name that ends in no such number is its own stem.
ng_text ng_name_stem(ng_text name);

/// NULL if the class's definition has no such key.
const ng_class_key *ng_kind_find_key(const ng_kind *kind, ng_text name);

/// Whether `text` matches one of the blank-separated `patterns`, in any letter case. A '*' at the start or
/// the end of a pattern stands for any text.
bool ng_matches_any(ng_text text, const char *patterns);

static inline bool ng_class_matches(const ng_kind *kind, const char *patterns)
{
    return ng_matches_any(ng_text_of(kind->name.text), patterns);
}
