// The ghost: the placer, run for what a player is placing or carrying.
#pragma once

#include "shared/sim/world/world.h"

bool ng_has_ghost(const ng_player *player);

/// All zero if the player has none.
ng_ghost ng_ghost_find(const ng_world *world, const ng_player *player);

/// What a player who has a ghost would put there. Only a carried prop has an id.
ng_prop ng_ghost_prop(const ng_world *world, const ng_player *player, ng_ghost ghost);
