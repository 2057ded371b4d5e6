// Where a walker goes who is inside a solid.
#pragma once

#include "shared/math/quant.h"

/// Moves the feet to the nearest place where the box is free. It goes somewhat further to keep the eye on its
/// side of a wall, and much further to have something below. False, with nothing changed, if the search,
/// which is bounded, finds none.
bool ng_find_free_place(const ng_collision *collision, ng_point *feet);
