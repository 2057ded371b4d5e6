// Inside the placer: which solid a ray has hit, and which way it faces there.
#pragma once

#include "shared/placer/collision_cache.h"

/// `distance` is what the world's trace gave, within `reach`. False if no solid is found there.
bool ng_surface_solid(const ng_collision *collision, const ng_place_rules *rules, ng_ray ray, double distance,
                      double reach, ng_solid *solid);

/// How much of a surface a shape would cover.
typedef struct ng_footprint {
    ng_dvec up;
    double radius;
} ng_footprint;

typedef struct ng_surface {
    ng_dvec normal;
    uint64_t rank;
    bool is_curved; // it is a mesh that bends under the footprint, and the normal is that of the whole
} ng_surface;

/// The first within `reach`. False if there is none, or the ray starts inside a solid.
bool ng_surface_find(const ng_collision *collision, const ng_place_rules *rules, ng_ray ray, double reach,
                     ng_footprint footprint, ng_surface *surface);
