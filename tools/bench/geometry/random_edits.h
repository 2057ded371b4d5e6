// Seeded edits of a map's brushes. Of ten, four are moves of up to 8 units along each axis, three are face
// drags as long, one is a cut, one a new brush and one a deletion.
#pragma once

#include "shared/sim/world/world.h"

/// Goes on until that many brushes differ from the map, unless it has too few. A move, a face drag or a cut
/// is of one brush, and of all the others that lie within a cube of `group_size` round it.
void ng_edit_at_random(ng_world *world, size_t brushes, double group_size);
