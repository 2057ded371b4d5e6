// Whether a point entity is somewhere that the compiler or the game will object to.
#pragma once

#include "shared/sim/world/world.h"

typedef enum ng_location {
    NG_WELL_PLACED,
    NG_IN_WALL,
    NG_OUTSIDE,
} ng_location;

/// What the tests need to know of a world. Only the world's brushes and its details count as walls, since an
/// entity may well wait inside a door.
typedef struct ng_walls {
    const ng_world *world;
    bool *is_of_mover; // by the number of a solid: it is no wall in the map...
    bool *is_no_wall;  // ...or it has been edited, and so counts as it is now
    uint64_t changes;  // of the world's brushes, as of the last update
    ng_bounds bounds;
    bool is_enclosed; // most of its entities are, or once were; in an open map, the sky may be seen from
                      // anywhere
} ng_walls;

ng_walls ng_walls_make(const ng_world *world);
void ng_walls_free(ng_walls *walls);

/// Follows the edits of brushes. Returns the bounds within which the walls may have changed.
ng_bounds ng_walls_update(ng_walls *walls);

/// The answer holds until the walls change within `*reach`.
ng_location ng_walls_locate(const ng_walls *walls, const ng_prop *entity, ng_bounds *reach);
