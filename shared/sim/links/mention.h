// Where the text of a key or of an output holds an entity's name.
#pragma once

#include "shared/sim/keys/key_roles.h"

/// The part of the key that is a name, a team or a node id, as `role` says. Empty if there is none.
ng_text ng_key_mention(ng_game game, ng_key_role role, ng_map_key key);

/// The part of an output's parameter that may be an entity's name. Empty if there is none.
ng_text ng_output_parameter_mention(ng_map_key line);

/// The key that names an entity.
static inline const char *ng_name_key(ng_game game)
{
    return game == NG_GAME_DOOM_3 ? "name" : "targetname";
}

/// Orders names as the game compares them: from Quake 2 on, without regard to letter case.
int ng_compare_names(ng_game game, ng_text a, ng_text b);
