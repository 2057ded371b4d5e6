// Inside the placer: which solid a ray has hit.
#pragma once

#include "shared/placer/collision_cache.h"

/// `distance` is what the world's trace gave, within `reach`. False if no solid is found there.
bool ng_surface_solid(const ng_collision *collision, const ng_place_rules *rules, ng_ray ray, double distance,
                      double reach, ng_solid *solid);
