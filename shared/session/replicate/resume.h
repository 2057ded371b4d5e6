// What a player keeps when the map is reloaded.
#pragma once

#include "shared/net/protocol/reload_message.h"
#include "shared/sim/events/resumed_player.h"

/// The selection keeps the props that `fresh` still has, and is put in `room`. A hold goes on with those that
/// are also where they were. If that leaves it none it ends, and the player is told.
ng_resumed_player ng_resume_player(const ng_world *old, const ng_world *fresh,
                                   const ng_renumbering *renumbering, uint32_t number,
                                   ng_id room[NG_MAX_SELECTION]);
