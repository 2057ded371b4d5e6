// Keeps a drag from taking the brushes that it holds past their last valid shape.
#pragma once

#include "shared/sim/world/world.h"

/// `player` has the hold as it was after the last command, and `wanted` is that hold as the cursor has it
/// now.
ng_hold ng_hold_limit_to_brushes(const ng_world *world, const ng_player *player, ng_hold wanted);

/// Why the player's drag cannot be released, if it cannot.
ng_refusal ng_brush_drag_refusal(const ng_world *world, const ng_player *player);
