// From the cursor to a drag's reading: fine control, then snapping or a typed value, then limits.
#pragma once

#include "shared/sim/world/world.h"

/// With fine control, the target goes this much of the cursor's way.
#define NG_FINE_SHARE 0.1

/// The hold of a player who is dragging, brought up to that player's input state.
ng_hold ng_hold_follow(const ng_world *world, const ng_player *player, bool was_fine);

/// The marks that one value of the reading snaps to are at `offset` plus multiples of `step`.
typedef struct ng_snap_marks {
    double offset, step; // no step: no snapping
} ng_snap_marks;

ng_snap_marks ng_hold_snap_marks(const ng_world *world, const ng_player *player, int way);

/// What a person has typed, as the numbers for `handle`. A comma is a decimal point.
ng_typed ng_typed_read(ng_text text, ng_handle handle);
