// Walking, as a part of ng_step().
#pragma once

#include "shared/sim/world/world.h"

/// Sets the status's eye, and its walker, by the command. The status must still have the last input.
void ng_status_move(const ng_world *world, ng_status *status, const ng_command *command);

/// Moves a walker out of what their own action has just put in their place.
void ng_world_free_walker(ng_world *world, uint32_t player);

/// What a command with this input would make of the walker.
ng_walker ng_walker_after(const ng_world *world, ng_walker walker, ng_walk_input input);
