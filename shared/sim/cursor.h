// What a player's cursor finds in the world: a widget, a prop, or a place for the ghost.
#pragma once

#include "shared/sim/world.h"

typedef struct ng_cursor_hit {
    ng_pick pick;
    ng_drag drag; // what a press on the handle starts
} ng_cursor_hit;

/// The player's own widgets come first, since they are drawn over everything. Held props are passed
/// through, so that no result depends on another player's drag.
ng_cursor_hit ng_cursor_pick(const ng_world *world, const ng_player *player);

/// What the player would say is under the cursor: the same, but held props count, where they are now.
ng_pick ng_cursor_hover(const ng_world *world, const ng_player *player);

ng_ghost ng_cursor_ghost(const ng_world *world, const ng_status *status);

/// The map's solids and the props that nobody holds.
ng_collision ng_world_collision(const ng_world *world);
