// Whether a point entity is somewhere that the compiler or the game will object to.
#pragma once

#include "shared/sim/world/world.h"

typedef enum ng_location {
    NG_WELL_PLACED,
    NG_IN_WALL,
    NG_OUTSIDE,
} ng_location;

/// What the tests need to know of a level. Only the world's brushes and its details count as walls, since an
/// entity may well wait inside a door.
typedef struct ng_walls {
    const ng_level *level;
    bool *is_no_wall; // by the serial of a brush's owner
    ng_bounds bounds;
    bool is_enclosed; // most of its entities are; in an open map, the sky may be seen from anywhere
} ng_walls;

ng_walls ng_walls_make(const ng_level *level);
void ng_walls_free(ng_walls *walls);

/// Leaves out the details that have been moved or deleted. Returns whether that changed anything.
bool ng_walls_update(ng_walls *walls, const ng_world *world);

ng_location ng_walls_locate(const ng_walls *walls, const ng_prop *entity);
