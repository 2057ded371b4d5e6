// A player's drag, as a step of the gizmo.
#pragma once

#include "shared/sim/world/world.h"
#include "shared/widget/delta.h"

/// The hold of a player who is dragging, brought up to that player's input state.
ng_hold ng_hold_follow(const ng_world *world, const ng_player *player, bool was_fine);

/// What one value of the player's delta snaps to.
ng_snap_marks ng_hold_snap_marks(const ng_world *world, const ng_player *player, int component);

/// What a person has typed, as the numbers for `handle`.
ng_typed ng_typed_read(ng_text text, ng_handle handle);
