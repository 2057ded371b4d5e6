// How a walker moves. docs/walking.md has the rules in words.
#pragma once

#include "shared/sim/move/box_trace.h"
#include "shared/sim/world/entities.h"

// In units and seconds.
#define NG_RUN_SPEED 320.0
#define NG_STEP_HEIGHT 18.0

/// Someone who starts to walk with the eye there, which may be inside a solid.
ng_walker ng_walker_at(ng_point eye);

ng_point ng_walker_eye(const ng_walker *walker);

/// Whether it stays as it is until a key is pressed or the world changes.
bool ng_walker_is_at_rest(const ng_walker *walker);

/// Moves the walker out of any solid, and then on by the input's ticks, which may be none. It is pure and
/// deterministic, and uses only the collision's `overlap`.
ng_walker ng_player_move(ng_walker walker, ng_walk_input input, const ng_collision *collision);
