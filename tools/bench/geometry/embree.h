// A level's solid brushes as triangles in Embree.
#pragma once

#include "shared/sim/world/level.h"

typedef struct ng_embree ng_embree;

/// NULL in a build without Embree.
ng_embree *ng_embree_create(const ng_level *level);
void ng_embree_destroy(ng_embree *embree);

/// The distance to the first triangle, or `length`.
double ng_embree_trace(const ng_embree *embree, ng_ray ray, double length);
